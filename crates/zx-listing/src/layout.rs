//! From the rows of a file to lines of BASIC: titles, continuation lines and hard wraps.

use std::borrow::Cow;

use zx_syntax::Word;

use crate::{Dialect, FileRow, keyword};

/// The width of the machines' screens, and so the narrowest wrap.
const NARROWEST: usize = 32;
const WIDEST: usize = 132;

#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub text: &'a str,
    pub place: FileRow,
    /// Its place among the rows of all the files.
    pub order: usize,
}

/// The place in a row that a message points at, with the text on each side.
pub(crate) struct Caret<'a> {
    pub row: FileRow,
    pub before: &'a str,
    pub after: &'a str,
}

impl<'a> Row<'a> {
    pub fn start(self) -> Caret<'a> {
        self.at(self.text.len() - self.text.trim_start().len())
    }

    fn at(self, offset: usize) -> Caret<'a> {
        let (before, after) = self.text.split_at(self.text.floor_char_boundary(offset));
        Caret { row: self.place, before, after }
    }

    pub fn is_blank_or_comment(self) -> bool {
        self.text.trim_start().chars().next().is_none_or(|first| first == '#')
    }

    /// Other languages' comments, rules and Markdown's fences.
    fn is_decoration(self) -> bool {
        ["'", ";", "//", "```", "~~~", "---", "===", "***"].iter().any(|mark| self.text.trim_start().starts_with(mark))
    }

    fn width(self) -> usize {
        self.text.chars().count()
    }
}

/// What is typed before one ENTER.
pub(crate) struct LogicalLine<'a> {
    text: Cow<'a, str>,
    pub first: Row<'a>,
    /// The rows after the first, each after its offset in `text`.
    more: Vec<(usize, Row<'a>)>,
    /// How much of `text` is labels.
    pub skipped: usize,
    /// The number given to a line that was written without one.
    pub number: Option<u16>,
}

impl<'a> LogicalLine<'a> {
    pub fn new(first: Row<'a>) -> LogicalLine<'a> {
        LogicalLine { text: Cow::Borrowed(first.text), first, more: Vec::new(), skipped: 0, number: None }
    }

    pub fn text(&self) -> &str {
        self.text.get(self.skipped..).unwrap_or_default()
    }

    /// Where the byte at `offset` in [`Self::text`] stands in the file.
    pub fn locate(&self, offset: usize) -> Caret<'_> {
        let offset = offset + self.skipped;
        let (start, row) =
            self.more[..self.more.partition_point(|more| more.0 <= offset)].last().copied().unwrap_or((0, self.first));
        row.at(offset - start)
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'a>> {
        [self.first].into_iter().chain(self.more.iter().map(|&(_, row)| row))
    }

    fn last(&self) -> Row<'a> {
        self.more.last().map_or(self.first, |&(_, row)| row)
    }

    /// Adds `row`, after dropping `cut` bytes and adding `gap` spaces.
    fn append(&mut self, cut: usize, gap: usize, row: Row<'a>) {
        let text = self.text.to_mut();
        text.truncate(text.len() - cut);
        text.extend(std::iter::repeat_n(' ', gap));
        self.more.push((text.len(), row));
        text.push_str(row.text);
    }
}

pub(crate) fn leading_number(text: &str) -> Option<(u32, &str)> {
    let text = text.trim_start();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < text.len()).then(|| (text[..text.len() - rest.len()].parse().unwrap_or(u32::MAX), rest))
}

/// The line number, if a statement follows it.
pub(crate) fn numbered_statement(text: &str) -> Option<u32> {
    let (number, rest) = leading_number(text)?;
    let is_spaced = rest.starts_with(char::is_whitespace);
    let is_statement = keyword::glued(rest.trim_start(), Word::is_command).is_some_and(opens_statement)
        || (is_spaced && (rest.trim() == ":" || rest.trim_start().starts_with("\\{")));
    is_statement.then_some(number)
}

fn begins_with_command(text: &str) -> bool {
    keyword::loose(text.trim_start(), Word::is_command).is_some_and(opens_statement)
}

/// PLAY and SPECTRUM may also be names, or words of a title such as "2 PLAYER GAME", so what follows them must fit.
fn opens_statement((rest, command): (&str, Word)) -> bool {
    let rest = rest.trim_start();
    match command {
        Word::Play => {
            rest.starts_with('"') || rest.strip_prefix(keyword::is_letter).is_some_and(|it| it.starts_with('$'))
        }
        Word::Spectrum => rest.is_empty() || rest.starts_with(':'),
        _ => true,
    }
}

/// Removes the prose above a numbered listing, and returns those of its rows that are no comments.
pub(crate) fn remove_title<'a>(rows: &mut Vec<Row<'a>>) -> Vec<Row<'a>> {
    let end = title_length(rows).unwrap_or(0);
    rows.drain(..end).filter(|row| !row.is_blank_or_comment() && !row.is_decoration()).collect()
}

