//! Finding the clicks in a Spectrum's block that does not add up. A click turns a bit, or adds or takes one, and leaves
//! bits that are clear enough but not of the length that their neighbours have.

use super::take::{Bit, Standing, Take};

/// Each bit is measured against so many around it.
const NEIGHBOURS: usize = 256;
/// A bit is odd if it is so many times as far from its due length as its neighbours usually are, and no nearer than this.
const ODD_SPREADS: f64 = 4.5;
const LEAST_ODDNESS: f64 = 0.12;
/// A click reaches so many bits on each side of an odd one.
const REACH: usize = 2;

pub fn expose(take: &mut Take) {
    let odd = Vec::from_iter(take.bits.chunks(NEIGHBOURS).flat_map(|bits| oddities(take, bits)));
    // With none added or taken, the bits are still the best guess.
    if take.streaks().count() == 1 && take.bits.len().is_multiple_of(8) {
        for (bit, _) in take.bits.iter_mut().zip(odd).filter(|&(_, is_odd)| is_odd) {
            *bit = bit.doubted();
        }
        return;
    }
    let is_struck = |at: usize| odd[at.saturating_sub(REACH)..odd.len().min(at + REACH + 1)].contains(&true);
    let mut kept = Vec::with_capacity(odd.len());
    for (at, mut bit) in take.bits.iter().copied().enumerate().filter(|&(at, _)| at == 0 || !is_struck(at)) {
        if at > 1 && is_struck(at - 1) {
            bit.standing = Standing::AfterGap;
        }
        kept.push(bit);
    }
    take.bits = kept;
}

/// Whether each bit is odd. Those at a gap are doubted already.
fn oddities(take: &Take, bits: &[Bit]) -> Vec<bool> {
    let stretch = take.stretch(bits);
    let periods = take.periods();
    let error = |bit: &Bit| (bit.end() - bit.start()) as f64 / periods[usize::from(bit.is_set())] / stretch - 1.0;
    let spread = (bits.iter().map(|bit| error(bit).powi(2)).sum::<f64>() / bits.len() as f64).sqrt();
    let most = LEAST_ODDNESS.max(ODD_SPREADS * spread);
    bits.iter().map(|bit| bit.is_inner() && error(bit).abs() > most).collect()
}
