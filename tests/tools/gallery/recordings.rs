//! The player is given a recording as the tape that it holds.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::GzDecoder;
use serde_json::Value;

use super::site::{archive, column, programs, tape};
use crate::support::Folder;

/// The file that the player gets for a program, and the program's number in it.
fn playable<'a>(folder: &Folder, program: &'a Value) -> (Vec<u8>, &'a str) {
    let (stem, number) = program["play"].as_str().unwrap().trim_start_matches("play.html#").split_once(',').unwrap();
    let script = folder.text(&format!("out/playable/{stem}.js"));
    let packed = STANDARD.decode(script.split('"').nth(3).unwrap()).unwrap();
    let mut bytes = Vec::new();
    GzDecoder::new(&packed[..]).read_to_end(&mut bytes).unwrap();
    (bytes, number)
}

#[test]
fn each_program_of_a_recording_plays_from_a_tape_even_in_a_zip() {
    let folder = archive(&[]);
    let [one, two, three] = ["one", "two", "three"].map(|word| tape(&folder, &format!("10 PRINT \"{word}\"")));
    folder.write("both.tap", [one, two].concat());
    let sound = folder.converted("both.tap", "in/side.wav");
    folder.write("three.tap", three);
    let namesake = folder.converted("three.tap", "three.tzx");
    folder.write_zip("in/z.zip", [("side.wav".to_owned(), sound), ("side.tzx".to_owned(), namesake)]);
    let programs = programs(&folder);
    assert_eq!(column(&programs, "verdict"), ["finished"; 5]);
    for (program, word) in programs.iter().zip(["one", "two", "one", "two", "three"]) {
        let (bytes, number) = playable(&folder, program);
        assert!(bytes.len() < 1000, "{}", bytes.len());
        let name = if bytes.starts_with(b"ZXTape!") { "played.tzx" } else { "played.zip" };
        folder.write(name, bytes);
        assert_eq!(folder.zxrun(&[name, "--program", number, "--json"]).json()["screen"][0], word);
        assert_eq!(program["screen"][0], word);
    }
}
