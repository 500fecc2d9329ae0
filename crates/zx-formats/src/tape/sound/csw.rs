//! The .csw format, which a .tzx can hold too: the lengths of pulses in samples, perhaps deflated.

use std::io::{BufReader, Read};

use flate2::bufread::ZlibDecoder;
use zx_board::signal::TAPE_HERTZ;

use super::decode::{self, Sound};
use crate::limits::{MAX_PULSES, too_many_pulses};
use crate::tape::builder::TapeBuilder;

pub const SIGNATURE: &[u8] = b"Compressed Square Wave\x1A";
const VERSION: usize = 0x17;
const PLAIN: u8 = 1;
const DEFLATED: u8 = 2;
const CUT_SHORT: &str = "the file ends within its header";

pub fn read(file: &[u8], builder: &mut TapeBuilder) {
    let (rate, packing, flags, start) = match *file.get(VERSION..).unwrap_or_default() {
        [1, _, a, b, packing, flags, ..] => (u32::from_le_bytes([a, b, 0, 0]), packing, flags, 0x20),
        [2, _, a, b, c, d, _, _, _, _, packing, flags, more, ..] => {
            (u32::from_le_bytes([a, b, c, d]), packing, flags, 0x34 + usize::from(more))
        }
        [version @ (0 | 3..), ..] => {
            return builder.break_off(VERSION, format!("there is no version {version} of .csw"));
        }
        _ => return builder.break_off(file.len(), CUT_SHORT),
    };
    let Some(data) = file.get(start..) else { return builder.break_off(file.len(), CUT_SHORT) };
    let (pulses, fault) = unpack(data, rate, packing);
    let length = pulses.iter().map(|&pulse| u64::from(pulse)).sum::<u64>().max(1);
    let bytes_per_t_state = data.len() as f64 / length as f64;
    let offset = if pulses.is_empty() { start } else { file.len() };
    decode::add(&Sound { pulses, starts_high: flags & 1 != 0, offset: start, bytes_per_t_state }, builder);
    if let Some(cause) = fault {
        builder.break_off(offset, cause);
    }
}

/// The pulses in T-states, and why there are no more if that is a fault.
pub fn unpack(data: &[u8], rate: u32, packing: u8) -> (Vec<u32>, Option<String>) {
    let source: Box<dyn Read> = match packing {
        _ if rate == 0 => return (Vec::new(), Some("the CSW recording has a sample rate of 0".into())),
        PLAIN => Box::new(data),
        DEFLATED => Box::new(ZlibDecoder::new(data)),
        _ => return (Vec::new(), Some(format!("the CSW recording has an unknown packing, {packing}"))),
    };
    let mut pulses = Vec::new();
    let outcome = read_pulses(BufReader::new(source), rate, &mut pulses);
    if pulses.len() > MAX_PULSES {
        return (Vec::new(), Some(too_many_pulses()));
    }
    let fault =
        outcome.err().map(|_| format!("the CSW recording is damaged or cut short after {} pulses", pulses.len()));
    (pulses, fault)
}

fn read_pulses(mut source: impl Read, rate: u32, pulses: &mut Vec<u32>) -> std::io::Result<()> {
    let (mut short, mut long) = ([0], [0; 4]);
    while pulses.len() <= MAX_PULSES && source.read(&mut short)? == 1 {
        let samples = match short {
            [0] => source.read_exact(&mut long).map(|()| u32::from_le_bytes(long))?,
            [samples] => samples.into(),
        };
        pulses.push((u64::from(samples) * TAPE_HERTZ / u64::from(rate)).try_into().unwrap_or(u32::MAX));
    }
    Ok(())
}
