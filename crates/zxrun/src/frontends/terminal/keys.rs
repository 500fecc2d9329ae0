//! Presses and releases, out of a terminal that may report only characters.

use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use zx_machine::Key;
use zx_session::{Action, Host};

/// How long a key with no release to come stays down: longer than the period of any usual auto-repeat.
const HOLD: Duration = Duration::from_millis(120);
/// Characters closer than this were sent together, not repeated.
const BURST: Duration = Duration::from_millis(10);
/// The longest that a keyboard waits before it starts to repeat.
const REPEAT_DELAY: Duration = Duration::from_millis(750);

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Recipient {
    Prompt,
    /// A program in INPUT or PAUSE, where a lost letter is worse than a broken hold.
    Waiting,
    #[default]
    Running,
}

/// The latest key that has no release to come.
struct Timed {
    key: Key,
    heard: Instant,
    is_down: bool,
    /// Whether it last came again after what may have been the delay before auto-repeat.
    came_after_delay: bool,
    /// How many times running it has come at the pace of auto-repeat.
    streak: u32,
    is_repeating: bool,
}

#[derive(Default)]
pub struct KeyTracker {
    timed: Option<Timed>,
    /// Keys whose release the terminal will report.
    down: Vec<Key>,
    /// Known by asking the terminal, or else from the first release or marked repeat that comes.
    reports_releases: bool,
    is_turbo: bool,
}

impl KeyTracker {
    pub fn hear(&mut self, event: KeyEvent, recipient: Recipient, now: Instant) -> Vec<Action> {
        if event.kind != KeyEventKind::Press {
            self.expect_releases();
        }
        match (translate(event), event.kind) {
            (Some(Action::Press(key)), KeyEventKind::Release) => self.release(key),
            (_, KeyEventKind::Release) => Vec::new(),
            (Some(Action::Press(key)), _) if recipient == Recipient::Prompt => {
                [self.release_all(), vec![Action::Press(key), Action::Release(key)]].concat()
            }
            (Some(Action::Press(key)), _) if self.will_report(key) => self.press(key),
            (Some(Action::Press(key)), _) => self.press_for_a_time(key, recipient, now),
            (Some(Action::Turbo(_)), KeyEventKind::Press) => {
                self.is_turbo ^= true;
                vec![Action::Turbo(self.is_turbo)]
            }
            (
                Some(
                    Action::Turbo(_)
                    | Action::Screenshot
                    | Action::Record
                    | Action::Mute
                    | Action::SaveState
                    | Action::Pause,
                ),
                KeyEventKind::Repeat,
            ) => Vec::new(),
            // Each repeat of the key goes back a little.
            (Some(Action::Rewind(_)), _) => vec![Action::Rewind(true), Action::Rewind(false)],
            (action, _) => Vec::from_iter(action),
        }
    }

    /// From now on a key stays down until the terminal says otherwise, and so does one that is down already.
    pub fn expect_releases(&mut self) {
        self.reports_releases = true;
        if let Some(&Timed { key, is_down: true, .. }) = self.timed.as_ref()
            && self.will_report(key)
        {
            self.timed = None;
            self.down.push(key);
        }
    }

    /// Lets go of a key that has not come again.
    pub fn expire(&mut self, now: Instant) -> Option<Action> {
        self.timed.as_ref().filter(|timed| now - timed.heard >= HOLD)?;
        self.lift_timed()
    }

    pub fn release_all(&mut self) -> Vec<Action> {
        self.lift_timed().into_iter().chain(self.down.drain(..).map(Action::Release)).collect()
    }

    /// The kitty protocol leaves out the releases of Enter and Backspace, and composed characters have none.
    fn will_report(&self, key: Key) -> bool {
        self.reports_releases && !matches!(key, Key::Enter | Key::Delete | Key::Char('\u{80}'..))
    }

    fn press(&mut self, key: Key) -> Vec<Action> {
        if self.down.contains(&key) {
            return Vec::new();
        }
        self.down.push(key);
        self.lift_timed().into_iter().chain([Action::Press(key)]).collect()
    }

    fn release(&mut self, key: Key) -> Vec<Action> {
        // If Shift changed meanwhile, the key comes up as another character than it went down as.
        let is_stray = matches!(key, Key::Char(_)) && !self.down.contains(&key);
        let is_meant = |down: &mut Key| *down == key || (is_stray && matches!(down, Key::Char(_)));
        self.down.extract_if(.., is_meant).map(Action::Release).collect()
    }

    fn lift_timed(&mut self) -> Option<Action> {
        let timed = self.timed.as_mut().filter(|timed| timed.is_down)?;
        timed.is_down = false;
        timed.is_repeating = false;
        Some(Action::Release(timed.key))
    }

    /// A key that comes again is a new press, unless its rhythm shows it to be auto-repeat.
    fn press_for_a_time(&mut self, key: Key, recipient: Recipient, now: Instant) -> Vec<Action> {
        let mut streak = 0;
        let mut came_after_delay = false;
        if let Some(timed) = self.timed.as_mut().filter(|timed| timed.key == key) {
            let gap = now - std::mem::replace(&mut timed.heard, now);
            came_after_delay = (HOLD..REPEAT_DELAY).contains(&gap);
            if timed.is_down && (BURST..HOLD).contains(&gap) {
                streak = timed.streak + 1;
                timed.is_repeating |= match recipient {
                    Recipient::Running => timed.came_after_delay || streak >= 3,
                    Recipient::Prompt | Recipient::Waiting => streak >= 8,
                };
            }
            if timed.is_repeating {
                return Vec::new();
            }
        }
        let lifted = self.lift_timed();
        self.timed = Some(Timed { key, heard: now, is_down: true, came_after_delay, streak, is_repeating: false });
        lifted.into_iter().chain([Action::Press(key)]).collect()
    }
}

