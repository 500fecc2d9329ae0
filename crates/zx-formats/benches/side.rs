//! Times the recovery of a worn side of a cassette: 45 minutes in stereo at 44.1 kHz, for each family.

use std::error::Error;
use std::f32::consts::TAU;
use std::fs::{self, File};
use std::io::{BufReader, Cursor};
use std::path::Path;
use std::time::Instant;

use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use zx_formats::{Cassette, Format, Program, image};
use zx_listing::stored::line_bytes;
use zx_model::Family;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const REM: u8 = 0xEA;
const RATE: usize = 44_100;
const LENGTH: usize = 45 * 60 * RATE;
/// Each channel has a dropout of 30 ms about this often, in samples.
const DROPOUTS_APART: u32 = 40 * RATE as u32;

fn main() -> Result<()> {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("side.wav");
    for family in [Family::Zx81, Family::Spectrum] {
        let count = record_side(family, &path)?;
        // Only Linux has these files. The first resets the peak.
        let _ = fs::write("/proc/self/clear_refs", "5");
        let start = Instant::now();
        let mut cassette = Cassette::default();
        cassette.add("side.wav", BufReader::new(File::open(&path)?))?;
        let tape = cassette.recover();
        let seconds = start.elapsed().as_secs_f64();
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim();
        let (found, faults) = (tape.basics().count(), tape.problems.len());
        println!("{family}: {found} of {count} programs, {faults} faults, {seconds:.1} s, peak memory {peak}");
    }
    Ok(fs::remove_file(path)?)
}

/// Some lines of random remarks, as SAVE would give them.
fn program(family: Family, random: &mut SmallRng) -> Program {
    let letters = if family.is_zx81() { 0x26..0x40 } else { 0x41..0x5B };
    let mut line = |number: u16| {
        let text = (0..random.random_range(10..50)).map(|_| random.random_range(letters.clone()));
        line_bytes(family, 10 * number, &Vec::from_iter([REM].into_iter().chain(text)))
    };
    let lines = Vec::from_iter((1..if family.is_zx81() { 100 } else { 300 }).flat_map(&mut line));
    if !family.is_zx81() {
        return Program::of_lines(b"side", &lines, &[], None);
    }
    let display = image::PROGRAM + lines.len();
    let system = image::usual_system_variables(display, display + 25, display + 26);
    Program::of_image(&[0x38], &[&system[..], &lines, &[image::NEWLINE; 25], &[image::END_OF_VARIABLES]].concat())
}

/// Writes programs with hum, hiss, fading and dropouts until the side is full, and returns how many there are.
fn record_side(family: Family, path: &Path) -> Result<usize> {
    let sample_format = hound::SampleFormat::Int;
    let spec = hound::WavSpec { channels: 2, sample_rate: RATE as u32, bits_per_sample: 16, sample_format };
    let mut writer = hound::WavWriter::create(path, spec)?;
    let mut random = SmallRng::seed_from_u64(1);
    let mut count = 0;
    let mut at = 0;
    let mut level = 0.0;
    let mut silences = [0, 0];
    while at < LENGTH {
        let sound = zx_formats::write(&program(family, &mut random), Format::Wav)?.bytes;
        let mut samples = Vec::from_iter(hound::WavReader::new(Cursor::new(sound))?.into_samples::<i8>().flatten());
        if at + samples.len() > LENGTH {
            samples = vec![0; LENGTH - at];
        } else {
            count += 1;
        }
        for sample in samples {
            level += 0.6 * (f32::from(sample) / 128.0 - level);
            let time = (at % (60 * RATE)) as f32 / RATE as f32;
            let faded = level * (0.7 + 0.3 * (TAU * time / 5.0).sin());
            let hum = 0.5 * (TAU * 50.0 * time).sin();
            for silence in &mut silences {
                let begins = random.random_ratio(1, DROPOUTS_APART);
                *silence = if begins { 30 * RATE / 1000 } else { usize::saturating_sub(*silence, 1) };
                let heard = if *silence > 0 { 0.0 } else { faded };
                writer.write_sample((12_000.0 * (heard + hum + random.random_range(-0.05..0.05))) as i16)?;
            }
            at += 1;
        }
    }
    writer.finalize()?;
    Ok(count)
}
