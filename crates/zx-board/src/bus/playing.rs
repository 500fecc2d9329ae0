//! Running a Spectrum's or a TS2068's processor by a recording.

use std::sync::Arc;

use zx_z80::{Register, flag};

use super::run::RunLimits;
use super::spectrum::SystemBus;
use crate::board::Board;
use crate::observer::Observer;
use crate::pages::Page;
use crate::playback::{InputRecording, Playback, PlaybackEnd};

/// An interrupt that comes late, or twice, ends a recorded frame within this many T-states of the last. Such a frame
/// takes no frame of the clock.
const SHORT_FRAME: u64 = 128;
/// The most fetches in one instruction.
const LONGEST_INSTRUCTION: u16 = 2;

impl Board {
    /// Begins a recording, for which this is the first state.
    pub fn begin_playback(&mut self, recording: Arc<InputRecording>) -> Playback {
        let mut playback = Playback { recording, frame: 0, fetches_made: 0, inputs_made: 0, end: None };
        self.end_spent_frames(&mut playback, self.cpu.pc, u64::MAX, &mut ());
        playback
    }

    /// As [`Board::run`], for no more than `most` instructions, and with the recording's inputs and interrupts.
    pub fn play(
        &mut self,
        playback: &mut Playback,
        limits: RunLimits,
        most: u64,
        observer: &mut dyn Observer,
    ) -> (u64, u16) {
        let Some(frame) = playback.frame().filter(|_| playback.end.is_none()) else { return (0, self.cpu.pc) };
        let began_in = self.clock / self.spec().frame();
        let fetches = u32::from(frame.fetches) - playback.fetches_made;
        let mut cpu = self.cpu;
        let mut bus = SystemBus::new(self, observer);
        let (count, last, left) = bus.play(&mut cpu, playback, fetches, limits.end, limits.stops, most);
        bus.sync();
        self.cpu = cpu;
        playback.fetches_made += fetches - left;
        if self.clock / self.spec().frame() != began_in {
            self.turn_frame(self.clock >= limits.draws_from);
        }
        self.end_spent_frames(playback, last, limits.draws_from, observer);
        (count, last)
    }

    /// Ends the frame if its fetches are made, and any after it that have none. `last` is the last instruction's address.
    fn end_spent_frames(&mut self, playback: &mut Playback, last: u16, draws_from: u64, observer: &mut dyn Observer) {
        while playback.end.is_none() {
            match playback.frame() {
                None => playback.end = Some(PlaybackEnd::Finished),
                Some(frame) if playback.fetches_made < frame.fetches.into() => return,
                Some(frame) if playback.inputs_made < frame.inputs.into() => playback.part(frame, last),
                Some(_) => {
                    playback.frame += 1;
                    playback.fetches_made = 0;
                    playback.inputs_made = 0;
                    self.skip_to_next_frame(draws_from);
                    self.begin_recorded_frame(playback, last, observer);
                }
            }
        }
    }

    fn skip_to_next_frame(&mut self, draws_from: u64) {
        let frame = self.spec().frame();
        if self.clock % frame >= SHORT_FRAME {
            self.clock = self.clock.next_multiple_of(frame);
            self.turn_frame(self.clock >= draws_from);
        }
    }

    fn begin_recorded_frame(&mut self, playback: &Playback, last: u16, observer: &mut dyn Observer) {
        let InputRecording { states, has_parity_bug, .. } = &*playback.recording;
        if let Ok(index) = states.binary_search_by_key(&playback.frame, |state| state.frame) {
            self.take_state(states[index].board.clone());
            if !states[index].is_before_interrupt {
                return;
            }
        }
        // An interrupt is forced even after EI, unless a frame of one instruction shows that the recorder let it wait.
        if playback.frame().is_none_or(|next| next.fetches > LONGEST_INSTRUCTION) {
            self.cpu.set_shielded(false);
        }
        if self.cpu.accepts_interrupt() && !self.masks_interrupts() {
            if *has_parity_bug && matches!(self.memory.record(last, 0), [0xED, 0x57 | 0x5F]) {
                self.cpu[Register::F] &= !flag::PARITY;
            }
            self.interrupt(observer);
        }
    }

    /// The ROM stays.
    fn take_state(&mut self, mut state: Board) {
        for page in (0..4).map(Page::Rom) {
            state.fill_page(page, self.page_bytes(page));
        }
        state.own_rom = self.own_rom.take();
        self.replace_computer(state);
    }
}
