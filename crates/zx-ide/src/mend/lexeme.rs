//! A line as words and signs. Unlike the grammar, this makes something of all of a faulty line.

use std::collections::HashSet;
use std::ops::Range;

use zx_listing::Trial;
use zx_model::Family;
use zx_syntax::{Word, character, quote};

use crate::outline::{Namespace, Role, Symbol};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Keyword(Word),
    Name(Symbol),
    Number(String),
    /// A string's codes, with its quotes.
    Text(Vec<u8>),
    /// All that follows REM.
    Remark,
    Sign(char),
}

#[derive(Clone)]
pub struct Lexeme {
    pub kind: Kind,
    pub place: Range<usize>,
    /// The command of its statement.
    pub command: Option<Word>,
    /// What is done with it, if it is a name. A number that stands where INPUT could have a name is `Set` too.
    pub role: Role,
}

/// Some statements, as the machine's editor takes them.
pub struct Parse {
    pub lexemes: Vec<Lexeme>,
    pub fault: Option<usize>,
    /// The names to which they give values.
    pub made: HashSet<Symbol>,
}

impl Lexeme {
    pub fn symbol(&self) -> Option<&Symbol> {
        if let Kind::Name(symbol) = &self.kind { Some(symbol) } else { None }
    }

    /// Its name, unless that is a parameter of a DEF FN.
    pub fn variable(&self) -> Option<&Symbol> {
        self.symbol().filter(|_| self.role != Role::Parameter)
    }

    pub fn makes(&self) -> bool {
        matches!(self.role, Role::Set | Role::For)
    }

    pub fn is(&self, word: Word) -> bool {
        self.kind == Kind::Keyword(word)
    }

    pub fn is_sign(&self, signs: &str) -> bool {
        matches!(self.kind, Kind::Sign(sign) if signs.contains(sign))
    }

    pub fn is_prose(&self) -> bool {
        matches!(self.kind, Kind::Text(_) | Kind::Remark)
    }

    /// Whether it is a keyword that is written in `text` as the Latin-1 character of its code.
    pub fn is_raw_keyword(&self, text: &str) -> bool {
        matches!(self.kind, Kind::Keyword(_)) && !text[self.place.clone()].is_ascii()
    }

    pub fn is_slashed_zero(&self, text: &str) -> bool {
        self.is_raw_keyword(text) && text[self.place.clone()].contains(['Ø', 'ø'])
    }

    pub fn ends_statement(&self) -> bool {
        self.is_sign(":") || self.is(Word::Then)
    }
}

impl Parse {
    pub fn new(family: Family, text: &str, trial: &Trial) -> Parse {
        let mut lexemes = split(family, trial);
        for statement in lexemes.split_inclusive_mut(Lexeme::ends_statement) {
            give_roles(statement);
        }
        // The reader takes `Ø` for the code of CIRCLE, which may happen to fit.
        let is_mistaken = |it: &&Lexeme| it.is_slashed_zero(text) || (trial.fault.is_some() && it.is_raw_keyword(text));
        let mistaken = lexemes.iter().find(is_mistaken).map(|lexeme| lexeme.place.start);
        let made = lexemes.iter().filter(|it| it.makes()).filter_map(Lexeme::symbol).cloned().collect();
        Parse { fault: trial.fault.into_iter().chain(mistaken).min(), lexemes, made }
    }

    /// Where each string is. One that has doubled quotes in it is several lexemes.
    pub fn strings(&self) -> impl Iterator<Item = Range<usize>> {
        let runs = self.lexemes.split(|it| !matches!(it.kind, Kind::Text(_)));
        runs.filter_map(|run| Some(run.first()?.place.start..run.last()?.place.end))
    }

    /// The line that each jump names in digits.
    pub fn targets(&self) -> impl Iterator<Item = u32> {
        let jumps = |it: &Lexeme| matches!(it.kind, Kind::Keyword(word) if crate::targets::takes_line(word));
        self.lexemes.split(Lexeme::ends_statement).filter_map(move |statement| match statement {
            [command, Lexeme { kind: Kind::Number(digits), .. }] if jumps(command) => digits.parse().ok(),
            _ => None,
        })
    }
}

