//! One stack of machine code's calls and BASIC's GO SUBs.

use zx_board::probe::{FrameKind, Location};
use zx_machine::{Machine, Site};

use crate::listed::bare_code;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// The next instruction, or a call that has not returned.
    Instruction(Location),
    /// The instruction that an interrupt came before.
    Interrupted(Location),
    Statement(Site),
}

/// Where the machine is, and then each call that has led there.
pub fn stack(machine: &Machine) -> Vec<Level> {
    let frames = machine.frames();
    let here = machine.processor().map(|cpu| Level::Instruction(Location::new(cpu.pc, machine.board().bank())));
    let is_within_code = frames.first().is_some_and(|first| first.is_root());
    let callers = frames.iter().rev().filter(|frame| !frame.is_root()).map_while(|frame| {
        let caller = Location::new(frame.caller, frame.bank);
        match frame.kind {
            // What it has interrupted is BASIC.
            FrameKind::Interrupt if !is_within_code && !machine.is_own_code(frame.caller) => None,
            FrameKind::Interrupt => Some(Level::Interrupted(caller)),
            _ => Some(Level::Instruction(caller)),
        }
    });
    let sites = std::iter::once(machine.site()).chain(machine.calls()).take_while(|_| bare_code(machine).is_none());
    here.into_iter().chain(callers).chain(sites.map(Level::Statement)).collect()
}
