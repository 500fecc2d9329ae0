//! Writing a .tzx file, in the kinds of block that other emulators read.

use zx_board::signal::standard::{self, PAUSE_MILLISECONDS};
use zx_board::signal::{Segment, TAPE_HERTZ};

use super::parse::{DIRECT, PAUSE, SIGNATURE, STANDARD, TURBO};
use super::{generalized, hardware, original};
use crate::limits::MAX_PULSES;
use crate::tape::sound::found::SILENCE;
use crate::tape::sound::pulses::Pulses;
use crate::tape::sound::turbo::Turbo;
use crate::track::Track;
use crate::{Program, image};

/// 1.20 brought the generalized data block.
pub const VERSION: [u8; 2] = [1, 20];
/// The most bytes in a turbo block or a direct recording.
const MAX_LENGTH: usize = 0xFF_FFFF;
/// T-states in a sample at 44.1 kHz.
const LONGEST_PERIOD: u64 = 79;

/// A .tzx stays as it was. From any other file a block keeps its timings, and the rest of the signal becomes direct
/// recordings.
pub fn write(program: &Program) -> Vec<u8> {
    if let Some(file) = original::write(program) {
        return file;
    }
    let mut file = [SIGNATURE, &VERSION].concat();
    if let Some(computer) = program.computer {
        hardware::write(&mut file, computer, false);
    }
    let mut budget = 2 * MAX_PULSES;
    let all = Vec::from_iter(program.tracks().cloned());
    let starts_sound = |track: &Track| !track.recording.is_silent();
    for tracks in all.chunk_by(|_, next| !starts_sound(next)).filter(|tracks| starts_sound(&tracks[0])) {
        match tracks[0].block() {
            Some(block) if program.family.is_zx81() => {
                generalized::write(&mut file, PAUSE_MILLISECONDS, &generalized::zx81_tables(), &image::recording(block))
            }
            Some(block) if has_standard_bits(&tracks[0]) => write_plain(&mut file, block.bytes, pause_after(tracks)),
            _ => write_signal(&mut file, tracks, &mut budget),
        }
    }
    file
}

fn has_standard_bits(track: &Track) -> bool {
    let standard = standard::BIT.map(|length| vec![length; 2]);
    track.is_plain
        && track.recording.signal.iter().any(|it| matches!(it, Segment::Bits { symbols, .. } if *symbols == standard))
}

/// A pause of 0 would leave the last pulse without its edge.
fn milliseconds(t_states: u64) -> u16 {
    u16::try_from((t_states * 1000 + TAPE_HERTZ / 2) / TAPE_HERTZ).unwrap_or(u16::MAX).max(1)
}

/// The silence between some tracks' last pulse and the next sound.
fn pause_after(tracks: &[Track]) -> u16 {
    let segments = tracks.iter().flat_map(|track| &track.recording.signal).rev();
    let silences = segments.map_while(|segment| match *segment {
        Segment::Hold(length) => Some(length),
        Segment::Level(_) => Some(0),
        _ => None,
    });
    milliseconds(silences.sum())
}

/// Writes a track, and the silent ones after it. `budget` is the pulses that may yet be written.
fn write_signal(file: &mut Vec<u8>, tracks: &[Track], budget: &mut usize) {
    let mut pulses = Pulses::default();
    pulses.play(&tracks[0].recording.signal, *budget);
    *budget -= pulses.played;
    if let Some(block) = tracks[0].block().filter(|_| tracks[0].is_plain) {
        let burst = pulses.lengths.split(|&pulse| pulse > SILENCE).max_by_key(|burst| burst.len());
        return match burst.and_then(Turbo::measure).filter(|turbo| !turbo.is_standard()) {
            Some(turbo) => write_turbo(file, &turbo, block.bytes, 8, pause_after(tracks)),
            None => write_plain(file, block.bytes, pause_after(tracks)),
        };
    }
    if let Some(&silence) = pulses.lengths.first().filter(|&&pulse| pulse > SILENCE) {
        file.push(PAUSE);
        write_words(file, &[milliseconds(silence.into())]);
    }
    let mut at = 0;
    for burst in pulses.lengths.split(|&pulse| pulse > SILENCE) {
        let starts_high = pulses.starts_high ^ (at % 2 == 1);
        at += burst.len();
        if !burst.is_empty() {
            let silences = pulses.lengths[at..].iter().take_while(|&&pulse| pulse > SILENCE);
            let is_last = at + silences.clone().count() == pulses.lengths.len();
            let pause =
                if is_last { pause_after(tracks) } else { milliseconds(silences.map(|&it| u64::from(it)).sum()) };
            write_burst(file, burst, starts_high, pause);
        }
        at += 1;
    }
}