fn title_length(rows: &[Row]) -> Option<usize> {
    let first_number = rows.iter().find_map(|row| numbered_statement(row.text))?;
    let is_labelled = |row: &Row| row.text.trim_start().starts_with('@') && row.text.contains(':');
    let is_basic = |row: &Row| match leading_number(row.text) {
        // "3D MAZE" and "1984 EDITION" are titles, but "10 PRITN A" is a mistake.
        Some((number, rest)) => {
            numbered_statement(row.text).is_some()
                || rest.contains(['=', '"', '\\'])
                || (number < first_number && !rest.starts_with(keyword::is_letter))
        }
        None => is_labelled(row),
    };
    let end = rows.iter().position(is_basic)?;
    let has_labels = rows[end..].iter().any(is_labelled);
    Some(rows[..end].iter().position(|row| has_labels && begins_with_command(row.text)).unwrap_or(end))
}

/// The column at which a printer or a screen cut the lines, if one did.
pub(crate) fn wrap_width(rows: &[Row]) -> Option<usize> {
    let rows: Vec<_> = rows.iter().filter(|row| !row.is_blank_or_comment()).collect();
    leading_number(rows.first()?.text)?;
    let width = rows.iter().map(|row| row.width()).max().filter(|width| (NARROWEST..=WIDEST).contains(width))?;
    let mut full = 0;
    let mut short = 0;
    for pair in rows.windows(2).filter(|pair| numbered_statement(pair[1].text).is_none()) {
        // A space at the cut may have been trimmed.
        if pair[0].width() + 1 < width || marker_length(pair[0].text).is_some() {
            short += 1;
        } else if !begins_with_command(pair[1].text) {
            full += 1;
        }
    }
    // One overflow shows little, since some line is always the longest.
    (full > 2 * short && (full > 2 || [32, 64, 80].contains(&width))).then_some(width)
}

/// How many bytes the continuation mark at the end of `text` takes.
fn marker_length(text: &str) -> Option<usize> {
    let trimmed = text.trim_end();
    let bare = trimmed.trim_end_matches('\\');
    let is_block = text[trimmed.len()..].starts_with("  ") && !bare.ends_with([':', ';', ',']);
    ((trimmed.len() - bare.len()) % 2 == 1 && !is_block).then(|| text.len() - trimmed.len() + 1)
}

/// Whether `row` is the rest of a line that someone broke with no mark.
fn overflows(last: Row, row: Row, in_string: bool) -> bool {
    let before = last.text.trim_end();
    let text = row.text.trim_start();
    if let Some((_, rest)) = leading_number(text) {
        return before.ends_with(',') && rest.starts_with(',');
    }
    let wants_statement = before.ends_with(':') || before.ends_with("THEN") || before.ends_with("then");
    if begins_with_command(text) {
        return wants_statement || in_string;
    }
    let is_unfinished = in_string || before.ends_with([',', ';', '+', '-', '*', '/', '=', '(']);
    let is_indented = text.len() < row.text.len();
    let joins = |word| matches!(word, Word::Then | Word::And | Word::Or | Word::To | Word::Step);
    let carries_on = text.starts_with([':', '"', ',', '+', '(', ')']) || keyword::loose(text, joins).is_some();
    !text.starts_with('@') && (is_unfinished || is_indented || carries_on)
}

pub(crate) fn join<'a>(rows: &[Row<'a>], dialect: Option<Dialect>) -> Vec<LogicalLine<'a>> {
    let width = wrap_width(rows);
    let mut lines: Vec<LogicalLine> = Vec::new();
    // These four are about the latest line.
    let mut number = None;
    let mut in_string = false;
    let mut marker = None;
    let mut last_width = 0;
    for &row in rows {
        let own_number = numbered_statement(row.text);
        let is_remark = row.is_blank_or_comment() || row.is_decoration();
        let joint = lines.last().and_then(|line| match (width, marker) {
            (Some(width), _) => {
                let is_full = last_width + 1 >= width;
                let is_rest = match own_number {
                    Some(_) => is_full && in_string && own_number <= number,
                    None => is_full || !is_remark,
                };
                is_rest.then_some((0, width.saturating_sub(last_width)))
            }
            (None, Some(cut)) => {
                let may_join = own_number.is_none() || dialect == Some(Dialect::Zmakebas);
                (may_join && !row.is_blank_or_comment()).then_some((cut, 0))
            }
            (None, None) => {
                let may_join = number.is_some() && own_number.is_none() && !is_remark;
                (may_join && overflows(line.last(), row, in_string)).then_some((0, 1))
            }
        });
        match (joint, lines.last_mut()) {
            (Some((cut, gap)), Some(line)) => line.append(cut, gap, row),
            _ if is_remark => continue,
            _ => {
                lines.push(LogicalLine::new(row));
                number = own_number;
                in_string = false;
            }
        }
        in_string ^= row.text.matches('"').count() % 2 == 1;
        marker = marker_length(row.text);
        last_width = row.width();
    }
    lines
}
