//! LOAD and VERIFY.

use std::sync::Arc;

use zx_model::Model;
use zx_syntax::Word;

use super::{Block, Deck, HEADER_SIZE, Start};
use crate::machine::Machine;
use crate::report::{Error, Flow};
use crate::room::Text;
use crate::run::Wait;
use crate::spectrum::UPPER_SCREEN;
use crate::sysvars::{sv, sv81};

const KINDS: [&str; 4] = ["\rProgram: ", "\rNumber array: ", "\rCharacter array: ", "\rBytes: "];
const PROGRAM: u8 = 0;
const CODE: u8 = 3;
/// Offsets in a header.
const LENGTH: u16 = 11;
const FIRST_PARAMETER: u16 = 13;
const SECOND_PARAMETER: u16 = 15;

impl Machine {
    /// After [`crate::Stop::Tape`], the name that is being looked for, empty for any. The search goes on if the tape
    /// is extended.
    pub fn wanted_file(&self) -> Option<String> {
        let name = match self.memory.byte_at(self.deck.header, 1) {
            _ if matches!(self.interpreter.wait, Some(Wait::Tape(None))) => Text::default(),
            _ if self.model.is_zx81() => self.deck.data,
            0xFF => Text::default(),
            _ => Text { start: self.deck.header.wrapping_add(1), length: 10 },
        };
        matches!(self.interpreter.wait, Some(Wait::Tape(_))).then(|| self.name_text(name))
    }

    pub(crate) fn has_more_tape(&self) -> bool {
        self.deck.position < self.deck.blocks.len()
    }

    pub(crate) fn next_block(&mut self) -> Option<Arc<Block>> {
        let block = self.deck.blocks.get(self.deck.position)?.clone();
        self.deck.position += 1;
        Some(block)
    }

    /// Reads on until the file is found, or else waits for more tape.
    pub(crate) fn search_tape(&mut self, word: Word) -> Flow {
        while let Some(block) = self.next_block() {
            if self.model.is_zx81() {
                let name = self.text(self.deck.data);
                if name.is_empty() || block.name.is_empty() || block.name == name {
                    self.load_image(&block.bytes);
                    return Ok(());
                }
            } else if self.announce(&block.bytes)? && self.has_more_tape() {
                let loaded = self.load_data(word);
                self.forget_caches();
                return loaded;
            }
        }
        self.interpreter.wait = Some(Wait::Tape(Some(word)));
        Ok(())
    }

    fn load_image(&mut self, image: &[u8]) {
        let room = self.memory.word(sv81::ERR_SP).saturating_sub(sv81::VERSN);
        self.count_frames();
        self.memory.write(sv81::VERSN, &image[..image.len().min(room.into())]);
        self.memory.set_flag(sv81::IS_SLOW, self.memory.flag(sv81::IS_SLOW) || self.memory.flag(sv81::WANTS_SLOW));
        self.memory.set_flag(sv81::INPUTTING, false);
        self.memory.set_word(sv81::MEM, sv81::MEMBOT);
        self.clear_workspace();
        if self.memory.flag(sv81::IS_SLOW) {
            // The picture comes back with a frame at once. Programs for 1K run FRAMES as code, and count on that.
            self.clock.wait(self.frames_from_now(1) - self.clock.now());
        }
        if self.is_start_overridden() {
            self.memory.set_word(sv81::NXTLIN, self.memory.word(sv81::D_FILE));
        }
        self.forget_caches();
    }

    fn is_start_overridden(&self) -> bool {
        matches!(self.deck.after_loading, Some(Start::GoTo(_))) && self.steps() == 0
    }

    /// Loads or verifies as much as is wanted of a block, and tells whether all was well and how far it got.
    /// A longer block passes if the byte after those wanted happens to be their checksum.
    pub(crate) fn transfer(&mut self, block: &[u8], flag: u8, to: Text, is_verifying: bool) -> (bool, u16) {
        self.restore_border();
        let Some(data) = block.strip_prefix(&[flag]) else { return (false, 0) };
        let (wanted, rest) = data.split_at(data.len().min(to.length.into()));
        for (offset, &byte) in (0..to.length).zip(wanted) {
            let at = to.start.wrapping_add(offset);
            if !is_verifying {
                self.memory.set(at, byte);
            } else if self.memory.byte(at) != byte {
                return (false, offset);
            }
        }
        (rest.first() == Some(&wanted.iter().fold(flag, |sum, byte| sum ^ byte)), wanted.len() as u16)
    }

