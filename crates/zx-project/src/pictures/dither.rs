//! Shades that a cell's two colours lack, as a fine mixture of those two.

use super::image::Rgb;

/// How much a mixture's grain counts against it, beside the error in its colour.
const GRAIN: f32 = 0.12;
/// How much hue counts beside brightness.
const HUE: f32 = 0.6;

/// The Spectrum has only vivid colours, so a dull one would otherwise be nearest to a grey.
const SATURATION: f32 = 1.8;

type Light = [f32; 3];

/// The colour further from its own grey.
pub fn vivid(colour: Rgb) -> Rgb {
    let grey = colour.iter().map(|&channel| f32::from(channel)).sum::<f32>() / 3.0;
    colour.map(|channel| (grey + SATURATION * (f32::from(channel) - grey)).round() as u8)
}

/// Mixtures add up in light, which goes nearly as the square of a PNG's values.
fn light(colour: Rgb) -> Light {
    colour.map(|channel| (f32::from(channel) / 255.0).powi(2))
}

/// The scalar product in terms of brightness, red against green, and blue against yellow.
fn product(one: Light, other: Light) -> f32 {
    let terms =
        |[red, green, blue]: Light| [0.3 * red + 0.55 * green + 0.15 * blue, red - green, blue - (red + green) / 2.0];
    let [one, other] = [one, other].map(terms);
    one[0] * other[0] + HUE * (one[1] * other[1] + one[2] * other[2])
}

fn difference(one: Light, other: Light) -> Light {
    std::array::from_fn(|channel| one[channel] - other[channel])
}

/// The share of ink in the mixture that comes nearest to a colour.
fn share(colour: Rgb, [ink, paper]: [Rgb; 2]) -> f32 {
    let step = difference(light(ink), light(paper));
    let length = product(step, step);
    if length == 0.0 { 0.0 } else { (product(difference(light(colour), light(paper)), step) / length).clamp(0.0, 1.0) }
}

/// How badly a mixture of ink and paper shows a colour.
pub fn error(colour: Rgb, pair @ [ink, paper]: [Rgb; 2]) -> f32 {
    let share = share(colour, pair);
    let step = difference(light(ink), light(paper));
    let mixture: Light = std::array::from_fn(|channel| light(paper)[channel] + share * step[channel]);
    let miss = difference(mixture.map(f32::sqrt), light(colour).map(f32::sqrt));
    product(miss, miss) + GRAIN * share * (1.0 - share) * product(step, step)
}

/// Which pixels of a picture are ink, given each one's ink and paper. What a pixel gets wrong is passed on to those
/// after it, in Floyd and Steinberg's proportions.
pub fn inks(colours: &[Rgb], width: usize, pair_at: impl Fn(usize) -> [Rgb; 2]) -> Vec<bool> {
    let mut shares = Vec::from_iter(colours.iter().enumerate().map(|(at, &colour)| share(colour, pair_at(at))));
    let mut inks = Vec::new();
    for at in 0..colours.len() {
        let is_ink = shares[at] > 0.5;
        let wrong = shares[at] - f32::from(is_ink);
        inks.push(is_ink);
        for (next, weight) in [(at + 1, 7.0), (at + width - 1, 3.0), (at + width, 5.0), (at + width + 1, 1.0)] {
            let is_beside = (next % width).abs_diff(at % width) <= 1;
            if is_beside && next < colours.len() && pair_at(next) == pair_at(at) {
                shares[next] += wrong * weight / 16.0;
            }
        }
    }
    inks
}