fn split(family: Family, Trial { tokens, places, .. }: &Trial) -> Vec<Lexeme> {
    let word = |at: usize| Word::from_code_after(family, at.checked_sub(1).map(|last| tokens[last]), tokens[at]);
    let shown = |at: usize| {
        let code = tokens.get(at).filter(|_| word(at).is_none());
        code.and_then(|&code| character(family, code)).unwrap_or('?')
    };
    let end_of = |from: usize, belongs: &dyn Fn(char) -> bool| (from..).find(|&at| !belongs(shown(at))).unwrap_or(from);
    let letters = |range: Range<usize>| String::from_iter(range.map(shown).filter(|&c| c != ' '));
    let mut lexemes: Vec<Lexeme> = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let follows = |word: Word| lexemes.last().is_some_and(|last| last.is(word));
        let (kind, end) = match shown(at) {
            _ if follows(Word::Rem) => (Kind::Remark, tokens.len()),
            _ if let Some(word) = word(at) => (Kind::Keyword(word), at + 1),
            _ if tokens[at] == quote(family) => {
                let length = tokens[at + 1..].iter().position(|&code| code == quote(family));
                let end = length.map_or(tokens.len(), |length| at + length + 2);
                (Kind::Text(tokens[at..end].into()), end)
            }
            '0'..='9' | '.' => {
                let mut end = end_of(at, &|c| c.is_ascii_digit() || c == '.');
                let power = end + 1 + usize::from(matches!(shown(end + 1), '+' | '-'));
                if matches!(shown(end), 'e' | 'E') && shown(power).is_ascii_digit() {
                    end = end_of(power, &|c| c.is_ascii_digit());
                }
                (Kind::Number(letters(at..end)), end)
            }
            first if first.is_ascii_alphabetic() => {
                let end = end_of(at, &|c| c.is_ascii_alphanumeric() || c == ' ');
                let (namespace, end) = match shown(end) {
                    '$' => (Namespace::Text, end + 1),
                    '(' => (Namespace::Array, end),
                    _ => (Namespace::Number, end),
                };
                let namespace = if follows(Word::Fn) || follows(Word::DefFn) { Namespace::Function } else { namespace };
                let name = if family.is_zx81() { letters(at..end) } else { letters(at..end).to_ascii_lowercase() };
                (Kind::Name(Symbol { namespace, name }), end)
            }
            // A colour's control code takes one more with it, and that of AT or TAB two.
            _ if !family.is_zx81() && (16..24).contains(&tokens[at]) => {
                at += if tokens[at] < 22 { 2 } else { 3 };
                continue;
            }
            sign => (Kind::Sign(sign), at + 1),
        };
        if kind != Kind::Sign(' ') {
            let place = places[at].start..places[end - 1].end;
            lexemes.push(Lexeme { kind, place, command: None, role: Role::Read });
        }
        at = end;
    }
    lexemes
}

fn give_roles(statement: &mut [Lexeme]) {
    let mut command = None;
    let mut depth = 0usize;
    let mut parameters = Vec::new();
    let mut has_passed_equals = false;
    let mut is_in_position = false;
    for at in 0..statement.len() {
        let previous = at.checked_sub(1).map(|last| &statement[last]);
        let follows = |words: &[Word]| previous.is_some_and(|last| words.iter().any(|&word| last.is(word)));
        let lexeme = &statement[at];
        let has_subscripts = statement.get(at + 1).is_some_and(|next| next.is_sign("("));
        let is_item = follows(&[Word::Input, Word::Read, Word::Line]) || previous.is_some_and(|it| it.is_sign(",;'"));
        let is_given = matches!(command, Some(Word::Input | Word::Read)) && depth == 0 && is_item && !is_in_position;
        let is_loaded = command == Some(Word::Load) && follows(&[Word::Data]);
        let role = match &lexeme.kind {
            _ if follows(&[Word::For]) => Role::For,
            _ if follows(&[Word::Next]) => Role::Next,
            _ if follows(&[Word::Dim, Word::DefFn]) || is_loaded => Role::Set,
            _ if follows(&[Word::Let]) || is_given => {
                if has_subscripts {
                    Role::SetPart
                } else {
                    Role::Set
                }
            }
            Kind::Name(symbol) if command == Some(Word::DefFn) && !has_passed_equals => {
                parameters.push(symbol.clone());
                Role::Parameter
            }
            Kind::Name(symbol) if parameters.iter().take(64).any(|it| it == symbol) => Role::Parameter,
            _ => Role::Read,
        };
        // A colon may be lost, so a command is taken for one wherever it cannot be part of a statement.
        if let Kind::Keyword(word) = lexeme.kind
            && word.is_command()
            && (command.is_none() || !(is_colour(word) || word == Word::Data))
        {
            command = Some(word);
        }
        has_passed_equals |= lexeme.is_sign("=");
        is_in_position = lexeme.is(Word::At) || (is_in_position && !lexeme.is_sign(";"));
        is_in_position &= !previous.is_some_and(|last| last.is_sign(",") && depth == 0);
        depth = (depth + usize::from(lexeme.is_sign("("))).saturating_sub(usize::from(lexeme.is_sign(")")));
        statement[at].role = role;
        statement[at].command = command;
    }
}

pub fn is_colour(word: Word) -> bool {
    matches!(word, Word::Ink | Word::Paper | Word::Flash | Word::Bright | Word::Inverse | Word::Over)
}
