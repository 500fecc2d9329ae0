//! The parts of a computer that a snapshot declares, and the hardware's finer points.

use zx_board::{Board, OwnRom};
use zx_formats::Format;
use zx_model::Hardware;

use super::runs::folder;
use crate::support::formats::snapshot_of;
use crate::support::{Folder, Output};

fn with_input(name: &str) -> Folder {
    let work = Folder::new();
    work.write(name, std::fs::read(folder().join("inputs").join(name)).unwrap());
    work
}

/// Each of these snapshots shows its result in the border.
fn border(folder: &Folder, name: &str) -> u64 {
    folder.zxrun(&[name, "--json", "--frames=5"]).json()["border"].as_u64().unwrap()
}

fn run(listing: &str, options: &[&str]) -> Output {
    Folder::with_listing(listing).zxrun(&[&["a.bas", "--headless"], options].concat())
}

/// A computer that is about to run some code at 32768, and then to show A in its border.
fn about_to_run(hardware: Hardware, code: &[u8]) -> Board {
    const SHOW_A: [u8; 4] = [0xD3, 0xFE, 0x18, 0xFE];
    let mut board = Board::new(hardware.into());
    board.memory.write(0x8000, &[code, &SHOW_A].concat());
    board.cpu.pc = 0x8000;
    board.cpu.sp = 0x9000;
    board
}

fn szx_with_block(name: &[u8], block: &[u8]) -> Vec<u8> {
    let file = snapshot_of(&about_to_run(Hardware::Spectrum48, &[0x3E, 3]), Format::Szx);
    [&file[..], name, &(block.len() as u32).to_le_bytes(), block].concat()
}

#[test]
fn the_hardware_is_as_the_snapshot_declares_in_every_format_that_can_say_so() {
    for (name, right, formats) in [
        ("48k-with-ay.z80", 5, &["szx", "z80"][..]),
        ("late-timings.szx", 3, &["szx"]),
        ("old-fuse-af.szx", 5, &["szx", "z80", "sna"]),
        ("in-7ffd.szx", 6, &["szx", "z80"]),
        ("interrupt-due.szx", 4, &["szx", "z80", "sna"]),
        ("issue-2-mic-low.z80", 6, &["szx", "z80"]),
    ] {
        let folder = with_input(name);
        assert_eq!(border(&folder, name), right, "{name}");
        for again in formats.iter().map(|format| format!("again.{format}")) {
            folder.zxrun(&[name, "--frames=0", "--snapshot", &again]);
            assert_eq!(border(&folder, &again), right, "{name} as {again}");
        }
    }
}

#[test]
fn a_fuller_box_has_its_sound_chip_at_its_own_ports() {
    // Selects register 2, writes 5 to it, and reads it back.
    let board = about_to_run(Hardware::Spectrum48, &[0x3E, 2, 0xD3, 0x3F, 0x3E, 5, 0xD3, 0x5F, 0xAF, 0xDB, 0x3F]);
    let (folder, mut file) = (Folder::new(), snapshot_of(&board, Format::Z80));
    file[37] = 0x44;
    folder.write("a.z80", file);
    assert_eq!(border(&folder, "a.z80"), 5);
}

#[test]
fn a_rom_or_a_cartridge_in_the_snapshot_is_run() {
    for (hardware, size, is_cartridge) in
        [(Hardware::Spectrum48, 1, true), (Hardware::Spectrum128, 2, true), (Hardware::Spectrum48, 1, false)]
    {
        // LD A,(0), which is 2.
        let mut board = about_to_run(hardware, &[0x3A, 0, 0]);
        board.own_rom = Some(OwnRom { bytes: vec![2; size * 0x4000].into(), is_cartridge });
        let folder = Folder::new();
        folder.write("a.szx", snapshot_of(&board, Format::Szx));
        assert_eq!(border(&folder, "a.szx"), 2);
        let lost = if is_cartridge { "Interface 2 cartridge" } else { "ROM" };
        assert!(folder.zxrun(&["a.szx", "--frames=1", "--snapshot=b.z80"]).stderr.contains(lost));
    }
}

#[test]
fn interrupt_mode_3_is_read() {
    let (folder, mut file) = (Folder::new(), snapshot_of(&about_to_run(Hardware::Spectrum48, &[0x3E, 3]), Format::Z80));
    file[29] |= 3;
    folder.write("a.z80", file);
    assert_eq!(border(&folder, "a.z80"), 3);
}

#[test]
fn an_add_on_that_is_in_use_is_refused_by_name() {
    let folder = Folder::new();
    for (block, idle, in_use, name) in [
        (b"IF1\0", [1, 0], [5, 0], "Interface 1"),
        (b"MFCE", [0, 2], [0, 3], "Multiface"),
        (b"B128", [1, 0], [5, 0], "Beta"),
        (b"PLTT", [0, 0], [1, 0], "ULAplus"),
    ] {
        folder.write("a.szx", szx_with_block(block, &idle));
        assert_eq!(border(&folder, "a.szx"), 3);
        folder.write("a.szx", szx_with_block(block, &in_use));
        folder.zxrun(&["a.szx", "--headless"]).assert_refused(&["a.szx", "offset", name]);
    }
    let mut file = snapshot_of(&about_to_run(Hardware::Spectrum48, &[]), Format::Z80);
    file[34..37].copy_from_slice(&[1, 0, 0xFF]);
    folder.write("a.z80", file);
    folder.zxrun(&["a.z80", "--headless"]).assert_refused(&["offset 36", "Interface 1"]);
    folder.write("a.z81", "[MACHINE]\nMODEL ZX81\n[COLOUR]\nTYPE Chroma\nCHROMA_MODE 30\n");
    folder.zxrun(&["a.z81", "--headless"]).assert_refused(&["Chroma"]);
}

