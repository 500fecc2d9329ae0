//! From a line of text to the keystrokes that enter it.

use zx_model::Model;
use zx_syntax::{Word, code_of};

use crate::escape::{self, Flaw, Spelt};
use crate::{keyword, number};

const ZX81_QUOTE_IMAGE: u8 = 192;

/// Which words count as keywords.
#[derive(Clone, Copy)]
pub(crate) enum Spelling<'a> {
    /// Only those in capitals, as the machine lists them.
    Exact,
    /// Any case and any machine's spelling. `names` are keywords that the program also uses for variables.
    Loose { names: &'a [Word] },
}

/// A line's keystrokes, number included. Offsets are into the line's text.
#[derive(Default)]
pub(crate) struct Typed {
    pub codes: Vec<u8>,
    /// Where each code came from.
    pub offsets: Vec<u32>,
    /// Each keyword, and where it came from.
    pub words: Vec<(Word, usize)>,
    /// Each `\{NUMBER}`, after its offset in `codes`.
    pub pins: Vec<(usize, Option<[u8; 5]>)>,
    /// The first thing that cannot be typed. A question mark stands for it.
    pub flaw: Option<(Flaw, usize)>,
    /// The first Latin-1 character taken as a code.
    pub latin1: Option<(u8, usize)>,
    /// Whether some keyword was not in capitals.
    pub folded_case: bool,
    pub small_letters_in_strings: bool,
}

impl Typed {
    fn push(&mut self, code: u8, at: usize) {
        self.codes.push(code);
        self.offsets.push(at as u32);
    }

    fn push_spelt(&mut self, model: Model, spelt: Spelt, at: usize) {
        match spelt {
            Spelt::Code(_) => {}
            Spelt::Latin1(code) => self.latin1 = self.latin1.or(Some((code, at))),
            Spelt::Flawed(flaw) => self.flaw = self.flaw.or(Some((flaw, at))),
        }
        self.push(spelt.code().ok().or_else(|| code_of(model, '?')).unwrap_or_default(), at);
    }

    /// Whether a command is due.
    fn at_statement_start(&self, model: Model) -> bool {
        let separator = |&code: &u8| Word::from_code(model, code) == Some(Word::Then) || code == b':';
        self.words.is_empty() || self.codes.last().is_some_and(separator)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Statement,
    String,
    Remark,
}

pub(crate) fn tokenise(model: Model, spelling: Spelling, text: &str) -> Typed {
    let (mut typed, mut rest, mut within) = (Typed::default(), text, Within::Statement);
    loop {
        if within == Within::Statement {
            rest = rest.trim_start();
        }
        let at = text.len() - rest.len();
        if within == Within::Statement
            && keyword::may_begin(text, at)
            && let Some((after, word)) = next_keyword(model, spelling, rest, &typed)
            && let Some(code) = word.code(model)
        {
            typed.push(code, at);
            typed.words.push((word, at));
            typed.folded_case |= has_small_letters(&rest[..rest.len() - after.len()]);
            rest = after;
            if word == Word::Rem {
                (within, rest) = (Within::Remark, rest.strip_prefix(' ').unwrap_or(rest));
            }
        } else if let Some((after, value)) = number::pin(model, rest) {
            typed.pins.push((typed.codes.len(), value));
            rest = after;
        } else if within == Within::String
            && model.is_zx81()
            && let Some(after) = rest.strip_prefix("\"\"")
        {
            typed.push(ZX81_QUOTE_IMAGE, at);
            rest = after;
        } else if let Ok((after, spelt)) = escape::character(model, rest) {
            typed.push_spelt(model, spelt, at);
            match (within, rest.as_bytes()[0]) {
                (Within::Statement, b'"') => within = Within::String,
                (Within::String, b'"') => within = Within::Statement,
                (Within::String, b'a'..=b'z') => typed.small_letters_in_strings = true,
                _ => {}
            }
            rest = after;
        } else {
            return typed;
        }
    }
}

fn next_keyword<'a>(model: Model, spelling: Spelling, input: &'a str, typed: &Typed) -> Option<(&'a str, Word)> {
    let Spelling::Loose { names } = spelling else { return keyword::exact(model, input) };
    let is_name = |word| names.contains(&word) && !typed.at_statement_start(model);
    keyword::loose(input, |word| word.code(model).is_some() && !is_name(word)).or_else(|| keyword::exact(model, input))
}

fn has_small_letters(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_lowercase())
}

/// The keywords that LET assigns to in `text`, as in `let ink=2`.
pub(crate) fn assigned_keywords(model: Model, text: &str) -> Vec<Word> {
    let typed = tokenise(model, Spelling::Loose { names: &[] }, text);
    let assigned = |codes: &[u8]| {
        let is_assignment = Some(codes[0]) == Word::Let.code(model) && Some(codes[2]) == code_of(model, '=');
        Word::from_code(model, codes[1]).filter(|_| is_assignment)
    };
    typed.codes.windows(3).filter_map(assigned).collect()
}