fn translate(event: KeyEvent) -> Option<Action> {
    // Windows reports AltGr as Ctrl with Alt.
    let is_control = event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
    let name = match event.code {
        KeyCode::Char(character) if !is_control => return Some(Action::Press(Key::Char(character))),
        KeyCode::Char('j' | 'm') => "Enter".to_owned(),
        KeyCode::Char('h') => "Backspace".to_owned(),
        KeyCode::Char(letter @ 'a'..='z') => format!("Ctrl-{}", letter.to_ascii_uppercase()),
        KeyCode::F(number) => format!("F{number}"),
        KeyCode::PageUp => "PgUp".to_owned(),
        KeyCode::PageDown => "PgDn".to_owned(),
        // The other keys have the same names in crossterm as in the bindings.
        code => format!("{code:?}"),
    };
    let shifted = Host::Terminal.action_for(&format!("Shift-{name}"));
    shifted.filter(|_| event.modifiers == KeyModifiers::SHIFT).or_else(|| Host::Terminal.action_for(&name))
}

#[cfg(test)]
mod tests {
    use super::*;

    const A: Key = Key::Char('a');
    const TAP: [Action; 2] = [Action::Press(A), Action::Release(A)];

    fn event(character: char, kind: KeyEventKind) -> KeyEvent {
        KeyEvent::new_with_kind(KeyCode::Char(character), KeyModifiers::NONE, kind)
    }

    /// What comes of an `a` at each of these milliseconds.
    fn typed(recipient: Recipient, times: impl IntoIterator<Item = u64>) -> Vec<Action> {
        let mut keys = KeyTracker::default();
        let start = Instant::now();
        let mut actions = Vec::new();
        for now in times.into_iter().map(|time| start + Duration::from_millis(time)) {
            actions.extend(keys.expire(now));
            actions.extend(keys.hear(event('a', KeyEventKind::Press), recipient, now));
        }
        actions.extend(keys.expire(start + Duration::from_secs(60)));
        actions
    }

    #[test]
    fn auto_repeat_is_one_long_press() {
        for period in [25, 33, 90] {
            assert_eq!(typed(Recipient::Running, [0].into_iter().chain((500..3000).step_by(period))), TAP.repeat(2));
        }
    }

    #[test]
    fn doubled_letters_are_all_pressed() {
        assert_eq!(typed(Recipient::Running, [0, 70]), TAP.repeat(2));
        assert_eq!(typed(Recipient::Running, [0; 20]), TAP.repeat(20));
        assert_eq!(typed(Recipient::Waiting, [0, 160, 250, 330, 420, 500]), TAP.repeat(6));
        assert_eq!(typed(Recipient::Prompt, (0..600).step_by(30)), TAP.repeat(20));
    }

    #[test]
    fn reported_releases_are_believed() {
        let mut keys = KeyTracker::default();
        let now = Instant::now();
        let mut hear = |character, kind| keys.hear(event(character, kind), Recipient::Running, now);
        assert_eq!(hear('x', KeyEventKind::Release), []);
        assert_eq!(hear('a', KeyEventKind::Press), [Action::Press(A)]);
        assert_eq!(hear('!', KeyEventKind::Press), [Action::Press(Key::Char('!'))]);
        assert_eq!(hear('a', KeyEventKind::Repeat), []);
        assert_eq!(hear('a', KeyEventKind::Release), [Action::Release(A)]);
        assert_eq!(hear('1', KeyEventKind::Release), [Action::Release(Key::Char('!'))]);
        hear('a', KeyEventKind::Press);
        assert_eq!(keys.expire(now + 10 * HOLD), None);
    }

    #[test]
    fn a_marked_repeat_holds_a_key_that_was_timed() {
        let mut keys = KeyTracker::default();
        let now = Instant::now();
        let mut hear = |kind| keys.hear(event('a', kind), Recipient::Running, now);
        assert_eq!([KeyEventKind::Press, KeyEventKind::Repeat, KeyEventKind::Release].map(&mut hear).concat(), TAP);
    }

    #[test]
    fn every_binding_has_a_key_that_reaches_it() {
        use KeyCode::*;
        let named = [Enter, Backspace, Left, Right, Up, Down, Esc, Home, End, Delete, PageUp, PageDown, Insert, Tab];
        let plain = named.into_iter().chain([Pause]).chain((2..=12).map(F)).map(KeyEvent::from);
        let mut events = Vec::from_iter(plain);
        events.extend("scdq".chars().map(|letter| KeyEvent::new(Char(letter), KeyModifiers::CONTROL)));
        events.extend([2, 5, 11].map(|number| KeyEvent::new(F(number), KeyModifiers::SHIFT)));
        let mut reached = Vec::from_iter(events.into_iter().map(|event| format!("{:?}", translate(event).unwrap())));
        let mut bound = Vec::from_iter(Host::Terminal.bindings().map(|(_, action)| format!("{action:?}")));
        reached.sort();
        bound.sort();
        assert_eq!(reached, bound);
    }

    #[test]
    fn pasted_line_ends_are_newlines() {
        assert_eq!(Action::pasted("a\r\nb\rc\n"), Vec::from_iter("a\nb\nc\n".chars().map(Action::Paste)));
    }
}
