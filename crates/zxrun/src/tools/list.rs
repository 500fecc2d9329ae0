//! `zxrun list`.

use anyhow::Result;
use zx_session::files::Paused;

use super::chosen::one_program;
use crate::options::ListOptions;
use crate::{console, opening};

pub fn run(options: &ListOptions) -> Result<u8> {
    let chosen = opening::choose(&options.file, &options.source.config())?;
    let (program, status) = one_program(&chosen, options.source.program.is_some())?;
    if let Some(paused) = program.state().and_then(Paused::new) {
        console::note_losses("the listing", &paused.memory_losses());
    }
    console::note_losses("the listing", &Vec::from_iter(program.placed_parts()));
    let mut text = program.to_text();
    if options.labels && program.basic().is_some_and(|basic| !basic.lines.is_empty()) {
        text = zx_ide::apply(&text, &super::editing::listed(&text, program.family)?.label_targets());
    }
    console::print(&text)?;
    Ok(status)
}
