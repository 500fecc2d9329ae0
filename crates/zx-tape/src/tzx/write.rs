//! Writing a .tzx file.

use super::SIGNATURE;
use super::parse::{GENERALIZED, STANDARD, TURBO};
use crate::signal::{self, PAUSE_MILLISECONDS};
use crate::{Tape, zx81};

/// 1.20 brought the generalized data block.
const VERSION: [u8; 2] = [1, 20];
const MAX_TURBO_LENGTH: usize = 0xFF_FFFF;

impl Tape {
    /// Every block gets the ROM's timings, whatever it had in the file that it came from.
    pub fn to_tzx(&self) -> Vec<u8> {
        let mut file = [SIGNATURE, &VERSION].concat();
        for block in &self.blocks {
            if self.is_zx81 {
                write_zx81(&mut file, &zx81::recording(block));
            } else if let Ok(length) = u16::try_from(block.bytes.len()) {
                file.push(STANDARD);
                write_words(&mut file, &[PAUSE_MILLISECONDS, length]);
                file.extend(&block.bytes);
            } else {
                block.bytes.chunks(MAX_TURBO_LENGTH).for_each(|bytes| write_long(&mut file, bytes));
            }
        }
        file
    }
}

fn write_words(file: &mut Vec<u8>, words: &[u16]) {
    file.extend(words.iter().flat_map(|word| word.to_le_bytes()));
}

/// A turbo block has room for a longer length than a standard one.
fn write_long(file: &mut Vec<u8>, bytes: &[u8]) {
    const BITS_IN_LAST_BYTE: u8 = 8;
    file.push(TURBO);
    write_words(file, &[&[signal::PILOT][..], &signal::SYNC, &signal::BIT, &[signal::pilot_pulses(bytes)]].concat());
    file.push(BITS_IN_LAST_BYTE);
    write_words(file, &[PAUSE_MILLISECONDS]);
    file.extend(&bytes.len().to_le_bytes()[..3]);
    file.extend(bytes);
}

fn write_zx81(file: &mut Vec<u8>, recording: &[u8]) {
    const NO_PILOT: [u8; 6] = [0; 6];
    const START_HIGH: u8 = 3;
    let symbols = [false, true].map(signal::zx81_bit);
    let most_pulses = symbols[1].len();
    let mut body = PAUSE_MILLISECONDS.to_le_bytes().to_vec();
    body.extend(NO_PILOT);
    body.extend((8 * recording.len() as u32).to_le_bytes());
    body.extend([most_pulses as u8, symbols.len() as u8]);
    for mut pulses in symbols {
        pulses.resize(most_pulses, 0);
        body.push(START_HIGH);
        write_words(&mut body, &pulses);
    }
    body.extend(recording);
    file.push(GENERALIZED);
    file.extend((body.len() as u32).to_le_bytes());
    file.extend(body);
}
