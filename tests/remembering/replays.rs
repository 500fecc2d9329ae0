//! Replays, from the command line.

use crate::machine_code::{borrowed, each_firmware};
use crate::support::{Folder, Output};

const WALK: &str = "10 LET X=10\n20 PRINT AT 5,X;\" * \";RND\n30 IF INKEY$=\"8\" THEN LET X=X+(X<15)\n40 GOTO 20\n";

fn record(listing: &str, arguments: &[&str]) -> (Folder, Output) {
    let folder = Folder::with_listing(listing);
    let output = folder.zxrun(&[arguments, &["--record", "a.zxr", "--dump-memory", "recorded.bin"]].concat());
    (folder, output)
}

#[test]
fn a_script_plays_back_to_the_same_memory_on_every_computer() {
    for computer in ["zx81", "ts1000", "spectrum", "spectrum128", "ts2068"] {
        for file in each_firmware("a.bas") {
            let options =
                ["--machine", computer, "--seed", "7", "--press", "150-170:8", "--keys", "88", "--frames", "400"];
            let (folder, recorded) = record(WALK, &[&borrowed(&file)[..], &options].concat());
            let played = folder.zxrun(&[&["a.zxr", "--dump-memory", "played.bin"], &borrowed(&file)[1..]].concat());
            assert_eq!((played.status, &played.stdout, &*played.stderr), (0, &recorded.stdout, ""), "{computer}");
            assert!(folder.read("played.bin") == folder.read("recorded.bin"), "{computer}");
            assert!(folder.read("a.zxr").len() < 2000);
        }
    }
}

#[test]
fn a_replay_brings_its_answers_and_loaded_files_and_saves_nothing() {
    let folder = Folder::with_listing(
        "10 INPUT a: LOAD \"part\" CODE : SAVE \"out\" CODE 0,1: PRINT a;\" \";PEEK 40000: PRINT 1/0\n",
    );
    folder.write("maker.bas", "10 POKE 40000,99: SAVE \"part\" CODE 40000,1\n");
    folder.zxrun(&["maker.bas", "--headless"]);
    assert_eq!(folder.zxrun(&["a.bas", "--input", "42", "--record", "a.zxr"]).status, 1);
    for name in ["part.tap", "out.tap"] {
        std::fs::remove_file(folder.path(name)).unwrap();
    }
    let played = folder.zxrun(&["a.zxr", "--headless"]);
    assert!(played.status == 0 && played.shows("42 99"), "{played:?}");
    assert!(!folder.path("out.tap").exists());
}

#[test]
fn a_changed_program_passes_until_its_screen_differs_and_then_says_where() {
    let listing = "10 FOR i=1 TO 5: PAUSE 60: PRINT i*i: NEXT i\n20 REM squares\n";
    let (folder, _) = record(listing, &["a.bas", "--headless"]);
    folder.write("a.bas", listing.replace("squares", "five squares"));
    let played = folder.zxrun(&["a.zxr", "--headless"]);
    assert!(played.status == 0 && played.stderr.contains("only screens are compared"), "{played:?}");
    folder.write("b.bas", listing.replace("i*i", "i*i+(i=3)"));
    let parted = folder.zxrun(&["b.bas", "--replay", "a.zxr", "--headless"]);
    assert_eq!(parted.status, 1);
    assert!(
        parted.stderr.contains("between frames 150 and 200 (4.0 s), at line 10:2: the screen differs"),
        "{parted:?}"
    );
    folder.write("c.bas", "10 PRINT 1\n");
    let ended = folder.zxrun(&["c.bas", "--replay", "a.zxr", "--headless"]);
    assert!(ended.status == 1 && ended.stderr.contains("is not as the recording ends"), "{ended:?}");
}

#[test]
fn the_debugger_steps_through_a_replay_both_ways() {
    let (folder, _) = record("10 INPUT a\n20 INPUT b\n30 PRINT a*b\n", &["a.bas", "--input", "6", "--input", "7"]);
    let said = folder.shell("printf 'break 30\\ncontinue\\nprint a*b\\nback 2\\nstep\\nprint a+100\\nwho a\\ncontinue\\ncontinue\\nscreen\\n' | $0 --debug a.zxr 2>&1");
    let lines = Vec::from_iter(said.lines().map(str::trim));
    assert!(lines.contains(&"106") && said.contains("a was last changed by 10"), "{said}");
    assert_eq!(lines.iter().filter(|&&line| line == "42").count(), 2, "{said}");
    assert!(!said.contains("parts from"), "{said}");
}

#[test]
fn a_replay_as_people_save_it_plays_and_a_bad_one_names_the_cause() {
    let (folder, _) = record(WALK, &["a.bas", "--press", "50:8", "--frames", "200"]);
    let text = folder.text("a.zxr");
    folder.write("windows.zxr", format!("\u{FEFF}{}\r\n", text.replace('\n', "\r\n")));
    assert_eq!(folder.zxrun(&["windows.zxr", "--headless"]).status, 0);
    let cases = [
        (text[..text.len() - 9].to_owned(), "is damaged"),
        (text.lines().next().unwrap().to_owned(), "cut short"),
        ("10 PRINT".to_owned(), "not a replay"),
        (text.replace("\"version\":1", "\"version\":9"), "a later release"),
        (text.replace("\"rom\":null", "\"rom\":\"abc\""), "made on a ROM whose checksum is abc"),
        (text.replace("a.bas", "../secret/gone.bas"), "zxrun gone.bas --replay bad.zxr"),
    ];
    for (bad, cause) in cases {
        folder.write("bad.zxr", bad);
        folder.zxrun(&["bad.zxr", "--headless"]).assert_refused(&["bad.zxr", cause]);
    }
    folder.zxrun(&["a.zxr", "--keys", "8"]).assert_refused(&["its own input"]);
}
