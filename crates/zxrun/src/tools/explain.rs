//! `zxrun explain`.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use zx_explain::{Explanation, Observation};
use zx_session::files::{self, Chosen};
use zx_session::{Config, MemoryStorage, Session, printable};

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
    let explanation = explain(&chosen, &config, options.no_run)?;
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

fn explain(chosen: &Chosen, config: &Config, is_static: bool) -> Result<Explanation> {
    let mut program = chosen.program();
    let is_empty = program.is_tape() && program.blocks().next().is_none() && !program.needs_own_loader();
    ensure!(!is_empty, files::lack_of_program(&chosen.item));
    let can_run = chosen.choice.as_ref().is_some_and(|choice| !choice.is_picture);
    let session = if can_run && !is_static { start(chosen, config) } else { None };
    // A trial may have found that a Spectrum's tape is really for a TS2068.
    program.family = session.as_ref().map_or(program.family, |session| session.machine().family());
    let observation = session.map(|session| Observation::of_short_run(session.machine()));
    let mut explanation = zx_explain::explain(&program, chosen.item.project.as_deref(), observation.as_ref());
    if explanation.name.is_empty() {
        explanation.name = printable(&files::stem(Path::new(&chosen.item.file_name)));
    }
    if program.basics().count() > 1 + explanation.chained.len() {
        console::note(&format!("{}: it has other programs too; --program chooses one", chosen.item.name));
    }
    Ok(explanation)
}

/// The run can neither read nor write a file. A program that cannot be started is still explained.
fn start(chosen: &Chosen, config: &Config) -> Option<Session> {
    let config = Config { allows_stand_in_bytes: true, ..config.clone() };
    let session = Session::new(Some(chosen), &config, Arc::new(MemoryStorage::default()));
    session.inspect_err(|error| console::note(&format!("explaining it without a run: {error:#}"))).ok()
}
