//! A listing as a proofreader needs it: each line as it is written, and the verdict on any other text in its place.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use zx_model::Family;

use crate::entry::Entry;
use crate::layout::{LogicalLine, Row};
use crate::preprocess::Preprocessed;
use crate::rows::{Includes, Texts};
use crate::tokenise::{Names, Pass, Style};
use crate::{Dialect, FileId, Listing, Span, pipeline};

pub struct Proof<'a> {
    /// Every line, in the order of the text. Those with no number are here too.
    pub lines: Vec<ProofLine<'a>>,
    /// The rows that were left out as a title.
    pub titles: Vec<ProofRow<'a>>,
    /// The column at which the rows were cut, if they were.
    pub wrap_width: Option<usize>,
    texts: &'a Texts<'a>,
    style: Style<'a>,
    names: &'a Names,
    /// Whether the listing does without spaces.
    is_glued: bool,
}

pub struct ProofLine<'a> {
    pub rows: Vec<ProofRow<'a>>,
    /// The number that is written before it.
    pub number: Option<u32>,
    /// Whether it has a number, written or given, and so is part of the program.
    pub is_stored: bool,
    /// What follows its labels and its number, with its rows joined and its characters made plain.
    pub body: &'a str,
    pub is_refused: bool,
    line: &'a LogicalLine<'a>,
    pass: Pass,
}

#[derive(Clone, Copy)]
pub struct ProofRow<'a> {
    /// With its characters made plain.
    pub text: &'a str,
    pub span: Span,
}

/// What the machine's editor makes of some statements.
pub struct Trial {
    pub tokens: Vec<u8>,
    /// Where each token is in the text.
    pub places: Vec<Range<usize>>,
    /// The offset at which the text stops making sense. For a string that is not closed, that is its end.
    pub fault: Option<usize>,
}

impl Listing {
    /// Lends the listing's proof to `work`.
    pub fn proofread<T>(&self, work: impl FnOnce(&Proof) -> T) -> Option<T> {
        let includes = Includes::gather(&mut self.loader.clone());
        let texts = includes.texts();
        let source = Preprocessed::new(&texts, self.options.dialect).ok()?;
        let style = Style {
            family: self.family,
            dialect: self.manner.dialect,
            has_128_words: self.manner.has_128_words,
            exact: source.exact,
            labels: &source.labels,
            constants: &source.values,
            symbols: pipeline::symbols(&self.options, &source),
            addresses: &HashMap::new(),
        };
        let refused = HashSet::<_>::from_iter(self.errors().map(|error| error.row));
        let passes = &self.manner.passes;
        let lines = source.lines.iter().zip(passes).map(|(line, &pass)| {
            let is_refused = line.rows().any(|row| refused.contains(&row.place));
            ProofLine::new(&texts, line, pass, is_refused)
        });
        Some(work(&Proof {
            lines: lines.collect(),
            titles: source.titles.iter().map(|&row| ProofRow::new(&texts, row)).collect(),
            wrap_width: source.wrap_width,
            texts: &texts,
            style,
            names: &self.manner.names,
            is_glued: 4 * passes.iter().filter(|&&pass| pass == Pass::Glued).count() > passes.len(),
        }))
    }
}

impl<'a> ProofRow<'a> {
    fn new(texts: &Texts, row: Row<'a>) -> ProofRow<'a> {
        ProofRow { text: row.text, span: texts.of(row.place.file).place_of(row.text) }
    }
}

impl<'a> ProofLine<'a> {
    fn new(texts: &Texts, line: &'a LogicalLine<'a>, pass: Pass, is_refused: bool) -> ProofLine<'a> {
        let written = crate::layout::leading_number(line.text()).filter(|_| line.number.is_none());
        ProofLine {
            rows: line.rows().map(|row| ProofRow::new(texts, row)).collect(),
            number: written.map(|(number, _)| number),
            is_stored: written.is_some() || line.number.is_some(),
            body: written.map_or(line.text(), |(_, rest)| rest),
            is_refused,
            line,
            pass,
        }
    }

    /// All of its rows, without the last line break.
    pub fn span(&self) -> Span {
        Span { end: self.rows[self.rows.len() - 1].span.end, ..self.rows[0].span }
    }
}

impl Proof<'_> {
    pub fn family(&self) -> Family {
        self.style.family
    }

    /// Reads `body` as if it stood in the place of a line's.
    pub fn try_body(&self, line: &ProofLine, body: &str) -> Trial {
        self.try_on(self.family(), line, body)
    }

    /// The same, for any machine.
    pub fn try_on(&self, family: Family, line: &ProofLine, body: &str) -> Trial {
        let entry = self.enter(family, line.pass, body);
        let places = entry.typed.offsets.iter().zip(&entry.typed.ends);
        Trial {
            places: places.map(|(&start, &end)| start as usize..end as usize).collect(),
            fault: entry.fault_in(body),
            tokens: entry.typed.codes,
        }
    }

    /// Whether a line is refused for a word or a form of some other BASIC.
    pub fn is_of_other_system(&self, line: &ProofLine) -> bool {
        self.enter(self.family(), line.pass, line.body).is_of_other_system(self.family(), line.body)
    }

    fn enter(&self, family: Family, first: Pass, body: &str) -> Entry {
        let has_128_words = self.style.has_128_words && family == Family::Spectrum;
        let style = Style { family, has_128_words, ..self.style };
        let mut line = LogicalLine::new(Row { text: body, place: FileId::MAIN.row(0), order: 0 });
        line.number = Some(1);
        let mut entry = Entry::new(style, first, self.names, &line);
        for (pass, is_allowed) in [(Pass::Loose, style.dialect != Some(Dialect::Zxrun)), (Pass::Glued, self.is_glued)] {
            if is_allowed && pass != first && !entry.is_grammatical() {
                let lenient = Entry::new(style, pass, self.names, &line);
                if lenient.is_better_than(&entry) {
                    entry = lenient;
                }
            }
        }
        entry
    }

    /// Where a part of a line's body is written, unless it is in more than one row.
    pub fn span_in_body(&self, line: &ProofLine, part: Range<usize>) -> Option<Span> {
        let before = line.line.text().len() - line.body.len();
        // What is put in between two rows goes at the end of the first.
        let back =
            if part.is_empty() { line.body[..part.start].chars().next_back().map_or(0, char::len_utf8) } else { 0 };
        let caret = line.line.locate(before + part.start - back);
        let rest = caret.after.get(back..).unwrap_or(caret.after);
        let written = rest.get(..part.len()).unwrap_or(rest);
        let is_whole = line.body[part].strip_prefix(written).is_some_and(|padding| padding.trim().is_empty());
        is_whole.then(|| self.texts.of(caret.row.file).place_of(written))
    }

    /// Where a part of a row is written.
    pub fn span_in_row(&self, row: ProofRow, part: Range<usize>) -> Span {
        self.texts.of(row.span.file).place_of(&row.text[part])
    }
}
