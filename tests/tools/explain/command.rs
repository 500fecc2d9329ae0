//! The command's formats, options and run.

use serde_json::{Value, json};

use super::{columns, entry};
use crate::support::media::{code, program_tape, stored_tape};
use crate::support::{Folder, repository};

const GRAPHIC: &str = "10 FOR i=0 TO 7: READ b: POKE USR \"a\"+i,b: NEXT i\n\
    20 LET a$=\"10\": GO SUB VAL a$*10: STOP\n\
    30 DATA 1,2,3,4,5,6,7,8\n\
    100 RETURN\n";

fn facts(folder: &Folder, arguments: &[&str]) -> Value {
    let output = folder.zxrun(&[&["explain", "--json"], arguments].concat());
    assert_eq!(output.status, 0, "{output:?}");
    output.json()
}

#[test]
fn every_format_gives_the_same_facts() {
    for (listing, files) in [
        (
            "10 LET a=1: GO SUB 30\n20 STOP\n30 IF INKEY$=\"k\" THEN PRINT a\n40 RETURN",
            &["a.tap", "a.tzx", "a.wav", "a.z80"][..],
        ),
        (
            "#machine zx81\n10 LET A=1\n15 GOSUB 30\n20 STOP\n30 IF INKEY$=\"K\" THEN PRINT A\n40 RETURN",
            &["a.p", "a.wav"],
        ),
    ] {
        let folder = Folder::with_listing(listing);
        let contract = |file: &str| {
            let facts = facts(&folder, &[file]);
            let variables = columns(&facts["variables"], &["name", "set", "used"]);
            [variables, columns(&facts["routines"], &["line", "last", "callers"]), facts["keys"].clone()]
        };
        let expected = contract("a.bas");
        assert!(expected.iter().all(|list| list.as_array().unwrap().len() == 1), "{expected:?}");
        for file in files {
            folder.converted("a.bas", file);
            assert_eq!(contract(file), expected, "{file}");
        }
    }
}

#[test]
fn the_run_adds_what_the_text_does_not_show() {
    let folder = Folder::with_listing(GRAPHIC);
    let run = facts(&folder, &["a.bas"]);
    assert_eq!(
        columns(&run["graphics"], &["letter", "rows", "evidence"]),
        json!([["A", [1, 2, 3, 4, 5, 6, 7, 8], "seen"]])
    );
    assert_eq!(run["routines"][0]["seen_callers"], json!([20]));
    assert_eq!(run["run"]["ending"], "ended at line 20 with report 9, STOP statement");
    let still = facts(&folder, &["a.bas", "--no-run"]);
    assert_eq!((&still["graphics"], &still["run"]), (&json!([]), &Value::Null));
    assert_eq!(still["routines"][0]["possible_callers"], json!([20]));
}

#[test]
fn the_run_can_be_made_on_a_rom() {
    let folder = Folder::with_listing(GRAPHIC);
    folder.zxrun(&["explain", "a.bas", "--rom", "missing.rom"]).assert_refused(&["missing.rom"]);
    let Ok(roms) = std::env::var("ZXRUN_ROMS") else {
        return eprintln!("skipped: ZXRUN_ROMS names no folder of ROMs");
    };
    for machine in ["spectrum", "spectrum128", "ts2068"] {
        let with = facts(&folder, &["a.bas", "--machine", machine, "--rom", &roms]);
        let without = facts(&folder, &["a.bas", "--machine", machine]);
        for field in ["graphics", "routines", "variables", "data"] {
            assert_eq!(with[field], without[field], "{machine}");
        }
    }
}

#[test]
fn the_run_ends_saves_nothing_and_is_the_same_each_time() {
    let folder = Folder::with_listing("10 SAVE \"kept\": RANDOMIZE\n20 GO SUB 100+INT (RND*3): GO TO 20\n102 RETURN");
    let first = facts(&folder, &["a.bas"]);
    assert!(first["run"]["ending"].as_str().unwrap().starts_with("was still running"), "{first}");
    assert_eq!(facts(&folder, &["a.bas"]), first);
    assert!(!folder.path("kept.tap").exists());
}

