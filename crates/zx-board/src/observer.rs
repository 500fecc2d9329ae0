//! What firmware may learn while the processor runs.

use std::ops::Range;

use crate::board::Board;

#[derive(Clone, PartialEq, Eq)]
pub struct Addresses([u64; 1024]);

impl Addresses {
    #[inline(always)]
    pub fn contains(&self, address: u16) -> bool {
        self.0[usize::from(address / 64)] >> (address % 64) & 1 != 0
    }

    pub fn union(&self, other: &Addresses) -> Addresses {
        Addresses(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl FromIterator<u16> for Addresses {
    fn from_iter<I: IntoIterator<Item = u16>>(addresses: I) -> Addresses {
        let mut set = Addresses([0; 1024]);
        for address in addresses {
            set.0[usize::from(address / 64)] |= 1 << (address % 64);
        }
        set
    }
}

/// Is told of some of what the processor does. The board's copy of the processor is out of date meanwhile.
pub trait Observer {
    /// The addresses whose writes it is told of.
    fn watched(&self) -> Range<usize> {
        0..0
    }

    /// A byte there is about to be written.
    fn before_write(&mut self, _board: &Board, _address: u16, _value: u8) {}

    /// It is told of reads under this address.
    fn watched_reads_end(&self) -> u16 {
        0
    }

    /// A byte there is about to be read by the instruction at `pc`, or by a ZX81's ULA if that is in the picture. Returns
    /// whether the run is to end with that instruction.
    fn before_read(&mut self, _board: &Board, _address: u16, _pc: u16) -> bool {
        false
    }

    /// A port is about to be read by the instruction at `pc`.
    fn before_input(&mut self, _board: &mut Board, _port: u16, _pc: u16) {}
}

impl Observer for () {}
