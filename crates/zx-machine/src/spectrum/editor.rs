//! INPUT, and the line editor that it uses.

use zx_model::Model;
use zx_syntax::{Kind, check_expression, next_significant};

use crate::cost::Cost;
use crate::machine::Machine;
use crate::report::{Error, Flow};
use crate::room::Text;
use crate::run::Question;
use crate::sysvars::sv;

const STOP: u8 = 0xE2;
/// The delays of the key click and of the buzz for a full line.
const CLICK: u16 = 200;
const BUZZ: u16 = 0x1A90;

impl Machine {
    pub(crate) fn prompt(&mut self, question: Question) -> Flow {
        self.clear_workspace();
        self.memory.set_flag(sv::INPUTTING, true);
        let empty: &[u8] = if question == Some(Kind::String) { b"\"\"\r" } else { b"\r" };
        let line = self.reserve(empty.len())?;
        self.memory.write(line.start, empty);
        self.memory.set_word(sv::K_CUR, line.start.wrapping_add(line.length / 2));
        self.require_keyboard()?;
        self.echo_edit_line();
        Ok(())
    }

    /// What the ROM does on reading any key.
    pub(crate) fn accept_key(&mut self, key: u8) -> Flow {
        self.memory.set(sv::LAST_K, key);
        self.memory.set_flag(sv::NEW_KEY, false);
        if self.memory.flag(sv::CLEAR_LOWER_ON_KEY) { self.clear_lower_screen() } else { Ok(()) }
    }

    fn edit_line(&self) -> u16 {
        self.memory.word(if self.memory.flag(sv::INPUTTING) { sv::WORKSP } else { sv::E_LINE })
    }

    /// Takes one key of an answer, and tells whether the answer is complete.
    pub(crate) fn edit(&mut self, question: Question, key: u8) -> Flow<bool> {
        self.accept_key(key)?;
        self.charge(Cost::KeyTyped);
        let click = self.sound_speaker(CLICK, 1 + u32::from(self.memory.byte(sv::PIP)));
        self.clock.wait(click);
        match key {
            10 if question.is_none() => return Err(Error::STOP_IN_INPUT),
            10 | 13 if self.enter_answer(question)? => return Ok(true),
            10 | 13 => {}
            _ if self.change_line(key).is_err() => self.buzz(),
            _ => {}
        }
        self.echo_edit_line();
        Ok(false)
    }

    fn change_line(&mut self, key: u8) -> Flow {
        let (start, cursor) = (self.edit_line(), self.memory.word(sv::K_CUR));
        match key {
            ..6 => self.insert_at_cursor(&[18 + key / 2, key & 1])?,
            6 => self.memory.set_flag(sv::CAPS_LOCK, !self.memory.flag(sv::CAPS_LOCK)),
            7 => {
                self.reclaim(start, self.memory.word(sv::STKBOT).saturating_sub(start).saturating_sub(1));
                self.memory.set_word(sv::K_CUR, start);
            }
            8 => self.memory.set_word(sv::K_CUR, self.left_of(cursor)),
            9 if self.memory.byte(cursor) != 13 => self.memory.add(sv::K_CUR, 1),
            12 if cursor > start => self.reclaim(self.left_of(cursor), 1),
            14 | 15 => self.memory.set(sv::MODE, if self.memory.byte(sv::MODE) == key - 13 { 0 } else { key - 13 }),
            9..14 => {}
            16..32 => self.insert_at_cursor(&[17 - (key >> 3 & 1), key & 7])?,
            _ => self.insert_at_cursor(&[key])?,
        }
        Ok(())
    }

    /// The start of the character before `cursor`, taking a control code together with its operands.
    fn left_of(&self, cursor: u16) -> u16 {
        let mut at = self.edit_line();
        loop {
            let width = match self.memory.byte(at) {
                22 | 23 => 3,
                16..32 => 2,
                _ => 1,
            };
            match at.checked_add(width) {
                Some(next) if next < cursor => at = next,
                _ => return at,
            }
        }
    }

