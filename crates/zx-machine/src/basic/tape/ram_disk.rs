//! The 128's RAM disk, in the banks that BASIC does not use. Files grow from the bottom, and their catalogue from the top.

use zx_board::{Board, CHUNK, Page};
use zx_syntax::Word;

use super::load::{CODE, PROGRAM};
use crate::basic::interpreter::Interpreter;
use crate::memory::{sv, sv128};
use crate::report::{Error, Flow};
use crate::shared::tape_job::{HEADER_SIZE, TapeJob};

const BANKS: [u8; 5] = [1, 3, 4, 6, 7];
const BANK: usize = 2 * CHUNK;
/// Where a bank is paged in, which is how the catalogue gives addresses.
const TOP: usize = 0xC000;
const FIRST_ENTRY: usize = 4 * BANK + 0xEBEC - TOP;
const ENTRY: usize = 20;
/// A file's kind, length, address, length of program or name of array, and line.
const HEADER: usize = 9;

pub type Name = [u8; 10];

struct File {
    name: Name,
    bytes: Vec<u8>,
}

pub struct RamDisk<'a> {
    pub board: &'a mut Board,
}

fn page(chunk: usize) -> Page {
    Page::Ram(2 * BANKS[chunk / 2] + chunk as u8 % 2)
}

/// An address and a bank.
fn place(offset: usize) -> [u8; 3] {
    let [low, high] = ((TOP + offset % BANK) as u16).to_le_bytes();
    [low, high, (offset / BANK) as u8]
}

fn three_bytes(number: usize) -> [u8; 3] {
    [number as u8, (number >> 8) as u8, (number >> 16) as u8]
}

fn room(files: &[File]) -> Option<usize> {
    FIRST_ENTRY.checked_sub(files.iter().map(|file| ENTRY + file.bytes.len()).sum())
}

impl RamDisk<'_> {
    fn image(&self) -> Vec<u8> {
        (0..2 * BANKS.len()).flat_map(|chunk| *self.board.page_bytes(page(chunk))).collect()
    }

    fn files(&self) -> Vec<File> {
        let image = self.image();
        let next = usize::from(self.board.memory.word(sv128::SFNEXT)) + 4 * BANK;
        let entries = (4 * BANK..=FIRST_ENTRY).rev().step_by(ENTRY).take_while(|at| at + TOP != next);
        let mut start = 0;
        let files = entries.map_while(|at| {
            let (name, rest) = image[at..].split_first_chunk()?;
            let length = u32::from_le_bytes([rest[3], rest[4], rest[5], 0]) as usize;
            let bytes = image.get(start..start + length).filter(|_| length >= HEADER && rest[..3] == place(start))?;
            start += length;
            Some(File { name: *name, bytes: bytes.into() })
        });
        files.collect()
    }

    fn write(&mut self, files: &[File]) -> Flow {
        room(files).ok_or(Error::OUT_OF_MEMORY)?;
        let mut image = self.image();
        let mut start = 0;
        let mut at = FIRST_ENTRY;
        for File { name, bytes } in files {
            let end = start + bytes.len();
            image[start..end].copy_from_slice(bytes);
            let entry = [&name[..], &place(start), &three_bytes(bytes.len()), &place(end), &[0]].concat();
            image[at..][..ENTRY].copy_from_slice(&entry);
            start = end;
            at -= ENTRY;
        }
        image[at + 10..][..6].copy_from_slice(&[place(start), [0; 3]].concat());
        for (chunk, bytes) in (0..).zip(image.as_chunks().0) {
            self.board.fill_page(page(chunk), bytes);
        }
        self.note_room_of(files);
        Ok(())
    }

    fn note_room_of(&mut self, files: &[File]) {
        self.board.memory.write(sv128::SFNEXT, &place(FIRST_ENTRY - ENTRY * files.len())[..2]);
        self.board.memory.write(sv128::SFSPACE, &three_bytes(room(files).unwrap_or(0)));
    }

    /// Sets the system variables of an empty disk.
    pub fn note_room(&mut self) {
        self.note_room_of(&[]);
    }

    /// Takes the files of another disk, as NEW keeps them.
    pub fn copy_from(&mut self, other: &RamDisk<'_>) {
        self.write(&other.files()).unwrap_or_default();
    }

    /// In the order that CAT shows them.
    pub fn names(&self) -> Vec<Name> {
        let mut names: Vec<Name> = self.files().iter().map(|file| file.name).collect();
        names.sort_unstable();
        names
    }

    pub fn erase(&mut self, name: &[u8]) -> Flow {
        let mut files = self.files();
        let padded = std::array::from_fn(|at| name.get(at).copied().unwrap_or(b' '));
        if !(1..=10).contains(&name.len()) {
            return Err(Error::NAME);
        }
        files.remove(files.iter().position(|file| file.name == padded).ok_or(Error::NO_FILE)?);
        self.write(&files)
    }
}

impl Interpreter<'_> {
    /// A tape command whose header has been made. The disk keeps the same fields in another order.
    pub(super) fn use_ram_disk(&mut self, word: Word) -> Flow {
        let TapeJob { header: at, data, .. } = self.shared.tape;
        let header: [u8; HEADER_SIZE as usize] = *self.board.memory.record(at, 0);
        let kind = header[0];
        let name = *self.board.memory.record(at, 1);
        let mut files = RamDisk { board: self.board }.files();
        let found = files.iter().find(|file| file.name == name);
        if word == Word::Save {
            found.map_or(Ok(()), |_| Err(Error::FILE_EXISTS))?;
            let own = if matches!(kind, PROGRAM | CODE) { [header[15], header[16]] } else { [header[14], 0] };
            let fields = [&header[..1], &header[11..13], &data.start.to_le_bytes(), &own, &header[13..15]].concat();
            files.push(File { name, bytes: [&fields, self.board.memory.bytes(data.start, data.length)].concat() });
            return RamDisk { board: self.board }.write(&files);
        }
        let (fields, bytes) = found.ok_or(Error::NO_FILE)?.bytes.split_at(HEADER);
        if fields[0] != kind {
            return Err(Error::FILE_TYPE);
        }
        if kind == CODE || word == Word::Verify {
            // VERIFY loads too, over what is there.
            if data.length != 0 && bytes.len() > data.length.into() {
                return Err(Error::CODE);
            }
            let start = if data.start == 0 { u16::from_le_bytes([fields[3], fields[4]]) } else { data.start };
            self.load_plainly(start, bytes);
            return Ok(());
        }
        let first = if kind == PROGRAM { &fields[7..9] } else { &[0, fields[5]] };
        let as_on_tape = [&header[..11], &fields[1..3], first, &fields[5..7]].concat();
        self.board.memory.write(at.wrapping_add(HEADER_SIZE), &as_on_tape);
        self.shared.tape.from_ram_disk = Some(bytes.to_vec());
        self.load_announced(word)?;
        if kind == PROGRAM && word == Word::Load {
            self.board.memory.set_word(sv::DATADD, self.map().program_start().wrapping_sub(1));
        }
        Ok(())
    }

    pub(super) fn load_plainly(&mut self, start: u16, bytes: &[u8]) {
        self.devices().count_frames();
        for (offset, &byte) in (0..=u16::MAX).zip(bytes) {
            self.board.write(start.wrapping_add(offset), byte);
        }
        self.forget_caches();
    }
}
