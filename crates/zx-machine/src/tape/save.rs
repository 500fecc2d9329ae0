//! SAVE.

use std::sync::Arc;

use super::{Block, Deck, HEADER_SIZE};
use crate::machine::Machine;
use crate::report::Flow;
use crate::room::Text;
use crate::run::Wait;
use crate::sysvars::{sv, sv81};

/// Past this many bytes, what is saved no longer joins the inserted tape.
const TAPE_LENGTH: usize = 32 << 20;

/// What one SAVE wrote.
#[derive(Clone, Debug)]
pub struct Saved {
    /// The program's own text, which may not be safe as the name of a file.
    pub name: String,
    /// A header and its data, each with its flag and checksum. On the ZX81, one block: the image in a .p file.
    pub blocks: Vec<Vec<u8>>,
}

impl Machine {
    /// What SAVE has written since the last call.
    pub fn take_saved(&mut self) -> Vec<Saved> {
        std::mem::take(&mut self.deck.saved)
    }

    /// Makes [`Machine::run`] return [`crate::Stop::Saved`] after each SAVE. A ZX81's takes no time, so a host that
    /// only limits the time could be left with thousands of files to write.
    pub fn stop_after_saves(&mut self) {
        self.deck.stops_after_saves = true;
    }

    pub(crate) fn has_save_for_host(&self) -> bool {
        self.deck.stops_after_saves && !self.deck.saved.is_empty()
    }

    /// A ZX81 as a .p file holds it. It runs from `auto_start` when loaded.
    pub fn image(&self, auto_start: Option<u16>) -> Vec<u8> {
        let mut copy = self.clone();
        let next = auto_start.map_or(copy.memory.word(sv81::D_FILE), |line| copy.find_line(line).address);
        copy.memory.set_word(sv81::NXTLIN, next);
        copy.running_image()
    }

    /// The ZX81 stops its picture to use the tape, and saves the flag that says so.
    fn running_image(&self) -> Vec<u8> {
        let length = self.memory.word(sv81::E_LINE).saturating_sub(sv81::VERSN);
        let mut image = self.memory.bytes(sv81::VERSN, length).to_vec();
        if let Some(flags) = image.get_mut(usize::from(sv81::CDFLAG - sv81::VERSN)) {
            *flags &= 0x7F;
        }
        image
    }

    pub(super) fn save(&mut self) -> Flow {
        self.count_frames();
        if self.model.is_zx81() {
            self.keep(self.deck.data, vec![self.running_image()]);
        } else if self.ask_for_tape()? {
            self.record()?;
        } else {
            self.interpreter.wait = Some(Wait::StartTape);
        }
        Ok(())
    }

    /// Writes the header and the data, once "Start tape" has been answered.
    pub(crate) fn record(&mut self) -> Flow {
        self.clear_lower_screen()?;
        let Deck { header, data, .. } = self.deck;
        let blocks = vec![self.block(0, Text { start: header, length: HEADER_SIZE }), self.block(0xFF, data)];
        self.keep(Text { start: header.wrapping_add(1), length: 10 }, blocks);
        self.restore_border();
        self.interpreter.wait = Some(Wait::Busy(self.frames_from_now(50)));
        Ok(())
    }

    /// One block from machine code. A header waits for its data, so that the two make one file.
    pub(crate) fn save_block(&mut self, flag: u8, data: Text) {
        let block = self.block(flag, data);
        self.join_tape(Text::default(), std::slice::from_ref(&block));
        self.restore_border();
        if flag == 0 && data.length == HEADER_SIZE {
            self.deck.lone_header = Some(Saved {
                name: self.name_text(Text { start: data.start.wrapping_add(1), length: 10 }),
                blocks: vec![block],
            });
            return;
        }
        let mut saved = self.deck.lone_header.take().unwrap_or(Saved { name: "headerless".into(), blocks: Vec::new() });
        saved.blocks.push(block);
        self.deck.saved.push(saved);
        self.interpreter.wait = Some(Wait::Busy(self.frames_from_now(1)));
    }

    fn block(&self, flag: u8, Text { start, length }: Text) -> Vec<u8> {
        let mut block = vec![flag];
        block.extend((0..length).map(|offset| self.memory.byte_at(start, offset)));
        block.push(block.iter().fold(0, |sum, byte| sum ^ byte));
        block
    }

    fn keep(&mut self, name: Text, blocks: Vec<Vec<u8>>) {
        self.join_tape(name, &blocks);
        self.deck.saved.push(Saved { name: self.name_text(name), blocks });
    }

    fn join_tape(&mut self, name: Text, blocks: &[Vec<u8>]) {
        let codes = if self.model.is_zx81() { self.text(name).to_vec() } else { Vec::new() };
        self.deck.recorded += blocks.iter().map(Vec::len).sum::<usize>();
        if self.deck.recorded <= TAPE_LENGTH {
            let block = |bytes: &Vec<u8>| Arc::new(Block { name: codes.clone(), bytes: bytes.clone() });
            self.deck.blocks.extend(blocks.iter().map(block));
        }
    }

    pub(crate) fn restore_border(&mut self) {
        self.set_border_quietly(self.memory.byte(sv::BORDCR) >> 3);
    }
}
