//! LET, DIM, FOR and NEXT, half way through changing the variables.

use zx_syntax::{Node, Word};
use zx_z80::Pair::{AF, HL};
use zx_z80::Register::A;
use zx_z80::flag::CARRY;

use super::stack_trace::{END_CALC, StackTrace};
use super::statement::Unit;
use super::unwind::{Stopped, Taken, require};
use crate::basic::index::number_slot;
use crate::basic::interpreter::Interpreter;
use crate::basic::variables::assign::has_passed;
use crate::memory::{BasicMemory, sv, sv81};

const END_OF_VARIABLES: u8 = 0x80;
/// Set in the name of a loop's variable.
const IS_LOOP: u8 = 0x80;
/// Where the calculator's move of a number returns as it stores a memory.
const MEMORY_STORED: u16 = 0x3439;

impl Interpreter<'_> {
    /// An assignment counts as done from when it begins to copy its value over the old one. So do these commands.
    pub(super) fn finish_storing(&mut self, trace: &StackTrace) -> Taken {
        match trace.pc() {
            pc @ 0x2BAB..=0x2BAD => self.finish_copy(trace, pc == 0x2BAB),
            // The ends of LET, RANDOMIZE, OUT and POKE.
            0x2BAE | 0x1E5E | 0x1E7F | 0x1E84 => self.return_past(0),
            _ => Err(Stopped::Declined),
        }
    }

    /// Whether LET has named a new number, and has yet to give it its value.
    pub(super) fn has_named_number(&self, trace: &StackTrace) -> bool {
        let is_new =
            self.board.memory.flag(if self.layout.family.is_zx81() { sv81::NEW_VARIABLE } else { sv::NEW_VARIABLE });
        let is_deleting = |word| Some(self.place(word)).filter(|place| (0x2B5B..=0x2B5D).contains(place));
        let is_storing = matches!(trace.pc(), 0x2B59..=0x2B64 | 0x2BA6..=0x2BAA)
            || (!trace.is_scanning() && trace.places.len() <= 12 && trace.calculating_at(1, is_deleting).is_some());
        is_new && is_storing
    }

    /// A new variable goes after the others. Until it is whole it can be dropped, and any old one is still there.
    pub(super) fn drop_new_variable(&mut self, trace: &StackTrace) {
        let end = self.map().end_of_variables();
        if self.layout.family.is_zx81() && (0x13EE..=0x13F1).contains(&trace.cpu.pc) {
            return self.board.memory.set(end, END_OF_VARIABLES);
        }
        let map = self.map();
        let starts = std::iter::successors(Some(self.board.memory.word(self.layout.vars)), |&at| map.after(at));
        let mut starts = starts.take_while(|&at| at < end);
        let start = match trace.pc() {
            0x2B31..=0x2B56 | 0x2BDB..=0x2BEB | 0x2C63..=0x2C64 => {
                starts.find(|&at| map.memory.byte(at) == END_OF_VARIABLES)
            }
            pc @ 0x2C65..=0x2C6C => {
                Some(trace.pair(HL).wrapping_sub(u16::from(pc >= 0x2C6A) + u16::from(pc == 0x2C6C)))
            }
            0x2BEC..=0x2BF0 | 0x2BB8..=0x2BBD | 0x2C6D..=0x2C87 => starts.last(),
            _ if self.has_named_number(trace) => starts.last(),
            _ => None,
        };
        if let Some(start) = start.filter(|&start| start < end) {
            // The value may have been taken off the calculator stack already.
            let value = self.first_value();
            self.workspace().reclaim(start, end - start);
            self.board.memory.set(start, END_OF_VARIABLES);
            self.board.memory.set_number(self.board.memory.word(self.layout.stkbot), value);
        }
    }

    /// The number at the bottom of the calculator stack, or that was last there.
    pub(super) fn first_value(&self) -> zx_float::Number {
        self.board.memory.number(self.board.memory.word(self.layout.stkbot))
    }

    /// STR$ and SCREEN$ may leave a stray value under their results.
    pub(super) fn require_tidy_stack(&self, unit: &Unit) -> Taken {
        let leaves_stray = |node: &Node| matches!(node, Node::Function(Word::Str | Word::Screen));
        require(self.layout.family.is_zx81() || !unit.nodes().any(leaves_stray))
    }

    /// Tells whether FOR has stored its first value, and so has been finished.
    pub(super) fn finish_for(&mut self, trace: &StackTrace, unit: &Unit) -> Taken<bool> {
        const LIMIT_STORED: u16 = 0x1D3F;
        let within = |word| Some(self.place(word)).filter(|place| (0x1D20..=0x1D85).contains(place));
        let stage = trace
            .calculating_at(1, within)
            .filter(|&stage| !trace.is_scanning() && (stage > 0x1D20 || trace.pc() == stage));
        let (Some(stage), Some(&Node::For(letter))) = (stage, unit.nodes().last()) else { return Ok(false) };
        let is_ungrown = match stage {
            0x1D27..=0x1D2B => trace.cpu[A] & IS_LOOP == 0,
            0x1D2C => trace.pair(AF) as u8 & CARRY == 0,
            0x1D2E..=0x1D30 => true,
            _ => false,
        };
        if is_ungrown {
            let name = self.board.memory.word(self.layout.mem).wrapping_sub(1);
            self.board.memory.set(name, self.board.memory.byte(name) & !IS_LOOP);
        }
        self.settle(trace.top);
        let name = self.variables().variable_address(number_slot(letter)).ok_or(Stopped::Declined)?;
        let limit = if stage >= LIMIT_STORED {
            name.wrapping_add(6)
        } else {
            self.require_tidy_stack(unit)?;
            self.board.memory.word(self.layout.stkbot)
        };
        let values = [name.wrapping_add(1), limit, limit.wrapping_add(5)].map(|at| self.board.memory.number(at));
        self.drop_working();
        for value in values {
            self.workspace().push(value);
        }
        self.go_on_with(&unit.rest(unit.len() - 1)).map(|()| true)
    }

    /// Tells whether NEXT has stepped its variable, and so has been finished.
    pub(super) fn finish_next(&mut self, trace: &StackTrace, unit: &Unit) -> Taken<bool> {
        const AFTER_STORING: std::ops::RangeInclusive<u16> = 0x1DC2..=0x1DC3;
        let pc = trace.pc();
        if pc == 0x33C3 && trace.back(1) == MEMORY_STORED {
            self.finish_block_move(1);
        }
        let is_jumping = self.layout.family.is_zx81() && matches!(trace.outer_word(1), 0x0E86..=0x0E91);
        let is_stepped = is_jumping
            || trace.places.iter().take(3).any(|place| (0x1DC4..=0x1DD5).contains(place))
            || matches!(pc, MEMORY_STORED..=0x343B)
            || (matches!(pc, 0x33C3..=0x33C5) && trace.back(1) == MEMORY_STORED)
            || END_CALC.contains(&pc)
            || trace.next_literal().is_some_and(|literal| AFTER_STORING.contains(&self.place(literal)));
        if !is_stepped {
            return Ok(false);
        }
        self.settle(trace.top);
        let name = self.board.memory.word(self.layout.dest);
        let [value, limit, step] = [1, 6, 11].map(|offset| self.board.memory.field(name, offset));
        let is_over = self.basic.meter.calculate(|calculator| has_passed(calculator, value, limit, step));
        if !is_over.map_err(crate::report::Error::from)? {
            let (line, statement) = (self.board.memory.word_at(name, 16), self.board.memory.byte_at(name, 18));
            self.sequencer().set_jump(line, statement);
        }
        self.end_statement(unit).map(|()| true)
    }
}
