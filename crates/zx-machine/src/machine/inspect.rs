//! What a debugger needs: where a run stands, snapshots, breakpoints, and BASIC run aside from the program.

use zx_board::probe::{Frame, FrameKind, Location, Probe};
use zx_syntax::{Kind, Node, Word, check_line, parse_statement};
use zx_z80::Cpu;

use super::firmware::{Firmware, Running};
use super::whole::Machine;
use crate::basic::control::Wait;
use crate::inspection::{Refusal, Site};
use crate::memory::{STACK_END_MARKER, runs_128_basic};
use crate::report::{Error, Report};
use crate::rom::monitor::is_own_code;
use crate::shared::breakpoints::Breakpoints;

impl Machine {
    /// The statement that is running or, between statements, the next one.
    pub fn site(&self) -> Site {
        self.map().site()
    }

    /// Whether the next statement has been found and not begun.
    pub fn is_between_statements(&self) -> bool {
        self.firmware.is_before_statement() && !self.is_idle()
    }

    /// The GO SUB statements that have not been returned from, the latest first.
    pub fn calls(&self) -> impl Iterator<Item = Site> {
        let stack_top = match &self.firmware {
            Firmware::Native(basic) => basic.meter.stack_top,
            Firmware::Rom(_) => self.board.memory.word(self.shared.layout.err_sp),
        };
        let first = stack_top.saturating_add(2);
        // The 128's ROM throws its stack away before it gives a report.
        let has_reported = self.firmware.monitor().is_some_and(|monitor| monitor.report.is_some());
        let stack = if has_reported && runs_128_basic(&self.board) { &[] } else { self.board.memory.from(first) };
        let entries = stack.chunks_exact(if self.family().is_zx81() { 2 } else { 3 });
        entries.take_while(|entry| entry[1] != STACK_END_MARKER).map(|entry| {
            let line = u16::from_le_bytes([entry[0], entry[1]]);
            match entry.get(2) {
                Some(next) => Site { line, statement: next.wrapping_sub(1) },
                None => Site { line: line.wrapping_sub(1), statement: 1 },
            }
        })
    }

    /// Makes [`Machine::run`] return [`crate::Stop::Breakpoint`] before any of `sites`, once `from_step` steps are done.
    pub fn set_breakpoints(&mut self, sites: &[Site], from_step: u64) {
        let breakpoints = &mut self.shared.breakpoints;
        breakpoints.from_step = from_step;
        if breakpoints.sites != sites {
            breakpoints.sites = sites.to_vec();
            if let Some(mut interpreter) = self.interpreter() {
                interpreter.note_breakpoints();
            }
        }
    }

    /// Takes away every breakpoint and watch, for a copy that is to run freely.
    pub fn disarm(&mut self) {
        self.set_breakpoints(&[], 0);
        self.shared.breakpoints.set_addresses(None, 0);
        let Probe { calls, watches, hits, .. } = &mut self.board.probe;
        calls.awaited_depth = 0;
        calls.has_awaited_ended = false;
        watches.clear();
        hits.clear();
    }

    /// Where machine code is to stop.
    pub fn breakpoints_mut(&mut self) -> &mut Breakpoints {
        &mut self.shared.breakpoints
    }

    pub fn probe_mut(&mut self) -> &mut Probe {
        &mut self.board.probe
    }

    /// The calls of machine code that have not returned, the oldest first. There are none while BASIC runs.
    pub fn frames(&self) -> &[Frame] {
        if self.firmware.is_in_code() { self.board.probe.calls.frames() } else { &[] }
    }

    /// Whether the processor is in machine code or what that has called, and not in the ROM's work for BASIC.
    pub fn is_in_programs_code(&self) -> bool {
        /// A ROM takes this many bytes of instructions to call the code of a USR.
        const CALLING: u16 = 13;
        let Some(cpu) = self.processor() else { return false };
        match self.frames() {
            _ if self.is_own_code(cpu.pc) => true,
            [root, rest @ ..] if root.kind == FrameKind::Usr && self.rom().is_some() => {
                rest.first().map_or(cpu.pc, |frame| frame.caller).wrapping_sub(root.caller) >= CALLING
            }
            frames => {
                let is_own_interrupt =
                    |frame: &Frame| frame.kind == FrameKind::Interrupt && self.is_own_code(frame.entry);
                frames.iter().any(|frame| frame.is_root() || is_own_interrupt(frame))
            }
        }
    }

    /// Whether an address is outside the ROM, the routines that it copies to RAM, and a ZX81's picture.
    pub fn is_own_code(&self, address: u16) -> bool {
        is_own_code(&self.board, address)
    }

    /// Whether BASIC, or a service that stands in for the ROM, may write a byte without POKE.
    pub fn is_basics_own(&self, address: u16) -> bool {
        /// The calculator's stack and the machine's come and go within this many bytes.
        const WORKING: u16 = 256;
        let word = |at| self.board.memory.word(at);
        let layout = self.shared.layout;
        let (start, end) = self.program_addresses();
        let stack = word(layout.err_sp);
        (address < word(layout.stkend).saturating_add(WORKING).max(layout.system.1) && !(start..end).contains(&address))
            || address.abs_diff(stack) < WORKING
    }

    /// The address of the program's first line, and of the byte after its last.
    pub fn program_addresses(&self) -> (u16, u16) {
        (self.map().program_start(), self.board.memory.word(self.shared.layout.program_end))
    }

