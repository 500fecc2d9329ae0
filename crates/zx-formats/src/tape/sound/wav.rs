//! From a .wav's samples to pulses, whatever its level, offset and noise.

mod samples;

use zx_board::signal::TAPE_HERTZ;

pub use self::samples::is_wav;
use self::samples::{Result, Samples};
use super::decode::{self, Sound};
use super::{spectrum, zx81};
use crate::limits::{MAX_PULSES, too_many_pulses};
use crate::tape::builder::TapeBuilder;

/// Hertz. Under the first are offset and hum. A ZX81's bursts stand on one side of its silence, which the second evens
/// out, as its own input does. Over the last is only hiss.
const FLOORS: [f32; 2] = [60.0, 1500.0];
const CEILING: f32 = 6000.0;
/// Seconds over which the memory of the signal's strength fades.
const MEMORY: f32 = 0.02;
/// An edge must swing this far past the middle, as a share of the recent peaks and of the usual ones.
const SWING: (f32, f32) = (0.25, 0.2);
const SLOWEST_RATE: u32 = 8000;

/// Calls `hear` with each sample's channel and its value in the band.
fn play(samples: &Samples, floor: f32, mut hear: impl FnMut(usize, f32)) -> Result<()> {
    let rate = samples.format.rate as f32;
    let [slow, quick] = [floor, CEILING].map(|hertz| 1.0 - (-std::f32::consts::TAU * hertz / rate).exp());
    let mut filters = vec![None; samples.format.channels.into()];
    let mut channel = 0;
    samples.decode(|sample| {
        let sample = if sample.is_finite() { sample } else { 0.0 };
        let [middle, first, second] = filters[channel].get_or_insert([sample; 3]);
        *middle += slow * (sample - *middle);
        *first += quick * (sample - *first);
        *second += quick * (*first - *second);
        hear(channel, *second - *middle);
        channel = (channel + 1) % filters.len();
    })
}

/// The loudest channel, and the peak that a twentieth of its hundredths of a second reach. A tape may be mostly silence,
/// and a click is louder than any signal.
fn strongest(samples: &Samples, floor: f32) -> Result<(usize, f32)> {
    let channels = usize::from(samples.format.channels);
    let mut peaks = vec![Vec::new(); channels];
    let mut count = 0;
    play(samples, floor, |channel, value| {
        let peaks: &mut Vec<f32> = &mut peaks[channel];
        let window = count / channels / (samples.format.rate as usize / 100);
        peaks.resize(window + 1, 0.0);
        peaks[window] = peaks[window].max(value.abs());
        count += 1;
    })?;
    let usual = |mut peaks: Vec<f32>| {
        peaks.sort_by(f32::total_cmp);
        peaks.get(peaks.len() * 19 / 20).copied().unwrap_or(0.0)
    };
    Ok(peaks.into_iter().map(usual).enumerate().max_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or_default())
}

pub fn read(file: &[u8], builder: &mut TapeBuilder) -> Result<()> {
    let samples = Samples::find(file)?;
    let rate = samples.format.rate;
    if rate < SLOWEST_RATE {
        builder.break_off(0, format!("a tape needs at least {SLOWEST_RATE} samples a second, and this has {rate}"));
        return Ok(());
    }
    let mut sound = hear(&samples, FLOORS[0])?;
    if spectrum::find(&sound.pulses).is_empty() {
        sound = Some(hear(&samples, FLOORS[1])?).filter(|other| !zx81::find(&other.pulses).is_empty()).unwrap_or(sound);
    }
    if sound.pulses.len() > MAX_PULSES {
        builder.break_off(sound.offset, too_many_pulses());
        return Ok(());
    }
    decode::add(&sound, builder);
    if samples.missing > 0 {
        let there = samples.bytes.len();
        let promised = there + samples.missing;
        builder.break_off(file.len(), format!("the sound is cut short after {there} of its {promised} bytes"));
    }
    Ok(())
}

fn hear(samples: &Samples, floor: f32) -> Result<Sound> {
    let rate = samples.format.rate;
    let (wanted, usual) = strongest(samples, floor)?;
    let fading = 1.0 - 1.0 / (MEMORY * rate as f32);
    let t_states = TAPE_HERTZ as f64 / f64::from(rate);
    let mut pulses = Vec::new();
    let mut is_high = false;
    let mut peak = 0.0;
    let mut previous = 0.0;
    // Both are counted in samples.
    let mut now = 0.0;
    let mut edge = 0.0;
    play(samples, floor, |channel, value| {
        if channel != wanted || pulses.len() > MAX_PULSES {
            return;
        }
        peak = value.abs().max(peak * fading);
        let threshold = (SWING.0 * peak).max(SWING.1 * usual) * if is_high { -1.0 } else { 1.0 };
        if (is_high && value < threshold) || (!is_high && value > threshold) {
            let time = now - f64::from((value - threshold) / (value - previous)).clamp(0.0, 1.0);
            pulses.push(((time - edge) * t_states) as u32);
            edge = time;
            is_high = !is_high;
        }
        previous = value;
        now += 1.0;
    })?;
    pulses.push(((now - edge) * t_states) as u32);
    let bytes_per_t_state = samples.bytes.len() as f64 / (now * t_states).max(1.0);
    Ok(Sound { pulses, starts_high: false, offset: samples.offset, bytes_per_t_state })
}
