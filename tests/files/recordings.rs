//! Tapes as signals: loaders of their own, and recordings as cassettes really give them.

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use crate::support::{Folder, installed};

const SECRET: [u8; 4] = [0xA5, 0, 0xFF, 42];

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// a.tzx has a note, a program, and then [`SECRET`] for that program's own loader.
fn with_turbo_tape() -> Option<Folder> {
    let folder = Folder::new();
    let code: Vec<String> = folder.assemble("turbo")?.iter().map(u8::to_string).collect();
    let (last, data) = (32767 + code.len(), code.join(","));
    let poking = format!("10 CLEAR 32767: FOR a=32768 TO {last}: READ b: POKE a,b: NEXT a\n20 DATA {data}");
    folder.write(
        "a.bas",
        format!("#autostart 10\n{poking}\n30 RANDOMIZE USR 32768: FOR a=40000 TO 40003: PRINT PEEK a;\" \";: NEXT a"),
    );
    let plain = folder.converted("a.bas", "plain.tzx");
    let (tone, sync) = ([&[0x12], &words(&[2000, 3001])[..]].concat(), [&[0x13, 2], &words(&[400, 400])[..]].concat());
    let data = [&[0x14], &words(&[500, 1000])[..], &[8], &words(&[100]), &[4, 0, 0], &SECRET].concat();
    folder.write("a.tzx", [&plain[..10], b"\x30\x04note", &plain[10..], &tone, &sync, &data].concat());
    Some(folder)
}

/// Quieter, off centre, with hiss and hum, in one channel of two, and with a speed that wanders by 5%.
fn wear(folder: &Folder, clean: &str, worn: &str) {
    let samples: Vec<i8> = hound::WavReader::open(folder.path(clean)).unwrap().samples().flatten().collect();
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: 48_000,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let (mut writer, mut random) =
        (hound::WavWriter::create(folder.path(worn), spec).unwrap(), StdRng::seed_from_u64(1));
    let (mut at, mut level) = (0.0, 0.0);
    while let Some(&sample) = samples.get(at as usize) {
        level += 0.6 * (f64::from(sample) * 50.0 - level);
        let hum = 500.0 * (at / 140.0_f64).sin();
        writer.write_sample(random.random_range(-300..300i16)).unwrap();
        writer.write_sample((level + hum + 9000.0 + random.random_range(-1200.0..1200.0)) as i16).unwrap();
        at += 44.1 / 48.0 * (1.0 + 0.05 * (at / 20_000.0).sin());
    }
}

#[test]
fn a_loader_of_its_own_reads_the_signal_in_no_counted_time() {
    let Some(folder) = with_turbo_tape() else { return };
    let outcome = folder.zxrun(&["a.tzx", "--json"]).json();
    assert_eq!(outcome["screen"][0], "165 0 255 42");
    let waiting = folder.zxrun(&["plain.tzx", "--json"]).json();
    assert_eq!(waiting["end"], "tape");
    assert!(
        (outcome["seconds"].as_f64().unwrap() - waiting["seconds"].as_f64().unwrap()).abs() < 0.2,
        "{outcome} {waiting}"
    );
}

#[test]
fn such_a_tape_keeps_its_timings_through_tzx_and_sound() {
    let Some(folder) = with_turbo_tape() else { return };
    assert_eq!(folder.converted("a.tzx", "b.tzx"), folder.read("a.tzx"));
    folder.converted("a.tzx", "a.wav");
    wear(&folder, "a.wav", "worn.wav");
    folder.converted("worn.wav", "c.tzx");
    for name in ["a.wav", "worn.wav", "c.tzx"] {
        assert!(folder.zxrun(&[name, "--headless"]).shows("165 0 255 42"), "{name}");
    }
    assert!(folder.zxrun(&["convert", "a.tzx", "a.tap"]).stderr.contains("only a .tzx or a .wav keeps"));
}

#[test]
fn a_worn_cassette_of_either_family_is_read() {
    for (machine, tape) in [("spectrum", "a.tap"), ("zx81", "a.p")] {
        let folder =
            Folder::with_listing(format!("#machine {machine}\n10 REM {}\n20 PRINT 6*7", "WORN OUT ".repeat(40)));
        let original = folder.converted("a.bas", tape);
        folder.converted(tape, "a.wav");
        wear(&folder, "a.wav", "worn.wav");
        assert_eq!(folder.converted("worn.wav", &tape.replace("a.", "b.")), original);
        assert!(folder.zxrun(&["worn.wav", "--headless"]).shows("42"));
        assert!(folder.zxrun(&["list", "worn.wav"]).shows("20 PRINT 6*7"));
    }
}

#[test]
fn the_recordings_of_other_tools_are_read() {
    if !installed(&["tapeconv", "tape2wav"]) {
        return;
    }
    let folder = Folder::with_listing("10 PRINT 6*7");
    let original = folder.converted("a.bas", "a.tap");
    folder.shell("tapeconv a.tap a.csw && tape2wav a.tap a.wav");
    for name in ["a.csw", "a.wav"] {
        assert_eq!(folder.converted(name, "b.tap"), original, "{name}");
    }
}

#[test]
fn a_pzx_and_a_direct_recording_are_read() {
    let folder = Folder::with_listing("10 PRINT 6*7");
    let tape = folder.converted("a.bas", "a.tap");
    let chunk = |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let block = |bytes: &[u8]| {
        let data = [&words(&[8 * bytes.len() as u16, 0x8000, 945, 0x0202, 855, 855, 1710, 1710])[..], bytes].concat();
        [
            chunk(b"PULS", &words(&[0x8000 + 3223, 2168, 667, 735])),
            chunk(b"DATA", &data),
            chunk(b"PAUS", &words(&[0, 50])),
        ]
        .concat()
    };
    folder.write("a.pzx", [chunk(b"PZXT", &[1, 0]), block(&tape[2..21]), block(&tape[23..])].concat());

    folder.converted("a.tap", "a.wav");
    let samples: Vec<i8> = hound::WavReader::open(folder.path("a.wav")).unwrap().samples().flatten().collect();
    let bits: Vec<u8> =
        samples.chunks(8).map(|it| it.iter().fold(0, |byte, &sample| byte << 1 | u8::from(sample > 0))).collect();
    folder.write(
        "direct.tzx",
        [b"ZXTape!\x1A\x01\x14\x15", &words(&[79, 0])[..], &[8], &bits.len().to_le_bytes()[..3], &bits].concat(),
    );
    for name in ["a.pzx", "direct.tzx"] {
        assert_eq!(folder.converted(name, "b.tap"), tape, "{name}");
    }
}

#[test]
fn a_damaged_recording_is_refused_with_its_offset() {
    let folder = Folder::with_listing("10 PRINT 1");
    let sound = folder.converted("a.bas", "a.wav");
    for (name, bytes, words) in [
        ("b.wav", &sound[..30], "header is damaged"),
        ("b.wav", &sound[..9000], "offset 9000: the sound is cut short"),
        ("b.wav", b"no sound", "offset 0"),
        ("b.csw", b"Compressed Square Wave\x1A\x07", "offset 23: there is no version 7"),
        ("b.pzx", b"PZXT\x02\0\0\0\x01\0DATA\xFF", "offset 10"),
    ] {
        folder.write(name, bytes);
        folder.zxrun(&[name, "--headless"]).assert_refused(&[name, words]);
    }
}
