//! Reads and writes of memory and ports that a debugger wants to hear of.

use std::ops::RangeInclusive;

use super::location::Location;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessKind {
    /// Of data, and not of an instruction's own bytes.
    Read,
    Write,
    /// A write of another value than was there.
    Change,
    In,
    Out,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub kind: AccessKind,
    /// The byte, or the port.
    pub at: Location,
    /// What was there before a write.
    pub old: u8,
    pub value: u8,
    /// The instruction or the service that made it, unless BASIC did with no ROM.
    pub by: Option<Location>,
}

impl Access {
    pub fn write(at: Location, old: u8, value: u8, by: Option<Location>) -> Access {
        let kind = if old == value { AccessKind::Write } else { AccessKind::Change };
        Access { kind, at, old, value, by }
    }

    /// One that replaces nothing.
    pub fn plain(kind: AccessKind, at: Location, value: u8, by: Option<Location>) -> Access {
        Access { kind, at, old: value, value, by }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Watch {
    pub kind: AccessKind,
    /// It also sees the reads of what it sees the writes of.
    pub includes_reads: bool,
    /// Ports under 256 go by their low byte alone.
    pub addresses: RangeInclusive<u16>,
    pub bank: Option<u8>,
}

impl Watch {
    pub fn of_byte(kind: AccessKind, Location { address, bank }: Location) -> Watch {
        Watch { kind, includes_reads: false, addresses: address..=address, bank }
    }

    pub fn is_on_port(&self) -> bool {
        matches!(self.kind, AccessKind::In | AccessKind::Out)
    }

    pub fn is_on_writes(&self) -> bool {
        matches!(self.kind, AccessKind::Write | AccessKind::Change)
    }

    pub fn locations(&self) -> impl Iterator<Item = Location> + use<> {
        let bank = self.bank;
        self.addresses.clone().map(move |address| Location::new(address, bank))
    }

    pub fn sees(&self, access: &Access) -> bool {
        let has = |at: Location| self.addresses.contains(&at.address) && at.meets(Location::new(at.address, self.bank));
        match (self.kind, access.kind) {
            (AccessKind::Write, AccessKind::Change) => {}
            (AccessKind::Write, AccessKind::Read) | (AccessKind::Out, AccessKind::In) if self.includes_reads => {}
            (own, other) if own != other => return false,
            _ => {}
        }
        if self.is_on_port() {
            let port = if *self.addresses.end() < 256 { access.at.address % 256 } else { access.at.address };
            return self.addresses.contains(&port);
        }
        let twin = access.at.twin().filter(|twin| twin.bank.is_none() || twin.bank == self.bank);
        has(access.at) || twin.is_some_and(has)
    }
}
