//! Where a debugger wants a run to stop.

use std::sync::Arc;

use zx_board::probe::{Access, Location, Watch};
use zx_board::{Addresses, Board};
use zx_z80::Cpu;

use crate::inspection::Site;

/// Where a run is to stop as the processor comes out of the ROM into the program's own code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    Anywhere,
    At(u16),
}

impl Arrival {
    pub(crate) fn includes(self, address: u16) -> bool {
        self == Arrival::Anywhere || self == Arrival::At(address)
    }
}

#[derive(Clone, Default)]
pub struct Breakpoints {
    pub arrival: Option<Arrival>,
    /// [`crate::Machine::set_breakpoints`] sets these, because compiled statements depend on them.
    pub(crate) sites: Vec<Site>,
    pub(crate) from_step: u64,
    pub(crate) addresses: Option<Arc<Addresses>>,
    from_instruction: u64,
}

impl Breakpoints {
    /// Makes machine code stop before any of `addresses`, once `from` instructions are done.
    pub fn set_addresses(&mut self, addresses: Option<Arc<Addresses>>, from: u64) {
        self.addresses = addresses;
        self.from_instruction = from;
    }

    /// A processor that is halted has yet to come to the next instruction.
    pub(crate) fn stops_code(&self, cpu: &Cpu, count: u64) -> bool {
        count >= self.from_instruction
            && !cpu.is_halted
            && self.addresses.as_ref().is_some_and(|it| it.contains(cpu.pc))
    }

    pub(crate) fn stops(&self, site: Site, steps: u64) -> bool {
        steps >= self.from_step && self.sites.contains(&site)
    }
}

/// The bytes whose writes are watched, as they stand before firmware does an instruction's work.
pub(crate) struct WatchedBytes(Vec<(Location, u8)>);

impl WatchedBytes {
    pub fn read(board: &Board) -> WatchedBytes {
        let watches = board.probe.watches.iter().filter(|watch| watch.is_on_writes());
        WatchedBytes(watches.flat_map(Watch::locations).map(|at| (at, board.read_at(at))).collect())
    }

    /// Firmware writes straight into memory, so the probe is told of its changes afterwards.
    pub fn note_changes(self, board: &mut Board, by: u16) {
        for (at, old) in self.0 {
            let value = board.read_at(at);
            if value != old && !board.probe.hits.iter().any(|hit| hit.at.meets(at)) {
                board.probe.note(Access::write(at, old, value, Some(by.into())));
            }
        }
    }
}
