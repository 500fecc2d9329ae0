//! `zxrun list`.

use anyhow::Result;

use crate::choice::Chosen;
use crate::console;
use crate::options::ListOptions;

pub fn run(options: &ListOptions) -> Result<u8> {
    let chosen = Chosen::open(&options.file, &options.source)?;
    let (program, status) = super::one_program(&chosen, options.source.program.is_some())?;
    console::print(&program.to_text())?;
    Ok(status)
}
