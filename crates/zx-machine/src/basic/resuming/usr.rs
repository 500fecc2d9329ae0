//! USR, which cannot be done again. A statement goes on from after one that has been called.

use zx_model::Family;
use zx_syntax::{Kind, Node, Place, Word, number_marker, quote};
use zx_z80::Pair::{AF, BC, DE, HL};
use zx_z80::Register::{B, C, D};
use zx_z80::flag::CARRY;

use super::commands::Running;
use super::position::Val;
use super::scanner::{AFTER_OPERATION, USR};
use super::stack_trace::{END_CALC, RE_ENTRY, StackTrace};
use super::statement::Unit;
use super::unwind::{STACK_BC, Stopped, Taken, require};
use crate::basic::code::cache::Routine;
use crate::basic::code::op::{Action, Op};
use crate::basic::control::Then;
use crate::basic::interpreter::Interpreter;
use crate::memory::{sv, timex};

/// A statement or the body of a function, after the DEFADD that it is run with.
type Level = (u16, Unit);

/// Where the TS2068 pages its ROM back in, after STACK-BC.
const TIMEX_RETURN: u16 = 0x3882;

/// How far the ROM has come with a USR that has its operand.
enum Progress {
    Uncalled,
    /// The code has returned this, and STACK-BC has yet to stack it.
    Returned(u16),
    /// The result is on top of the calculator stack.
    Stacked,
    /// The scanner has gone on.
    Past,
}

