//! The program in a machine's memory, and the tape that a machine would save of some BASIC.

use anyhow::{Context, Result};
use zx_formats::{Basic, Program, names};
use zx_machine::Machine;
use zx_model::{Computer, Hardware};

/// Whatever the system variables point to. It has no name.
pub(crate) fn basic_in(machine: &Machine) -> Basic {
    Basic { lines: machine.program().to_vec(), variables: machine.variables().to_vec(), ..Basic::default() }
}

/// There is none if machine code has used BASIC's memory for something else.
pub fn program_in(machine: &Machine) -> Option<Program> {
    let computer = machine.computer().declarable();
    machine.has_basic().then(|| Program::of_basic(machine.family(), Some(computer), basic_in(machine)))
}

/// The computer that a program's tape is to declare. A ZX81 with 16K goes without saying, unless the low RAM that a
/// tape gets would change the run.
pub(super) fn declaration(program: &Program, basic: &Basic) -> Option<Computer> {
    let computer = program.computer.unwrap_or(program.family.into());
    match computer.hardware {
        Hardware::Zx81 if computer.ram == 16 => {
            (!computer.has_low_ram && zx_listing::pokes_low_ram(&basic.lines)).then_some(computer)
        }
        Hardware::Ts2068 => Some(computer),
        Hardware::Zx81 | Hardware::Ts1000 | Hardware::Spectrum48 | Hardware::Spectrum128 => program.computer,
    }
}

/// The tape that SAVE would make of a program's BASIC. BASIC that is too large for its computer is an error.
pub(crate) fn save(program: &Program) -> Result<Program> {
    let basic = program.basic().context("there is no BASIC to save")?;
    let mut machine = Machine::new(program.computer.unwrap_or(program.family.into()).check()?);
    if program.family.is_zx81() && basic.passes_16k() {
        machine.renew_with_all_ram();
    }
    machine.install(&basic.lines, &basic.variables).context("the program is too large")?;
    let name = names::to_codes(program.family, &basic.name);
    let mut tape = if program.family.is_zx81() {
        Program::of_image(&name, &machine.image(basic.auto_start))
    } else {
        Program::of_lines(&name, &basic.lines, &basic.variables, basic.auto_start)
    };
    tape.family = program.family;
    tape.computer = declaration(program, basic);
    Ok(tape)
}
