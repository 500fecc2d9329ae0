//! The system variables, under their names in the manuals.

use zx_ide::reference;
use zx_machine::Machine;

/// One system variable, as it now stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SystemVariable {
    /// As in the manual.
    pub name: &'static str,
    /// Of its first byte.
    pub address: u16,
    /// Of all its bytes, low byte first.
    pub value: u32,
}

/// In the order of their addresses.
pub fn system_variables(machine: &Machine) -> Vec<SystemVariable> {
    let read = |known: reference::SystemVariable| {
        let bytes = &machine.memory()[known.address.into()..][..known.size.into()];
        let value = bytes.iter().rev().fold(0, |value: u32, &byte| value << 8 | u32::from(byte));
        SystemVariable { name: known.name, address: known.address, value }
    };
    reference::system_variables(machine.family()).map(read).collect()
}
