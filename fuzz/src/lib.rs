//! What the fuzz targets share.

use std::hint::black_box;

use zx_machine::{Key, Limit, Machine, Stop};
use zx_model::Family;

/// Enough to get well into a program, yet few enough for many runs a second. The time is in T-states.
const LIMIT: Limit = Limit { steps: 500, time: 35_000_000, ..Limit::NONE };
const ANSWERS: [&str; 4] = ["1", "Y", "25", ""];

/// A machine with a scripted keyboard, so that a run depends on nothing but the input.
pub fn machine(family: Family) -> Machine {
    let mut machine = Machine::new(family);
    machine.script(&[Key::Char('y'), Key::Char('1'), Key::Enter, Key::Char('5'), Key::Char('n'), Key::Enter]);
    machine
}

/// Runs a started machine to its limit, answering its first INPUTs, and then looks at it as a host would.
pub fn run(mut machine: Machine) {
    let mut stop = machine.run_without_saving(LIMIT);
    for answer in ANSWERS {
        if stop == Stop::Input {
            let codes = zx_listing::encode_answer(machine.family(), answer).expect("every machine has these keys");
            machine.answer(&codes);
            stop = machine.run_without_saving(LIMIT);
        }
    }
    black_box((machine.screen_text(), machine.display().printer_text(), machine.wanted_file()));
    black_box((machine.program(), machine.variables()));
}
