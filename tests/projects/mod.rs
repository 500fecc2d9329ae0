//! Projects: building one from its parts, and taking a tape or a snapshot apart into one.

mod bad_input;
mod building;
mod debugging;
mod editing;
mod extracting;
mod language_server;
mod loaders;
mod scripts;
mod unpacking;

use std::fs;

use serde_json::Value;
use zx_project::pictures::{cells, screen};

use crate::support::{Folder, Output};

/// A folder that holds these files under `game/`.
pub fn project(files: &[(&str, &[u8])]) -> Folder {
    let folder = Folder::new();
    for (name, bytes) in files {
        let path = folder.path(&format!("game/{name}"));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn zxrun(folder: &Folder, arguments: &str) -> Output {
    folder.zxrun(&Vec::from_iter(arguments.split_whitespace()))
}

/// A command that must succeed with nothing lost.
#[track_caller]
fn done(folder: &Folder, arguments: &str) -> Output {
    let output = zxrun(folder, arguments);
    assert!(output.status == 0 && !output.stderr.contains("leaves out"), "{arguments}: {output:?}");
    output
}

/// The outcome of a scripted run, and the memory at its end.
#[track_caller]
fn run(folder: &Folder, arguments: &str) -> (Value, Vec<u8>) {
    (done(folder, &format!("{arguments} --json --dump-memory=memory")).json(), folder.read("memory"))
}

/// The rows of the screen that have anything on them.
#[track_caller]
fn shown(folder: &Folder, arguments: &str) -> Vec<String> {
    let (json, _) = run(folder, arguments);
    let rows = json["screen"].as_array().unwrap().iter().map(|row| row.as_str().unwrap().to_owned());
    rows.take(22).filter(|row| !row.is_empty()).collect()
}

#[track_caller]
fn edit(folder: &Folder, name: &str, old: &str, new: &str) {
    let text = folder.text(name);
    assert!(text.contains(old), "{name} lacks {old}:\n{text}");
    folder.write(name, text.replacen(old, new, 1));
}

fn word(memory: &[u8], address: usize) -> usize {
    u16::from_le_bytes([memory[address], memory[address + 1]]).into()
}

/// Bytes that look like nothing in particular.
fn noise(length: usize) -> Vec<u8> {
    (0..length as u32).map(|at| (at.wrapping_mul(2_654_435_761) >> 13) as u8).collect()
}

/// Blue on yellow, which a picture shows in full.
fn picture() -> [u8; 6912] {
    let mut bytes = [0x31; 6912];
    bytes[..6144].copy_from_slice(&noise(6144));
    bytes
}

const ADDER: &str = "; Adds the first byte of the level to the lives.\nadder:  ld a,(level)\n        add a,LIVES\n        \
                     ld c,a\n        ld b,0\n        ret\nwhere:  dw finish\n";

/// A project for a Spectrum or a TS2068 with every kind of part. It leaves 10 and 500 at 40000.
fn every_part(machine: &str) -> Folder {
    let main = format!(
        "#machine {machine}\n#name \"Rocks\"\n#const LIVES = 3\n#screen \"title.png\"\n#font \"tall.ch8\"\n\
         #udg \"art/ships.png\"\n#code \"code/adder.asm\"\n#code \"level.bin\" at 50000\n#array \"scores.csv\" as s()\n\
         10 POKE 40000,USR @adder: POKE 40001,s(2): GO SUB @finish\n20 PAUSE 0\n#include \"lib/finish.bas\"\n"
    );
    project(&[
        ("main.bas", main.as_bytes()),
        ("title.png", &screen::to_png(&picture()).unwrap()),
        ("tall.ch8", &noise(768)),
        ("art/ships.png", &cells::to_png(&noise(16)).unwrap()),
        ("code/adder.asm", ADDER.as_bytes()),
        ("level.bin", &[7, 8, 9]),
        ("scores.csv", b"5\n77\n"),
        ("lib/finish.bas", b"@finish:\n500 POKE 40002,PEEK @where: RETURN\n"),
    ])
}

/// Checks the memory of a machine that has run [`every_part`].
#[track_caller]
fn assert_in_place(memory: &[u8], about: &str) {
    assert_eq!(memory[40000..40003], [10, 77, 244], "{about}");
    assert!(memory[16384..23296] == picture(), "{about}: the screen");
    assert_eq!(memory[word(memory, 23606) + 256..][..768], noise(768), "{about}");
    assert_eq!(memory[word(memory, 23675)..][..16], noise(16), "{about}");
    assert_eq!((word(memory, 23730), &memory[50000..50003]), (49999, &[7, 8, 9][..]), "{about}");
    let channels = word(memory, 23631);
    assert_eq!(word(memory, channels + 5), word(memory, channels), "{about}: the screen's channel");
}

/// No option, and then that for the user's ROMs, if `ZXRUN_ROMS` names them.
pub fn firmwares() -> Vec<String> {
    [String::new()].into_iter().chain(std::env::var("ZXRUN_ROMS").map(|folder| format!("--rom={folder}"))).collect()
}
