//! `zxrun renumber`.

use anyhow::{Result, anyhow};

use super::chosen::one_program;
use super::convert::{self, Kind};
use crate::options::RenumberOptions;
use crate::{console, opening};

pub fn run(options: &RenumberOptions) -> Result<u8> {
    let output = options.output.as_deref().map(|path| Kind::of(path).map(|kind| (path, kind))).transpose()?;
    let chosen = opening::choose(&options.file, &options.source.config())?;
    let name = &chosen.item.name;
    let (mut program, status) = one_program(&chosen, options.source.program.is_some())?;
    let renumbered = zx_listing::renumber(program.model, &program.lines, options.first, options.step)
        .map_err(|reason| anyhow!("{name}: {reason}"))?;
    renumbered.warnings.iter().for_each(|warning| console::note(&format!("{name}: warning: {warning}")));
    program.auto_start = program.auto_start.map(|line| renumbered.target(line));
    program.lines = renumbered.program;

    let Some((path, kind)) = output else { return console::print(&program.to_text()).map(|()| status) };
    kind.check_machine(program.model.is_zx81(), path)?;
    super::writing::write(path, &kind.encode(&program, path)?)?;
    convert::warn_of_other_blocks(&chosen);
    Ok(status)
}
