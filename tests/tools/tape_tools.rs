//! `list`, `info`, `convert`, `renumber`, and `check` on tapes.

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use crate::support::media::{block, code, program_tape, stored_tape};
use crate::support::{Folder, repository};

#[test]
fn list_prints_a_tape_as_text() {
    let folder = Folder::new();
    folder.write("a.tap", [program_tape("one", "10 PRINT \"hi\""), program_tape("two", "20 STOP")].concat());
    let first = folder.zxrun(&["list", "a.tap"]);
    assert!(first.status == 0 && first.shows("10 PRINT \"hi\"") && first.stderr.contains("--program"), "{first:?}");
    assert!(folder.zxrun(&["list", "a.tap", "--program=two"]).shows("20 STOP"));
}

#[test]
fn info_shows_blocks_auto_start_and_variables() {
    let folder = Folder::with_listing("10 LET score=1234: SAVE \"x\" LINE 77");
    folder.zxrun(&["a.bas", "--headless"]);
    folder.write("a.tap", [folder.read("x.tap"), code("font", 40000, &[0; 768])].concat());
    let output = folder.zxrun(&["info", "a.tap"]);
    for fact in ["Spectrum", "Program 1 \"x\"", "auto-start at line 77", "score", "1234", "font", "40000"] {
        assert!(output.status == 0 && output.stdout.contains(fact), "{fact}: {output:?}");
    }
}

#[test]
fn a_tapes_text_cannot_steer_the_terminal() {
    let folder = Folder::new();
    folder.write("a.tap", stored_tape("\x1b[2J\x07", b"\0\x0a\x06\0\xea\x1b[2J\x0d"));
    for arguments in [["info", "a.tap"], ["list", "a.tap"], ["check", "a.tap"], ["a.tap", "--program=9"]] {
        let output = folder.zxrun(&arguments);
        assert!(!(output.stdout + &output.stderr).contains(['\x1b', '\x07']), "{arguments:?}");
    }
}

#[test]
fn check_takes_tapes() {
    let folder = Folder::new();
    folder.write("good.tap", program_tape("good", "10 PRINT 1"));
    folder.write("bad.tap", stored_tape("bad", b"\0\x0a\x03\0\xf5+\x0d"));
    assert_eq!(folder.zxrun(&["check", "good.tap"]).status, 0);
    let output = folder.zxrun(&["check", "bad.tap"]);
    assert!(output.status == 1 && output.stdout.contains("bad.tap(bad)"), "{output:?}");
}

#[test]
fn tape_to_tape_keeps_every_block() {
    let folder = Folder::new();
    let second = [program_tape("two", "20 STOP"), code("c", 40000, &[1, 2]), block(7, b"loose")].concat();
    let tape = [program_tape("one", "10 STOP"), second.clone()].concat();
    folder.write("a.tap", &tape);
    assert!(folder.converted("a.tap", "b.tzx").starts_with(b"ZXTape!"));
    assert_eq!(folder.converted("b.tzx", "c.tap"), tape);
    folder.zxrun(&["convert", "a.tap", "d.tap", "--program=2"]);
    assert_eq!(folder.read("d.tap"), second);
    assert!(folder.zxrun(&["convert", "a.tap", "e.bas"]).stderr.contains("without the tape's other blocks"));
    assert_eq!(&folder.converted("a.tap", "a.wav")[8..12], b"WAVE");
}

#[test]
fn convert_refuses_what_cannot_be_and_keeps_what_it_replaces() {
    let folder = Folder::with_listing("#machine spectrum\n10 PRINT 1");
    folder.write("b.bas", "#machine zx81\n10 PRINT 1");
    folder.zxrun(&["convert", "a.bas", "a.doc"]).assert_refused(&["a.doc", ".tzx"]);
    folder.zxrun(&["convert", "a.bas", "a.p"]).assert_refused(&["a.p", "ZX81"]);
    folder.zxrun(&["convert", "b.bas", "a.tap"]).assert_refused(&["a.tap", "ZX81"]);
    folder.zxrun(&["convert", "a.bas", "missing/a.tap"]).assert_refused(&["cannot write"]);
    folder.write("a.tap", "precious");
    assert_eq!(folder.converted("a.bas", "a.tap"), program_tape("a", "10 PRINT 1"));
    assert_eq!(folder.text("a.tap.~first~"), "precious");
}

