//! From text to directives and lines of BASIC, each of which knows where it came from.

use zx_model::Family;

use crate::constant::{self, Constant, Values};
use crate::diagnostic::{Diagnostic, Severity};
use crate::directive::{Declaration, Directive};
use crate::label::{self, Labels};
use crate::layout::{self, LogicalLine, Row};
use crate::part::{NamedPart, Within, quoted};
use crate::rows::{Item, Texts};
use crate::{Dialect, FileId, Span, Unreadable, number};

/// This is ten times as many lines as there are line numbers.
pub(crate) const MAX_LINES: usize = 100_000;
/// Two spaces, which BASin leaves where there is no start line.
const BASIN_NO_START: &str = "8224";

#[derive(Default)]
pub(crate) struct Preprocessed<'a> {
    pub lines: Vec<LogicalLine<'a>>,
    /// The rows that were left out as prose.
    pub titles: Vec<Row<'a>>,
    /// The column at which the rows were cut, if they were.
    pub wrap_width: Option<usize>,
    pub labels: Labels<'a>,
    /// The dialect that was asked for, or BASin's if its header is there.
    pub dialect: Option<Dialect>,
    /// The machine that the header's tool is for.
    pub header_family: Option<Family>,
    pub exact: bool,
    pub speed: Option<&'a str>,
    pub controls: Option<&'a str>,
    pub variables: Vec<u8>,
    /// Variables written out by other tools, each after its row.
    pub written_variables: Vec<(Row<'a>, &'a str)>,
    /// The bytes of each `#bytes`, after the order of its row.
    pub raw: Vec<(usize, Vec<u8>)>,
    pub warnings: Vec<Diagnostic>,
    /// What is wrong with its includes and constants.
    pub faults: Vec<Diagnostic>,
    pub name: Option<Span>,
    pub parts: Vec<NamedPart>,
    pub constants: Vec<Constant>,
    pub values: Values,
    constant_rows: Vec<(Row<'a>, &'a str)>,
    /// The rows of BASIC and comments, parted wherever a file begins or goes on. Each says if it begins one.
    runs: Vec<(bool, Vec<Row<'a>>)>,
    /// How many rows have been read, and how many of those are BASIC.
    order: usize,
    basic: usize,
    /// A line number or a label.
    pub start: Option<&'a str>,
    start_row: Option<Row<'a>>,
    pub declaration: Declaration,
}

