//! How a program is usually written, which tells between readings that the grammar cannot.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::lexeme::{Kind, Lexeme};
use super::likeness::Cost;

/// A pair of words is usual once it has been seen this often, and so is a run of three once it has been seen twice.
const USUAL_PAIR: u32 = 3;
const USUAL_TRIPLE: u32 = 2;

#[derive(Default)]
pub struct Habits {
    pairs: HashMap<[u64; 2], u32>,
    triples: HashMap<[u64; 3], u32>,
    literals: HashSet<Kind>,
    pub space_before_colon: Vote,
    pub space_after_colon: Vote,
    /// Between a sign and the string that follows it.
    pub space_before_string: Vote,
    /// Between a string and the sign that follows it.
    pub space_after_string: Vote,
}

/// How many more times something was so than not.
#[derive(Clone, Copy, Default)]
pub struct Vote(isize);

impl Vote {
    fn cast(&mut self, is_so: bool) {
        self.0 += if is_so { 1 } else { -1 };
    }

    pub fn is_won(self) -> bool {
        self.0 > 0
    }

    pub fn is_lost(self) -> bool {
        self.0 < 0
    }
}

/// A number for each lexeme, with a colon at each end. All strings have the same one.
fn keys(lexemes: &[Lexeme]) -> Vec<u64> {
    let key = |kind: &Kind| match kind {
        Kind::Text(_) => 0,
        _ => BuildHasherDefault::<DefaultHasher>::new().hash_one(kind),
    };
    let colon = key(&Kind::Sign(':'));
    [colon, colon].into_iter().chain(lexemes.iter().map(|lexeme| key(&lexeme.kind))).chain([colon]).collect()
}

impl Habits {
    pub fn add_line(&mut self, lexemes: &[Lexeme]) {
        for &[first, second, third] in keys(lexemes).array_windows() {
            *self.pairs.entry([second, third]).or_default() += 1;
            *self.triples.entry([first, second, third]).or_default() += 1;
        }
        let literals = lexemes.iter().map(|it| &it.kind).filter(|kind| matches!(kind, Kind::Text(_) | Kind::Number(_)));
        self.literals.extend(literals.cloned());
        for [left, right] in lexemes.array_windows() {
            let vote = match (&left.kind, &right.kind) {
                (Kind::Sign(':'), _) => &mut self.space_after_colon,
                (Kind::Keyword(_), _) => continue,
                (_, Kind::Sign(':')) => &mut self.space_before_colon,
                (Kind::Sign(_), Kind::Text(_)) => &mut self.space_before_string,
                (Kind::Text(_), Kind::Sign(_)) => &mut self.space_after_string,
                _ => continue,
            };
            vote.cast(left.place.end < right.place.start);
        }
    }

    /// Whether a sound line has this string or number.
    pub fn has_literal(&self, literal: &Kind) -> bool {
        self.literals.contains(literal)
    }

    /// The cost of the turns of phrase that the program does not have elsewhere.
    pub fn novelty(&self, lexemes: &[Lexeme]) -> Cost {
        let is_rare = |count: Option<&u32>, usual: u32| Cost::from(count.is_none_or(|&count| count < usual));
        let cost = |&[first, second, third]: &[u64; 3]| {
            is_rare(self.pairs.get(&[second, third]), USUAL_PAIR)
                + is_rare(self.triples.get(&[first, second, third]), USUAL_TRIPLE)
        };
        keys(lexemes).array_windows().map(cost).sum()
    }
}
