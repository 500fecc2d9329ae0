//! The directives that name a project's parts. Only their form is checked here.

use crate::Span;
use crate::directive::Directive;
use crate::normalise::Normalised;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartKind {
    Screen,
    Font,
    Udg,
    Code,
    /// Assembler that stands in the listing, between `#asm` and `#endasm`.
    Asm,
    Array,
    System,
    Snapshot,
    Tape(TapeRow),
}

/// What a `#tape` row puts on the tape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TapeRow {
    This,
    Program,
    Image,
    Code,
    Screen,
    Array,
    Header,
    Pause,
    Tone,
    Pulses,
    Text,
    Entry,
    Signal,
    Original,
    Version,
}

/// Where `in` puts a part among the program's own bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Within {
    /// At the end of the next line.
    Rem,
    /// Between two lines.
    Program,
    Variables,
}

/// A directive that names a part.
#[derive(Clone, Debug)]
pub struct NamedPart {
    pub kind: PartKind,
    pub row: Span,
    /// What follows the directive's name, without any quotes. For `#asm` it is the rows of assembler.
    pub operand: Span,
    pub within: Option<Within>,
    settings: Vec<(&'static str, Span)>,
    /// Its place among the rows of all the files.
    pub(crate) order: usize,
    /// How many bytes of `#variables` come before it.
    pub(crate) variables_before: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Operand {
    None,
    Quoted,
    /// Digits, which may be hex, with any commas or points.
    Numbers,
}

struct Form {
    name: &'static str,
    kind: PartKind,
    operand: Operand,
    settings: &'static [&'static str],
    example: &'static str,
}

/// The settings that take no value.
const SWITCHES: [&str; 3] = ["dither", "headerless", "bare"];
const TIMING: &[&str] = &["pause", "turbo", "pure", "symbols", "checksum-error"];
#[rustfmt::skip]
const BLOCK: &[&str] = &[
    "name", "at", "as", "dither", "headerless", "bare", "flag", "length", "param1", "param2", "extra", "gap", "pause",
    "turbo", "pure", "symbols", "checksum-error",
];

const fn form(name: &'static str, kind: PartKind, settings: &'static [&str], example: &'static str) -> Form {
    Form { name, kind, operand: Operand::Quoted, settings, example }
}

const fn tape(name: &'static str, row: TapeRow, operand: Operand, settings: &'static [&str]) -> Form {
    Form { name, kind: PartKind::Tape(row), operand, settings, example: "#tape code \"level.bin\" at 40000" }
}

const FORMS: [Form; 8] = [
    form("screen", PartKind::Screen, &["dither"], "#screen \"title.png\""),
    form("font", PartKind::Font, &["at"], "#font \"tall.png\""),
    form("udg", PartKind::Udg, &["at"], "#udg \"ships.png\""),
    form("code", PartKind::Code, &["at", "bank", "in"], "#code \"level.bin\" at 50000"),
    Form { operand: Operand::None, ..form("asm", PartKind::Asm, &["at", "bank", "in"], "#asm") },
    form("array", PartKind::Array, &["as"], "#array \"scores.csv\" as s()"),
    form("system", PartKind::System, &[], "#system \"system.asm\""),
    form("snapshot", PartKind::Snapshot, &[], "#snapshot \"state.szx\""),
];

const TAPE_FORMS: [Form; 15] = [
    tape("this", TapeRow::This, Operand::None, BLOCK),
    tape("program", TapeRow::Program, Operand::Quoted, BLOCK),
    tape("image", TapeRow::Image, Operand::Quoted, BLOCK),
    tape("code", TapeRow::Code, Operand::Quoted, BLOCK),
    tape("screen", TapeRow::Screen, Operand::Quoted, BLOCK),
    tape("array", TapeRow::Array, Operand::Quoted, BLOCK),
    tape("header", TapeRow::Header, Operand::None, TIMING),
    tape("pause", TapeRow::Pause, Operand::Numbers, &[]),
    tape("tone", TapeRow::Tone, Operand::Numbers, &[]),
    tape("pulses", TapeRow::Pulses, Operand::Numbers, &[]),
    tape("text", TapeRow::Text, Operand::Quoted, &[]),
    tape("entry", TapeRow::Entry, Operand::Numbers, &[]),
    tape("signal", TapeRow::Signal, Operand::Quoted, &[]),
    tape("original", TapeRow::Original, Operand::Quoted, &[]),
    tape("version", TapeRow::Version, Operand::Numbers, &[]),
];

impl NamedPart {
    /// There is none unless the row has exactly a part's form.
    pub(crate) fn parse(text: &Normalised, row: &str) -> Option<NamedPart> {
        let directive = Directive::parse(row).filter(|directive| !directive.assigns)?;
        let (forms, (name, rest)): (&[Form], _) = match directive.is("tape") {
            true => (&TAPE_FORMS, first_word(directive.value)),
            false => (&FORMS, (directive.name, directive.value)),
        };
        let form = forms.iter().find(|form| form.name.eq_ignore_ascii_case(name))?;
        let (operand, mut rest) = match form.operand {
            Operand::None => (name, rest),
            Operand::Quoted => quoted(rest)?,
            Operand::Numbers => Some(first_word(rest)).filter(|(word, _)| is_numbers(word))?,
        };
        let mut part = NamedPart {
            kind: form.kind,
            row: text.place_of(row.trim()),
            operand: text.place_of(operand),
            within: (form.kind == PartKind::Array).then_some(Within::Variables),
            settings: Vec::new(),
            order: 0,
            variables_before: 0,
        };
        while !rest.is_empty() {
            let (written, after) = first_word(rest);
            let setting = form.setting(written).filter(|setting| part.setting(setting).is_none())?;
            let value;
            (value, rest) = match setting {
                _ if SWITCHES.contains(&setting) => (written, after),
                "name" => quoted(after)?,
                _ => form.expression(after)?,
            };
            if setting == "in" {
                part.within = Some(within(value)?);
            }
            part.settings.push((setting, text.place_of(value)));
        }
        Some(part)
    }

