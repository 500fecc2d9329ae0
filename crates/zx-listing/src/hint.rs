//! Guesses at what the author of a refused line meant.

use zx_model::Family;
use zx_syntax::{Problem, Word};

use crate::escape::Flaw;
use crate::keyword::{self, is_letter};
use crate::tokenise::Typed;

/// No keyword is this long.
const LONGEST_WORD: usize = 12;

/// Words of other BASICs, and what to do without them.
const OTHER_DIALECTS: &[(&str, &str)] = &[
    ("END", "use STOP"),
    ("WHILE", "loop with IF and a jump"),
    ("WEND", "loop with IF and a jump"),
    ("REPEAT", "loop with IF and a jump"),
    ("UNTIL", "loop with IF and a jump"),
    ("ON", "a jump can compute its line number"),
    ("LOCATE", "use PRINT AT"),
    ("HOME", "use CLS"),
    ("LEFT$", "use a slice, as in A$( TO 3)"),
    ("MID$", "use a slice, as in A$(2 TO 3)"),
    ("RIGHT$", "use a slice, as in A$(3 TO )"),
    ("ASC", "use CODE"),
    ("LOG", "use LN"),
    ("SQRT", "use SQR"),
    ("MOD", "use A-B*INT (A/B)"),
];

/// `text` begins with the flaw.
pub(crate) fn for_flaw(family: Family, flaw: Flaw, text: &str, names: &[&str]) -> Option<String> {
    let c = match flaw {
        Flaw::NoSuchCharacter(c) => c,
        Flaw::NoSuchLabel | Flaw::NoSuchName => return nearest_name(crate::label::name(text.get(1..)?).0, names),
        Flaw::NoInverse(_) | Flaw::ByteTooBig => return None,
    };
    let hint = match c {
        '^' | '↑' => "the ZX81 writes powers with **",
        '%' => "on the ZX81, % makes the next character inverse",
        '\\' => "the ZX81's escapes are \\{n} and block graphics such as \\:.",
        _ if family.is_zx81() => "besides letters and digits it has only \" £ $ : ? ( ) > < = + - * / ; , .",
        _ => "write any code as \\{n}, or draw the character as a UDG",
    };
    Some(hint.into())
}

fn nearest_name(written: &str, names: &[&str]) -> Option<String> {
    const LONGEST: usize = 64;
    let written = Some(written.to_ascii_lowercase()).filter(|it| it.len() <= LONGEST && !names.contains(&written))?;
    let alike = names.iter().filter(|name| name.len().abs_diff(written.len()) <= 2);
    let (distance, nearest) =
        alike.map(|name| (strsim::osa_distance(&written, &name.to_ascii_lowercase()), name)).min()?;
    (distance <= written.len().div_ceil(5)).then(|| format!("did you mean @{nearest}?"))
}

/// A refused line, and the place in it at which the editor stopped.
#[derive(Clone, Copy)]
pub(crate) struct FaultSite<'a> {
    pub family: Family,
    pub problem: Problem,
    pub text: &'a str,
    pub at: usize,
    pub typed: &'a Typed,
}

