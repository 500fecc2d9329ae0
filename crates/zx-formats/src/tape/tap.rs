//! The .tap format: Spectrum blocks, each after its two-byte length.

use nom::number::complete::le_u16;

use crate::block::{DATA_FLAG, HEADER_FLAG, HEADER_SIZE, parity};
use crate::tape::builder::TapeBuilder;
use crate::{Block, Header, Problem, Program};

/// How far into a file [`is_tap`] looks.
const BLOCKS_EXAMINED: usize = 8;

/// A block as the file has it: `bytes` is shorter than `length` where the file ends too soon.
struct Record<'a> {
    offset: usize,
    length: usize,
    bytes: &'a [u8],
}

impl Record<'_> {
    fn is_whole(&self) -> bool {
        self.bytes.len() == self.length
    }

    fn starts_like_header(&self) -> bool {
        self.length == HEADER_SIZE && matches!(self.bytes, [] | [HEADER_FLAG] | [HEADER_FLAG, 0..=3, ..])
    }
}

fn records(file: &[u8]) -> impl Iterator<Item = Record<'_>> {
    let mut rest = file;
    std::iter::from_fn(move || {
        let offset = file.len() - rest.len();
        let (after, length) = le_u16::<_, ()>(rest).ok()?;
        let bytes;
        (bytes, rest) = after.split_at(after.len().min(length.into()));
        Some(Record { offset, length: length.into(), bytes })
    })
}

/// The format has no signature, so this looks for a header, or else for sound blocks that fill the file.
pub fn is_tap(file: &[u8]) -> bool {
    let first: Vec<Record> = records(file).take(BLOCKS_EXAMINED).filter(|record| record.length > 0).collect();
    let is_sound = |record: &Record| record.is_whole() && record.length > 2 && parity(record.bytes) == 0;
    // Runs of zeros have the right checksum too.
    let is_sound_header = |record: &Record| {
        Header::parse(record.bytes).is_some_and(|header| header.name != [0; 10] && header.length > 0)
            && parity(&record.bytes[..HEADER_SIZE]) == 0
    };
    let has_damaged_length = || {
        file.get(2..2 + HEADER_SIZE).is_some_and(|bytes| {
            is_sound_header(&Record { offset: 0, length: HEADER_SIZE, bytes }) && file.get(23) == Some(&DATA_FLAG)
        })
    };
    let Some(start) = first.first() else { return false };
    (start.offset == 0 && start.starts_like_header())
        || first.iter().any(|record| record.length < 256 && is_sound_header(record))
        || has_damaged_length()
        || (start.length == HEADER_SIZE && first.get(1).is_some_and(is_sound))
        || (start.bytes.first() == Some(&DATA_FLAG) && first.iter().take(2).all(is_sound))
        || (start.offset == 0 && records(file).all(|record| is_sound(&record)))
}

/// Whether there is a sound header anywhere, with its data after it.
fn has_header(bytes: &[u8]) -> bool {
    bytes.windows(HEADER_SIZE + 3).any(|window| {
        let (header, data) = window.split_at(HEADER_SIZE);
        let announces = |header: Header| data[..2] == header.length.wrapping_add(2).to_le_bytes();
        data[2] == DATA_FLAG && Header::parse(header).is_some_and(announces) && parity(header) == 0
    })
}

pub fn read(file: &[u8], builder: &mut TapeBuilder) {
    for record in records(file) {
        let is_meant_as_block = record.is_whole()
            || record.offset == 0
            || builder.judge.awaits_data()
            || record.starts_like_header()
            || (record.bytes.first() == Some(&DATA_FLAG) && record.length != usize::from(u16::MAX));
        // Anything else is padding or rubbish after the last block, which a real machine would never get to.
        if !is_meant_as_block && has_header(&file[record.offset..]) {
            return builder.break_off(record.offset, "a block's length is damaged, and the blocks after it are lost");
        }
        if builder.is_full || !is_meant_as_block {
            return;
        }
        builder.add_part(Block::unnamed(record.offset, record.bytes), record.length);
    }
}

pub fn write(program: &Program) -> Result<Vec<u8>, Problem> {
    let mut file = Vec::new();
    for (index, block) in program.blocks().enumerate() {
        let length = u16::try_from(block.bytes.len()).map_err(|_| {
            Problem::in_block(index, block.offset, "a .tap file cannot hold a block of over 65535 bytes: use .tzx")
        })?;
        file.extend(length.to_le_bytes());
        file.extend(block.bytes);
    }
    Ok(file)
}
