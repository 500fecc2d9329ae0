//! Choosing the computer for a tape by what its program does.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use zx_model::Hardware;

use crate::support::{Folder, Output};

fn run(listing: &str, tape: &str, options: &[&str]) -> Output {
    let folder = Folder::with_listing(listing);
    folder.converted("a.bas", tape);
    folder.zxrun(&[&[tape, "--json"], options].concat())
}

#[test]
fn a_program_gets_the_computer_whose_ports_it_uses() {
    for (listing, hardware, reason) in [
        ("10 CLEAR 49151: OUT 32765,17", "spectrum128", "it pages memory"),
        ("10 OUT 65533,8: OUT 49149,15", "spectrum128", "sound chip"),
        ("10 OUT 255,6", "ts2068", "ports"),
        ("10 OUT 32765,48", "spectrum48", ""),
        ("10 CLEAR 49151: OUT 32765,49", "spectrum48", ""),
        ("10 FOR r=0 TO 13: OUT 255,r: OUT 127,9: NEXT r", "spectrum48", ""),
    ] {
        let output = run(listing, "a.tap", &[]);
        assert_eq!(output.json()["hardware"], hardware, "{listing}");
        assert!(
            output.stderr.contains(reason) && output.stderr.lines().count() == usize::from(!reason.is_empty()),
            "{output:?}"
        );
        assert_eq!(run(listing, "a.tap", &["--machine=spectrum"]).json()["hardware"], "spectrum48");
    }
}

#[test]
fn a_program_that_crashes_gets_the_computer_on_which_it_works() {
    assert_eq!(
        run("10 IF PEEK 23636<100 THEN RANDOMIZE USR 0\n20 CLS: PRINT 1", "a.tap", &[]).json()["hardware"],
        "ts2068"
    );
    assert_eq!(run("10 RANDOMIZE USR 0", "a.tap", &[]).json()["hardware"], "spectrum48");
    let output =
        run("#machine zx81\n10 POKE 9000,77\n20 IF PEEK 9000=77 THEN RAND USR 0", "a.p", &["--stand-in-bytes"]);
    assert!(output.json()["end"] == "report" && output.stderr.contains("no RAM from 8K"), "{output:?}");
}

