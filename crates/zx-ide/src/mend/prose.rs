//! Misread characters in strings and REMs, where the grammar is of no help: `SC0RE`, `HlGH`, `1OO`.
//!
//! An author may write anything there, and some do write `SC0RE`. So this is only for a listing that is known to be a
//! scan, and a word that is merely odd is shown and left.

use std::collections::HashMap;
use std::ops::Range;

use zx_listing::Edit;
use zx_syntax::Word;

use super::keywords;
use super::lexeme::Lexeme;
use super::proposal::Proposal;
use super::survey::Survey;

/// A longer run of letters and digits is data.
const LONGEST_WORD: usize = 16;

/// How often the program has each word in its strings, REMs and names. They are in capitals.
struct Lexicon(HashMap<String, usize>);

/// A word of a string or a REM.
struct Place {
    range: Range<usize>,
    /// Whether it is there only to be read, and so is never compared, or taken for a file's name.
    is_for_show: bool,
}

struct Spelling {
    text: String,
    is_certain: bool,
}

pub fn proposals(survey: &Survey) -> Vec<Proposal> {
    let lines = &survey.proof.lines;
    let places = Vec::from_iter((0..lines.len()).map(|index| places(survey, index)));
    let words = lines.iter().zip(&places).flat_map(|(line, own)| own.iter().map(|it| &line.body[it.range.clone()]));
    let names = survey.vocabulary.all().map(|(_, usage)| usage.spelling());
    let lexicon = Lexicon::new(words.chain(names));
    let mut proposals = Vec::new();
    for (line, places) in lines.iter().zip(places).filter(|(line, _)| line.is_stored) {
        let mut certain = Vec::new();
        let mut guessed = Vec::new();
        for Place { range, is_for_show } in places {
            let seen = &line.body[range.clone()];
            let Some(meant) = lexicon.as_number(seen).or_else(|| lexicon.as_word(seen)) else { continue };
            let is_certain = meant.is_certain && (is_for_show || seen.contains(['Ø', 'l']));
            let edits = if is_certain { &mut certain } else { &mut guessed };
            edits.extend(survey.proof.span_in_body(line, range).map(|span| Edit::new(span, meant.text)));
        }
        if !certain.is_empty() {
            proposals.push(Proposal::certain(line.span(), certain));
        } else if !guessed.is_empty() {
            proposals.push(Proposal { rows: line.span(), readings: vec![guessed], is_certain: false });
        }
    }
    proposals
}

/// The words of a sound line. One that touches an escape may be graphics or code, and PLAY's strings are music.
fn places(survey: &Survey, index: usize) -> Vec<Place> {
    let body = survey.proof.lines[index].body;
    let parse = &survey.parses[index];
    let is_in_word = |c: char| c.is_alphanumeric() || "$\\{}%_#&".contains(c);
    let has_words = |it: &&Lexeme| it.is_prose() && it.command != Some(Word::Play) && parse.fault.is_none();
    let mut places = Vec::new();
    for lexeme in parse.lexemes.iter().filter(has_words) {
        let is_for_show = matches!(lexeme.command, Some(Word::Print | Word::Lprint | Word::Input | Word::Rem));
        let mut start = lexeme.place.start;
        for piece in body[lexeme.place.clone()].split_inclusive(|c| !is_in_word(c)) {
            let word = piece.trim_end_matches(|c| !is_in_word(c));
            if (1..=LONGEST_WORD).contains(&word.len()) && word.chars().all(|c| c.is_alphanumeric() || c == '$') {
                places.push(Place { range: start..start + word.len(), is_for_show });
            }
            start += piece.len();
        }
    }
    places
}

impl Lexicon {
    fn new<'a>(words: impl Iterator<Item = &'a str>) -> Lexicon {
        let mut counts = HashMap::new();
        for word in words {
            *counts.entry(word.to_ascii_uppercase()).or_default() += 1;
        }
        Lexicon(counts)
    }

    fn count(&self, word: &str) -> usize {
        self.0.get(&word.to_ascii_uppercase()).copied().unwrap_or(0)
    }

    /// A number that has a letter in it.
    fn as_number(&self, seen: &str) -> Option<Spelling> {
        let text = seen.replace(['O', 'Ø'], "0").replace(['l', 'I'], "1");
        let digits = seen.matches(|c: char| c.is_ascii_digit()).count();
        // `O2` and `l1` may be labels, and `2I` a product.
        let has_enough_digits = digits > 1 || (digits == 1 && seen.ends_with('O'));
        let is_clear = seen.contains('Ø') || (has_enough_digits && self.count(seen) == 1);
        let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
        (is_clear && is_number && text != seen).then_some(Spelling { text, is_certain: true })
    }

    /// A word that has one character which does not belong among its letters.
    fn as_word(&self, seen: &str) -> Option<Spelling> {
        let capitals = seen.matches(|c: char| c.is_ascii_uppercase()).count();
        let is_in_capitals = capitals > 0 && !seen.contains(|c: char| c.is_ascii_lowercase() && c != 'l');
        let is_stray = |c: char| !c.is_ascii_alphabetic() || (c == 'l' && capitals > 1 && is_in_capitals);
        let [(at, stray)] = Vec::from_iter(seen.char_indices().filter(|&(_, c)| is_stray(c)))[..] else { return None };
        let (before, after) = (&seen[..at], &seen[at + stray.len_utf8()..]);
        let is_hexadecimal = seen.bytes().all(|byte| byte.is_ascii_hexdigit());
        let is_string_name = stray == '$' && before.len() == 1 && after.is_empty();
        if is_hexadecimal || is_string_name || seen.len() < 2 || keywords::is_keyword(seen) {
            return None;
        }
        // In small letters, a word may begin with a capital.
        let is_capital = (is_in_capitals && (capitals > 1 || at == 0 || after.is_empty())) || before.is_empty();
        let letters = match stray {
            '0' => "O",
            '5' | '$' => "S",
            '8' => "B",
            '1' | 'l' if is_in_capitals && is_capital => "I",
            '1' => "IL",
            _ => return None,
        };
        let spelt = |letter: char| {
            let is_small = !is_capital || (!is_in_capitals && letter == 'L');
            format!("{before}{}{after}", if is_small { letter.to_ascii_lowercase() } else { letter })
        };
        let is_known = |word: &String| self.count(word) >= self.count(seen) || keywords::is_keyword(word);
        let known = Vec::from_iter(letters.chars().map(spelt).filter(is_known));
        let length = before.len() + after.len() + 1;
        let is_inside = !before.is_empty() && !after.is_empty();
        let is_numbered = after.is_empty() && stray.is_ascii_digit() && self.is_numbered(before, stray);
        let is_plain = is_inside || stray == 'l' || (stray == '0' && is_in_capitals);
        let is_odd = is_plain && length >= 4 && self.count(seen) == 1 && (is_in_capitals || capitals < 2);
        match (&known[..], letters.as_bytes()) {
            _ if is_numbered || (length < 3 && stray != '0') => None,
            ([only], _) => Some(Spelling { text: only.clone(), is_certain: true }),
            ([], &[letter]) if is_odd => Some(Spelling { text: spelt(letter.into()), is_certain: stray == 'l' }),
            _ => None,
        }
    }

    /// Whether a word is one of a series, as `PLAYER1` is beside `PLAYER2`.
    fn is_numbered(&self, stem: &str, own: char) -> bool {
        ('0'..='9').any(|digit| digit != own && self.count(&format!("{stem}{digit}")) > 0)
    }
}
