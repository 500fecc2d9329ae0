//! Tapes and archives for tests, made without the product's own writers.

use zx_model::Family;

pub fn block(flag: u8, data: &[u8]) -> Vec<u8> {
    let checksum = data.iter().fold(flag, |sum, byte| sum ^ byte);
    [&(data.len() as u16 + 2).to_le_bytes()[..], &[flag], data, &[checksum]].concat()
}

fn file(kind: u8, name: &str, parameters: [u16; 2], data: &[u8]) -> Vec<u8> {
    let mut header = vec![kind];
    header.extend(format!("{name:10}").bytes());
    header.extend([data.len() as u16, parameters[0], parameters[1]].into_iter().flat_map(u16::to_le_bytes));
    [block(0, &header), block(255, data)].concat()
}

pub fn code(name: &str, address: u16, data: &[u8]) -> Vec<u8> {
    file(3, name, [address, 32768], data)
}

/// A .tap of a program that does not start itself.
pub fn stored_tape(name: &str, program: &[u8]) -> Vec<u8> {
    file(0, name, [32768, program.len() as u16], program)
}

pub fn program_tape(name: &str, listing: &str) -> Vec<u8> {
    stored_tape(name, &zx_listing::read(listing.as_bytes(), Some(Family::Spectrum)).unwrap().program())
}

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let (mut archive, mut directory) = (Vec::new(), Vec::new());
    for (name, bytes) in members {
        let packed = miniz_oxide::deflate::compress_to_vec(bytes, 1);
        // Version 2.0, no flags, deflated, and the first day of 1980.
        let mut fields = b"\x14\0\0\0\x08\0\0\0\x21\0".to_vec();
        let numbers = [crc32fast::hash(bytes), packed.len() as u32, bytes.len() as u32, name.len() as u32];
        fields.extend(numbers.into_iter().flat_map(u32::to_le_bytes));
        let offset = (archive.len() as u32).to_le_bytes();
        directory.extend([&b"PK\x01\x02\x14\0"[..], &fields, &[0; 10], &offset, name.as_bytes()].concat());
        archive.extend([&b"PK\x03\x04"[..], &fields, name.as_bytes(), &packed].concat());
    }
    let count = (members.len() as u16).to_le_bytes();
    let [size, offset] = [directory.len(), archive.len()].map(|number| (number as u32).to_le_bytes());
    [&archive[..], &directory, b"PK\x05\x06\0\0\0\0", &count, &count, &size, &offset, &[0; 2]].concat()
}
