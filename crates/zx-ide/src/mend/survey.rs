//! All that the rest of a program says about any one of its lines.

use std::collections::HashSet;

use zx_listing::{Listing, Proof, ProofLine};
use zx_model::Family;

use super::effort::Effort;
use super::habits::Habits;
use super::lexeme::{Lexeme, Parse};
use super::neighbours::Neighbours;
use super::vocabulary::Vocabulary;
use crate::outline::{Role, Symbol};

pub struct Survey<'a> {
    pub proof: &'a Proof<'a>,
    /// Each line as it stands.
    pub parses: Vec<Parse>,
    pub vocabulary: Vocabulary,
    pub habits: Habits,
    pub numbers: HashSet<u32>,
    /// The lines that the jumps name.
    pub targets: HashSet<u32>,
    /// The loops that are open at the start of each line.
    pub loops: Vec<Loops>,
    pub neighbours: Vec<Neighbours>,
    pub effort: &'a Effort,
    /// Whether the listing has keywords that are written as their own codes, so that `Ø` may be CIRCLE.
    has_raw_keywords: bool,
}

/// The letters of the loops whose FOR has come and whose NEXT has not, with the innermost last.
#[derive(Clone, Default)]
pub struct Loops(String);

impl Loops {
    pub fn pass(&mut self, lexeme: &Lexeme) {
        let Some(Symbol { name, .. }) = lexeme.symbol().filter(|symbol| symbol.name.len() == 1) else { return };
        if matches!(lexeme.role, Role::For | Role::Next) {
            self.0.retain(|letter| !name.starts_with(letter));
        }
        if lexeme.role == Role::For {
            self.0 += name;
        }
    }

    pub fn is_open(&self, symbol: &Symbol) -> bool {
        self.0.contains(&symbol.name)
    }

    pub fn is_innermost(&self, symbol: &Symbol) -> bool {
        self.0.ends_with(&symbol.name)
    }
}

impl<'a> Survey<'a> {
    pub fn new(listing: &Listing, proof: &'a Proof<'a>, effort: &'a Effort) -> Survey<'a> {
        let mut survey = Survey {
            proof,
            parses: Vec::new(),
            vocabulary: Vocabulary::default(),
            habits: Habits::default(),
            numbers: proof.lines.iter().filter_map(|line| line.number).collect(),
            targets: listing.auto_start.map(u32::from).into_iter().collect(),
            loops: Vec::new(),
            neighbours: Neighbours::of_each(&proof.lines),
            effort,
            has_raw_keywords: false,
        };
        for variable in zx_listing::read_variables(listing.family, &listing.variables) {
            survey.vocabulary.add_saved(Symbol::stored(&variable.name), variable.loop_line().is_some());
        }
        let mut loops = Loops::default();
        for (index, line) in proof.lines.iter().enumerate() {
            let parse = Parse::new(proof.family(), line.body, &proof.try_body(line, line.body));
            let is_raw = |it: &Lexeme| it.is_raw_keyword(line.body) && !it.is_slashed_zero(line.body);
            survey.has_raw_keywords |= parse.lexemes.iter().any(is_raw);
            survey.vocabulary.add_line(index, line.body, &parse);
            if parse.fault.is_none() {
                survey.habits.add_line(&parse.lexemes);
            }
            survey.targets.extend(parse.targets());
            survey.loops.push(loops.clone());
            for lexeme in &parse.lexemes {
                loops.pass(lexeme);
            }
            survey.parses.push(parse);
        }
        survey
    }

    pub fn family(&self) -> Family {
        self.proof.family()
    }

    /// Reads `body` in the place of a line's.
    pub fn parse(&self, line: &ProofLine, body: &str) -> Parse {
        self.effort.spend(body);
        Parse::new(self.family(), body, &self.proof.try_body(line, body))
    }

    /// Whether the editor refuses a line, or takes it only because `Ø` has the code of a keyword.
    pub fn is_refused(&self, index: usize) -> bool {
        let line = &self.proof.lines[index];
        let has_slashed_zero = || self.parses[index].lexemes.iter().any(|it| it.is_slashed_zero(line.body));
        line.is_refused || (!self.has_raw_keywords && has_slashed_zero())
    }

    /// Whether the editor refuses a line for its grammar, and not only for a character in a string.
    pub fn is_faulty(&self, index: usize) -> bool {
        self.is_refused(index) && self.parses[index].fault.is_some()
    }

    /// Whether a name is read, and nothing gives it a value: neither the program, nor the text that it is in.
    pub fn is_unknown(&self, lexeme: &Lexeme, parse: &Parse) -> bool {
        lexeme.variable().is_some_and(|symbol| !self.vocabulary.is_made(symbol) && !parse.made.contains(symbol))
    }
}
