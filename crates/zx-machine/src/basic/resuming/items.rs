//! Taking up PRINT and READ, which do their items one by one.

use zx_syntax::{Kind, Node, Word, parse_expression};
use zx_z80::Pair::HL;

use super::commands::Running;
use super::position::Position;
use super::statement::Unit;
use super::unwind::{Stopped, Taken, require};
use crate::basic::interpreter::Interpreter;
use crate::memory::sv;

/// Where PRINT-2 returns in PRINT, and where an item returns in PRINT-2.
const ITEMS_DONE: u16 = 0x1FDB;
const ITEM_DONE: u16 = 0x1FED;

impl Interpreter<'_> {
    /// The node after the last item or separator that is done. An item that ends at the position may be, or not.
    fn first_undone(&self, running: &Running, position: u16, is_item_done: bool) -> usize {
        use Node::*;
        let unit = &running.unit;
        let mut next = running.first + 1;
        for (index, node) in unit.nodes().enumerate().skip(next) {
            let reach = unit.reach(index);
            let before = unit.reach(index - 1);
            let is_written = || self.board.memory.bytes(before, reach.saturating_sub(before)).contains(&b'\'');
            let is_done = match node {
                Semicolon | Comma => reach <= position,
                NewLine if !self.layout.family.is_zx81() && is_written() => reach <= position,
                NewLine => reach < position,
                Print(_) | At | Tab | Stream | Colour(_) | Input(..) | InputLine(_) | Read(..) => {
                    reach < position || (is_item_done && reach == position)
                }
                _ => continue,
            };
            if !is_done {
                break;
            }
            next = index + 1;
        }
        next
    }

    /// The ROM is between items, or in a separator that has yet to print.
    pub(super) fn go_on_between_items(&mut self, running: &Running, position: u16) -> Taken {
        let next = self.first_undone(running, position, true);
        self.settle(running.trace.top);
        self.go_on_from(&running.unit, if next == running.first + 1 { running.first } else { next })
    }

    /// The ROM is in an item that has yet to print, or that does no harm by printing again.
    pub(super) fn redo_item(&mut self, running: &Running) -> Taken {
        let next = self.first_undone(running, running.position.in_statement(), false);
        self.redo(running, if next == running.first + 1 { running.first } else { next })
    }

    /// PRINT-FP has printed any sign, and is working out its digits.
    fn redo_digits(&mut self, running: &Running) -> Taken {
        let next = self.first_undone(running, running.position.in_statement(), false);
        let mut rest = running.unit.rest(next);
        let print = rest.nodes().position(|node| *node == Node::Print(Kind::Number)).ok_or(Stopped::Declined)?;
        self.undo_effects(&rest, &running.position)?;
        rest.insert(print, Node::Function(Word::Abs));
        self.settle(running.trace.top);
        self.drop_working();
        self.go_on_in_channel(&rest)
    }

    pub(super) fn take_up_print(&mut self, running: &Running) -> Taken {
        match running.trace.places[2..] {
            [ITEMS_DONE] | [0x1FDE, ..] => {
                self.settle(running.trace.top);
                self.end_statement(&running.unit)
            }
            [ITEMS_DONE, ..] => self.take_up_items(running, 3),
            // The 128's serial printer has gone back to the first ROM.
            _ if running.trace.is_printing() => Err(Stopped::Declined),
            _ => self.redo(running, running.first),
        }
    }

    /// PRINT-2 (1FDF), whose own place is at an index of the trace.
    pub(super) fn take_up_items(&mut self, running: &Running, index: usize) -> Taken {
        if matches!(running.trace.places[index..], [ITEM_DONE, _, ..]) {
            return self.take_up_item(running, index + 1);
        }
        require(!running.trace.is_printing())?;
        self.go_on_between_items(running, running.position.in_statement())
    }

    /// PR-ITEM-1 (1FFC), likewise.
    pub(super) fn take_up_item(&mut self, running: &Running, index: usize) -> Taken {
        let trace = running.trace;
        let place = trace.places[index];
        if matches!(place, 0x1FFC..=0x2022 | 0x2024..=0x2039) {
            return self.redo_item(running);
        }
        require(!trace.is_printing())?;
        let within = |word| Some(self.place(word)).filter(|place| (0x2DE3..=0x2F8A).contains(place));
        match trace.calculating_at(index, within) {
            Some(..=0x2DF6) => self.redo_item(running),
            Some(0x2DF7..=0x2F47 | 0x2F6C..=0x2F70) => self.redo_digits(running),
            _ => Err(Stopped::Declined),
        }
    }

    /// The addresses are the ZX81's own.
    pub(super) fn take_up_print_zx81(&mut self, running: &Running) -> Taken {
        let trace = running.trace;
        let is_pc = trace.words.len() == 2;
        let at = running.position.in_statement();
        if trace.is_scanning() {
            return self.redo_item(running);
        }
        require(!trace.is_printing_zx81())?;
        match trace.outer_word(1) {
            0x0B37 if !is_pc => {
                let within = |word: u16| Some(word).filter(|word| matches!(word, 0x0B55..=0x0B83 | 0x15DB..=0x16D7));
                match trace.calculating_at(2, within) {
                    Some(0x0B55..=0x0B61 | 0x15DB..=0x15EE) => self.redo_item(running),
                    Some(0x15EF..=0x167A | 0x1682..=0x1683 | 0x16B2..=0x16B7 | 0x16BF..=0x16C1) => {
                        self.redo_digits(running)
                    }
                    _ => Err(Stopped::Declined),
                }
            }
            0x0AF8 | 0x0B2B if is_pc => self.go_on_between_items(running, at),
            0x0B2F | 0x0B37..=0x0B4B | 0x0B84..=0x0B89 => self.go_on_between_items(running, at),
            _ => self.redo_item(running),
        }
    }

    /// READ (1DEC) keeps its own place in X PTR while CH ADD is in the DATA.
    pub(super) fn take_up_read(&mut self, running: &Running) -> Taken {
        let trace = running.trace;
        let kept = self.board.memory.word(sv::X_PTR);
        let is_pc = trace.places.len() == 3;
        let position = match trace.outer_place(2) {
            0x1DF9..=0x1E0D => return self.redo_reading(running, false),
            0x1E10 if !is_pc => return self.redo_reading(running, true),
            0x1E10..=0x1E11 => {
                self.board.memory.set_word(sv::DATADD, running.position.in_statement());
                kept
            }
            0x1E14..=0x1E17 => kept,
            0x1E1B => trace.pair(HL),
            0x1E1E if trace.pc() == 0x0078 => trace.pair(HL),
            0x1E1E..=0x1E26 => running.position.in_statement(),
            _ => return self.redo_item(running),
        };
        self.board.memory.set(sv::X_PTR + 1, 0);
        self.go_on_between_items(running, position)
    }

    /// DATADD moves only once the item has been stored.
    fn redo_reading(&mut self, running: &Running, has_begun_item: bool) -> Taken {
        if has_begun_item {
            let mut before = self.board.memory.word(sv::DATADD);
            if self.board.memory.byte(before) != b',' {
                before = self.program().next_data(before)?;
            }
            let start = before.wrapping_add(1);
            let item = Unit { start, parsed: parse_expression(self.layout.family, self.board.memory.from(start)) };
            self.undo_effects(&item, &running.position)?;
        }
        let position = Position::at(self.board.memory.word(sv::X_PTR));
        self.board.memory.set(sv::X_PTR + 1, 0);
        self.redo_item(&Running { unit: running.unit.clone(), position, ..*running })
    }
}
