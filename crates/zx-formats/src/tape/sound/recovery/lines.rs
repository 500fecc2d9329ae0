//! Lines of BASIC in damaged bytes: knowing one on sight, and closing up the wounds so that the rest can be listed.

use std::ops::Range;

use zx_listing::stored::LINE_HEADER;
use zx_model::Family;
use zx_syntax::{code_of, end_of_line};

const LAST_TYPED_LINE: u16 = 9999;
const SHORTEST_LINE: usize = LINE_HEADER + 1;

/// A byte, unless it is lost.
pub type Heard = Option<u8>;

fn number(bytes: &[Heard]) -> Option<u16> {
    Some(u16::from_be_bytes([(*bytes.first()?)?, (*bytes.get(1)?)?]))
}

/// With its header.
pub fn length(bytes: &[Heard]) -> Option<usize> {
    Some(LINE_HEADER + usize::from(number(bytes.get(2..)?)?.swap_bytes()))
}

/// Whether the bytes begin as a typed line does: with a number, a length and a command.
fn begins_line(family: Family, bytes: &[Heard]) -> bool {
    let is_command = |code| if family.is_zx81() { code >= 0xE1 } else { code >= 0xCE || code == b' ' };
    let has_header =
        number(bytes).is_some_and(|number| number <= LAST_TYPED_LINE) && length(bytes) > Some(SHORTEST_LINE);
    has_header && bytes.get(LINE_HEADER).copied().flatten().is_none_or(is_command)
}

pub fn is_line(family: Family, bytes: &[Heard]) -> bool {
    begins_line(family, bytes)
        && length(bytes).and_then(|length| bytes.get(length - 1)) == Some(&Some(end_of_line(family)))
}

/// The places at which a whole line follows the end of another.
pub fn starts(family: Family, bytes: &[Heard]) -> impl Iterator<Item = usize> {
    (1..bytes.len()).filter(move |&at| bytes[at - 1] == Some(end_of_line(family)) && is_line(family, &bytes[at..]))
}

/// Where the lines that begin at `at` lead, as far as their lengths are known.
pub fn end_of_chain(bytes: &[Heard], mut at: usize) -> usize {
    while let Some(line @ [Some(..0x40), ..]) = bytes.get(at..)
        && let Some(length) = length(line)
    {
        at += length;
    }
    at
}

/// A line of the patched program.
pub struct Line {
    pub extent: Range<usize>,
    pub number: u16,
    pub has_guessed_number: bool,
}

/// Fills what is lost with `?`, and gives each line a number, a length and an end. A line that has lost its number
/// takes the one after its neighbour's. Any line that is wholly lost becomes part of another.
pub fn patch(family: Family, bytes: &mut [Heard], extent: Range<usize>) -> Vec<Line> {
    let end = extent.end.min(bytes.len());
    let mut lines: Vec<Line> = Vec::new();
    let mut at = extent.start;
    let mut follows_wound = false;
    while at + SHORTEST_LINE <= end {
        // A gap may have been given a byte too many or too few, so what follows it need be no line's header.
        let is_astray = follows_wound
            && bytes[at..at + LINE_HEADER].iter().all(Option::is_some)
            && !begins_line(family, &bytes[at..end]);
        let previous = lines.last().map_or(0, |line| line.number);
        if is_astray && next_line(family, &bytes[..end], at + SHORTEST_LINE, previous) < end {
            bytes[at..at + LINE_HEADER].fill(None);
        }
        if bytes[at].is_some_and(|high| high >= 0x40) {
            break;
        }
        let own = number(&bytes[at..]);
        let claimed = length(&bytes[at..]).map(|length| at + length);
        let lost = bytes[at..claimed.unwrap_or(end).min(end)].iter().position(Option::is_none);
        let next = lost.map_or(claimed.unwrap_or(end), |lost| {
            let next = next_line(family, &bytes[..end], (at + lost).max(at + SHORTEST_LINE), own.unwrap_or(previous));
            let is_end = |&place: &usize| {
                place >= at + SHORTEST_LINE && bytes[place - 1].is_none_or(|code| code == end_of_line(family))
            };
            claimed.filter(|&claimed| claimed + SHORTEST_LINE <= next).filter(is_end).unwrap_or(next)
        });
        let line = Line { extent: at..next, number: own.unwrap_or(previous + 1), has_guessed_number: own.is_none() };
        if lost.is_some() {
            let header = [line.number.to_be_bytes(), ((next - at - LINE_HEADER) as u16).to_le_bytes()];
            bytes[at..at + LINE_HEADER]
                .copy_from_slice(&Vec::from_iter(header.as_flattened().iter().copied().map(Some)));
            bytes[next - 1] = Some(end_of_line(family));
            for byte in &mut bytes[at..next] {
                *byte = byte.or(code_of(family, '?'));
            }
        }
        follows_wound = lost.is_some();
        lines.push(line);
        at = next;
    }
    lines
}

/// The first line from a place on that has its header, or else the end.
fn next_line(family: Family, bytes: &[Heard], from: usize, after: u16) -> usize {
    let may_end_line =
        |at: usize| bytes.get(at).is_some_and(|byte| byte.is_none_or(|code| code == end_of_line(family)));
    let is_next = |&at: &usize| {
        let line = &bytes[at..];
        let has_end = length(line).is_some_and(|length| may_end_line(at + length - 1));
        may_end_line(at - 1) && begins_line(family, line) && number(line) > Some(after) && has_end
    };
    (from..bytes.len()).find(is_next).unwrap_or(bytes.len())
}

/// The lines that some bytes lie in, as words such as `line 20` and `lines 20 to 40`.
pub fn describe(lines: &[Line], bytes: &Range<usize>) -> Option<String> {
    let first = lines.partition_point(|line| line.extent.end <= bytes.start);
    let within = &lines[first..lines.partition_point(|line| line.extent.start < bytes.end).max(first)];
    let mut words = match within {
        [] => return None,
        [only] => format!("line {}", only.number),
        [first, .., last] => format!("lines {} to {}", first.number, last.number),
    };
    if let Some(line) = within.iter().find(|line| line.has_guessed_number) {
        words += &format!(" ({} is a guessed number, and may stand for several lines)", line.number);
    }
    Some(words)
}
