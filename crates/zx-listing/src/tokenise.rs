//! From a line of text to the keystrokes that enter it.

use std::collections::{HashMap, HashSet};

use zx_model::Family;
use zx_syntax::{Word, code_of};

use crate::constant::Values;
use crate::context::{Context, Expected, is_operator};
use crate::escape::{self, Flaw, Spelt, ZX81_INVERSE, ZX81_QUOTE_IMAGE};
use crate::label::{self, Labels};
use crate::{Dialect, keyword, markup, number};

/// Longer names are not told from the keywords inside them.
const LONGEST_NAME: usize = 24;
/// Where the ZX81's program begins. Every address in it has five digits.
pub(crate) const ZX81_PROGRAM: u16 = 16509;

/// What holds for every line of a listing.
#[derive(Clone, Copy)]
pub(crate) struct Style<'a> {
    pub family: Family,
    pub dialect: Option<Dialect>,
    pub has_128_words: bool,
    pub exact: bool,
    pub labels: &'a Labels<'a>,
    pub constants: &'a Values,
    pub symbols: Symbols<'a>,
    /// The address of each line. This is empty until the listing has been read once.
    pub addresses: &'a HashMap<u16, u16>,
}

/// The names that a listing's parts give it.
#[derive(Clone, Copy)]
pub(crate) enum Symbols<'a> {
    None,
    /// The parts have yet to be built, so any name may be one of theirs.
    Awaited,
    Known(&'a HashMap<String, i32>),
}

/// The names to which a listing gives values, in small letters.
pub(crate) type Names = HashSet<String>;

/// The ways in which one machine reads a line, which differ in the keywords that they find.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pass {
    /// Only those in capitals, as the machine lists them.
    Exact,
    /// This reads as `Glued` does but is given no names, and is how they are found.
    Naming,
    /// Any case and any machine's spelling, except for the listing's own names.
    Loose,
    /// As `Loose`, and touching names too, wherever the grammar allows a keyword.
    Glued,
}

/// A line's keystrokes, number included. Offsets are into the line's text.
#[derive(Clone, Default)]
pub(crate) struct Typed {
    pub codes: Vec<u8>,
    /// Where each code came from.
    pub offsets: Vec<u32>,
    /// Where the text for each ends.
    pub ends: Vec<u32>,
    /// Each keyword, and where it came from.
    pub words: Vec<(Word, usize)>,
    /// Each `\{NUMBER}`, after its offset in `codes`.
    pub overrides: Vec<(usize, Option<[u8; 5]>)>,
    /// Where each name that is given a value begins.
    pub targets: Vec<usize>,
    /// The first thing that cannot be typed. A question mark stands for it.
    pub flaw: Option<(Flaw, usize)>,
    /// The first Latin-1 character taken as a code.
    pub latin1: Option<(u8, usize)>,
    /// The first escape in a string that takes in a quote.
    pub escaped_quote: Option<usize>,
    pub comment: Option<Comment>,
    pub folded_case: bool,
    pub keyword_as_name: bool,
    pub space_in_name: bool,
    pub small_letters_in_strings: bool,
    pub uses_addresses: bool,
    pub uses_symbols: bool,
}

/// What follows an apostrophe at the end of a ZX81's line.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Comment {
    Clear,
    /// It is in a REM and follows no tab, so it may as well be a quotation.
    Doubtful,
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Statement,
    String,
    Remark,
}

struct Tokeniser<'a> {
    style: Style<'a>,
    pass: Pass,
    names: &'a Names,
    text: &'a str,
    at: usize,
    within: Within,
    context: Context,
    /// Where the name that is being typed ends, if that is known.
    name_end: usize,
    /// Whether the last keyword is VAL, and no separator has come since.
    follows_val: bool,
    typed: Typed,
}

pub(crate) fn tokenise(style: Style, pass: Pass, names: &Names, text: &str) -> Typed {
    tokenise_in(Context::default(), style, pass, names, text)
}

