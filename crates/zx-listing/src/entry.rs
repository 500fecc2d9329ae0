//! What the machine's editor makes of each line.

mod spacing;

use zx_model::Family;
use zx_syntax::{Fault, Problem, Word, character, check_line, next_significant};

use crate::diagnostic::{Diagnostic, Severity};
use crate::hint::FaultSite;
use crate::layout::LogicalLine;
use crate::normalise::Normalised;
use crate::tokenise::{Comment, Names, Pass, Style, Typed, tokenise};
use crate::{Line, Origin, cause, escape, hint, stored};

pub(crate) const LAST_LINE_NUMBER: u16 = 9999;

pub(crate) struct Entry {
    pub typed: Typed,
    number: Option<u16>,
    last_number: u16,
    /// How many keystrokes come before the first statement.
    body: usize,
    /// This is found with the line's spaces dropped, so that a stray one cannot change how a listing is read.
    /// Its offset is in the text, and is past the end if the syntax goes wrong only there.
    fault: Option<Fault>,
    split: Option<Split>,
}

/// A space within a number or between two strings, at an offset in the text.
#[derive(Clone, Copy)]
enum Split {
    /// The editor would pass over it.
    Joined(usize),
    /// The editor would not. It is stored, so that the statement fails when it is reached.
    Refused(usize),
}

impl Entry {
    pub fn new(style: Style, pass: Pass, names: &Names, line: &LogicalLine) -> Entry {
        let tight = Entry::of(style, line, tokenise(style, pass, names, line.text()));
        let gaps = spacing::gaps(style.family, line.text(), &tight.typed, tight.body);
        let places: Vec<usize> = gaps.iter().map(|&gap| tight.typed.ends[gap - 1] as usize).collect();
        let Some(&first) = places.first() else { return tight };
        let spaced = Entry::of(style, line, spacing::with_spaces(style.family, &tight.typed, &gaps));
        match spaced.fault.filter(|_| tight.is_better_than(&spaced)) {
            Some(fault) => {
                let at = places.iter().rfind(|&&at| at <= fault.offset).map_or(first, |&at| at);
                Entry { fault: tight.fault, split: Some(Split::Refused(at)), ..spaced }
            }
            None => Entry { split: Some(Split::Joined(first)), ..tight },
        }
    }

    fn of(Style { family, exact, .. }: Style, line: &LogicalLine, typed: Typed) -> Entry {
        let (number, body) = match line.number {
            Some(given) => (Some(given), 0),
            None if exact => written_number(line.text()),
            None => line_number(family, &typed.codes),
        };
        let last_number = if exact { stored::LAST_LINE } else { LAST_LINE_NUMBER };
        let fault = check_line(family, &typed.codes[body..]).fault.map(|fault| Fault {
            problem: fault.problem,
            offset: typed.offsets.get(body + fault.offset).map_or(usize::MAX, |&at| at as usize),
        });
        Entry { typed, number, last_number, body, fault, split: None }
    }

    pub fn is_grammatical(&self) -> bool {
        self.fault.is_none()
    }

    /// The offset in a text of the first thing that is against the grammar, a space that splits a number included.
    pub fn fault_in(&self, text: &str) -> Option<usize> {
        let split = if let Some(Split::Refused(at)) = self.split { Some(at) } else { None };
        let fault = self.fault.map(|it| if it.problem == Problem::UnclosedString { usize::MAX } else { it.offset });
        split.into_iter().chain(fault).min().map(|at| at.min(text.len()))
    }

    /// Whether its fault is that it is written for a disk system or for another BASIC.
    pub fn is_of_other_system(&self, family: Family, text: &str) -> bool {
        let at = |fault: Fault| fault.offset.min(text.trim_end().len());
        let site = self.fault.map(|it| FaultSite { family, problem: it.problem, text, at: at(it), typed: &self.typed });
        site.is_some_and(cause::is_other_system)
    }

    /// Whether the line opens with a LET or REM that may be the start of an ordinary word.
    pub fn begins_inside_word(&self, text: &str) -> bool {
        self.typed.words.first().is_some_and(|&(word, at)| {
            let letters = text[at..].bytes().take_while(u8::is_ascii_alphabetic);
            matches!(word, Word::Let | Word::Rem) && letters.skip(1).filter(u8::is_ascii_lowercase).count() > 3
        })
    }

    pub fn is_refused(&self) -> bool {
        self.fault.is_some() || self.typed.flaw.is_some() || self.number > Some(self.last_number)
    }

