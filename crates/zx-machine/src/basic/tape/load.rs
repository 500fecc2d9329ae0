//! LOAD and VERIFY.

use zx_board::RAM;
use zx_model::Family;
use zx_roms_free::Service;
use zx_syntax::Word;
use zx_z80::{Pair, Register, flag};

use crate::basic::control::Wait;
use crate::basic::interpreter::Interpreter;
use crate::basic::spectrum::screen::UPPER_SCREEN;
use crate::basic::stand_in::FILE_KINDS;
use crate::memory::{BasicMemory, Text, codes, sv, sv81};
use crate::report::{Error, Flow};
use crate::shared::tape_job::{HEADER_SIZE, TapeJob};

pub const PROGRAM: u8 = 0;
pub const CODE: u8 = 3;
/// Offsets in a header.
const LENGTH: u16 = 11;
const FIRST_PARAMETER: u16 = 13;
const SECOND_PARAMETER: u16 = 15;

impl Interpreter<'_> {
    /// Reads on until the file is found, or else waits for more tape.
    pub fn search_tape(&mut self, word: Word) -> Flow {
        while let Some((found, bytes)) = self.take_sounded_block() {
            if self.layout.family.is_zx81() {
                let name = self.map().text(self.shared.tape.data);
                if name.is_empty() || found.is_empty() || found == name {
                    self.load_image(&bytes);
                    return Ok(());
                }
            } else if self.announce(&bytes)? && self.board.deck.has_more() {
                if !self.basic.control.spool.has_output() && !self.board.hears_tape {
                    return self.load_announced(word);
                }
                self.basic.control.wait = Some(Wait::Announced(word));
                return Ok(());
            }
        }
        self.basic.control.wait = Some(Wait::Tape(Some(word)));
        Ok(())
    }

    /// At real speed a block is taken only after a wait, in which it is heard.
    pub fn take_sounded_block(&mut self) -> Option<(Vec<u8>, std::sync::Arc<[u8]>)> {
        let is_sounded = !self.board.hears_tape || std::mem::take(&mut self.shared.tape.is_sounded);
        if is_sounded { self.board.deck.take_block() } else { None }
    }

    /// Reads the data that follows the header just found.
    pub fn load_announced(&mut self, word: Word) -> Flow {
        let loaded = self.load_data(word);
        self.forget_caches();
        loaded
    }

    pub fn load_image(&mut self, image: &[u8]) {
        let room = self.basic.meter.stack_top.saturating_sub(sv81::VERSN);
        self.devices().count_frames();
        self.board.memory.write(sv81::VERSN, &image[..image.len().min(room.into())]);
        let is_slow = self.board.memory.flag(sv81::IS_SLOW) || self.board.memory.flag(sv81::WANTS_SLOW);
        self.board.memory.set_flag(sv81::IS_SLOW, is_slow);
        self.board.memory.set_flag(sv81::INPUTTING, false);
        self.board.memory.set_word(sv81::MEM, sv81::MEMBOT);
        self.workspace().clear_workspace();
        if self.board.memory.flag(sv81::IS_SLOW) {
            // The picture comes back with a frame at once. Programs for 1K run FRAMES as code, and count on that.
            self.basic.meter.wait_for_frame();
        }
        if self.shared.is_start_overridden() {
            self.board.memory.set_word(sv81::NXTLIN, self.board.memory.word(sv81::D_FILE));
        }
        self.forget_caches();
    }

    /// LD-BYTES (0556). Loads or verifies as much as is wanted of a block, and tells whether all was well. A longer
    /// block passes if the byte after those wanted happens to be their checksum.
    fn transfer(&mut self, block: &[u8], flag: u8, to: Text, is_verifying: bool) -> bool {
        self.devices().restore_border();
        let Some(data) = block.strip_prefix(&[flag]) else { return false };
        let (wanted, rest) = data.split_at(data.len().min(to.length.into()));
        for (offset, &byte) in (0..to.length).zip(wanted) {
            let at = to.start.wrapping_add(offset);
            if !is_verifying {
                self.board.write(at, byte);
            } else if self.board.memory.byte(at) != byte {
                return false;
            }
        }
        rest.first() == Some(&wanted.iter().fold(flag, |sum, byte| sum ^ byte))
    }

    /// Bytes may load over the machine stack, and so start themselves.
    fn read_code(&mut self, to: Text) -> Flow {
        let top = self.basic.meter.stack_top;
        let family = self.layout.family;
        let is_over_stack = (1..=6).any(|under| top.wrapping_sub(under).wrapping_sub(to.start) < to.length);
        if !is_over_stack || family != Family::Spectrum || self.basic.control.is_in_code() {
            return self.read_data(to, false);
        }
        let returns = [Service::TapeDone, Service::LoadChecked, Service::StatementDone];
        let frames: Vec<u8> = returns.iter().flat_map(|&service| self.address(service).to_le_bytes()).collect();
        self.board.memory.write(top.wrapping_sub(6), &frames);
        self.read_data(to, false)?;
        let first = self.board.memory.word(top.wrapping_sub(6));
        let leads_anywhere = first >= RAM || (first != 0 && Service::at(family, first).is_some());
        if leads_anywhere && self.board.memory.bytes(top.wrapping_sub(6), 6) != frames {
            self.take_over(0);
            self.enter_code();
            self.board.enable_interrupts(false);
            let cpu = &mut self.board.cpu;
            cpu.sp = top.wrapping_sub(4);
            cpu.pc = first;
            cpu[Register::F] = flag::CARRY;
            cpu.set(Pair::IX, to.start.wrapping_add(to.length));
            cpu.set(Pair::DE, 0);
        }
        Ok(())
    }

    /// The header that was read, which stands after the one that is wanted.
    fn found(&self, offset: u16) -> u16 {
        self.board.memory.word_at(self.shared.tape.header, HEADER_SIZE + offset)
    }

    /// LD-LOOK-H (0767). Prints a header's kind and name, and tells whether it is the one wanted.
    fn announce(&mut self, block: &[u8]) -> Flow<bool> {
        let found = Text { start: self.shared.tape.header.wrapping_add(HEADER_SIZE), length: HEADER_SIZE };
        if !self.transfer(block, 0, found, false) {
            return Ok(false);
        }
        self.screen().open_stream(UPPER_SCREEN)?;
        self.board.memory.set(sv::SCR_CT, 3);
        let Some(kind) = FILE_KINDS.get(usize::from(block[1])) else { return Ok(false) };
        let name = &block[2..12];
        let wanted = self.board.memory.bytes(self.shared.tape.header, 11);
        let is_wanted =
            matches!(wanted, [kind, rest @ ..] if *kind == block[1] && (rest == name || rest.starts_with(&[0xFF])));
        self.channels().print_all(kind.as_bytes())?;
        self.channels().print_all(name)?;
        if is_wanted {
            self.channels().print(codes::ENTER)?;
        }
        Ok(is_wanted)
    }

    pub(super) fn read_data(&mut self, to: Text, is_verifying: bool) -> Flow {
        if let Some(bytes) = self.shared.tape.from_ram_disk.take() {
            self.load_plainly(to.start, &bytes[..bytes.len().min(to.length.into())]);
            return Ok(());
        }
        let block = self.board.deck.take_block();
        let is_whole = block.is_some_and(|(_, bytes)| self.transfer(&bytes, 0xFF, to, is_verifying));
        if is_whole { Ok(()) } else { Err(Error::TAPE) }
    }

    fn load_data(&mut self, word: Word) -> Flow {
        let TapeJob { header, data: old, .. } = self.shared.tape;
        let length = self.found(LENGTH);
        let kind = self.board.memory.byte(header);
        self.devices().count_frames();
        if kind == CODE || word == Word::Verify {
            if old.length != 0 && (length > old.length || (length < old.length && kind != CODE)) {
                return Err(Error::TAPE);
            }
            let start = if old.start == 0 { self.found(FIRST_PARAMETER) } else { old.start };
            let to = Text { start, length };
            return if word == Word::Verify { self.read_data(to, true) } else { self.read_code(to) };
        }
        if word == Word::Merge {
            return self.merge(length);
        }
        if old.start == 0 || length > old.length {
            self.workspace().test_room(usize::from(length - old.length) + if old.start == 0 { 8 } else { 4 }, 6)?;
        }
        let start = if kind == PROGRAM { self.replace_program(old, length)? } else { self.replace_array(old, length)? };
        self.read_data(Text { start, length }, false)
    }

    fn replace_program(&mut self, old: Text, length: u16) -> Flow<u16> {
        // The header is about to move with the workspace.
        let line = self.found(FIRST_PARAMETER);
        let size = self.found(SECOND_PARAMETER);
        self.workspace().reclaim(old.start, old.length);
        self.workspace().make_room(old.start, length.into(), 6)?;
        self.board.memory.set_word(sv::VARS, old.start.wrapping_add(size));
        if line < 0x4000 && !self.shared.is_start_overridden() {
            self.sequencer().set_jump(line, 0);
        }
        if self.layout.family == Family::Ts2068 {
            self.board.memory.set_word(sv::DATADD, old.start.wrapping_sub(1));
        }
        Ok(old.start)
    }

    fn replace_array(&mut self, old: Text, length: u16) -> Flow<u16> {
        let name = self.board.memory.byte_at(self.shared.tape.header, FIRST_PARAMETER + 1);
        if old.start != 0 {
            self.workspace().reclaim(old.start.wrapping_sub(3), old.length.wrapping_add(3));
        }
        let at = self.variables().room_for_variable(usize::from(length) + 3, 6)?;
        self.board.memory.set(at, name);
        self.board.memory.set_word(at.wrapping_add(1), length);
        Ok(at.wrapping_add(3))
    }
}
