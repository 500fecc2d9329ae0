//! The machine's own shift keys at the prompt. What they give is the machine's to say; here it becomes text or an edit.

use zx_machine::{Key, KeyMode};
use zx_model::Model;
use zx_syntax::Word;

use super::line::{Line, Mode};
use crate::action::{Action, Edit};

/// The keys that the prompt obeys, which a shift and a digit stand for.
const EDITING_KEYS: [Key; 7] = [Key::Enter, Key::Delete, Key::Left, Key::Right, Key::Up, Key::Down, Key::Edit];

const TRUE_VIDEO: u8 = 4;
const INVERSE_VIDEO: u8 = 5;
const CAPS_LOCK: u8 = 6;
const EXTEND: u8 = 14;
const GRAPHICS: u8 = 15;
const PAPER: u8 = 17;
const FLASH: u8 = 18;
const GRAPHICS_ZX81: u8 = 116;
const END_MODE_ZX81: u8 = 120;
const FUNCTION_ZX81: u8 = 121;
/// Two quotes, as one code.
const QUOTE_IMAGE_ZX81: u8 = 192;

#[derive(Default)]
pub struct Shifts {
    held: Vec<Key>,
    /// For one key: the Spectrum's extended mode, or the ZX81's FUNCTION.
    is_extended: bool,
    has_caps_lock: bool,
}

impl Shifts {
    /// Types what a shifted key gives. Returns what is left for the prompt to do.
    pub fn apply(&mut self, action: Action, model: Model, mode: Mode, line: &mut Line) -> Option<Action> {
        let key = match action {
            Action::Press(key) => key,
            Action::Release(key) => {
                self.held.retain(|&held| held != key);
                return None;
            }
            _ => return Some(action),
        };
        if matches!(key, Key::CapsShift | Key::SymbolShift) {
            if self.held.contains(&key) || !key.exists_on(model) {
                return None;
            }
            self.held.push(key);
        } else if key == Key::Break || (self.held.is_empty() && !self.is_extended) {
            self.is_extended = false;
            return Some(match key {
                Key::Char(typed) if self.has_caps_lock => Action::Press(Key::Char(typed.to_ascii_uppercase())),
                _ => action,
            });
        }
        let key_mode = match (self.is_extended, mode.graphics) {
            (true, _) => KeyMode::Extended,
            (false, true) => KeyMode::Graphics,
            (false, false) => KeyMode::Letters,
        };
        let code = key.code_with(model, &self.held, key_mode)?;
        self.interpret(code, model, mode, line)
    }

    /// The modes that are on, for the title.
    pub fn modes(&self) -> [(bool, &'static str); 2] {
        [(self.is_extended, " [extended]"), (self.has_caps_lock, " [caps lock]")]
    }

    /// Keys that come up while a program runs are not reported here.
    pub fn release_all(&mut self) {
        self.held.clear();
    }

    fn interpret(&mut self, code: u8, model: Model, mode: Mode, line: &mut Line) -> Option<Action> {
        let was_extended = std::mem::take(&mut self.is_extended);
        if let Some(key) =
            EDITING_KEYS.into_iter().find(|key| key.code_with(model, &[], KeyMode::Letters) == Some(code))
        {
            return Some(Action::Press(key));
        }
        match (model.is_zx81(), code) {
            (false, EXTEND) | (true, FUNCTION_ZX81) => self.is_extended = !was_extended,
            (true, END_MODE_ZX81) if was_extended => {}
            (false, GRAPHICS) | (true, GRAPHICS_ZX81 | END_MODE_ZX81) => return Some(Action::Edit(Edit::Graphics)),
            (false, CAPS_LOCK) => self.has_caps_lock ^= true,
            (false, TRUE_VIDEO | INVERSE_VIDEO) => {
                return (mode.inverse != (code == INVERSE_VIDEO)).then_some(Action::Edit(Edit::Inverse));
            }
            // One code stands for a colour control and its operand.
            (false, ..TRUE_VIDEO) => line.insert(&zx_listing::write_text(model, &[FLASH + code / 2, code & 1])),
            (false, 16..32) => line.insert(&zx_listing::write_text(model, &[PAPER - (code >> 3 & 1), code & 7])),
            (true, QUOTE_IMAGE_ZX81) => line.insert("\"\""),
            _ => match (Word::from_code(model, code), zx_syntax::character(model, code)) {
                (Some(word), _) => line.insert_word(model, word),
                (None, Some(typed)) if !mode.graphics => return Some(Action::Press(Key::Char(typed))),
                (None, _) => line.insert(&zx_listing::write_text(model, &[code])),
            },
        }
        None
    }
}
