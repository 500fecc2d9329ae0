//! Any program, through any chain of formats that can hold it, runs the same on the same computer.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use serde_json::Value;
use zx_formats::Format;
use zx_model::Hardware;

use super::{COMPUTERS, done, outcome, rounds, zxrun};
use crate::support::Folder;
use crate::support::formats::board_in;

const LINKS: usize = 5;

fn formats(hardware: Hardware) -> &'static [&'static str] {
    match hardware {
        Hardware::Zx81 | Hardware::Ts1000 => &["bas", "p", "tzx", "wav", "z81", "html"],
        Hardware::Ts2068 => &["bas", "tap", "tzx", "wav", "z80", "szx", "html"],
        _ => &["bas", "tap", "tzx", "wav", "sna", "z80", "szx", "html"],
    }
}

/// What a run shows, and the memory and keyboard of the computer that it was on.
fn run(folder: &Folder, line: &str, hardware: Hardware) -> (Value, u8, bool) {
    let format = Format::best_snapshot(hardware);
    let end = format!("end.{}", format.extension());
    let outcome = outcome(folder, &format!("{line} --seed=7 --snapshot={end}"));
    let config = board_in(&folder.read(&end), format).computer();
    (outcome, config.ram, config.is_issue_2)
}

fn check_chain(seed: u64, options: &str) {
    let name = options.split([' ', '=']).nth(1).unwrap();
    let hardware = Hardware::named(name).unwrap_or(Hardware::Spectrum48);
    let folder = Folder::new();
    // Few generated programs fit in the least memory.
    let listing = match options.contains("--ram=2") {
        true => format!("10 FOR I=1 TO {}\n20 PRINT I*RND;PEEK 16389\n30 NEXT I", seed % 9),
        false => zx_cases::generate(seed, hardware),
    };
    folder.write("0.bas", &listing);
    let wanted = run(&folder, &format!("0.bas {options}"), hardware);

    let mut random = StdRng::seed_from_u64(seed ^ u64::from(options.bytes().fold(0u8, u8::wrapping_add)) << 32);
    let mut chain = vec!["0.bas".to_owned()];
    while chain.len() <= LINKS {
        let next = format!("{}.{}", chain.len(), formats(hardware).choose(&mut random).unwrap());
        let given = if chain.len() == 1 { options } else { "" };
        let said = done(&folder, &format!("convert {} {next} {given}", chain.last().unwrap())).stderr;
        if said.contains("leaves out") {
            let is_limited = next.ends_with("tap") || next.ends_with("sna") || next.ends_with("z80");
            assert!(is_limited && options != "--machine=spectrum", "seed {seed}, {options}, {chain:?}, {next}: {said}");
            continue;
        }
        chain.push(next);
        assert_eq!(
            run(&folder, chain.last().unwrap(), hardware),
            wanted,
            "seed {seed}, {options}, {chain:?}\n{listing}"
        );
    }
}

fn check_family(is_zx81: bool) {
    for (options, _) in COMPUTERS.into_iter().filter(|computer| computer.1 == is_zx81) {
        for seed in 0..rounds(2) {
            check_chain(seed, options);
        }
    }
}

#[test]
fn a_zx81_program_runs_the_same_through_any_chain() {
    check_family(true);
}

#[test]
fn a_spectrum_program_runs_the_same_through_any_chain() {
    check_family(false);
}

/// It keeps code above RAMTOP, bytes in free memory and a graphic, and uses its DATA, its stack and RND as it goes.
const SPECTRUM: &str = "\
10 CLEAR 29999: POKE 30000,1: POKE 30001,42: POKE 30002,0: POKE 30003,201: POKE USR \"a\",255: POKE 28700,9
20 BORDER 2: PAPER 6: CLS: LET s$=\"hi\": DIM b(5): RANDOMIZE 5: DATA 1,2,3,4
30 FOR i=1 TO 3: READ q: GO SUB 100: NEXT i
40 PRINT s$;PEEK USR \"a\";\" \";PEEK 28700;\" \";RND: DRAW 5,5: PRINT ATTR (9,9)
50 GO TO 9999
100 IF q THEN GO SUB 200: RETURN
200 PRINT USR 30000;\" \";q;: PLOT 9*i,9: PRINT \" x\": RETURN
";

const ZX81: &str = "\
10 POKE 18000,1\n12 POKE 18001,42\n14 POKE 18002,0\n16 POKE 18003,201\n18 RAND 5
20 FOR I=1 TO 3\n22 GOSUB 100\n24 NEXT I\n30 PRINT RND\n40 GOTO 9999
100 GOSUB 200\n110 RETURN\n200 PRINT USR 18000;\" \";I\n210 RETURN
";

#[test]
fn a_tape_made_from_a_snapshot_at_any_moment_ends_as_the_run_does() {
    let mut random = StdRng::seed_from_u64(1982);
    for (options, is_zx81) in COMPUTERS {
        let folder = Folder::with_listing(if is_zx81 { ZX81 } else { SPECTRUM });
        let wanted = outcome(&folder, &format!("a.bas {options}"));
        assert!(wanted.to_string().contains("42 3"), "{options}: {wanted}");
        let snapshot = if is_zx81 { "s.z81" } else { "s.szx" };
        for steps in (0..rounds(4)).map(|_| random.random_range(0..50)).chain([999]) {
            zxrun(&folder, &format!("a.bas {options} --steps={steps} --snapshot={snapshot}"));
            let said = done(&folder, &format!("convert {snapshot} s.tzx")).stderr;
            assert!(!said.contains("leaves out"), "{options}, {steps} steps: {said}");
            assert_eq!(outcome(&folder, "s.tzx"), wanted, "{options}, {steps} steps");
        }
    }
}

#[test]
fn a_generated_program_goes_on_from_a_tape_as_from_its_snapshot() {
    for hardware in [Hardware::Zx81, Hardware::Spectrum48, Hardware::Spectrum128, Hardware::Ts2068] {
        for seed in 0..rounds(3) {
            let lowering = if hardware.is_zx81() { "POKE 16389,120" } else { "CLEAR 64000" };
            // A CLEAR of its own might raise RAMTOP again.
            let listing = zx_cases::generate(seed, hardware).replace("CLEAR", "REM");
            let folder = Folder::with_listing(format!("{listing}\n0 {lowering}\n"));
            let line = format!("a.bas --machine={} --seed=7", hardware.name());
            let whole = zxrun(&folder, &format!("{line} --json")).json();
            let steps = StdRng::seed_from_u64(seed).random_range(1..whole["steps"].as_u64().unwrap().max(2));
            let snapshot = format!("s.{}", Format::best_snapshot(hardware).extension());
            zxrun(&folder, &format!("{line} --steps={steps} --snapshot={snapshot}"));
            let said = done(&folder, &format!("convert {snapshot} s.tzx")).stderr;
            // Only the later computers have parts that no tape holds.
            if matches!(hardware, Hardware::Spectrum128 | Hardware::Ts2068) && said.contains("leaves out") {
                continue;
            }
            let [tape, resumed] = ["s.tzx", &snapshot].map(|name| outcome(&folder, name));
            assert_eq!(tape, resumed, "{hardware}, seed {seed}, {steps} steps: {said}");
        }
    }
}
