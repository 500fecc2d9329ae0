//! A Spectrum's INPUT, and the line editor that it uses.

use zx_syntax::{Kind, check_expression, next_significant};

use crate::basic::control::Question;
use crate::basic::cost::Cost;
use crate::basic::interpreter::Interpreter;
use crate::memory::{BasicMemory, Text, codes, sv};
use crate::report::{Error, Flow};

/// The delays of the key click and of the buzz for a full line.
const CLICK: u16 = 200;
const BUZZ: u16 = 0x1A90;

impl Interpreter<'_> {
    pub fn prompt_for_answer(&mut self, question: Question) -> Flow {
        self.workspace().clear_workspace();
        self.board.memory.set_flag(sv::INPUTTING, true);
        let empty: &[u8] = if question == Some(Kind::String) { b"\"\"\r" } else { b"\r" };
        let line = self.workspace().reserve(empty.len())?;
        self.board.memory.write(line.start, empty);
        self.board.memory.set_word(sv::K_CUR, line.start.wrapping_add(line.length / 2));
        self.screen().require_keyboard()?;
        self.echo_edit_line();
        Ok(())
    }

    fn edit_line_start(&self) -> u16 {
        self.board.memory.word(if self.board.memory.flag(sv::INPUTTING) { sv::WORKSP } else { sv::E_LINE })
    }

    /// Takes one key of an answer, and tells whether the answer is complete.
    pub fn edit_answer(&mut self, question: Question, key: u8) -> Flow<bool> {
        self.click(key)?;
        match key {
            codes::DOWN if question.is_none() => return Err(Error::STOP_IN_INPUT),
            codes::ENTER if self.enter_answer(question)? => return Ok(true),
            codes::ENTER => {}
            _ if self.change_line(key).is_err() => self.buzz(),
            _ => {}
        }
        self.echo_edit_line();
        Ok(false)
    }

    /// EDITOR (0F2C). The same for machine code, which checks the line itself.
    pub fn edit_for_code(&mut self, key: u8) -> Flow<bool> {
        self.click(key)?;
        if key != codes::ENTER && self.change_line(key).is_err() {
            self.buzz();
        }
        self.echo_edit_line();
        Ok(key == codes::ENTER)
    }

    fn click(&mut self, key: u8) -> Flow {
        self.screen().accept_key(key)?;
        self.basic.meter.charge(Cost::KeyTyped);
        let cycles = 1 + u32::from(self.board.memory.byte(sv::PIP));
        let click = self.devices().sound_speaker(CLICK, cycles);
        self.basic.meter.wait(click);
        Ok(())
    }

    pub fn change_line(&mut self, key: u8) -> Flow {
        let start = self.edit_line_start();
        let cursor = self.board.memory.word(sv::K_CUR);
        match key {
            ..codes::CAPS_LOCK => self.workspace().insert_at_cursor(&[codes::FLASH + key / 2, key & 1])?,
            codes::CAPS_LOCK => self.board.memory.set_flag(sv::CAPS_LOCK, !self.board.memory.flag(sv::CAPS_LOCK)),
            codes::EDIT => {
                let length = self.board.memory.word(sv::STKBOT).saturating_sub(start).saturating_sub(1);
                self.workspace().reclaim(start, length);
                self.board.memory.set_word(sv::K_CUR, start);
            }
            codes::LEFT => self.board.memory.set_word(sv::K_CUR, self.left_of(cursor)),
            codes::RIGHT if self.board.memory.byte(cursor) != codes::ENTER => self.board.memory.add(sv::K_CUR, 1),
            codes::DELETE if cursor > start => {
                let at = self.left_of(cursor);
                self.workspace().reclaim(at, 1);
            }
            codes::EXTEND | codes::GRAPHICS => {
                self.board.memory.set(sv::MODE, if self.board.memory.byte(sv::MODE) == key - 13 { 0 } else { key - 13 })
            }
            codes::RIGHT..codes::EXTEND => {}
            codes::INK..b' ' => self.workspace().insert_at_cursor(&[codes::PAPER - (key >> 3 & 1), key & 7])?,
            _ => self.workspace().insert_at_cursor(&[key])?,
        }
        Ok(())
    }

    /// The start of the character before `cursor`, taking a control code together with its operands.
    fn left_of(&self, cursor: u16) -> u16 {
        let mut at = self.edit_line_start();
        loop {
            let width = match self.board.memory.byte(at) {
                codes::AT | codes::TAB => 3,
                codes::INK..b' ' => 2,
                _ => 1,
            };
            match at.checked_add(width) {
                Some(next) if next < cursor => at = next,
                _ => return at,
            }
        }
    }

    fn buzz(&mut self) {
        let cycles = 1 + u32::from(self.board.memory.byte(sv::RASP));
        let length = self.devices().sound_speaker(BUZZ, cycles);
        self.basic.meter.wait(length);
    }

    pub fn echo_edit_line(&mut self) {
        self.echo(self.edit_line_start());
    }

    /// ED-COPY (111D). Prints the line at `start` after the prompt, and blanks what is left of its last showing.
    pub fn echo(&mut self, start: u16) {
        self.screen().use_permanent_colours();
        self.board.memory.set_flag(sv::CLEAR_LOWER_ON_KEY, false);
        let [column, row] = self.board.memory.word(sv::S_POSNL).to_le_bytes();
        let old_end = self.board.memory.word(sv::ECHO_E);
        let end = self.print_edit_line(start, old_end).unwrap_or_else(|_| {
            self.buzz();
            self.board.memory.word(sv::S_POSNL)
        });
        self.screen().move_to(row, column);
        self.board.memory.set_word(sv::ECHO_E, end);
        self.board.memory.set(sv::X_PTR + 1, 0);
    }

    fn print_edit_line(&mut self, start: u16, old_end: u16) -> Flow<u16> {
        self.board.memory.set_flag(sv::NO_LEADING_SPACE, true);
        self.channels().list_text(start)?;
        let end = self.board.memory.word(sv::S_POSNL);
        self.screen().use_permanent_colours();
        for _ in 0..32 * 24 {
            if self.board.memory.word(sv::S_POSNL) <= old_end {
                break;
            }
            self.channels().print_out(b' ')?;
        }
        Ok(end)
    }

    /// Readies the answer to be worked out, or marks its fault and returns false.
    fn enter_answer(&mut self, question: Question) -> Flow<bool> {
        let start = self.edit_line_start();
        let line = Text { start, length: self.board.memory.word(sv::STKBOT).saturating_sub(start).saturating_sub(1) };
        let typed = self.map().text(line);
        let is_stop =
            question.is_some() && typed.get(next_significant(self.layout.family, typed)) == Some(&codes::STOP);
        if question.is_some() && !is_stop {
            let checked = check_expression(self.layout.family, typed, question);
            self.basic.meter.work += checked.t_states;
            if checked.fault.is_some() {
                self.board.memory.set_word(sv::X_PTR, start.wrapping_add(checked.reached as u16));
                return Ok(false);
            }
            self.workspace().hide_numbers(start, &checked)?;
        }
        self.board.memory.set(sv::K_CUR + 1, 0);
        self.echo_edit_line();
        let [column, row] = self.board.memory.word(sv::ECHO_E).to_le_bytes();
        self.screen().move_to(row, column);
        self.board.memory.set_flag(sv::INPUTTING, false);
        if is_stop {
            return Err(Error::STOP_IN_INPUT);
        }
        if question.is_none() {
            self.workspace().push(line);
        }
        Ok(true)
    }
}
