//! A tape as sound, for a real machine's EAR socket.

use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};
use zx_board::signal::{Place, TAPE_HERTZ};

use super::wav_note;
use crate::{Problem, Program};

const SAMPLE_RATE: u32 = 44_100;
const MAX_MINUTES: u64 = 60;
/// Loud, since the EAR input needs it, but short of clipping in a player that resamples.
const AMPLITUDE: i8 = 112;

/// Writes 8-bit mono sound at 44.1 kHz. A tape that plays for over an hour is refused.
pub fn write(program: &Program) -> Result<Vec<u8>, Problem> {
    let mut length = 0;
    play(program, |_, more| {
        length += more.max(1);
        if length > MAX_MINUTES * 60 * TAPE_HERTZ {
            return Err(Problem::new(format!("the sound would pass the limit of {MAX_MINUTES} minutes")));
        }
        Ok(())
    })?;
    let mut file = record(program).map_err(|error| Problem::new(format!("the sound cannot be made ({error})")))?;
    if let Some(computer) = program.computer {
        wav_note::append(&mut file, computer);
    }
    Ok(file)
}

/// Gives each level and its T-states.
fn play<E>(program: &Program, mut hear: impl FnMut(bool, u64) -> Result<(), E>) -> Result<(), E> {
    let mut place = Place::default();
    for track in program.tracks() {
        // A leader's count is odd, so if it starts high the last pulse is high too, and the pause gives that its edge.
        place.is_high |= track.is_plain;
        while let Some((is_high, length)) = place.advance(&track.recording.signal) {
            hear(is_high, length)?;
        }
        place = place.rewound();
    }
    Ok(())
}

fn record(program: &Program) -> hound::Result<Vec<u8>> {
    let spec = WavSpec { channels: 1, sample_rate: SAMPLE_RATE, bits_per_sample: 8, sample_format: SampleFormat::Int };
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, spec)?;
    let mut time = 0;
    play(program, |is_high, length| {
        time += length;
        let due = time * u64::from(SAMPLE_RATE) / TAPE_HERTZ;
        (writer.len().into()..due).try_for_each(|_| writer.write_sample(if is_high { AMPLITUDE } else { -AMPLITUDE }))
    })?;
    // An even count of samples spares the padding byte that RIFF would need.
    if writer.len() % 2 == 1 {
        writer.write_sample(-AMPLITUDE)?;
    }
    writer.finalize()?;
    Ok(file.into_inner())
}
