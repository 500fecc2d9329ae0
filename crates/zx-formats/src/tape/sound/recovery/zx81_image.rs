//! A ZX81's program from its bits. It has no checksum, so it is sound only if every bit is clear and its length is right.

use std::ops::Range;

use zx_model::Family;

use super::draft::{Draft, Restored, Wound};
use super::layout::Shape;
use super::lines::{self, Heard, Line};
use super::run::Runs;
use super::take::{self, Bit, Standing, Take};
use crate::image::{self, D_FILE, E_LINE, END_OF_VARIABLES, NEWLINE, ORIGIN, PROGRAM, VARS, pointer, split_name};

const FAMILY: Family = Family::Zx81;
/// Clicks may come just before the name.
const MOST_STRAY_BITS: usize = 32;
/// Enough for the longest name and the system variables.
const HEAD_BITS: usize = 8 * (128 + PROGRAM);
/// A usual name and the system variables, which differ from one SAVE to the next.
pub const FREE_BITS: usize = 8 * (32 + PROGRAM);
const ROWS: usize = 24;
const FULL_ROW: usize = 33;
/// An inverse question mark.
const NO_NAME: u8 = 0x8F;

/// Whether the system variables begin here, as far as there are any.
fn begins_image(image: &[u8]) -> bool {
    let [display, variables, end] = [D_FILE, VARS, E_LINE].map(|variable| pointer(image, variable));
    image.first() == Some(&0) && Some(PROGRAM) <= display && display < variables && variables < end
}

/// How many bits come before the name, if the bits begin with a name and system variables.
pub fn start(bits: &[Bit]) -> Option<usize> {
    let streak = bits.chunk_by(|_, next| next.follows()).next()?;
    let skips = || 0..MOST_STRAY_BITS.min(streak.len());
    let is_start = |is_image: fn(&[u8]) -> bool, skipped: usize, most: usize| {
        split_name(&take::bytes(&streak[skipped..streak.len().min(most)])).is_some_and(|(_, image)| is_image(image))
    };
    let usual = skips().find(|&skipped| is_start(begins_image, skipped, HEAD_BITS));
    usual.or_else(|| {
        skips().find(|&skipped| streak.len() >= HEAD_BITS / 2 && is_start(image::is_image, skipped, usize::MAX))
    })
}

/// The bits of the name and the image, if the bits are all there and clear.
fn sound_bits(bits: &[Bit]) -> Option<Range<usize>> {
    let start = start(bits)?;
    let bytes = take::bytes(&bits[start..]);
    let (name, image) = split_name(&bytes)?;
    let length = pointer(image, E_LINE).filter(|&length| (1..=image.len()).contains(&length))?;
    let range = start..start + 8 * (name.len() + length);
    let has_end =
        image[length - 1] == END_OF_VARIABLES || range.end == bits.len() || image::starts_in_system_variables(image);
    (has_end && bits[range.start + 1..range.end - 1].iter().all(|bit| bit.is_sure())).then_some(range)
}

pub fn sound(take: &Take) -> Option<(Range<usize>, Vec<u8>)> {
    let range = sound_bits(take.streaks().next()?)?;
    Some((range.clone(), take::bytes(&take.bits[range])))
}

/// There is none if nothing in it looks like a program.
pub fn restore(runs: &Runs) -> Option<Restored> {
    let first = &runs.all[0].bits;
    if let Some(range) = sound_bits(first) {
        return Some(Restored { bytes: take::bytes(&first[range]), faults: Vec::new() });
    }
    let mut runs = runs.clone();
    for bit in &mut runs.all[0].bits {
        bit.standing = Standing::Inner;
    }
    let Some(skipped) = start(&runs.all[0].bits) else { return restore_from_lines(runs) };
    begin_at(&mut runs, 0, skipped);
    let head = take::bytes(&runs.all[0].bits);
    let (name, image) = split_name(&head)?;
    let length = pointer(image, E_LINE).filter(|&length| length > PROGRAM).map(|length| name.len() + length);
    let draft = Draft::new(&runs, &Shape { family: FAMILY, length, lines: Some(name.len() + PROGRAM) });
    let mut restored = patched(name, draft.bytes().split_off(name.len()), &draft.wounds, name.len() as isize);
    restored.faults.extend(draft.shortage(length, name.len()));
    if restored.faults.is_empty() {
        restored.faults.push((draft.end, "it does not end as a program does, so some of it is wrong".to_owned()));
    }
    Some(marked(restored))
}

fn begin_at(runs: &mut Runs, run: usize, skipped: usize) {
    runs.all.drain(..run);
    runs.all[0].bits.drain(..skipped);
    runs.has_start = true;
}

