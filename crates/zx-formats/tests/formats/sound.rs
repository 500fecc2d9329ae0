//! Decodes the sound by timing its edges, as the machines do.

use rand::SeedableRng;

use super::*;

/// How long each level lasts, in microseconds.
fn pulses(wav: &[u8]) -> Vec<usize> {
    let mut reader = hound::WavReader::new(wav).unwrap();
    let rate = reader.spec().sample_rate as usize;
    let levels: Vec<bool> = reader.samples::<i8>().map(|sample| sample.unwrap() > 0).collect();
    levels.chunk_by(|a, b| a == b).map(|run| run.len() * 1_000_000 / rate).collect()
}

fn bytes(bits: impl Iterator<Item = bool>) -> Vec<u8> {
    let bits: Vec<bool> = bits.collect();
    bits.chunks(8).map(|byte| byte.iter().fold(0, |sum, &bit| sum << 1 | u8::from(bit))).collect()
}

#[test]
fn a_spectrum_signal_decodes_to_its_blocks() {
    let tape = Program::of_lines(b"noise", &random_bytes(&mut StdRng::seed_from_u64(48), 500), &[], None);
    let pulses = pulses(&tape.to(Format::Wav));
    let mut heard = Vec::new();
    for block in pulses.split(|&length| length > 900_000).filter(|block| !block.is_empty()) {
        let pilot = block.iter().take_while(|length| (590..650).contains(*length)).count();
        assert_eq!(pilot, [8063, 3223][heard.len()]);
        assert!(block[pilot] < 230 && block[pilot + 1] < 230);
        heard.push(bytes(block[pilot + 2..].chunks(2).map(|pair| match pair[0] + pair[1] {
            450..530 => false,
            940..1020 => true,
            other => panic!("a bit of {other} µs"),
        })));
    }
    assert_eq!(heard, contents(&tape));
}

#[test]
fn a_zx81_signal_decodes_to_its_name_and_image() {
    let p = image(&random_bytes(&mut StdRng::seed_from_u64(81), 200), &[], false);
    let pulses = pulses(&Program::of_image(&[0x26, 0x27], &p).to(Format::Wav));
    assert!(pulses[0] >= 4_900_000);
    assert!(pulses.iter().all(|length| (130..170).contains(length) || *length > 1300));
    let bits = pulses[1..].split_inclusive(|&length| length > 1300).map(|burst| match burst.len() {
        8 => false,
        18 => true,
        other => panic!("a burst of {other} pulses"),
    });
    assert_eq!(bytes(bits), [&[0x26, 0xA7], &p[..]].concat());
}

#[test]
fn more_than_an_hour_is_refused() {
    let tape = open(&sample().to(Format::Tap).repeat(500));
    assert_eq!(refusal(&tape, Format::Wav), "the sound would pass the limit of 60 minutes");
}
