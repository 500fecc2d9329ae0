//! How many bits each gap has swallowed. Its length gives the count roughly. Where a byte begins in the run after it
//! gives the count to within whole bytes. The lengths of the lines and of the block settle the rest.

use zx_model::Family;

use super::lines::{self, Heard};
use super::run::Runs;
use super::take::{self, Bit};

/// Evidence is weighed as the logarithm of its odds.
const WHOLE_LINE: f64 = 30.0;
const WHOLE_LAST_BYTE: f64 = 8.0;
/// A run shorter than this many bits cannot show where its bytes begin.
const SHORTEST_RUN: usize = 48;
/// Enough of a run to judge it by.
const SAMPLE_BITS: usize = 8 * 2048;

/// What is known of a block before it is read.
pub struct Shape {
    pub family: Family,
    /// In bytes.
    pub length: Option<usize>,
    /// Where its lines of BASIC begin, if it may have any.
    pub lines: Option<usize>,
}

/// Where a run is in its block.
pub struct Placement {
    pub run: usize,
    /// In bits.
    pub start: usize,
    /// Whether its place follows from the block's start or end, or from the lengths of its lines.
    pub is_certain: bool,
}

/// The bits that are lost before a run.
struct Gap {
    run: usize,
    count: usize,
    expected: f64,
    spread: f64,
    is_pinned: bool,
}

impl Gap {
    fn cost(&self, count: usize) -> f64 {
        ((count as f64 - self.expected) / self.spread).powi(2) / 2.0
    }
}

fn heard(bits: &[Bit]) -> Vec<Heard> {
    take::bytes(bits).into_iter().map(Some).collect()
}

pub fn place(runs: &Runs, shape: &Shape) -> Vec<Placement> {
    let mean = runs.all.iter().map(|run| run.end - run.start).sum::<f64>() / runs.count() as f64;
    let mut gaps: Vec<Gap> = Vec::new();
    let mut counts = [0u32; 256];
    let mut next_line = shape.lines;
    let mut position = 0;
    let mut end = 0.0;
    for (index, run) in runs.all.iter().enumerate() {
        let is_last = index + 1 == runs.all.len();
        let is_start = index == 0 && runs.has_start;
        let expected = (run.start - end) / mean;
        let mut gap = Gap { run: index, count: 0, expected, spread: 1.5 + 0.1 * expected, is_pinned: is_start };
        if !is_start {
            let is_past_end = shape.length.is_some_and(|length| position as f64 + 0.6 * expected > 8.0 * length as f64);
            if is_past_end || (run.bits.len() < SHORTEST_RUN && !is_last) {
                continue;
            }
            // Where the start is lost, some of the gap was leader.
            if gaps.is_empty() && !runs.has_start {
                gap.expected /= 2.0;
                gap.spread += expected;
            }
            settle(&mut gap, &run.bits, position, shape, &counts, next_line, is_last);
        }
        position += gap.count;
        let first = position.div_ceil(8);
        let bytes = heard(run.bits.get(8 * first - position..).unwrap_or_default());
        for &byte in bytes.iter().flatten() {
            counts[usize::from(byte)] += 1;
        }
        let known = next_line.filter(|_| gap.is_pinned).and_then(|line| line.checked_sub(first));
        let line = known.or_else(|| shape.lines.and_then(|_| lines::starts(shape.family, &bytes).next()));
        next_line = line.map(|line| first + lines::end_of_chain(&bytes, line)).or(next_line);
        position += run.bits.len();
        end = run.end;
        gaps.push(gap);
    }
    let has_end = shape.length.is_some_and(|length| fit(&mut gaps, length as isize - (position / 8) as isize));
    placements(runs, &gaps, has_end)
}

/// Chooses the likeliest count for a gap that begins at a position.
fn settle(
    gap: &mut Gap,
    bits: &[Bit],
    position: usize,
    shape: &Shape,
    counts: &[u32; 256],
    next_line: Option<usize>,
    is_last: bool,
) {
    let total: u32 = counts.iter().sum();
    let odds = counts.map(|count| (256.0 * (f64::from(count) + 0.5) / (f64::from(total) + 128.0)).ln());
    let most = (gap.expected + 6.0 * gap.spread) as usize + 8;
    let mut best = f64::NEG_INFINITY;
    for skipped in 0..8.min(bits.len()) {
        let bytes = heard(&bits[skipped..bits.len().min(skipped + SAMPLE_BITS)]);
        let mut evidence: f64 = bytes.iter().flatten().map(|&byte| odds[usize::from(byte)] / 2.0).sum();
        if shape.lines.is_some() {
            evidence += WHOLE_LINE * lines::starts(shape.family, &bytes).count() as f64;
        }
        if is_last && (bits.len() - skipped).is_multiple_of(8) {
            evidence += WHOLE_LAST_BYTE;
        }
        for count in ((16 - (position + skipped) % 8) % 8..=most).step_by(8) {
            let first = (position + count + skipped) / 8;
            let is_pinned =
                next_line.is_some_and(|line| has_line_at(shape.family, &bytes, line as isize - first as isize));
            let weight = evidence - gap.cost(count) + if is_pinned { WHOLE_LINE / 3.0 } else { 0.0 };
            if weight > best {
                best = weight;
                gap.count = count;
                gap.is_pinned = is_pinned;
            }
        }
    }
}

/// A line whose number is lost with the gap is still known by its length.
fn has_line_at(family: Family, bytes: &[Heard], at: isize) -> bool {
    match at {
        0.. => bytes.get(at as usize..).is_some_and(|line| lines::is_line(family, line)),
        -2..0 => {
            let numbered = [&[Some(0); 2][..-at as usize], bytes].concat();
            let next = lines::length(&numbered).and_then(|length| numbered.get(length..));
            lines::is_line(family, &numbered) && next.is_some_and(|next| lines::is_line(family, next))
        }
        _ => false,
    }
}

/// Shares out the bytes by which the block is short or long, unless that is too unlikely: it is then cut short.
fn fit(gaps: &mut [Gap], missing: isize) -> bool {
    const MOST_COST: f64 = 25.0;
    let mut counts = Vec::from_iter(gaps.iter().map(|gap| gap.count));
    let mut cost = 0.0;
    for _ in 0..missing.abs() {
        let changes = gaps.iter().zip(&counts).enumerate().filter(|(_, (gap, _))| !gap.is_pinned).filter_map(
            |(index, (gap, &count))| {
                let changed = count.checked_add_signed(8 * missing.signum())?;
                Some((gap.cost(changed) - gap.cost(count), index, changed))
            },
        );
        match changes.min_by(|one, other| one.0.total_cmp(&other.0)) {
            Some((more, index, changed)) if cost + more < MOST_COST => {
                cost += more;
                counts[index] = changed;
            }
            _ => return false,
        }
    }
    for (gap, count) in gaps.iter_mut().zip(counts) {
        gap.count = count;
    }
    true
}

fn placements(runs: &Runs, gaps: &[Gap], has_end: bool) -> Vec<Placement> {
    let is_loose = |gap: &Gap| !gap.is_pinned;
    let first_loose = gaps.iter().position(is_loose).unwrap_or(gaps.len());
    let last_loose = gaps.iter().rposition(is_loose).filter(|_| has_end).unwrap_or(gaps.len());
    let mut position = 0;
    let place = |(index, gap): (usize, &Gap)| {
        let start = position + gap.count;
        position = start + runs.all[gap.run].bits.len();
        Placement { run: gap.run, start, is_certain: !(first_loose..last_loose).contains(&index) }
    };
    gaps.iter().enumerate().map(place).collect()
}
