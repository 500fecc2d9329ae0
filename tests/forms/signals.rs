//! A signal loads however it is cut into blocks, and keeps its timings from one file to another.

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use zx_formats::{Format, Program};

use super::pieces::*;
use super::{done, rounds, with_input};
use crate::support::Folder;
use crate::support::formats::file_of;
use crate::support::media::{code, program_tape};

const ROM_BITS: [u16; 2] = [855, 1710];

fn read(file: &[u8]) -> Program {
    zx_formats::read("", file, &Default::default()).unwrap()
}

#[test]
fn blocks_that_are_spelt_out_in_pieces_load() {
    for (name, shown) in [("split-block.tzx", "joined"), ("tone-then-direct.tzx", "got "), ("puls.pzx", "0 OK")] {
        let output = done(&with_input(name), &format!("{name} --headless"));
        assert!(output.stdout.contains(shown) && output.stderr.is_empty(), "{output:?}");
    }
}

/// Cuts a block's pulses anywhere, and spells each piece in any way that can hold it. The pause before it is low.
fn cut(pulses: &[u16], random: &mut StdRng) -> Vec<u8> {
    let mut ends = Vec::from_iter((0..6).map(|_| pulses.len() - random.random_range(0..pulses.len() - 2380)));
    ends.extend([random.random_range(1..2400), pulses.len()]);
    ends.sort();
    ends.dedup();
    let (mut file, mut start, mut follows_samples) = (Vec::new(), 0, false);
    for end in ends {
        let (piece, is_high) = (&pulses[start..end], start % 2 == 1);
        // A recording leaves the level that it played last.
        if follows_samples {
            file.extend(level(is_high));
        }
        let kind = random.random_range(0..5);
        file.extend(match kind {
            0 => as_direct_recording(piece, is_high),
            1 => as_csw(piece),
            2 => as_tones(piece),
            _ if start >= 2403 && is_high && end % 2 == 1 => as_pure_data(piece),
            _ => as_sequences(piece),
        });
        follows_samples = kind < 2;
        start = end;
    }
    file
}

#[test]
fn a_signal_gives_its_blocks_however_it_is_cut() {
    for seed in 0..rounds(100) {
        let mut random = StdRng::seed_from_u64(seed);
        let data = Vec::from_iter((0..random.random_range(1..60)).map(|_| random.random()));
        let tap = [program_tape("a", "10 LOAD \"\" CODE"), code("c", 40000, &data)].concat();
        let spelt = |block: &&[u8]| [cut(&pulses(block, ROM_BITS), &mut random), PAUSE.to_vec()].concat();
        let tape = read(&tzx(&Vec::from_iter(blocks_of(&tap).iter().map(spelt))));
        assert_eq!((file_of(&tape, Format::Tap), &tape.problems[..]), (tap, &[][..]), "seed {seed}");
        assert!(!tape.needs_own_loader(), "seed {seed}");
    }
}

#[test]
fn recordings_join_whether_they_are_cut_at_an_edge_or_within_a_pulse() {
    let tap = program_tape("a", "10 PRINT 1");
    for is_within in [false, true] {
        let spelt = |block: &&[u8]| {
            let all = pulses(block, ROM_BITS);
            let (mut first, mut second) = (all[..2420].to_vec(), all[2420..].to_vec());
            if is_within {
                first.push(400);
                second[0] -= 400;
            }
            [as_csw(&first), as_csw(&second), PAUSE.to_vec()].concat()
        };
        assert_eq!(
            file_of(&read(&tzx(&Vec::from_iter(blocks_of(&tap).iter().map(spelt)))), Format::Tap),
            tap,
            "{is_within}"
        );
    }
}

#[test]
fn a_csw_block_begins_at_the_level_that_was_set() {
    for is_high in [false, true] {
        let tape = read(&tzx(&[level(is_high), as_csw(&[2000; 301]), PAUSE.to_vec()]));
        let first = zx_board::signal::Place::default().advance(&tape.recordings().next().unwrap().signal);
        assert_eq!(first, Some((is_high, 2000)));
    }
}

#[test]
fn a_zx81_program_that_is_spelt_out_as_pulses_loads() {
    let folder = Folder::with_listing("#machine zx81\n10 PRINT 6*7");
    let recording = [&[0xA6], &folder.converted("a.bas", "a.p")[..]].concat();
    let burst = |bit| [[530, 520].repeat(if bit { 8 } else { 3 }), vec![530, 4689]].concat();
    let pulses = Vec::from_iter(bits(&recording).flat_map(burst));
    folder.write("a.tzx", tzx(&[as_sequences(&pulses), PAUSE.to_vec()]));
    let parts = pulses.chunks(5000).map(|part| pzx_block(b"PULS", &words(part)));
    folder.write("a.pzx", [pzx_block(b"PZXT", &[1, 0]), parts.flatten().collect()].concat());
    for name in ["a.tzx", "a.pzx"] {
        assert!(done(&folder, &format!("{name} --headless")).shows("42"), "{name}");
    }
}

