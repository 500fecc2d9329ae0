//! From keys that go down and up to the codes that an editor takes.

use zx_machine::{Key, KeyMode};
use zx_model::Family;

use super::command::{self, Command, INVERSE, INVERSE_VIDEO, TRUE_VIDEO};
use crate::action::{Action, Edit};

const BLOCKS: std::ops::Range<u8> = 128..144;
const INVERSE_ZX81: u8 = 0x80;
const GRAPHIC_KEYS: &str = "12345678abcdefghijklmnopqrstu";
const GRAPHIC_KEYS_ZX81: &str = "12345678qwertyasdfgh";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    /// As the machine's own keyboard gives it.
    Code(u8),
    /// What a key of the PC's says. It may be part of a spelled keyword or an escape.
    Text(char),
}

impl Stroke {
    /// There is no code for a character that the machine lacks.
    pub fn code(self, family: Family) -> Option<u8> {
        match self {
            Stroke::Code(code) => Some(code),
            Stroke::Text(typed) => zx_syntax::code_of(family, typed),
        }
    }
}

/// What decides the meaning of a key.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub family: Family,
    pub mode: KeyMode,
    pub has_caps_lock: bool,
    /// The line so far.
    pub before: &'a [u8],
}

impl Cursor<'_> {
    /// Whether a Spectrum's control codes have left inverse video on.
    pub fn is_inverted(&self) -> bool {
        !self.family.is_zx81() && self.before.windows(2).rfind(|pair| pair[0] == INVERSE).is_some_and(|it| it[1] == 1)
    }
}

#[derive(Default)]
pub struct Typist {
    /// A key at the `K` cursor gives a whole keyword, as on the original.
    pub has_keyword_entry: bool,
    pub is_inverse: bool,
    /// Graphics mode was entered by the PC's key for it, after which blocks need no shift.
    has_plain_graphics: bool,
    shifts: Vec<Key>,
}

impl Typist {
    /// Follows the shifts and the way of entry, whoever is to get the keys.
    pub fn observe(&mut self, action: Action) {
        match action {
            Action::Press(shift @ (Key::CapsShift | Key::SymbolShift)) if !self.shifts.contains(&shift) => {
                self.shifts.push(shift);
            }
            Action::Release(key) => self.shifts.retain(|&held| held != key),
            Action::Edit(Edit::Keywords) => self.has_keyword_entry ^= true,
            _ => {}
        }
    }

    pub fn is_shifted(&self) -> bool {
        !self.shifts.is_empty()
    }

    /// What an action types. The editor itself handles the actions that only move about in the line.
    pub fn strokes(&mut self, action: Action, cursor: Cursor<'_>) -> Vec<Stroke> {
        let is_repeated_shift = matches!(action, Action::Press(key) if self.shifts.contains(&key));
        self.observe(action);
        self.has_plain_graphics &= cursor.mode == KeyMode::Graphics;
        match action {
            Action::Press(key) | Action::Click(key) if key != Key::Break && !is_repeated_shift => {
                self.stroke(key, cursor).map_or_else(Vec::new, |stroke| self.inverted(stroke, cursor))
            }
            Action::Edit(Edit::Graphics) => {
                self.has_plain_graphics = true;
                vec![Stroke::Code(command::graphics_key(cursor.family, cursor.mode))]
            }
            Action::Edit(Edit::Inverse) => {
                self.is_inverse ^= true;
                Vec::from_iter((!self.is_inverse && cursor.is_inverted()).then_some(Stroke::Code(TRUE_VIDEO)))
            }
            _ => Vec::new(),
        }
    }

    fn stroke(&self, key: Key, Cursor { family, mode, has_caps_lock, .. }: Cursor<'_>) -> Option<Stroke> {
        let shifts = Vec::from_iter(self.shifts.iter().copied().filter(|shift| shift.exists_on(family)));
        let is_bare = shifts.is_empty();
        let capital = |typed: char| if has_caps_lock { typed.to_ascii_uppercase() } else { typed };
        let code = match (key, mode) {
            (Key::Char(typed), KeyMode::Graphics) if is_bare && self.has_plain_graphics => {
                let (keys, shifts): (_, &[Key]) =
                    if family.is_zx81() { (GRAPHIC_KEYS_ZX81, &[Key::CapsShift]) } else { (GRAPHIC_KEYS, &[]) };
                if !keys.contains(typed.to_ascii_lowercase()) {
                    return Some(Stroke::Text(capital(typed)));
                }
                key.code_with(family, shifts, mode)?
            }
            (Key::Char(typed), KeyMode::Letters) if is_bare => return Some(Stroke::Text(capital(typed))),
            // A sign has a key of its own on the PC, and there it hides no graphic.
            (Key::Char(sign), KeyMode::Graphics) if is_bare && !sign.is_ascii_alphanumeric() => {
                zx_syntax::code_of(family, sign)? | if family.is_zx81() { INVERSE_ZX81 } else { 0 }
            }
            (Key::Char(sign), KeyMode::Keywords) if is_bare && !sign.is_ascii_alphabetic() => {
                return Some(Stroke::Text(sign));
            }
            (Key::Enter, _) if self.has_plain_graphics => command::code_of(family, key),
            (Key::Delete | Key::Left | Key::Right | Key::Up | Key::Down | Key::Edit, _) if is_bare => {
                command::code_of(family, key)
            }
            _ => key.code_with(family, &shifts, mode)?,
        };
        Some(Stroke::Code(if has_caps_lock { code.to_ascii_uppercase() } else { code }))
    }

    /// The ZX81 has inverse characters. The Spectrum has opposite blocks, and for the rest a pair of control codes,
    /// which are kept inside the quotes.
    fn inverted(&self, stroke: Stroke, cursor: Cursor<'_>) -> Vec<Stroke> {
        let family = cursor.family;
        let is_inverted = cursor.is_inverted();
        let code = stroke.code(family);
        let (stroke, wants_inverse) = match code.filter(|_| self.is_inverse).map(|code| Command::of(family, code)) {
            Some(Command::Store(code)) if family.is_zx81() && code & 0x40 == 0 => {
                (Stroke::Code(code ^ INVERSE_ZX81), false)
            }
            Some(_) if family.is_zx81() => (stroke, false),
            Some(Command::Store(block)) if BLOCKS.contains(&block) => (Stroke::Code(block ^ 15), false),
            Some(Command::Store(code)) => (stroke, code != b'"'),
            Some(Command::Editing(Key::Enter)) => (stroke, false),
            _ => (stroke, is_inverted),
        };
        let switch = Stroke::Code(if wants_inverse { INVERSE_VIDEO } else { TRUE_VIDEO });
        if wants_inverse == is_inverted { vec![stroke] } else { vec![switch, stroke] }
    }
}
