use std::process::Command;

use super::*;

fn tzx(entries: &[&[u8]]) -> Vec<u8> {
    [b"ZXTape!\x1A\x01\x14", &entries.concat()[..]].concat()
}

/// A standard block of one byte, by which a test can tell the order of play.
fn mark(byte: u8) -> [u8; 6] {
    [0x10, 0, 0, 1, 0, byte]
}

fn marks(entries: &[&[u8]]) -> Vec<u8> {
    let tape = open(&tzx(entries));
    assert_eq!(tape.problems, []);
    contents(&tape).concat()
}

#[test]
fn blocks_without_data_are_skipped() {
    let silent: [&[u8]; 16] = [
        &[0x10, 0, 0, 0, 0],
        &[0x12, 1, 2, 3, 4],
        &[0x13, 2, 1, 2, 3, 4],
        &[0x20, 1, 2],
        b"\x21\x02ab",
        &[0x22],
        b"\x28\x05\0\x01\x01\0\x01a",
        &[0x2A, 0, 0, 0, 0],
        &[0x2B, 1, 0, 0, 0, 1],
        b"\x30\x02ab",
        b"\x31\x05\x02ab",
        b"\x32\x04\0\x01\0\x01a",
        &[0x33, 1, 1, 2, 3],
        &[0x34, 1, 2, 3, 4, 5, 6, 7, 8],
        b"\x35sixteen letters.\x02\0\0\0ab",
        b"ZXTape!\x1A\x01\x14",
    ];
    for entry in silent {
        assert_eq!(marks(&[&mark(1), entry, &mark(2)]), [1, 2], "{entry:02X?}");
    }
}

#[test]
fn turbo_pure_and_generalized_blocks_give_their_data() {
    let turbo = [&[0x11][..], &[9; 15], &[2, 0, 0, 1, 2]].concat();
    let pure = [&[0x14][..], &[8; 7], &[2, 0, 0, 3, 4]].concat();
    let sizes = [0, 0, 1, 0, 0, 0, 1, 1, 16, 0, 0, 0, 2, 2];
    let pilot = [0, 0x78, 8, 0, 0x7F, 0x1F];
    let (short, long) = ([0, 0x57, 3, 0x57, 3], [0, 0xAE, 6, 0xAE, 6]);
    let generalized = [&[0x19, 32, 0, 0, 0][..], &sizes, &pilot, &short, &long, &[5, 6]].concat();
    let swapped = [&[0x19, 32, 0, 0, 0][..], &sizes, &pilot, &long, &short, &[!7, !8]].concat();
    assert_eq!(marks(&[&turbo, &pure, &generalized, &swapped]), [1, 2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn loops_jumps_and_calls_are_followed() {
    assert_eq!(marks(&[&[0x24, 3, 0], &mark(1), &[0x25], &mark(2)]), [1, 1, 1, 2]);
    assert_eq!(marks(&[&[0x23, 2, 0], &mark(1), &mark(2)]), [2]);
    assert_eq!(marks(&[&mark(1), &[0x23, 0xFF, 0xFF]]), [1]);
    assert_eq!(marks(&[&[0x26, 2, 0, 2, 0, 2, 0], &[0x23, 3, 0], &mark(1), &[0x27], &mark(2)]), [1, 1, 2]);
}

#[test]
fn a_tape_that_never_ends_is_refused() {
    let tape = open(&tzx(&[&[0x22], &[0x26, 1, 0, 0xFF, 0xFF]]));
    assert!(problems(&tape)[0].contains("plays past the limit"));
}

#[test]
fn a_block_that_cannot_be_read_is_named_and_passed_over() {
    let tape = open(&tzx(&[&mark(1), &[0x4B, 5, 0, 0, 0, 0, 0, 0, 0, 9], &[0x77, 1, 0, 0, 0, 9], &mark(2)]));
    assert_eq!(contents(&tape), [[1], [2]]);
    let expected = [
        "after block 1, offset 16: a TZX block of type 0x4B (Kansas City data) cannot be read",
        "after block 1, offset 26: a TZX block of type 0x77 (unknown kind) cannot be read",
    ];
    assert_eq!(problems(&tape), expected);
}

#[test]
fn tzxlist_accepts_what_is_written() {
    let zx81 = Program::of_image(&[], &image(ZX81_LINE, &[], false));
    for (name, file, expected) in [
        ("spectrum.tap", sample().to(Format::Tap), "demo"),
        ("spectrum.tzx", sample().to(Format::Tzx), "demo"),
        ("zx81.tzx", zx81.to(Format::Tzx), "0x19"),
    ] {
        let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("zx-formats-{name}"));
        std::fs::write(&path, file).unwrap();
        let Ok(output) = Command::new("tzxlist").arg(&path).output() else {
            assert!(std::env::var_os("CI").is_none(), "tzxlist is missing: install fuse-emulator-utils");
            return eprintln!("skipped: tzxlist (fuse-emulator-utils) is missing");
        };
        assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains(expected), "{output:?}");
    }
}
