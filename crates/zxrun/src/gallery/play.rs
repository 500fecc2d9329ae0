//! One bounded run with nobody at the keys.

use std::sync::Arc;

use anyhow::Result;
use zx_debug::Input;
use zx_machine::{Key, Machine, Stop};
use zx_model::Hardware;
use zx_session::files::Chosen;
use zx_session::{Config, Ending, Session};

use crate::disk::Disk;
use crate::interrupt;

/// What menus and "press any key" most often take. SPACE is left out because it is the ZX81's BREAK.
const KEYS: [Key; 6] = [Key::Char('1'), Key::Enter, Key::Char('y'), Key::Char('s'), Key::Char('0'), Key::Char('n')];
/// What games take to choose the keyboard and to start.
const CODE_KEYS: [Key; 6] =
    [Key::Char('1'), Key::Char('0'), Key::Enter, Key::Char(' '), Key::Char('s'), Key::Char('n')];
const MAX_KEYS_FOR_PAUSES: usize = 12;
const SECONDS_BETWEEN_KEYS: u64 = 3;
/// Digits suit both a number and a string.
const ANSWERS: [&str; 8] = ["1", "5", "2", "10", "3", "1", "4", "2"];
const MAX_LOADS: u32 = 32;
/// Far more than any of the machines can do.
const STEPS_A_SECOND: u64 = 10_000;
/// The last screen is shown unless an earlier one was this many times as full.
const MUCH_FULLER: usize = 4;

pub struct Played {
    pub ending: Ending,
    pub session: Session,
    /// The machine before it ran.
    pub start: Machine,
    /// The machine at an earlier moment, if that makes a better picture.
    pub earlier: Option<Machine>,
    /// The machine as it was when a key was first pressed with something on the screen.
    pub opening: Option<Machine>,
    /// Machine code ran to the end, and for the second half of its time the screen was of one colour.
    pub has_stayed_blank: bool,
}

/// The options of a run that nobody watches.
fn unattended(seconds: u64) -> Config {
    let answers = ANSWERS.map(String::from).into();
    Config { allows_stand_in_bytes: true, answers, steps: Some(seconds * STEPS_A_SECOND), ..Config::default() }
}

pub fn play(chosen: &Chosen, seconds: u64, machine: Option<Hardware>) -> Result<Played> {
    let suits = |named: &Hardware| chosen.item.family(Some(named.family())).ok() == Some(named.family());
    let config = Config { machine: machine.filter(suits), ..unattended(seconds) };
    let mut session = Session::new(Some(chosen), &config, Arc::new(Disk::ReadOnly))?;
    let start = session.machine().clone();
    let is_picture = chosen.choice.as_ref().is_some_and(|choice| choice.is_picture);
    let mut keys = KEYS.into_iter().cycle().map(Input::Tap);
    let mut code_keys = CODE_KEYS.into_iter().cycle();
    let (mut second, mut pauses, mut most, mut fullest) = (1, 0, 0, None);
    let (hertz, mut last_shown) = (session.machine().hertz(), 0);
    let mut opening = None;
    let ending = loop {
        if interrupt::requested() {
            break Ending::Interrupted;
        }
        session.set_time_limit(second * hertz);
        session.carry_on();
        session.tick(&Default::default);
        session.take_messages();
        let filled = filled_cells(session.machine());
        if filled > most {
            most = filled;
            fullest = Some(session.machine().snapshot());
        }
        // One statement can last several seconds.
        let passed = second.max((session.machine().time() - session.machine().loading_time()) / hertz);
        last_shown = if session.machine().is_blank() { last_shown } else { passed };
        let wants_key = match session.stop() {
            None if session.files_loaded() > MAX_LOADS => break Ending::Machine(Stop::Tape),
            None => false,
            Some(Stop::Time) if passed < seconds => {
                let is_due = passed / SECONDS_BETWEEN_KEYS > (second - 1) / SECONDS_BETWEEN_KEYS;
                second = passed + 1;
                is_due
            }
            Some(Stop::Pause) if pauses < MAX_KEYS_FOR_PAUSES && !is_picture => {
                pauses += 1;
                true
            }
            Some(stop) => break Ending::Machine(stop),
        };
        if wants_key && opening.is_none() && !session.machine().is_blank() {
            opening = Some(session.machine().snapshot());
        }
        // A script's keys come only when BASIC looks for one.
        if wants_key && session.machine().processor().is_some() && session.stop() == Some(Stop::Time) {
            let key =
                code_keys.next().filter(|&key| key != Key::Char(' ') || !chosen.family.is_zx81()).unwrap_or(Key::Enter);
            for input in [Input::Press(key), Input::Release(key)] {
                session.input(input);
            }
        } else if wants_key && let Some(key) = keys.next() {
            session.input(key);
        }
    };
    let earlier = fullest.filter(|_| most > MUCH_FULLER * filled_cells(session.machine()));
    let is_in_code = session.machine().processor().is_some() && ending == Ending::Machine(Stop::Time);
    Ok(Played { ending, session, start, earlier, opening, has_stayed_blank: is_in_code && 2 * last_shown < seconds })
}

/// How many cells have ink in them, or other colours than the cell before.
fn filled_cells(machine: &Machine) -> usize {
    let filled_in = |row| {
        let cells: Vec<_> = (0..32).map(|column| machine.display().cell(row, column)).collect();
        let inked = cells.iter().filter(|cell| cell.rows != [0; 8]).count();
        inked.max(cells.windows(2).filter(|pair| pair[0].attribute != pair[1].attribute).count())
    };
    (0..24).map(filled_in).sum()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use zx_session::MemoryStorage;

    use super::*;

    /// A run that is given the gallery's answers, and its keys at the same times, but is never cut into seconds.
    fn run(chosen: &Chosen, seconds: u64) -> Session {
        let config = unattended(seconds);
        let mut session = Session::new(Some(chosen), &config, Arc::new(MemoryStorage::default())).unwrap();
        session.set_time_limit(seconds * chosen.family.hardware().spec().hertz);
        let mut keys = KEYS.into_iter().cycle().take(MAX_KEYS_FOR_PAUSES);
        while session.run() == Ending::Machine(Stop::Pause)
            && let Some(key) = keys.next()
        {
            session.input(Input::Tap(key));
        }
        session
    }

    #[test]
    fn every_case_leaves_the_same_memory_as_a_run() {
        let empty = tempfile::tempdir().unwrap();
        for case in zx_cases::all() {
            let config = Config { machine: case.machine.parse().ok(), ..Config::default() };
            let mut chosen = Chosen::new(Path::new("a.bas"), case.listing.into(), &config).unwrap();
            chosen.folder = Some(Arc::new(zx_session::files::Shelf::of_folder(empty.path(), Arc::new(Disk::ReadOnly))));
            let (played, ran) =
                (play(&chosen, SECONDS_BETWEEN_KEYS, None).unwrap(), run(&chosen, SECONDS_BETWEEN_KEYS));
            let [played, ran] = [&played.session, &ran].map(|session| session.machine().memory());
            let differences: Vec<_> = (0..played.len()).filter(|&at| played[at] != ran[at]).collect();
            assert_eq!(differences, [0; 0], "{}", case.label);
        }
    }
}
