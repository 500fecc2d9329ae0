//! What a statement can wait for. Only here does time pass without work.

use zx_syntax::{Kind, Word};

use crate::machine::{Machine, Stop};
use crate::report::{Error, Flow};
use crate::spectrum::HeldOutput;
use crate::sysvars::{sv, sv81};

/// In a scripted run, a PAUSE longer than this waits for a key.
const LONG_PAUSE: u16 = 1000;

#[derive(Clone)]
pub enum Wait {
    /// Until a time, or a key.
    Pause(u64),
    /// Until a time, with interrupts off: BEEP.
    Busy(u64),
    Scroll(HeldOutput),
    /// A long PAUSE has found the script empty.
    ScriptedKey,
    StartTape,
    /// LOAD, VERIFY, MERGE or else machine code has come to the end of the tape.
    Tape(Option<Word>),
    Answer(Question),
    Ended(Stop),
}

/// What INPUT wants: an expression of some kind, or else a LINE.
pub type Question = Option<Kind>;

impl Machine {
    pub(crate) fn pause(&mut self, frames: u16) {
        let zx81 = self.model.is_zx81();
        let is_endless = if zx81 { frames >= 0x8000 } else { frames == 0 };
        if !self.keyboard.is_live() && (is_endless || frames > LONG_PAUSE) {
            if !self.end_long_pause() {
                self.interpreter.wait = Some(Wait::ScriptedKey);
            }
            return;
        }
        self.count_frames();
        self.interpreter.wait = Some(Wait::Pause(if is_endless { u64::MAX } else { self.end_of_pause(frames) }));
    }

    pub(super) fn ask(&mut self, question: Question) -> Flow {
        if self.model.is_zx81() {
            self.prompt_zx81(question)?
        } else {
            self.prompt(question)?
        }
        self.interpreter.wait = Some(Wait::Answer(question));
        Ok(())
    }

    /// Takes a wait as far as it will go before the time `end`.
    pub(super) fn go_on_waiting(&mut self, end: u64) -> Flow<Option<Stop>> {
        self.want_attention();
        let Some(wait) = self.interpreter.wait.take() else { return Ok(None) };
        let until = match wait {
            Wait::Pause(until) if self.clock.now() >= until || self.take_key_for_pause() => {
                self.finish_pause();
                return Ok(None);
            }
            Wait::Busy(until) if self.clock.now() >= until => return Ok(None),
            Wait::Pause(until) | Wait::Busy(until) => until,
            Wait::Scroll(held) if let Some(key) = self.take_typed() => {
                return self.resume_output(held, key).map(|()| None);
            }
            Wait::StartTape if self.take_typed().is_some() => return self.record().map(|()| None),
            // A held key can repeat faster than the editor shows the line.
            Wait::Answer(_) if self.clock.now() >= end => {
                self.interpreter.wait = Some(wait);
                return Ok(Some(Stop::Time));
            }
            Wait::Answer(_) if self.take_break() => {
                return Err(if self.model.is_zx81() { Error::BREAK_REPEATS } else { Error::STOP_IN_INPUT });
            }
            Wait::Answer(question) if let Some(key) = self.take_typed() => {
                let is_done =
                    if self.model.is_zx81() { self.edit_zx81(question, key) } else { self.edit(question, key) };
                self.interpreter.wait = (!is_done?).then_some(wait);
                return Ok(None);
            }
            Wait::Answer(_) if !self.keyboard.is_live() => {
                self.interpreter.wait = Some(wait);
                return Ok(Some(Stop::Input));
            }
            Wait::Tape(word) if self.has_more_tape() => {
                return word.map_or(Ok(()), |word| self.search_tape(word)).map(|()| None);
            }
            Wait::Tape(_) => {
                self.interpreter.wait = Some(wait);
                return Ok(Some(Stop::Tape));
            }
            Wait::ScriptedKey if self.end_long_pause() => return Ok(None),
            Wait::ScriptedKey => {
                self.interpreter.wait = Some(wait);
                return Ok(Some(Stop::Pause));
            }
            Wait::Ended(stop) => {
                self.interpreter.wait = Some(wait);
                return Ok(Some(stop));
            }
            Wait::Scroll(_) | Wait::StartTape | Wait::Answer(_) => u64::MAX,
        };
        let (now, is_deaf) = (self.clock.now(), matches!(wait, Wait::Busy(_)));
        let until =
            until.min(self.next_key_time()).min(if is_deaf { u64::MAX } else { self.next_vectored_interrupt() });
        // With no end in sight, a second at a time keeps the clock in range.
        let next = Some(until.min(end)).filter(|&next| next < u64::MAX).unwrap_or(now + self.model.hertz());
        self.clock.wait(next.saturating_sub(now));
        if is_deaf {
            self.take_frames();
        } else if self.is_in_code() {
            let frames = self.take_frames();
            self.add_frames(frames);
        }
        self.interpreter.wait = Some(wait);
        Ok((next < until).then_some(Stop::Time))
    }

    fn finish_pause(&mut self) {
        self.count_frames();
        if self.model.is_zx81() {
            // The ZX81 counts the pause down in FRAMES.
            self.memory.set_word(sv81::FRAMES, 0xFF00);
        } else {
            self.memory.set_flag(sv::NEW_KEY, false);
        }
    }
}
