//! What a statement can wait for. Only here does time pass without work.

use crate::basic::control::Wait;
use crate::basic::interpreter::Interpreter;
use crate::need::{Lack, Need};
use crate::report::{Error, Flow};
use crate::stop::Stop;

impl Interpreter<'_> {
    /// Stops the run, and keeps the wait for the next one.
    fn stop_in_wait(&mut self, wait: Wait, stop: Stop) -> Flow<Option<Stop>> {
        self.basic.control.wait = Some(wait);
        Ok(Some(stop))
    }

    /// Takes a wait as far as it will go before the time `end`.
    pub(super) fn go_on_waiting(&mut self, end: u64) -> Flow<Option<Stop>> {
        self.basic.meter.want_attention();
        let Some(wait) = self.basic.control.wait.take() else { return Ok(None) };
        let until = match wait {
            Wait::Pause(until) if self.basic.meter.now() >= until || self.devices().take_key_for_pause() => {
                self.devices().finish_pause();
                return Ok(None);
            }
            Wait::Busy(until) if self.basic.meter.now() >= until => return Ok(None),
            Wait::Pause(until) | Wait::Busy(until) => until,
            Wait::Scroll(held) if let Some(key) = self.devices().take_typed() => {
                return self.channels().resume_output(held, key).map(|()| None);
            }
            Wait::StartTape if self.devices().take_typed().is_some() => return self.record().map(|()| None),
            // A held key can repeat faster than the editor shows the line.
            Wait::Answer(_) if self.basic.meter.now() >= end => return self.stop_in_wait(wait, Stop::Time),
            Wait::Answer(_) if self.shared.keyboard.take_break() => {
                return Err(if self.layout.family.is_zx81() { Error::BREAK_REPEATS } else { Error::STOP_IN_INPUT });
            }
            Wait::Answer(question) if let Some(key) = self.devices().take_typed() => {
                let is_done = if self.layout.family.is_zx81() {
                    self.output_zx81().edit(question, key)
                } else {
                    self.edit_answer(question, key)
                };
                if !is_done? {
                    self.basic.control.wait = Some(wait);
                } else if question.is_some() {
                    self.calls().call_answer()?;
                }
                return Ok(None);
            }
            Wait::Answer(_) if !self.shared.keyboard.may_get_keys() => return self.stop_in_wait(wait, Stop::Input),
            Wait::Tape(Some(_)) | Wait::Announced(_) if self.shared.keyboard.take_break() => {
                return Err(Error::BREAK_REPEATS);
            }
            Wait::Tape(_) | Wait::Announced(_) if let Some(pulse) = self.devices().timed_board().sound_tape() => {
                self.basic.meter.wait(pulse);
                self.basic.meter.take_frames();
                self.basic.control.wait = Some(wait);
                return Ok((self.basic.meter.now() >= end).then_some(Stop::Time));
            }
            Wait::Tape(word) if self.board.deck.has_more() => {
                self.shared.tape.is_sounded = true;
                return word.map_or(Ok(()), |word| self.search_tape(word)).map(|()| None);
            }
            Wait::Announced(word) => return self.load_announced(word).map(|()| None),
            Wait::Tape(_) => return self.stop_in_wait(wait, Stop::Tape),
            Wait::ScriptedKey if self.devices().end_long_pause() => return Ok(None),
            Wait::ScriptedKey => return self.stop_in_wait(wait, Stop::Pause),
            Wait::StandIn(_) if self.shared.keyboard.take_break() => {
                self.basic.machine_code.rom_use.need = None;
                return Err(if self.layout.family.is_zx81() { Error::BREAK_REPEATS } else { Error::BREAK });
            }
            Wait::StandIn(command) if self.basic.machine_code.rom_use.allows_stand_ins => {
                let rom_use = &mut self.basic.machine_code.rom_use;
                let asked = rom_use.need.take().map(|need| Need { lack: Lack::Bytes, ..need });
                rom_use.first_read = rom_use.first_read.or(asked);
                return command.map_or(Ok(()), |word| self.carry_out(word)).map(|()| None);
            }
            Wait::StandIn(_)
                if let Some(need) = self.basic.machine_code.rom_use.need
                    && !self.shared.keyboard.is_live() =>
            {
                return self.stop_in_wait(wait, Stop::Needs(need));
            }
            Wait::Refused(lack, address) => {
                let caller = self.sequencer().statement_end();
                self.refuse(lack, address, caller);
                return Ok(None);
            }
            Wait::Ended(stop) => return self.stop_in_wait(wait, stop),
            Wait::Scroll(_) | Wait::StartTape | Wait::Answer(_) | Wait::StandIn(_) => u64::MAX,
        };
        let now = self.basic.meter.now();
        let ignores_interrupts = matches!(wait, Wait::Busy(_));
        let interrupt = if ignores_interrupts { u64::MAX } else { self.next_vectored_interrupt() };
        let until = until.min(self.devices().next_key_time()).min(interrupt);
        // With no end in sight, a second at a time keeps the clock in range.
        let next = Some(until.min(end)).filter(|&next| next < u64::MAX).unwrap_or(now + self.board.spec().hertz);
        self.basic.meter.wait(next.saturating_sub(now));
        if ignores_interrupts {
            self.basic.meter.take_frames();
        } else if self.basic.control.is_in_code() {
            let frames = self.basic.meter.take_frames();
            self.devices().add_frames(frames);
        }
        self.basic.control.wait = Some(wait);
        Ok((next < until).then_some(Stop::Time))
    }
}
