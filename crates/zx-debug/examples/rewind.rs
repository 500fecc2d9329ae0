//! Times `back` after ten million steps: `cargo run --release -p zx-debug --example rewind`.

use std::time::Instant;

use zx_debug::{Debugger, Motion};
use zx_machine::{Limit, Machine};
use zx_model::Family;

const SOURCE: &str = "10 DIM a(500): LET s$=\"\"\n20 FOR i=1 TO 500: LET a(i)=a(i)/2+RND: GO SUB 100: NEXT i: GO TO 20\n\
    100 LET s$=STR$ INT a(i): PRINT AT 0,0;s$: PLOT i/2,a(i)*50: RETURN";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut machine = Machine::new(Family::Spectrum);
    machine.script(&[]);
    for line in zx_listing::read(SOURCE.as_bytes(), Some(Family::Spectrum))?.lines {
        machine.enter_line(line.number, &line.tokens)?;
    }
    machine.start();
    let mut debugger = Debugger::new(machine);
    debugger.resume(Motion::Statements(10_000_001));
    let start = Instant::now();
    while debugger.run(Limit::NONE).is_none() {}
    println!("{} steps in {:.2?}", debugger.machine().steps(), start.elapsed());
    for count in [1, 1, 1000, 999_999, 8_000_000] {
        let start = Instant::now();
        debugger.back(count, &|| false);
        println!("back {count}: {:.2?}", start.elapsed());
    }
    // Only Linux has this file.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("peak memory: {}", peak.trim());
    }
    Ok(())
}