impl FaultSite<'_> {
    pub fn hint(&self) -> Option<String> {
        self.missing_let()
            .or_else(|| self.foreign_word())
            .or_else(|| self.wrong_sign())
            .or_else(|| self.misplaced())
            .or_else(|| self.misspelt())
    }

    /// The last keyword before the fault, and where it begins.
    pub fn last_word(&self) -> Option<(Word, usize)> {
        self.typed.words.iter().copied().rfind(|&(_, start)| start < self.at)
    }

    /// The text from each word that was taken for a name, or part of one, at the fault or just before it. Spaces do not
    /// end a name, so in `PRINT INK 2;A` the ZX81 sees nothing wrong, and in `IF A THN STOP` it stops at STOP.
    pub fn suspects(&self) -> impl Iterator<Item = &str> {
        let FaultSite { text, at, typed, .. } = *self;
        let in_name = |c: char| c.is_ascii_alphanumeric() || c == ' ' || c == '$';
        let from = text[..at].trim_end().trim_end_matches(in_name).len().max(at.saturating_sub(4 * LONGEST_WORD));
        let is_suspect = move |&start: &usize| {
            text.get(start..).is_some_and(|rest| rest.starts_with(is_letter))
                && !keyword::joins(&text[..start], &text[start..])
                && typed.offsets.binary_search(&(start as u32)).is_ok()
                && typed.words.binary_search_by_key(&start, |&(_, start)| start).is_err()
        };
        (from..=at).rev().filter(is_suspect).map(|start| &text[start..])
    }

    fn missing_let(&self) -> Option<String> {
        let (target, _) = self.text[self.at..].split_once('=')?;
        let (name, subscripts) = target.trim_end().split_at(first_word(target).len());
        let rest = subscripts.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start();
        let is_variable = !name.is_empty() && (rest.is_empty() || (rest.starts_with('(') && rest.ends_with(')')));
        (self.problem == Problem::ExpectedCommand && is_variable).then(|| "an assignment begins with LET".into())
    }

    pub fn foreign_word(&self) -> Option<String> {
        let family = self.family;
        self.suspects().find_map(|text| {
            if let Some((_, word)) = keyword::loose(text, |word| word.code(family).is_none()) {
                let owner =
                    [Family::Spectrum, Family::Ts2068, Family::Zx81].into_iter().find(|&it| word.is_reserved(it))?;
                let text = word.text(owner);
                return Some(format!("the {family} has no {text}; the {owner} has (--machine {})", owner.name()));
            }
            let (word, advice) = OTHER_DIALECTS.iter().find(|(word, _)| word.eq_ignore_ascii_case(first_word(text)))?;
            Some(format!("the {family} has no {word}: {advice}"))
        })
    }

    fn wrong_sign(&self) -> Option<String> {
        let (before, after) = self.text.split_at(self.at);
        let hint = match (before.trim_end().chars().next_back()?, after.chars().next()?) {
            ('=', '<') => "write <= for =<",
            ('=', '>') => "write >= for =>",
            ('>', '<') => "write <> for ><",
            ('=', '=') => "a single = compares",
            ('<' | '>', '=') | ('<', '>') => "<=, >= and <> are single keywords, with no space inside",
            (_, '!') if after.starts_with("!=") => "write <> for !=",
            ('*', '*') if !self.family.is_zx81() => "write ^ for a power; ** is the ZX81's",
            (_, ':') if self.family.is_zx81() => "the ZX81 takes one statement a line",
            (_, '?') if self.problem == Problem::ExpectedCommand => "write PRINT in full",
            (_, '_') => "a name has only letters and digits",
            (_, '[') => "subscripts go in round brackets",
            _ => return None,
        };
        Some(hint.into())
    }

    fn misplaced(&self) -> Option<String> {
        let go_to = Word::GoTo.text(self.family);
        let after = &self.text[self.at..];
        let next_word = keyword::loose(after, |word| word.is_reserved(self.family)).map(|(_, word)| word);
        let hint = match (self.problem, self.last_word().map(|(word, _)| word), after.chars().next()) {
            (Problem::ExpectedCommand, Some(Word::Then), Some('0'..='9')) => {
                let number: String = after.chars().take_while(char::is_ascii_digit).take(5).collect();
                return Some(format!("write THEN {go_to} {number}"));
            }
            (Problem::Expected("a name"), ..) if let Some(word) = next_word => {
                return Some(format!("{} is a keyword, so it cannot be a name", word.text(self.family)));
            }
            (Problem::Expected("THEN"), ..) if next_word == Some(Word::GoTo) => {
                return Some(format!("write THEN {go_to}"));
            }
            (Problem::Expected("a name"), Some(Word::Next), _) => "NEXT names its variable, as in NEXT I",
            (Problem::ExpectedEnd, Some(Word::Next), Some(',')) => "each loop needs its own NEXT",
            (Problem::ExpectedEnd, Some(Word::Dim), Some(',')) => "each array needs its own DIM",
            (_, Some(Word::Input), Some('"' | ',' | ';')) if self.family.is_zx81() => {
                "the ZX81's INPUT takes one variable and no prompt: PRINT the prompt first"
            }
            (Problem::ExpectedEnd, Some(Word::Rnd), Some('(')) => "RND takes no argument",
            (Problem::ExpectedNumber, Some(Word::Let), _) => {
                "VAL makes a number of a string; a string's name ends in $"
            }
            (Problem::ExpectedString, Some(Word::Let), _) => "STR$ makes a string of a number",
            _ => return None,
        };
        Some(hint.into())
    }

    fn misspelt(&self) -> Option<String> {
        let wants_command = self.problem == Problem::ExpectedCommand;
        let words = || Word::all().filter(|word| word.is_reserved(self.family) && word.is_command() == wants_command);
        self.suspects().take(if wants_command { 1 } else { 3 }).find_map(|text| {
            let written = first_word(text);
            let written = written[..written.len().min(LONGEST_WORD)].to_ascii_uppercase();
            if written.len() < 3 {
                return None;
            }
            let comparable = |text: &&str| {
                text.len().abs_diff(written.len()) <= 2 && (text.ends_with('$') || !written.ends_with('$'))
            };
            let spellings = words().map(|word| word.text(self.family)).filter(comparable);
            let distance = |text: &str| strsim::osa_distance(&written, &text.replace(' ', ""));
            if let Problem::Expected(due) = self.problem
                && distance(due) == 1
            {
                return Some(format!("did you mean {due}?"));
            }
            if let Some((distance, nearest)) = spellings.map(|text| (distance(text), text)).min()
                && (1..=1 + written.len() / 6).contains(&distance)
            {
                return Some(format!("did you mean {nearest}?"));
            }
            let joined = |text: &&str| wants_command && written.starts_with(&text.replace(' ', ""));
            words().map(|word| word.text(self.family)).find(joined).map(|text| format!("put a space after {text}"))
        })
    }
}

/// The letters that `text` begins with, and a dollar sign after them.
pub(crate) fn first_word(text: &str) -> &str {
    let rest = text.trim_start_matches(is_letter);
    let rest = if rest.len() < text.len() { rest.strip_prefix('$').unwrap_or(rest) } else { rest };
    &text[..text.len() - rest.len()]
}
