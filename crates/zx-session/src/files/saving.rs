//! The program in a machine's memory.

use zx_formats::{Basic, Program};
use zx_machine::Machine;

/// Whatever the system variables point to. It has no name.
pub(crate) fn basic_in(machine: &Machine) -> Basic {
    Basic { lines: machine.program().to_vec(), variables: machine.variables().to_vec(), ..Basic::default() }
}

/// There is none if machine code has used BASIC's memory for something else.
pub fn program_in(machine: &Machine) -> Option<Program> {
    let computer = machine.computer().declarable();
    machine.has_basic().then(|| Program::of_basic(machine.family(), Some(computer), basic_in(machine)))
}
