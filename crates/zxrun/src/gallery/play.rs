//! One bounded run with nobody at the keys.

use zx_listing::encode_answer;
use zx_machine::{Key, Limit, Machine, Stop};

use crate::ending::Ending;
use crate::folders::Folders;
use crate::interrupt;
use crate::open::Start;

/// What menus and "press any key" most often take. SPACE is left out because it is the ZX81's BREAK.
const KEYS: [Key; 6] = [Key::Char('1'), Key::Enter, Key::Char('y'), Key::Char('s'), Key::Char('0'), Key::Char('n')];
const MAX_KEYS_FOR_PAUSES: usize = 12;
const SECONDS_BETWEEN_KEYS: u64 = 3;
/// Digits suit both a number and a string.
const ANSWERS: [&str; 8] = ["1", "5", "2", "10", "3", "1", "4", "2"];
const MAX_LOADS: usize = 32;
/// Far more than any of the machines can do.
const STEPS_A_SECOND: u64 = 10_000;
/// The last screen is shown unless an earlier one was this many times as full.
const MUCH_FULLER: usize = 4;

pub struct Played {
    pub ending: Ending,
    pub machine: Machine,
    /// The machine at an earlier moment, if that makes a better picture.
    pub earlier: Option<Machine>,
}

/// `neighbours` is called only if LOAD runs out of tape.
pub fn play(mut machine: Machine, start: Start, seconds: u64, neighbours: impl Fn() -> Folders) -> Played {
    let (model, hertz) = (machine.model(), machine.model().hertz());
    let is_picture = matches!(start, Start::Show(_));
    machine.script(&[]);
    start.apply(&mut machine);
    let mut keys = KEYS.into_iter().cycle();
    let mut answers = ANSWERS.into_iter().filter_map(|answer| encode_answer(model, answer).ok());
    let (mut second, mut pauses, mut loads, mut folders) = (1, 0, 0, None);
    let (mut most, mut fullest) = (0, None);
    let ending = loop {
        if interrupt::requested() {
            break Ending::Interrupted;
        }
        let stop = machine.run(Limit { steps: seconds * STEPS_A_SECOND, time: second * hertz });
        drop(machine.take_saved());
        let filled = filled_cells(&machine);
        if filled > most {
            (most, fullest) = (filled, Some(machine.snapshot()));
        }
        match stop {
            Stop::Time if second < seconds => {
                if second % SECONDS_BETWEEN_KEYS == 0 {
                    keys.by_ref().take(1).for_each(|key| machine.tap(key));
                }
                second += 1;
            }
            Stop::Pause if pauses < MAX_KEYS_FOR_PAUSES && !is_picture => {
                pauses += 1;
                keys.by_ref().take(1).for_each(|key| machine.tap(key));
            }
            Stop::Input if let Some(answer) = answers.next() => machine.answer(&answer),
            Stop::Tape if loads < MAX_LOADS => {
                loads += 1;
                match folders.get_or_insert_with(&neighbours).load(&machine) {
                    Some((_, blocks)) => machine.extend_tape(blocks),
                    None => break Ending::Machine(stop),
                }
            }
            _ => break Ending::Machine(stop),
        }
    };
    let earlier = fullest.filter(|_| most > MUCH_FULLER * filled_cells(&machine));
    Played { ending, machine, earlier }
}

/// How many cells have ink in them, or other colours than the cell before.
fn filled_cells(machine: &Machine) -> usize {
    let filled_in = |row| {
        let cells: Vec<_> = (0..32).map(|column| machine.cell(row, column)).collect();
        let inked = cells.iter().filter(|cell| cell.rows != [0; 8]).count();
        inked.max(cells.windows(2).filter(|pair| pair[0].attribute != pair[1].attribute).count())
    };
    (0..24).map(filled_in).sum()
}