#[test]
fn a_traced_run_makes_no_call_that_the_text_does_not_show() {
    for (name, answers) in [("keno", "y 1 1 2 3 4 5 6 7 8 9 10 n"), ("dice", "3 9 0"), ("spinner", "")] {
        let folder = Folder::with_listing(std::fs::read(repository().join(format!("programs/{name}.bas"))).unwrap());
        let mut arguments = vec!["a.bas", "--headless", "--trace", "--steps=5000", "--keys=1qav"];
        arguments.extend(answers.split_whitespace().flat_map(|answer| ["--input", answer]));
        let trace = folder.zxrun(&arguments).stderr;
        let steps =
            Vec::from_iter(trace.lines().filter_map(|row| Some((row.split_once(':')?.0.parse::<u16>().ok()?, row))));
        // A ZX81's IF is one step with its GOSUB, so only a long way to the next step shows that it was true.
        let calls = steps.windows(2).filter(|pair| pair[0].1.replace(' ', "").contains("GOSUB") && pair[1].0 >= 700);
        let calls = Vec::from_iter(calls.map(|pair| (pair[0].0, pair[1].0)));
        let routines = &facts(&folder, &["a.bas", "--no-run"])["routines"];
        assert!(calls.len() >= 3, "{name}: {trace}");
        for (caller, line) in calls {
            assert!(entry(routines, "line", line)["callers"].as_array().unwrap().contains(&json!(caller)));
        }
    }
}

#[test]
fn a_loader_is_explained_with_the_program_that_it_loads() {
    let folder = Folder::new();
    let tape = [
        program_tape("loader", "10 LOAD \"\""),
        program_tape("game", "10 LET g=1"),
        program_tape("other", "10 LET o=1"),
    ];
    folder.write("a.tap", tape.concat());
    let output = folder.zxrun(&["explain", "a.tap", "--json"]);
    assert_eq!(columns(&output.json()["chained"], &["name"]), json!([["game"]]));
    assert!(output.stderr.contains("--program"), "{output:?}");
    assert_eq!(facts(&folder, &["a.tap", "--program=other"])["variables"][0]["name"], "o");
}

#[test]
fn a_tape_of_only_code_is_shown_for_what_it_holds() {
    let folder = Folder::new();
    folder.write("a.tap", [code("udg", 65368, &[255; 8]), code("words", 40000, b"\0You are in a maze\0")].concat());
    let facts = facts(&folder, &["a.tap"]);
    assert_eq!(columns(&facts["parts"], &["name", "address"]), json!([["udg", 65368], ["words", 40000]]));
    assert_eq!(facts["parts"][1]["notes"], json!(["it has \"You are in a maze\""]));
    assert_eq!(facts["graphics"][0]["letter"], "A");
    folder.zxrun(&["explain", "a.tap", "-o", "a.svg"]).assert_refused(&["no BASIC"]);
}

#[test]
fn a_projects_labels_name_its_addresses() {
    let rocks = repository().join("programs/rocks");
    let facts = facts(&Folder::new(), &[rocks.to_str().unwrap(), "--no-run"]);
    assert_eq!(entry(&facts["accesses"], "name", "fly")["keyword"], "USR");
}

#[test]
fn the_outputs_name_chooses_its_form() {
    let folder = Folder::with_listing(GRAPHIC);
    for (name, start) in [("a.txt", "a\n=\n"), ("a.md", "# a\n"), ("a.json", "{"), ("a.svg", "<svg")] {
        assert_eq!(folder.zxrun(&["explain", "a.bas", "-o", name]).status, 0);
        assert!(folder.text(name).starts_with(start), "{name}");
    }
    assert_eq!(folder.zxrun(&["explain", "a.bas"]).stdout, folder.text("a.txt"));
    folder.zxrun(&["explain", "a.bas", "-o", "a.bas"]).assert_refused(&[".md"]);
}

#[test]
fn a_listing_is_not_replaced_by_its_own_explanation() {
    let folder = Folder::new();
    folder.write("a.txt", GRAPHIC);
    folder.zxrun(&["explain", "a.txt", "-o", "./a.txt"]).assert_refused(&["a.txt"]);
    assert_eq!(folder.text("a.txt"), GRAPHIC);
}

#[test]
fn a_tapes_text_cannot_steer_the_terminal() {
    let folder = Folder::new();
    folder.write("a.tap", stored_tape("\x1b[2J\x07", b"\0\x0a\x10\0\xf1a$=\"\x1b[2J\x07\":\xea\x1b[\x0d"));
    let output = folder.zxrun(&["explain", "a.tap"]);
    assert!(output.status == 0 && !(output.stdout + &output.stderr).contains(['\x1b', '\x07']));
}
