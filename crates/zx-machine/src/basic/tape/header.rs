//! The header that SAVE, LOAD, VERIFY and MERGE begin by making.

use zx_board::RAM;
use zx_syntax::{Kind, TapeContent, Word};

use crate::basic::index::array_slot;
use crate::basic::interpreter::Interpreter;
use crate::memory::{Text, sv};
use crate::report::{Error, Flow};
use crate::shared::tape_job::HEADER_SIZE;

impl Interpreter<'_> {
    pub fn tape_name(&mut self, word: Word) -> Flow {
        let name = self.workspace().pop_text();
        if self.layout.family.is_zx81() {
            return self.tape_name_zx81(word, name);
        }
        let header = self.workspace().reserve(usize::from(HEADER_SIZE) * if word == Word::Save { 1 } else { 2 })?.start;
        if word == Word::Save && !(1..=10).contains(&name.length) {
            return Err(Error::FILE_NAME);
        }
        self.board.memory.fill(header, 11, b' ');
        self.board.memory.set(header.wrapping_add(1), 0xFF);
        self.board.memory.copy(name.start, header.wrapping_add(1), name.length.min(10));
        self.shared.tape.header = header;
        Ok(())
    }

    /// The ZX81 marks the end of a name by inverting its last character, where it stands.
    fn tape_name_zx81(&mut self, word: Word, name: Text) -> Flow {
        match (name.length as u8).checked_sub(1).filter(|&last| last < 0x80) {
            Some(last) => {
                let at = name.start.wrapping_add(name.length & 0xFF00 | u16::from(last));
                let inverted = self.board.memory.byte(at) | 0x80;
                self.poke(at, inverted);
            }
            None if word == Word::Save => return Err(Error::FILE_NAME),
            None => {}
        }
        self.shared.tape.data = name;
        Ok(())
    }

    pub fn tape_command(&mut self, word: Word, content: TapeContent) -> Flow {
        // A block may hold the system variables, and then the run goes on from the statement that saved it.
        self.sequencer().pin_statement();
        if !self.layout.family.is_zx81() {
            self.describe(word, content)?;
        }
        let Text { start, length } = self.shared.tape.data;
        let reads_memory = matches!(word, Word::Save | Word::Verify) && !self.layout.family.is_zx81();
        let mut addresses = (0..length).map(|offset| start.wrapping_add(offset)).filter(|&at| at < RAM);
        if reads_memory && addresses.any(|at| self.note_rom_read(at, Some(word))) {
            return Ok(());
        }
        self.carry_out(word)
    }

    /// Does a command whose header has been made.
    pub fn carry_out(&mut self, word: Word) -> Flow {
        if std::mem::take(&mut self.shared.tape.is_on_ram_disk) {
            return self.use_ram_disk(word);
        }
        if word == Word::Save { self.save() } else { self.search_tape(word) }
    }

    /// Fills in the header. Fields that a kind of file does not use keep what was in the workspace.
    fn describe(&mut self, word: Word, content: TapeContent) -> Flow {
        let header = self.shared.tape.header;
        let field = |offset: u16| header.wrapping_add(offset);
        let (kind, data) = match content {
            TapeContent::Screen => (3, Text { start: sv::SCREEN, length: 6912 }),
            TapeContent::Code => {
                (3, Text { length: self.workspace().pop_word()?, start: self.workspace().pop_word()? })
            }
            TapeContent::Array(letter, kind) => {
                let slot = array_slot(letter, kind);
                let found = self.variables().find_variable(slot);
                // The 128 keeps a plain string plain, and takes a string that is not there to be one.
                let name = match found {
                    Some(at) if self.map().is_128_basic() => self.board.memory.byte(at),
                    None if self.map().is_128_basic() && kind == Kind::String => slot as u8,
                    _ => 0x80 | slot as u8,
                };
                self.board.memory.set(field(14), name);
                let data = match found {
                    Some(at) => Text { start: at.wrapping_add(3), length: self.board.memory.word_at(at, 1) },
                    None if word == Word::Load => Text::default(),
                    None => return Err(Error::VARIABLE_NOT_FOUND),
                };
                (if kind == Kind::String { 2 } else { 1 }, data)
            }
            TapeContent::Program | TapeContent::AutoStart => {
                if content == TapeContent::AutoStart {
                    self.workspace().pop_word().map(|line| self.board.memory.set_word(field(13), line))?;
                } else {
                    self.board.memory.set(field(14), 0x80);
                }
                let start = self.map().program_start();
                self.board.memory.set_word(field(15), self.board.memory.word(sv::VARS).wrapping_sub(start));
                (0, Text { start, length: self.map().end_of_variables().wrapping_sub(start) })
            }
        };
        if kind == 3 {
            self.board.memory.set_word(field(13), data.start);
        }
        self.board.memory.set(header, kind);
        self.board.memory.set_word(field(11), data.length);
        self.shared.tape.data = data;
        Ok(())
    }
}