    /// Whether the program has given a report, or can go no further for another reason.
    pub fn has_ended(&self) -> bool {
        self.firmware.has_ended()
    }

    /// Whether its time has begun to count.
    pub fn has_started(&self) -> bool {
        self.shared.started.is_some()
    }

    /// Changes registers, while machine code is running.
    pub fn change_processor(&mut self, change: impl FnOnce(&mut Cpu)) {
        if self.firmware.is_in_code() {
            change(&mut self.board.cpu);
        }
    }

    /// The processor, while machine code is running.
    pub fn processor(&self) -> Option<&Cpu> {
        self.firmware.is_in_code().then_some(&self.board.cpu)
    }

    /// Instructions of machine code done. On a ROM its own count too. A service counts as one, and a HALT as one or more.
    pub fn instructions(&self) -> u64 {
        self.shared.instructions
    }

    /// Whether any machine code of the program's own has run.
    pub fn has_run_code(&self) -> bool {
        self.firmware.monitor().map_or(self.instructions() > 0, |monitor| monitor.has_called_code)
    }

    /// Whether a 128 with no ROM has printed SPECTRUM or PLAY, where a 48K would print the graphic T or U.
    pub fn has_printed_128_keyword(&self) -> bool {
        self.firmware.native().is_some_and(|basic| basic.control.has_printed_128_keyword)
    }

    /// A clone that is smaller, where it can be, for leaving out the compiled code.
    pub fn snapshot(&self) -> Machine {
        match &self.firmware {
            Firmware::Native(basic) if self.is_between_statements() => {
                let position = basic.code.statements[basic.control.registers.statement as usize].position;
                let mut basic = basic.with_no_code();
                basic.control.registers.statement = basic.code.statement_at(position);
                self.copy_with(Firmware::Native(Box::new(basic)))
            }
            firmware => self.copy_with(firmware.clone()),
        }
    }

    fn copy_with(&self, firmware: Firmware) -> Machine {
        let mut board = self.board.clone();
        board.forget_pictures();
        Machine { board, shared: self.shared.clone(), firmware }
    }

    /// Does LET with what would follow that keyword. It takes no time, and changes nothing if it fails.
    pub fn assign(&mut self, tokens: &[u8]) -> Result<(), Refusal> {
        if !self.is_between_statements() && !self.firmware.has_ended() {
            return Err(Refusal::Busy);
        }
        if !self.has_basic() {
            return Err(Refusal::NoBasic);
        }
        let typed = [&[Word::Let.code(self.family()).unwrap_or_default()], tokens].concat();
        let checked = check_line(self.family(), &typed);
        let stored = checked.expand(self.family(), &typed);
        let parsed = parse_statement(self.family(), &stored);
        let is_alone = parsed.length >= stored.len()
            && matches!(parsed.items.last(), Some(item) if matches!(item.node, Node::Assign(_)));
        let junk = zx_syntax::Fault { offset: typed.len(), problem: zx_syntax::Problem::ExpectedEnd };
        if let Some(fault) = checked.fault.or((!is_alone).then_some(junk)) {
            return Err(Refusal::Syntax(zx_syntax::Fault { offset: fault.offset.saturating_sub(1), ..fault }));
        }
        let place = self.board.memory.word(self.shared.layout.ch_add);
        self.board.memory = self.run_aside(stored, true)?.0.board.memory;
        self.board.memory.set_word(self.shared.layout.ch_add, place);
        self.with_interpreter(|interpreter| {
            interpreter.workspace().clear_workspace();
            interpreter.variables().index_variables();
        });
        Ok(())
    }

    /// Changes a byte as POKE does, in no time.
    pub fn poke(&mut self, address: u16, value: u8) {
        match self.running() {
            Running::Native(mut interpreter) => interpreter.poke(address, value),
            Running::Rom(rom) => rom.board.write(address, value),
        }
    }

    /// The same in any bank.
    pub fn poke_at(&mut self, location: Location, value: u8) {
        match (location.bank, location.twin()) {
            _ if self.board.is_paged_in(location) => self.poke(location.address, value),
            (_, Some(fixed)) => self.poke(fixed.address, value),
            (bank, None) => self.board.store(location.address, bank.unwrap_or(0), &[value]),
        }
    }

    pub(super) fn refusal(&self, error: Error) -> Refusal {
        let Site { line, statement } = self.site();
        Refusal::Report(Report::new(error, false, line, statement))
    }

    /// Returns the copy that ran `stored`, and the kind of value that it left.
    pub(super) fn run_aside(&self, stored: Vec<u8>, is_statement: bool) -> Result<(Machine, Option<Kind>), Refusal> {
        let mut copy = self.copy_with(match &self.firmware {
            Firmware::Native(basic) => Firmware::Native(Box::new(basic.with_no_code())),
            Firmware::Rom(monitor) => Firmware::Rom(monitor.clone()),
        });
        let kind = copy.with_interpreter(|interpreter| match interpreter.run_aside(stored, is_statement) {
            Ok(Some(kind)) => Ok(kind),
            Ok(None) if matches!(interpreter.basic.control.wait, Some(Wait::StandIn(_))) => Err(Refusal::StandIn),
            Ok(None) => Err(Refusal::Busy),
            Err(error) => Err(self.refusal(error)),
        })?;
        Ok((copy, kind))
    }
}
