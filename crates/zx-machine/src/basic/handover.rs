//! Between BASIC and machine code.

use std::ops::Range;

use zx_board::probe::{Frame, FrameKind};
use zx_board::{Board, Observer, RAM, RunLimits};
use zx_model::Family;
use zx_roms_free::Service;

use super::control::{Outlet, Phase};
use super::interpreter::Interpreter;
use super::machine_code::{Called, UsrCall, is_in_margins, stops};
use super::rom_use::add_on_at;
use super::state::Basic;
use crate::memory::{BasicMemory, sv, sv81, timex};
use crate::need::{Lack, Need};
use crate::report::Flow;
use crate::shared::state::Shared;
use crate::stop::Stop;
use zx_z80::Pair;

/// Keeps the firmware in step with machine code as it runs.
struct Watch<'a> {
    shared: &'a mut Shared,
    basic: &'a mut Basic,
    /// The board's clock when the meter was last charged.
    charged_until: u64,
}

impl Watch<'_> {
    fn charge(&mut self, board: &Board) {
        self.basic.meter.work += board.clock - std::mem::replace(&mut self.charged_until, board.clock);
    }
}

impl Observer for Watch<'_> {
    fn watched(&self) -> Range<usize> {
        self.basic.code.span()
    }

    fn before_write(&mut self, board: &Board, address: u16, value: u8) {
        if self.basic.code.relies_on(address) && address >= RAM && board.memory.byte(address) != value {
            self.basic.code.note_write(address, board.memory.byte(address), value);
        }
    }

    fn watched_reads_end(&self) -> u16 {
        RAM
    }

    fn before_read(&mut self, board: &Board, address: u16, pc: u16) -> bool {
        self.basic.machine_code.rom_use.note_read(board, address, pc)
    }

    fn before_input(&mut self, board: &mut Board, port: u16, _: u16) {
        self.charge(board);
        let is_keyboard = board.is_ula_port(port);
        let mut interpreter = Interpreter::new(board, self.shared, self.basic);
        if is_keyboard {
            interpreter.devices().glance_at_rows(!port.to_le_bytes()[1]);
        }
        interpreter.devices().set_switches(port);
    }
}

/// F as USR leaves it.
const USR_FLAGS: u16 = 0x54;

