//! An address, in a bank of the 128 if one is named.

use std::fmt;

use zx_model::Paging;

use crate::board::Board;
use crate::memory::CHUNK;
use crate::pages::Page;

/// Where the 128's banks are paged in.
const BANKED: u16 = 0xC000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    pub address: u16,
    /// With none, it is whatever is paged in.
    pub bank: Option<u8>,
}

impl From<u16> for Location {
    fn from(address: u16) -> Location {
        Location { address, bank: None }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bank {
            Some(bank) => write!(out, "{bank}:${:04X}", self.address),
            None => write!(out, "${:04X}", self.address),
        }
    }
}

impl Location {
    /// The bank counts only where banks are paged.
    pub fn new(address: u16, bank: Option<u8>) -> Location {
        Location { address, bank: bank.filter(|_| address >= BANKED) }
    }

    pub fn plus(self, offset: u16) -> Location {
        Location::new(self.address.wrapping_add(offset), self.bank)
    }

    /// Whether the two may be one byte.
    pub fn meets(self, other: Location) -> bool {
        self.address == other.address && self.bank.zip(other.bank).is_none_or(|(own, other)| own == other)
    }

    /// The other way to the same byte, since the 128's banks 5 and 2 also have fixed places.
    pub fn twin(self) -> Option<Location> {
        let offset = self.address % 0x4000;
        match (self.address - offset, self.bank) {
            (0x4000, _) => Some(Location::new(BANKED + offset, Some(5))),
            (0x8000, _) => Some(Location::new(BANKED + offset, Some(2))),
            (BANKED, Some(5)) => Some((0x4000 + offset).into()),
            (BANKED, Some(2)) => Some((0x8000 + offset).into()),
            _ => None,
        }
    }
}

impl Board {
    /// The bank that a 128 has at the top of memory.
    #[inline]
    pub fn bank(&self) -> Option<u8> {
        (self.spec().paging == Paging::Spectrum128).then_some(self.latches.paging & 7)
    }

    /// An address with the bank that is now there.
    pub fn locate(&self, address: u16) -> Location {
        Location::new(self.decode(address), self.bank())
    }

    pub fn is_paged_in(&self, location: Location) -> bool {
        location.bank.is_none_or(|bank| self.bank().unwrap_or(0) == bank)
    }

    /// Reads a byte, whether or not its bank is paged in.
    pub fn read_at(&self, location: Location) -> u8 {
        let address = usize::from(location.address);
        match location.bank.filter(|_| !self.is_paged_in(location)).and_then(|bank| Page::of_ram(address, bank)) {
            Some(page) => self.page_bytes(page)[address % CHUNK],
            None => self.read(location.address),
        }
    }

    pub fn is_rom(&self, address: u16) -> bool {
        matches!(self.page_at(self.decode(address)), Page::Rom(_))
    }
}
