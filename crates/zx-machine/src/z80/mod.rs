//! Machine code: a Z80 over the machine's own memory, with services in the place of the ROM.

mod bus;
mod calculator;
mod devices;
mod interpreter_services;
mod screen_services;
mod services;

use zx_model::Model;
use zx_roms_free::Service;
use zx_z80::{Cpu, Pair, Register};

use crate::machine::{Machine, Stop};
use crate::memory::RAM;
use crate::report::Flow;
use crate::run::{Phase, Wait};
use crate::sysvars::sv;

/// A return address that no ROM routine has, to mark the end of an interrupt or of a channel's routine.
const DONE: u16 = 0x3FFF;
/// For how many T-states of a frame an interrupt can be taken.
const INTERRUPT_LENGTH: u64 = 32;
/// A channel's routine runs with BASIC held still, so it may take no more T-states than this for one character, or
/// for all those of one item, nor nest deeper.
const LONGEST_ROUTINE: u64 = 20_000_000;
const LONGEST_ITEM: u64 = 250_000_000;
const DEEPEST_ROUTINE: u8 = 16;

#[derive(Clone, Default)]
pub struct Processor {
    pub cpu: Cpu,
    /// Instructions and services done.
    pub count: u64,
    /// Frames that have begun while machine code ran.
    pub frames: u64,
    /// The address of the last instruction.
    caller: u16,
    /// What BASIC was doing when a mode 2 interrupt came, and in which frame.
    interrupted: Option<(Phase, Option<Wait>, u64)>,
    /// Routines that a service is waiting for.
    depth: u8,
    /// What channels' routines have spent on the item being printed.
    pub channel_work: u64,
    /// PROG and its end when the code began.
    program: (u16, u16),
}

impl Processor {
    pub fn new(model: Model) -> Processor {
        let mut cpu = Cpu::default();
        (cpu.i, cpu.mode) = (if model.is_zx81() { 0x1E } else { 0x3F }, 1);
        Processor { cpu, ..Processor::default() }
    }

    /// An error has left whatever was running.
    pub fn abandon(&mut self) {
        (self.interrupted, self.depth, self.cpu.is_halted) = (None, 0, false);
    }
}

impl Machine {
    /// Whether the program's own routine takes the interrupts while BASIC runs.
    #[inline]
    pub(crate) fn is_vectored(&self) -> bool {
        self.processor.cpu.mode == 2 && self.processor.cpu.iff1 && !self.model.is_zx81()
    }

    pub(crate) fn is_in_code(&self) -> bool {
        self.interpreter.phase == Phase::Code
    }

    /// Sets the registers as BASIC has them, with `depth` bytes on the machine stack beyond the scanner's own.
    fn take_over(&mut self, depth: u16) {
        let in_use = (self.interpreter.call_stack() as u16).wrapping_add(self.interpreter.registers.stack);
        self.processor.cpu.sp = self.memory.word(self.layout.err_sp).wrapping_sub(in_use).wrapping_sub(depth);
        self.processor.cpu.set(Pair::IY, self.layout.err_nr);
        self.processor.program = self.program_bounds();
    }

    fn program_bounds(&self) -> (u16, u16) {
        (self.program_start(), self.memory.word(self.layout.program_end))
    }

    fn enter_code(&mut self) {
        self.interpreter.phase = Phase::Code;
        self.restretch();
    }

    /// Writes to the program have been noted as they came; the variables may be in any state.
    pub(crate) fn leave_code(&mut self, phase: Phase) {
        self.interpreter.phase = phase;
        self.note_code_done();
        self.restretch();
    }

    fn note_code_done(&mut self) {
        if self.processor.program != self.program_bounds() {
            self.code.outdate();
        }
        self.index_variables();
        self.want_attention();
    }

    /// USR. The code returns through STACK-BC into the calculator, as on the machine, so it may leave either out.
    pub(crate) fn call_machine_code(&mut self) -> Flow {
        let address = self.pop_word()?;
        if self.processor.depth > 0 || self.is_in_code() {
            self.end(Stop::Unsupported { address, caller: self.processor.caller });
            return Ok(());
        }
        self.count_frames();
        self.pin_statement();
        self.take_over(if self.model == Model::Ts2068 { 10 } else { 6 });
        let [again, stack_bc] =
            [Service::CalculatorAgain, Service::StackBc].map(|it| it.address(self.model).unwrap_or(0));
        self.push_word(again);
        self.push_word(stack_bc);
        let (stack_end, caller) = (self.memory.word(self.layout.stkend), self.statement_end());
        let cpu = &mut self.processor.cpu;
        cpu.exchange_pairs();
        cpu.set(Pair::HL, if self.model == Model::Ts2068 { 0x2B16 } else { 0x2758 });
        cpu.exchange_pairs();
        for (pair, value) in
            [(Pair::AF, address << 8 | 0x54), (Pair::BC, address), (Pair::DE, stack_end), (Pair::HL, stack_bc)]
        {
            cpu.set(pair, value);
        }
        (cpu.pc, cpu.iff1, cpu.iff2) = (address, !self.model.is_zx81(), !self.model.is_zx81());
        self.processor.caller = caller;
        self.enter_code();
        Ok(())
    }

