//! Trying each key on a copy of the machine, a frame at a time.

use zx_machine::{Key, Limit, Machine, Stop};

use super::layout::STICK;
use super::listed::listed_keys;
use super::scene::{CELLS, Scene, Spot};

/// The frames after which the screens are compared, for a quick game.
pub const LOOKS: [u64; 8] = [2, 4, 6, 9, 13, 18, 24, 32];
/// The key is down for this many of those looks. Some menus act only once it is up.
pub const HELD_LOOKS: usize = 6;
/// Frames in which the player's own keys come up.
const SETTLING: u64 = 10;

/// Menus list their keys in this order.
const CHARACTERS: &str = "1234567890abcdefghijklmnopqrstuvwxyz ";
pub const CURSOR_KEYS: [Key; 4] = [Key::Up, Key::Down, Key::Left, Key::Right];

/// What came of holding one key.
pub struct Trial {
    pub key: Key,
    /// How the screen differed at each look.
    pub looks: Vec<Vec<Spot>>,
    /// The direction in which the view had gone at each look, if it had.
    pub scrolls: [Option<usize>; LOOKS.len()],
    /// At how many looks the screen had changed since the one before.
    pub changes: usize,
    /// The last screen was much like the one at the start.
    pub has_stayed: bool,
    /// The program came to an end.
    pub has_ended: bool,
}

/// A copy of the machine, on its way through the looks.
struct Copy {
    machine: Machine,
    frames: u64,
    trial: Trial,
    last: Option<Scene>,
}

pub struct Survey {
    origin: Machine,
    settling: u64,
    /// How many times as long as [`LOOKS`] each trial is.
    stretch: u64,
    copy: Option<Copy>,
    /// What the untouched copy showed at each look, with its colours.
    plain: Vec<(Scene, Vec<[u16; 8]>)>,
    /// The untouched copy's own trial, once that is over.
    pub untouched: Option<Trial>,
    /// The keys that are yet to be tried, the next one last.
    untried: Vec<Key>,
    pub trials: Vec<Trial>,
    /// The keys that a BASIC program with an INKEY$ names.
    pub listed: Vec<Key>,
}

/// Returns whether the program goes on.
fn run_frame(machine: &mut Machine) -> bool {
    // A machine that begins to wait stops early.
    const MOST_STOPS: usize = 16;
    let time = machine.time() + machine.frame();
    let unseen_until = if machine.family().is_zx81() { 0 } else { u64::MAX / 2 };
    for _ in 0..MOST_STOPS {
        if machine.run_without_saving(Limit { time, unseen_until, ..Limit::NONE }) != Stop::Time {
            return false;
        }
        if machine.time() >= time {
            break;
        }
    }
    true
}

/// The key to press for this one, such that it cannot be BREAK.
pub fn harmless(key: Key) -> Key {
    if key == Key::Char(' ') { Key::HarmlessSpace } else { key }
}

impl Survey {
    /// A patient survey gives each key three times as long.
    pub fn new(machine: &Machine, is_patient: bool) -> Survey {
        let mut origin = machine.snapshot();
        origin.disarm();
        origin.probe_mut().marks = None;
        origin.probe_mut().tally = None;
        origin.release_all();
        origin.set_speed(1);
        let stretch = match (machine.is_in_programs_code(), machine.family().is_zx81()) {
            (true, false) => 1,
            (true, true) => 2,
            (false, false) => 3,
            (false, true) => 5,
        };
        let (listed, has_inkey) = listed_keys(machine);
        Survey {
            origin,
            settling: SETTLING,
            stretch: if is_patient { 3 * stretch } else { stretch },
            copy: None,
            plain: Vec::new(),
            untouched: None,
            untried: Vec::new(),
            trials: Vec::new(),
            listed: if has_inkey { listed } else { Vec::new() },
        }
    }

    pub fn is_done(&self) -> bool {
        self.untouched.is_some() && self.copy.is_none() && self.untried.is_empty()
    }

    /// Runs one copy for one frame.
    pub fn step(&mut self) {
        if self.settling > 0 {
            self.settling -= 1;
            run_frame(&mut self.origin);
            self.origin.take_key_reads();
            return;
        }
        let mut copy = self.copy.take().unwrap_or_else(|| self.next_copy());
        let trial = &mut copy.trial;
        trial.has_ended = trial.has_ended || !run_frame(&mut copy.machine);
        copy.frames += 1;
        if copy.frames == LOOKS[trial.looks.len()] * self.stretch {
            self.look(&mut copy);
        }
        // Every key would change an INPUT, so the trials end before one.
        let is_over = match self.untouched {
            None => self.plain.len() == LOOKS.len() || copy.machine.answer_in_hand().is_some(),
            Some(_) => copy.trial.looks.len() == self.plain.len(),
        };
        match (is_over, &self.untouched) {
            (false, _) => self.copy = Some(copy),
            (true, Some(_)) => self.trials.push(copy.trial),
            (true, None) => {
                self.list_keys(&mut copy.machine);
                self.untouched = Some(copy.trial);
            }
        }
    }

    fn next_copy(&mut self) -> Copy {
        let mut machine = self.origin.clone();
        let key = self.untried.pop();
        if let Some(key) = key {
            machine.press(harmless(key));
        }
        let trial = Trial {
            key: key.unwrap_or(Key::Break),
            looks: Vec::new(),
            scrolls: [None; LOOKS.len()],
            changes: 0,
            has_stayed: false,
            has_ended: false,
        };
        Copy { machine, frames: 0, trial, last: None }
    }

    fn look(&mut self, Copy { machine, trial, last, .. }: &mut Copy) {
        let scene = Scene::of(machine);
        if self.untouched.is_none() {
            self.plain.push((scene.clone(), scene.colours()));
        }
        let (plain, colours) = &self.plain[trial.looks.len()];
        let spots = scene.spots(plain, colours);
        trial.scrolls[trial.looks.len()] = scene.scroll(plain, &spots);
        trial.looks.push(spots);
        // A key takes a little while to act.
        trial.changes += usize::from(trial.looks.len() > 3 && last.as_ref() != Some(&scene));
        trial.has_stayed = scene.cells_unlike(&self.plain[0].0) < CELLS / 12;
        *last = Some(scene);
        if trial.looks.len() == HELD_LOOKS {
            machine.release_all();
        }
    }

    /// Leaves out the keys that the untouched copy never read.
    fn list_keys(&mut self, untouched: &mut Machine) {
        if self.plain.is_empty() {
            return;
        }
        let family = untouched.family();
        let mut reads = untouched.take_key_reads();
        if family.is_zx81() || !untouched.is_in_programs_code() || !self.origin.is_in_programs_code() {
            reads.rows = 0xFF;
        }
        let mut keys = Vec::from_iter(CHARACTERS.chars().map(Key::Char));
        keys.extend([Key::Enter, Key::CapsShift, if family.is_zx81() { Key::Char('.') } else { Key::SymbolShift }]);
        keys.extend(CURSOR_KEYS);
        keys.extend(STICK);
        for &key in &self.listed {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        self.untried = keys.into_iter().rev().filter(|&key| reads.includes(key, family)).collect();
    }
}
