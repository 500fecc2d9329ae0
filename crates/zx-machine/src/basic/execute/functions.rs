//! The functions.

use zx_float::{Calculator, Number};
use zx_syntax::{Kind, Word};

use crate::basic::code::memo::is_series;
use crate::basic::code::op::{Action, Op};
use crate::basic::control::Wait;
use crate::basic::cost::Cost;
use crate::basic::interpreter::Interpreter;
use crate::memory::{BasicMemory, Text, sv, sv81};
use crate::need::Lack;
use crate::report::{Error, Flow};

impl Interpreter<'_> {
    #[inline(never)]
    pub fn function(&mut self, word: Word) -> Flow {
        let result = match word {
            _ if is_series(word) => return self.series(word),
            Word::Sgn => return self.workspace().apply(|calculator, value| Ok(calculator.sgn(value))),
            Word::Abs => return self.workspace().apply(|calculator, value| Ok(calculator.abs(value))),
            Word::Val => return self.calls().value_of_text(Kind::Number),
            Word::ValString => return self.calls().value_of_text(Kind::String),
            Word::Str => return self.number_to_string(),
            Word::Chr => return self.workspace().pop_byte().and_then(|code| self.push_character(code)),
            Word::Inkey => return self.inkey(),
            Word::Screen => return self.screen().screen_character(),
            Word::Usr => return self.call_machine_code(),
            Word::Rnd => return self.random(),
            Word::Pi => {
                let pi = self.basic.meter.calculate(Calculator::pi);
                self.workspace().push(pi);
                return Ok(());
            }
            Word::Len => self.workspace().pop_text().length,
            Word::Code => {
                let text = self.workspace().pop_text();
                self.map().text(text).first().map_or(0, |&code| code.into())
            }
            Word::Peek => self.peek_function()?.into(),
            Word::In => self.workspace().pop_word().map(|port| self.devices().look_at_port(port))?.into(),
            Word::Point => self.workspace().pop_pair().and_then(|(x, y)| self.screen().point(x, y))?.into(),
            Word::Attr => self.workspace().pop_pair().map(|(row, column)| self.map().attribute(row, column))?.into(),
            Word::Stick => self.devices().stick()?.into(),
            Word::Free => self.board.memory.word(sv::RAMTOP).wrapping_sub(self.board.memory.word(sv::STKEND)),
            _ => return Err(Error::NONSENSE),
        };
        self.workspace().push_integer(result);
        Ok(())
    }

    /// PEEK needs no consent for a stand-in byte that is at once POKEd to an address with no RAM, since it has no effect.
    fn peek_function(&mut self) -> Flow<u8> {
        let address = self.workspace().pop_word()?;
        let is_poked = matches!(
            self.basic.code.ops[self.basic.control.registers.pc as usize..],
            [_, _, Op::Act(Action::Command(Word::Poke), _), ..]
        );
        if is_poked && !self.is_ram(address) {
            let target = self.workspace().pop();
            self.workspace().push(target);
            if let Ok(Some((target, false))) = Calculator::new(self.layout.family).round_to_u16(target)
                && !self.is_ram(target)
            {
                return Ok(self.board.memory.byte(self.board.decode(address)));
            }
        }
        self.board.note_read(address, None);
        Ok(self.peek(address))
    }

    fn is_ram(&self, address: u16) -> bool {
        self.board.memory.is_ram(self.board.decode(address))
    }

    fn series(&mut self, word: Word) -> Flow {
        let operand = self.workspace().pop();
        let (answer, t_states) = self.basic.memo.answer(self.layout.family, word, operand, Number::ZERO)?;
        self.basic.meter.work += u64::from(t_states);
        self.workspace().push(answer);
        Ok(())
    }

    fn random(&mut self) -> Flow {
        let seed = self.board.memory.word(self.layout.seed);
        let (seed, value) = self.basic.meter.calculate(|calculator| calculator.random(seed));
        self.board.memory.set_word(self.layout.seed, seed);
        self.workspace().push(value);
        Ok(())
    }

    #[inline(never)]
    fn number_to_string(&mut self) -> Flow {
        let printed = self.workspace().pop_printed()?;
        if self.layout.family.is_zx81() {
            // STR$ prints into the workspace, so in LPRINT the digits go to the printer and the string is empty.
            if self.board.memory.flag(sv81::TO_PRINTER) {
                self.output_zx81().print_digits(printed.text())?;
                return self.workspace().push_bytes(&[]);
            }
            self.board.memory.set_flag(sv81::NO_LEADING_SPACE, false);
        }
        // The ROM prints them, one by one, ahead of a spare byte.
        let room = self.workspace().reserve(printed.text().len() + 1)?;
        if self.layout.family.is_zx81() {
            for (offset, &ascii) in (0..).zip(printed.text()) {
                self.board.memory.set(room.start.wrapping_add(offset), self.layout.code_of_ascii(ascii));
            }
        } else {
            self.board.memory.write(room.start, printed.text());
        }
        self.basic.meter.charge_each(Cost::MakeRoom, room.length - 1);
        self.workspace().push(Text { length: room.length - 1, ..room });
        if !self.layout.family.is_zx81() {
            // Going back to its channel drops the temporary colours.
            let channel = self.board.memory.word(sv::CURCHL);
            self.screen().select_channel(channel);
        }
        Ok(())
    }

    fn push_character(&mut self, code: u8) -> Flow {
        self.workspace().push_bytes(&[code])?;
        let text = self.workspace().pop_text();
        self.workspace().push(text.stacked_after(code));
        Ok(())
    }

    #[inline(never)]
    pub(super) fn stream_key(&mut self) -> Flow {
        if let Some(routine) = self.screen().stream_key()? {
            self.basic.control.wait = Some(Wait::Refused(Lack::InputRoutine, routine));
        }
        Ok(())
    }

    fn inkey(&mut self) -> Flow {
        match self.devices().look_for_key() {
            Some(code) => self.push_character(code),
            None => {
                self.workspace().push(Text::default());
                Ok(())
            }
        }
    }

    pub(super) fn udg_address(&mut self) -> Flow {
        let text = self.workspace().pop_text();
        let index = match *self.map().text(text) {
            [letter] if letter.is_ascii_alphabetic() => (letter - 1) & 0x1F,
            [graphic @ 0x90..=0xFF] => graphic - 0x90,
            _ => u8::MAX,
        };
        if index > 20 {
            return Err(Error::INVALID_ARGUMENT);
        }
        let address = self.board.memory.word(sv::UDG).wrapping_add(8 * u16::from(index));
        self.workspace().push_integer(address);
        Ok(())
    }
}