#[test]
fn what_a_format_leaves_out_is_named() {
    let folder = Folder::with_listing("#machine spectrum128\n10 OUT 65533,8: OUT 49149,15");
    let notes = |steps: &str, name: &str| folder.zxrun(&["a.bas", "--steps", steps, "--snapshot", name]).stderr;
    assert!(notes("9", "a.sna").contains("a.sna leaves out what the sound chip is playing"));
    assert!(!notes("9", "a.z80").contains("leaves out") && !notes("1", "b.sna").contains("leaves out"));
}

#[test]
fn written_snapshots_declare_their_computer() {
    let folder = Folder::with_listing("10 PRINT 1");
    let szx = folder.converted("a.bas", "a.szx");
    assert!(szx.windows(9).any(|block| block == b"JOY\0\x06\0\0\0\x01"));
    assert_eq!(folder.converted("a.bas", "a.z80")[29] >> 6, 1);
    for (options, words) in [
        (["--machine=zx81", "--ram=16K"], ["RAM_PACK 16K", "M1NOT 00"]),
        (["--machine=zx81", "--ram=1K"], ["RAM_PACK None", "FRAME_RATE_60HZ 00"]),
        (["--machine=ts1000", "--ram=48K"], ["M1NOT 01", "FRAME_RATE_60HZ 01"]),
    ] {
        folder.zxrun(&["a.bas", options[0], options[1], "--snapshot=a.z81"]);
        assert!(words.iter().all(|words| folder.text("a.z81").lines().any(|line| line == *words)), "{words:?}");
    }
}

#[test]
fn a_bank_that_is_paged_in_twice_is_one_bank() {
    let folder = with_input("bank5.bas");
    let is_right = |output: Output| {
        output.stdout.lines().any(|line| {
            line.ends_with(" 77 77 40") && {
                let numbers: Vec<&str> = line.split(' ').collect();
                numbers[0] == numbers[1] && numbers[0] != "0"
            }
        })
    };
    assert!(is_right(folder.zxrun(&["bank5.bas", "--headless"])));
    for name in ["a.sna", "a.z80", "a.szx"] {
        folder.zxrun(&["bank5.bas", "--steps=30", "--snapshot", name]);
        assert!(is_right(folder.zxrun(&[name, "--headless"])), "{name}");
    }
    // Machine code reads through the top what BASIC has just plotted: LD BC,(49152) and RET.
    let listing = "10 CLEAR 29999: POKE 23388,21: OUT 32765,21: FOR a=30000 TO 30004: READ b: POKE a,b: NEXT a\n\
                   20 PLOT 0,175: PRINT AT 5,0;USR 30000: DATA 237,75,0,192,201";
    assert!(run(listing, &["--machine=spectrum128"]).shows("128"));
}

#[test]
fn text_on_the_screen_is_known_in_whatever_font_it_was_printed() {
    let folder = Folder::with_listing(
        "#machine spectrum\n10 PRINT \"Ew\"; INVERSE 1;\"k\"\n20 PRINT \"=\";SCREEN$ (0,0);: PRINT SCREEN$ (0,2)",
    );
    folder.zxrun(&["a.bas", "--font=typewriter", "--steps=1", "--snapshot=a.szx"]);
    let output = folder.zxrun(&["a.szx", "--headless"]);
    assert!(output.shows("Ewk") && output.shows("=Ek"), "{output:?}");
    if let Some(roms) = std::env::var_os("ZXRUN_ROMS") {
        let rom = format!("--rom={}", roms.display());
        for (taken, resumed) in [(&rom[..], "--headless"), ("--headless", &rom)] {
            folder.zxrun(&["a.bas", taken, "--steps=1", "--snapshot=a.szx"]);
            assert!(folder.zxrun(&["a.szx", resumed, "--frames=50"]).shows("=Ek"), "{taken}");
        }
    }
}

#[test]
fn a_load_of_no_bytes_reads_the_flag() {
    assert!(
        with_input("load-length-0.tap").zxrun(&["load-length-0.tap", "--headless", "--frames=600"]).shows("flag 77")
    );
}

#[test]
fn an_issue_2_keyboard_hears_the_mic_bit() {
    let listing = "10 PRINT IN 254;: BORDER 1: PRINT \" \";IN 254;: BEEP .01,0: PRINT \" \";IN 254";
    assert!(run(listing, &["--machine=spectrum", "--issue2"]).shows("255 191 255"));
}

#[test]
fn a_ts2068_counts_no_frames_while_its_interrupt_is_off() {
    let listing = "10 OUT 255,64: POKE 23672,0\n20 FOR i=1 TO 50: NEXT i\n30 LET f=PEEK 23672: OUT 255,0: PAUSE 5: PRINT f;\" \";PEEK 23672";
    assert!(run(listing, &["--machine=ts2068"]).shows("0 5"));
}
