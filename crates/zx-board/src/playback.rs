//! A recording of all that a processor read from its ports, and a place in one.
//!
//! It holds no times. A frame lasts for a count of opcode fetches and ends with an interrupt, so the same instructions run
//! whatever the timings of the emulator that recorded it.

use std::fmt;
use std::sync::Arc;

use crate::board::Board;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecordedFrame {
    pub fetches: u16,
    /// How many INs it has, and where their values begin among the recording's.
    pub inputs: u16,
    pub first_value: u32,
}

/// A state that replaces the computer's, as when a game's next level was loaded.
pub struct RecordedState {
    /// The index of the frame that goes on from it.
    pub frame: usize,
    pub board: Board,
    /// It was taken as the frame before ended, and has yet to have that frame's interrupt.
    pub is_before_interrupt: bool,
}

#[derive(Default)]
pub struct InputRecording {
    /// The emulator that made it.
    pub creator: String,
    /// In that emulator, as in the real Z80, an interrupt straight after `LD A,I` or `LD A,R` clears the parity flag.
    pub has_parity_bug: bool,
    pub frames: Vec<RecordedFrame>,
    pub values: Vec<u8>,
    /// In order, and without the state from which the first frame begins.
    pub states: Vec<RecordedState>,
}

impl InputRecording {
    /// How long it lasts on a computer, such as `1:02:03`.
    pub fn duration(&self, board: &Board) -> String {
        let seconds = self.frames.len() as u64 * board.spec().frame() / board.spec().hertz;
        format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    }
}

/// Where a computer has done other than its recording says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parting {
    /// Counted from 1.
    pub frame: u32,
    /// Of the IN that has no value, or else of the frame's last instruction.
    pub address: u16,
    pub inputs_recorded: u16,
    pub inputs_made: u32,
}

impl fmt::Display for Parting {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Parting { frame, address, inputs_recorded, inputs_made } = *self;
        write!(out, "the machine parts from the recording in frame {frame}, at ${address:04X} ({address}): ")?;
        match inputs_made > inputs_recorded.into() {
            true => write!(out, "this is the frame's IN number {inputs_made}, and the recording has {inputs_recorded}"),
            false => write!(out, "the frame ends after {inputs_made} of the recording's {inputs_recorded} INs"),
        }
    }
}

/// Why a recording plays no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaybackEnd {
    Finished,
    Parted(Parting),
}

/// A recording, and how far it has been played.
#[derive(Clone)]
pub struct Playback {
    pub(crate) recording: Arc<InputRecording>,
    pub(crate) frame: usize,
    pub(crate) fetches_made: u32,
    pub(crate) inputs_made: u32,
    pub(crate) end: Option<PlaybackEnd>,
}

impl Playback {
    pub fn end(&self) -> Option<PlaybackEnd> {
        self.end
    }

    /// Passes over the rest.
    pub fn finish(&mut self) {
        self.end.get_or_insert(PlaybackEnd::Finished);
    }

    pub(crate) fn frame(&self) -> Option<RecordedFrame> {
        self.recording.frames.get(self.frame).copied()
    }

    /// The value for the IN at an address. If the frame has no more, the playback ends.
    pub(crate) fn input(&mut self, address: u16) -> Option<u8> {
        let frame = self.frame()?;
        let index = self.inputs_made;
        self.inputs_made += 1;
        if index >= frame.inputs.into() {
            self.part(frame, address);
            return None;
        }
        self.recording.values.get((frame.first_value + index) as usize).copied()
    }

    pub(crate) fn part(&mut self, frame: RecordedFrame, address: u16) {
        self.end = Some(PlaybackEnd::Parted(Parting {
            frame: self.frame as u32 + 1,
            address,
            inputs_recorded: frame.inputs,
            inputs_made: self.inputs_made,
        }));
    }
}
