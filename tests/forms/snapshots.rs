//! From a tape to a snapshot, and from a snapshot to a tape or a listing.

use super::{done, outcome, with_input, zxrun};
use crate::support::Folder;
use crate::support::media::{code, program_tape};

const WITH_CODE: &str = "10 CLEAR 39999: POKE 40000,1: POKE 40001,42: POKE 40002,0: POKE 40003,201\n20 PRINT USR 40000";

#[test]
fn a_program_that_loads_no_more_is_taken_at_its_start() {
    let folder = with_input("two-programs.tap");
    for (option, is_named) in [("--program=1", false), ("", true)] {
        let said = done(&folder, &format!("convert two-programs.tap t.z80 {option}")).stderr;
        assert_eq!(said.contains("leaves out the rest of the tape"), is_named, "{said}");
        assert_eq!(done(&folder, "t.z80 --frames=5 --json").json()["end"], "frames");
        assert!(done(&folder, "t.z80 --headless").shows("Time is up"));
    }
}

#[test]
fn a_program_that_loads_more_is_taken_as_soon_as_it_has() {
    let folder = Folder::new();
    let loader = program_tape("a", "10 PAUSE 100: LOAD \"\" CODE: CLS: PRINT PEEK 40000: INPUT a: PAUSE 100");
    folder.write("a.tap", [loader, code("c", 40000, &[77]), program_tape("b", "10 PRINT 2")].concat());
    done(&folder, "convert a.tap a.szx --program=1");
    assert!(!done(&folder, "a.szx --steps=0").shows("77"));
    assert!(done(&folder, "a.szx --steps=2").shows("77"));
}

#[test]
fn blocks_that_wait_for_a_key_are_named() {
    let folder = Folder::new();
    folder.write("a.tap", [program_tape("a", "10 PAUSE 0: LOAD \"\" CODE"), code("c", 40000, &[77])].concat());
    assert!(done(&folder, "convert a.tap a.szx --program=1").stderr.contains("leaves out the rest of the tape"));
}

#[test]
fn a_tape_has_the_code_above_ramtop_and_a_listing_names_it() {
    let folder = Folder::with_listing(WITH_CODE);
    done(&folder, "a.bas --steps=5 --snapshot=c.z80");
    assert_eq!(done(&folder, "convert c.z80 c.tap").stderr, "");
    assert!(done(&folder, "info c.tap").stdout.contains("bytes at 40000"));
    assert!(done(&folder, "list c.tap").shows("20 PRINT USR 40000"));
    assert_eq!(outcome(&folder, "c.tap"), outcome(&folder, "a.bas"));
    for line in ["convert c.z80 c.bas", "list c.z80"] {
        assert!(done(&folder, line).stderr.contains("bytes at 40000, above RAMTOP"), "{line}");
    }
}

#[test]
fn a_program_that_has_loaded_its_code_does_not_load_it_again() {
    let folder = with_input("mix.tap");
    let wanted = outcome(&folder, "mix.tap");
    assert!(wanted.to_string().contains("ANSWER 42"), "{wanted}");
    for (from, to) in [("mix.tap", "a.z80"), ("a.z80", "b.tap"), ("b.tap", "c.szx"), ("c.szx", "d.wav")] {
        assert_eq!(done(&folder, &format!("convert {from} {to}")).stderr, "");
        assert_eq!(outcome(&folder, to), wanted, "{to}");
    }
}

#[test]
fn a_tape_goes_on_from_a_statement_after_then() {
    for (statement, answer) in [("PRINT 7: LET a=5", ""), ("INPUT a", "--input=5")] {
        let folder = Folder::with_listing(format!("10 CLEAR 39999\n20 IF 1 THEN IF 2 THEN {statement}\n30 PRINT a"));
        for steps in 2..5 {
            done(&folder, &format!("a.bas --steps={steps} --snapshot=a.szx"));
            done(&folder, "convert a.szx a.tap");
            let [tape, listing] = ["a.tap", "a.bas"].map(|name| outcome(&folder, &format!("{name} {answer}")));
            assert_eq!(tape, listing, "{statement}, {steps} steps");
        }
    }
}

#[test]
fn graphics_that_a_finished_program_left_are_there_for_its_next_run() {
    let folder = Folder::with_listing("10 PRINT PEEK USR \"b\": POKE USR \"b\",129");
    done(&folder, "a.bas --headless --snapshot=a.sna");
    done(&folder, "convert a.sna a.tap");
    assert!(done(&folder, "a.tap --headless").shows("129"));
}

#[test]
fn the_line_that_a_program_starts_at_survives_a_snapshot() {
    for (machine, snapshot, tape) in [("spectrum", "b.z80", "c.tap"), ("zx81", "b.z81", "c.p")] {
        let folder = Folder::with_listing(format!("#machine {machine}\n#autostart 20\n10 STOP\n20 PRINT 42"));
        done(&folder, &format!("convert a.bas {snapshot}"));
        for name in [tape, "c.bas"] {
            assert_eq!(done(&folder, &format!("convert {snapshot} {name}")).stderr, "");
            assert!(done(&folder, &format!("{name} --headless")).shows("42"), "{name}");
        }
    }
}

#[test]
fn a_program_with_nothing_else_stays_as_it_is_and_starts_again() {
    let folder = Folder::with_listing("10 PRINT 1\n20 PRINT 2\n30 PRINT 3");
    done(&folder, "a.bas --steps=2 --snapshot=a.z80");
    assert!(done(&folder, "convert a.z80 a.tap").stderr.contains("so it starts again"));
    assert_eq!(done(&folder, "list a.tap").stdout, done(&folder, "list a.bas").stdout);
}

#[test]
fn what_a_format_cannot_hold_of_a_128_is_named() {
    let folder = Folder::with_listing("#machine spectrum128\n10 OUT 65533,8: OUT 49149,15: SAVE !\"x\"\n20 GO TO 20");
    zxrun(&folder, "a.bas --steps=9 --snapshot=a.szx");
    assert!(done(&folder, "convert a.szx a.sna").stderr.contains("a.sna leaves out what the sound chip is playing"));
    assert_eq!(done(&folder, "convert a.szx a.z80").stderr, "");
    let said = done(&folder, "convert a.szx a.tzx").stderr;
    assert!(said.contains("RAM disk") && said.contains("sound chip"), "{said}");
}
