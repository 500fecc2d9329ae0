//! SAVE.

use std::sync::Arc;

use zx_board::signal::{Recording, standard};
use zx_model::Family;

use super::header::{HEADER_SIZE, Tape};
use crate::basic::control::Wait;
use crate::basic::memory::{BasicMemory, Text};
use crate::basic::spectrum::screen::LOWER_SCREEN;
use crate::basic::stand_in::START_TAPE;
use crate::basic::state::Parts;
use crate::basic::sysvars::{sv, sv81};
use crate::basic::tape_job::TapeJob;
use crate::report::Flow;
use crate::tape::{Saved, record_over};

/// Past this many bytes, what is saved no longer joins the inserted tape.
const TAPE_LENGTH: usize = 32 << 20;

impl Tape<'_> {
    /// Shows "Start tape", and tells whether the answer has come already, as it does in a scripted run.
    pub fn ask_for_tape(&mut self) -> Flow<bool> {
        self.screen().open_stream(LOWER_SCREEN)?;
        self.channels().print_all(START_TAPE.as_bytes())?;
        self.board.memory.set_flag(sv::CLEAR_LOWER_ON_KEY, true);
        if !self.basic.keyboard.is_live() && self.layout.family == Family::Spectrum {
            self.board.memory.set(sv::LAST_K, b'y');
        }
        Ok(!self.basic.keyboard.is_live())
    }

    /// The ZX81 stops its picture to use the tape, and saves the flag that says so.
    pub fn running_image(&self) -> Vec<u8> {
        let length = self.board.memory.word(sv81::E_LINE).saturating_sub(sv81::VERSN);
        let mut image = self.board.memory.bytes(sv81::VERSN, length).to_vec();
        if let Some(flags) = image.get_mut(usize::from(sv81::CDFLAG - sv81::VERSN)) {
            *flags &= 0x7F;
        }
        image
    }

    pub fn save(&mut self) -> Flow {
        self.devices().count_frames();
        if self.layout.family.is_zx81() {
            self.keep(self.basic.tape.data, vec![self.running_image()]);
        } else if self.ask_for_tape()? {
            self.record()?;
        } else {
            self.basic.control.wait = Some(Wait::StartTape);
        }
        Ok(())
    }

    /// SA-CONTRL (0970). Writes the header and the data, once "Start tape" has been answered.
    pub fn record(&mut self) -> Flow {
        self.screen().clear_lower_screen()?;
        let TapeJob { header, data, .. } = self.basic.tape;
        let blocks = vec![self.block(0, Text { start: header, length: HEADER_SIZE }), self.block(0xFF, data)];
        self.keep(Text { start: header.wrapping_add(1), length: 10 }, blocks);
        self.devices().restore_border();
        self.basic.control.wait = Some(Wait::Busy(self.basic.meter.frames_from_now(50)));
        Ok(())
    }

    /// One block from machine code. A header waits for its data, so that the two make one file.
    pub fn save_block(&mut self, flag: u8, data: Text) {
        let recording = self.recording(Text::default(), self.block(flag, data));
        self.join_tape(std::slice::from_ref(&recording));
        self.devices().restore_border();
        let lone_header = self.basic.tape.lone_header.take();
        if flag == 0 && data.length == HEADER_SIZE {
            self.basic.tape.saved.extend(lone_header);
            let name = self.map().name_text(Text { start: data.start.wrapping_add(1), length: 10 });
            self.basic.tape.lone_header = Some(Saved { name, recordings: vec![recording] });
            return;
        }
        let mut saved = lone_header.unwrap_or(Saved { name: "headerless".into(), recordings: Vec::new() });
        saved.recordings.push(recording);
        self.finish_saving(saved);
        self.basic.control.wait = Some(Wait::Busy(self.basic.meter.frames_from_now(1)));
    }

    fn block(&self, flag: u8, Text { start, length }: Text) -> Vec<u8> {
        let mut block = vec![flag];
        block.extend((0..length).map(|offset| self.board.memory.byte_at(start, offset)));
        block.push(block.iter().fold(0, |sum, byte| sum ^ byte));
        block
    }

    fn recording(&self, name: Text, bytes: Vec<u8>) -> Arc<Recording> {
        Arc::new(match self.layout.family {
            Family::Zx81 => Recording::of_zx81(self.map().text(name).to_vec(), bytes.into()),
            Family::Spectrum | Family::Ts2068 => Recording::of_spectrum(bytes.into(), standard::PAUSE_MILLISECONDS),
        })
    }

    pub fn keep(&mut self, name: Text, blocks: Vec<Vec<u8>>) {
        let recordings = Vec::from_iter(blocks.into_iter().map(|bytes| self.recording(name, bytes)));
        self.join_tape(&recordings);
        self.finish_saving(Saved { name: self.map().name_text(name), recordings });
    }

    /// A live program is to load what it saved last, and not an earlier version that the tape would come to first.
    fn finish_saving(&mut self, saved: Saved) {
        if self.basic.keyboard.is_live() {
            record_over(&mut self.board.deck, &saved.recordings);
        }
        self.basic.tape.saved.push(saved);
    }

    fn join_tape(&mut self, recordings: &[Arc<Recording>]) {
        self.basic.tape.recorded += recordings.iter().flat_map(|it| &it.bytes).map(|bytes| bytes.len()).sum::<usize>();
        if self.basic.tape.recorded <= TAPE_LENGTH {
            for recording in recordings {
                self.board.deck.append(recording.clone());
            }
        }
    }
}