    pub(super) fn insert_at_cursor(&mut self, codes: &[u8]) -> Flow {
        let cursor = self.memory.word(sv::K_CUR);
        self.memory.set(sv::MODE, self.memory.byte(sv::MODE) & !1);
        self.make_room(cursor, codes.len(), 20)?;
        self.memory.write(cursor, codes);
        self.memory.add(sv::K_CUR, codes.len() as u16);
        Ok(())
    }

    fn buzz(&mut self) {
        let length = self.sound_speaker(BUZZ, 1 + u32::from(self.memory.byte(sv::RASP)));
        self.clock.wait(length);
    }

    /// Prints the line after the prompt, and blanks what is left of its last showing.
    pub(crate) fn echo_edit_line(&mut self) {
        self.use_permanent_colours();
        self.memory.set_flag(sv::CLEAR_LOWER_ON_KEY, false);
        let ([column, row], old_end) = (self.memory.word(sv::S_POSNL).to_le_bytes(), self.memory.word(sv::ECHO_E));
        let end = self.print_edit_line(old_end).unwrap_or_else(|_| {
            self.buzz();
            self.memory.word(sv::S_POSNL)
        });
        self.move_to(row, column);
        self.memory.set_word(sv::ECHO_E, end);
        self.memory.set(sv::X_PTR + 1, 0);
    }

    fn print_edit_line(&mut self, old_end: u16) -> Flow<u16> {
        self.memory.set_flag(sv::NO_LEADING_SPACE, true);
        self.list_text(self.edit_line())?;
        let end = self.memory.word(sv::S_POSNL);
        self.use_permanent_colours();
        for _ in 0..32 * 24 {
            if self.memory.word(sv::S_POSNL) <= old_end {
                break;
            }
            self.print_out(b' ')?;
        }
        Ok(end)
    }

    /// Starts to work out the answer, or marks its fault and returns false.
    fn enter_answer(&mut self, question: Question) -> Flow<bool> {
        let start = self.edit_line();
        let line = Text { start, length: self.memory.word(sv::STKBOT).saturating_sub(start).saturating_sub(1) };
        let typed = self.text(line);
        let is_stop = question.is_some() && typed.get(next_significant(self.model, typed)) == Some(&STOP);
        if question.is_some() && !is_stop {
            let checked = check_expression(self.model, typed, question);
            self.clock.work += checked.t_states;
            if checked.fault.is_some() {
                self.memory.set_word(sv::X_PTR, start.wrapping_add(checked.reached as u16));
                return Ok(false);
            }
            self.hide_numbers(start, &checked)?;
        }
        self.memory.set(sv::K_CUR + 1, 0);
        self.echo_edit_line();
        self.move_to(self.memory.byte(sv::ECHO_E + 1), self.memory.byte(sv::ECHO_E));
        self.memory.set_flag(sv::INPUTTING, false);
        match question {
            _ if is_stop => return Err(Error::STOP_IN_INPUT),
            Some(_) => self.call_answer()?,
            None => self.push(line),
        }
        Ok(true)
    }

    /// The upper screen gives up the rows that the lower one took, and may fill the rest before "scroll?".
    pub(super) fn finish_input(&mut self) -> Flow {
        let ([column, row], lower_rows) = (self.memory.word(sv::S_POSN).to_le_bytes(), self.memory.byte(sv::DF_SZ));
        let (row, column) = if lower_rows < row { (row, column) } else { (lower_rows, 33) };
        self.memory.set_word(sv::S_POSN, u16::from_le_bytes([column, row]));
        self.memory.set(sv::SCR_CT, 25u8.wrapping_sub(row));
        self.memory.set_flag(sv::TO_LOWER_SCREEN, false);
        self.move_to(row, column);
        self.clear_lower_screen()
    }

    /// Shows "Start tape", and tells whether the answer has come already, as it does in a scripted run.
    pub(crate) fn ask_for_tape(&mut self) -> Flow<bool> {
        self.open_stream(super::channels::LOWER_SCREEN)?;
        self.print_all(b"Start tape, then press any key.")?;
        self.memory.set_flag(sv::CLEAR_LOWER_ON_KEY, true);
        if !self.keyboard.is_live() && self.model == Model::Spectrum {
            self.memory.set(sv::LAST_K, b'y');
        }
        Ok(!self.keyboard.is_live())
    }
}
