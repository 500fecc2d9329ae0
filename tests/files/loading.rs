//! What LOAD finds once the tape has run out.

use std::fs;

use crate::support::Folder;
use crate::support::media::{code, program_tape};

const PEEKER: &str = "10 LOAD \"data\" CODE: PRINT PEEK 40000";

fn end(folder: &Folder, file: &str) -> String {
    folder.zxrun(&[file, "--json"]).json()["end"].as_str().unwrap().to_owned()
}

#[test]
fn a_later_run_finds_the_latest_save() {
    let folder = Folder::with_listing("10 DIM s(1): INPUT s(1): SAVE \"hi score\" DATA s()");
    folder.write("b.bas", "10 LOAD \"hi score\" DATA s(): PRINT s(1)");
    for score in ["12", "34"] {
        folder.zxrun(&["a.bas", "--input", score, "--save-dir=saves"]);
        let output = folder.zxrun(&["b.bas", "--headless", "--save-dir=saves"]);
        assert!(output.shows(score) && output.stderr.contains("hi_score.tap"), "{output:?}");
    }
}

#[test]
fn a_zx81_finds_what_it_saved() {
    let folder = Folder::with_listing("#machine zx81\n10 LET A=42\n20 SAVE \"MY GAME\"\n30 PRINT A");
    folder.write("b.bas", "#machine zx81\n10 LOAD \"MY GAME\"");
    folder.zxrun(&["a.bas", "--headless"]);
    assert!(folder.zxrun(&["b.bas", "--headless"]).shows("42"));
}

#[test]
fn a_file_beside_the_program_is_found_by_either_name() {
    for (file, header) in [("DATA.TAP", "other"), ("other.tap", "data")] {
        let folder = Folder::new();
        fs::create_dir(folder.path("game")).unwrap();
        folder.write("game/a.bas", PEEKER);
        folder.write("game/decoy.tap", code("decoy", 40000, &[1]));
        folder.write(&format!("game/{file}"), code(header, 40000, &[77]));
        assert!(folder.zxrun(&["game/a.bas", "--headless"]).shows("77"), "{file}");
    }
}

#[test]
fn listings_and_pictures_load_by_file_name() {
    let folder = Folder::with_listing("10 LOAD \"pic\" SCREEN$: LET p=PEEK 22000: MERGE \"more\": GO TO 20");
    folder.write("pic.scr", [56; 6912]);
    folder.write("more.bas", "20 CLS: PRINT p");
    assert!(folder.zxrun(&["a.bas", "--headless"]).shows("56"));
}

#[test]
fn a_file_can_be_loaded_again_but_not_for_ever() {
    let folder = Folder::with_listing("10 FOR i=1 TO 2: LOAD \"data\" CODE: NEXT i");
    folder.write("data.tap", code("data", 40000, &[1]));
    assert_eq!(end(&folder, "a.bas"), "report");
    folder.write("b.bas", "10 CLS: LOAD \"data\" CODE: GO TO 10");
    assert_eq!(end(&folder, "b.bas"), "tape");
}

#[test]
fn a_file_of_the_wrong_kind_is_tried_once() {
    let folder = Folder::with_listing(PEEKER);
    folder.write("data.tap", program_tape("data", "10 STOP"));
    let output = folder.zxrun(&["a.bas", "--json"]);
    assert_eq!((output.json()["end"].as_str(), output.stderr.matches("data.tap").count()), (Some("tape"), 1));
}

#[test]
fn an_empty_name_takes_only_a_listings_own_tape() {
    let folder = Folder::with_listing("10 LOAD \"\" CODE: PRINT PEEK 40000");
    folder.write("other.tap", code("other", 40000, &[1]));
    assert_eq!(end(&folder, "a.bas"), "tape");
    folder.write("a.tap", code("any", 40000, &[77]));
    assert!(folder.zxrun(&["a.bas", "--headless"]).shows("77"));
}

#[test]
fn nothing_outside_the_two_folders_is_read() {
    let folder = Folder::new();
    fs::create_dir(folder.path("game")).unwrap();
    folder.write("d.tap", code("../d", 40000, &[1]));
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path("d.tap"), folder.path("game/link.tap")).unwrap();
    for name in ["../d", "../d.tap", "d", "link"] {
        folder.write("game/a.bas", format!("10 LOAD \"{name}\" CODE"));
        assert_eq!(folder.zxrun(&["game/a.bas", "--json", "--save-dir=game"]).json()["end"], "tape", "{name}");
    }
}

#[test]
fn a_listing_in_a_zip_loads_the_archives_tapes_in_turn() {
    let folder = Folder::new();
    let mut members = vec![("main.bas".to_owned(), b"10 LOAD \"\"".to_vec())];
    for (name, listing) in [("one.tap", "10 PRINT 1: LOAD \"\""), ("two.tap", "10 PRINT 6*7")] {
        folder.write("a.bas", format!("#autostart 10\n{listing}"));
        members.push((name.to_owned(), folder.converted("a.bas", name)));
    }
    folder.write_zip("all.zip", members);
    assert!(folder.zxrun(&["all.zip", "--program", "1", "--headless"]).shows("42"));
}