/// The start is lost, so the program is taken from the first lines that can be told.
fn restore_from_lines(mut runs: Runs) -> Option<Restored> {
    let first_line = |bits: &[Bit], skipped: usize| {
        let bytes = Vec::from_iter(take::bytes(bits.get(skipped..)?).into_iter().map(Some));
        let second = lines::starts(FAMILY, &bytes).next()?;
        let leads_there =
            |&at: &usize| lines::is_line(FAMILY, &bytes[at..]) && lines::length(&bytes[at..]) == Some(second - at);
        Some((lines::starts(FAMILY, &bytes).count(), skipped + 8 * (0..second).find(leads_there).unwrap_or(second)))
    };
    let in_run = |bits: &[Bit]| (0..8).filter_map(|skipped| first_line(bits, skipped)).max();
    let (run, skipped) = runs.all.iter().enumerate().find_map(|(index, run)| Some((index, in_run(&run.bits)?.1)))?;
    let times = runs.all[0].bits[0].start()..runs.all[run].bits[skipped].start();
    begin_at(&mut runs, run, skipped);
    let draft = Draft::new(&runs, &Shape { family: FAMILY, length: None, lines: Some(0) });
    let mut restored =
        patched(&[NO_NAME], [vec![None; PROGRAM], draft.bytes()].concat(), &draft.wounds, -(PROGRAM as isize));
    let words = "its start is lost, with its name, its system variables and any lines before the first that is listed";
    restored.faults.insert(0, (Wound { times, source: runs.all[0].sources[0], ..draft.end }, words.to_owned()));
    Some(marked(restored))
}

fn known_pointer(image: &[Heard], variable: usize) -> Option<usize> {
    pointer(&[(*image.get(variable)?)?, (*image.get(variable + 1)?)?], 0)
}

/// The wounds count their bytes from `origin` bytes before the image.
fn patched(name: &[u8], mut image: Vec<Heard>, wounds: &[Wound], origin: isize) -> Restored {
    let stated = known_pointer(&image, D_FILE);
    let end = stated.unwrap_or_else(|| likely_display(&image));
    let lines = lines::patch(FAMILY, &mut image, PROGRAM..end);
    let display = stated.unwrap_or(lines.last().map_or(PROGRAM, |line| line.extent.end));
    let variables = known_pointer(&image, VARS).unwrap_or_else(|| end_of_display(&image, display));
    if let Some(rows) = image.get_mut(display..variables) {
        patch_display(rows);
    }
    let length = known_pointer(&image, E_LINE).unwrap_or(image.len());
    if let Some(last @ None) = image.get_mut(length.wrapping_sub(1)) {
        *last = Some(END_OF_VARIABLES);
    }
    let usual = image::usual_system_variables(display, variables, length);
    let bytes = image.iter().enumerate().map(|(at, byte)| byte.or(usual.get(at).copied()).unwrap_or(0));
    let describe = |wound: &Wound| (wound.clone(), wound.describe(&place(wound, origin, &lines, display..variables)));
    Restored { bytes: name.iter().copied().chain(bytes).collect(), faults: wounds.iter().map(describe).collect() }
}

/// Where the last line that can be told leads.
fn likely_display(image: &[Heard]) -> usize {
    lines::end_of_chain(image, lines::starts(FAMILY, image).last().unwrap_or(PROGRAM))
}

fn end_of_display(image: &[Heard], display: usize) -> usize {
    let mut ends = (display..image.len()).filter(|&at| image[at] == Some(NEWLINE));
    ends.nth(ROWS).map_or((display + 1 + ROWS * FULL_ROW).min(image.len() - 1), |last| last + 1)
}

/// The display needs its 25 NEWLINEs, or the computer crashes.
fn patch_display(rows: &mut [Heard]) {
    let is_full = rows.len() == 1 + ROWS * FULL_ROW;
    let mut missing = (ROWS + 1).saturating_sub(rows.iter().filter(|&&byte| byte == Some(NEWLINE)).count());
    for (at, byte) in rows.iter_mut().enumerate().rev().filter(|(_, byte)| byte.is_none()) {
        let ends_row = if is_full { at % FULL_ROW == 0 } else { missing > 0 };
        missing = missing.saturating_sub(1);
        *byte = Some(if ends_row { NEWLINE } else { 0 });
    }
}

fn place(wound: &Wound, origin: isize, lines: &[Line], display: Range<usize>) -> String {
    let [start, end] = [wound.bytes().start, wound.bytes().end].map(|at| at.saturating_add_signed(-origin));
    match lines::describe(lines, &(start..end)) {
        Some(lines) => format!("in {lines}"),
        None if end == 0 => "in its name".to_owned(),
        None if start < PROGRAM => format!("in the system variables, from address {}", ORIGIN + start),
        None if end <= display.end => "in the saved screen".to_owned(),
        None => "in the variables".to_owned(),
    }
}

fn marked(mut restored: Restored) -> Restored {
    let name = split_name(&restored.bytes).map_or(0, |(name, _)| name.len());
    image::mark_as_guessed(&mut restored.bytes[name..], true);
    restored
}
