//! Joining two copies of a block, which were saved one after the other or captured twice.

use zx_board::signal::TAPE_HERTZ;

use super::run::{Run, Runs};
use super::take::Bit;

/// Two stretches are joined only if they share this many bits.
const SHORTEST_OVERLAP: usize = 24;
/// In an overlap of this many bits, those at the lips of a gap may differ.
const LIPS_AND_MORE: usize = 96;
/// Copies differ in no more sure bits than this. Any more, and they may be two versions.
const MOST_CONFLICTS: usize = 1;
/// How far from its estimated place a stretch may be, in T-states, with a share of the gaps before it.
const SLACK: f64 = TAPE_HERTZ as f64 / 100.0;
const SPEED_ERROR: f64 = 0.1;
const MOST_OFFSETS: usize = 4096;

/// One copy, as its runs are being added.
struct Side<'a> {
    runs: &'a [Run],
    /// What turns its own places into those of the joined copy.
    shift: f64,
    /// How wrong that may be.
    slack: f64,
    end: f64,
}

/// There is none if they are not the same block. Differences in the first `free_bits` do not count, since a ZX81's
/// system variables change from one SAVE to the next.
pub fn join(first: &Runs, second: &Runs, free_bits: usize) -> Option<Runs> {
    let mut sides = [first, second].map(|copy| {
        let slack =
            if copy.has_start { 0.0 } else { copy.all[0].start + (first.end() - second.end()).abs() + 20.0 * SLACK };
        Side { runs: &copy.all, shift: 0.0, slack, end: 0.0 }
    });
    let mut joined = Runs { all: Vec::new(), periods: first.periods, has_start: first.has_start || second.has_start };
    let mut shared = 0;
    let mut conflicts = MOST_CONFLICTS;
    loop {
        let due = |side: &Side| side.runs.first().map_or(f64::INFINITY, |run| run.start + side.shift);
        let own = usize::from(due(&sides[1]) < due(&sides[0]));
        let start = due(&sides[own]);
        let Some(run) = sides[own].runs.split_off_first() else { break };
        sides[own].slack += SPEED_ERROR * (run.start - sides[own].end);
        sides[own].end = run.end;
        let slack = SLACK + sides[0].slack + sides[1].slack;
        let free_bits = if joined.all.len() == 1 { free_bits } else { 0 };
        let Some(mut last) = joined.all.pop() else {
            joined.all.push(Run { start, end: start + run.end - run.start, ..run.clone() });
            continue;
        };
        let mut offsets = offsets(&joined, &last, start, slack).into_iter();
        match offsets
            .find_map(|offset| Some((offset, conflicts_at(&last.bits, &run.bits, offset, free_bits, conflicts)?)))
        {
            Some((offset, count)) => {
                conflicts -= count;
                shared += overlap(&last.bits, &run.bits, offset).count();
                let end = overlay(&joined, &mut last, run, offset, free_bits);
                sides[own].shift = end - run.end;
                sides[0].slack = 0.0;
                sides[1].slack = 0.0;
                joined.all.push(last);
            }
            // Noise may have made a short run, but a long one that fits nowhere is of another block.
            None if last.end.min(start + run.end - run.start) - start > slack + 256.0 * joined.periods[1] => {
                return None;
            }
            None => {
                let rest = part_after(&joined, run, start, last.end + slack.min(last.end - start).max(0.0));
                joined.all.push(last);
                joined.all.extend(rest);
            }
        }
    }
    (2 * shared >= first.count().min(second.count())).then_some(joined)
}

/// The indexes in `last` at which a run that is due at `start` may begin, the likeliest first.
fn offsets(joined: &Runs, last: &Run, start: f64, slack: f64) -> Vec<isize> {
    let mut near = Vec::new();
    let mut place = last.start;
    for (index, bit) in (0..).zip(&last.bits) {
        if place > start + slack {
            break;
        }
        if place >= start - slack {
            near.push(((place - start).abs(), index));
        }
        place += joined.periods[usize::from(bit.is_set())];
    }
    let early = ((last.start - start + slack) / joined.periods[0]) as isize;
    near.extend((1..=early).map(|count| (start - last.start + count as f64 * joined.periods[0], -count)));
    near.sort_by(|one, other| one.0.total_cmp(&other.0));
    near.into_iter().take(MOST_OFFSETS).map(|(_, index)| index).collect()
}

fn overlap<'a>(last: &'a [Bit], run: &'a [Bit], offset: isize) -> impl ExactSizeIterator<Item = (&'a Bit, &'a Bit)> {
    let [in_last, in_run] = [offset, -offset].map(|skipped| skipped.max(0) as usize);
    last[in_last.min(last.len())..].iter().zip(&run[in_run.min(run.len())..])
}

/// How many sure bits differ, unless that is too many for the runs to belong so.
fn conflicts_at(last: &[Bit], run: &[Bit], offset: isize, free_bits: usize, most: usize) -> Option<usize> {
    let pairs = overlap(last, run, offset);
    let length = pairs.len();
    let free_bits = free_bits.saturating_sub(offset.max(0) as usize);
    // Even the bits that are free to differ mostly agree, and a short overlap must agree wholly.
    let mut differences = [0, 0];
    let allowed = [free_bits.min(length) / 12, most.min(length / 512)];
    let spares_lips = length >= LIPS_AND_MORE;
    for (index, (one, other)) in pairs.enumerate() {
        let is_spared = spares_lips && !(one.is_inner() && other.is_inner());
        if one.is_set() != other.is_set() && one.is_sure() && other.is_sure() && !is_spared {
            let kind = usize::from(index >= free_bits);
            differences[kind] += 1;
            if differences[kind] > allowed[kind] {
                return None;
            }
        }
    }
    (length >= SHORTEST_OVERLAP.min(run.len())).then_some(differences[1])
}

/// Returns the place at which the run then ends.
fn overlay(joined: &Runs, last: &mut Run, run: &Run, offset: isize, free_bits: usize) -> f64 {
    let (before, bits) = run.bits.split_at((-offset).max(0) as usize);
    let at = offset.max(0) as usize;
    let (within, after) = bits.split_at(bits.len().min(last.bits.len() - at));
    for (index, (own, other)) in (at..).zip(last.bits[at..].iter_mut().zip(within)) {
        if index >= free_bits || !own.is_sure() || !own.is_inner() {
            *own = own.with(*other);
        }
    }
    last.bits.extend(after);
    last.end += joined.length_of(after);
    let end = last.end - joined.length_of(&last.bits[at + bits.len()..]);
    last.bits.splice(..0, before.iter().copied());
    last.start -= joined.length_of(before);
    if !before.is_empty() {
        last.sources[0] = run.sources[0];
    }
    if !after.is_empty() {
        last.sources[1] = run.sources[1];
    }
    end
}

/// What a run that is due at `start` has beyond a place.
fn part_after(joined: &Runs, run: &Run, mut start: f64, place: f64) -> Option<Run> {
    let mut bits = &run.bits[..];
    while start < place {
        start += joined.periods[usize::from(bits.split_off_first()?.is_set())];
    }
    (!bits.is_empty()).then(|| Run { start, end: start + joined.length_of(bits), bits: bits.to_vec(), ..*run })
}
