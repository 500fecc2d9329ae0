//! The table of machine code's routines that `--profile` prints.

use zx_board::probe::{Location, Tally};
use zx_debug::{Debugger, Row};

use super::code;

const HEADING: &str = "routine                          calls      T-states   share    with calls      per call";
const MOST_ROUTINES: usize = 200;
const MOST_STRETCHES: usize = 50;

/// It is empty if no machine code has run, and there is none that could have.
pub fn table(debugger: &Debugger, tally: &Tally) -> Vec<String> {
    let machine = debugger.machine();
    let symbols = debugger.symbols();
    let mut routines = Vec::from_iter(tally.routines());
    routines.sort_by_key(|(routine, _)| (u64::MAX - routine.own, routine.entry));
    let total: u64 = routines.iter().map(|(routine, _)| routine.own).sum();
    let mut lines = Vec::from_iter((!routines.is_empty()).then(|| HEADING.to_owned()));
    for (routine, with_calls) in routines.iter().take(MOST_ROUTINES) {
        let name = code::named(machine, symbols, routine.entry);
        let share = 100.0 * routine.own as f64 / total.max(1) as f64;
        let each = with_calls / routine.calls.max(1);
        let kind = if routine.is_interrupt { "  interrupt" } else { "" };
        let suffix = code::suffix(symbols, symbols.row_around(machine.board(), routine.entry));
        lines.push(format!(
            "{name:27} {:10} {:13} {share:6.1}% {with_calls:13} {each:13}{kind}{suffix}",
            routine.calls, routine.own
        ));
    }
    if routines.len() > MOST_ROUTINES {
        lines.push(format!("and {} more routines", routines.len() - MOST_ROUTINES));
    }
    lines.extend(never_run(debugger, tally));
    lines
}

/// Each stretch of rows whose instructions have not run.
fn never_run(debugger: &Debugger, tally: &Tally) -> Vec<String> {
    let machine = debugger.machine();
    let symbols = debugger.symbols();
    let has_run = |row: &Row| match row.location.bank {
        Some(_) => tally.at(row.location).count > 0,
        None => (0..8).any(|bank| tally.at(Location::new(row.location.address, Some(bank))).count > 0),
    };
    let rows = Vec::from_iter(symbols.rows().iter().filter(|row| row.is_instruction));
    let is_routine = |row: &Row| symbols.name_at(machine.board(), row.location).is_some_and(|name| !name.contains('.'));
    let stretches = rows.chunk_by(|a, b| a.file == b.file && has_run(a) == has_run(b) && !is_routine(b));
    let missed = Vec::from_iter(stretches.filter(|rows| !has_run(rows[0])));
    let line = |rows: &&[&Row]| {
        let [first, last] = [rows[0], rows[rows.len() - 1]];
        let end = if last.number > first.number { format!("-{}", last.number) } else { String::new() };
        format!(
            "  {}:{}{end}  {}",
            symbols.files()[first.file].name,
            first.number,
            code::named(machine, symbols, first.location)
        )
    };
    let count: usize = missed.iter().map(|rows| rows.len()).sum();
    let mut lines =
        Vec::from_iter((!rows.is_empty()).then(|| format!("Never run: {count} of {} instructions", rows.len())));
    lines.extend(missed.iter().take(MOST_STRETCHES).map(line));
    if missed.len() > MOST_STRETCHES {
        lines.push(format!("  and {} more stretches", missed.len() - MOST_STRETCHES));
    }
    lines
}
