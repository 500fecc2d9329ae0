//! When a program will have loaded, as a copy of the machine shows by running ahead.
//!
//! A POKE that comes too soon is loaded over, or spoils a game that has yet to unpack itself. One that comes too late
//! misses the start of the game.

use zx_board::probe::Location;
use zx_machine::{Limit, Machine, Stop};

/// A program has loaded once it has left the tape alone for this many seconds.
const QUIET_SECONDS: u64 = 15;
const LONGEST_LOADING_SECONDS: u64 = 1800;
/// An address is being unpacked if most of this many bytes around it change.
const SURROUNDINGS: u16 = 64;
/// The last frame of loading is run again in steps of this many T-states.
const FINE_STEP: u64 = 16;

/// It changes whenever a loader reads the tape.
pub fn tape_state(machine: &Machine) -> (usize, u64) {
    let board = machine.board();
    (board.deck.position(), board.deck.time_reading(board.clock))
}

fn surroundings(machine: &Machine, at: Location) -> impl Iterator<Item = u8> {
    let first = Location::new(at.address.saturating_sub(SURROUNDINGS / 2), at.bank);
    (0..SURROUNDINGS).map(move |offset| machine.board().read_at(first.plus(offset)))
}

fn differences(one: impl Iterator<Item = u8>, other: &[u8]) -> usize {
    one.zip(other).filter(|(one, other)| one != *other).count()
}

/// Runs a copy for a while. Returns false if it can go no further by itself.
fn run_for(machine: &mut Machine, t_states: u64) -> bool {
    let before = machine.time();
    machine.run_without_saving(Limit { time: before + t_states, ..Limit::NONE }) == Stop::Time
        && machine.time() > before
}

/// The machine's time when the tape has been read, and the bytes at these places have been unpacked.
pub fn time_when_loaded(machine: &Machine, places: &[Location]) -> u64 {
    let mut copy = machine.snapshot();
    copy.disarm();
    let second = machine.hertz();
    let read = |machine: &Machine| Vec::from_iter(places.iter().map(|&at| Vec::from_iter(surroundings(machine, at))));
    // The machine before the last frame in which the tape was read, and the time when the last place was unpacked.
    let mut before_last_read = None;
    let mut unpacked = machine.time();
    let mut settled = read(&copy);
    let mut is_unpacked = vec![false; places.len()];
    let mut last_read = machine.time();
    let mut goes_on = true;
    while goes_on
        && copy.time() < (last_read + QUIET_SECONDS * second).min(machine.time() + LONGEST_LOADING_SECONDS * second)
    {
        let before = copy.board().deck.has_more().then(|| copy.snapshot());
        let tape = tape_state(&copy);
        goes_on = run_for(&mut copy, machine.frame());
        if tape_state(&copy) != tape {
            last_read = copy.time();
            before_last_read = before.or(before_last_read);
            settled = read(&copy);
            is_unpacked.fill(false);
            continue;
        }
        for (index, &at) in places.iter().enumerate().filter(|_| copy.processor().is_some()) {
            let is_rewritten = 2 * differences(surroundings(&copy, at), &settled[index]) > SURROUNDINGS.into();
            // Only the first change counts, since a game goes on changing its screen and its tables.
            if is_rewritten && !std::mem::replace(&mut is_unpacked[index], true) {
                unpacked = copy.time() + machine.frame();
            }
        }
    }
    unpacked.max(before_last_read.map_or(0, |before| end_of_reading(before, last_read)))
}

/// The time at which the tape is last read, which is by `latest`.
fn end_of_reading(mut machine: Machine, latest: u64) -> u64 {
    let mut end = machine.time();
    let mut goes_on = true;
    while goes_on && machine.time() < latest {
        let tape = tape_state(&machine);
        goes_on = run_for(&mut machine, FINE_STEP);
        end = if tape_state(&machine) == tape { end } else { machine.time() };
    }
    end
}
