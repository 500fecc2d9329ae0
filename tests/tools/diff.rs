//! `zxrun diff`.

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use crate::support::{Folder, Output, repository, rounds};

const GAME: &str = "10 LET A=1\n20 GOSUB 100\n30 LET A=A+1\n40 IF A<5 THEN GOTO 20\n50 STOP\n100 PRINT A\n110 RETURN\n";

fn folder(machine: &str) -> Folder {
    Folder::with_listing(format!("#machine {machine}\n{GAME}"))
}

fn changes(output: &Output) -> Vec<&str> {
    output.stdout.lines().filter(|row| row.starts_with("- ") || row.starts_with("+ ")).collect()
}

fn renumber(folder: &Folder, name: &str, first: &str) {
    folder.write("b.bas", folder.zxrun(&["renumber", name, "--first", first, "--step", "7"]).stdout);
}

#[test]
fn a_program_is_the_same_in_every_format() {
    for (machine, extensions) in [
        ("zx81", &["p", "tzx", "wav", "z81", "html"][..]),
        ("spectrum", &["tap", "tzx", "wav", "sna", "z80", "szx"]),
        ("spectrum128", &["tzx", "szx"]),
        ("ts2068", &["tap", "tzx", "szx"]),
    ] {
        let folder = folder(machine);
        let mut last = "a.bas".to_owned();
        for name in extensions.iter().map(|extension| format!("{extension}.{extension}")) {
            folder.converted("a.bas", &name);
            for other in ["a.bas", &last] {
                let output = folder.zxrun(&["diff", other, &name]);
                assert_eq!(output.status, 0, "{machine}: {output:?}");
            }
            last = name;
        }
    }
}

#[test]
fn changed_added_and_removed_lines_are_shown() {
    for (machine, tape) in [("zx81", "a.p"), ("spectrum", "a.tap")] {
        let folder = folder(machine);
        folder.converted("a.bas", tape);
        folder.write("b.bas", folder.text("a.bas").replace("A+1", "A+2").replace("50 STOP", "105 CLS"));
        let output = folder.zxrun(&["diff", tape, "b.bas"]);
        assert_eq!(output.status, 1);
        assert_eq!(changes(&output), ["- 30 LET A=A+1", "+ 30 LET A=A+2", "- 50 STOP", "+ 105 CLS"]);
    }
}

#[test]
fn renumbering_is_seen_through_and_a_jump_that_goes_elsewhere_is_not() {
    let folder = folder("spectrum");
    renumber(&folder, "a.bas", "30");
    let output = folder.zxrun(&["diff", "a.bas", "b.bas"]);
    assert!(output.status == 0 && output.stdout.contains("7 lines are renumbered"), "{output:?}");
    assert_eq!(folder.zxrun(&["diff", "a.bas", "b.bas", "--exact"]).status, 1);
    folder.write("b.bas", folder.text("b.bas").replace("GOTO 37", "GOTO 44"));
    let output = folder.zxrun(&["diff", "a.bas", "b.bas"]);
    assert_eq!(changes(&output), ["- 40 IF A<5 THEN GO TO 20", "+ 51 IF A<5 THEN GO TO 44"]);

    folder.write("a.bas", "10 GO TO 10*a\n20 STOP");
    folder.write("b.bas", "100 GO TO 10*a\n200 STOP");
    let output = folder.zxrun(&["diff", "a.bas", "b.bas"]);
    assert!(output.status == 1 && output.stdout.contains("computed jump may now go elsewhere, in line 100"));
}

#[test]
fn one_edit_of_a_renumbered_program_shows_as_one() {
    let folder = Folder::new();
    let original = std::fs::read_to_string(repository().join("programs/keno.bas")).unwrap();
    folder.write("a.bas", &original);
    for seed in 0..rounds(8) {
        let mut random = StdRng::seed_from_u64(seed);
        renumber(&folder, "a.bas", &random.random_range(1..500).to_string());
        let text = folder.text("b.bas");
        let lines = Vec::from_iter(text.lines().filter(|row| row.starts_with(|c: char| c.is_ascii_digit())));
        let line = lines[random.random_range(0..lines.len())];
        folder.write("b.bas", text.replace(line, &format!("{line}: CLS")));
        let output = folder.zxrun(&["diff", "a.bas", "b.bas"]);
        assert!(matches!(changes(&output)[..], [_, new] if new.ends_with("CLS")), "{seed}: {output:?}");
    }
}

#[test]
fn what_list_does_not_show_is_shown() {
    let folder = Folder::with_listing("#machine spectrum\n#autostart 10\n10 PRINT 1");
    folder.write("b.bas", "#machine spectrum\n10 PRINT 1\\{NUMBER 2}");
    let output = folder.zxrun(&["diff", "a.bas", "b.bas"]);
    assert_eq!(changes(&output), ["- #autostart 10", "- 10 PRINT 1", "+ 10 PRINT 1\\{NUMBER 2}"]);
}

