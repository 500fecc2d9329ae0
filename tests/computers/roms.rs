//! The whole computer under a ROM: small ones of our own, and OpenSE.

use std::collections::BTreeSet;
use std::io::Cursor;

use crate::support::{Folder, OPENSE, installed};

fn with_rom(name: &str, kilobytes: usize) -> Option<Folder> {
    let folder = Folder::new();
    let mut rom = folder.assemble(name)?;
    rom.resize(1024 * kilobytes, 0);
    folder.write("test.rom", rom);
    Some(folder)
}

/// The colour numbers of shot.png, at the machine's own size.
pub fn picture(folder: &Folder) -> Vec<Vec<u8>> {
    let mut reader = png::Decoder::new(Cursor::new(folder.read("shot.png"))).read_info().unwrap();
    let mut pairs = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pairs).unwrap();
    pairs.chunks(320).step_by(2).map(|line| line.iter().map(|pair| pair >> 4).collect()).collect()
}

#[test]
fn the_128_pages_its_banks_and_shows_its_second_screen() {
    let Some(folder) = with_rom("paging", 32) else { return };
    let outcome =
        folder.zxrun(&["--rom=test.rom", "--frames=2", "--json", "--dump-memory=m", "--screenshot=a.scr"]).json();
    assert_eq!((&outcome["machine"], &outcome["hardware"]), (&"spectrum".into(), &"spectrum128".into()));
    assert_eq!(outcome["rom"].as_str().map(str::len), Some(40));
    let memory = folder.read("m");
    assert_eq!([0x4000, 0x4001, 0x8000, 0x8001, 0xC000].map(|at| memory[at]), [5, 0x55, 2, 0x0F, 3]);
    assert_eq!(folder.read("a.scr")[..2], [7, 0]);
}

#[test]
fn the_beam_draws_what_was_there_as_it_passed() {
    let Some(folder) = with_rom("beam", 16) else { return };
    folder.zxrun(&["--rom=test.rom", "--frames=5", "--screenshot=shot.png"]);
    let lines = picture(&folder);
    assert_eq!([24, 27, 28, 31].map(|line| lines[line][32]), [2, 2, 4, 4]);
    assert_eq!([0, 27, 28, 239].map(|line| lines[line][0]), [1, 1, 6, 6]);
}

#[test]
fn a_zx81_shows_the_bit_map_that_its_processor_sends() {
    let Some(folder) = with_rom("wrx", 8) else { return };
    folder.zxrun(&["--rom=test.rom", "--frames=10", "--screenshot=shot.png"]);
    let drawn: Vec<Vec<u8>> = picture(&folder).into_iter().filter(|line| line.contains(&8)).collect();
    // The loop is not in step with the television, so a line may be split between two.
    assert!((99..=101).contains(&drawn.len()), "{}", drawn.len());
    let runs: BTreeSet<usize> =
        drawn[50].split(|&colour| colour == 15).map(<[u8]>::len).filter(|&run| run > 0).collect();
    assert_eq!((runs.last(), drawn[49] == drawn[50]), (Some(&4), true));
}

#[test]
fn a_ts2068_pages_in_its_exrom_and_a_cartridge() {
    let Some(folder) = with_rom("cartridge", 24) else { return };
    folder.write("a.dck", [&[0, 0, 0, 0, 0, 2, 1, 0, 0][..], &[9; 8192]].concat());
    folder.zxrun(&["a.dck", "--rom=test.rom", "--frames=1", "--dump-memory=m"]);
    assert_eq!(folder.read("m")[0x4000..0x4003], [77, 9, 1]);
    folder.write("b.dck", [0, 0, 0, 0, 0, 2, 0, 0, 0, 1]);
    folder.zxrun(&["b.dck", "--rom=test.rom", "--frames=1"]).assert_refused(&["offset 9", "chunk 4 is cut short"]);
}

