//! Measuring pulses that have the form of the ROM's block: a leader, two pulses of sync, and two pulses for each bit.

use zx_board::signal::standard;

use super::spectrum::{SHORTEST_LEADER, tone};

/// The edge after the last bit may come with this many more pulses.
const LONGEST_TAIL: usize = 3;
/// After silence, a recording takes a few pulses to settle.
const LONGEST_ONSET: usize = 16;

/// A block's timings, in T-states, and its bits.
pub struct Turbo {
    pub pilot: u32,
    pub pilot_pulses: usize,
    pub sync: [u32; 2],
    /// Each pulse of a 0, and of a 1.
    pub bit: [u32; 2],
    pub bits: Vec<bool>,
}

fn mean(lengths: impl Iterator<Item = u32>) -> Option<u32> {
    let (sum, count) = lengths.fold((0, 0), |(sum, count), length| (sum + u64::from(length), count + 1));
    (sum + count / 2).checked_div(count).map(|mean| mean as u32)
}

fn is_near(length: u32, wanted: u32, percent: u64) -> bool {
    100 * u64::from(length.abs_diff(wanted)) <= percent * u64::from(wanted)
}

impl Turbo {
    /// There is none unless it accounts for every pulse. They must have no silence among them.
    pub fn measure(pulses: &[u32]) -> Option<Turbo> {
        let mut tones = (0..pulses.len().min(LONGEST_ONSET)).map(|start| (start, tone(&pulses[start..]).0));
        let (start, count) = tones.find(|&(_, count)| count >= SHORTEST_LEADER)?;
        let (leader, rest) = pulses[start..].split_at_checked(count)?;
        let (&sync, data) = rest.split_first_chunk()?;
        let pilot = mean(leader.iter().copied())?;
        // A lopsided wave lengthens one half of a bit at the other's cost, so each counts as their mean.
        let halves = data.as_chunks().0.iter().map(|[first, second]| (first + second) / 2);
        let mut halves: Vec<u32> = halves.collect();
        let sure = &halves[..halves.len() / 8 * 8];
        let (least, most) = (*sure.iter().min()?, *sure.iter().max()?);
        let middle = if 2 * most > 3 * least { (least + most) / 2 } else { return None };
        let zero = mean(sure.iter().copied().filter(|&half| half <= middle))?;
        let one = mean(sure.iter().copied().filter(|&half| half > middle))?;
        let is_bit = |half: u32| is_near(half, if half > middle { one } else { zero }, 22);
        // The last pulse may have run on into the silence.
        if data.len() % 16 == 15 {
            halves.extend(data.last());
        }
        let count = halves.iter().take_while(|&&half| is_bit(half)).count();
        let bits = halves[..count].iter().map(|&half| half > middle).collect();
        let is_even = |pair: &[u32]| pair.iter().all(|&pulse| is_near(pulse, (pair[0] + pair[pair.len() - 1]) / 2, 30));
        let fits = data.len() <= 2 * count + LONGEST_TAIL && data.chunks(2).take(count).all(is_even);
        fits.then_some(Turbo { pilot, pilot_pulses: start + leader.len(), sync, bit: [zero, one], bits })
    }

    /// Whether these are the ROM's timings, as nearly as a cassette keeps them.
    pub fn is_standard(&self) -> bool {
        let is_roms = |(own, roms)| is_near(own, roms, 6);
        is_roms((self.pilot, standard::PILOT)) && self.bit.into_iter().zip(standard::BIT).all(is_roms)
    }
}
