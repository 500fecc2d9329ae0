//! The host's time for a statement: `cargo bench -p zx-machine`. Words after `--` choose rows by name.

use std::error::Error;
use std::time::{Duration, Instant};

use zx_machine::{Limit, Machine, Stop};
use zx_model::Family;

const STEPS: u64 = 500_000;
const TRIES: usize = 9;

/// The best of several runs, each from the same warmed machine.
fn nanoseconds_a_step(source: &str) -> Result<f64, Box<dyn Error>> {
    let mut machine = Machine::new(Family::Spectrum);
    machine.script(&[]);
    for line in zx_listing::read(source.as_bytes(), Some(Family::Spectrum))?.lines {
        machine.enter_line(line.number, &line.tokens)?;
    }
    machine.start();
    machine.answer(b"60000");
    let steps = if source.contains("CIRCLE") { STEPS / 20 } else { STEPS };
    machine.run(Limit { steps: 5000, ..Limit::NONE });
    let mut best = Duration::MAX;
    for _ in 0..TRIES {
        let mut copy = machine.clone();
        let start = Instant::now();
        let stop = copy.run(Limit { steps: 5000 + steps, ..Limit::NONE });
        best = best.min(start.elapsed());
        if stop != Stop::Steps {
            return Err(format!("the program ended early: {stop:?}").into());
        }
    }
    Ok(best.as_secs_f64() * 1e9 / steps as f64)
}

/// A loop that stands after `lines` other lines and `variables` other variables, and does `extra` each time round.
fn padded(lines: usize, variables: usize, extra: &str) -> String {
    let lines = (0..lines).map(|line| format!("{} REM padding\n", 1000 + line));
    let variables = (0..variables).map(|index| format!("{} LET v{index}=1\n", 10 + index));
    let body = "8000 LET a=0: LET s$=\"\": LET p=PEEK 23637+256*PEEK 23638+11\n\
        8010 LET b=1: FOR i=1 TO 9: LET a=a+b: GO SUB 9000: NEXT i: LET s$=CHR$ 65: RESTORE 9010: READ a\n\
        8030 GO TO 8010\n9000 RETURN\n9010 DATA 1\n";
    variables.chain(lines).collect::<String>() + body + &format!("8020 {extra}\n")
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut rows: Vec<(String, String)> = Vec::new();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/benchmarks"))? {
        let path = entry?.path();
        rows.push((path.file_stem().unwrap_or_default().display().to_string(), std::fs::read_to_string(&path)?));
    }
    rows.sort();
    rows.extend([
        ("loop, 100 lines, 20 variables".into(), padded(100, 20, "REM")),
        ("loop, 1000 lines, 20 variables".into(), padded(1000, 20, "REM")),
        ("loop, 100 lines, 200 variables".into(), padded(100, 200, "REM")),
        ("loop, 1000 lines, POKEs its own text".into(), padded(1000, 20, "POKE p,3-b")),
    ]);
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, source) in rows.iter().filter(|row| wanted.is_empty() || wanted.iter().any(|word| row.0.contains(word)))
    {
        println!("{name:40}{:8.1} ns a statement", nanoseconds_a_step(source)?);
    }
    Ok(())
}
