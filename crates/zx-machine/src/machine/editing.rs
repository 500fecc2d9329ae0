//! INPUT's edit line, for a host that types into it.

use zx_syntax::end_of_line;

use super::firmware::Firmware;
use super::whole::Machine;
use crate::basic::control::Wait;
use crate::keyboard::key::Key;
use crate::keyboard::legends::KeyMode;
use crate::memory::codes_zx81::CURSOR;
use crate::memory::{BasicMemory, sv, sv81};

/// What has been typed for INPUT so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// With no cursor and no ENTER.
    pub codes: Vec<u8>,
    /// How many of them stand before the cursor.
    pub cursor: usize,
    pub mode: KeyMode,
    /// Whether it will be worked out, as any is but that of INPUT LINE.
    pub is_expression: bool,
    /// Whether the editor has taken every key that it was given.
    pub is_current: bool,
}

impl Machine {
    /// The edit line, while INPUT is asking.
    pub fn answer_in_hand(&self) -> Option<Answer> {
        let memory = &self.board.memory;
        let keyboard = &self.shared.keyboard;
        let zx81 = self.family().is_zx81();
        let (is_expression, is_current) = match &self.firmware {
            Firmware::Rom(monitor)
                if !monitor.is_in_code && memory.flag(if zx81 { sv81::INPUTTING } else { sv::INPUTTING }) =>
            {
                let is_line = !zx81 && memory.flag(sv::INPUT_LINE);
                (!is_line, monitor.is_waiting && monitor.held_keys.are_all_seen(self.board.clock, self.frame()))
            }
            Firmware::Native(basic) if let Some(Wait::Answer(question)) = basic.control.wait => {
                (question.is_some(), keyboard.live.is_all_seen())
            }
            _ => return None,
        };
        let start = memory.word(if zx81 { sv81::E_LINE } else { sv::WORKSP });
        let mut codes =
            Vec::from_iter(memory.from(start).iter().copied().take_while(|&it| it != end_of_line(self.family())));
        let cursor = match codes.iter().position(|&code| zx81 && code == CURSOR) {
            Some(at) => {
                codes.remove(at);
                at
            }
            None => usize::from(memory.word(sv::K_CUR).saturating_sub(start)).min(codes.len()),
        };
        let mode = KeyMode::stored(memory.byte(self.shared.layout.mode()));
        Some(Answer { codes, cursor, mode, is_expression, is_current: is_current && keyboard.typed.is_empty() })
    }

    /// Gives INPUT's editor the codes of keys, among which are those that move the cursor and change the mode.
    pub fn type_codes(&mut self, codes: &[u8]) {
        let is_listening = self.firmware.monitor().is_some_and(|monitor| monitor.is_waiting) && self.family().is_zx81();
        // A ZX81's ROM takes these only before it starts to wait. Two keys at once mean nothing, and make it start again.
        if is_listening && self.shared.keyboard.is_live() && self.shared.keyboard.typed.is_empty() {
            self.press(Key::Char('q'));
            self.press(Key::Char('s'));
            self.release(Key::Char('q'));
            self.release(Key::Char('s'));
        }
        self.shared.keyboard.typed.extend(codes);
    }

    /// Whether CAPS LOCK is on. The ZX81 has none.
    pub fn has_caps_lock(&self) -> bool {
        !self.family().is_zx81() && self.board.memory.flag(sv::CAPS_LOCK)
    }

    pub fn set_caps_lock(&mut self, is_on: bool) {
        if !self.family().is_zx81() {
            self.board.memory.set_flag(sv::CAPS_LOCK, is_on);
        }
    }
}
