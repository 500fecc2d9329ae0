//! The machine, through its public items.

mod keyboard;
mod plain;
mod prompt;
mod recorded;
mod replay;
mod sabotage;
mod timing;

use zx_machine::{Limit, Machine, Stop};
use zx_model::Family;

/// A live machine that has been told to RUN `source`.
fn running(family: Family, source: &str) -> Machine {
    let mut machine = Machine::new(family);
    for line in zx_listing::read(source.as_bytes(), Some(family)).unwrap().lines {
        machine.enter_line(line.number, &line.tokens).unwrap();
    }
    machine.start();
    machine
}

/// Runs for some frames, one at a time, as a window does.
fn run_frames(machine: &mut Machine, frames: u64) -> Stop {
    let end = machine.time() + frames * machine.frame();
    loop {
        let stop = machine.run(Limit { time: end.min(machine.time() + machine.frame()), ..Limit::NONE });
        if stop != Stop::Time || machine.time() >= end {
            return stop;
        }
    }
}

fn report_code(stop: Stop) -> Option<char> {
    match stop {
        Stop::Report(report) => Some(report.code),
        _ => None,
    }
}
