use rand::SeedableRng;

use super::*;

fn files() -> [(Vec<u8>, Format); 5] {
    let zx81 = Program::of_image(&[0x26], &image(ZX81_LINE, &[], true));
    [
        (sample().to(Format::Tap), Format::Tap),
        (sample().to(Format::Tzx), Format::Tzx),
        (zx81.to(Format::P), Format::P),
        (zx81.to(Format::Tzx), Format::Tzx),
        ([&[0xA6], contents(&zx81)[0]].concat(), Format::P81),
    ]
}

#[test]
fn every_truncation_is_recognised_and_reported() {
    for (file, format) in files() {
        let whole = open(&file).basic().unwrap().lines.clone();
        for length in 0..file.len() {
            assert!(length < 14 || identify(&file[..length]) == format, "{format:?} at {length}");
            let tape = read(&file[..length], format);
            assert_eq!(tape.problems.len(), 1, "{format:?} at {length}");
            assert!(tape.basics().all(|(_, salvaged)| whole.starts_with(&salvaged.lines)));
        }
    }
}

#[test]
fn a_problem_names_its_block_offset_and_cause() {
    let mut file = sample().to(Format::Tap);
    let cut = open(&file[..30]);
    assert_eq!(problems(&cut), ["block 2, offset 21: it is cut short after 7 of its 14 bytes"]);
    assert_eq!(cut.basic().unwrap().lines, SPECTRUM_LINE);
    assert_eq!(problems(&open(&file[..21])), ["block 1, offset 0: the tape ends after this header, without its data"]);
    let short = tap(&[&file[2..21], &framed(0xFF, SPECTRUM_LINE)]);
    assert_eq!(problems(&open(&short)), ["block 2, offset 21: it has 6 bytes of data, but its header promises 12"]);
    file[28] ^= 1;
    assert_eq!(problems(&open(&file)), ["block 2, offset 21: the checksum is wrong"]);
}

#[test]
fn another_loaders_block_is_not_judged() {
    let tape = open(&[tap(&[&[0xAA, 1, 2, 3]]), sample().to(Format::Tap)].concat());
    assert!(!tape.blocks().next().unwrap().checksum_is_right());
    assert_eq!((problems(&tape), tape.basics().next().unwrap().0), (vec![], 1));
}

#[test]
fn a_tape_with_any_one_byte_spoilt_is_still_recognised() {
    let mut random = StdRng::seed_from_u64(1981);
    for (file, format) in files() {
        // Only a TZX's signature and the end of a name are past saving.
        let first = match format {
            Format::Tzx => 8,
            Format::P81 => 1,
            _ => 0,
        };
        for at in first..file.len() {
            let mut spoilt = file.clone();
            spoilt[at] ^= random.random_range(1..=255);
            assert_eq!(identify(&spoilt), format, "byte {at}");
            let tape = read(&spoilt, format);
            assert!(tape.basic().is_some() || !tape.problems.is_empty() || format != Format::P, "byte {at}");
        }
    }
}
