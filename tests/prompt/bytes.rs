//! Lines entered at the prompt are stored as the original ROMs store them.
//!
//! Each `.txt` here is what a user types, and its `.hex` has the program that the ROM made of those lines.

use std::fs;

use base64::Engine;

use super::seat::{Frontend, Seat};
use crate::support::{Folder, repository};

/// The program's bytes, from a tape that is saved at the prompt.
fn saved_program(seat: &Seat, machine: &str, name: &str) -> Vec<u8> {
    let file = format!("{name}.{}", if machine == "zx81" { "p" } else { "tap" });
    let is_saved = || seat.folder().path(&file).exists();
    seat.paste(&format!("SAVE \"{name}\"\n"));
    seat.wait_until("SAVE starts", || is_saved() || seat.screen().contains("Start tape"));
    if !is_saved() {
        seat.press(&["Return"]);
        seat.wait_until("the tape is saved", is_saved);
    }
    let tape = seat.folder().read(&file);
    let word = |at: usize| usize::from(u16::from_le_bytes([tape[at], tape[at + 1]]));
    // A .p is the memory from 16393 on. A .tap's header gives the length without the variables.
    tape[if machine == "zx81" { 16509 - 16393..word(3) - 16393 } else { 24..24 + word(18) }].to_vec()
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn lines_typed_pasted_or_edited_unchanged_have_the_original_bytes() {
    for (machine, is_typed) in [("spectrum", true), ("spectrum", false), ("zx81", true), ("zx81", false)] {
        let read = |extension| fs::read_to_string(repository().join(format!("tests/prompt/{machine}.{extension}")));
        let (lines, wanted) = (read("txt").unwrap(), read("hex").unwrap());
        let Some(seat) = Seat::take(Frontend::Terminal, machine, Folder::new(), &["--speed=max"]) else { return };
        if is_typed {
            lines.lines().for_each(|line| seat.enter(line));
        } else {
            seat.paste(&lines);
            for line in wanted.lines() {
                seat.paste(&format!("EDIT {}\n\n", u16::from_str_radix(&line[..4], 16).unwrap()));
            }
        }
        let got = hex(&saved_program(&seat, machine, "T"));
        assert_eq!(got, wanted.replace('\n', ""), "{machine}, typed: {is_typed}");
    }
}

/// Each `-keys.hex` has what the ROM stored when those keys of its own keyboard were pressed.
#[cfg(feature = "window")]
#[test]
fn every_legend_typed_by_its_own_keys_has_the_original_bytes() {
    for machine in ["spectrum", "ts2068", "zx81"] {
        let read =
            |extension| fs::read_to_string(repository().join(format!("tests/prompt/{machine}-keys.{extension}")));
        let Some(seat) = Seat::take(Frontend::Window, machine, Folder::new(), &["--speed=max"]) else { return };
        let Seat::Window(desktop, _) = &seat else { unreachable!() };
        seat.press(&["Insert"]);
        desktop.wait_for_cursor(machine.parse().unwrap(), 'K');
        read("txt").unwrap().lines().filter(|line| !line.starts_with('#')).for_each(|line| desktop.chords(line));
        assert_eq!(hex(&saved_program(&seat, machine, "T")), read("hex").unwrap().replace('\n', ""), "{machine}");
    }
}

/// Pastes every listing of a topic in tests/cases that the original accepted.
fn check_topic(topic: &str) {
    let mut count = 0;
    for case in zx_cases::read(topic) {
        let Some(packed) = case.record["program"].as_str() else { continue };
        let machine = case.family.name();
        let lines = case.listing.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let Some(seat) = Seat::take(Frontend::Terminal, machine, Folder::new(), &["--speed=max"]) else { return };
        seat.paste(&lines.flat_map(|line| [line, "\n"]).collect::<String>());
        let packed = base64::engine::general_purpose::STANDARD.decode(packed).unwrap();
        let wanted = miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap();
        assert_eq!(hex(&saved_program(&seat, machine, "T")), hex(&wanted), "{}", case.label);
        count += 1;
    }
    assert!(count > 0);
}

#[test]
fn the_recorded_spectrum_listings_can_be_pasted() {
    ["syntax", "numbers"].into_iter().for_each(check_topic);
}

#[test]
fn the_recorded_zx81_listings_can_be_pasted() {
    ["zx81-syntax", "zx81-numbers"].into_iter().for_each(check_topic);
}
