//! SAVE.

use zx_syntax::{Kind, TapeContent, Word, character};

use crate::machine::{Machine, Stop};
use crate::report::{Error, Flow};
use crate::room::Text;
use crate::run::Wait;
use crate::sysvars::{sv, sv81};
use crate::variables::array_slot;

const HEADER_SIZE: u16 = 17;

/// What one SAVE wrote.
#[derive(Clone, Debug)]
pub struct Saved {
    /// The program's own text, which may not be safe as the name of a file.
    pub name: String,
    /// A header and its data, each with its flag and checksum. On the ZX81, one block: the image in a .p file.
    pub blocks: Vec<Vec<u8>>,
}

#[derive(Clone, Default)]
pub struct Deck {
    saved: Vec<Saved>,
    /// The header in the workspace, and the bytes that it describes; on the ZX81, the name.
    header: u16,
    data: Text,
}

fn block(flag: u8, bytes: impl Iterator<Item = u8>) -> Vec<u8> {
    let mut block: Vec<u8> = [flag].into_iter().chain(bytes).collect();
    block.push(block.iter().fold(0, |sum, byte| sum ^ byte));
    block
}

impl Machine {
    /// What SAVE has written since the last call.
    pub fn take_saved(&mut self) -> Vec<Saved> {
        std::mem::take(&mut self.deck.saved)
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
        if word != Word::Save {
            self.end(Stop::Tape);
        } else if self.model.is_zx81() {
            self.count_frames();
            let image = self.memory.bytes(sv81::VERSN, self.memory.word(sv81::E_LINE).saturating_sub(sv81::VERSN));
            self.deck.saved.push(Saved { name: self.name_text(self.deck.data), blocks: vec![image.to_vec()] });
        } else {
            self.describe(content)?;
            match self.ask_for_tape()? {
                true => self.record()?,
                false => self.interpreter.wait = Some(Wait::StartTape),
            }
        }
        Ok(())
    }

    fn name_text(&self, name: Text) -> String {
        let plain = |code: u8| if self.model.is_zx81() { code & 0x7F } else { code };
        let shown = self.text(name).iter().map(|&code| character(self.model, plain(code)).unwrap_or('?'));
        shown.collect::<String>().trim_end().to_owned()
    }

    /// Fills in the header. Fields that a kind of file does not use keep what was in the workspace.
    fn describe(&mut self, content: TapeContent) -> Flow {
        let header = self.deck.header;
        let field = |offset: u16| header.wrapping_add(offset);
        let (kind, data) = match content {
            TapeContent::Screen => (3, Text { start: sv::SCREEN, length: 6912 }),
            TapeContent::Code => (3, Text { length: self.pop_word()?, start: self.pop_word()? }),
            TapeContent::Array(letter, kind) => {
                let slot = array_slot(letter, kind);
                let at = self.find_variable(slot).ok_or(Error::VARIABLE_NOT_FOUND)?;
                self.memory.set(field(14), 0x80 | slot as u8);
                let data = Text { start: at.wrapping_add(3), length: self.memory.word_at(at, 1) };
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

    /// Writes the header and the data, once "Start tape" has been answered.
    pub(crate) fn record(&mut self) -> Flow {
        self.clear_lower_screen()?;
        self.count_frames();
        let Deck { header, data, .. } = self.deck;
        let bytes = |Text { start, length }: Text| (0..length).map(move |offset| start.wrapping_add(offset));
        let read = |at: u16| self.memory.byte(at);
        let blocks = vec![
            block(0, bytes(Text { start: header, length: HEADER_SIZE }).map(read)),
            block(0xFF, bytes(data).map(read)),
        ];
        let name = self.name_text(Text { start: header.wrapping_add(1), length: 10 });
        self.deck.saved.push(Saved { name, blocks });
        self.write_port(0xFE, self.memory.byte(sv::BORDCR) >> 3 & 7);
        self.interpreter.wait = Some(Wait::Busy(self.frames_from_now(50)));
        Ok(())
    }
}
