//! Joysticks, and machines other than the usual three. The figures are those of the original ROMs on such hardware.

use crate::support::{Folder, Output};

fn run(listing: &str, flags: &str) -> Output {
    let folder = Folder::new();
    folder.write("a.bas", listing);
    folder.zxrun(&["a.bas", "--headless"].into_iter().chain(flags.split(' ')).collect::<Vec<_>>())
}

#[track_caller]
fn assert_shows(listing: &str, flags: &str, line: &str) {
    let output = run(listing, flags);
    assert!(output.shows(line), "{output:?}");
}

/// Prints each new value of `reading` but 0.
fn watching(reading: &str) -> String {
    format!("10 LET o=0\n20 LET n={reading}\n30 IF n AND n<>o THEN PRINT n;\" \";\n40 LET o=n: GO TO 20\n")
}

const MOVES: &str = r"--steps 2000 --keys \{up}\{down}\{left}\{right}0";

#[test]
fn the_arrows_work_each_joystick() {
    let timex = format!("--machine ts2068 --joystick {MOVES}");
    assert_shows(&watching("IN 31"), &format!("--machine spectrum --joystick {MOVES}"), "8 4 2 1 16");
    assert_shows(&watching("STICK (1,1)+100*STICK (2,2)"), &timex, "1 2 4 8 100");
    assert_shows(&format!("5 OUT 245,14\n{}", watching("255-IN 502")), &timex, "1 2 4 8 128");
}

#[test]
fn a_script_leaves_the_joystick_alone_unless_told() {
    let listing = "10 IF INKEY$=\"\" THEN GO TO 10\n20 PRINT IN 31\n";
    assert_shows(listing, r"--machine spectrum --keys \{up}", "0");
    assert_shows(listing, r"--machine spectrum --keys \{up} --joystick", "8");
}

#[test]
fn an_issue_2_keyboard_reads_255() {
    assert_shows("10 PRINT IN 65278\n", "--machine spectrum", "191");
    assert_shows("10 PRINT IN 65278\n", "--machine spectrum --issue2", "255");
}

#[test]
fn a_ts1000_has_more_frames_and_less_time_in_each() {
    let listing = "10 LET A=PEEK 16436+256*PEEK 16437\n20 FOR I=1 TO 500\n30 NEXT I\n\
                   40 PRINT A-PEEK 16436-256*PEEK 16437;\" \";PEEK 16424\n";
    let outcome = run(listing, "--machine ts1000 --json").json();
    let (frames, margin) = outcome["screen"][0].as_str().unwrap().split_once(' ').unwrap();
    assert_eq!(margin, "31");
    assert!((frames.parse::<f64>().unwrap() / 796.0 - 1.0).abs() < 0.03, "{outcome}");
    assert!((outcome["seconds"].as_f64().unwrap() / 14.76 - 1.0).abs() < 0.03, "{outcome}");
}

#[test]
fn a_small_zx81_collapses_its_display_file() {
    let listing = "10 PRINT PEEK 16388+256*PEEK 16389;\" \";PEEK 16400+256*PEEK 16401-PEEK 16396-256*PEEK 16397\n\
                   20 FOR I=1 TO 21\n30 PRINT \"12345678901234567890123456789012\"\n40 NEXT I\n";
    for (size, first_row, code) in [("1", "17408 31", "4"), ("2K", "18432 31", "0"), ("16k", "32768 793", "0")] {
        let outcome = run(listing, &format!("--machine zx81 --json --ram {size}")).json();
        assert_eq!((&outcome["screen"][0], &outcome["report"]["code"]), (&first_row.into(), &code.into()));
    }
}

#[test]
fn a_16k_spectrum_ends_at_32767() {
    let flags = "--machine spectrum --ram 16";
    let tops = "10 PRINT PEEK 23730+256*PEEK 23731;\" \";PEEK 23732+256*PEEK 23733;\" \";USR \"a\"\n";
    assert_shows(tops, flags, "32599 32767 32600");
    assert_shows("10 POKE 40000,1: PRINT PEEK 40000\n", flags, "255");
    assert_shows("10 CLEAR 40000\n", flags, "M RAMTOP no good, 10:1");
    assert_shows("10 DIM a(2000)\n", flags, "4 Out of memory, 10:1");
}

#[test]
fn hardware_that_a_machine_cannot_have_is_refused() {
    for (flags, words) in [
        ("--machine zx81 --issue2", ["--issue2", "ZX81"]),
        ("--machine ts1000 --joystick", ["--joystick", "ZX81"]),
        ("--machine spectrum --ram 2", ["--ram", "16K or 48K"]),
        ("--machine ts2068 --ram 16", ["--ram", "TS2068"]),
    ] {
        run("10 PRINT 1\n", flags).assert_refused(&words);
    }
}

#[test]
fn a_tape_too_big_for_the_ram_is_refused() {
    let folder = Folder::new();
    folder.write("a.bas", format!("#machine zx81\n10 REM {}\n20 PRINT 7\n", "X".repeat(900)));
    folder.converted("a.bas", "a.p");
    folder.zxrun(&["a.p", "--headless", "--ram", "1"]).assert_refused(&["a.p", "--ram gives 1K"]);
    assert!(folder.zxrun(&["a.p", "--headless", "--ram", "2"]).shows("7"));
}