fn tokenise_in(context: Context, style: Style, pass: Pass, names: &Names, text: &str) -> Typed {
    let typed = Typed::default();
    let mut tokeniser = Tokeniser {
        style,
        pass,
        names,
        text,
        at: 0,
        within: Within::Statement,
        context,
        name_end: 0,
        follows_val: false,
        typed,
    };
    let mut rest = text;
    loop {
        if tokeniser.within == Within::Statement {
            rest = rest.trim_start();
        }
        tokeniser.at = text.len() - rest.len();
        let in_string = tokeniser.within == Within::String;
        let next = tokeniser.keyword(rest).or_else(|| tokeniser.markup(rest)).or_else(|| tokeniser.character(rest));
        let Some(after) = next else { return tokeniser.typed };
        if in_string && matches!(&rest[..rest.len() - after.len()], "%\"" | "\\\"") {
            tokeniser.typed.escaped_quote.get_or_insert(tokeniser.at);
        }
        tokeniser.typed.ends.resize(tokeniser.typed.codes.len(), (text.len() - after.len()) as u32);
        rest = after;
    }
}

/// The letters and digits that `text` begins with, in small letters.
pub(crate) fn name_at(text: &str) -> String {
    text.chars().take(LONGEST_NAME).take_while(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

/// Whether `text` begins with something that a keyword before it would work on.
fn begins_with_value(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with(|c: char| c.is_ascii_alphanumeric() || matches!(c, '"' | '(' | '.'))
        && keyword::loose(text, is_operator).is_none()
}

impl<'a> Tokeniser<'a> {
    fn push(&mut self, codes: impl IntoIterator<Item = u8>) {
        self.typed.codes.extend(codes);
        self.typed.offsets.resize(self.typed.codes.len(), self.at as u32);
    }

    fn push_spelt(&mut self, spelt: Spelt) {
        if let Err(flaw) = spelt {
            self.typed.flaw.get_or_insert((flaw, self.at));
        }
        self.push(spelt.ok().or_else(|| code_of(self.style.family, '?')));
    }

    fn keyword(&mut self, input: &'a str) -> Option<&'a str> {
        if self.within != Within::Statement || self.at < self.name_end {
            return None;
        }
        let (after, word) = match self.pass {
            Pass::Naming | Pass::Glued => self.glued_keyword(input),
            _ if keyword::joins(&self.text[..self.at], &self.text[self.at..]) => None,
            Pass::Exact => keyword::exact(self.style.family, input, |word| self.knows(word)),
            Pass::Loose => self.loose_keyword(input),
        }?;
        self.push([word.code(self.style.family)?]);
        self.typed.words.push((word, self.at));
        self.typed.folded_case |= input[..input.len() - after.len()].bytes().any(|byte| byte.is_ascii_lowercase());
        self.context.after_word(word);
        self.follows_val = word == Word::Val;
        if word == Word::Rem {
            self.within = Within::Remark;
            return Some(after.strip_prefix(' ').unwrap_or(after));
        }
        Some(after)
    }

    /// Whether `word` can be a keyword at this point of the line.
    fn knows(&self, word: Word) -> bool {
        word.is_reserved(self.style.family)
            || (word.shares_udg_code() && self.style.has_128_words && self.context.expected == Expected::Command)
    }

    fn loose_keyword(&mut self, input: &'a str) -> Option<(&'a str, Word)> {
        let found = keyword::loose(input, |word| self.knows(word));
        if matches!(self.context.expected, Expected::Command | Expected::Operator) || self.names.is_empty() {
            return found;
        }
        let name = name_at(input);
        let after = &input[name.len()..];
        // In `PRINT INK INK`, the first has something to work on.
        let is_keyword = |(rest, _): (&str, Word)| rest.len() <= after.len() && begins_with_value(rest);
        if !self.names.contains(&name) || after.starts_with('$') || found.is_some_and(is_keyword) {
            return found;
        }
        self.typed.keyword_as_name |= keyword::exact(self.style.family, input, |word| self.knows(word)).is_some();
        self.name_end = self.at + name.len();
        None
    }

    fn glued_keyword(&mut self, input: &'a str) -> Option<(&'a str, Word)> {
        let found = keyword::glued(input, |word| self.knows(word) && self.context.allows(word));
        if !matches!(self.context.expected, Expected::Item | Expected::Value) {
            return found;
        }
        // `INPUT line` gives a value to a name.
        let found = found.filter(|(rest, _)| !self.context.assigns() || begins_with_value(rest));
        let run = name_at(input);
        let shortest = found.map_or(1, |(rest, _)| input.len() - rest.len() + 1);
        let is_whole = |length: usize| length == run.len() || keyword::glued(&input[length..], is_operator).is_some();
        match (shortest..=run.len()).rev().find(|&length| self.names.contains(&run[..length]) && is_whole(length)) {
            Some(length) => self.name_end = self.at + length,
            None => return found,
        }
        None
    }

    /// Whatever stands for other than one code, or is not among the plain conventions.
    fn markup(&mut self, input: &'a str) -> Option<&'a str> {
        let Style { family, dialect, .. } = self.style;
        if let Some((after, value)) = number::hidden_override(family, input) {
            self.typed.overrides.push((self.typed.codes.len(), value));
            return Some(after);
        }
        if let (true, Within::String, Some(after)) = (family.is_zx81(), self.within, input.strip_prefix("\"\"")) {
            self.push([ZX81_QUOTE_IMAGE]);
            return Some(after);
        }
        if dialect != Some(Dialect::Zxrun) {
            let is_loose_end = self.within == Within::Statement && matches!(input, "\\" | "\\ ");
            if is_loose_end || self.comment(input) {
                return Some("");
            }
        }
        self.label(input).or_else(|| {
            let (after, codes) = markup::escape(family, dialect, input)?;
            self.push(codes);
            Some(after)
        })
    }

    /// The ZX81 has no apostrophe, so one that stands apart begins a comment. The gap before it is no part of a REM.
    fn comment(&mut self, input: &str) -> bool {
        if !self.style.family.is_zx81() || self.within == Within::String || !input.starts_with('\'') {
            return false;
        }
        let gap = self.text[..self.at].trim_end_matches([' ', '\t']).len();
        let is_tabbed = self.text[gap..self.at].contains('\t');
        let has_earlier_flaw = self.typed.flaw.is_some_and(|(_, at)| at < gap);
        // On a Spectrum, `PRINT a '"b"` begins a new row.
        if gap == self.at || has_earlier_flaw || (!is_tabbed && input.contains('"')) {
            return false;
        }
        let kept = self.typed.offsets.partition_point(|&at| (at as usize) < gap);
        self.typed.codes.truncate(kept);
        self.typed.offsets.truncate(kept);
        self.typed.flaw = None;
        self.typed.comment =
            Some(if self.within == Within::Remark && !is_tabbed { Comment::Doubtful } else { Comment::Clear });
        true
    }

    /// `@name` is a line's number, a constant or a label of the assembler's. On the ZX81 `&name` is a line's address.
    fn label(&mut self, input: &'a str) -> Option<&'a str> {
        let Style { family, labels, constants, symbols, addresses, .. } = self.style;
        let has_only_labels = constants.is_empty() && matches!(symbols, Symbols::None);
        let written = input.strip_prefix(['@', '&']).filter(|_| !labels.is_empty() || !has_only_labels)?;
        let (name, mut after) = label::name(written);
        let is_address = input.starts_with('&');
        let in_statement = self.within == Within::Statement;
        // VAL "@name" saves memory; any other string is text.
        let is_evaluated = self.within == Within::String && self.follows_val;
        if (is_address && !family.is_zx81()) || !(in_statement || is_evaluated) {
            return None;
        }
        if let Some(&line) = labels.get(name) {
            self.typed.uses_addresses |= is_address;
            self.push_number(
                if is_address { addresses.get(&line).copied().unwrap_or(ZX81_PROGRAM) } else { line }.into(),
            );
        } else if let Some(value) = constants.get(name).filter(|_| !is_address) {
            self.push_constant(value);
        } else if let Some((value, rest)) = self.symbol(written) {
            self.typed.uses_symbols = true;
            self.push_number(value);
            after = rest;
        } else if in_statement {
            self.typed.uses_symbols = true;
            self.push_spelt(Err(if has_only_labels { Flaw::NoSuchLabel } else { Flaw::NoSuchName }));
            return Some(after);
        } else {
            return None;
        }
        self.context.expected = Expected::Operator;
        Some(after)
    }

    /// The value of the symbol that `text` begins with, and the text after it. A local label has points in its name.
    fn symbol(&self, text: &'a str) -> Option<(i32, &'a str)> {
        let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_' || c == '.');
        let name = &text[..text.len() - rest.len()];
        match self.style.symbols {
            Symbols::Known(symbols) => Some((*symbols.get(name)?, rest)),
            Symbols::Awaited if !name.is_empty() => Some((0, rest)),
            Symbols::Awaited | Symbols::None => None,
        }
    }

    fn push_number(&mut self, value: i32) {
        let family = self.style.family;
        let text = if value < 0 { format!("({value})") } else { value.to_string() };
        self.push(text.chars().filter_map(|c| code_of(family, c)));
    }

    /// The constants within it have been written out already.
    fn push_constant(&mut self, value: &str) {
        let no_symbols = HashMap::new();
        let symbols =
            if let Symbols::None = self.style.symbols { Symbols::Known(&no_symbols) } else { self.style.symbols };
        let style = Style { constants: &Values::new(), symbols, ..self.style };
        let mut context = Context::default();
        context.expected = Expected::Value;
        let typed = tokenise_in(context, style, Pass::Loose, self.names, value);
        if let Some((flaw, _)) = typed.flaw {
            self.typed.flaw.get_or_insert((flaw, self.at));
        }
        self.typed.uses_addresses |= typed.uses_addresses;
        self.typed.uses_symbols |= typed.uses_symbols;
        self.push(typed.codes);
    }

    fn character(&mut self, input: &'a str) -> Option<&'a str> {
        let Style { family, dialect, .. } = self.style;
        let (after, mut spelt) = escape::character(family, input).ok()?;
        let first = input.chars().next()?;
        if self.within == Within::Statement {
            self.note_name(first);
            self.follows_val &= !matches!(first, ';' | ',' | '\'' | ':');
            if first != '\\' {
                self.context.after_character(first);
            }
        } else if let (true, Ok(code)) = (first.is_ascii_lowercase(), &mut spelt) {
            let is_inverse = family.is_zx81() && dialect == Some(Dialect::Zmakebas);
            *code |= if is_inverse { ZX81_INVERSE } else { 0 };
            self.typed.small_letters_in_strings |= self.within == Within::String;
        }
        if !first.is_ascii() && code_of(family, first).is_none() {
            self.typed.latin1 = self.typed.latin1.or(spelt.ok().map(|code| (code, self.at)));
        }
        self.push_spelt(spelt);
        if first == '"' && self.within != Within::Remark {
            self.within = if self.within == Within::String { Within::Statement } else { Within::String };
        }
        Some(after)
    }

    fn note_name(&mut self, next: char) {
        if !next.is_ascii_alphanumeric() {
            return;
        }
        let previous = self.typed.offsets.last().map_or(0, |&at| at as usize);
        let follows_word = self.typed.words.last().is_none_or(|&(_, at)| at == previous);
        let in_name = !follows_word && self.text[previous..].starts_with(|c: char| c.is_ascii_alphanumeric());
        self.typed.space_in_name |= in_name && previous + 1 < self.at;
        if self.context.assigns() && !in_name && next.is_ascii_alphabetic() {
            self.typed.targets.push(self.at);
        }
    }
}
