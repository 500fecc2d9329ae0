//! Fits the table in src/cost.rs to the times recorded in tests/cases. See docs/reference/timing.md.
//!
//! Prints the worst cases and the new table; with `--write`, puts the table into src/cost.rs instead.

#[path = "../../tests/machine/recorded.rs"]
mod recorded;
mod solve;

use std::fs;

use zx_machine::Machine;
use zx_model::Family;

use recorded::Case;
use solve::{Equation, solve};

const TABLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/basic/cost.rs");
/// A report waits for the next frame, so a shorter run tells little. The timing cases end with none.
const SHORTEST: f64 = 0.15;
/// Large enough that the clock's rounding is lost in it.
const NUDGE: u32 = 100;
/// The stretches multiply the other rows, so one round of a linear fit does not settle.
const ROUNDS: usize = 3;
/// Cases that are out by more are listed.
const NOTABLE: f64 = 0.02;

fn main() -> std::io::Result<()> {
    let is_writing = match std::env::args().nth(1).as_deref() {
        None => false,
        Some("--write") => true,
        Some(_) => return Err(std::io::Error::other("usage: fit [--write]")),
    };
    let mut cases = Vec::new();
    // Tapes need a deck, and machine code keeps its own time but for the services, which the timing cases isolate.
    for topic in zx_cases::topics()
        .iter()
        .filter(|topic| !["tape", "services", "code", "128"].iter().any(|it| topic.contains(it)))
    {
        cases.extend(recorded::read(topic).into_iter().filter(|case| topic == "timing" || case.seconds >= SHORTEST));
    }
    cases.sort_by(|a, b| a.label.cmp(&b.label));
    let columns = [Family::Zx81, Family::Spectrum, Family::Ts2068].map(|family| fit(family, &cases));
    let names = Machine::new(Family::Zx81).costs();
    let rewrite = |line: &str| match names.iter().position(|(name, _)| line.starts_with(&format!("    {name} "))) {
        Some(row) => format!("    {} {} {} {},\n", names[row].0, columns[0][row], columns[1][row], columns[2][row]),
        None => format!("{line}\n"),
    };
    let source: String = fs::read_to_string(TABLE)?.lines().map(rewrite).collect();
    if is_writing {
        return fs::write(TABLE, source);
    }
    print!("{source}");
    Ok(())
}

fn fit(family: Family, cases: &[Case]) -> Vec<u32> {
    let present: Vec<u32> = Machine::new(family).costs().iter().map(|&(_, cost)| cost).collect();
    // A case that depends on the font, which is not the recorded one here, may go another way.
    let is_usable = |case: &&Case| case.machine.family() == family && run(case, &present).steps() == case.steps;
    let cases: Vec<&Case> = cases.iter().filter(is_usable).collect();
    let fitted = (0..ROUNDS).fold(present, |column, _| {
        let equations: Vec<Equation> = cases.iter().map(|case| equation(case, &column)).collect();
        solve(&equations, &column)
    });

    let mut errors: Vec<(f64, &str)> =
        cases.iter().map(|case| (case.error(&run(case, &fitted)), &*case.label)).collect();
    errors.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
    eprintln!("{family:?}: {} cases, median error {:.2}%", errors.len(), 100.0 * errors[errors.len() / 2].0.abs());
    let notable = errors.iter().take_while(|(error, _)| error.abs() > NOTABLE);
    for (error, label) in notable {
        eprintln!("{:+8.1}% {label}", 100.0 * error);
    }
    fitted
}

fn run(case: &Case, column: &[u32]) -> Machine {
    let mut machine = case.machine.clone();
    machine.set_costs(column);
    case.run(machine, u64::MAX)
}

/// Time spent working is linear in each cost, so one nudge of each gives its slope.
fn equation(case: &Case, present: &[u32]) -> Equation {
    let busy = |machine: &Machine| (machine.time() - machine.idle_time()) as f64;
    let base = run(case, present);
    let family = case.machine.family();
    let wanted = case.seconds * family.hardware().spec().hertz as f64;
    // A wait for the next frame blurs the time by up to that much.
    let tolerance =
        wanted / 100.0 + if base.idle_time() > 0 { family.hardware().spec().frame() as f64 / 2.0 } else { 0.0 };
    let added = |rows: std::ops::Range<usize>| {
        let mut nudged = present.to_vec();
        // The nudges are unequal, so that a saving and a cost in one group do not cancel.
        for (place, cost) in nudged[rows].iter_mut().enumerate() {
            *cost += NUDGE << place;
        }
        busy(&run(case, &nudged)) - busy(&base)
    };
    let mut slopes = vec![0.0; present.len()];
    // A case uses few of the rows, so most groups are dismissed in one run.
    for first in (0..present.len()).step_by(6) {
        let group = first..present.len().min(first + 6);
        if added(group.clone()) != 0.0 {
            for row in group {
                slopes[row] = added(row..row + 1) / f64::from(NUDGE) / tolerance;
            }
        }
    }
    Equation { slopes, excess: (base.time() as f64 - wanted) / tolerance }
}
