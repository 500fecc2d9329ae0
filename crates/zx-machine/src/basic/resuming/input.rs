//! Taking up INPUT: its prompts, the answer that is being typed, and the working out of that.

use zx_syntax::{Kind, Node, Word, end_of_line, number_marker};
use zx_z80::Pair::{DE, HL};
use zx_z80::Register::A;

use super::commands::Running;
use super::stack_trace::StackTrace;
use super::statement::Unit;
use super::unwind::{Stopped, Taken, require};
use crate::basic::control::Wait;
use crate::basic::interpreter::Interpreter;
use crate::memory::codes_zx81::{CURSOR, NEWLINE};
use crate::memory::{BasicMemory, Text, codes, sv, sv81};

/// Where the items return in INPUT.
const ITEMS_DONE: u16 = 0x209D;
/// Where ERR SP leads while an expression is asked for. CH ADD and the outer ERR SP lie under it.
const ASKING: u16 = 0x213A;
/// Where the showing of the line returns: in KEY-INPUT, and once it has been entered.
const SHOWN: [u16; 2] = [0x10AF, 0x216D];

impl Interpreter<'_> {
    pub(super) fn take_up_input(&mut self, running: &Running) -> Taken {
        let Running { trace, unit, position, first } = running;
        let at = position.in_statement();
        let memory = &self.board.memory;
        let is_asking = memory.flag(sv::INPUTTING);
        let kept = memory.word(sv::X_PTR);
        match trace.places[2..] {
            [ITEMS_DONE, _, _, ASKING, stage, ..] if is_asking => self.take_up_editor(running, trace.words[3], stage),
            [ITEMS_DONE, stage @ 0x215E..=0x2171, ..] => self.take_up_editor(running, at, stage),
            [ITEMS_DONE, 0x218C] | [ITEMS_DONE, 0x218F, _, ..]
                if !matches!(trace.places[4..], [0x21CA] | [0x21CB..=0x21CD, ..]) =>
            {
                self.work_out_answer(running, kept)
            }
            [ITEMS_DONE, 0x218F..=0x2192, ..] => self.go_on_between_items(running, kept),
            [ITEMS_DONE, 0x2196] => self.go_on_between_items(running, trace.pair(HL)),
            [ITEMS_DONE, 0x219B..=0x21AA, ..] | [ITEMS_DONE, 0x21AD, _, ..] => self.work_out_answer(running, at),
            [ITEMS_DONE, 0x20CE, _, ..] => self.take_up_items(running, 4),
            [ITEMS_DONE, 0x21B2, _, ..] => self.take_up_item(running, 4),
            [ITEMS_DONE, 0x20E0..=0x20EB | 0x20F6..=0x2132, ..] => {
                self.board.memory.set_flag(sv::INPUTTING, false);
                self.redo_item(running)
            }
            [ITEMS_DONE, 0x204E..=0x206F | 0x20C1..=0x20F3 | 0x2199 | 0x21AD..=0x21B8, ..] if !trace.is_printing() => {
                self.go_on_between_items(running, at)
            }
            [ITEMS_DONE, _, ..] => Err(Stopped::Declined),
            _ if at < unit.end() => self.redo(running, *first),
            _ => {
                self.settle(trace.top);
                self.go_on_from(unit, unit.len() - 1)
            }
        }
    }

    /// The nodes from the question that ends at a position.
    fn question(&self, running: &Running, position: u16) -> Taken<Unit> {
        let unit = &running.unit;
        let is_there = |&index: &usize| {
            matches!(unit.node(index), Some(Node::Input(..) | Node::InputLine(_))) && unit.reach(index) >= position
        };
        Ok(unit.rest((0..unit.len()).find(is_there).ok_or(Stopped::Declined)?))
    }

    fn take_up_editor(&mut self, running: &Running, position: u16, stage: u16) -> Taken {
        let trace = running.trace;
        let last_key = self.board.memory.byte(sv::LAST_K);
        let is_editing = trace.depth_of(&[0x107F]).is_some();
        self.mark_hidden_number(trace);
        self.put_back_echo(trace)?;
        let key = match trace.pc() {
            _ if !is_editing && (stage == 0x215E || stage < 0x2155) => None,
            _ if !is_editing && !(0x0F2C..=0x0F34).contains(&trace.pc()) => Some(codes::ENTER),
            0x0F2C..=0x0F38 => None,
            pc @ 0x0F8B..=0x0F91 => {
                let at = trace.pair(DE).wrapping_sub((pc > 0x0F8C).into());
                self.board.write(at, trace.cpu[A]);
                self.board.memory.set_word(sv::K_CUR, at.wrapping_add(1));
                None
            }
            0x0F3B..=0x0F56 | 0x0F81..=0x0F9F | 0x1024..=0x1030 => Some(last_key),
            _ if trace.has(0x0F3B) => {
                (self.has_taken_key(trace) || self.board.memory.flag(sv::NEW_KEY)).then_some(last_key)
            }
            _ => return Err(Stopped::Declined),
        };
        let start = self.board.memory.word(sv::WORKSP);
        let typed = self.typed_line(start);
        let cursor = self.board.memory.word(sv::K_CUR).wrapping_sub(start).min((typed.len() as u16).saturating_sub(1));
        let rest = self.question(running, position)?;
        self.board.memory.set_flag(sv::NEW_KEY, false);
        self.ask_again_with(trace.top, &rest, &typed, key)?;
        self.board.memory.set_word(sv::K_CUR, start.wrapping_add(cursor));
        self.echo_edit_line();
        Ok(())
    }

    /// The check of an answer may have made room for a hidden number, and have yet to mark it.
    fn mark_hidden_number(&mut self, trace: &StackTrace) {
        if let pc @ 0x269C..=0x269D = trace.pc() {
            self.board.write(trace.pair(HL).wrapping_add(0x269D - pc), number_marker(self.layout.family));
        }
    }

    /// ED-COPY (111D) moves the lower screen's position as it shows the line, and has the old one on the stack.
    fn put_back_echo(&mut self, trace: &StackTrace) -> Taken {
        let Some(depth) = trace.depth_of(&SHOWN) else { return Ok(()) };
        if matches!(trace.back(depth - 1), 0x111D..=0x112B | 0x1187..=0x118F) {
            return Ok(());
        }
        // The lower screen may be half way through growing.
        require(!(0x1183..=0x1184).contains(&trace.back(depth - 1)))?;
        require(!trace.has(0x0D30) && !(0x0D0E..=0x0D4C).contains(&trace.pc()))?;
        let [column, row] = trace.word(depth - 1).to_le_bytes();
        self.forget_control_code();
        self.screen().move_to(row, column);
        // The cursor is printed with colours of its own.
        self.screen().use_permanent_colours();
        Ok(())
    }

    /// The line at an address, with its end and without its hidden numbers.
    fn typed_line(&self, start: u16) -> Vec<u8> {
        let family = self.layout.family;
        let mut typed = Vec::new();
        let mut rest = self.board.memory.bytes(start, self.board.memory.word(self.layout.stkbot).saturating_sub(start));
        while let [code, after @ ..] = rest
            && *code != end_of_line(family)
        {
            rest = if *code == number_marker(family) { after.get(5..).unwrap_or_default() } else { after };
            typed.extend(Some(*code).filter(|&code| code != number_marker(family)));
        }
        typed.push(end_of_line(family));
        typed
    }

    /// Asks the question, and puts in the line what had been typed.
    fn ask_again_with(&mut self, top: u16, rest: &Unit, typed: &[u8], key: Option<u8>) -> Taken {
        self.settle(top);
        self.go_on_with(rest)?;
        self.run_actions()?;
        require(matches!(self.basic.control.wait, Some(Wait::Answer(_))))?;
        self.workspace().clear_workspace();
        let line = self.workspace().reserve(typed.len())?;
        self.board.memory.write(line.start, typed);
        self.shared.keyboard.typed.extend(key);
        Ok(())
    }

    /// The answer has been accepted, and stands at the start of the workspace.
    fn work_out_answer(&mut self, running: &Running, position: u16) -> Taken {
        let mut rest = self.question(running, position)?;
        let (place, is_line) = match rest.node(0) {
            Some(Node::Input(place, _)) => (place.clone(), false),
            Some(Node::InputLine(place)) => (place.clone(), true),
            _ => return Err(Stopped::Declined),
        };
        rest.parsed.items[0].node = Node::Assign(place);
        self.put_back_borrowed(running.trace);
        self.settle(running.trace.top);
        let (start, end) = (self.board.memory.word(self.layout.worksp), self.keep_first_line());
        let text = Text { start, length: end.saturating_sub(start) };
        let words = self.keywords(self.map().text(text));
        let is_unsteady = |word: &Word| matches!(word, Word::Rnd | Word::Usr | Word::Fn | Word::Val | Word::Stop);
        require(is_line || !words.iter().any(is_unsteady))?;
        self.go_on_with(&rest)?;
        if is_line {
            self.workspace().push(text);
            return Ok(());
        }
        Ok(self.calls().call_answer()?)
    }

    /// A ZX81 leaves INPUT for its main editor, with the position of PRINT in T ADDR. The addresses are its own.
    pub(super) fn take_up_input_zx81(&mut self, running: &Running) -> Taken {
        let trace = running.trace;
        let pc = running.trace.cpu.pc;
        let is_framed = trace.words[0] == self.layout.report_routine;
        if !self.board.memory.flag(sv81::INPUTTING) || (is_framed && (0x0EE9..=0x0F1D).contains(&trace.outer_word(1))) {
            self.board.memory.set_flag(sv81::INPUTTING, false);
            return self.redo(running, running.first);
        }
        if pc == 0x0529 {
            self.board.write(trace.pair(DE), trace.cpu[A]);
        }
        self.mark_hidden_number(trace);
        let typed = self.typed_line(self.board.memory.word(sv81::E_LINE));
        let is_entered = trace.words.iter().take(2).any(|word| (0x060C..=0x0673).contains(word)) || is_framed;
        // A key is being obeyed, or rows are being collapsed.
        let is_obeying = (0x04D3..=0x05C3).contains(&trace.words[0]) && !matches!(pc, 0x0523 | 0x0529 | 0x052A);
        let is_moving = matches!(pc, 0x0A58..=0x0A5D) || trace.words.contains(&0x0A60) || trace.words.contains(&0x04BF);
        require(is_entered || !is_obeying)?;
        require(!is_moving)?;
        let [column, row] = self.board.memory.word(sv81::T_ADDR).to_le_bytes();
        if typed.contains(&CURSOR) && !is_framed {
            self.board.memory.set_word(sv81::S_POSN, u16::from_le_bytes([column, row]));
            let rest = self.question(running, 0)?;
            self.ask_again_with(trace.top, &rest, &typed, is_entered.then_some(NEWLINE))?;
            return Ok(self.output_zx81().show_edit_line()?);
        }
        if !is_framed {
            self.output_zx81().locate(row, column)?;
        }
        self.board.memory.set(sv81::DF_SZ, 2);
        self.board.memory.set_flag(sv81::INPUTTING, false);
        // A new variable takes the place of the workspace, and so of the answer.
        if trace.words.contains(&0x13EB) || (0x13EB..=0x13F7).contains(&pc) || self.has_named_number(trace) {
            let mut rest = self.question(running, 0)?;
            let Some(Node::Input(place, Kind::Number)) = rest.node(0).cloned() else { return Err(Stopped::Declined) };
            rest.parsed.items[0].node = Node::Assign(place);
            return self.go_on_with_first_value(trace.top, &rest);
        }
        self.work_out_answer(running, 0)
    }
}
