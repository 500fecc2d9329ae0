//! The names that a program has, and what it does with each.

use std::collections::{BTreeMap, HashSet};

use super::lexeme::{Kind, Parse};
use super::likeness;
use crate::outline::{Namespace, Role, Symbol};

/// More names than this are not compared with a word, which would take time by the square.
const MOST_NAMES: usize = 300;
const LONGEST_NAME: usize = 32;
/// So many mentions of names show what case an author writes in.
const MANY_NAMES: usize = 10;

#[derive(Default)]
pub struct Usage {
    pub is_made: bool,
    pub is_read: bool,
    pub has_for: bool,
    pub has_next: bool,
    /// Whether anything but a FOR gives it a value.
    pub is_assigned: bool,
    /// How many lines name it.
    pub lines: usize,
    last_line: Option<usize>,
    /// How often it is written in each way.
    spellings: BTreeMap<String, usize>,
    /// The ways in which it is written where it is given a value.
    settings: HashSet<String>,
}

#[derive(Default)]
pub struct Vocabulary {
    usages: BTreeMap<Symbol, Usage>,
    /// The names that may be given values in ways that cannot be read, each as its `shape`.
    perhaps_made: HashSet<String>,
    /// How many names are written with no small letter, and how many with no capital. Look-alikes are not counted.
    capitals: usize,
    small: usize,
}

impl Usage {
    pub fn spelling(&self) -> &str {
        self.spellings.iter().max_by_key(|(_, count)| **count).map_or("", |(spelling, _)| spelling)
    }

    pub fn times_written(&self, written: &str) -> usize {
        self.spellings.get(written).copied().unwrap_or(0)
    }

    /// How often it is written in some way, if it is never set in that way.
    pub fn only_read_as(&self, written: &str) -> Option<usize> {
        self.spellings.get(written).copied().filter(|_| !self.settings.contains(written))
    }
}

/// What words have in common if they look alike.
pub fn shape(word: &str) -> String {
    let fold = |c: char| likeness::digit(c).filter(|&(cost, _)| cost < likeness::LOOK_ALIKE).map(|(_, digit)| digit);
    let characters = word.chars().filter(|&c| c != ' ').map(|c| c.to_ascii_lowercase());
    characters
        .map(|c| if c == 'b' || c == 'g' { c.to_ascii_uppercase() } else { c })
        .map(|c| fold(c).unwrap_or(c))
        .collect()
}

impl Vocabulary {
    /// A variable that is saved with the program.
    pub fn add_saved(&mut self, symbol: Symbol, is_loop: bool) {
        let usage = self.usages.entry(symbol).or_default();
        usage.is_made = true;
        usage.is_assigned |= !is_loop;
        usage.has_for |= is_loop;
    }

    pub fn add_line(&mut self, index: usize, text: &str, parse: &Parse) {
        for (at, lexeme) in parse.lexemes.iter().enumerate() {
            let written = &text[lexeme.place.clone()];
            let is_sound = parse.fault.is_none_or(|fault| lexeme.place.end < fault);
            match &lexeme.kind {
                Kind::Number(_) if lexeme.role == Role::Set => drop(self.perhaps_made.insert(shape(written))),
                Kind::Text(_) if at > 0 && parse.lexemes[at - 1].is(zx_syntax::Word::Val) => {
                    self.add_evaluated(written)
                }
                Kind::Name(symbol) if lexeme.role != Role::Parameter && (is_sound || lexeme.makes()) => {
                    self.add_mention(index, symbol, lexeme.role, written);
                }
                _ => {}
            }
        }
        if parse.fault.is_some() {
            self.add_faulty(text);
        }
    }

    fn add_mention(&mut self, line: usize, symbol: &Symbol, role: Role, written: &str) {
        let usage = self.usages.entry(symbol.clone()).or_default();
        usage.is_made |= matches!(role, Role::Set | Role::For);
        usage.is_read |= !matches!(role, Role::Set | Role::For);
        usage.is_assigned |= role == Role::Set;
        usage.has_for |= role == Role::For;
        usage.has_next |= role == Role::Next;
        usage.lines += usize::from(usage.last_line.replace(line) != Some(line));
        *usage.spellings.entry(written.into()).or_default() += 1;
        if matches!(role, Role::Set | Role::For) {
            usage.settings.insert(written.into());
        }
        let is_telling = |c: char| likeness::digit(c).is_none_or(|(cost, _)| cost > 1) || role != Role::Read;
        self.capitals += usize::from(written.contains(|c: char| c.is_ascii_uppercase() && is_telling(c)));
        self.small += usize::from(written.contains(|c: char| c.is_ascii_lowercase() && is_telling(c)));
    }

    /// VAL reads the names in its string.
    fn add_evaluated(&mut self, text: &str) {
        for word in text.split(|c: char| !c.is_ascii_alphanumeric()) {
            for name in [word.to_ascii_lowercase(), word.to_ascii_uppercase()] {
                if let Some(usage) = self.usages.get_mut(&Symbol { namespace: Namespace::Number, name }) {
                    usage.is_read = true;
                }
            }
        }
    }

    /// A faulty line may set whatever comes before an `=`, or last in a statement or an item as INPUT's names do.
    fn add_faulty(&mut self, text: &str) {
        let is_near = |word: &str, meant| likeness::Matcher { meant, is_any_case: true }.prefixes(word).pop().is_some();
        let mut asks = false;
        for piece in text.split_inclusive(|c: char| !likeness::is_in_word(c)) {
            let word = piece.trim_end_matches(|c: char| !likeness::is_in_word(c));
            let after = &text[piece.as_ptr().addr() - text.as_ptr().addr() + word.len()..];
            if !word.is_empty() && (asks || after.trim_start().starts_with(['=', '-'])) {
                self.perhaps_made.insert(shape(word));
            }
            asks |= is_near(word, "INPUT") || is_near(word, "READ");
        }
    }

    pub fn usage(&self, symbol: &Symbol) -> Option<&Usage> {
        self.usages.get(symbol)
    }

    pub fn all(&self) -> impl Iterator<Item = (&Symbol, &Usage)> {
        self.usages.iter()
    }

    /// The names with which a word is compared.
    pub fn comparable(&self) -> impl Iterator<Item = (&Symbol, &Usage)> {
        self.all().take(MOST_NAMES).filter(|(_, usage)| (1..=LONGEST_NAME).contains(&usage.spelling().len()))
    }

    pub fn is_made(&self, symbol: &Symbol) -> bool {
        self.usage(symbol).is_some_and(|usage| usage.is_made)
    }

    pub fn is_perhaps_made(&self, symbol: &Symbol) -> bool {
        self.perhaps_made.contains(&shape(&symbol.name))
    }

    pub fn prefers_capitals(&self) -> bool {
        self.capitals >= self.small
    }

    /// Whether the names are many, and all in one case.
    pub fn keeps_to_one_case(&self) -> bool {
        self.capitals.min(self.small) == 0 && self.capitals.max(self.small) >= MANY_NAMES
    }

    /// Whether a name has a letter in a case that the program's other names never have.
    pub fn is_in_odd_case(&self, written: &str) -> bool {
        let [own, others] =
            if self.prefers_capitals() { [self.capitals, self.small] } else { [self.small, self.capitals] };
        let is_odd = |c: char| c.is_ascii_alphabetic() && c.is_ascii_uppercase() != self.prefers_capitals();
        own > 0 && others <= own / 20 && written.contains(is_odd)
    }
}
