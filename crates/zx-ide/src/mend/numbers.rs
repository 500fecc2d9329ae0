//! Rows that are not read as the lines they were, since a letter stands for a digit of the line's number.

use zx_listing::{Edit, ProofRow};

use super::keywords::{self, Likely};
use super::likeness;
use super::neighbours::{LAST_LINE, Neighbours, trusted_number};
use super::proposal::Proposal;
use super::survey::Survey;

/// In characters. A line's number has four, and there may be a stray space or two.
const LONGEST_HEAD: usize = 6;

/// The start of a row, read as a line's number and a command.
struct Head {
    number: u32,
    edits: Vec<Edit>,
    /// Whether it has a real digit, and no gap.
    is_plain: bool,
    /// The offset in the row at which the statements begin.
    body: usize,
}

pub fn proposals(survey: &Survey) -> Vec<Proposal> {
    let lines = &survey.proof.lines;
    let first = Neighbours::of_title(lines);
    let mut proposals =
        Vec::from_iter(survey.proof.titles.iter().filter_map(|&row| hidden_line(survey, 0, row, first)));
    for (index, line) in lines.iter().enumerate() {
        let is_doubtful = survey.is_refused(index) || !line.is_stored;
        if let Some(proposal) = is_doubtful.then(|| spoilt_number(survey, index)).flatten() {
            proposals.push(proposal);
            continue;
        }
        let around = survey.neighbours[index];
        let room = trusted_number(line).map_or(around, |number| around.after(number));
        let unmarked = line.rows.array_windows().filter(|[last, _]| !last.text.trim_end().ends_with('\\'));
        proposals.extend(unmarked.filter_map(|&[_, row]| hidden_line(survey, index, row, room)));
    }
    proposals
}

fn command_at(survey: &Survey, text: &str) -> Option<Likely> {
    keywords::command_at(survey.family(), text)
}

fn head(survey: &Survey, row: ProofRow) -> Option<Head> {
    let start = row.text.len() - row.text.trim_start().len();
    let text = &row.text[start..];
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let ends = text.char_indices().skip(1).take(LONGEST_HEAD).map(|(at, _)| at).filter(|&at| at >= digits);
    let mut ends = ends.take_while(|&at| likeness::number(&text[..at].replace(' ', "")).is_some());
    let is_before_command = |&at: &usize| command_at(survey, text[at..].trim_start()).is_some();
    let end = ends.find(is_before_command).or_else(|| text.find(' ').filter(|_| digits > 0))?;
    let seen = &text[..end];
    let (_, meant) = likeness::number(&seen.replace(' ', "")).filter(|_| !seen.starts_with('@'))?;
    let number = meant.parse().ok().filter(|&number| number <= LAST_LINE)?;
    let edit = (seen != meant).then(|| Edit::new(survey.proof.span_in_row(row, start..start + end), meant));
    let is_plain = seen.contains(|c: char| c.is_ascii_digit()) && !seen.contains(' ');
    Some(Head { number, edits: Vec::from_iter(edit), is_plain, body: row.text.len() - text[end..].trim_start().len() })
}

/// `2O LET`, `l00 REM` and `1 20 PRINT`.
fn spoilt_number(survey: &Survey, index: usize) -> Option<Proposal> {
    let row = survey.proof.lines[index].rows[0];
    let Head { number, edits, is_plain, body } = head(survey, row).filter(|head| !head.edits.is_empty())?;
    let has_command = command_at(survey, &row.text[body..]).is_some();
    let is_in_order = survey.neighbours[index].allow(number);
    let is_certain = is_in_order || (is_plain && has_command && !survey.numbers.contains(&number));
    (is_certain || has_command).then(|| Proposal { rows: row.span, readings: vec![edits], is_certain })
}

/// A line that was taken for a title, or for the rest of the line above, since its number or its command is spoilt.
fn hidden_line(survey: &Survey, index: usize, row: ProofRow, room: Neighbours) -> Option<Proposal> {
    let Head { mut edits, is_plain, body, .. } = head(survey, row).filter(|head| room.allow(head.number))?;
    let line = survey.proof.lines.get(index)?;
    let command = command_at(survey, &row.text[body..])?;
    let (seen, rest) = row.text[body..].split_at(command.length);
    let meant = command.written_like(seen);
    let is_sound = survey.parse(line, &format!("{meant}{rest}")).fault.is_none();
    if command.cost > 0 {
        edits.push(Edit::new(survey.proof.span_in_row(row, body..body + command.length), &meant));
    }
    // Prose can begin as a line does, as in "SO LET US", but not in its capitals and with a digit too.
    let is_apart = row.text[..body].ends_with(' ') && !rest.starts_with(char::is_alphabetic);
    let is_in_capitals = meant == command.spelling;
    let is_likely = is_apart && if is_plain { is_sound || is_in_capitals } else { is_sound && is_in_capitals };
    (is_likely && !edits.is_empty()).then(|| Proposal::certain(row.span, edits))
}
