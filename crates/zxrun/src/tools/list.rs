//! `zxrun list`.

use anyhow::Result;

use super::chosen::one_program;
use crate::options::ListOptions;
use crate::{console, opening};

pub fn run(options: &ListOptions) -> Result<u8> {
    let chosen = opening::choose(&options.file, &options.source.config())?;
    let (program, status) = one_program(&chosen, options.source.program.is_some())?;
    console::print(&program.to_text())?;
    Ok(status)
}
