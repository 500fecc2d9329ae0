//! Sends each action to the code that does it.

use zx_syntax::{Kind, Word};

use crate::code::Action;
use crate::machine::Machine;
use crate::report::Flow;

impl Machine {
    /// Each is kept out of line, so that the quick ones do not pay for the registers that the slow ones need.
    #[inline(always)]
    pub(crate) fn act(&mut self, action: Action) -> Flow {
        match action {
            Action::Fail(error) => Err(error),
            Action::Text { origin, start, length, doubled } => self.push_literal(origin, start, length, doubled),

            Action::OpenArray(slot) => self.open_array(slot),
            Action::Subscript(follows) => self.subscript(follows),
            Action::Element => self.push_element(),
            Action::OpenString(slot) => self.open_string(slot),
            Action::OpenSlice => self.open_slice(),
            Action::Index(follows) => self.index(follows),
            Action::SliceFromStart => self.slice_from_start(),
            Action::SliceTo => self.slice_to(),
            Action::SliceToEnd => self.slice_to_end(),
            Action::SliceWhole => self.slice_from_start().and_then(|()| self.slice_to_end()),
            Action::Power => self.power(),
            Action::Concatenate => self.concatenate(),
            Action::StringAnd => self.string_and(),
            Action::CompareStrings(how) => self.compare_strings(how),
            Action::Function(word) => self.function(word),
            Action::UdgAddress => self.udg_address(),
            Action::StreamKey => self.stream_key(),
            Action::CallFn { defadd, body } => self.call_function(defadd, body),
            Action::Return => self.return_from_call(),

            Action::TargetElement => self.target_element(),

            Action::TargetSlice => self.target_slice(),

            Action::AssignString(slot) => self.assign_string(slot),
            Action::AssignSlice => self.assign_slice(),
            Action::OpenDim(slot) => self.open_dim(slot),
            Action::Dimension => self.dimension(),
            Action::For(letter) => self.begin_loop(letter),
            Action::Read(kind) => self.read(kind),
            Action::Input(kind) => self.ask(Some(kind)),
            Action::InputLine => self.ask(None),
            Action::Command(word) => self.perform(word),
            Action::Print(Kind::Number) => self.print_number(),
            Action::TapeName(word) => self.tape_name(word),
            Action::Tape(word, content) => self.tape_command(word, content),
            Action::ListLine => self.list_next_line(),
            _ if self.model.is_zx81() => self.act_as_zx81(action),
            _ => self.act_as_spectrum(action),
        }
    }

    #[inline(never)]
    fn act_as_zx81(&mut self, action: Action) -> Flow {
        match action {
            Action::Begin(_) => self.select_printer_zx81(),
            Action::Print(_) => {
                let text = self.pop_text();
                self.print_text_zx81(text)
            }
            Action::At => self.pop_pair().and_then(|(row, column)| self.print_at_zx81(row, column)),
            Action::Tab => self.tab_zx81(),
            Action::Comma => self.comma_zx81(),
            _ => self.print_zx81(crate::zx81::NEWLINE),
        }
    }

    #[inline(never)]
    fn act_as_spectrum(&mut self, action: Action) -> Flow {
        match action {
            Action::Begin(word) => self.prepare_for(word),
            Action::Print(_) => {
                let text = self.pop_text();
                self.print_text(text)
            }
            Action::At => self.pop_pair().and_then(|(row, column)| self.print_all(&[22, row, column])),
            Action::Tab => self.pop_word().and_then(|column| self.print_all(&[23, column as u8, (column >> 8) as u8])),
            Action::Comma => self.print(6),
            Action::Stream => self.pop_stream().and_then(|stream| self.open_stream(stream)),
            Action::Colour(word) => {
                let control = 16 + (word as u8 - Word::Ink as u8);
                self.pop_byte().and_then(|value| self.print_all(&[control, value]))
            }
            Action::Arc => self.draw_arc(),
            Action::OnErr(word) => self.on_err(word),
            Action::ResetStream => self.reset_stream(),
            _ => self.print(13),
        }
    }

    #[inline(never)]
    fn print_number(&mut self) -> Flow {
        let printed = self.pop_printed()?;
        if self.model.is_zx81() {
            return self.print_digits_zx81(printed.text());
        }
        self.print_all(printed.text())
    }

    #[inline(never)]
    fn list_next_line(&mut self) -> Flow {
        let line = self.interpreter.listing;
        if self.is_line(line) {
            let next = if self.model.is_zx81() { self.list_line_zx81(line)? } else { self.list_line(line)? };
            if next > line {
                self.interpreter.listing = next;
                self.interpreter.registers.pc -= 1;
                return Ok(());
            }
        }
        Ok(())
    }
}