#[test]
fn an_unknown_rom_runs_a_listing_and_takes_keys_by_frame() {
    if !installed(&[OPENSE]) {
        return;
    }
    let folder = Folder::with_listing("10 INPUT a: PRINT a*111");
    let output = folder.zxrun(&["a.bas", "--rom", OPENSE, "--frames=200", "--press=50:7,70:\\n"]);
    assert!(output.shows("777") && output.stderr.contains("cannot see this ROM's statements"), "{output:?}");
}

#[test]
fn a_rom_loads_a_tape_from_its_signal_at_once_or_at_real_speed() {
    if !installed(&[OPENSE]) {
        return;
    }
    let folder = Folder::with_listing("#autostart 10\n10 PRINT 6*7");
    folder.converted("a.bas", "a.tap");
    assert!(folder.zxrun(&["a.tap", "--rom", OPENSE, "--frames=100"]).shows("42"));

    let slow = ["a.tap", "--rom", OPENSE, "--real-loading", "--screenshot=shot.png"];
    assert!(!folder.zxrun(&[&slow[..], &["--frames=150"]].concat()).shows("42"));
    assert_eq!(picture(&folder).iter().map(|line| line[0]).collect::<BTreeSet<_>>().len(), 2);
    assert!(folder.zxrun(&[&slow[..], &["--frames=600"]].concat()).shows("42"));
}

#[test]
fn with_no_rom_real_loading_has_its_length_its_stripes_and_its_sound() {
    let folder = Folder::with_listing("#autostart 10\n10 PRINT 6*7");
    folder.converted("a.bas", "a.tap");
    folder.zxrun(&["a.tap", "--real-loading", "--frames=100", "--screenshot=shot.png", "--wav=a.wav"]);
    assert_eq!(picture(&folder).iter().map(|line| line[0]).collect::<BTreeSet<_>>(), [2, 5].into());
    let samples: Vec<i16> = hound::WavReader::open(folder.path("a.wav")).unwrap().samples().flatten().collect();
    let cycles = samples[22_050..66_150].windows(2).filter(|pair| pair[0] > 0 && pair[1] <= 0).count();
    assert!(cycles.abs_diff(807) <= 1, "{cycles}");
    let outcome = folder.zxrun(&["a.tap", "--real-loading", "--json"]).json();
    assert!(outcome["screen"][2] == "42" && (9.0..9.5).contains(&outcome["seconds"].as_f64().unwrap()), "{outcome}");
}

#[test]
fn roms_are_added_and_shown() {
    let folder = Folder::new();
    assert!(folder.zxrun(&["roms"]).stderr.contains("ships none"));
    folder.write("mine-0.rom", [1; 0x4000]);
    folder.write("mine-1.rom", [2; 0x4000]);
    assert_eq!(folder.zxrun(&["roms", "add", "mine-0.rom"]).status, 0);
    assert!(folder.zxrun(&["roms"]).stdout.contains("unknown, for a Spectrum 128 (not monitored)"));
}

#[test]
fn a_rom_that_cannot_serve_is_refused() {
    let folder = Folder::with_listing("#machine zx81\n10 PRINT 1");
    for (size, words) in [(4096, "ZX80"), (65_536, "+3"), (16_000, "offset 16000"), (0, "offset 0")] {
        folder.write("a.rom", vec![0; size]);
        folder.zxrun(&["a.bas", "--headless", "--rom=a.rom"]).assert_refused(&["a.rom", words]);
    }
    folder.converted("a.bas", "a.p");
    folder.write("a.rom", [0; 0x4000]);
    folder.zxrun(&["a.p", "--headless", "--rom=a.rom"]).assert_refused(&["a.rom", "for a Spectrum", "ZX81"]);
    folder.zxrun(&["a.p", "--headless", "--rom=."]).assert_refused(&["no ROM there is known as a ZX81's"]);
    folder.write("a.rom", [0; 0x2000]);
    folder.zxrun(&["verify", "a.p", "--rom=a.rom"]).assert_refused(&["nothing to compare"]);
}
