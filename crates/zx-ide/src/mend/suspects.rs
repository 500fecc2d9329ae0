//! Names that the grammar allows and the program does not: `l` for 1, `CHRS 65`, `SC0RE`.
//!
//! A name that is read and never set is wrong, or else the name that was to set it is. Only the one that the program
//! has less support for is changed, and only as far as the rest of the listing shows it to be a scan.

use std::ops::Range;

use super::keywords;
use super::lexeme::{Kind, Lexeme};
use super::likeness::{self, Cost, LOOK_ALIKE, Matcher, TYPO};
use super::search::{Reading, Search};
use super::survey::Survey;
use super::vocabulary::{Usage, shape};
use crate::outline::{Namespace, Role, Symbol};

/// A typo in a name of this length is mended even if nothing else is wrong.
const LONG_NAME: usize = 5;

pub struct Suspects<'a> {
    survey: &'a Survey<'a>,
    /// How many lines have been mended already.
    evidence: usize,
    /// Whether the program reads variables that must have been typed in before it is run.
    has_outside_variables: bool,
    /// Whether the program has names such as `v1x`.
    has_inner_digits: bool,
}

impl<'a> Suspects<'a> {
    pub fn new(survey: &'a Survey<'a>, evidence: usize) -> Suspects<'a> {
        let is_sound = |usage: &Usage| usage.is_made && usage.is_read && usage.lines > 1;
        let has_inner_digits = survey.vocabulary.all().any(|(_, it)| is_sound(it) && has_inner_digit(it.spelling()));
        let mut suspects = Suspects { survey, evidence, has_outside_variables: false, has_inner_digits };
        let is_plain =
            |usage: &Usage| usage.spelling().len() <= 2 && likeness::number(usage.spelling()).is_none_or(|it| it.0 > 2);
        let unset = survey.vocabulary.all().filter(|(symbol, usage)| {
            !usage.is_made && is_plain(usage) && !suspects.is_odd(usage.spelling()) && !suspects.may_be_made(symbol)
        });
        suspects.has_outside_variables = unset.map(|(_, usage)| usage.lines).sum::<usize>() > 1 + evidence / 4;
        suspects
    }

    /// The lexemes of the line at an index that are worth a second look.
    pub fn in_line(&self, index: usize) -> impl Iterator<Item = &'a Lexeme> {
        let body = self.survey.proof.lines[index].body;
        let is_suspect =
            move |it: &&Lexeme| self.is_suspect(it, &body[it.place.clone()]) || word_of(body, it) != it.place;
        self.survey.parses[index].lexemes.iter().filter(is_suspect)
    }

    /// Whether the line at an index has a suspect that is spelt as nobody would choose to.
    pub fn has_odd_one(&self, index: usize) -> bool {
        let body = self.survey.proof.lines[index].body;
        self.in_line(index).any(|it| self.is_odd(&body[word_of(body, it)]))
    }

    fn is_suspect(&self, lexeme: &Lexeme, written: &str) -> bool {
        let vocabulary = &self.survey.vocabulary;
        let Some(usage) = lexeme.variable().and_then(|symbol| vocabulary.usage(symbol)) else {
            return matches!(lexeme.kind, Kind::Number(_)) && lexeme.role == Role::Set;
        };
        match lexeme.role {
            Role::Next => !usage.has_for,
            Role::For => !usage.has_next,
            Role::Set => !usage.is_read,
            _ => !usage.is_made || self.is_stranger(usage, written),
        }
    }

    /// Whether a name is the program's own only if its case is ignored, as `l` is where `L` is set.
    fn is_stranger(&self, usage: &Usage, written: &str) -> bool {
        let vocabulary = &self.survey.vocabulary;
        let is_like_number = || likeness::number(written).is_some_and(|(cost, _)| cost == 1);
        let is_rare = || usage.only_read_as(written).is_some_and(|count| count <= 1 + self.evidence);
        let is_telling = self.evidence > 0 || vocabulary.keeps_to_one_case();
        is_telling && vocabulary.is_in_odd_case(written) && is_like_number() && is_rare()
    }

    /// The readings of a suspect in the line at an index. Those that it would be rash to make are marked as guesses.
    pub fn readings(&self, index: usize, suspect: &Lexeme, trials: &mut usize) -> Vec<Reading> {
        let body = self.survey.proof.lines[index].body;
        let part = word_of(body, suspect);
        let written = &body[part.clone()];
        if keywords::is_keyword(written) {
            return Vec::new();
        }
        let mut readings = Search::new(self.survey, index).instead_of(&part, trials);
        readings.retain_mut(|reading| {
            let new = reading.parse.lexemes.iter().find(|it| it.place.end > suspect.place.start);
            let is_whole = reading.parse.lexemes.len() == self.survey.parses[index].lexemes.len();
            let verdict = match new.filter(|new| new.kind != suspect.kind) {
                None => None,
                Some(new) if is_whole && new.variable().is_some() => {
                    self.judge_renaming(suspect, written, new, reading.spent)
                }
                Some(_) if suspect.makes() => (!is_whole && written.contains(' ')).then_some(self.evidence > 0),
                Some(_) => self.judge_removal(suspect, written, reading.spent),
            };
            reading.is_guess |= verdict == Some(false) || self.may_be_careless(index, suspect, written);
            verdict.is_some()
        });
        readings
    }

    /// Whether a capital may be no more than the variable that is in use there, typed with CAPS LOCK on.
    fn may_be_careless(&self, index: usize, suspect: &Lexeme, written: &str) -> bool {
        let Some(symbol) = suspect.symbol().filter(|symbol| self.survey.vocabulary.is_made(symbol)) else {
            return false;
        };
        let mentions = self.survey.parses[index].lexemes.iter().filter(|it| it.kind == suspect.kind).count();
        let is_in_use = mentions > 1 || self.survey.loops[index].is_open(symbol);
        let is_capital = written.len() == 1 && written.starts_with(char::is_uppercase) && suspect.role == Role::Read;
        is_capital && (is_in_use || (self.evidence == 0 && !"IO".contains(written)))
    }

    /// Whether it is certain that a name is another, if it is worth showing at all.
    fn judge_renaming(&self, old: &Lexeme, written: &str, new: &Lexeme, cost: Cost) -> Option<bool> {
        let vocabulary = &self.survey.vocabulary;
        let meant = vocabulary.usage(new.symbol()?)?;
        let Some(seen) = old.symbol().and_then(|symbol| vocabulary.usage(symbol)) else {
            // INPUT has a number where it could have a name.
            return (meant.is_read && cost < LOOK_ALIKE).then_some(!meant.is_made);
        };
        let (is_of_use, is_lacking) = match old.role {
            Role::Next => (meant.has_for, !meant.has_next),
            Role::For => (meant.has_next, !meant.has_for),
            Role::Set => (meant.is_read, !meant.is_made),
            _ => (meant.is_made, !meant.is_read),
        };
        // Many a program sets a variable that it never reads.
        let is_clear = self.is_odd(written) && written.len() > 1 && cost < LOOK_ALIKE;
        if !is_of_use || (old.makes() && !is_lacking && !is_clear) {
            return None;
        }
        let support = |usage: &Usage, spelling: &str| if self.is_odd(spelling) { usage.lines / 2 } else { usage.lines };
        let [old_support, new_support] =
            [support(seen, written).min(seen.times_written(written)), support(meant, meant.spelling())];
        // One letter gives too little to go by, unless the likeness is close.
        let is_too_little = written.len() == 1 && cost >= LOOK_ALIKE;
        let is_scan = self.evidence > 0 && !is_too_little;
        let is_likely = cost <= 1 || is_scan || self.is_odd(written) || written.len() >= LONG_NAME;
        let is_trusted = old.makes()
            || self.is_odd(written)
            || (!self.has_outside_variables && (is_lacking || !self.is_excused(old, seen)));
        // What is read as `l` is likelier to be a misreading itself, of 1 or of I.
        let is_like_number = likeness::number(meant.spelling()).is_some_and(|(cost, _)| cost == 1);
        let is_misread_too = old.makes() && is_like_number && (meant.spelling() == "l" || old.role == Role::Set);
        let is_certain = new_support > old_support && is_likely && is_trusted && !is_misread_too;
        (new_support >= old_support).then_some(is_certain)
    }

    /// Whether it is certain that what looks like a name is a number, or has a keyword or a sign in it.
    fn judge_removal(&self, old: &Lexeme, written: &str, cost: Cost) -> Option<bool> {
        let usage = self.survey.vocabulary.usage(old.symbol()?)?;
        let is_excused = !usage.is_made && !has_small_l(written) && self.is_excused(old, usage);
        if is_excused || is_string_name(written) {
            return None;
        }
        if self.is_odd(written) {
            return Some(true);
        }
        if self.has_outside_variables && (self.evidence == 0 || usage.lines > 1) {
            return None;
        }
        let is_plain_letter = written.len() == 1 && !"lIO".contains(written);
        let is_likely = self.evidence > 0 || (cost < TYPO - 1 && !is_plain_letter && (cost <= 1 || written.len() > 2));
        let most_lines = if is_plain_letter { 1 + self.evidence / 4 } else { 2 + self.evidence };
        // The `o` of a program that has `o(n)` may as well have lost its subscript.
        let array = Symbol { namespace: Namespace::Array, name: written.into() };
        let has_rival = cost > 1 && self.survey.vocabulary.is_made(&array);
        Some(is_likely && !self.has_outside_variables && !has_rival && usage.lines <= most_lines)
    }

    /// Whether what is wrong may be the line that was to set this name.
    fn is_excused(&self, lexeme: &Lexeme, usage: &Usage) -> bool {
        let Some(symbol) = lexeme.symbol() else { return false };
        let has_twin = || {
            let is_alike = |other: &Usage| {
                Matcher { meant: usage.spelling(), is_any_case: false }.whole(other.spelling()) == Some(1)
            };
            self.survey.vocabulary.comparable().any(|(_, other)| other.is_made && is_alike(other))
        };
        let is_own = !self.is_odd(usage.spelling());
        is_own && (self.may_be_made(symbol) || (usage.lines > 1 && has_twin()))
    }

    /// Whether a faulty line may set a name, or a variable that is never read may be that name spoilt.
    fn may_be_made(&self, symbol: &Symbol) -> bool {
        let own = shape(&symbol.name);
        let is_near = |other: &Symbol| {
            let other = shape(&other.name);
            let is_longer = other.len() > own.len() && other.len() <= own.len() + 2;
            other == own
                || (is_longer && (other.starts_with(&own) || other.ends_with(&own)))
                || (own.len() > 1 && strsim::osa_distance(&own, &other) == 1 && symbol.namespace != Namespace::Text)
        };
        let vocabulary = &self.survey.vocabulary;
        let is_idle = |usage: &Usage| usage.is_made && (!usage.is_read || (usage.has_for && !usage.has_next));
        vocabulary.is_perhaps_made(symbol)
            || (own.len() <= 32 && vocabulary.comparable().any(|(other, usage)| is_idle(usage) && is_near(other)))
    }

    /// Whether a name is spelt as nobody would choose to, in this program.
    fn is_odd(&self, written: &str) -> bool {
        let vocabulary = &self.survey.vocabulary;
        let has_stray_digit = has_inner_digit(written) && !self.has_inner_digits;
        let is_in_odd_case = vocabulary.is_in_odd_case(written) && !written.ends_with('$');
        let is_string = written.len() == 2 && written.ends_with(['S', 's', '5']) && {
            let name = format!("{}$", &written[..1]);
            let names = [name.to_ascii_lowercase(), name.to_ascii_uppercase()];
            names.into_iter().any(|name| vocabulary.usage(&Symbol { namespace: Namespace::Text, name }).is_some())
        };
        let is_string = is_string && (written.ends_with('S') || self.evidence > 0);
        has_stray_digit || is_string || is_in_odd_case || has_small_l(written) || written.contains(' ')
    }
}

/// The place of a name, with any misread keyword that runs into it. In `lNT (x)`, the reader finds LN and an array.
fn word_of(body: &str, lexeme: &Lexeme) -> Range<usize> {
    let Range { start, end } = lexeme.place;
    let before = body[..start].bytes().rev().take(LONG_NAME).take_while(u8::is_ascii_alphabetic).count();
    let word = start - before..end;
    let is_misread = body[word.start..start].contains('l') && has_small_l(&body[word.clone()]);
    if is_misread && lexeme.symbol().is_some() { word } else { start..end }
}

fn is_string_name(written: &str) -> bool {
    written.len() == 2 && written.ends_with('$')
}

fn has_inner_digit(name: &str) -> bool {
    name.as_bytes().array_windows().any(|[first, second]| first.is_ascii_digit() && second.is_ascii_alphabetic())
}

/// Whether a word is in capitals but for an `l`.
fn has_small_l(word: &str) -> bool {
    let capitals = word.matches(|c: char| c.is_ascii_uppercase()).count();
    capitals > 1 && word.contains('l') && !word.contains(|c: char| c.is_ascii_lowercase() && c != 'l')
}
