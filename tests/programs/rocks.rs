//! Plays Rocks by script, and follows the page of the manual that builds it.

use std::fs;
use std::path::PathBuf;

use crate::support::{Folder, repository};

const START: &str = r"--press=50:\n";
const WHOLE_GAME: &str = r"--press=50:\n,1500:j,1520:o,1540:e";

fn game() -> PathBuf {
    repository().join("programs/rocks")
}

/// A checkout may have CRLF.
fn text(path: PathBuf) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

fn manual() -> String {
    text(repository().join("docs/writing/first-game.md"))
}

/// A folder with a copy of the game in `rocks`.
fn copy() -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("rocks")).unwrap();
    for entry in fs::read_dir(game()).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), folder.path("rocks").join(entry.file_name())).unwrap();
    }
    folder
}

/// The screen after so many frames, for all of which the game must have run.
#[track_caller]
fn play(folder: &Folder, file: &str, presses: &str, frames: u32) -> String {
    let output = folder.zxrun(&[file, presses, "--frames", &frames.to_string(), "--json"]);
    let json = output.json();
    assert_eq!(json["end"], "frames", "{output:?}");
    let rows: Vec<&str> = json["screen"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect();
    rows.join("\n")
}

/// How many ships the panel shows.
fn ships(screen: &str) -> usize {
    screen.lines().nth(18).unwrap().chars().skip(25).take(6).filter(|&cell| cell != ' ').count()
}

/// Each fenced block, as the words after its fence and its rows.
fn blocks(markdown: &str) -> Vec<(&str, &str)> {
    markdown.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()).collect()
}

/// The rows of a diff that have none of the other side's mark.
fn side(diff: &str, other: char) -> String {
    let rows = diff.lines().filter(|row| !row.starts_with(other));
    rows.flat_map(|row| [row.get(1..).unwrap_or(""), "\n"]).collect()
}

#[test]
fn the_game_has_no_warnings() {
    let output = copy().zxrun(&["check", "--strict", "rocks"]);
    assert_eq!((output.status, output.stderr.as_str()), (0, ""), "{output:?}");
}

#[test]
fn a_crystal_scores_and_a_rock_takes_a_ship() {
    let folder = copy();
    let before = play(&folder, "rocks", START, 300);
    assert!(before.contains("000000") && !before.contains("SECTOR"), "{before}");
    assert_eq!(ships(&before), 3, "{before}");
    let after = play(&folder, "rocks", START, 500);
    assert!(after.contains("000025") && after.contains("SECTOR 1"), "{after}");
    assert_eq!(ships(&after), 2, "{after}");
}

#[test]
fn steering_away_misses_the_crystal() {
    let folder = copy();
    for presses in [r"--press=50:\n,200-300:o", r"--press=50:\n,200-300:p"] {
        let screen = play(&folder, "rocks", presses, 450);
        assert!(screen.contains("000000"), "{presses}\n{screen}");
    }
}

#[test]
fn each_tape_plays_the_same_game_as_the_project() {
    let folder = copy();
    let screen = play(&folder, "rocks", WHOLE_GAME, 1600);
    assert!(screen.contains("5   000025 JOE"), "{screen}");
    for tape in ["rocks.tap", "rocks.tzx"] {
        folder.converted("rocks", tape);
        assert_eq!(play(&folder, tape, WHOLE_GAME, 1600), screen, "{tape}");
    }
}

#[test]
fn each_step_of_the_manual_runs_and_the_last_gives_the_game() {
    let folder = copy();
    let mut listing = String::new();
    for step in manual().split("\n## ") {
        let before = listing.clone();
        for (kind, rows) in blocks(step) {
            if kind == "basic" {
                listing = rows.to_owned();
            } else if kind == "diff" {
                let old = format!("\n{}", side(rows, '+'));
                assert_eq!(listing.matches(&old).count(), 1, "{rows}");
                listing = listing.replace(&old, &format!("\n{}", side(rows, '-')));
            }
        }
        if listing != before {
            folder.write("rocks/main.bas", &listing);
            play(&folder, "rocks", START, 250);
        }
    }
    assert_eq!(listing, text(game().join("main.bas")));
}

#[test]
fn the_manual_quotes_the_other_files_as_they_are() {
    let manual = manual();
    let mut quoted = Vec::new();
    for (kind, rows) in blocks(&manual) {
        if let Some((_, file)) = kind.split_once(' ') {
            assert!(text(game().join(file)).contains(rows), "{file} lacks\n{rows}");
            quoted.push(file);
        }
    }
    assert_eq!(quoted, ["sectors.csv", "panel.bas", "course.txt", "flight.asm", "draw.asm"]);
}
