//! The statement that a snapshot was in, and going on from any of its nodes.

use std::ops::Range;

use zx_syntax::{Item, Node, Parsed, Word, end_of_line, number_marker, parse_statement};

use super::unwind::{Stopped, Taken, require};
use crate::basic::code::cache::Pc;
use crate::basic::code::op::{Op, Origin};
use crate::basic::control::{Leave, Phase};
use crate::basic::interpreter::Interpreter;
use crate::memory::{BasicMemory, DIRECT, codes, sv, sv81, sv128};
use crate::report::Error;

/// A statement or an expression, as it stands in memory.
#[derive(Clone)]
pub struct Unit {
    pub start: u16,
    pub parsed: Parsed,
}

impl Unit {
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = &Node> + ExactSizeIterator {
        self.parsed.items.iter().map(|item| &item.node)
    }

    pub fn node(&self, index: usize) -> Option<&Node> {
        self.parsed.items.get(index).map(|item| &item.node)
    }

    pub fn len(&self) -> usize {
        self.parsed.items.len()
    }

    /// Where CH ADD stands when the ROM does a node.
    pub fn reach(&self, index: usize) -> u16 {
        self.start.wrapping_add(self.parsed.items[index].reach as u16)
    }

    pub fn end(&self) -> u16 {
        self.start.wrapping_add(self.parsed.length as u16)
    }

    pub fn word(&self, index: usize) -> Option<Word> {
        match self.node(index) {
            Some(&Node::Begin(word)) => Some(word),
            _ => None,
        }
    }

    /// With only some of its nodes.
    pub fn part(&self, nodes: Range<usize>) -> Unit {
        let mut part = self.clone();
        part.parsed.items = self.parsed.items[nodes].to_vec();
        part
    }

    pub fn rest(&self, first: usize) -> Unit {
        self.part(first.min(self.len())..self.len())
    }

    /// Puts a node before the one at an index.
    pub fn insert(&mut self, index: usize, node: Node) {
        let reach = self.parsed.items.get(index).map_or(self.parsed.length, |item| item.reach);
        self.parsed.items.insert(index, Item { node, stack: 0, reach });
    }
}

