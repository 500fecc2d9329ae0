//! Filters on a stretch of samples. None of them moves an edge in time, so what one ear hears lines up with another's.

/// The mean over about `width` samples on each side, with the nearest weighing most.
pub fn blurred(values: &[f32], width: usize) -> Vec<f32> {
    let mut values = running_mean(values, width);
    values.reverse();
    values = running_mean(&values, width);
    values.reverse();
    values
}

fn running_mean(values: &[f32], width: usize) -> Vec<f32> {
    let width = width.clamp(1, values.len().max(1));
    let share = 1.0 / width as f32;
    let mut sum = 0.0;
    let mut means = Vec::with_capacity(values.len());
    means.extend(values.iter().take(width).map(|value| {
        sum += value;
        sum * share
    }));
    means.extend(values.iter().zip(values.iter().skip(width)).map(|(old, new)| {
        sum += new - old;
        sum * share
    }));
    means
}

/// What is left when the slow part, such as hum, is taken away.
pub fn without_baseline(mut values: Vec<f32>, width: usize) -> Vec<f32> {
    for (baseline, value) in blurred(&values, width).into_iter().zip(&mut values) {
        *value -= baseline;
    }
    values
}

pub fn sizes(values: &[f32]) -> Vec<f32> {
    values.iter().map(|value| value.abs()).collect()
}

/// How strong one pitch is over about `width` samples on each side. The pitch is in cycles to a sample.
pub fn strength_at(values: &[f32], pitch: f64, width: usize) -> Vec<f32> {
    let (step_sine, step_cosine) = (std::f64::consts::TAU * pitch).sin_cos();
    let turned = |&(sine, cosine): &(f64, f64)| {
        Some((sine * step_cosine + cosine * step_sine, cosine * step_cosine - sine * step_sine))
    };
    let waves = std::iter::successors(Some((0.0, 1.0)), turned);
    let products = values.iter().zip(waves).map(|(value, (sine, cosine))| (value * sine as f32, value * cosine as f32));
    let (sines, cosines): (Vec<f32>, Vec<f32>) = products.unzip();
    let strength = |(sine, cosine): (f32, f32)| (sine * sine + cosine * cosine).sqrt();
    blurred(&sines, width).into_iter().zip(blurred(&cosines, width)).map(strength).collect()
}

/// Fills each dip that is narrower than `width` samples, up to the lower of its two sides.
pub fn closed(values: &[f32], width: usize) -> Vec<f32> {
    const STEPS: usize = 8;
    let step = width.div_ceil(STEPS).max(1);
    let highest = |values: &[f32]| values.iter().copied().fold(0.0, f32::max);
    let peaks = Vec::from_iter(values.chunks(step).map(highest));
    let mut filled = Vec::with_capacity(values.len() + step);
    for at in 0..peaks.len() {
        let before = highest(&peaks[at.saturating_sub(STEPS)..=at]);
        let after = highest(&peaks[at..peaks.len().min(at + STEPS + 1)]);
        filled.extend(std::iter::repeat_n(before.min(after), step));
    }
    filled.truncate(values.len());
    filled
}