#[test]
fn a_screen_that_is_blank_for_a_while_is_no_failure() {
    let folder = Folder::with_fault("quiet.bas");
    folder.converted("quiet.bas", "a.p");
    let output = folder.zxrun(&["a.p", "--headless"]);
    assert!(output.stdout.contains("LATE") && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_stray_write_to_the_paging_port_keeps_the_48k() {
    let output = Folder::with_fault("out-fd-48k.tap").zxrun(&["out-fd-48k.tap", "--headless"]);
    assert!(output.shows("kept 9") && output.stderr.is_empty(), "{output:?}");
    // LD A,n; OUT (253),A; RET
    for value in [1, 17, 23, 87] {
        let code = format!("20 FOR i=0 TO 4: READ v: POKE 40000+i,v: NEXT i: DATA 62,{value},211,253,201");
        let listing = format!("10 CLEAR 39999\n{code}\n30 POKE 50000,9: RANDOMIZE USR 40000: PRINT PEEK 50000");
        assert_eq!(run(&listing, "a.tap", &[]).json()["screen"][0], "9", "{value}");
    }
}

#[test]
fn machine_code_that_runs_on_keeps_its_computer_if_another_would_end_it() {
    // OUT (245),A; LD A,(23636); CP 100; RET NC; and a jump to itself.
    let code = "10 FOR i=0 TO 9: READ v: POKE 40000+i,v: NEXT i: DATA 211,245,58,84,92,254,100,208,24,254";
    let output = run(&format!("{code}\n20 PRINT 1: RANDOMIZE USR 40000"), "a.tap", &["--frames=50"]);
    assert_eq!(output.json()["hardware"], "spectrum48", "{output:?}");
}

#[test]
fn a_program_that_needs_its_saved_variables_starts_by_go_to() {
    let folder = Folder::with_fault("saved-variables.p");
    let output = folder.zxrun(&["saved-variables.p", "--headless"]);
    assert!(output.shows("42") && output.stderr.contains("starting with GO TO 10"), "{output:?}");
    // One that works by RUN, and one that fails either way, are started as usual.
    for (lines, code) in [("10 LET a=5: PRINT a", "0"), ("10 PRINT a+b", "2")] {
        let output = run(&format!("#machine spectrum\n{lines}\n#variables 6100000E0000"), "a.tap", &[]);
        assert!(output.json()["report"]["code"] == code && !output.stderr.contains("GO TO"), "{output:?}");
    }
    let output = run("#machine spectrum\n10 PRINT a*3\n#variables 6100000E0000", "a.tap", &[]);
    assert!(output.json()["screen"].as_array().unwrap().contains(&"42".into()), "{output:?}");
}

#[test]
fn a_page_and_a_snapshot_keep_the_line_to_start_from() {
    let folder = Folder::with_listing("10 PRINT 10\n20 PRINT 20");
    for name in ["a.html", "a.z80"] {
        assert_eq!(folder.zxrun(&["convert", "a.bas", name, "--start=20"]).status, 0);
        assert_eq!(folder.zxrun(&[name, "--json"]).json()["screen"][0], "20", "{name}");
    }
    folder.zxrun(&["convert", "a.bas", "a.tap", "--start=20"]).assert_refused(&["--start", "#autostart"]);
}

/// An early line that gives a trial something to go by, and does the usual computer no harm.
fn bait(random: &mut StdRng, hardware: Hardware) -> String {
    let (byte, wait) = (random.random::<u8>(), random.random_range(1..2000));
    let lines = match hardware {
        Hardware::Zx81 => vec![format!("97 POKE 16444,201\n98 RAND USR 16444\n99 PAUSE {wait}")],
        _ => vec![
            format!("99 OUT 32765,{byte}"),
            format!("99 OUT 32765,{}: POKE 60000,9: OUT 32765,16: IF PEEK 60000<>9 THEN CLS: NEXT z", 16 + byte % 8),
            format!("99 OUT 65533,8: OUT 49149,{byte}: PRINT CHR$ 163"),
            format!("99 OUT 65533,8: OUT 49149,{byte}: PAUSE {wait}: POKE 23300,{byte}: POKE 23388,{byte}"),
            format!("99 OUT 255,{}", [1, 2, 6, 128][usize::from(byte % 4)]),
            format!("99 OUT 65533,8: OUT 49149,{byte}"),
            format!("99 OUT 245,8: OUT 246,{byte}"),
            format!("99 OUT 244,{byte}"),
        ],
    };
    lines.choose(random).unwrap().clone()
}

#[test]
fn a_guessed_computer_never_does_worse_than_the_usual_one() {
    let rounds = crate::support::rounds(40);
    let mut guesses = 0;
    for seed in 0..rounds {
        let (hardware, tape, usual) = match seed % 4 {
            0 => (Hardware::Zx81, "a.p", "--ram=16"),
            _ => (Hardware::Spectrum48, "a.tap", "--machine=spectrum"),
        };
        let bait = bait(&mut StdRng::seed_from_u64(seed), hardware);
        let listing = zx_cases::generate(seed, hardware).replacen("\n100 ", &format!("\n{bait}\n100 "), 1);
        let usual = run(&listing, tape, &[usual, "--seed=1", "--frames=20000"]).json();
        let output = run(&listing, tape, &["--seed=1", "--frames=20000"]);
        guesses += u32::from(output.stderr.contains("because"));
        let guessed = output.json();
        if matches!(usual["report"]["code"].as_str(), Some("0" | "9")) {
            // A TS2068's own BASIC computes a few things differently.
            let parts: &[&str] = if guessed["hardware"] == "ts2068" { &["report"] } else { &["report", "screen"] };
            for part in parts {
                assert_eq!(guessed[part], usual[part], "seed {seed}: {}\n{listing}", output.stderr);
            }
        }
    }
    assert!(guesses > 2, "only {guesses} programs got another computer");
}