impl Interpreter<'_> {
    /// USR's last steps into the code, and the TS2068's out of it.
    pub(super) fn finish_usr(&mut self, trace: &StackTrace) -> Taken {
        let is_timex = self.layout.family == Family::Ts2068;
        match (trace.pc(), trace.cpu.pc) {
            (0x34BA, _) => {
                self.push_word(trace.pair(BC));
                self.return_past(0)
            }
            (0x34BB, _) => self.return_past(0),
            (_, pc @ TIMEX_RETURN..=0x3884) if is_timex => {
                if pc == TIMEX_RETURN && trace.word(1) >> 8 != 0xFF {
                    self.devices().write_port(timex::BANK_PORT, 0);
                }
                self.basic.machine_code.caller = self.address(zx_roms_free::Service::StackBc);
                self.return_past((pc == TIMEX_RETURN).into())
            }
            _ => Err(Stopped::Declined),
        }
    }

    fn progress(&self, trace: &StackTrace) -> Taken<Progress> {
        let operator = self.usr_word();
        let pc = trace.pc();
        let last = trace.words.len() - 1;
        if matches!(pc, 0x2735..=0x274C | 0x2773) && trace.pair(DE) == operator {
            return Ok(Progress::Uncalled);
        }
        let Some(index) = trace.words[..last].iter().rposition(|&word| word == operator) else {
            return Ok(Progress::Past);
        };
        let is_ending =
            END_CALC.contains(&pc) || trace.next_literal().is_some_and(|at| self.place(at) == AFTER_OPERATION);
        Ok(match trace.places[index + 1..last] {
            [] if (0x2759..=0x2764).contains(&pc) => Progress::Stacked,
            [_] | [_, _] | [_, RE_ENTRY, _] if is_ending && !self.is_stacking(trace, index + 3) => Progress::Stacked,
            [_, RE_ENTRY, _, _, ..] if trace.words[index + 4] == TIMEX_RETURN && self.is_stacking(trace, index + 5) => {
                self.progress_of_stacking(trace, index + 5)?
            }
            [_, RE_ENTRY, ..] if self.is_stacking(trace, index + 3) => self.progress_of_stacking(trace, index + 3)?,
            _ => Progress::Uncalled,
        })
    }

    /// Whether the operation whose words begin at an index is STACK-BC.
    fn is_stacking(&self, trace: &StackTrace, index: usize) -> bool {
        let within = |word: u16| match self.layout.family.is_zx81() {
            true => Some(word).filter(|word| (0x1520..=0x1547).contains(word)),
            false => Some(self.place(word)).filter(|place| (STACK_BC..=0x2D3A).contains(place)),
        };
        // USR has STACK-BC's address in HL as it leaves for the code.
        index < trace.words.len()
            && !(0x34B3..=0x34BB).contains(&trace.pc())
            && trace.calculating_at(index, within).is_some()
    }

    fn progress_of_stacking(&self, trace: &StackTrace, index: usize) -> Taken<Progress> {
        let bc = trace.pair(BC);
        let [b, c, d] = [B, C, D].map(|register| trace.cpu[register]);
        if self.layout.family.is_zx81() {
            // It shifts BC up, and counts the exponent down.
            let shifts = 0x91u8.wrapping_sub(self.board.read(trace.pair(HL)));
            let carry = trace.pair(AF) as u8 & CARRY;
            let (shifted, shifts) = match trace.cpu.pc {
                0x1520..=0x1524 | 0x1529..=0x1532 => (bc, 0),
                0x1536 => (bc, shifts),
                0x1537 => (bc, shifts.wrapping_sub(1)),
                0x1539 => (u16::from_be_bytes([b, c >> 1 | carry << 7]), shifts.wrapping_sub(1)),
                0x153B..=0x153D => (bc >> 1 | u16::from(carry) << 15, shifts.wrapping_sub(1)),
                0x1533..=0x1544 => return Err(Stopped::Declined),
                0x1545..=0x1547 => return Ok(Progress::Stacked),
                _ => (trace.words[index], 0),
            };
            return Ok(Progress::Returned(shifted.checked_shr(shifts.into()).ok_or(Stopped::Declined)?));
        }
        // It moves the low byte to D and the high to C, for STK-STORE.
        let stacked = |nth: usize| trace.outer_word(index + nth).to_be_bytes();
        let bytes = match (trace.pc(), trace.places.len() - 1 - index) {
            (STACK_BC..=0x2D32, _) => [b, c],
            (0x2D33..=0x2D34 | 0x2AB6 | 0x2ABB..=0x2AC8, _) => [c, d],
            (0x2AB7..=0x2ABA | 0x33A9 | 0x33B3, _) => [stacked(1)[1], d],
            (0x33AA..=0x33B2 | 0x1F05..=0x1F14, _) => [stacked(1)[1], stacked(3)[0]],
            _ => return Ok(Progress::Stacked),
        };
        Ok(Progress::Returned(u16::from_be_bytes(bytes)))
    }

    /// Some USRs have their operands, from a node on. Tells whether any has been called, and so has been gone past.
    pub(super) fn go_on_past_usr(&mut self, running: &Running, from: usize, calls: u32) -> Taken<bool> {
        let Running { trace, unit, position, .. } = running;
        let (units, cuts) = self.levels(unit, &position.levels)?;
        let innermost = units.last().map(|(_, unit)| unit).ok_or(Stopped::Declined)?;
        let current = self.usr_at(innermost, position.levels[cuts.len()]);
        let progress = if current.is_some() { self.progress(trace)? } else { Progress::Past };
        let user =
            (from..unit.len()).find(|&index| unit.node(index).is_some_and(uses_value)).ok_or(Stopped::Declined)?;
        let takes_one = unit.node(user).is_some_and(takes_one_number);
        let last = unit.part(from..user).nodes().rfind(|node| **node != Node::Bracket).cloned();
        let is_result = takes_one && cuts.is_empty() && last == Some(USR);
        let is_whole = takes_one
            && !trace.is_scanning()
            && matches!(unit.node(user), Some(Node::Assign(_) | Node::Then))
            && position.in_statement() >= unit.reach(user);
        match progress {
            Progress::Uncalled if calls == 1 => return Ok(false),
            Progress::Uncalled => return self.go_on_in_expression(running, from).map(|()| true),
            Progress::Returned(value) if self.layout.family.is_zx81() => {
                require(is_result)?;
                self.board.memory.set_word(self.layout.stkend, self.board.memory.word(self.layout.stkbot));
                self.workspace().push_integer(value);
            }
            Progress::Returned(value) => self.workspace().push_integer(value),
            Progress::Stacked => {}
            Progress::Past => {
                let is_past_last = unit.reach(user - 1) <= position.in_statement() && position.val == Val::Idle;
                if !((is_result && is_past_last) || is_whole) {
                    return self.go_on_in_expression(running, from).map(|()| true);
                }
                self.require_tidy_stack(unit)?;
                return self.go_on_with_first_value(trace.top, &unit.rest(user)).map(|()| true);
            }
        }
        self.go_on_after(trace.top, units, cuts, current.ok_or(Stopped::Declined)?).map(|()| true)
    }

    /// A result of USR is on the calculator stack, or has gone into a value that is.
    fn go_on_in_expression(&mut self, running: &Running, from: usize) -> Taken {
        let Running { trace, unit, position, .. } = running;
        require(trace.is_scanning() && position.levels.len() == 1 && position.val == Val::Idle)?;
        self.require_tidy_stack(unit)?;
        let (next, values) = self.next_node(trace, unit, from, position.in_statement())?;
        let is_called = |index: usize| unit.node(index) == Some(&USR) && unit.reach(index) < position.in_statement();
        require(next > from && !self.is_nested(unit, next - 1) && !(next..unit.len()).any(is_called))?;
        let draws = self.effects(&unit.rest(next), position)?.draws;
        self.undo_draws(draws);
        let end = self.board.memory.word(self.layout.stkbot).wrapping_add(5 * values as u16);
        self.board.memory.set_word(self.layout.stkend, end);
        self.go_on_keeping_jump(trace.top, &unit.rest(next))
    }

    /// Goes on with the number at the bottom of the calculator stack for the operand of the first node.
    pub(super) fn go_on_with_first_value(&mut self, top: u16, rest: &Unit) -> Taken {
        let value = self.first_value();
        self.drop_working();
        self.workspace().push(value);
        self.go_on_keeping_jump(top, rest)
    }

    /// The code may have asked for a jump.
    fn go_on_keeping_jump(&mut self, top: u16, rest: &Unit) -> Taken {
        let next_line = self.board.memory.word(self.layout.nxtlin);
        let jump = self.board.memory.byte(sv::NSPPC);
        self.settle(top);
        self.go_on_in_channel(rest)?;
        self.board.memory.set_word(self.layout.nxtlin, next_line);
        if !self.layout.family.is_zx81() {
            self.board.memory.set(sv::NSPPC, jump);
        }
        Ok(())
    }

    fn usr_at(&self, unit: &Unit, position: u16) -> Option<usize> {
        (0..unit.len()).rfind(|&index| unit.node(index) == Some(&USR) && unit.reach(index) == position)
    }

    /// The statement and the body of each function that has been entered, with their DEFADD, and the node of each call.
    pub(super) fn levels(&mut self, unit: &Unit, positions: &[u16]) -> Taken<(Vec<Level>, Vec<usize>)> {
        let (mut units, mut cuts) = (vec![(0, unit.clone())], Vec::new());
        for &position in &positions[..positions.len() - 1] {
            let caller = &units[cuts.len()].1;
            let call = calls(caller).into_iter().find(|&(index, _)| caller.reach(index) > position);
            let (cut, (letter, kind)) = call.ok_or(Stopped::Declined)?;
            cuts.push(cut);
            units.push(self.function_body(letter, kind)?);
        }
        Ok((units, cuts))
    }

    /// Whether a node stands within a subscript, a slice or an argument, whose state the ROM keeps in its own way.
    fn is_nested(&self, unit: &Unit, index: usize) -> bool {
        let family = self.layout.family;
        let mut open = Vec::new();
        let mut previous = ' ';
        let mut is_quoted = false;
        let mut text = self.board.memory.bytes(unit.start, unit.reach(index).saturating_sub(unit.start));
        while let [code, rest @ ..] = text {
            text = if *code == number_marker(family) && !is_quoted { rest.get(5..).unwrap_or_default() } else { rest };
            is_quoted ^= *code == quote(family);
            let is_keyword = Word::from_code(family, *code).is_some();
            let shown = if is_keyword { '+' } else { zx_syntax::character(family, *code).unwrap_or(' ') };
            match shown {
                '(' if !is_quoted => open.push(previous.is_ascii_alphanumeric() || "$)\"".contains(previous)),
                ')' if !is_quoted => drop(open.pop()),
                _ => {}
            }
            previous = if shown == ' ' { previous } else { shown };
        }
        open.contains(&true)
    }

    fn go_on_after(&mut self, top: u16, units: Vec<(u16, Unit)>, mut cuts: Vec<usize>, usr: usize) -> Taken {
        cuts.push(usr);
        require(!units.iter().zip(&cuts).any(|((_, unit), &cut)| self.is_nested(unit, cut)))?;
        let defadd = self.map().defadd();
        self.go_on_keeping_jump(top, &units[0].1.rest(cuts[0] + 1))?;
        for level in 1..units.len() {
            let (own, body) = &units[level];
            let pc = self.compile(&body.rest(cuts[level] + 1), *own, Op::Act(Action::Return, 0));
            let outer = if level == 1 { 0 } else { units[level - 1].0 };
            self.calls().call(Routine { pc, cost: 0, length: 0, kind: None }, 0, 0, Then::RestoreDefadd(outer))?;
        }
        require(units.len() == 1 || defadd == units[units.len() - 1].0)
    }

    /// Code that was running in the snapshot has returned its result.
    pub(super) fn return_to_statement(&mut self, trace: &StackTrace) -> Taken {
        let Ok(unit) = self.running_statement() else { return Ok(self.return_from_usr()?) };
        let mut position = self.position(trace);
        require(position.val == Val::Idle)?;
        let is_in_unframed_function = position.levels.len() == 1 && self.map().defadd() != 0;
        if is_in_unframed_function && self.usr_at(&unit, position.in_statement()).is_none() {
            position.levels = self.levels_by_defadd(&unit)?;
        }
        let (units, cuts) = self.levels(&unit, &position.levels)?;
        let top = if trace.is_foreign { self.statement_frame().unwrap_or(trace.top) } else { trace.top };
        match self.usr_at(&units[cuts.len()].1, position.levels[cuts.len()]) {
            Some(usr) => self.go_on_after(top, units, cuts, usr),
            // The code has read on in the statement, or has replaced the program.
            None => {
                let is_elsewhere =
                    |node: &Node| matches!(node, Node::Read(..) | Node::Input(..) | Node::Function(Word::Val));
                require(cuts.is_empty() && (unit.nodes().any(|node| *node == USR) || !unit.nodes().any(is_elsewhere)))?;
                Ok(self.return_from_usr()?)
            }
        }
    }

    /// With no ROM, a function leaves no frame on the stack. Only DEFADD tells which it is.
    fn levels_by_defadd(&mut self, unit: &Unit) -> Taken<Vec<u16>> {
        let mut found = Vec::new();
        for (index, (letter, kind)) in calls(unit) {
            let (defadd, body) = self.function_body(letter, kind)?;
            let usrs = (0..body.len()).filter(|&usr| defadd == self.map().defadd() && body.node(usr) == Some(&USR));
            found.extend(usrs.map(|usr| vec![unit.reach(index) - 1, body.reach(usr)]));
        }
        require(found.len() == 1)?;
        Ok(found.remove(0))
    }
}

/// Whether a node uses the value of a whole expression.
fn uses_value(node: &Node) -> bool {
    use Node::*;
    matches!(node, Assign(_) | Then | Print(_) | Command(_) | At | Tab | Colour(_) | Stream | For(_) | Arc)
}

fn takes_one_number(node: &Node) -> bool {
    use Word::*;
    matches!(node, Node::Assign(Place::Number(_) | Place::Element) | Node::Then | Node::Print(Kind::Number))
        || matches!(node, Node::Command(Randomize | GoTo | GoSub | Pause | Border | Restore))
}

/// The node at which each function is called, with its name.
fn calls(unit: &Unit) -> Vec<(usize, (u8, Kind))> {
    let mut open = Vec::new();
    let mut calls = Vec::new();
    for (index, node) in unit.nodes().enumerate() {
        match *node {
            Node::OpenFn(letter, kind) => open.push((letter, kind)),
            Node::CallFn => calls.extend(open.pop().map(|name| (index, name))),
            _ => {}
        }
    }
    calls
}
