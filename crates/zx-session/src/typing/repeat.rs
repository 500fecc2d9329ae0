//! The repeating of a held key.

use std::time::Duration;

use zx_machine::Key;

use crate::action::Action;

const DELAY: Duration = Duration::from_millis(500);
const PERIOD: Duration = Duration::from_millis(40);

/// The held key, and when it is next due.
#[derive(Default)]
pub struct Repeat(Option<(Key, Duration)>);

impl Repeat {
    pub fn observe(&mut self, action: Action, now: Duration) {
        match action {
            // This is one of the repeats.
            Action::Press(key) if self.0.is_some_and(|(held, _)| held == key) => {}
            Action::Press(key @ (Key::Char(_) | Key::Delete | Key::Left | Key::Right)) => {
                self.0 = Some((key, now + DELAY));
            }
            // Releasing a shift ends the repeat, or the key would go on repeating with another meaning.
            Action::Release(Key::CapsShift | Key::SymbolShift) => self.0 = None,
            Action::Release(key) if self.0.is_some_and(|(held, _)| held != key) => {}
            _ => self.0 = None,
        }
    }

    pub fn due(&mut self, now: Duration) -> Option<Action> {
        let (key, due) = self.0.as_mut().filter(|(_, due)| *due <= now)?;
        *due = now + PERIOD;
        Some(Action::Press(*key))
    }
}
