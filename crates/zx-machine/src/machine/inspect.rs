//! What a debugger needs: where a run stands, snapshots, breakpoints, and BASIC run aside from the program.

use zx_syntax::{Kind, Node, Word, check_line, parse_statement};
use zx_z80::Cpu;

use super::whole::Machine;
use crate::basic::control::{Phase, Wait};
use crate::basic::screen_text::Display;
use crate::basic::state::{Basic, Parts};
use crate::basic::sysvars::STACK_END_MARKER;
use crate::inspection::{Refusal, Site};
use crate::report::{Error, Report};

impl Machine {
    /// The statement that is running or, between statements, the next one.
    pub fn site(&self) -> Site {
        self.map().site()
    }

    /// For each row of the screen, a number that moves with it as the screen scrolls.
    pub fn row_marks(&self) -> &[u32] {
        &self.firmware.meter.trail.row_marks
    }

    /// As [`Machine::screen_text`], in the machine's own font alone. A program's font may well hold pictures.
    pub fn plain_screen_text(&self) -> Vec<String> {
        Display { map: self.map(), board: &self.board, trail: None }.text()
    }

    /// Whether the next statement has been found and not begun.
    pub fn is_between_statements(&self) -> bool {
        self.firmware.control.phase == Phase::Before && self.firmware.control.wait.is_none()
    }

    /// The GO SUB statements that have not been returned from, the latest first.
    pub fn calls(&self) -> impl Iterator<Item = Site> {
        let first = self.firmware.meter.stack_top.saturating_add(2);
        let entries = self.board.memory.from(first).chunks_exact(if self.family().is_zx81() { 2 } else { 3 });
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
        let Basic { breakpoints, code, .. } = &mut self.firmware;
        breakpoints.from_step = from_step;
        if breakpoints.sites != sites {
            breakpoints.sites = sites.to_vec();
            for statement in &mut code.statements {
                statement.toll = breakpoints.toll(statement);
            }
        }
    }

    /// The processor, while machine code is running.
    pub fn processor(&self) -> Option<&Cpu> {
        self.firmware.control.is_in_code().then_some(&self.board.cpu)
    }

    /// Instructions of machine code done. On a ROM its own count too. A service counts as one, and a HALT as one or more.
    pub fn instructions(&self) -> u64 {
        self.firmware.machine_code.count
    }

    /// Whether any of the program's own has run.
    pub fn has_run_code(&self) -> bool {
        self.monitor.as_ref().map_or(self.instructions() > 0, |monitor| monitor.has_called_code)
    }

    /// Whether a 128 with no ROM has printed SPECTRUM or PLAY, where a 48K would print the graphic T or U.
    pub fn has_printed_128_keyword(&self) -> bool {
        self.firmware.control.has_printed_128_keyword
    }

    /// Makes [`Machine::run`] return [`crate::Stop::Instruction`] at any of `addresses` once `from` instructions are
    /// done, and wherever machine code is once `until` are.
    pub fn set_code_stops(&mut self, addresses: &[u16], from: u64, until: u64) {
        self.firmware.breakpoints.addresses = addresses.to_vec();
        self.firmware.breakpoints.instructions = (!addresses.is_empty() || until < u64::MAX).then_some((from, until));
    }

    /// Makes it return the same once machine code has changed the byte at any of `addresses`.
    pub fn set_memory_watches(&mut self, addresses: &[u16]) {
        self.firmware.breakpoints.watched = addresses.to_vec();
    }

    /// After such a stop, the address and the byte that was there.
    pub fn take_memory_change(&mut self) -> Option<(u16, u8)> {
        self.firmware.breakpoints.change.take()
    }

    /// A clone that is smaller, where it can be, for leaving out the compiled code.
    pub fn snapshot(&self) -> Machine {
        if !self.is_between_statements() {
            let mut copy = self.clone();
            copy.board.forget_pictures();
            return copy;
        }
        let mut copy = self.with_no_code();
        let position = self.firmware.code.statements[self.firmware.control.registers.statement as usize].position;
        copy.firmware.control.registers.statement = copy.firmware.code.statement_at(position);
        copy
    }

    fn with_no_code(&self) -> Machine {
        let (mut board, monitor, presses) = (self.board.clone(), self.monitor.clone(), self.presses.clone());
        board.forget_pictures();
        Machine { board, firmware: self.firmware.with_no_code(), monitor, presses, ..*self }
    }

    /// Does LET with what would follow that keyword. It takes no time, and changes nothing if it fails.
    pub fn assign(&mut self, tokens: &[u8]) -> Result<(), Refusal> {
        if !self.is_between_statements() && !matches!(self.firmware.control.wait, Some(Wait::Ended(_))) {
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
        let place = self.board.memory.word(self.firmware.layout.ch_add);
        self.board.memory = self.run_aside(stored, true)?.0.board.memory;
        self.board.memory.set_word(self.firmware.layout.ch_add, place);
        self.driver().workspace().clear_workspace();
        self.driver().variables().index_variables();
        Ok(())
    }

    /// Changes a byte as POKE does, in no time.
    pub fn poke(&mut self, address: u16, value: u8) {
        match self.monitor {
            Some(_) => self.board.write(self.board.decode(address), value),
            None => self.boot().access().poke(address, value),
        }
    }

    pub(super) fn refusal(&self, error: Error) -> Refusal {
        let Site { line, statement } = self.site();
        Refusal::Report(Report { code: error.code(), line, statement })
    }

    /// Returns the copy that ran `stored`, and the kind of value that it left.
    pub(super) fn run_aside(&self, stored: Vec<u8>, is_statement: bool) -> Result<(Machine, Option<Kind>), Refusal> {
        let mut copy = self.with_no_code();
        if copy.monitor.is_some() {
            copy.boot().access().forget_caches();
        }
        let kind = copy.driver().run_aside(stored, is_statement).map_err(|error| self.refusal(error))?;
        let wants_stand_in = matches!(copy.firmware.control.wait, Some(Wait::StandIn(_)));
        Ok((copy, kind.ok_or(if wants_stand_in { Refusal::StandIn } else { Refusal::Busy })?))
    }
}
