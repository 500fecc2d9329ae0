//! How far the ROM has read a statement, and what it has set aside meanwhile.

use zx_z80::Pair::{DE, HL};

use super::stack_trace::{RE_ENTRY, StackTrace};
use crate::basic::interpreter::Interpreter;
use crate::memory::{sv, sv81};

/// Where the body of a function returns. The caller's DEFADD and CH ADD lie under it.
pub const BODY_DONE: u16 = 0x289F;
const ENTERING_BODY: [u16; 3] = [0x289B, 0x289C, BODY_DONE];
/// Where the search for a DEF FN returns. The caller's CH ADD lies two words under each.
const SEARCHING: [u16; 5] = [0x280F, 0x2818, 0x2820, 0x282E, 0x2835];
/// Where VAL's steps return: before it runs its text, and from running it.
const CHECKING_TEXT: [u16; 4] = [0x35EA, 0x35ED, 0x3600, 0x3601];
const TEXT_DONE: u16 = 0x3619;

#[derive(Clone, Copy, PartialEq)]
pub enum Val {
    Idle,
    Checking,
    /// It has run its text up to here.
    Running(u16),
}

pub struct Position {
    /// CH ADD in the statement, and then in the body of each function that has been entered.
    pub levels: Vec<u16>,
    /// What VAL is doing, at the last of those.
    pub val: Val,
}

impl Position {
    pub fn at(address: u16) -> Position {
        Position { levels: vec![address], val: Val::Idle }
    }

    pub fn in_statement(&self) -> u16 {
        self.levels[0]
    }
}

/// The nth word that the operation of the calculator has pushed, which is running at an index.
fn pushed_by_operation(trace: &StackTrace, index: usize, nth: usize) -> Option<u16> {
    let operation = trace.places[..index].iter().rposition(|&place| place == RE_ENTRY)?;
    trace.words[..index].get(operation + nth).copied()
}

impl Interpreter<'_> {
    /// CH ADD, once any step that is being taken along the text is whole.
    fn settled_ch_add(&mut self, trace: &StackTrace) -> u16 {
        let pc = trace.pc();
        let at = self.board.memory.word(self.layout.ch_add);
        // RST 20 has begun; RND has drawn its number; FN has its result; or a separator has been obeyed.
        let is_stepping = pc == 0x0020 || (matches!(pc, 0x0074..=0x0078) && trace.back(1) == 0x0023);
        let is_passed = matches!(pc, 0x261E..=0x2625 | 0x2630 | 0x28A3..=0x28A7 | 0x205F | 0x2067 | 0x20CE..=0x20D4 | 0x1DEC)
            || (self.layout.family.is_zx81() && trace.cpu.pc == 0x0B47);
        let at = match pc {
            0x28A0 => trace.pair(HL).wrapping_add(1),
            0x2837 | 0x2892..=0x2899 => trace.pair(DE),
            0x361A => trace.pair(HL),
            0x2804..=0x280B | 0x2810..=0x2814 | 0x2826..=0x282A | 0x282F | 0x2836 => trace.word(1),
            0x280C..=0x2835 => trace.word(2),
            _ => at.wrapping_add((is_stepping || is_passed).into()),
        };
        self.skip_blanks(at)
    }

    pub fn skip_blanks(&mut self, at: u16) -> u16 {
        at.wrapping_add(zx_syntax::next_significant(self.layout.family, self.board.memory.from(at)) as u16)
    }

    pub fn position(&mut self, trace: &StackTrace) -> Position {
        let last = trace.places.len() - 1;
        let mut levels = Vec::new();
        let current = self.settled_ch_add(trace);
        for (index, &place) in trace.places.iter().enumerate().skip(2) {
            let is_pc = index == last;
            let is_in_val =
                CHECKING_TEXT.contains(&place) || place == TEXT_DONE || (is_pc && (0x35E2..TEXT_DONE).contains(&place));
            if is_in_val && let Some(caller) = pushed_by_operation(trace, index, 1) {
                levels.push(caller);
                let val = if place == TEXT_DONE { Val::Running(current) } else { Val::Checking };
                return Position { levels, val };
            }
            if ENTERING_BODY.contains(&place) || (is_pc && place == 0x289A) {
                levels.push(trace.words[index - 1]);
            }
            if SEARCHING.contains(&place) && !is_pc {
                levels.push(trace.words[index - 2]);
                return Position { levels, val: Val::Idle };
            }
        }
        levels.push(current);
        Position { levels, val: Val::Idle }
    }

    /// Puts back what FN, STR$ and INKEY$# change while they work, and what a control code has left half done.
    pub(super) fn put_back_borrowed(&mut self, trace: &StackTrace) {
        let last = trace.places.len() - 1;
        let saved = |places: &[u16], within: std::ops::RangeInclusive<u16>, back: u16, nth: usize| {
            let is_there = |&index: &usize| places[index] == back || (index == last && within.contains(&places[index]));
            pushed_by_operation(trace, (0..=last).find(is_there)?, nth)
        };
        let memory = &mut self.board.memory;
        let hl = trace.pair(HL);
        if self.layout.family.is_zx81() {
            let position = saved(&trace.words, 0x1BE4..=0x1BFD, 0x1BF0, 1).or((trace.cpu.pc == 0x1BFE).then_some(hl));
            let address = saved(&trace.words, 0x1BEC..=0x1BF9, 0x1BF0, 2).or((trace.cpu.pc == 0x1BFA).then_some(hl));
            for (variable, value) in [(sv81::S_POSN, position), (sv81::DF_CC, address)] {
                memory.set_word(variable, value.unwrap_or(memory.word(variable)));
            }
            return;
        }
        match trace.places.iter().position(|place| ENTERING_BODY.contains(place)) {
            Some(index @ 2..) => memory.set_word(sv::DEFADD, trace.words[index - 2]),
            _ if (0x2899..=0x28A4).contains(&trace.pc()) => memory.set_word(sv::DEFADD, 0),
            _ => {}
        }
        let is_restoring =
            matches!(trace.pc(), 0x3634 | 0x3663) || (trace.pc() == 0x1615 && matches!(trace.back(1), 0x3637 | 0x3666));
        let channel = saved(&trace.places, 0x362B..=0x3633, 0x3630, 2)
            .or(saved(&trace.places, 0x362B..=0x3633, 0x3633, 2))
            .or(saved(&trace.places, 0x3651..=0x3662, 0x3654, 1))
            .or(saved(&trace.places, 0x3651..=0x3662, 0x3657, 1))
            .or(is_restoring.then_some(hl));
        if let Some(channel) = channel {
            memory.set_word(sv::CURCHL, channel);
        }
    }

    /// A control code that has yet to get its operands is sent again.
    pub(super) fn forget_control_code(&mut self) {
        let routines = self.layout.routines();
        let output = self.board.memory.word(self.board.memory.word(sv::CURCHL));
        if !self.layout.family.is_zx81() && [routines.first_of_two, routines.last_operand].contains(&output) {
            self.screen().set_output(routines.print);
        }
    }
}
