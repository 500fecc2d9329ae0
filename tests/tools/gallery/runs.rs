//! How a gallery finds its files and runs its programs.

use std::fs;

use serde_json::Value;

use super::site::{GALLERY, archive, column, programs};
use crate::support::Folder;

#[test]
fn bad_and_endless_files_do_not_stop_the_rest() {
    let folder = archive(&[
        ("a.bas", "10 GO TO 10\n"),
        ("b.zip", "PK\x03\x04 cut short"),
        ("c.bas", "10 INPUT a: GO TO 10\n"),
        ("d.bas", "10 PRINT 1/0\n"),
        ("deep/e.bas", "10 PRINT \"hello\"\n"),
        ("notes.txt", "These are my programs.\n"),
    ]);
    let programs = programs(&folder);
    assert_eq!(column(&programs, "verdict"), ["running", "unreadable", "waiting", "failed", "finished"]);
    assert_eq!(programs[3]["report"]["code"], "6");
    assert_eq!(programs[4]["screen"][0], "hello");
    assert!(programs[4]["listing"].as_str().unwrap().contains("PRINT \"hello\""));
    let screenshot = programs[4]["screenshot"].as_str().unwrap();
    assert!(folder.read(&format!("out/{screenshot}")).starts_with(b"\x89PNG"));
    assert!(folder.text("out/index.html").contains(screenshot));
}

#[test]
fn every_program_on_a_tape_runs() {
    let folder = archive(&[]);
    folder.write("one.bas", "10 PRINT 1\n");
    folder.write("two.bas", "10 PRINT 2\n");
    folder.write("in/both.tap", [folder.converted("one.bas", "1.tap"), folder.converted("two.bas", "2.tap")].concat());
    let rows: Vec<_> = programs(&folder).iter().map(|program| program["screen"][0].clone()).collect();
    assert_eq!(rows, ["1", "2"]);
}

#[test]
fn keys_and_answers_get_past_a_title_and_a_cleared_screen_is_not_shown() {
    let listing = "10 PAUSE 0\n20 IF INKEY$<>\"y\" THEN GO TO 20\n30 INPUT a\n40 PRINT \"got \";a\n";
    let folder = archive(&[("a.bas", listing), ("b.bas", "10 PRINT \"seen\": PAUSE 100: CLS\n20 GO TO 20\n")]);
    let rows: Vec<_> = programs(&folder).iter().map(|program| program["screen"][0].clone()).collect();
    assert_eq!(rows, ["got 1", "seen"]);
}

#[test]
fn save_writes_nothing_and_a_second_run_loses_nothing() {
    let folder = archive(&[("a.bas", "10 SAVE \"x\"\n20 RANDOMIZE: PRINT RND\n")]);
    fs::create_dir(folder.path("out")).unwrap();
    folder.write("out/index.html", "mine");
    let first = programs(&folder);
    assert_eq!(first[0]["verdict"], "finished");
    assert_eq!(programs(&folder), first);
    assert_eq!(folder.text("out/index.html.~first~"), "mine");
    for unwanted in ["x.tap", "in/x.tap", "out/x.tap", "out/index.html.~last~"] {
        assert!(!folder.path(unwanted).exists(), "{unwanted}");
    }
}

#[test]
fn a_missing_or_empty_folder_is_refused() {
    Folder::new().zxrun(&GALLERY).assert_refused(&["cannot read the folder in"]);
    archive(&[]).zxrun(&GALLERY).assert_refused(&["no file ends in"]);
}

