//! BEEP and the key click.

use std::sync::OnceLock;

use zx_board::{Sound, Tone};
use zx_float::{Calculator, Constant, Number};
use zx_model::Family;

use super::ports::Devices;
use crate::basic::control::Wait;
use crate::report::{Error, Flow};

/// Middle C and the eleven semitones above it, in hertz.
const SEMITONES: [&str; 12] = [
    "261.625565",
    "277.182631",
    "293.664768",
    "311.126984",
    "329.627557",
    "349.228231",
    "369.994423",
    "391.995436",
    "415.304698",
    "440",
    "466.163762",
    "493.883301",
];

/// How much of itself a frequency gains over a semitone, taken as a straight line.
const SLOPE: &[u8] = b".0577622606";
/// T-states in BEEPER (03B5): for each unit of its delay, and for the rest of a half period.
const DELAY_LOOP: u32 = 4;
const HALF_PERIOD_OVERHEAD: u32 = 118;

/// The ROM holds these ready-made, so reading them costs the program no time.
struct Constants {
    semitones: [Number; 12],
    slope: Number,
    /// Passes of the delay loop in half a second, and those that the overhead is worth.
    loop_rate: Number,
    loop_overhead: Number,
}

impl Constants {
    fn of(family: Family) -> &'static Constants {
        static BY_FAMILY: [OnceLock<Constants>; 3] = [const { OnceLock::new() }; 3];
        BY_FAMILY[family as usize].get_or_init(|| {
            let read = |text: &[u8]| Calculator::new(family).read_decimal(text).unwrap_or_default();
            Constants {
                semitones: SEMITONES.map(|hertz| Calculator::new(family).restack(read(hertz.as_bytes()))),
                slope: read(SLOPE),
                loop_rate: read(b"437500"),
                loop_overhead: read(b"30.125"),
            }
        })
    }
}

fn frequency(c: &mut Calculator, constants: &Constants, pitch: Number) -> Flow<Number> {
    let whole = c.int(pitch)?;
    let semitones = match c.round_to_u16(whole)? {
        Some((below @ ..=60, true)) => 60 - below as u8,
        Some((above @ ..128, false)) => 60 + above as u8,
        _ => return Err(Error::OUT_OF_RANGE),
    };
    let fraction = c.subtract(pitch, whole)?;
    let gain = c.multiply(fraction, constants.slope)?;
    let one = c.constant(Constant::One);
    let factor = c.add(gain, one)?;
    let mut bytes = c.multiply(factor, constants.semitones[usize::from(semitones % 12)])?.to_bytes();
    bytes[0] = bytes[0].wrapping_add(semitones / 12).wrapping_sub(5);
    Ok(Number::from_bytes(bytes))
}

impl Devices<'_> {
    /// BEEP (03F8).
    pub fn beep(&mut self) -> Flow {
        let pitch = self.workspace().pop();
        let seconds = self.workspace().pop();
        let constants = Constants::of(self.layout.family);
        let hertz = self.meter.calculate(|c| frequency(c, constants, pitch))?;
        self.workspace().push(seconds);
        if self.workspace().pop_byte()? > 10 {
            return Err(Error::OUT_OF_RANGE);
        }
        let (cycles, delay) = self.meter.calculate(|c| -> Flow<_> {
            let period = c.divide(constants.loop_rate, hertz)?;
            Ok((c.multiply(seconds, hertz)?, c.subtract(period, constants.loop_overhead)?))
        })?;
        self.workspace().push(cycles);
        self.workspace().push(delay);
        let delay = self.workspace().pop_word()?;
        let cycles = self.workspace().pop_word()?;
        if cycles > 0 {
            self.sound_and_wait(delay, cycles.into());
        }
        Ok(())
    }

    /// The ROM returns at the last edge, half a cycle before the tone's end.
    pub fn sound_and_wait(&mut self, delay: u16, cycles: u32) {
        let length = self.sound_speaker(delay, cycles);
        let last_edge = length - length / u64::from(2 * cycles);
        self.control.wait = Some(Wait::Busy(self.meter.now().saturating_add(last_edge)));
    }

    /// Starts `cycles` of the ROM's loop with `delay` in it, and returns their length. The loop resets the border.
    pub fn sound_speaker(&mut self, delay: u16, cycles: u32) -> u64 {
        let half_period = DELAY_LOOP * u32::from(delay) + HALF_PERIOD_OVERHEAD;
        self.count_frames();
        self.restore_border();
        self.board.raise_mic();
        self.board.sounds.add(self.board.clock, Sound::Tone(Tone { half_period, cycles }));
        2 * u64::from(half_period) * u64::from(cycles)
    }
}