#[test]
fn variables_arrays_and_code_are_compared() {
    let folder = Folder::new();
    for (name, value) in [("a", 1), ("b", 2)] {
        let fill = format!("DIM n(3): LET n(2)={value}: LET s$=STR$ {value}: LET k=5: POKE 40002,{value}");
        let save = "SAVE \"p\": SAVE \"c\" CODE 40000,4: SAVE \"n\" DATA n()";
        folder.write("make.bas", format!("#machine spectrum\n10 {fill}\n20 {save}"));
        folder.zxrun(&["make.bas", "--headless", "--keys", "aaa"]);
        folder.write(&format!("{name}.tap"), ["p.tap", "c.tap", "n.tap"].map(|part| folder.read(part)).concat());
    }
    let output = folder.zxrun(&["diff", "a.tap", "b.tap"]);
    let rows = changes(&output);
    for row in ["- s$ = \"1\"", "+ s$ = \"2\"", "- 40002: 01", "+ 40002: 02"] {
        assert!(rows.contains(&row), "{row}: {output:?}");
    }
    assert_eq!(rows.iter().filter(|&&row| row == "+ n(2) = 2").count(), 2, "{output:?}");
    assert!(!output.stdout.contains("k = 5"));
}

#[test]
fn a_project_is_compared_with_its_tape_its_snapshot_and_another_project() {
    let folder = Folder::with_listing("#machine spectrum\n#code \"a.asm\"\n10 PRINT USR @start");
    folder.write("a.asm", " org 40000\nstart: ld bc,1\n ret");
    for name in ["game.tap", "game.szx"] {
        folder.converted("a.bas", name);
        assert_eq!(folder.zxrun(&["diff", "a.bas", name]).status, 0, "{name}");
    }
    folder.write("b.bas", folder.text("a.bas").replace("a.asm", "b.asm"));
    folder.write("b.asm", folder.text("a.asm").replace("bc,1", "bc,2"));
    folder.converted("b.bas", "other.szx");
    for names in [["a.bas", "b.bas"], ["game.tap", "b.bas"], ["game.szx", "b.bas"], ["game.szx", "other.szx"]] {
        assert_eq!(changes(&folder.zxrun(&["diff", names[0], names[1]])), ["- 40001: 01", "+ 40001: 02"], "{names:?}");
    }
}

#[test]
fn a_part_that_is_missing_damaged_or_moved_is_told() {
    let folder = folder("spectrum");
    let first = folder.converted("a.bas", "one.tap");
    folder.write("b.bas", "10 REM other");
    let second = folder.converted("b.bas", "two.tap");
    let mut damaged = first.clone();
    *damaged.last_mut().unwrap() ^= 1;
    folder.write("both.tap", [&first[..], &second].concat());
    for (bytes, words) in [
        (second.clone(), "only in the first file"),
        ([&second[..], &first].concat(), "another order"),
        ([damaged, second].concat(), "damaged in the second file"),
    ] {
        folder.write("c.tap", bytes);
        let output = folder.zxrun(&["diff", "both.tap", "c.tap"]);
        assert!(output.status == 1 && output.stdout.contains(words) && changes(&output).is_empty(), "{output:?}");
    }
    assert_eq!(folder.zxrun(&["diff", "both.tap", "two.tap", "--program", "2", "--program", "1"]).status, 0);
}

#[test]
fn programs_for_two_machines_are_compared_by_their_words() {
    let folder = folder("zx81");
    folder.write("b.bas", format!("#machine spectrum\n{}", GAME.replace("A<5", "A<6").to_lowercase()));
    let output = folder.zxrun(&["diff", "a.bas", "b.bas"]);
    assert_eq!(changes(&output)[2..], ["- 40 IF A<5 THEN GOTO 20", "+ 40 IF a<6 THEN GO TO 20"]);
}

#[test]
fn trouble_is_not_taken_for_a_difference_and_text_stays_text() {
    let folder = Folder::with_listing("#machine spectrum\n10 PRINT \"\\{27}[2J\"");
    folder.zxrun(&["diff", "a.bas", "none.tap"]).assert_refused(&["none.tap"]);
    folder.write("b.bas", "#code \"none.asm\"\n10 STOP");
    folder.zxrun(&["diff", "a.bas", "b.bas"]).assert_refused(&["none.asm"]);
    folder.write("b.bas", "10 STOP");
    let output = folder.zxrun(&["diff", "a.bas", "b.bas"]);
    assert!(output.status == 1 && !output.stdout.contains('\x1B'), "{output:?}");
}
