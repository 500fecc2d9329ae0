//! Running tapes, pictures and archives.

use crate::support::Folder;
use crate::support::media::{block, code, program_tape, zip};

#[test]
fn a_tape_is_told_by_its_content_and_gives_its_machine() {
    let cases = [("zx81", "p"), ("zx81", "tzx"), ("spectrum", "tap"), ("spectrum", "tzx"), ("ts2068", "tap")];
    for (machine, extension) in cases {
        let last = if machine == "ts2068" { "ON ERR RESET" } else { "REM" };
        let folder = Folder::with_listing(format!("#machine {machine}\n10 PRINT 6*7\n20 {last}"));
        folder.write("misnamed.bas", folder.converted("a.bas", &format!("a.{extension}")));
        let json = folder.zxrun(&["misnamed.bas", "--json"]).json();
        assert_eq!([&json["machine"], &json["screen"][0], &json["report"]["code"]], [machine, "42", "0"]);
    }
}

#[test]
fn the_machine_option_overrides_only_within_a_family() {
    let folder = Folder::with_listing("#machine zx81\n10 PRINT 1");
    folder.converted("a.bas", "a.p");
    folder.write("b.tap", program_tape("b", "10 PRINT 1"));
    assert_eq!(folder.zxrun(&["b.tap", "--json", "--machine=ts2068"]).json()["machine"], "ts2068");
    folder.zxrun(&["b.tap", "--machine=zx81"]).assert_refused(&["b.tap", "ZX81", "--machine"]);
    folder.zxrun(&["a.p", "--machine=spectrum"]).assert_refused(&["a.p", "ZX81", "--machine"]);
}

#[test]
fn variables_and_the_starting_line_survive_as_a_tape_and_as_a_listing() {
    let folder = Folder::with_listing("10 LET a=7: SAVE \"x\" LINE 20: STOP\n20 PRINT a: STOP\n30 PRINT a+1");
    folder.zxrun(&["a.bas", "--headless"]);
    folder.converted("x.tap", "x.bas");
    for file in ["x.tap", "x.bas"] {
        assert!(folder.zxrun(&[file, "--headless"]).shows("7"), "{file}");
        assert!(folder.zxrun(&[file, "--headless", "--start=30"]).shows("8"), "{file}");
    }
}

#[test]
fn a_program_is_picked_by_name_or_number() {
    let folder = Folder::new();
    folder.write("a.tap", [program_tape("one", "10 PRINT 11"), program_tape("two", "10 PRINT 22")].concat());
    for (option, row) in [("--seed=1", "11"), ("--program=2", "22"), ("--program=TWO", "22"), ("--program=one", "11")] {
        assert!(folder.zxrun(&["a.tap", "--headless", option]).shows(row), "{option}");
    }
    for option in ["--program=3", "--program=0", "--program=three"] {
        folder.zxrun(&["a.tap", option]).assert_refused(&["1 \"one\", 2 \"two\""]);
    }
}

#[test]
fn later_loads_read_on_and_a_script_does_not_rewind() {
    let folder = Folder::new();
    let loader = program_tape("a", "10 LOAD \"c\" CODE: PRINT PEEK 40000: LOAD \"c\" CODE");
    folder.write("c.tap", [loader, code("c", 40000, &[99])].concat());
    let output = folder.zxrun(&["c.tap", "--headless"]);
    assert!(output.shows("99") && output.status == 1 && output.stderr.contains("wants a tape"), "{output:?}");
}

#[test]
fn a_picture_is_shown() {
    let folder = Folder::new();
    let picture: Vec<u8> = (0..6912).map(|at| (at % 251) as u8).collect();
    folder.write("a.scr", &picture);
    folder.write("a.tap", code("picture", 16384, &picture));
    folder.write("a.zip", zip(&[("a.scr", &picture)]));
    for file in ["a.scr", "a.tap", "a.zip"] {
        let output = folder.zxrun(&[file, "--json", "--dump-memory=memory"]);
        assert_eq!((output.json()["end"].as_str(), output.status), (Some("pause"), 0), "{file}");
        assert!(folder.read("memory")[16384..23296] == picture, "{file}");
    }
}

