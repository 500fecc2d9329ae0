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
    pub sites: Vec<Site>,
    pub from_step: u64,
    pub addresses: Vec<u16>,
    /// The counts of instructions from which the addresses stop a run, and at which it stops anywhere.
    pub instructions: Option<(u64, u64)>,
    /// Machine code stops once it has changed a byte at one of these.
    pub watched: Vec<u16>,
    /// The address of such a change, and the byte that was there.
    pub change: Option<(u16, u8)>,
}

impl Breakpoints {
    pub fn is_watching_code(&self) -> bool {
        self.instructions.is_some() || !self.watched.is_empty()
    }

    pub fn read_watched(&self, board: &Board) -> Vec<u8> {
        self.watched.iter().map(|&address| board.read(address)).collect()
    }

    /// Tells whether there has been one since [`Breakpoints::read_watched`] gave `old`.
    pub fn note_change(&mut self, board: &Board, old: Vec<u8>) -> bool {
        self.change = self.watched.iter().copied().zip(old).find(|&(address, old)| board.read(address) != old);
        self.change.is_some()
    }

    pub fn stops_code(&self, address: u16, count: u64) -> bool {
        self.instructions
            .is_some_and(|(from, until)| count >= until || (count >= from && self.addresses.contains(&address)))
    }

    pub fn stops(&self, line: u16, statement: u8, steps: u64) -> bool {
        steps >= self.from_step && self.sites.contains(&Site { line, statement })
    }
}
