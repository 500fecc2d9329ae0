//! The tape: what is on it, and the header that SAVE, LOAD, VERIFY and MERGE begin by making.

mod load;
mod merge;
mod save;

use std::sync::Arc;

use rpds::VectorSync;
pub use save::Saved;
use zx_syntax::{Kind, TapeContent, Word, character};

use crate::machine::Machine;
use crate::report::{Error, Flow};
use crate::room::Text;
use crate::sysvars::sv;
use crate::variables::array_slot;

const HEADER_SIZE: u16 = 17;

/// One recording on a tape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// On the ZX81, the codes of the program's name, the last one inverted. An empty name matches any.
    pub name: Vec<u8>,
    /// A flag, data and a checksum; on the ZX81, the image in a .p file.
    pub bytes: Vec<u8>,
}

#[derive(Clone, Default)]
pub struct Deck {
    /// Snapshots share them.
    blocks: VectorSync<Arc<Block>>,
    position: usize,
    saved: Vec<Saved>,
    stops_after_saves: bool,
    lone_header: Option<Saved>,
    /// Bytes that SAVE has added to the tape.
    recorded: usize,
    /// The header in the workspace, and the bytes that it describes; on the ZX81, the name.
    header: u16,
    data: Text,
    /// What to type once the first LOAD is over.
    after_loading: Option<Start>,
}

#[derive(Clone, Copy)]
enum Start {
    Run,
    GoTo(u16),
}

impl Machine {
    /// Adds blocks to the end of the inserted tape.
    pub fn extend_tape(&mut self, blocks: impl IntoIterator<Item = Block>) {
        self.deck.blocks.extend(blocks.into_iter().map(Arc::new));
    }

    /// Types `LOAD ""`, and then RUN unless the program starts itself. With a `line`, GO TO takes the place of both.
    pub fn start_tape(&mut self, line: Option<u16>) {
        let quote = zx_syntax::quote(self.model);
        self.deck.after_loading = Some(line.map_or(Start::Run, Start::GoTo));
        self.command(&[Word::Load.code(self.model).unwrap_or_default(), quote, quote]);
    }

    /// Tells whether this report only ends the loading, so that the program is now to start.
    pub(crate) fn start_after_loading(&mut self, error: Error) -> bool {
        match self.deck.after_loading.take().filter(|_| error == Error::OK && self.steps() == 0) {
            Some(Start::Run) => self.start(),
            Some(Start::GoTo(line)) => self.start_at(line),
            None => return false,
        }
        true
    }

    pub(crate) fn tape_name(&mut self, word: Word) -> Flow {
        let name = self.pop_text();
        if self.model.is_zx81() {
            return self.tape_name_zx81(word, name);
        }
        let header = self.reserve(usize::from(HEADER_SIZE) * if word == Word::Save { 1 } else { 2 })?.start;
        if word == Word::Save && !(1..=10).contains(&name.length) {
            return Err(Error::FILE_NAME);
        }
        self.memory.fill(header, 11, b' ');
        self.memory.set(header.wrapping_add(1), 0xFF);
        self.memory.copy(name.start, header.wrapping_add(1), name.length.min(10));
        self.deck.header = header;
        Ok(())
    }

    /// The ZX81 marks the end of a name by inverting its last character, where it stands.
    fn tape_name_zx81(&mut self, word: Word, name: Text) -> Flow {
        match (name.length as u8).checked_sub(1).filter(|&last| last < 0x80) {
            Some(last) => {
                let at = name.start.wrapping_add(name.length & 0xFF00 | u16::from(last));
                self.poke(at, self.memory.byte(at) | 0x80);
            }
            None if word == Word::Save => return Err(Error::FILE_NAME),
            None => {}
        }
        self.deck.data = name;
        Ok(())
    }

    pub(crate) fn tape_command(&mut self, word: Word, content: TapeContent) -> Flow {
        // A block may hold the system variables, and then the run goes on from the statement that saved it.
        self.pin_statement();
        if !self.model.is_zx81() {
            self.describe(word, content)?;
        }
        if word == Word::Save { self.save() } else { self.search_tape(word) }
    }

    fn name_text(&self, name: Text) -> String {
        let plain = |code: u8| if self.model.is_zx81() { code & 0x7F } else { code };
        let shown = self.text(name).iter().map(|&code| character(self.model, plain(code)).unwrap_or('?'));
        shown.collect::<String>().trim_end().to_owned()
    }

    /// Fills in the header. Fields that a kind of file does not use keep what was in the workspace.
    fn describe(&mut self, word: Word, content: TapeContent) -> Flow {
        let header = self.deck.header;
        let field = |offset: u16| header.wrapping_add(offset);
        let (kind, data) = match content {
            TapeContent::Screen => (3, Text { start: sv::SCREEN, length: 6912 }),
            TapeContent::Code => (3, Text { length: self.pop_word()?, start: self.pop_word()? }),
            TapeContent::Array(letter, kind) => {
                let slot = array_slot(letter, kind);
                self.memory.set(field(14), 0x80 | slot as u8);
                let data = match self.find_variable(slot) {
                    Some(at) => Text { start: at.wrapping_add(3), length: self.memory.word_at(at, 1) },
                    None if word == Word::Load => Text::default(),
                    None => return Err(Error::VARIABLE_NOT_FOUND),
                };
                (if kind == Kind::String { 2 } else { 1 }, data)
            }
            TapeContent::Program | TapeContent::AutoStart => {
                if content == TapeContent::AutoStart {
                    self.pop_word().map(|line| self.memory.set_word(field(13), line))?;
                } else {
                    self.memory.set(field(14), 0x80);
                }
                let start = self.program_start();
                self.memory.set_word(field(15), self.memory.word(sv::VARS).wrapping_sub(start));
                (0, Text { start, length: self.end_of_variables().wrapping_sub(start) })
            }
        };
        if kind == 3 {
            self.memory.set_word(field(13), data.start);
        }
        self.memory.set(header, kind);
        self.memory.set_word(field(11), data.length);
        self.deck.data = data;
        Ok(())
    }
}