#[test]
fn a_turbo_block_comes_back_from_sound_with_its_timings() {
    let folder = with_input("turbo.tzx");
    let original = folder.read("turbo.tzx");
    folder.converted("turbo.tzx", "a.wav");
    let back = folder.converted("a.wav", "back.tzx");
    let start = original.len() - 221;
    assert_eq!((back.len(), back[start], &back[start + 16..]), (original.len(), 0x11, &original[start + 16..]));
    // Leader, two of sync, 0, 1 and the count of the leader's pulses. A sample is 79 T-states.
    for (field, margin) in [10, 100, 100, 10, 10, 10].into_iter().enumerate() {
        let [own, wanted] = [&back, &original]
            .map(|file| u16::from_le_bytes([file[start + 1 + 2 * field], file[start + 2 + 2 * field]]));
        assert!(own.abs_diff(wanted) <= margin, "field {field}: {own} for {wanted}");
    }
}

#[test]
fn timings_that_are_only_near_the_roms_are_kept() {
    let tap = code("c", 40000, &[0x5A; 300]);
    for lengths in [[760, 1520], [673, 1346]] {
        let spelt = |block: &&[u8]| [as_sequences(&pulses(block, lengths)), PAUSE.to_vec()].concat();
        let sound = file_of(&read(&tzx(&Vec::from_iter(blocks_of(&tap).iter().map(spelt)))), Format::Wav);
        let back = file_of(&read(&sound), Format::Tzx);
        assert_eq!((back[10], file_of(&read(&back), Format::Tap)), (0x11, tap.clone()));
        assert!(u16::from_le_bytes([back[17], back[18]]).abs_diff(lengths[0]) < 10, "{lengths:?}");
    }
}

#[test]
fn a_signal_of_any_other_form_becomes_a_direct_recording() {
    let mut random = StdRng::seed_from_u64(15);
    let odd =
        Vec::from_iter([1500; 600].into_iter().chain((0..2001).map(|_| [500, 900, 1300][random.random_range(0..3)])));
    let pzx = [pzx_block(b"PZXT", &[1, 0]), pzx_block(b"PULS", &words(&odd))].concat();
    let written = file_of(&read(&pzx), Format::Tzx);
    assert_eq!(written[10], 0x15);
    let recording = read(&written).recordings().next().unwrap();
    let mut place = zx_board::signal::Place::default();
    for (at, &wanted) in odd.iter().enumerate() {
        assert!(place.advance(&recording.signal).unwrap().1.abs_diff(wanted.into()) < 40, "pulse {at}");
    }
}

/// A listing that loads four bytes by a loader of its own, between two statements. Also those bytes as a turbo block.
#[cfg(target_os = "linux")]
pub fn own_loader(folder: &Folder, first: &str, last: &str) -> Option<(String, Vec<u8>)> {
    let code = Vec::from_iter(folder.assemble("turbo")?.iter().map(u8::to_string));
    let poking = format!("FOR a=32768 TO {}: READ b: POKE a,b: NEXT a\n20 DATA {}", 32767 + code.len(), code.join(","));
    let listing = format!("#autostart 10\n10 CLEAR 32767: {poking}\n30 {first}: RANDOMIZE USR 32768: {last}");
    let block =
        [&[0x11], &words(&[2000, 400, 400, 500, 1000, 3001])[..], &[8, 100, 0, 4, 0, 0, 0xA5, 0, 0xFF, 42]].concat();
    Some((listing, block))
}

#[cfg(target_os = "linux")]
#[test]
fn a_tzx_that_load_finds_in_a_folder_keeps_its_timings() {
    let folder = Folder::new();
    let Some((listing, turbo)) = own_loader(&folder, "LOAD \"data\" CODE", "CLS: PRINT PEEK 40003") else { return };
    folder.write("a.bas", listing);
    // It is found by its header, and then by the name of its file.
    for (name, header) in [("other.tzx", "data"), ("data.tzx", "other")] {
        folder.write(name, [file_of(&read(&code(header, 50000, &[1])), Format::Tzx), turbo.clone()].concat());
        let output = done(&folder, "a.bas --headless");
        assert!(output.shows("42") && output.stderr.contains(name), "{output:?}");
    }
}
