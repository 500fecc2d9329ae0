//! Scripted runs and tools.

use std::fs::{self, File};

use super::Wine;
use crate::support::{Folder, Process, repository};

const DOUBLE: &str = "10 INPUT a\n20 PRINT \"Twice \";a;\" is \";2*a\n";

#[test]
fn input_is_answered_from_an_option_and_from_standard_input() {
    let Some(wine) = Wine::start() else { return };
    let folder = Folder::with_listing(DOUBLE.replace('\n', "\r\n"));
    let output = wine.zxrun(&folder, &["a.bas", "--input=21"]);
    assert!(output.shows("Twice 21 is 42"), "{output:?}");
    assert_eq!((output.status, output.stderr.as_str()), (0, ""));

    folder.write("answers", "5\r\n");
    let answers = File::open(folder.path("answers")).unwrap();
    let output = folder.finish(Process::start(wine.command(&folder, &["a.bas", "--json"]).stdin(answers)));
    assert_eq!(output.json()["screen"][0], "Twice 5 is 10");
}

#[test]
fn the_exit_status_tells_a_stop_from_an_error_and_from_a_refusal() {
    let Some(wine) = Wine::start() else { return };
    for (listing, code, status) in [("10 STOP", "9", 0), ("10 PRINT 1/0", "6", 1)] {
        let output = wine.zxrun(&Folder::with_listing(listing), &["a.bas", "--json"]);
        assert_eq!(output.json()["report"]["code"], code);
        assert_eq!(output.status, status, "{output:?}");
    }
    wine.zxrun(&Folder::new(), &["missing.bas", "--headless"]).assert_refused(&["missing.bas"]);
}

#[test]
fn keno_ends_with_the_same_screen_time_and_memory_as_on_linux() {
    let Some(wine) = Wine::start() else { return };
    let folder = Folder::with_listing(fs::read(repository().join("programs/keno.bas")).unwrap());
    let bet = ["a.bas", "--seed=7", "--input=n", "--input=12", "--json"];
    let windows = wine.zxrun(&folder, &[&bet[..], &["--dump-memory=windows.bin"]].concat());
    let linux = folder.zxrun(&[&bet[..], &["--dump-memory=linux.bin"]].concat());
    assert!(windows.stdout.contains("Bet $12"), "{windows:?}");
    assert_eq!(windows.json(), linux.json());
    assert!(folder.read("windows.bin") == folder.read("linux.bin"));
}

#[test]
fn a_listing_is_converted_there_and_back() {
    let Some(wine) = Wine::start() else { return };
    for name in ["a.tap", "a.tzx", "a.wav", "a.szx"] {
        let folder = Folder::with_listing(DOUBLE);
        for arguments in [["convert", "a.bas", name], ["convert", name, "back.bas"]] {
            let output = wine.zxrun(&folder, &arguments);
            assert_eq!(output.status, 0, "{output:?}");
        }
        let listing = folder.text("back.bas");
        assert!(listing.ends_with(DOUBLE), "{name}: {listing}");
        assert!(folder.read(name) == Folder::with_listing(DOUBLE).converted("a.bas", name), "{name} differs on Linux");
    }
}

#[test]
fn a_file_that_is_replaced_is_kept() {
    let Some(wine) = Wine::start() else { return };
    let folder = Folder::with_listing(DOUBLE);
    for (earlier, backup) in [("one", "a.tap.~first~"), ("two", "a.tap.~last~"), ("three", "a.tap.~last~")] {
        folder.write("a.tap", earlier);
        let output = wine.zxrun(&folder, &["convert", "a.bas", "a.tap"]);
        assert_eq!(output.status, 0, "{output:?}");
        assert_eq!(folder.text(backup), earlier);
    }
    assert!(folder.zxrun(&["a.tap", "--input=2"]).shows("Twice 2 is 4"));
}

#[test]
fn a_path_may_have_spaces_and_letters_outside_ascii() {
    let Some(wine) = Wine::start() else { return };
    let folder = Folder::new();
    fs::create_dir(folder.path("Mes jeux préférés")).unwrap();
    folder.write("Mes jeux préférés/Żółw и ёж.bas", "10 PRINT \"£5\"\n20 SAVE \"kept\"\n30 PRINT missing");
    let listing = r"Mes jeux préférés\Żółw и ёж.bas";

    let output = wine.zxrun(&folder, &[listing, "--headless", "--save-dir=Mes jeux préférés"]);
    assert_eq!(output.status, 1, "{output:?}");
    assert!(output.shows("£5"), "{output:?}");
    assert!(output.stderr.contains(&format!("{listing}:3")), "{output:?}");
    assert!(folder.path("Mes jeux préférés/kept.tap").is_file());

    // Wine's drive Z: is the host's root.
    let tape = format!("Z:{}", folder.path("Mes jeux préférés/亀 2.tap").display()).replace('/', r"\");
    let output = wine.zxrun(&folder, &["convert", listing, &tape]);
    assert_eq!(output.status, 0, "{output:?}");
    assert!(folder.path("Mes jeux préférés/亀 2.tap").is_file());
    assert!(wine.zxrun(&folder, &["list", &tape]).shows("30 PRINT missing"));
}

/// Windows gives a program less stack than Linux does, unless it asks for more.
#[test]
fn brackets_nest_as_deep_as_on_linux() {
    let Some(wine) = Wine::start() else { return };
    let subscripts = format!("{}1{}", "a(".repeat(499), ")".repeat(499));
    let folder = Folder::with_listing(format!("10 DIM a(1): LET a(1)=1: PRINT 41+{subscripts}"));
    let output = wine.zxrun(&folder, &["a.bas", "--headless"]);
    assert!(output.shows("42"), "{output:?}");
}