    /// The header that was read, which stands after the one that is wanted.
    fn found(&self, offset: u16) -> u16 {
        self.memory.word_at(self.deck.header, HEADER_SIZE + offset)
    }

    /// Prints a header's kind and name, and tells whether it is the one wanted.
    fn announce(&mut self, block: &[u8]) -> Flow<bool> {
        let found = Text { start: self.deck.header.wrapping_add(HEADER_SIZE), length: HEADER_SIZE };
        if !self.transfer(block, 0, found, false).0 {
            return Ok(false);
        }
        self.open_stream(UPPER_SCREEN)?;
        self.memory.set(sv::SCR_CT, 3);
        let Some(kind) = KINDS.get(usize::from(block[1])) else { return Ok(false) };
        let (name, wanted) = (&block[2..12], self.memory.bytes(self.deck.header, 11));
        let is_wanted =
            matches!(wanted, [kind, rest @ ..] if *kind == block[1] && (rest == name || rest.starts_with(&[0xFF])));
        self.print_all(kind.as_bytes())?;
        self.print_all(name)?;
        if is_wanted {
            self.print(13)?;
        }
        Ok(is_wanted)
    }

    pub(super) fn read_data(&mut self, to: Text, is_verifying: bool) -> Flow {
        let is_whole = self.next_block().is_some_and(|block| self.transfer(&block.bytes, 0xFF, to, is_verifying).0);
        if is_whole { Ok(()) } else { Err(Error::TAPE) }
    }

    fn load_data(&mut self, word: Word) -> Flow {
        let (Deck { header, data: old, .. }, length) = (&self.deck, self.found(LENGTH));
        let (kind, old) = (self.memory.byte(*header), *old);
        self.count_frames();
        if kind == CODE || word == Word::Verify {
            if old.length != 0 && (length > old.length || (length < old.length && kind != CODE)) {
                return Err(Error::TAPE);
            }
            let start = if old.start == 0 { self.found(FIRST_PARAMETER) } else { old.start };
            return self.read_data(Text { start, length }, word == Word::Verify);
        }
        if word == Word::Merge {
            return self.merge(length);
        }
        if old.start == 0 || length > old.length {
            self.test_room(usize::from(length - old.length) + if old.start == 0 { 8 } else { 4 }, 6)?;
        }
        let start = if kind == PROGRAM { self.replace_program(old, length)? } else { self.replace_array(old, length)? };
        self.read_data(Text { start, length }, false)
    }

    fn replace_program(&mut self, old: Text, length: u16) -> Flow<u16> {
        // The header is about to move with the workspace.
        let (line, size) = (self.found(FIRST_PARAMETER), self.found(SECOND_PARAMETER));
        self.reclaim(old.start, old.length);
        self.make_room(old.start, length.into(), 6)?;
        self.memory.set_word(sv::VARS, old.start.wrapping_add(size));
        if line < 0x4000 && !self.is_start_overridden() {
            self.set_jump(line, 0);
        }
        if self.model == Model::Ts2068 {
            self.memory.set_word(sv::DATADD, old.start.wrapping_sub(1));
        }
        Ok(old.start)
    }

    fn replace_array(&mut self, old: Text, length: u16) -> Flow<u16> {
        let name = self.memory.byte_at(self.deck.header, FIRST_PARAMETER + 1);
        if old.start != 0 {
            self.reclaim(old.start.wrapping_sub(3), old.length.wrapping_add(3));
        }
        let at = self.room_for_variable(usize::from(length) + 3, 6)?;
        self.memory.set(at, name);
        self.memory.set_word(at.wrapping_add(1), length);
        Ok(at.wrapping_add(3))
    }
}