impl<'a> Preprocessed<'a> {
    pub fn new(texts: &'a Texts, dialect: Option<Dialect>) -> Result<Preprocessed<'a>, Unreadable> {
        if texts.of(FileId::MAIN).plain.trim().is_empty() {
            return Err(Unreadable::new("the file is empty"));
        }
        let mut source = Preprocessed { dialect, ..Preprocessed::default() };
        source.read(texts, FileId::MAIN)?;
        source.refuse_later_constants();
        let runs = std::mem::take(&mut source.runs);
        if source.is_plain() {
            let rows = runs.into_iter().flat_map(|(_, rows)| rows);
            source.lines = rows.filter(|row| !row.is_blank_or_comment()).map(LogicalLine::new).collect();
            if !source.exact && source.lines.iter().any(|line| label::definition(line.first.text).is_some()) {
                source.labels = label::number_lines(&mut source.lines, 2)?;
            }
        } else {
            for (begins_file, mut rows) in runs {
                let title = if begins_file { layout::remove_title(&mut rows) } else { Vec::new() };
                if let Some(first) = title.first() {
                    let reason = "the text above the first numbered line is left out";
                    let hint = "begin a comment line with #";
                    source.warnings.push(Diagnostic::warning(first.start(), reason, Some(hint)));
                }
                source.titles.extend(title);
                source.wrap_width = source.wrap_width.or(layout::wrap_width(&rows));
                source.lines.extend(layout::join(&rows, source.dialect));
            }
            let step = if source.dialect == Some(Dialect::Basin) { 10 } else { 2 };
            source.labels = label::number_lines(&mut source.lines, step)?;
            if source.lines.is_empty()
                && source.variables.is_empty()
                && source.parts.is_empty()
                && source.faults.is_empty()
            {
                return Err(Unreadable::new("the file has only comments, and no lines of BASIC"));
            }
        }
        let is_number = source.start.is_some_and(|start| start.parse::<u16>().is_ok());
        if let Some(row) = source.start_row.filter(|_| !is_number && source.auto_start().is_none()) {
            let reason = "this names no line or label, so the program does not start itself";
            let hint = "give a line's number, or @ and a label";
            source.warnings.push(Diagnostic::warning(row.start(), reason, Some(hint)));
        }
        Ok(source)
    }

    fn read(&mut self, texts: &'a Texts, file: FileId) -> Result<(), Unreadable> {
        let mut run = (true, Vec::new());
        let mut begun = false;
        for item in texts.items(file) {
            self.order += 1;
            let row = match item {
                Item::Row(row) => Row { order: self.order, ..row },
                Item::Part(mut part) => {
                    part.order = self.order;
                    part.variables_before = self.variables.len();
                    self.exact |= part.within == Some(Within::Program);
                    self.parts.push(part);
                    continue;
                }
                Item::Include(row, target) => {
                    match target {
                        Ok(Some(included)) => {
                            self.runs.push(std::mem::take(&mut run));
                            self.read(texts, *included)?;
                        }
                        Ok(None) => {}
                        Err(reason) => self.refuse(row, reason.clone()),
                    }
                    continue;
                }
            };
            let trimmed = row.text.trim();
            if trimmed.starts_with('#') {
                self.directive(texts, row)?;
            } else if !self.is_plain() && self.basin_header(row, begun) {
                continue;
            } else if !trimmed.is_empty() {
                begun |= layout::numbered_statement(trimmed).is_some();
                self.basic += 1;
                if self.basic > MAX_LINES {
                    return Err(Unreadable::at(row.place, format!("a listing has at most {MAX_LINES} lines")));
                }
            }
            run.1.push(row);
        }
        self.runs.push(run);
        Ok(())
    }

    fn refuse(&mut self, row: Row, reason: String) {
        self.faults.push(Diagnostic::new(Severity::Error, row.start(), reason, None));
    }

    fn refuse_later_constants(&mut self) {
        for (row, name) in std::mem::take(&mut self.constant_rows) {
            let later = constant::names_in(&self.values[name]).find(|&used| self.values.contains_key(used));
            if let Some(later) = later {
                self.refuse(row, format!("a constant can use only those above it, and @{later} is not one"));
            }
        }
    }

    fn define(&mut self, texts: &Texts, row: Row<'a>, name: &'a str, value: &str) {
        match constant::as_basic(value, &self.values) {
            _ if self.values.contains_key(name) => self.refuse(row, "this constant is defined twice".into()),
            Ok(text) => {
                self.constant_rows.push((row, name));
                self.values.insert(name.into(), text);
                self.constants.push(Constant { name: texts.place_of(name), value: texts.place_of(value) });
            }
            Err(reason) => self.refuse(row, reason),
        }
    }

    /// Whether each row is one line, to be taken as it stands.
    fn is_plain(&self) -> bool {
        self.exact || self.dialect == Some(Dialect::Zxrun)
    }

    fn directive(&mut self, texts: &Texts, row: Row<'a>) -> Result<(), Unreadable> {
        let Some(directive @ Directive { name, assigns, value }) = Directive::parse(row.text) else { return Ok(()) };
        if let Some((name, value)) = constant::definition(&directive) {
            self.define(texts, row, name, value);
            return Ok(());
        }
        if let (true, Some((title, ""))) = (directive.is("name"), quoted(value)) {
            self.name = self.name.or(Some(texts.of(row.place.file).place_of(title)));
            return Ok(());
        }
        if let Some((reason, hint)) = directive.near_miss() {
            self.warnings.push(Diagnostic::warning(row.start(), &reason, Some(&hint)));
        }
        self.declaration.add(&directive, row.place);
        let is_word = directive.has_one_word();
        let refuse = |reason: String| Unreadable::at(row.place, reason);
        match name.to_ascii_lowercase().as_str() {
            "speed" if !value.is_empty() => self.speed = self.speed.or(Some(value)),
            "controls" if is_word || value.contains('=') => self.controls = self.controls.or(Some(value)),
            "dialect" if is_word && self.dialect.is_none() => {
                self.dialect = Some(directive.short_value().parse().map_err(refuse)?)
            }
            "exact" if value.is_empty() => self.exact = true,
            "autostart" if assigns => {
                self.header_family = Some(Family::Zx81);
                self.start = Some(value).filter(|&line| line != "0");
            }
            "autostart" | "!basic-start" if is_word => {
                self.start = Some(value);
                self.start_row = Some(row);
            }
            "vars" if name == "VARS" && value.contains('=') => self.written_variables.push((row, value)),
            kind @ ("bytes" | "variables") => match number::hex(value).filter(|bytes| !bytes.is_empty()) {
                Some(bytes) if kind == "variables" => self.variables.extend(bytes),
                Some(bytes) => {
                    self.raw.push((row.order, bytes));
                    self.exact = true;
                }
                None if self.is_plain() || value.starts_with(|c: char| c.is_ascii_digit()) => {
                    return Err(refuse(format!("#{kind} takes pairs of hex digits")));
                }
                None => {}
            },
            _ => {}
        }
        Ok(())
    }

    /// Takes the row if it is one of those that BASin writes above a program. Only `Auto` may come once it has `begun`.
    fn basin_header(&mut self, row: Row<'a>, begun: bool) -> bool {
        let Some((name, value)) = row.text.trim().split_once(' ') else { return false };
        let value = value.trim_start();
        match name.to_ascii_lowercase().as_str() {
            "check" if !begun && value.len() == 8 && number::hex(value).is_some() => {}
            "auto" if value.starts_with('@') || value.parse::<u32>().is_ok() => {
                self.start = Some(value).filter(|&line| line != BASIN_NO_START);
            }
            "var" if !begun && value.contains(':') && value.contains('=') => self.written_variables.push((row, value)),
            _ => return false,
        }
        self.header_family = Some(Family::Spectrum);
        self.dialect = self.dialect.or(Some(Dialect::Basin));
        true
    }

    pub fn auto_start(&self) -> Option<u16> {
        match self.start?.strip_prefix('@') {
            Some(name) => self.labels.get(name).copied(),
            // The machines take any number with its top bit set for "none".
            None => self.start?.parse().ok().filter(|&line| line < 0x8000),
        }
    }
}