#[cfg(unix)]
#[test]
fn loops_of_links_and_pipes_do_not_hang() {
    let folder = archive(&[("a.bas", "10 STOP\n")]);
    std::os::unix::fs::symlink("..", folder.path("in/deep/up")).unwrap();
    std::os::unix::fs::symlink("b.bas", folder.path("in/b.bas")).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(folder.path("in/c.tap")).status().unwrap().success());
    assert_eq!(column(&programs(&folder), "verdict"), ["finished", "unreadable", "unreadable"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_it_with_no_page() {
    use crate::support::{Process, wait_until};

    let folder = archive(&[("0.bas", "10 STOP\n")]);
    let endless = "10 POKE 40000,24: POKE 40001,254: RANDOMIZE USR 40000\n";
    (1..200).for_each(|number| folder.write(&format!("in/{number}.bas"), endless));
    let process = Process::start(folder.command(&GALLERY).args(["--seconds", "3600"]));
    wait_until("a screenshot", || fs::read_dir(folder.path("out/screens")).is_ok_and(|found| found.count() > 0));
    process.signal("INT");
    let output = folder.finish(process);
    assert_eq!(output.status, 130);
    assert!(output.stderr.contains("interrupted") && !folder.path("out/index.html").exists());
}

#[test]
fn every_file_is_accounted_for() {
    let folder = archive(&[("a.bas", "10 STOP"), ("b.z80", "\0\0"), ("c.txt", "Notes"), ("d.png", ""), (".e", "")]);
    let members = [("f.bas", "10 STOP"), ("g.sna", "\0"), ("h.doc", "Notes")];
    folder.write_zip("in/z.zip", members.map(|(name, text)| (name.to_owned(), text.into())));
    let programs = programs(&folder);
    assert_eq!(column(&programs, "verdict"), ["finished", "unreadable", "finished", "unreadable"]);
    assert!(column(&programs, "outcome")[1].contains("snapshot"));
    let json: Value = serde_json::from_str(&folder.text("out/gallery.json")).unwrap();
    assert_eq!(column(json["skipped"].as_array().unwrap(), "file"), ["c.txt", "d.png", "z.zip/h.doc"]);
    assert!(folder.text("out/index.html").contains("c.txt: the text is no listing"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_folder_is_read_once_for_all_the_loads_that_search_it() {
    let folder = archive(&[]);
    folder.write("a.bas", format!("10 LOAD \"missing\"\n20 REM {}", "x".repeat(10_000)));
    let tape = folder.converted("a.bas", "a.tap");
    (0..50).for_each(|number| folder.write(&format!("in/{number}.tap"), &tape));
    let counts = folder.shell(r#""$0" gallery in -o out >/dev/null; grep rchar /proc/$$/io"#);
    let bytes_read: usize = counts.trim_start_matches("rchar:").trim().parse().unwrap();
    assert!(bytes_read < 5 * 50 * tape.len(), "{bytes_read}");
}

#[test]
fn a_listing_is_typed_in_just_as_for_a_run() {
    let folder = archive(&[("a.bas", "10 PRINT PEEK 23625\n20 REM\n")]);
    let run = folder.zxrun(&["in/a.bas", "--json"]).json();
    assert_eq!((&programs(&folder)[0]["screen"], &run["screen"][0]), (&run["screen"], &Value::from("20")));
}

#[test]
fn machine_code_is_told_to_be_running_stuck_or_in_need_of_a_rom() {
    let calling =
        |code: &[u8]| format!("#machine spectrum\n{}", crate::computers::no_rom::poking(code, "10 LET a=USR 40000"));
    // The first waits for the key 1, and then draws.
    let waiting = [0x3E, 0xF7, 0xDB, 0xFE, 0x1F, 0x38, 0xF9, 0x32, 0, 0x40, 0x76, 0x18, 0xFD];
    let listings = [&waiting[..], &[0xF3, 0x76], &[0x76, 0x18, 0xFD], &[0xCD, 0xD2, 0x04]].map(calling);
    let files: Vec<_> =
        ["a.bas", "b.bas", "c.bas", "d.bas"].into_iter().zip(listings.iter().map(String::as_str)).collect();
    let programs = programs(&archive(&files));
    assert_eq!(column(&programs, "verdict"), ["running", "stuck", "stuck", "needs-rom"]);
    assert_eq!(programs[3]["needs"]["address"], 0x04D2);
}

#[test]
fn a_machine_is_given_to_the_programs_that_can_have_it() {
    let folder = archive(&[("a.bas", "10 BEEP 0,0")]);
    folder.write("b.bas", "#machine zx81\n10 PRINT 1");
    folder.converted("b.bas", "in/b.p");
    folder.zxrun(&[&GALLERY[..], &["--machine=spectrum128"]].concat());
    let json: Value = serde_json::from_str(&folder.text("out/gallery.json")).unwrap();
    assert_eq!(column(json["programs"].as_array().unwrap(), "hardware"), ["spectrum128", "zx81"]);
}