    /// Whether the line counts against the machine, when none is named. `REM SAY 'HI'` is no ZX81's line with a comment.
    pub fn is_foreign(&self) -> bool {
        self.is_refused() || self.typed.comment == Some(Comment::Doubtful)
    }

    /// Whether this reading of a line makes sense for longer than `other` does.
    pub fn is_better_than(&self, other: &Entry) -> bool {
        other.fault.is_some_and(|theirs| self.fault.is_none_or(|ours| ours.offset > theirs.offset))
    }

    /// The one thing most worth saying about the line. `names` are those that may follow an `@`.
    pub fn diagnostic(&self, line: &LogicalLine, family: Family, names: &[&str]) -> Option<Diagnostic> {
        let text = line.text();
        let start = text.len() - text.trim_start().len();
        let end = text.trim_end().len();
        let typed = &self.typed;
        let site = self.fault.map(|it| FaultSite { family, problem: it.problem, text, at: it.offset.min(end), typed });
        let flaw = typed.flaw.filter(|&(_, at)| site.is_none_or(|site| at <= site.at));
        let cause = site.filter(|_| self.number.is_some()).and_then(cause::behind);
        let cause = cause.filter(|&(cause, ..)| typed.flaw.is_none_or(|(_, at)| cause <= at));
        let error = |at, reason, hint| Diagnostic::new(Severity::Error, line.locate(at), reason, hint);
        let warning = |at, reason: &str, hint: &str| Diagnostic::warning(line.locate(at), reason, Some(hint));
        Some(if self.number > Some(self.last_number) {
            error(start, format!("line numbers run from 1 to {}", self.last_number), None)
        } else if let Some(Split::Refused(at)) = self.split {
            let reason = format!("the {family} does not allow this space, inside a number or between two strings");
            error(at, reason, Some("put in the sign or the separator that is missing, or close the gap".into()))
        } else if let Some((at, reason, hint)) = cause {
            error(at, reason, hint)
        } else if let Some((flaw, at)) = flaw {
            error(at, flaw.describe(family), hint::for_flaw(family, flaw, &text[at..], names))
        } else if let Some(site) = site {
            let hint = match self.number {
                None => Some("a line begins with its number, and a comment with #".into()),
                Some(_) => site.hint(),
            };
            error(site.at, site.problem.to_string(), hint)
        } else if self.number.is_none() {
            let hint = format!("the {family} would obey it at once and not store it; number it from 1 to 9999");
            warning(start, "a line with no number is left out", &hint)
        } else if let Some(Split::Joined(at)) = self.split {
            let reason = format!("the {family} passes over this space, and reads one number");
            warning(at, &reason, "put in the sign that is missing, or close the gap")
        } else {
            let (code, at) = typed.latin1?;
            let reason =
                format!("the {family} has no character {}, so this is code {code}", escape::quoted(code.into()));
            warning(at, &reason, &format!("write \\{{{code}}} if that is meant"))
        })
    }

    pub fn to_line(&self, line: &LogicalLine, text: &Normalised) -> Option<(Line, Origin)> {
        let number = line.number.or(self.number).filter(|&number| number <= self.last_number)?;
        let spans = self.typed.offsets.iter().copied().zip(self.typed.ends.iter().copied());
        let overrides = self.typed.overrides.iter().map(|&(at, value)| (at.saturating_sub(self.body), value)).collect();
        let tokens = self.typed.codes[self.body..].into();
        let stored = Line { overrides, number, tokens, row: line.first.place, order: line.first.order };
        Some((stored, Origin::new(text, line, spans, self.body)))
    }
}

/// The digits that `text` begins with, and how many they are. Whatever follows them belongs to the line.
fn written_number(text: &str) -> (Option<u16>, usize) {
    let text = text.trim_start();
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    ((digits > 0).then(|| text[..digits].parse().unwrap_or(u16::MAX)), digits)
}

/// The number that a line begins with, and where the rest starts. The ZX81 passes over spaces after each digit, so it
/// never stores one at the start of a line; the Spectrum does.
fn line_number(family: Family, codes: &[u8]) -> (Option<u16>, usize) {
    let mut number = None::<u16>;
    let mut at = next_significant(family, codes);
    while let Some(digit) = codes.get(at).and_then(|&code| character(family, code)?.to_digit(10)) {
        number = Some(number.unwrap_or(0).saturating_mul(10).saturating_add(digit as u16));
        at += 1;
        if family.is_zx81() {
            at += next_significant(family, &codes[at..]);
        }
    }
    (number, at)
}
