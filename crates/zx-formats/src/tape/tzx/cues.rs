//! A .tzx as cues, and the same file again from those.

use super::parse::{self, Content, PAUSE, PREAMBLE_SIZE, PULSES, PURE_DATA, SIGNATURE, TEXT, TONE, TURBO};
use super::write::{VERSION, write_data, write_plain, write_words};
use super::{generalized, timings};
use crate::tape::cue::{Cue, CueSheet, Encoding, Timing};
use crate::{Block, image};

pub fn has_preamble(file: &[u8]) -> bool {
    file.starts_with(SIGNATURE) && file.len() >= PREAMBLE_SIZE
}

/// The file's version, and cues that hold every byte after that.
pub fn split(file: &[u8], is_zx81: bool) -> ([u8; 2], Vec<Cue>) {
    let mut cues = Vec::new();
    let mut end = PREAMBLE_SIZE;
    for entry in parse::entries(file, PREAMBLE_SIZE) {
        end = entry.offset + entry.size;
        let whole = &file[entry.offset..end];
        let is_exact = |cue: &Cue| {
            let mut again = Vec::new();
            write(&mut again, cue, is_zx81);
            again == whole
        };
        cues.push(cue_of(&entry.content, is_zx81).filter(is_exact).unwrap_or_else(|| Cue::Entry(whole.into())));
    }
    if end < file.len() {
        cues.push(Cue::Entry(file[end..].into()));
    }
    ([file[PREAMBLE_SIZE - 2], file[PREAMBLE_SIZE - 1]], cues)
}

fn cue_of(content: &Content, is_zx81: bool) -> Option<Cue> {
    let words = |bytes: &[u8]| Vec::from_iter(timings::words(bytes));
    Some(match *content {
        Content::Data { fields, bytes, .. } if !is_zx81 && !bytes.is_empty() => {
            let (lengths, &pause) = fields.split_last_chunk()?;
            let mut numbers = words(lengths);
            numbers.extend(lengths.last().map(|&bits| u16::from(bits)));
            let encoding = match numbers.len() {
                0 => Encoding::Standard,
                3 => Encoding::Pure(numbers.try_into().ok()?),
                _ => Encoding::Turbo(numbers.try_into().ok()?),
            };
            let timing = Timing { encoding, pause: u16::from_le_bytes(pause) };
            Cue::Block { name: Vec::new(), bytes: bytes.into(), timing }
        }
        Content::Generalized(body) => {
            let (pause, tables, bytes) = generalized::split(body)?;
            let is_standard = is_zx81 && tables == generalized::zx81_tables();
            let timing =
                Timing { encoding: if is_standard { Encoding::Standard } else { Encoding::Symbols(tables) }, pause };
            let (name, bytes) = if is_zx81 { image::split_name(&bytes)? } else { (&[][..], &bytes[..]) };
            Cue::Block { name: name.into(), bytes: bytes.into(), timing }
        }
        Content::Sound(PAUSE, &[low, high]) => Cue::Pause(u16::from_le_bytes([low, high])),
        Content::Sound(TONE, fields) => Cue::Tone(words(fields).try_into().ok()?),
        Content::Sound(PULSES, [_, lengths @ ..]) if !lengths.is_empty() => Cue::Pulses(words(lengths)),
        Content::Text(text) => Cue::Text(text.into()),
        _ => return None,
    })
}

pub fn join(sheet: &CueSheet) -> Vec<u8> {
    let mut file = [SIGNATURE, &sheet.version.unwrap_or(VERSION)].concat();
    for cue in &sheet.cues {
        write(&mut file, cue, sheet.is_zx81);
    }
    file
}

fn write(file: &mut Vec<u8>, cue: &Cue, is_zx81: bool) {
    match cue {
        Cue::Block { name, bytes, timing } if is_zx81 => {
            let tables = if let Encoding::Symbols(own) = &timing.encoding { own } else { &generalized::zx81_tables() };
            generalized::write(file, timing.pause, tables, &image::recording(Block { offset: 0, name, bytes }));
        }
        Cue::Block { bytes, timing: Timing { encoding, pause }, .. } => match encoding {
            Encoding::Standard => write_plain(file, bytes, *pause),
            Encoding::Turbo(numbers) => write_timed(file, TURBO, numbers, *pause, bytes),
            Encoding::Pure(numbers) => write_timed(file, PURE_DATA, numbers, *pause, bytes),
            Encoding::Symbols(tables) => generalized::write(file, *pause, tables, bytes),
        },
        Cue::Pause(length) => {
            file.push(PAUSE);
            write_words(file, &[*length]);
        }
        Cue::Tone(numbers) => {
            file.push(TONE);
            write_words(file, numbers);
        }
        Cue::Pulses(lengths) => {
            for lengths in lengths.chunks(u8::MAX.into()) {
                file.extend([PULSES, lengths.len() as u8]);
                write_words(file, lengths);
            }
        }
        Cue::Text(text) => {
            let text = &text[..text.len().min(u8::MAX.into())];
            file.extend([TEXT, text.len() as u8]);
            file.extend(text);
        }
        Cue::Entry(bytes) => file.extend(bytes),
    }
}

/// The last of the numbers is the count of bits in the last byte.
fn write_timed(file: &mut Vec<u8>, id: u8, numbers: &[u16], pause: u16, bytes: &[u8]) {
    let (lengths, bits) = numbers.split_at(numbers.len() - 1);
    file.push(id);
    write_words(file, lengths);
    file.push(bits[0] as u8);
    write_words(file, &[pause]);
    write_data(file, bytes);
}
