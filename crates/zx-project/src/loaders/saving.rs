//! The tape that a machine would save of a program.

use anyhow::{Context, Result};
use zx_formats::{Basic, Program, Role, names};
use zx_machine::Machine;
use zx_model::{Computer, Hardware};

use super::recorded::Recorded;
use super::zx81::Restoration;
use super::{blocks, spectrum, zx81};
use crate::installing::{make_room, part_with, ramtop};

/// The computer that a program's tape is to declare. A ZX81 with 16K goes without saying, unless the low RAM that a
/// tape gets would change the run.
pub fn declaration(program: &Program, basic: &Basic) -> Option<Computer> {
    let computer = program.computer.unwrap_or(program.family.into());
    match computer.hardware {
        Hardware::Zx81 if computer.ram == 16 => {
            (!computer.has_low_ram && zx_listing::pokes_low_ram(&basic.lines)).then_some(computer)
        }
        Hardware::Ts2068 => Some(computer),
        Hardware::Zx81 | Hardware::Ts1000 | Hardware::Spectrum48 | Hardware::Spectrum128 => program.computer,
    }
}

/// A machine that holds a program's BASIC, under the RAMTOP that its parts need.
pub(super) fn machine_with(program: &Program, basic: &Basic) -> Result<(Machine, Option<u16>)> {
    let mut machine = Machine::new(program.computer.unwrap_or(program.family.into()).check()?);
    if program.family.is_zx81() && basic.passes_16k() {
        machine.renew_with_all_ram();
    }
    let ramtop = ramtop(program, machine.ramtop());
    make_room(&mut machine, program);
    machine.install(&basic.lines, &basic.variables).context("the program is too large")?;
    Ok((machine, ramtop))
}

/// A project gets a loader. BASIC that is too large for its computer is an error.
pub fn save(program: &Program) -> Result<Recorded> {
    let basic = program.basic().context("there is no BASIC to save")?;
    let (mut machine, ramtop) = machine_with(program, basic)?;
    let name = basic.name_codes.clone().unwrap_or_else(|| names::to_codes(program.family, &basic.name));
    let mut recorded = Recorded {
        tape: Program::of_lines(&name, &basic.lines, &basic.variables, basic.auto_start),
        losses: Vec::new(),
    };
    let has_parts = program.placed().next().is_some() || program.listing().is_some_and(|it| !it.parts.is_empty());
    if program.family.is_zx81() {
        if let Some(screen) = part_with(program, Role::Screen) {
            machine.replace_display_file(&screen.bytes).context("the screen does not fit")?;
        }
        recorded.tape = Program::of_image(&name, &image(&machine, program, basic)?);
    } else if has_parts {
        let loader = spectrum::loader(program, &name, machine.computer(), ramtop)?;
        recorded.tape.replace(0..0, loader.tape);
        recorded.losses = loader.losses;
    }
    recorded.tape.family = program.family;
    recorded.tape.computer = declaration(program, basic);
    Ok(recorded)
}

fn image(machine: &Machine, program: &Program, basic: &Basic) -> Result<Vec<u8>> {
    let blocks = blocks::blocks(program, machine.computer());
    if blocks.is_empty() {
        return Ok(machine.image(basic.auto_start));
    }
    let font = part_with(program, Role::Font).map(|font| font.address.to_be_bytes()[0]);
    let restoration = Restoration {
        stores: blocks.into_iter().map(|block| (block.address.into(), block.bytes)).collect(),
        stack_top: machine.ramtop().into(),
        ramtop: machine.ramtop().into(),
        returns: Vec::new(),
        characters: font.unwrap_or(machine.board().cpu.i),
        line: basic.auto_start,
    };
    zx81::image_with_loader(machine, basic, &restoration).context(
        "a ZX81's tape holds a copy of what is outside the program, and there is no room for that under RAMTOP",
    )
}
