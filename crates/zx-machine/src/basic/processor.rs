//! Machine code: a Z80 over the machine's own memory, with services in the place of the ROM.

use zx_board::RAM;
use zx_roms_free::Service;
use zx_z80::{Cpu, Register};

use super::control::{Phase, Wait};
use super::interpreter::Interpreter;
use super::machine_code::{holds_code, is_in_margins, is_vectored, service_at};
use super::spool::{Spooled, Stray};
use crate::basic::services::registers::After;
use crate::memory::{BasicMemory, sv, timex};
use crate::need::{Lack, Need};
use crate::report::{Error, Flow};
use crate::shared::breakpoints::WatchedBytes;
use crate::stop::{Limit, SHORTEST_INSTRUCTION, Stop};
use zx_z80::Pair;

/// A return address that no ROM routine has, to mark the end of an interrupt or of a channel's routine.
pub const DONE: u16 = 0x3FFF;
/// A channel's routine runs with BASIC held still, so it may take no more T-states than this for one character, or
/// for all those of one item, nor nest deeper.
const LONGEST_ROUTINE: u64 = 20_000_000;
const LONGEST_ITEM: u64 = 250_000_000;
const DEEPEST_ROUTINE: u8 = 16;

impl Interpreter<'_> {
    /// Starts the program's own interrupt routine if a frame has begun since it last ran.
    pub(super) fn interrupt_basic(&mut self) -> Flow<bool> {
        let ignores_interrupts =
            matches!(self.basic.control.wait, Some(Wait::Busy(_) | Wait::Ended(_) | Wait::Tape(_) | Wait::ScriptedKey));
        if ignores_interrupts || !self.basic.meter.take_frame() {
            return Ok(false);
        }
        if self.layout.family.is_zx81() {
            return self.draw_own_picture(0).map(|()| true);
        }
        let frame = self.basic.meter.now() / self.basic.meter.frame;
        self.basic.machine_code.interrupted = Some((self.basic.control.phase, self.basic.control.wait.take(), frame));
        self.take_over(20);
        self.board.cpu.pc = DONE;
        self.enter_code();
        self.board.probe.calls.clear();
        self.take_interrupt();
        Ok(true)
    }

    fn finish_interrupt(&mut self, (phase, wait, frame): (Phase, Option<Wait>, u64)) {
        // Interrupts that came during the routine were missed.
        for _ in frame..self.basic.meter.now() / self.basic.meter.frame {
            self.basic.meter.take_frame();
        }
        self.basic.control.wait = wait;
        self.leave_code(phase);
    }

    /// Runs machine code until the time `end`, or until it returns, waits or meets a breakpoint.
    pub(super) fn run_code(&mut self, end: u64, limit: Limit) -> Flow<Option<Stop>> {
        self.basic.machine_code.draws_from = limit.draws_from(end, self.basic.meter.frame);
        while self.basic.control.is_in_code() {
            if self.basic.control.wait.is_some() {
                return Ok(self.shared.keyboard.is_live().then_some(Stop::Time));
            }
            if self.shared.breakpoints.arrival.is_some_and(|it| self.has_arrived() && it.includes(self.board.cpu.pc)) {
                return Ok(Some(Stop::Instruction));
            }
            let may_go_far = self.shared.playback.is_some() || self.tend_frame()?;
            if !self.basic.control.is_in_code() || self.basic.control.wait.is_some() {
                continue;
            }
            if self.board.probe.wants_stop() {
                return Ok(Some(Stop::Instruction));
            }
            if self.basic.meter.now() >= end {
                return Ok(Some(Stop::Time));
            }
            let count = self.shared.instructions;
            if count >= limit.instructions || self.shared.breakpoints.stops_code(&self.board.cpu, count) {
                return Ok(Some(Stop::Instruction));
            }
            if self.shared.playback.is_some() {
                self.play_recording(end, limit);
                continue;
            }
            if self.board.deck.is_awaited() {
                self.basic.control.wait = Some(Wait::Tape(None));
                return Ok(None);
            }
            self.basic.machine_code.channel_work = 0;
            let furthest = self.basic.meter.work_at(end.min(self.basic.meter.frames_from_now(1)));
            let most = (limit.instructions - count - 1).saturating_mul(SHORTEST_INSTRUCTION);
            self.advance_code(if may_go_far { furthest.min(self.basic.meter.work.saturating_add(most)) } else { 0 })?;
        }
        Ok(None)
    }

    /// Tells, once, that the processor has come to the program's own code. An interrupt of BASIC's does not count.
    fn has_arrived(&mut self) -> bool {
        let pc = self.board.cpu.pc;
        let code = &mut self.basic.machine_code;
        holds_code(self.board, pc)
            && code.rom_use.original(self.board, pc).is_none()
            && std::mem::take(&mut code.is_arriving)
            && code.interrupted.is_none()
    }

    /// Does what the start of a frame calls for. Returns false while an interrupt waits for an EI to take effect.
    fn tend_frame(&mut self) -> Flow<bool> {
        if !self.basic.meter.has_frame() || self.basic.machine_code.interrupted.is_some() {
            return Ok(true);
        }
        if self.layout.family.is_zx81() {
            if is_vectored(self.board) && is_in_margins(self.board, &self.basic.control) {
                self.draw_own_picture(0)?;
            }
            self.devices().count_frames();
            self.basic.meter.take_frames();
            self.devices().glance_at_keyboard();
        } else if self.board.cpu.accepts_interrupt() && !self.board.masks_interrupts() {
            self.basic.meter.take_frame();
            self.take_interrupt();
        } else if Service::Interrupt.address(self.layout.family) == Some(self.board.cpu.pc) {
            // A long service leaves several frames owing. A stop just as one is taken must not lose the rest.
            return Ok(true);
        } else if self.basic.meter.now() % self.basic.meter.frame < self.board.spec().interrupt_length {
            return Ok(false);
        } else {
            self.basic.meter.take_frames();
        }
        self.shared.keyboard.code_frames += 1;
        Ok(true)
    }

    /// One service, or instructions until `work` has been reached, and at least one.
    pub(super) fn advance_code(&mut self, work: u64) -> Flow {
        let Cpu { pc, is_halted, .. } = self.board.cpu;
        let original = self.basic.machine_code.rom_use.original(self.board, pc);
        if is_halted || (holds_code(self.board, pc) && original.is_none()) {
            self.basic.machine_code.unwound = 0;
            self.run_instructions(work);
            return Ok(());
        }
        self.shared.instructions += 1;
        self.basic.machine_code.is_arriving = true;
        let watched = WatchedBytes::read(self.board);
        let began = self.basic.meter.work;
        let at = self.board.begin_tally(pc);
        let outcome = self.serve_in_place(pc, original);
        watched.note_changes(self.board, pc);
        if self.basic.control.is_in_code() {
            self.board.probe.calls.leave_popped(None, &self.board.cpu);
        }
        // A channel's own routine has had its share of the time.
        let is_alone = self.basic.machine_code.channel_work == 0;
        self.board.tally(at, if is_alone { self.basic.meter.work.saturating_sub(began) } else { 0 });
        outcome
    }

    /// `original` is the address in the ROM from which the code at `pc` was copied.
    fn serve_in_place(&mut self, pc: u16, original: Option<u16>) -> Flow {
        if pc == DONE
            && let Some(interrupted) = self.basic.machine_code.interrupted.take()
        {
            self.finish_interrupt(interrupted);
            return Ok(());
        }
        let service = service_at(self.board, original.unwrap_or(pc));
        if original.is_none() && self.unwind(service)? {
            return Ok(());
        }
        match (service, original) {
            (Some(service), _) => {
                if let Some(address) = original {
                    // If the program has patched its copy, this is not what it meant.
                    self.basic.machine_code.rom_use.first_read =
                        Some(Need { lack: Lack::CopiedCode, address, caller: pc });
                    self.board.cpu.pc = address;
                }
                self.run_service(service)?
            }
            (None, Some(original)) => self.refuse(Lack::CopiedCode, original, pc),
            (None, None) => self.refuse_code(),
        }
        Ok(())
    }

    fn run_service(&mut self, service: Service) -> Flow {
        let entry = self.board.cpu.pc;
        if let Some(marks) = self.board.probe.marks.as_mut().filter(|_| service != Service::Interrupt) {
            marks.has_service_run = true;
        }
        let after = self.serve(service).inspect_err(|&error| {
            let rom_use = &mut self.basic.machine_code.rom_use;
            let is_nonsense = error == Error::NONSENSE && !self.layout.family.is_zx81();
            rom_use.has_given_nonsense |= is_nonsense && rom_use.first_read.is_some();
        })?;
        self.drain_spool()?;
        if after == After::Return {
            self.board.cpu.pc = self.board.pop();
            self.board.probe.calls.note_return(&self.board.cpu);
            self.basic.machine_code.caller = entry;
        }
        Ok(())
    }

    /// Finishes what printing has left to be done: the codes for a channel's own routine, and any stray writes.
    pub fn drain_spool(&mut self) -> Flow {
        while self.basic.control.spool.is_pending() {
            for spooled in std::mem::take(&mut self.basic.control.spool.output) {
                match spooled {
                    Spooled::Code { channel, code, is_plain } => self.send(channel, code, is_plain)?,
                    Spooled::OmitSpace(is_omitted) => self.board.memory.set_flag(sv::NO_LEADING_SPACE, is_omitted),
                }
            }
            for stray in std::mem::take(&mut self.basic.control.spool.strays) {
                match stray {
                    Stray::Write { address, old } => {
                        let value = self.board.memory.byte(address);
                        if value != old && self.sequencer().is_unread(address) {
                            self.basic.control.crash("prints over the rest of the statement that is running");
                        }
                        self.note_write(address, old, value);
                    }
                    Stray::Read(address) => _ = self.note_rom_read(address, None),
                }
            }
        }
        Ok(())
    }

    /// The routine may change its channel for the next code, as the ROM's does for an operand.
    fn send(&mut self, channel: u16, code: u8, is_plain: bool) -> Flow {
        let current = self.board.memory.word(sv::CURCHL);
        self.board.memory.set_word(sv::CURCHL, channel);
        self.board.memory.set_flag(timex::PLAIN_CODES, is_plain);
        let routine = self.board.memory.word(channel);
        if routine >= RAM && !matches!(self.basic.control.wait, Some(Wait::Scroll(_))) {
            self.call_channel(routine, code)?;
        } else {
            self.channels().print(code)?;
            self.drain_spool()?;
        }
        if current != channel {
            self.board.memory.set_word(sv::CURCHL, current);
        }
        Ok(())
    }

    /// Gives a character to a routine that the program has put in a channel.
    fn call_channel(&mut self, routine: u16, code: u8) -> Flow {
        let outer = self.board.cpu;
        let began = self.basic.meter.work;
        let spent = self.basic.machine_code.channel_work;
        let limit = began.saturating_add(LONGEST_ROUTINE.min(LONGEST_ITEM.saturating_sub(spent)));
        let is_from_basic = !self.basic.control.is_in_code() && self.basic.machine_code.depth == 0;
        if is_from_basic {
            self.take_over(12);
        }
        self.push_word(DONE);
        let cpu = &mut self.board.cpu;
        cpu[Register::A] = code;
        cpu.pc = routine;
        cpu.iff1 = false;
        cpu.exchange_pairs();
        cpu.set(Pair::HL, routine);
        cpu.set(Pair::DE, self.board.memory.word(sv::CURCHL).wrapping_add(1));
        self.basic.machine_code.depth += 1;
        while self.board.cpu.pc != DONE && !matches!(self.basic.control.wait, Some(Wait::Ended(_))) {
            if self.basic.meter.work >= limit || self.basic.machine_code.depth > DEEPEST_ROUTINE {
                self.give_up_routine(routine);
            } else {
                self.board.cpu.is_halted = false;
                self.advance_code(limit)?;
            }
        }
        self.board.cpu = outer;
        self.basic.machine_code.depth -= 1;
        self.basic.machine_code.channel_work = spent + self.basic.meter.work.saturating_sub(began);
        if is_from_basic {
            self.note_code_done();
        }
        Ok(())
    }
}
