//! The system variables, under their names in the manuals.

use zx_ide::reference;
use zx_machine::Machine;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SystemVariable {
    pub name: &'static str,
    pub address: u16,
    pub size: u16,
    /// The value of all its bytes, with the low byte first.
    pub value: u32,
}

/// Reads the system variables, in the order of their addresses.
pub fn system_variables(machine: &Machine) -> Vec<SystemVariable> {
    let read = |known: reference::SystemVariable| {
        let bytes = &machine.memory()[known.address.into()..][..known.size.into()];
        let value = bytes.iter().rev().fold(0, |value: u32, &byte| value << 8 | u32::from(byte));
        SystemVariable { name: known.name, address: known.address, size: known.size, value }
    };
    reference::system_variables(machine.family()).map(read).collect()
}
