//! A program that is lost to damage is never passed over in silence.

use zx_formats::{Format, Program};

use super::pieces::{PAUSE, as_direct_recording, blocks_of, pulses, tzx};
use super::{done, with_input, zxrun};
use crate::support::Folder;
use crate::support::formats::file_of;
use crate::support::media::{block, program_tape};

fn two_programs() -> Vec<u8> {
    [program_tape("one", "10 PRINT 11: REM a few more bytes"), program_tape("two", "10 PRINT 22")].concat()
}

#[track_caller]
fn assert_damaged(folder: &Folder, name: &str, what: &str) {
    for line in [format!("check {name}"), format!("info {name}"), format!("list {name}"), format!("{name} --headless")]
    {
        let output = zxrun(folder, &line);
        assert!(output.status != 0 && output.stderr.contains("offset"), "{what}: {line}: {output:?}");
    }
}

#[test]
fn a_header_of_no_kind_is_damage() {
    let folder = with_input("bad-header.tap");
    assert_damaged(&folder, "bad-header.tap", "a kind of 64");
    let output = zxrun(&folder, "bad-header.tap --headless");
    assert!(output.status == 1 && output.stderr.contains("block 1, offset 0: the checksum is wrong"), "{output:?}");
    done(&folder, "bad-header.tap --headless --program=b");
}

#[test]
fn any_spoilt_byte_of_a_header_is_damage() {
    let folder = Folder::new();
    for at in 2..21 {
        let mut tape = two_programs();
        tape[at] ^= 0x44;
        folder.write("a.tap", tape);
        assert_damaged(&folder, "a.tap", &format!("byte {at}"));
    }
}

#[test]
fn a_missing_header_or_data_block_is_damage() {
    let (folder, tape) = (Folder::new(), two_programs());
    let second = 23 + blocks_of(&tape)[1].len();
    for (what, rest) in [("no header", tape[21..].to_vec()), ("no data", [&tape[..21], &tape[second..]].concat())] {
        folder.write("a.tap", rest);
        assert_damaged(&folder, "a.tap", what);
    }
}

#[test]
fn a_spoilt_length_does_not_pass_for_the_end_of_the_tape() {
    let (folder, mut tape) = (Folder::new(), two_programs());
    let second = 23 + blocks_of(&tape)[1].len();
    tape[second + 1] = 0x70;
    folder.write("a.tap", tape);
    assert_eq!(zxrun(&folder, "check a.tap").status, 1);
}

#[test]
fn a_block_of_a_recording_that_cannot_be_read_is_damage() {
    let (folder, tape) = (Folder::new(), two_programs());
    let noise = |length: usize| (0..length).map(|at| 300 + (at * at % 23) as u16 * 130);
    for (count, spoilt) in [(4, 0..1), (4, 1..2), (4, 0..2), (2, 1..2)] {
        for kept in [2401, 2403, 2403 + 16 * 6] {
            let recorded = blocks_of(&tape).into_iter().take(count).enumerate().map(|(index, block)| {
                let mut pulses = pulses(block, [855, 1710]);
                if spoilt.contains(&index) {
                    pulses.splice(kept.., noise(400));
                }
                [as_direct_recording(&pulses, true), PAUSE.to_vec()].concat()
            });
            folder.write("a.tzx", tzx(&Vec::from_iter(recorded)));
            assert_damaged(&folder, "a.tzx", &format!("blocks {spoilt:?} of {count}, after {kept} pulses"));
        }
    }
}

#[test]
fn a_zx81_recording_that_cannot_be_read_is_damage() {
    let folder = Folder::with_listing("#machine zx81\n10 PRINT 22");
    let good = folder.converted("a.bas", "a.tzx");
    let mut sound = Program::of_image(&[0x26], &[0x55; 200]);
    sound.append(zx_formats::read_as(&good, Format::Tzx).unwrap());
    folder.write("a.wav", file_of(&sound, Format::Wav));
    assert_damaged(&folder, "a.wav", "no system variables");
}

#[test]
fn a_block_for_a_programs_own_loader_may_have_any_checksum() {
    let (folder, mut own) = (Folder::new(), block(255, b"level one"));
    own[5] ^= 1;
    folder.write("a.tap", [program_tape("a", "10 PRINT 1"), own, program_tape("b", "10 PRINT 2")].concat());
    assert_eq!(done(&folder, "check a.tap").stderr, "");
}