#[test]
fn renumber_mends_targets_and_warns_of_computed_ones() {
    let listing = "#autostart 2\n1 GO TO 3\n2 GO SUB 1\n3 GO TO a*2\n";
    let folder = Folder::with_listing(listing);
    let output = folder.zxrun(&["renumber", "a.bas", "--first=100", "--step=5"]);
    for line in ["#autostart 105", "100 GO TO 110", "105 GO SUB 100"] {
        assert!(output.status == 0 && output.shows(line), "{line}: {output:?}");
    }
    assert!(output.stderr.contains("warning"), "{output:?}");
    folder.zxrun(&["renumber", "a.bas", "--first=9990"]).assert_refused(&["a.bas", "9999"]);
    assert_eq!(folder.zxrun(&["renumber", "a.bas", "-o", "a.bas", "--force"]).stdout, "");
    assert!(folder.text("a.bas").contains("10 GO TO 30") && folder.text("a.bas.~first~") == listing);
}

#[test]
fn the_shipped_programs_run_the_same_from_tape() {
    for name in ["dice", "keno", "spinner"] {
        let folder = Folder::with_listing(std::fs::read(repository().join(format!("programs/{name}.bas"))).unwrap());
        folder.converted("a.bas", "a.tzx");
        let [listing, tape] = ["a.bas", "a.tzx"].map(|file| folder.zxrun(&[file, "--json", "--seed=1", "--steps=300"]));
        assert_eq!(tape.json()["screen"], listing.json()["screen"], "{name}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn tzxlist_accepts_the_tapes() {
    if !crate::support::installed(&["tzxlist"]) {
        return;
    }
    let folder = Folder::with_listing("10 PRINT 1");
    for name in ["mine.tap", "mine.tzx"] {
        folder.converted("a.bas", name);
        let output = std::process::Command::new("tzxlist").arg(folder.path(name)).output().unwrap();
        let text = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success() && text.contains("Program: \"mine") && !text.contains("FAIL"), "{text}");
    }
}

/// Lines of any bytes, with more than their share of those that a listing treats specially.
fn random_program(random: &mut StdRng, is_zx81: bool) -> Vec<u8> {
    let (special, end): (&[u8], u8) = match is_zx81 {
        true => (b"\0\x0b\x1b\x1c\x1d\x26\x2a\x76\x7e\xc0\xea\xf5", 0x76),
        false => (b" \"\\.019:ae$({#\x0d\x0e\x10\xc4\xce\xea\xf5", 0x0d),
    };
    let (mut program, mut number) = (Vec::new(), 0u16);
    for _ in 0..random.random_range(1..20) {
        number = if random.random_ratio(1, 30) { random.random_range(0..9000) } else { number + 10 };
        let length = random.random_range(0..30u16);
        program.extend(number.to_be_bytes().into_iter().chain((length + 1).to_le_bytes()));
        for _ in 0..length {
            program.push(if random.random() { random.random() } else { special[random.random_range(..special.len())] });
        }
        program.push(end);
    }
    program
}

#[test]
fn random_programs_keep_their_bytes_from_tape_to_text_to_tape() {
    let blank = Folder::with_listing("#machine zx81\n1 REM").converted("a.bas", "a.p");
    for seed in 0..90 {
        let (machine, folder) = (["zx81", "spectrum", "ts2068"][seed % 3], Folder::new());
        let program = random_program(&mut StdRng::seed_from_u64(seed as u64), machine == "zx81");
        let (tape, output) = match machine {
            "zx81" => (image_with(&blank, &program), "out.p"),
            _ => (stored_tape("out", &program), "out.tap"),
        };
        folder.write("in", &tape);
        folder.zxrun(&["convert", "in", "a.bas", "--machine", machine]);
        folder.zxrun(&["convert", "a.bas", output]);
        let again = folder.read(output);
        let is_same = if machine == "zx81" { again[ZX81_PROGRAM..d_file(&again)] == program } else { again == tape };
        assert!(is_same, "seed {seed}:\n{}", folder.text("a.bas"));
    }
}

/// Offsets into a .p file, which starts at address 16393.
const ZX81_PROGRAM: usize = 116;

fn d_file(image: &[u8]) -> usize {
    usize::from(u16::from_le_bytes([image[3], image[4]])) - 16393
}

/// The image with another program, and its pointers moved to suit.
fn image_with(image: &[u8], program: &[u8]) -> Vec<u8> {
    let mut new = [&image[..ZX81_PROGRAM], program, &image[d_file(image)..]].concat();
    // D_FILE, DF_CC, VARS, E_LINE and NXTLIN.
    for at in [3, 5, 7, 11, 32] {
        let moved = usize::from(u16::from_le_bytes([new[at], new[at + 1]])) + new.len() - image.len();
        new[at..at + 2].copy_from_slice(&(moved as u16).to_le_bytes());
    }
    new
}
