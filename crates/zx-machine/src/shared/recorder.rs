//! Saving to the tape, which takes no time.

use std::sync::Arc;

use zx_board::signal::{Recording, standard};
use zx_board::{Board, Deck};
use zx_model::Family;

use super::tape_job::{HEADER_SIZE, Saved, TapeJob};
use crate::memory::{Layout, Map, Text};

/// Past this many bytes, what is saved no longer joins the inserted tape.
const TAPE_LENGTH: usize = 32 << 20;

/// Puts what is saved on the inserted tape, and keeps it for the host.
pub struct Recorder<'a> {
    pub layout: &'static Layout,
    pub board: &'a mut Board,
    pub job: &'a mut TapeJob,
    pub is_live: bool,
}

impl Recorder<'_> {
    fn map(&self) -> Map<'_> {
        Map { layout: self.layout, memory: &self.board.memory }
    }

    pub fn save_image(&mut self, name: Text) {
        self.keep(name, vec![self.map().running_image()]);
    }

    /// Saves the job's header and its data.
    pub fn save_file(&mut self) {
        let TapeJob { header, data, .. } = *self.job;
        let blocks = vec![self.block(0, Text { start: header, length: HEADER_SIZE }), self.block(0xFF, data)];
        self.keep(Text { start: header.wrapping_add(1), length: 10 }, blocks);
    }

    /// Saves one block. A header waits for its data, so that the two make one file. Tells whether a file is complete.
    pub fn save_block(&mut self, flag: u8, data: Text) -> bool {
        let recording = self.recording(Text::default(), self.block(flag, data));
        self.join_tape(std::slice::from_ref(&recording));
        let lone_header = self.job.lone_header.take();
        if flag == 0 && data.length == HEADER_SIZE {
            self.job.saved.extend(lone_header);
            let name = self.map().name_text(Text { start: data.start.wrapping_add(1), length: 10 });
            self.job.lone_header = Some(Saved { name, recordings: vec![recording] });
            return false;
        }
        let mut saved = lone_header.unwrap_or(Saved { name: "headerless".into(), recordings: Vec::new() });
        saved.recordings.push(recording);
        self.finish_saving(saved);
        true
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

    fn keep(&mut self, name: Text, blocks: Vec<Vec<u8>>) {
        let recordings = Vec::from_iter(blocks.into_iter().map(|bytes| self.recording(name, bytes)));
        self.join_tape(&recordings);
        self.finish_saving(Saved { name: self.map().name_text(name), recordings });
    }

    /// A live program is to load what it saved last, and not an earlier version that the tape would come to first.
    fn finish_saving(&mut self, saved: Saved) {
        if self.is_live {
            record_over(&mut self.board.deck, &saved.recordings);
        }
        self.job.saved.push(saved);
    }

    fn join_tape(&mut self, recordings: &[Arc<Recording>]) {
        self.job.recorded += recordings.iter().flat_map(|it| &it.bytes).map(|bytes| bytes.len()).sum::<usize>();
        if self.job.recorded <= TAPE_LENGTH {
            self.board.deck.extend(recordings.iter().cloned());
        }
    }
}

/// A ZX81's name, or a header's flag, kind and name.
fn file_name(recording: &Recording) -> Option<&[u8]> {
    match recording.bytes.as_deref()? {
        _ if !recording.name.is_empty() => Some(&recording.name),
        header @ [0, ..] if header.len() == 19 => Some(&header[..12]),
        _ => None,
    }
}

/// A tape with a file in the place of the first one of its kind and name, and without any more of them. There is none
/// if it has no such file.
pub fn recorded_over<'a>(
    tape: impl IntoIterator<Item = &'a Arc<Recording>>,
    file: &[Arc<Recording>],
) -> Option<Vec<Arc<Recording>>> {
    let name = file_name(file.first()?)?;
    let mut recordings = Vec::new();
    let mut is_found = false;
    let mut awaits_data = false;
    for recording in tape {
        match file_name(recording) {
            Some(own) if own == name => {
                recordings.extend(file.iter().filter(|_| !is_found).cloned());
                is_found = true;
                awaits_data = file.len() > 1;
            }
            None if awaits_data => awaits_data = recording.bytes.is_none(),
            _ => {
                recordings.push(recording.clone());
                awaits_data = false;
            }
        }
    }
    is_found.then_some(recordings)
}

/// Does the same to the part of the inserted tape that has yet to play. Returns whether that changed anything.
pub fn record_over(deck: &mut Deck, file: &[Arc<Recording>]) -> bool {
    let position = deck.position();
    let ahead = || deck.recordings().skip(position);
    let Some(rest) = recorded_over(ahead(), file).filter(|rest| !rest.iter().eq(ahead())) else { return false };
    let mut new = Deck::default();
    new.extend(deck.recordings().take(position).cloned().chain(rest));
    new.wind_to(position);
    *deck = new;
    true
}