    /// Starts the program's own interrupt routine if a frame has begun since it last ran.
    pub(crate) fn interrupt_basic(&mut self) -> bool {
        let is_deaf =
            matches!(self.interpreter.wait, Some(Wait::Busy(_) | Wait::Ended(_) | Wait::Tape(_) | Wait::ScriptedKey));
        if is_deaf || !self.clock.take_frame(self.model) {
            return false;
        }
        let frame = self.clock.now() / self.model.frame();
        self.processor.interrupted = Some((self.interpreter.phase, self.interpreter.wait.take(), frame));
        self.take_over(20);
        self.processor.cpu.pc = DONE;
        self.enter_code();
        self.take_interrupt();
        true
    }

    fn finish_interrupt(&mut self, (phase, wait, frame): (Phase, Option<Wait>, u64)) {
        // Interrupts that came during the routine were missed.
        for _ in frame..self.clock.now() / self.model.frame() {
            self.clock.take_frame(self.model);
        }
        self.interpreter.wait = wait;
        self.leave_code(phase);
    }

    /// Runs machine code until the time `end`, or until it returns, waits or meets a breakpoint.
    pub(crate) fn run_code(&mut self, end: u64) -> Flow<Option<Stop>> {
        while self.is_in_code() {
            if self.interpreter.wait.is_some() {
                return Ok(self.keyboard.is_live().then_some(Stop::Time));
            }
            let may_go_far = self.tend_frame();
            if self.clock.now() >= end {
                return Ok(Some(Stop::Time));
            }
            if self.breakpoints.stops_code(self.processor.cpu.pc, self.processor.count) {
                return Ok(Some(Stop::Instruction));
            }
            self.processor.channel_work = 0;
            let is_free = may_go_far && !self.breakpoints.minds_code();
            self.advance_code(if is_free { self.clock.work_at(end.min(self.frames_from_now(1))) } else { 0 })?;
        }
        Ok(None)
    }

    /// Does what the start of a frame calls for. Returns false while an interrupt waits for an EI to take effect.
    fn tend_frame(&mut self) -> bool {
        if !self.clock.has_frame(self.model) || self.processor.interrupted.is_some() {
            return true;
        }
        if self.model.is_zx81() {
            self.count_frames();
            self.glance_at_keyboard();
        } else if self.processor.cpu.accepts_interrupt() && !self.ports.masks_interrupts() {
            self.clock.take_frame(self.model);
            self.take_interrupt();
        } else if self.clock.now() % self.model.frame() < INTERRUPT_LENGTH {
            return false;
        } else {
            self.take_frames();
        }
        self.processor.frames += 1;
        true
    }

    /// One service, or instructions until `work` has been reached, and at least one.
    fn advance_code(&mut self, work: u64) -> Flow {
        let Cpu { pc, is_halted, .. } = self.processor.cpu;
        if is_halted || self.holds_code(pc) {
            self.run_instructions(work);
            return Ok(());
        }
        self.processor.count += 1;
        if pc == DONE
            && let Some(interrupted) = self.processor.interrupted.take()
        {
            self.finish_interrupt(interrupted);
            return Ok(());
        }
        let service = if self.ports.is_paged_out(pc) { Service::in_extension(pc) } else { Service::at(self.model, pc) };
        match service {
            Some(service) => self.serve(service)?,
            None => self.refuse_code(),
        }
        Ok(())
    }

    /// Above 32K a ZX81 executes its picture, which only the ROM's display routine or a driver in its place does.
    #[inline(always)]
    fn holds_code(&self, address: u16) -> bool {
        address >= RAM
            && (address < 0x8000 || !self.model.is_zx81())
            && !self.ports.is_paged_out(address)
            && !self.is_dispatcher(address)
    }

    /// The TS2068 copies part of its second ROM here. A program may put its own code in the same place.
    #[inline(always)]
    fn is_dispatcher(&self, address: u16) -> bool {
        self.model == Model::Ts2068
            && (0x6200..0x6840).contains(&address)
            && self.memory.number(address).to_bytes() == [0; 5]
    }

    fn refuse_code(&mut self) {
        self.end(Stop::Unsupported { address: self.processor.cpu.pc, caller: self.processor.caller });
    }

    /// Gives a character to a routine that the program has put in a channel.
    pub(crate) fn call_channel(&mut self, routine: u16, code: u8) -> Flow {
        let (outer, began, spent) = (self.processor.cpu, self.clock.work, self.processor.channel_work);
        let limit = began.saturating_add(LONGEST_ROUTINE.min(LONGEST_ITEM.saturating_sub(spent)));
        let is_from_basic = !self.is_in_code() && self.processor.depth == 0;
        if is_from_basic {
            self.take_over(12);
        }
        self.push_word(DONE);
        let cpu = &mut self.processor.cpu;
        (cpu[Register::A], cpu.pc, cpu.iff1) = (code, routine, false);
        cpu.exchange_pairs();
        cpu.set(Pair::HL, routine);
        cpu.set(Pair::DE, self.memory.word(sv::CURCHL).wrapping_add(1));
        self.processor.depth += 1;
        while self.processor.cpu.pc != DONE && !matches!(self.interpreter.wait, Some(Wait::Ended(_))) {
            if self.clock.work >= limit || self.processor.depth > DEEPEST_ROUTINE {
                self.end(Stop::Unsupported { address: routine, caller: self.processor.caller });
            } else {
                self.processor.cpu.is_halted = false;
                self.advance_code(limit)?;
            }
        }
        (self.processor.cpu, self.processor.depth) = (outer, self.processor.depth - 1);
        self.processor.channel_work = spent + self.clock.work.saturating_sub(began);
        if is_from_basic {
            self.note_code_done();
        }
        Ok(())
    }
}
