//! Taking up a statement, by its command.

use zx_syntax::{Node, TapeContent, Word};
use zx_z80::Pair::{BC, HL};

use super::position::Position;
use super::stack_trace::StackTrace;
use super::statement::Unit;
use super::unwind::{Stopped, Taken, require};
use crate::basic::interpreter::Interpreter;
use crate::memory::codes_zx81::NEWLINE;
use crate::memory::{BasicMemory, sv81, sv128};

/// A statement that the ROM is running.
pub struct Running<'a> {
    pub trace: &'a StackTrace,
    pub unit: Unit,
    pub position: Position,
    /// The node that begins its command.
    pub first: usize,
}

fn reads_variable(node: &Node) -> bool {
    use Node::*;
    matches!(node, Variable(_) | OpenArray(_) | StringVariable(_) | OpenString(_) | CallFn)
}

impl Interpreter<'_> {
    pub(super) fn take_up_statement(&mut self, trace: &StackTrace) -> Taken {
        use Word::*;
        let zx81 = self.layout.family.is_zx81();
        let unit = self.running_statement()?;
        let position = self.position(trace);
        // A ZX81's INPUT and LIST take CH ADD elsewhere.
        let is_away =
            zx81 && (self.board.memory.flag(sv81::INPUTTING) || (0x0740..=0x075D).contains(&trace.outer_word(1)));
        let first = self.command_at(&unit, if is_away { u16::MAX } else { position.in_statement() });
        let running = Running { trace, unit, position, first };
        let Running { unit, position, .. } = &running;
        if zx81 && matches!(unit.word(first), Some(Pause | Lprint | Llist | Copy | Fast | Slow | Save | Load)) {
            let is_slow = self.board.memory.flag(sv81::WANTS_SLOW);
            self.devices().show_picture_zx81(is_slow);
        }
        // Until its operands are whole, a command has done nothing that it may not do again.
        let is_preparing = trace.is_scanning() || (unit.start..unit.end()).contains(&position.in_statement());
        let outermost = if zx81 { trace.outer_word(1) } else { trace.outer_place(2) };
        match unit.word(first) {
            // The tune begins again.
            Some(Play) if !is_preparing => return self.repeat_statement(trace.top),
            _ if unit.parsed.ram_disk_command().is_some() && !is_preparing => return self.take_up_ram_disk(trace),
            word if word.is_none() || unit.parsed.needs_128() => require(is_preparing)?,
            Some(Let) if matches!((outermost, trace.places.len()), (0x1C52, 3) | (0x1C55, _)) && !zx81 => {
                self.settle(trace.top);
                return self.end_statement(unit);
            }
            Some(For) if self.finish_for(trace, unit)? => return Ok(()),
            Some(Next) if self.finish_next(trace, unit)? => return Ok(()),
            Some(Print | Lprint) if zx81 => return self.take_up_print_zx81(&running),
            Some(Print | Lprint) => return self.take_up_print(&running),
            Some(Input) if zx81 => return self.take_up_input_zx81(&running),
            Some(Input) => return self.take_up_input(&running),
            Some(Read) => return self.take_up_read(&running),
            Some(Plot | Draw | Circle) if !zx81 && !is_preparing => return self.take_up_figure(&running),
            Some(GoSub) if matches!((zx81, outermost), (true, 0x0EBF..=0x0ED2) | (false, 0x1EFF..=0x1F14)) => {
                return self.repeat_go_sub(trace.top);
            }
            Some(Return) if zx81 && (0x0E86..=0x0E91).contains(&outermost) => return self.finish_return_zx81(trace),
            Some(Pause) if zx81 && matches!(outermost, 0x0F35..=0x0F54) => return self.finish_pause_zx81(&running),
            Some(Scroll) if self.finish_scroll_zx81(trace)? => return Ok(()),
            Some(Cls) if zx81 && (0x0A58..=0x0A60).contains(&outermost) => self.collapse_screen(),
            // A variable that gave the operand may have gone. The stack is then swapped.
            Some(Run | Clear) if !is_preparing => {
                require(!unit.nodes().any(reads_variable) && !(0x1EE1..=0x1EEC).contains(&trace.pc()))?
            }
            Some(Load | Verify | Merge) if !is_preparing => require(self.is_searching_tape(trace))?,
            Some(List | Llist) => return self.take_up_list(&running),
            Some(Close | Delete | Cat | Format | Move | Erase | Reset) => require(is_preparing)?,
            _ => {}
        }
        self.redo(&running, first)
    }

    /// Undoes what the ROM has begun from a node on, and works it out again. Machine code cannot be undone, so if any
    /// has been called, the statement goes on from after that.
    pub(super) fn redo(&mut self, running: &Running, from: usize) -> Taken {
        let effects = self.effects(&running.unit.rest(from), &running.position)?;
        self.put_back_borrowed(running.trace);
        // AT, TAB and the colours send a control code and then its operands.
        let is_sending = running.trace.places.iter().any(|place| matches!(place, 0x201F..=0x2022 | 0x220E..=0x2210));
        if is_sending && !running.trace.is_scanning() {
            self.forget_control_code();
        }
        if effects.calls > 0 && self.go_on_past_usr(running, from, effects.calls)? {
            return Ok(());
        }
        self.undo_draws(effects.draws);
        self.settle(running.trace.top);
        self.go_on_from(&running.unit, from)
    }

    /// Does again a command that has all its operands, whatever is on the machine stack.
    pub(super) fn repeat_statement(&mut self, top: u16) -> Taken {
        let unit = self.running_statement()?;
        let first = self.command_at(&unit, u16::MAX);
        self.undo_effects(&unit.rest(first), &Position::at(u16::MAX))?;
        self.settle(top);
        self.go_on_from(&unit, first)
    }

    /// The 128 works its RAM disk with other banks paged in, and a stack among its variables. Bytes may be loaded
    /// again. SAVE has done nothing while it is still rounding its operands in the second ROM.
    pub(super) fn take_up_ram_disk(&mut self, trace: &StackTrace) -> Taken {
        const TOP_BANK: u8 = 0x07;
        let is_rounding = !trace.is_foreign && self.board.page_at(0) == self.board.basic_rom(0);
        self.page_128(self.board.memory.byte(sv128::BANKM) & !TOP_BANK | sv128::BASIC_ROM);
        let unit = self.running_statement()?;
        let is_of_bytes = matches!(unit.nodes().last(), Some(Node::Tape(_, TapeContent::Code | TapeContent::Screen)));
        match unit.parsed.ram_disk_command() {
            Some(Word::Load | Word::Verify) => require(is_of_bytes)?,
            Some(Word::Save) => require(is_of_bytes && is_rounding)?,
            _ => return Err(Stopped::Declined),
        }
        self.repeat_statement(trace.top)
    }

    /// Whether LOAD is waiting for a header, or a ZX81's for its signal, and so has changed nothing.
    fn is_searching_tape(&self, trace: &StackTrace) -> bool {
        const HEADER_READ: u16 = 0x0771;
        if self.layout.family.is_zx81() {
            trace.words.len() <= 4 && matches!(trace.outer_word(1), 0x0340..=0x0361)
        } else {
            trace.has(HEADER_READ)
        }
    }

    /// RETURN has taken its line off the stack, and LINE-ADDR (09D8) is looking for that.
    fn finish_return_zx81(&mut self, trace: &StackTrace) -> Taken {
        let line = match trace.cpu.pc {
            0x0E86..=0x0E8B | 0x09D8 => trace.pair(HL),
            0x0E8E..=0x0E91 if self.map().is_line(trace.pair(HL)) => self.map().line_number_at(trace.pair(HL)),
            0x0E8E..=0x0E91 => 10_000,
            0x09DF..=0x09E3 | 0x09EA..=0x09F1 => trace.pair(BC),
            _ => trace.outer_word(2),
        };
        self.return_to(trace.top, line, 0)
    }

    /// A ZX81 counts the pause down in FRAMES.
    fn finish_pause_zx81(&mut self, running: &Running) -> Taken {
        let trace = running.trace;
        let frames = match (trace.outer_word(1), trace.words.len(), trace.cpu.pc) {
            (0x0F35..=0x0F3A, ..) => trace.pair(BC),
            (0x0F3D, 3, 0x022D..=0x023A) => trace.pair(HL),
            (0x0F3D, 3.., _) => self.board.memory.word(sv81::FRAMES),
            _ => 0,
        };
        let mut rest = running.unit.rest(running.unit.len() - 1);
        rest.insert(0, Node::Default(frames));
        self.settle(trace.top);
        self.drop_working();
        self.go_on_with(&rest)
    }

    /// With little memory, CLS writes its empty rows over the first of the old ones, and then reclaims the rest.
    fn collapse_screen(&mut self) {
        let start = self.board.memory.word(sv81::D_FILE).wrapping_add(1);
        self.board.memory.fill(start, 24, NEWLINE);
        let rest = self.board.memory.word(sv81::VARS).saturating_sub(start.wrapping_add(24));
        self.workspace().reclaim(start.wrapping_add(24), rest);
    }
}