fn write_burst(file: &mut Vec<u8>, pulses: &[u32], starts_high: bool, pause: u16) {
    match Turbo::measure(pulses) {
        Some(turbo) => write_turbo(file, &turbo, &packed(&turbo.bits), in_last_byte(turbo.bits.len()), pause),
        None => write_direct(file, pulses, starts_high, pause),
    }
}

fn packed(bits: &[bool]) -> Vec<u8> {
    let byte = |bits: &[bool]| bits.iter().enumerate().fold(0, |byte, (at, &bit)| byte | u8::from(bit) << (7 - at));
    bits.chunks(8).map(byte).collect()
}

fn in_last_byte(bits: usize) -> u8 {
    ((bits + 7) % 8 + 1) as u8
}

pub fn write_plain(file: &mut Vec<u8>, bytes: &[u8], pause: u16) {
    let Ok(length) = u16::try_from(bytes.len()) else {
        // A turbo block has room for a longer length.
        let timings = Turbo {
            pilot: standard::PILOT,
            pilot_pulses: standard::pilot_pulses(bytes) as usize,
            sync: standard::SYNC,
            bit: standard::BIT,
            bits: Vec::new(),
        };
        for bytes in bytes.chunks(MAX_LENGTH) {
            write_turbo(file, &timings, bytes, 8, pause);
        }
        return;
    };
    file.push(STANDARD);
    write_words(file, &[pause, length]);
    file.extend(bytes);
}

fn write_turbo(file: &mut Vec<u8>, timings: &Turbo, bytes: &[u8], in_last_byte: u8, pause: u16) {
    let Turbo { pilot, pilot_pulses, sync: [first, second], bit: [zero, one], .. } = *timings;
    file.push(TURBO);
    write_lengths(file, &[pilot, first, second, zero, one, pilot_pulses.min(u16::MAX.into()) as u32]);
    file.push(in_last_byte);
    write_words(file, &[pause]);
    write_data(file, bytes);
}

pub fn write_data(file: &mut Vec<u8>, bytes: &[u8]) {
    file.extend(&bytes.len().to_le_bytes()[..3]);
    file.extend(bytes);
}

fn write_direct(file: &mut Vec<u8>, pulses: &[u32], starts_high: bool, pause: u16) {
    // The samples are fine enough for the shorter pulses, unless that would take over eight bytes for each pulse.
    let mut sorted = pulses.to_vec();
    let short = u64::from(*sorted.select_nth_unstable(pulses.len() / 10).1);
    let mean = pulses.iter().map(|&pulse| u64::from(pulse)).sum::<u64>() / pulses.len() as u64;
    let period = (short / 16).clamp(1, LONGEST_PERIOD).max(mean / 64);

    let (mut samples, mut time) = (Vec::new(), 0);
    // One more sample gives the last pulse its edge.
    for (at, length) in pulses.iter().map(|&pulse| u64::from(pulse)).chain([period]).enumerate() {
        time += length;
        let due = ((time + period / 2) / period) as usize;
        samples.resize(due.max(samples.len() + 1), starts_high ^ (at % 2 == 1));
    }
    let mut blocks = samples.chunks(8 * MAX_LENGTH).peekable();
    while let Some(samples) = blocks.next() {
        file.push(DIRECT);
        write_words(file, &[period as u16, if blocks.peek().is_none() { pause } else { 0 }]);
        file.push(in_last_byte(samples.len()));
        write_data(file, &packed(samples));
    }
}

fn write_lengths(file: &mut Vec<u8>, lengths: &[u32]) {
    file.extend(lengths.iter().flat_map(|&length| (length as u16).to_le_bytes()));
}

pub fn write_words(file: &mut Vec<u8>, words: &[u16]) {
    file.extend(words.iter().flat_map(|word| word.to_le_bytes()));
}
