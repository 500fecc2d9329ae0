//! Sends each action to the code that does it.

use zx_board::Memory;
use zx_model::Family;
use zx_syntax::{Kind, Word};

use crate::basic::code::op::{Action, Op};
use crate::basic::control::Leave;
use crate::basic::flow::dispatch::{self, Exit};
use crate::basic::index::SlotId;
use crate::basic::interpreter::Interpreter;
use crate::basic::state::Basic;
use crate::memory::codes_zx81::NEWLINE;
use crate::memory::{BasicMemory, Layout, Text, codes};
use crate::report::{Error, Flow};

/// What moves the position in a PRINT.
#[derive(Clone, Copy)]
enum Item {
    At,
    Tab,
    Comma,
    NewLine,
}

impl Interpreter<'_> {
    /// Each is kept out of line, so that the quick ones do not pay for the registers that the slow ones need.
    #[inline(always)]
    pub fn act(&mut self, action: Action) -> Flow {
        match action {
            Action::Fail(error) => Err(error),
            Action::Text { origin, start, length, doubled } => {
                let start = self.sequencer().origin_address(origin).wrapping_add(start);
                self.workspace().push_literal(Text { start, length }, doubled)
            }

            Action::Concatenate => self.workspace().concatenate(),
            Action::StringAnd => self.workspace().string_and(),
            Action::Function(word) => self.function(word),
            Action::UdgAddress => self.udg_address(),
            Action::StreamKey => self.stream_key(),
            Action::CallFn { defadd, body } => self.calls().call_function(defadd, body),
            Action::Return => self.calls().return_from_call(),

            Action::AssignString(slot) => self.variables().assign_string(slot),
            Action::AssignSlice => self.variables().assign_slice(),
            Action::OpenDim(slot) => self.open_dim(slot),
            Action::Dimension => self.dimension(),
            Action::For(letter) if self.variables().begin_loop(letter)? => Ok(()),
            Action::For(letter) if self.layout.family.is_zx81() => self.sequencer().skip_loop_zx81(letter),
            Action::For(letter) => self.sequencer().skip_loop(letter),
            Action::Read(kind) => self.calls().read(kind),
            Action::Input(kind) => self.ask(Some(kind)),
            Action::InputLine => self.ask(None),
            Action::Command(word) => self.perform(word),
            Action::Print(Kind::Number) => self.print_number(),
            Action::TapeName(word) => self.tape_name(word),
            Action::Tape(word, content) => {
                self.board.join_twins();
                self.tape_command(word, content)
            }
            Action::Begin128 { .. }
            | Action::Spectrum
            | Action::Play(_)
            | Action::Catalogue
            | Action::Erase
            | Action::Format
            | Action::NoDevice(_) => self.act_as_128(action),
            Action::ListLine => self.list_next_line(),
            Action::Begin(_) if self.layout.family.is_zx81() => self.output_zx81().select_printer(),
            Action::Begin(Word::Input) if self.crashes_in_clearing() => Ok(()),
            Action::Begin(word) => self.screen().prepare_for(word),
            Action::Print(Kind::String) => self.print_string(),
            Action::At => self.print_item(Item::At),
            Action::Tab => self.print_item(Item::Tab),
            Action::Comma => self.print_item(Item::Comma),
            Action::NewLine => self.print_item(Item::NewLine),
            Action::Stream => self.workspace().pop_stream().and_then(|stream| self.screen().open_stream(stream)),
            Action::Colour(word) => self.colour(word),
            Action::Arc => self.screen().draw_arc(),
            Action::OnErr(word) => self.on_err(word),
            Action::ResetStream => self.screen().reset_stream(),
        }
    }

    #[inline(always)]
    fn colour(&mut self, word: Word) -> Flow {
        let value = self.workspace().pop_byte()?;
        self.channels().print_all(&[codes::INK + (word as u8 - Word::Ink as u8), value])?;
        // The 128's serial channel comes back with the carry set, which the ROM takes to mean that this was no item.
        let is_item = |op: Op| !matches!(op, Op::Act(Action::Command(command), _) if command == word);
        if self.channels().awaits_serial_operand()
            && is_item(self.basic.code.ops[self.basic.control.registers.pc as usize])
        {
            return Err(Error::NONSENSE);
        }
        Ok(())
    }

    #[inline(never)]
    fn print_string(&mut self) -> Flow {
        let text = self.workspace().pop_text();
        if self.layout.family.is_zx81() {
            self.output_zx81().print_text(text)
        } else {
            self.channels().print_text(text)
        }
    }

    #[inline(never)]
    fn print_item(&mut self, item: Item) -> Flow {
        match (item, self.layout.family.is_zx81()) {
            (Item::At, true) => {
                self.workspace().pop_pair().and_then(|(row, column)| self.output_zx81().print_at(row, column))
            }
            (Item::At, false) => {
                let (row, column) = self.workspace().pop_pair()?;
                self.channels().print_all(&[codes::AT, row, column])
            }
            (Item::Tab, true) => self.output_zx81().tab(),
            (Item::Tab, false) => {
                let [low, high] = self.workspace().pop_word()?.to_le_bytes();
                self.channels().print_all(&[codes::TAB, low, high])
            }
            (Item::Comma, true) => self.output_zx81().comma(),
            (Item::Comma, false) => self.channels().print(codes::COMMA),
            (Item::NewLine, true) => self.output_zx81().print(NEWLINE),
            (Item::NewLine, false) => self.channels().print(codes::ENTER),
        }
    }

    #[inline(never)]
    fn print_number(&mut self) -> Flow {
        let printed = self.workspace().pop_printed()?;
        if self.layout.family.is_zx81() {
            return self.output_zx81().print_digits(printed.text());
        }
        self.channels().print_all(printed.text())
    }

    #[inline(never)]
    fn list_next_line(&mut self) -> Flow {
        let line = self.basic.control.listing;
        if self.map().is_line(line) {
            let next = if self.layout.family.is_zx81() {
                self.output_zx81().list_line(line)?
            } else {
                self.channels().list_line(line)?
            };
            if next > line {
                self.basic.control.listing = next;
                self.basic.control.registers.pc -= 1;
            }
        }
        Ok(())
    }

    /// Runs until the statement ends, and tells how, or until an action has left something for the driver to see to.
    pub fn run_actions(&mut self) -> Flow<Option<Leave>> {
        match self.layout.family {
            Family::Zx81 => self.run_actions_as::<{ Family::Zx81 as usize }>(),
            Family::Spectrum => self.run_actions_as::<{ Family::Spectrum as usize }>(),
            Family::Ts2068 => self.run_actions_as::<{ Family::Ts2068 as usize }>(),
        }
    }

    /// A copy for each family, so that its addresses and its arithmetic are constants.
    #[inline(never)]
    fn run_actions_as<const FAMILY: usize>(&mut self) -> Flow<Option<Leave>> {
        loop {
            let left = self.run_to_action::<FAMILY>()?;
            let Basic { control, meter, .. } = &*self.basic;
            let is_due = (meter.work >= meter.work_limit)
                | control.spool.is_pending()
                | control.wait.is_some()
                | control.is_in_code();
            if left.is_some() || is_due {
                return Ok(left);
            }
        }
    }

    /// Stacks constants and variables, and passes the action if that comes next. That spares a visit to the inner loop.
    #[inline(always)]
    fn pass_to_action<const FAMILY: usize>(&mut self) -> bool {
        let Basic { code, control, index, meter, .. } = &mut *self.basic;
        let memory = &mut self.board.memory;
        let layout = const { Layout::of(Family::ALL[FAMILY]) };
        let exists = |slot: SlotId| !index.slots[usize::from(slot)].is_missing();
        let mut push_variable = |memory: &mut Memory, slot: SlotId| {
            let slot = index.slots[usize::from(slot)];
            meter.work += u64::from(slot.cost);
            memory.push(layout, memory.field(index.order.locate(slot, memory.word(layout.vars)), 1));
        };
        loop {
            let op = code.ops[control.registers.pc as usize];
            match op {
                Op::Act(..) => {
                    control.registers.pc += 1;
                    return true;
                }
                Op::PushConstant(a) => memory.push(layout, a),
                Op::PushConstants(a, b) => {
                    memory.push(layout, a);
                    memory.push(layout, b.into());
                }
                Op::PushVariable(a) if exists(a) => push_variable(memory, a),
                Op::PushVariables(a, b) if exists(a) && exists(b) => {
                    push_variable(memory, a);
                    push_variable(memory, b);
                }
                Op::PushConstantAndVariable(a, b) if exists(b) => {
                    memory.push(layout, a);
                    push_variable(memory, b);
                }
                Op::PushVariableAndConstant(a, b) if exists(a) => {
                    push_variable(memory, a);
                    memory.push(layout, b);
                }
                _ => return false,
            }
            control.registers.pc += op.length() as u32;
        }
    }

    /// Runs to the next action and does it, or else tells how the statement ended.
    #[inline(always)]
    fn run_to_action<const FAMILY: usize>(&mut self) -> Flow<Option<Leave>> {
        if !self.pass_to_action::<FAMILY>() {
            match dispatch::run::<FAMILY>(self.board, self.shared, self.basic)? {
                Exit::Act => {}
                Exit::Create(slot) => return self.variables().create_number(slot).map(|_| None),
                Exit::Leave(how) => return Ok(Some(how)),
            }
        }
        if let Op::Act(action, stack) = self.basic.code.ops[self.basic.control.registers.pc as usize - 1] {
            self.basic.meter.stack = stack;
            self.basic.machine_code.channel_work = 0;
            self.act(action)?;
        }
        Ok(None)
    }
}