#[test]
fn an_archive_gives_its_first_program_and_says_so() {
    let folder = Folder::new();
    let tape = program_tape("game", "10 LOAD \"level\" CODE: PRINT PEEK 40000");
    let members: [(&str, &[u8]); 5] = [
        ("readme.txt", b"How to play\n1 Press a key."),
        ("cover.scr", &[0; 6912]),
        ("tapes/side-a.tap", &tape),
        ("tapes/side-b.tap", &code("level", 40000, &[55])),
        ("extra.bas", b"10 PRINT 66"),
    ];
    folder.write("a.zip", zip(&members));
    let output = folder.zxrun(&["a.zip", "--headless"]);
    assert!(output.shows("55") && output.stderr.contains("taking a.zip/tapes/side-a.tap"), "{output:?}");
    for (program, row) in [("3", "66"), ("extra.bas", "66"), ("side-a", "55"), ("game", "55")] {
        assert!(folder.zxrun(&["a.zip", "--headless", "--program", program]).shows(row), "{program}");
    }
    folder.write("b.zip", zip(&members[..1]));
    folder.zxrun(&["b.zip"]).assert_refused(&["b.zip", "no tape"]);
}

#[test]
fn a_tape_with_nothing_to_run_gets_one_line() {
    let folder = Folder::new();
    folder.write("a.tap", [code("c", 40000, &[1]), block(255, b"loose")].concat());
    folder.zxrun(&["a.tap"]).assert_refused(&["a.tap", "no BASIC program"]);
    folder.write("b.tap", &program_tape("b", "10 PRINT 1")[..23]);
    folder.zxrun(&["b.tap"]).assert_refused(&["b.tap", "block", "offset"]);
}

#[test]
fn damage_is_placed_and_the_rest_is_used() {
    let folder = Folder::new();
    let tape = program_tape("a", "10 PRINT 42\n20 REM the end is cut off");
    folder.write("cut.tap", &tape[..tape.len() - 8]);
    let listed = folder.zxrun(&["list", "cut.tap"]);
    assert!(listed.status == 1 && listed.stdout.contains("PRINT 42"), "{listed:?}");
    assert!(listed.stderr.contains("block 2") && listed.stderr.contains("offset 21"), "{listed:?}");
    assert_eq!(folder.zxrun(&["check", "cut.tap"]).status, 1);

    folder.write("tail.tap", [&tape[..], &code("c", 40000, &[0; 99])[..50]].concat());
    let run = folder.zxrun(&["tail.tap", "--headless"]);
    assert!(run.status == 0 && run.shows("42") && run.stderr.contains("block 4"), "{run:?}");
}

#[test]
fn no_cut_of_a_file_crashes_a_command() {
    let folder = Folder::with_listing("10 PRINT 1: GO TO 10");
    let tzx = folder.converted("a.bas", "a.tzx");
    for file in [zip(&[("a.tzx", &tzx)]), folder.converted("a.bas", "a.tap"), tzx] {
        for length in (1..file.len()).step_by(7) {
            folder.write("cut", &file[..length]);
            for arguments in [["cut", "--steps=9"], ["list", "cut"], ["info", "cut"], ["renumber", "cut"]] {
                let output = folder.zxrun(&arguments);
                assert!(output.status <= 2, "{length} bytes: {output:?}");
            }
        }
    }
}

#[test]
fn a_tape_may_be_larger_than_a_listing_but_has_its_limit() {
    let folder = Folder::new();
    let tape = |blocks| [program_tape("a", "10 PRINT 42"), block(255, &[0; 65000]).repeat(blocks)].concat();
    folder.write("a.tap", tape(80));
    assert!(folder.zxrun(&["a.tap", "--headless"]).shows("42"));
    let huge = tape(520);
    folder.write("b.tap", &huge);
    folder.write("b.zip", zip(&[("b.tap", &huge)]));
    for file in ["b.tap", "b.zip"] {
        folder.zxrun(&[file]).assert_refused(&[file, "32 MiB"]);
    }
}
