//! Where a debugger wants a run to stop.

use zx_board::Board;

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
    pub(crate) addresses: Vec<u16>,
    from_instruction: u64,
    /// Machine code stops once it has changed a byte at one of these.
    pub watched: Vec<u16>,
    /// The address of such a change, and the byte that was there. The host takes it.
    pub change: Option<(u16, u8)>,
}

impl Breakpoints {
    /// Makes machine code stop before any of `addresses`, once `from` instructions are done.
    pub fn set_addresses(&mut self, addresses: &[u16], from: u64) {
        self.addresses = addresses.to_vec();
        self.from_instruction = from;
    }

    pub(crate) fn is_watching_code(&self) -> bool {
        !self.addresses.is_empty() || !self.watched.is_empty()
    }

    pub(crate) fn read_watched(&self, board: &Board) -> Vec<u8> {
        self.watched.iter().map(|&address| board.read(address)).collect()
    }

    /// Tells whether there has been one since [`Breakpoints::read_watched`] gave `old`.
    pub(crate) fn note_change(&mut self, board: &Board, old: Vec<u8>) -> bool {
        self.change = self.watched.iter().copied().zip(old).find(|&(address, old)| board.read(address) != old);
        self.change.is_some()
    }

    pub(crate) fn stops_code(&self, address: u16, count: u64) -> bool {
        count >= self.from_instruction && self.addresses.contains(&address)
    }

    pub(crate) fn stops(&self, site: Site, steps: u64) -> bool {
        steps >= self.from_step && self.sites.contains(&site)
    }
}