impl Interpreter<'_> {
    /// Lets the board's processor do something, and charges the meter with its time.
    fn on_board<T>(&mut self, work: impl FnOnce(&mut Board, &mut Watch<'_>) -> T) -> T {
        self.board.clock = self.basic.meter.now();
        self.board.join_twins();
        let mut watch = Watch { shared: self.shared, basic: self.basic, charged_until: self.board.clock };
        let result = work(self.board, &mut watch);
        self.board.join_twins();
        watch.charge(self.board);
        result
    }

    /// Runs at least one instruction, and more until `work` is reached or PC leaves the program's own code.
    pub fn run_instructions(&mut self, work: u64) {
        let t_states = work.saturating_sub(self.basic.meter.work);
        let draws_from = self.basic.machine_code.draws_from;
        let is_televised = self.layout.family.is_zx81() && !is_in_margins(self.board, &self.basic.control);
        let copies = self.basic.machine_code.rom_use.stops.clone();
        let own_stops = copies.as_deref().unwrap_or(stops(self.board));
        let all_stops = self.shared.breakpoints.addresses.as_ref().map(|it| Box::new(it.union(own_stops)));
        let (count, last) = self.on_board(|board, watch| {
            if is_televised {
                board.send_line_pulses();
            }
            let mut limits =
                RunLimits::new(board.clock.saturating_add(t_states), all_stops.as_deref().unwrap_or(own_stops));
            limits.is_assisted = !is_televised;
            limits.draws_from = draws_from;
            board.run(limits, watch)
        });
        self.basic.machine_code.caller = last;
        self.shared.instructions += count;
        self.basic.machine_code.rom_use.note_copy(self.board);
        if self.layout.family.is_zx81() {
            // It may have turned the NMIs on or off.
            self.devices().restretch();
        }
    }

    pub(super) fn take_interrupt(&mut self) {
        self.on_board(|board, watch| board.interrupt(watch));
    }

    pub(super) fn push_word(&mut self, value: u16) {
        self.on_board(|board, watch| board.push(value, watch));
    }

    /// Forgets the machine code that was running, which an error or a new command has left.
    pub(super) fn abandon_code(&mut self) {
        let code = &mut self.basic.machine_code;
        code.interrupted = None;
        code.depth = 0;
        code.usr = None;
        self.board.cpu.is_halted = false;
        self.board.probe.calls.clear();
        self.basic.control.is_drawing = false;
    }

    /// Sets the registers as BASIC has them, with `depth` bytes on the machine stack beyond the scanner's own.
    pub(super) fn take_over(&mut self, depth: u16) {
        let in_use = (self.basic.meter.call_stack as u16).wrapping_add(self.basic.meter.stack);
        self.board.cpu.sp = self.basic.meter.stack_top.wrapping_sub(in_use).wrapping_sub(depth);
        self.board.cpu.set(Pair::IY, self.layout.err_nr);
        self.basic.machine_code.program = self.program_bounds();
    }

    /// Puts on the machine stack the address through which every statement of a Spectrum returns.
    pub(super) fn mark_statement(&mut self) {
        if let Some(done) = Service::StatementDone.address(self.layout.family) {
            self.board.cpu.sp = self.basic.meter.stack_top;
            self.push_word(done);
        }
    }

    fn program_bounds(&self) -> (u16, u16) {
        (self.map().program_start(), self.board.memory.word(self.layout.program_end))
    }

    fn begin_calls(&mut self, kind: FrameKind) {
        let cpu = &self.board.cpu;
        let root = Frame::root(kind, cpu.pc, cpu.sp, self.board.bank());
        self.board.probe.begin_code(root);
    }

    pub(super) fn enter_code(&mut self) {
        self.basic.control.phase = Phase::Code;
        self.basic.machine_code.is_arriving = true;
        if self.board.probe.calls.frames().is_empty() {
            self.begin_calls(FrameKind::Unknown);
        }
        self.board.switch_nmi(self.layout.family.is_zx81() && self.board.memory.flag(sv81::IS_SLOW));
        self.devices().restretch();
    }

    /// Writes to the program have been noted as they came; the variables may be in any state.
    pub(super) fn leave_code(&mut self, phase: Phase) {
        self.basic.control.phase = phase;
        self.basic.control.is_drawing = false;
        self.devices().page_in_basic();
        self.devices().test_space_zx81();
        self.note_code_done();
        self.devices().restretch();
    }

    pub(super) fn note_code_done(&mut self) {
        if self.basic.machine_code.program != self.program_bounds() {
            self.basic.code.outdate();
        }
        self.variables().index_variables();
        self.basic.meter.want_attention();
    }

    /// USR. The code returns through STACK-BC into the calculator, as on the machine, so it may leave either out.
    pub(super) fn call_machine_code(&mut self) -> Flow {
        let address = self.workspace().pop_word()?;
        if self.basic.machine_code.depth > 0 || self.basic.control.is_in_code() {
            self.give_up_routine(address);
            return Ok(());
        }
        self.devices().count_frames();
        let unread = self.sequencer().pin_within_statement();
        self.mark_statement();
        self.take_over(if self.layout.family == Family::Ts2068 { 10 } else { 6 });
        let [ch_add, next_line] = [self.layout.ch_add, self.layout.nxtlin].map(|at| self.board.memory.word(at));
        let depth = self.basic.meter.stack_top.wrapping_sub(self.board.cpu.sp);
        let time = self.shared.since_start(self.basic.meter.now());
        let called = Called { instructions: self.shared.instructions, time };
        self.basic.machine_code.usr = Some(UsrCall { depth, ch_add, next_line, unread, called });
        if self.basic.machine_code.cartridge >> (address >> 13) & 1 != 0 {
            let chunks = self.basic.machine_code.cartridge;
            self.devices().write_port(timex::BANK_PORT, chunks);
        }
        let stack_bc = self.address(Service::StackBc);
        self.push_word(self.address(Service::CalculatorAgain));
        self.push_word(stack_bc);
        let stack_end = self.board.memory.word(self.layout.stkend);
        let caller = self.sequencer().statement_end();
        let cpu = &mut self.board.cpu;
        cpu.exchange_pairs();
        cpu.set(Pair::HL, self.layout.usr_literals);
        cpu.exchange_pairs();
        for (pair, value) in
            [(Pair::AF, address << 8 | USR_FLAGS), (Pair::BC, address), (Pair::DE, stack_end), (Pair::HL, stack_bc)]
        {
            cpu.set(pair, value);
        }
        cpu.pc = address;
        self.board.enable_interrupts(!self.layout.family.is_zx81());
        self.basic.machine_code.caller = caller;
        self.begin_calls(FrameKind::Usr);
        self.enter_code();
        Ok(())
    }

    pub(super) fn refuse_code(&mut self) {
        let address = self.board.cpu.pc;
        let lack = add_on_at(self.board, address).map_or(Lack::Routine, Lack::AddOn);
        self.refuse(lack, address, self.basic.machine_code.caller);
    }

    pub(super) fn refuse(&mut self, lack: Lack, address: u16, caller: u16) {
        let need = Need { lack, address, caller };
        self.basic.machine_code.rom_use.need = Some(need);
        self.basic.control.end(Stop::Needs(need));
    }

    /// Ends the run at a routine of the program's own that is nested too deeply or runs for too long. That is a limit of
    /// native BASIC's, so nothing is noted as a use of the ROM.
    pub(super) fn give_up_routine(&mut self, address: u16) {
        let need = Need { lack: Lack::Routine, address, caller: self.basic.machine_code.caller };
        self.basic.control.end(Stop::Needs(need));
    }

    /// Sends an error wherever the machine stack says, and tells whether that is anywhere but to the report.
    pub(super) fn trap_error_in_code(&mut self) -> bool {
        let stack = match std::mem::take(&mut self.basic.control.outlet) {
            Outlet::Report => return false,
            Outlet::Return => self.basic.meter.stack_top,
            Outlet::ErrSp => self.board.memory.word(self.layout.err_sp),
        };
        let handler = u16::from_le_bytes([stack, stack.wrapping_add(1)].map(|at| self.board.read(at)));
        if !self.board.memory.is_ram(self.board.decode(stack)) {
            // The original takes two bytes of its ROM for an address, and crashes.
            self.basic.control.end(Stop::Reset);
        } else if handler == self.layout.report_routine {
            self.basic.meter.stack_top = stack;
            return false;
        } else {
            if !self.layout.family.is_zx81() {
                self.board.memory.set_word(sv::X_PTR, self.board.memory.word(sv::CH_ADD));
            }
            self.take_over(0);
            self.board.cpu.sp = stack.wrapping_add(2);
            self.board.cpu.pc = handler;
            self.board.enable_interrupts(!self.layout.family.is_zx81());
            self.enter_code();
        }
        true
    }
}
