//! Taking up PLOT, DRAW and CIRCLE. A curve's chords are worked out again, and those that are left are drawn.

use zx_syntax::{Node, Word};
use zx_z80::Register::B;

use super::commands::Running;
use super::position::Position;
use super::stack_trace::StackTrace;
use super::unwind::{Stopped, Taken, require};
use crate::basic::interpreter::Interpreter;
use crate::memory::BasicMemory;

/// DRW-STEPS, and ARC-END, which draws the last chord.
const FIRST_CHORD: u16 = 0x2420;
const LAST_CHORD: u16 = 0x245F;
const LINE_DRAWN: u16 = 0x247A;
/// Where the curves' calls return while no count is on the stack.
const UNCOUNTED: [u16; 5] = [0x2347, 0x23C4, 0x2467, 0x2471, LINE_DRAWN];

impl Interpreter<'_> {
    pub(super) fn take_up_figure(&mut self, running: &Running) -> Taken {
        let Running { trace, unit, first, .. } = running;
        // Each ends by dropping its temporary colours.
        if trace.places.len() == 3 && matches!(trace.pc(), 0x22E2 | LINE_DRAWN | 0x0D4D..=0x0D6A) {
            self.screen().use_permanent_colours();
            self.settle(trace.top);
            return self.end_statement(unit);
        }
        let is_arc = unit.nodes().last() == Some(&Node::Arc);
        let stage = if is_arc || unit.word(*first) == Some(Word::Circle) { self.stage_of_curve(trace)? } else { 0 };
        // An arc that is nearly straight goes to its last line at once, with nothing on the stack but that.
        require(!is_arc || stage != LINE_DRAWN)?;
        if stage < FIRST_CHORD {
            return self.redo(running, *first);
        }
        let left = self.chords_left(trace, stage);
        require(!is_arc || stage < LAST_CHORD || trace.pc() == LAST_CHORD)?;
        let bottom = self.board.memory.word(self.layout.stkbot);
        let end = (self.board.memory.number(bottom), self.board.memory.field(bottom, 5));
        let after_colours = unit.nodes().rposition(|node| matches!(node, Node::Begin(_) | Node::Colour(_)));
        let operands = unit.part(after_colours.unwrap_or_default() + 1..unit.len() - 1);
        let effects = self.effects(&operands, &Position::at(u16::MAX))?;
        require(effects.calls == 0 && !effects.looks)?;
        self.require_tidy_stack(unit)?;
        self.undo_draws(effects.draws);
        self.settle(trace.top);
        self.drop_working();
        self.work_out(&operands)?;
        if is_arc {
            self.screen().finish_arc(left, end)?
        } else {
            self.screen().circle(Some(left))?
        }
        self.screen().use_permanent_colours();
        self.end_statement(unit)
    }

    /// Where the ROM stands in CIRCLE or DRAW, or 0 if it has yet to get there.
    fn stage_of_curve(&self, trace: &StackTrace) -> Taken<u16> {
        let outermost = trace.outer_place(2);
        if UNCOUNTED.contains(&outermost) {
            // The count is pushed with the high byte of STKEND under it, and so may look like one of these.
            let page = self.board.memory.byte(self.layout.stkend + 1);
            return if (trace.outer_word(2) as u8).abs_diff(page) > 1 { Ok(outermost) } else { Err(Stopped::Declined) };
        }
        let within = |word| Some(self.place(word)).filter(|place| (0x232D..=LINE_DRAWN).contains(place));
        let stage = match trace.places.len() {
            3 => within(trace.cpu.pc),
            _ => trace.calculating_at(3, within).or(within(trace.outer_word(2))),
        };
        Ok(stage.unwrap_or_default())
    }

    /// How many are to be drawn before the last. The count is in B, which the calculator keeps in BREG, or is stacked.
    fn chords_left(&self, trace: &StackTrace, stage: u16) -> u8 {
        let pc = trace.pc();
        let count = trace.cpu[B];
        match stage {
            FIRST_CHORD | 0x245D => count.wrapping_sub(1),
            ..=0x2439 if matches!(pc, FIRST_CHORD..=0x2439 | 0x0028 | 0x335B..=0x335F | 0x35BF..=0x35C8) => count,
            ..=0x2439 => self.board.memory.byte(self.layout.breg),
            0x243A..LAST_CHORD => ((trace.outer_word(2) >> 8) as u8).wrapping_sub((pc == 0x245C).into()),
            _ => 0,
        }
    }
}
