//! A line whose number is out of order because a digit of it is wrong.
//!
//! Lines may be in any order on purpose. So a number is changed only if it stands alone among rising ones, no jump goes
//! to it, and one slip gives a number that belongs there.

use std::collections::{BTreeSet, HashMap};

use zx_listing::Edit;

use super::proposal::Proposal;
use super::survey::Survey;

/// Digits that are taken for each other.
const ALIKE: [&str; 12] = ["08", "06", "09", "17", "27", "35", "38", "49", "56", "58", "68", "89"];

/// `evidence` is how many lines have been mended already.
pub fn proposals(survey: &Survey, evidence: usize) -> Vec<Proposal> {
    let lines = &survey.proof.lines;
    let numbered = Vec::from_iter((0..lines.len()).filter_map(|index| Some((index, lines[index].number?))));
    let mut counts = HashMap::new();
    for &(_, number) in &numbered {
        *counts.entry(number).or_insert(0) += 1;
    }
    let mut proposals: Vec<Proposal> = Vec::new();
    for (at, &(index, number)) in numbered.iter().enumerate() {
        let line = &lines[index];
        let near = |offset: isize| {
            let &(other, number) = numbered.get(at.checked_add_signed(offset)?)?;
            (lines[other].span().file == line.span().file).then_some(number)
        };
        let Some((above, below)) = near(-1).zip(near(1)) else { continue };
        let are_others_rising = near(-2) < Some(above) && above < below && near(2).is_none_or(|next| below < next);
        let is_wanted = survey.targets.contains(&number) && counts[&number] == 1;
        if !are_others_rising || (above < number && number < below) || is_wanted || line.body.trim().is_empty() {
            continue;
        }
        let fitting = |all: BTreeSet<u32>| {
            Vec::from_iter(all.into_iter().filter(|it| above < *it && *it < below && !counts.contains_key(it)))
        };
        let digits = number.to_string();
        let [misread, mistyped] = [misread(&digits), mistyped(&digits)].map(fitting);
        let all = Vec::from_iter(misread.iter().chain(&mistyped).copied());
        let keep = |all: &[u32], test: &dyn Fn(u32) -> bool| Vec::from_iter(all.iter().copied().filter(|&it| test(it)));
        let step = [10, 5, 1].into_iter().find(|step| above % step == 0 && below % step == 0).unwrap_or(1);
        let named = keep(&all, &|it| survey.targets.contains(&it));
        let regular = keep(&all, &|it| 2 * it == above + below && it % step == 0);
        let is_scan = evidence > 0 || survey.is_refused(index);
        // The same number twice running is how a line is replaced.
        let is_repeat = number == above || number == below;
        let (readings, is_certain) = match (&named[..], &regular[..]) {
            ([_, ..], _) => (named, true),
            (_, &[only, ..]) => (vec![only], misread.contains(&only) || (is_scan && !is_repeat)),
            _ if is_repeat || !is_scan => continue,
            _ => (keep(&misread, &|it| it % step == 0), true),
        };
        let row = line.rows[0];
        let Some(start) = row.text.find(&digits).filter(|_| !readings.is_empty()) else { continue };
        let span = survey.proof.span_in_row(row, start..start + digits.len());
        // Of two lines that are out of order only with each other, either may be the wrong one.
        let (rival, room) = match number <= above {
            true => (above, near(-2).map_or(0, |it| it + 1)..number),
            false => (below, number.saturating_add(1)..near(2).unwrap_or(u32::MAX)),
        };
        let has_rival = self::misread(&rival.to_string()).iter().any(|it| room.contains(it));
        let is_certain = is_certain && readings.len() == 1 && !has_rival;
        let readings = readings.into_iter().map(|number| vec![Edit::new(span, number)]).collect();
        proposals.push(Proposal { rows: line.span(), readings, is_certain });
    }
    proposals
}

/// The numbers that differ in one digit that looks much the same.
fn misread(digits: &str) -> BTreeSet<u32> {
    let mut numbers = BTreeSet::new();
    for (at, seen) in digits.char_indices() {
        for pair in ALIKE.iter().filter(|pair| pair.contains(seen)) {
            numbers.extend(format!("{}{}{}", &digits[..at], pair.replace(seen, ""), &digits[at + 1..]).parse::<u32>());
        }
    }
    numbers
}

/// The numbers from which a digit may have been lost, to which one was added, or in which two were swapped.
fn mistyped(digits: &str) -> BTreeSet<u32> {
    let mut texts = Vec::new();
    for at in 0..=digits.len() {
        let (before, after) = digits.split_at(at);
        texts.extend(('0'..='9').map(|digit| format!("{before}{digit}{after}")));
        texts.extend(after.get(1..).map(|rest| format!("{before}{rest}")));
        texts.extend(after.get(2..).map(|rest| format!("{before}{}{}{rest}", &after[1..2], &after[..1])));
    }
    texts.iter().filter_map(|text| text.parse().ok()).collect()
}