    /// A directive that goes without saying, as if it were written in another's row.
    pub fn implied(kind: PartKind, row: Span) -> NamedPart {
        NamedPart { kind, row, operand: row, within: None, settings: Vec::new(), order: 0, variables_before: 0 }
    }

    /// A setting's value, or the word itself if it takes none.
    pub fn setting(&self, name: &str) -> Option<Span> {
        self.settings.iter().find(|&&(own, _)| own == name).map(|&(_, value)| value)
    }
}

impl Form {
    fn setting(&self, written: &str) -> Option<&'static str> {
        self.settings.iter().copied().find(|setting| setting.eq_ignore_ascii_case(written))
    }

    /// The words up to the next setting, and the text from that on. Two words that no sign joins are prose.
    fn expression<'a>(&self, text: &'a str) -> Option<(&'a str, &'a str)> {
        let (mut last, mut rest) = first_word(text);
        while let (word, after) = first_word(rest)
            && !word.is_empty()
            && self.setting(word).is_none()
        {
            if last.ends_with(char::is_alphanumeric) && word.starts_with(char::is_alphanumeric) {
                return None;
            }
            last = word;
            rest = after;
        }
        Some((text[..text.len() - rest.len()].trim_end(), rest)).filter(|_| !last.is_empty())
    }
}

/// How the directive with this name is written, if it names a part.
pub(crate) fn example(name: &str) -> Option<&'static str> {
    let tape = name.eq_ignore_ascii_case("tape").then_some(TAPE_FORMS[0].example);
    tape.or(FORMS.iter().find(|form| form.name.eq_ignore_ascii_case(name)).map(|form| form.example))
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    (word, rest.trim_start())
}

/// What stands between the quotes that `text` begins with, and the text after them.
pub(crate) fn quoted(text: &str) -> Option<(&str, &str)> {
    let (inside, rest) = text.strip_prefix('"')?.split_once('"')?;
    Some((inside, rest.trim_start()))
}

fn is_numbers(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit()) && word.chars().all(|c| c.is_ascii_hexdigit() || ",.".contains(c))
}

fn within(word: &str) -> Option<Within> {
    let places = [("rem", Within::Rem), ("program", Within::Program), ("variables", Within::Variables)];
    places.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, within)| within)
}
