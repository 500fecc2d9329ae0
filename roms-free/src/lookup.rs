//! From an address to its service, and back.

use std::sync::LazyLock;

use zx_model::Family;

use crate::families::{DISPATCHED, OPERATIONS, REPORTS, RESETS, RETURNS, VECTORS};
use crate::services::{ENTRIES, NONE, Service};

/// The ROM, and the parts of it that the 128 and the TS2068 copy to RAM.
const SERVED: usize = 0x6840;

fn hex(digits: &str) -> u16 {
    u16::from_str_radix(digits, 16).expect("the tables are in hexadecimal")
}

fn pairs(table: &str) -> impl Iterator<Item = (u16, &str)> {
    table
        .split_whitespace()
        .map(|entry| entry.split_once(':').unwrap_or((entry, "")))
        .map(|(key, rest)| (hex(key), rest))
}

fn services_by_address(family: Family) -> Vec<Option<Service>> {
    let (column, mut table) = (family as usize, vec![None; SERVED]);
    let families = [(RETURNS, Service::Return), (REPORTS, Service::Complaint), (RESETS, Service::Reset)];
    let members = families.into_iter().flat_map(|(all, service)| pairs(all[column]).map(move |(at, _)| (at, service)));
    let operations = OPERATIONS.iter().map(|(_, addresses)| (addresses[column], Service::Operation));
    let interrupt = (0x39..0x51).filter(|_| !family.is_zx81()).map(|at| (at, Service::InterruptPart));
    let beeper = Service::BeeperLoop.address(family).into_iter().flat_map(|at| at - 3..at);
    let parts = interrupt.chain(beeper.map(|at| (at, Service::BeeperLoop)));
    let named = ENTRIES.iter().map(|&(service, addresses)| (addresses[column], service));
    for (address, service) in members.chain(operations).chain(parts).chain(named).filter(|entry| entry.0 != NONE) {
        table[usize::from(address)] = Some(service);
    }
    table
}

impl Service {
    /// The service at an address of the ROM.
    pub fn at(family: Family, address: u16) -> Option<Service> {
        static TABLES: [LazyLock<Vec<Option<Service>>>; 3] = [
            LazyLock::new(|| services_by_address(Family::Zx81)),
            LazyLock::new(|| services_by_address(Family::Spectrum)),
            LazyLock::new(|| services_by_address(Family::Ts2068)),
        ];
        *TABLES[family as usize].get(usize::from(address))?
    }

    /// The service at an address of the TS2068's second ROM, which holds its tape routines.
    pub fn in_extension(address: u16) -> Option<Service> {
        Some(match address {
            0x0000 => Service::Reset,
            0x0008 => Service::Error,
            0x0038 => Service::Interrupt,
            0x04D0 => Service::LoadFile,
            0x05C6 => Service::LoadBlockOrFail,
            0x05C9 => Service::LoadChecked,
            0x0851 => Service::SaveFile,
            0x0E8E => Service::SetVideoMode,
            0x0068..0x01AB => return Service::at(Family::Spectrum, address + Service::TAPE_OFFSET),
            _ => return None,
        })
    }

    /// How much lower that ROM has the Spectrum's routines for a block of tape.
    pub const TAPE_OFFSET: u16 = 0x045A;

    /// The service at an address of the 128's first ROM, which holds its editor and its own loop over statements.
    pub fn in_editor_rom(address: u16) -> Option<Service> {
        Some(match address {
            0x0000 | 0x00C7 => Service::Reset,
            0x0010 => Service::Print,
            0x0018 => Service::ThisCharacter,
            0x0020 => Service::NextCharacter,
            0x0028 => Service::CallBasicRom,
            0x0038 => Service::Interrupt,
            0x00C3 | 0x0321 => Service::Report,
            0x1821 => Service::StatementDone,
            _ => return None,
        })
    }

    /// Where a family's ROM has it, if it does.
    pub fn address(self, family: Family) -> Option<u16> {
        Some(ENTRIES[self as usize].1[family as usize]).filter(|&address| address != NONE)
    }

    /// The number of the report that [`Service::Complaint`] gives at an address.
    pub fn report_at(family: Family, address: u16) -> Option<u8> {
        u8::from_str_radix(pairs(REPORTS[family as usize]).find(|entry| entry.0 == address)?.1, 36).ok()
    }

    /// The Spectrum's literal for the [`Service::Operation`] at an address.
    pub fn literal_at(family: Family, address: u16) -> Option<u8> {
        OPERATIONS.iter().find(|(_, addresses)| addresses[family as usize] == address).map(|entry| entry.0)
    }

    /// Where [`Service::Dispatch`] goes for a number, and whether that is in the EXROM.
    pub fn dispatched(number: u16) -> Option<(u16, bool)> {
        let (address, _) = pairs(DISPATCHED).nth(number.into()).filter(|entry| entry.0 != NONE)?;
        Some((address, number < 14))
    }
}

/// The addresses at which a family's ROM has [`Service::Return`].
pub fn returns(family: Family) -> impl Iterator<Item = u16> {
    pairs(RETURNS[family as usize]).map(|(address, _)| address)
}

/// The vectors of interrupt mode 2 that programs take from a family's ROM: the address of each, and where it leads.
pub fn interrupt_vectors(family: Family) -> impl Iterator<Item = (u16, u16)> {
    pairs(VECTORS[family as usize]).map(|(page, routine)| (page << 8 | 0xFF, hex(routine)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_services_share_an_address() {
        for family in Family::ALL {
            for &(service, _) in ENTRIES {
                assert!(service.address(family).is_none_or(|address| Service::at(family, address) == Some(service)));
            }
            for (_, addresses) in OPERATIONS.iter().filter(|(_, addresses)| addresses[family as usize] != NONE) {
                assert_eq!(Service::at(family, addresses[family as usize]), Some(Service::Operation));
            }
        }
    }
}
