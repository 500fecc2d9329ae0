//! The functions.

use zx_float::{Calculator, Fault, Number, Printed};
use zx_syntax::{Kind, Word};

use crate::cost::Cost;
use crate::machine::Machine;
use crate::report::{Error, Flow};
use crate::sysvars::{sv, sv81};

impl Machine {
    #[inline(never)]
    pub(super) fn function(&mut self, word: Word) -> Flow {
        let result = match word {
            Word::Sin => return self.series(word, Calculator::sin),
            Word::Cos => return self.series(word, Calculator::cos),
            Word::Tan => return self.series(word, Calculator::tan),
            Word::Asn => return self.series(word, Calculator::asn),
            Word::Acs => return self.series(word, Calculator::acs),
            Word::Atn => return self.series(word, Calculator::atn),
            Word::Ln => return self.series(word, Calculator::ln),
            Word::Exp => return self.series(word, Calculator::exp),
            Word::Sqr => return self.series(word, Calculator::sqr),
            Word::Sgn => return self.apply(|calculator, value| Ok(calculator.sgn(value))),
            Word::Abs => return self.apply(|calculator, value| Ok(calculator.abs(value))),
            Word::Val => return self.value_of_text(Kind::Number),
            Word::ValString => return self.value_of_text(Kind::String),
            Word::Str => return self.number_to_string(),
            Word::Chr => return self.pop_byte().and_then(|code| self.push_bytes(&[code])),
            Word::Inkey => return self.inkey(),
            Word::Screen => return self.screen_character(),
            Word::Usr => return self.call_machine_code(),
            Word::Rnd => return self.random(),
            Word::Pi => {
                let pi = self.calculate(Calculator::pi);
                self.push(pi);
                return Ok(());
            }
            Word::Len => self.pop_text().length,
            Word::Code => {
                let text = self.pop_text();
                self.text(text).first().map_or(0, |&code| code.into())
            }
            Word::Peek => self.pop_word().map(|address| self.peek(address))?.into(),
            Word::In => {
                let port = self.pop_word()?;
                if self.is_joystick_port(port) {
                    self.look_at_joystick();
                }
                self.look_at_port(port).into()
            }
            Word::Point => self.pop_pair().and_then(|(x, y)| self.point(x, y))?.into(),
            Word::Attr => self.pop_pair().map(|(row, column)| self.attribute(row, column))?.into(),
            Word::Stick => {
                self.look_at_joystick();
                self.stick()?.into()
            }
            Word::Free => self.memory.word(sv::RAMTOP).wrapping_sub(self.memory.word(sv::STKEND)),
            _ => return Err(Error::NONSENSE),
        };
        self.push_integer(result);
        Ok(())
    }

    pub(crate) fn apply(&mut self, function: impl FnOnce(&mut Calculator, Number) -> Result<Number, Fault>) -> Flow {
        let operand = self.pop();
        let result = self.calculate(|calculator| function(calculator, operand))?;
        self.push(result);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn power(&mut self) -> Flow {
        let exponent = self.pop();
        self.remembering(Word::Power, exponent, |calculator, base| calculator.power(base, exponent))
    }

    fn series(&mut self, word: Word, function: impl FnOnce(&mut Calculator, Number) -> Result<Number, Fault>) -> Flow {
        self.remembering(word, Number::ZERO, function)
    }

    fn remembering(
        &mut self,
        word: Word,
        second: Number,
        function: impl FnOnce(&mut Calculator, Number) -> Result<Number, Fault>,
    ) -> Flow {
        let (operand, mut calculator) = (self.pop(), Calculator::new(self.model));
        let (result, t_states) = match self.code.memo.recall((word, operand, second)) {
            Some(known) => known,
            None => {
                let result = function(&mut calculator, operand)?;
                self.code.memo.keep((word, operand, second), result, calculator.t_states as u32);
                (result, calculator.t_states as u32)
            }
        };
        self.clock.work += u64::from(t_states);
        self.push(result);
        Ok(())
    }

    fn random(&mut self) -> Flow {
        let seed = self.memory.word(self.layout.seed);
        let (seed, value) = self.calculate(|calculator| calculator.random(seed));
        self.memory.set_word(self.layout.seed, seed);
        self.push(value);
        Ok(())
    }

    /// The digits of the top value. For some fractions the Spectrum leaves a stray value in its place.
    pub(super) fn pop_printed(&mut self) -> Flow<Printed> {
        let number = self.pop();
        let printed = self.calculate(|calculator| calculator.print(number))?;
        if let Some(stray) = printed.left_on_stack() {
            self.push(stray);
        }
        Ok(printed)
    }

    fn number_to_string(&mut self) -> Flow {
        let printed = self.pop_printed()?;
        if self.model.is_zx81() {
            // STR$ prints into the workspace, so in LPRINT the digits go to the printer and the string is empty.
            if self.memory.flag(sv81::TO_PRINTER) {
                self.print_digits_zx81(printed.text())?;
                return self.push_bytes(&[]);
            }
            self.memory.set_flag(sv81::NO_LEADING_SPACE, false);
        }
        let digits: Vec<u8> = printed.text().iter().map(|&ascii| self.code_of_ascii(ascii)).collect();
        // The ROM prints them, one by one, ahead of a spare byte.
        let room = self.reserve(digits.len() + 1)?;
        self.memory.write(room.start, &digits);
        self.charge_each(Cost::MakeRoom, room.length - 1);
        self.push(crate::room::Text { length: room.length - 1, ..room });
        if !self.model.is_zx81() {
            // Going back to its channel drops the temporary colours.
            self.select_channel(self.memory.word(sv::CURCHL));
        }
        Ok(())
    }

    fn inkey(&mut self) -> Flow {
        match self.look_for_key() {
            Some(code) => self.push_bytes(&[code]),
            None => {
                self.push(crate::room::Text::default());
                Ok(())
            }
        }
    }

    pub(super) fn udg_address(&mut self) -> Flow {
        let text = self.pop_text();
        let index = match *self.text(text) {
            [letter] if letter.is_ascii_alphabetic() => (letter - 1) & 0x1F,
            [graphic @ 0x90..=0xFF] => graphic - 0x90,
            _ => u8::MAX,
        };
        if index > 20 {
            return Err(Error::INVALID_ARGUMENT);
        }
        self.push_integer(self.memory.word(sv::UDG).wrapping_add(8 * u16::from(index)));
        Ok(())
    }
}