impl Interpreter<'_> {
    /// The node that begins the command at a position. On the ZX81, that may follow THEN.
    pub(super) fn command_at(&self, unit: &Unit, position: u16) -> usize {
        let is_begun = |&index: &usize| unit.word(index).is_some() && unit.reach(index) < position;
        (0..unit.len()).rfind(is_begun).unwrap_or_default()
    }

    /// Where the text of the line in PPC begins, and what NXTLIN is while it runs. Of several lines with that number,
    /// it is the one that NXTLIN follows.
    fn running_line(&self) -> Taken<(u16, u16)> {
        let map = self.map();
        let memory = &self.board.memory;
        let number = map.site().line;
        if number == DIRECT {
            let zx81 = self.layout.family.is_zx81();
            let after = if zx81 { memory.word(sv81::D_FILE) } else { memory.word(sv::WORKSP).wrapping_sub(1) };
            return Ok((memory.word(self.layout.e_line), after));
        }
        let numbered = map.line_addresses().into_iter().filter(|&line| map.line_number_at(line) == number);
        let lines: Vec<(u16, u16)> =
            numbered.filter_map(|line| Some((line.checked_add(4)?, map.after(line)?))).collect();
        let next = memory.word(self.layout.nxtlin);
        lines.iter().find(|line| line.1 == next).or(lines.first()).copied().ok_or(Stopped::Declined)
    }

    /// Where a statement of that line begins, unless the line ends before it.
    fn statement_start(&mut self, number: u8) -> Taken<Option<u16>> {
        let (mut at, _) = self.running_line()?;
        for passed in 1..number {
            let separator = self.program().pass_statement(at);
            if self.board.memory.byte(separator) == codes::ENTER {
                return if passed + 1 == number { Ok(None) } else { Err(Error::STATEMENT_LOST.into()) };
            }
            at = separator.wrapping_add(1);
        }
        Ok(Some(at))
    }

    /// The statement that PPC and SUBPPC name.
    pub(super) fn running_statement(&mut self) -> Taken<Unit> {
        let start = self.statement_start(self.map().site().statement)?.ok_or(Stopped::Declined)?;
        let start = if self.layout.family.is_zx81() { start } else { self.program().skip_blanks(start) };
        Ok(Unit { start, parsed: parse_statement(self.layout.family, self.board.memory.from(start)) })
    }

    /// Gives the machine back to BASIC, as it is between statements.
    pub fn settle(&mut self, top: u16) {
        let zx81 = self.layout.family.is_zx81();
        let memory = &mut self.board.memory;
        self.basic.meter.stack_top = top;
        memory.set_word(self.layout.err_sp, top);
        memory.set_word(self.layout.mem, if zx81 { sv81::MEMBOT } else { sv::MEMBOT });
        memory.set_flag(self.layout.numeric_result, true);
        if zx81 {
            memory.set_word(top, self.layout.report_routine);
            memory.set(sv81::FLAGS, memory.byte(sv81::FLAGS) | sv81::FLAGS_IN_A_RUN);
        } else {
            memory.set_flag(sv::RUNNING, true);
        }
        if self.map().is_128_basic() && self.board.spec().sound_ports.is_some() {
            self.board.memory.set(sv128::BANKM, self.board.memory.byte(sv128::BANKM) | sv128::BASIC_ROM);
        }
        self.board.cpu.iff1 = !zx81;
        self.board.cpu.iff2 = !zx81;
        self.board.cpu.is_halted = false;
        self.forget_caches();
    }

    /// Goes to the start of a statement of the running line, or past its last to the next line.
    pub(super) fn begin_statement(&mut self, number: u8) -> Taken {
        let (text, next) = self.running_line()?;
        if self.layout.family.is_zx81() {
            let is_direct = self.map().site().line == DIRECT;
            self.board.memory.set_word(sv81::NXTLIN, if is_direct { next } else { text.wrapping_sub(4) });
            self.board.memory.set_word(sv81::CH_ADD, text);
            return Ok(self.leave_statement(if is_direct { Leave::Resume } else { Leave::End })?);
        }
        let start = self.statement_start(number)?;
        self.board.memory.set_word(sv::NXTLIN, next);
        self.board.memory.set(sv::NSPPC, 0xFF);
        self.board.memory.set(sv::SUBPPC, number.wrapping_sub(1));
        self.board.memory.set_word(sv::CH_ADD, start.unwrap_or(text).wrapping_sub(1));
        Ok(self.leave_statement(if start.is_some() { Leave::Then } else { Leave::Line })?)
    }

    /// Empties the workspace. A ZX81's command stands at the start of that, and is kept.
    pub(super) fn drop_working(&mut self) {
        self.workspace().clear_workspace();
        if self.layout.family.is_zx81() && self.map().site().line == DIRECT {
            self.keep_first_line();
        }
    }

    /// Ends the workspace after its first line, and returns where that line ends.
    pub(super) fn keep_first_line(&mut self) -> u16 {
        let family = self.layout.family;
        let mut at = self.board.memory.word(self.layout.worksp);
        while self.board.memory.byte(at) != end_of_line(family) && at < u16::MAX - 6 {
            at += if self.board.memory.byte(at) == number_marker(family) { 6 } else { 1 };
        }
        self.board.memory.set_word(self.layout.stkbot, at.saturating_add(1));
        self.board.memory.set_word(self.layout.stkend, at.saturating_add(1));
        at
    }

    /// Compiles some nodes of the running statement, or with `defadd` of a function, for one use.
    pub(super) fn compile(&mut self, unit: &Unit, defadd: u16, last: Op) -> Pc {
        let edit_line = self.board.memory.word(self.layout.e_line);
        match unit.start.checked_sub(edit_line) {
            Some(offset) => self.compiler().compile_nodes(&unit.parsed, Origin::EditLine, offset, defadd, last),
            None => self.compiler().compile_nodes(&unit.parsed, Origin::Program, unit.start, defadd, last),
        }
    }

    /// Makes these nodes all that the running statement has left to do. The calculator stack stays as it is.
    pub(super) fn go_on_with(&mut self, unit: &Unit) -> Taken {
        self.begin_statement(self.map().site().statement)?;
        let id = self.basic.control.registers.statement;
        self.compiler().compile_statement(id);
        require(self.sequencer().statement_end() == unit.end())?;
        self.basic.control.registers.pc = self.compile(unit, 0, Op::End);
        self.basic.control.phase = Phase::Within;
        self.basic.meter.want_attention();
        Ok(())
    }

    /// The same with nothing on that stack. A ZX81 would forget between lines that it is printing to its printer.
    pub(super) fn go_on_from(&mut self, unit: &Unit, first: usize) -> Taken {
        self.drop_working();
        if first == 0 {
            return self.begin_statement(self.map().site().statement);
        }
        self.go_on_in_channel(&unit.rest(first))
    }

    pub(super) fn go_on_in_channel(&mut self, unit: &Unit) -> Taken {
        let is_to_printer = self.board.memory.flag(sv81::TO_PRINTER);
        self.go_on_with(unit)?;
        if self.layout.family.is_zx81() {
            self.board.memory.set_flag(sv81::TO_PRINTER, is_to_printer);
        }
        Ok(())
    }

    /// Does these nodes now.
    pub(super) fn work_out(&mut self, unit: &Unit) -> Taken {
        self.go_on_with(unit)?;
        let end = self.end_of_aside();
        require(self.finish_call(end)?)
    }

    /// The statement is done, and has asked for any jump that it makes.
    pub(super) fn end_statement(&mut self, unit: &Unit) -> Taken {
        self.drop_working();
        self.board.memory.set_word(self.layout.ch_add, if self.layout.family.is_zx81() { 0 } else { unit.end() });
        Ok(self.leave_statement(Leave::End)?)
    }
}
