//! `zxrun list`.

use anyhow::Result;
use zx_session::files::{Content, Paused};

use super::chosen::{name_losses, one_program};
use crate::options::ListOptions;
use crate::{console, opening};

pub fn run(options: &ListOptions) -> Result<u8> {
    let chosen = opening::choose(&options.file, &options.source.config())?;
    let (program, status) = one_program(&chosen, options.source.program.is_some())?;
    if let Content::Snapshot(board) = &chosen.item.content
        && let Some(paused) = Paused::new(board)
    {
        name_losses("the listing", &paused.memory_losses());
    }
    let mut text = program.to_text();
    if options.labels && !program.lines.is_empty() {
        text = zx_ide::apply(&text, &super::editing::listed(&text, program.family)?.label_targets());
    }
    console::print(&text)?;
    Ok(status)
}
