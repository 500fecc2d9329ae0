//! From text to directives and lines of BASIC, each of which knows where it came from.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till};
use nom::character::complete::{char, space1};
use nom::combinator::{eof, rest};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};
use zx_model::Model;

use crate::{Dialect, Unreadable, number};

/// Ten times as many lines as there are line numbers.
pub(crate) const MAX_LINES: usize = 100_000;

pub(crate) type Scan<'a, T> = IResult<&'a str, T, ()>;

/// What is typed before one ENTER.
pub(crate) struct LogicalLine<'a> {
    text: &'a str,
    source_line: usize,
}

/// A place in the file.
pub(crate) struct Position<'a> {
    /// Counted from 1.
    pub line: usize,
    pub before: &'a str,
    pub after: &'a str,
}

impl LogicalLine<'_> {
    pub fn text(&self) -> &str {
        self.text
    }

    /// Where the byte at `offset` in [`Self::text`] stands in the file.
    pub fn locate(&self, offset: usize) -> Position<'_> {
        let (before, after) = self.text.split_at(self.text.floor_char_boundary(offset));
        Position { line: self.source_line, before, after }
    }
}

#[derive(Default)]
pub(crate) struct Source<'a> {
    pub dialect: Option<Dialect>,
    pub exact: bool,
    pub auto_start: Option<u16>,
    pub variables: Vec<u8>,
    pub raw: Vec<(usize, Vec<u8>)>,
    pub lines: Vec<LogicalLine<'a>>,
    /// The text after `#machine`, and its line.
    machine: Option<(&'a str, usize)>,
    speed: Option<&'a str>,
}

impl<'a> Source<'a> {
    pub fn split(mut text: &'a str) -> Result<Source<'a>, Unreadable> {
        if text.trim().is_empty() {
            return Err(Unreadable("the file is empty".into()));
        }
        let mut source = Source::default();
        let mut source_line = 0;
        while let (false, Ok((after, line))) = (text.is_empty(), physical_line(text)) {
            (text, source_line) = (after, source_line + 1);
            let trimmed = line.trim();
            if trimmed.starts_with('#') {
                // Several words make it a remark, such as "#machine code follows".
                let name = directive("machine", trimmed).filter(|name| !name.contains(char::is_whitespace));
                source.machine = source.machine.or(name.map(|name| (name, source_line)));
                source.speed = source.speed.or(directive("speed", trimmed));
                source.dialect = source.dialect.or(directive("dialect", trimmed).and_then(|name| name.parse().ok()));
                source.auto_start = source.auto_start.or(directive("autostart", trimmed).and_then(|n| n.parse().ok()));
                source.variables.extend(directive("variables", trimmed).and_then(number::hex).unwrap_or_default());
                source.raw.extend(directive("bytes", trimmed).and_then(number::hex).map(|bytes| (source_line, bytes)));
                source.exact |= trimmed == "#exact" || !source.raw.is_empty();
            } else if !trimmed.is_empty() {
                if source.lines.len() == MAX_LINES {
                    return Err(Unreadable(format!("line {source_line}: a listing has at most {MAX_LINES} lines")));
                }
                source.lines.push(LogicalLine { text: line, source_line });
            }
        }
        if source.lines.is_empty() && !source.exact && source.variables.is_empty() && source.dialect.is_none() {
            return Err(Unreadable("the file has only comments, and no lines of BASIC".into()));
        }
        Ok(source)
    }

    pub fn model(&self) -> Result<Option<Model>, Unreadable> {
        let parse = |(name, line): (&str, usize)| {
            let name = &name[..name.floor_char_boundary(40)];
            name.parse().map_err(|reason| Unreadable(format!("line {line}: {reason}")))
        };
        self.machine.map(parse).transpose()
    }

    pub fn speed(&self) -> Option<&'a str> {
        self.speed
    }
}

fn physical_line(text: &str) -> Scan<'_, &str> {
    terminated(take_till(|c| c == '\n' || c == '\r'), alt((tag("\r\n"), tag("\n"), tag("\r"), eof))).parse(text)
}

fn directive<'a>(name: &str, line: &'a str) -> Option<&'a str> {
    let found: Scan<'a, &str> = preceded((char('#'), tag_no_case(name), space1), rest).parse(line);
    found.ok().map(|(_, value)| value)
}
