//! `zxrun renumber`.

use anyhow::{Result, anyhow};

use super::convert::{self, Kind};
use crate::choice::Chosen;
use crate::console;
use crate::options::RenumberOptions;

pub fn run(options: &RenumberOptions) -> Result<u8> {
    let output = options.output.as_deref().map(|path| Kind::of(path).map(|kind| (path, kind))).transpose()?;
    let chosen = Chosen::open(&options.file, &options.source)?;
    let name = &chosen.item.name;
    let (mut program, status) = super::one_program(&chosen, options.source.program.is_some())?;
    let renumbered = zx_listing::renumber(program.model, &program.lines, options.first, options.step)
        .map_err(|reason| anyhow!("{name}: {reason}"))?;
    renumbered.warnings.iter().for_each(|warning| console::note(&format!("{name}: warning: {warning}")));
    program.auto_start = program.auto_start.map(|line| renumbered.target(line));
    program.lines = renumbered.program;

    let Some((path, kind)) = output else { return console::print(&program.to_text()).map(|()| status) };
    kind.check_machine(program.model.is_zx81(), path)?;
    convert::write(path, &kind.encode(&program, path)?)?;
    convert::warn_of_other_blocks(&chosen);
    Ok(status)
}
