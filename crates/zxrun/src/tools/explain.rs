//! `zxrun explain`.

use std::path::Path;

use anyhow::{Result, bail};
use zx_session::{Config, files};

use super::writing::write;
use crate::options::ExplainOptions;
use crate::{console, opening, roms};

#[derive(Clone, Copy)]
enum Form {
    Text,
    Markdown,
    Json,
    Diagram,
}

pub fn run(options: &ExplainOptions) -> Result<u8> {
    let form = match &options.output {
        Some(path) => form_of(path)?,
        None if options.json => Form::Json,
        None => Form::Text,
    };
    if let Some(output) = &options.output
        && output.canonicalize().is_ok_and(|output| options.file.canonicalize().is_ok_and(|file| file == output))
    {
        bail!("{}: the explanation would replace the program; choose another name", files::name(output));
    }
    let roms = options.rom.as_deref().map(roms::named).transpose()?;
    let config = Config { roms, ..options.source.config() };
    let chosen = opening::choose(&options.file, &config)?;
    opening::report_tape(&chosen.item);
    let (explanation, failure) = zx_session::explain(&chosen, Some(&config).filter(|_| !options.no_run))?;
    if let Some(error) = failure {
        console::note(&format!("explaining it without a run: {error:#}"));
    }
    if chosen.program().basics().count() > 1 + explanation.chained.len() {
        console::note(&format!("{}: it has other programs too; --program chooses one", chosen.item.name));
    }
    let text = match form {
        Form::Text => explanation.to_text(),
        Form::Markdown => explanation.to_markdown(),
        Form::Json => serde_json::to_string_pretty(&explanation)? + "\n",
        Form::Diagram if explanation.lines == 0 => {
            bail!("{}: it has no BASIC, and so no flow to draw", chosen.item.name)
        }
        Form::Diagram => explanation.to_svg(),
    };
    match &options.output {
        Some(path) => write(path, text.as_bytes())?,
        None => console::print(&text)?,
    }
    Ok(0)
}

fn form_of(path: &Path) -> Result<Form> {
    let forms = [("txt", Form::Text), ("md", Form::Markdown), ("json", Form::Json), ("svg", Form::Diagram)];
    match forms.into_iter().find(|&(extension, _)| files::has_extension(path, &[extension])) {
        Some((_, form)) => Ok(form),
        None => bail!("{}: the name must end in .txt, .md, .json or .svg", files::name(path)),
    }
}
