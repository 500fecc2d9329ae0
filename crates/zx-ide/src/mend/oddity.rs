//! How unlikely a line is in its program, though the grammar allows it.

use zx_syntax::Word;

use super::keywords;
use super::lexeme::{Kind, Lexeme, Parse, is_colour};
use super::likeness::Cost;
use super::survey::{Loops, Survey};
use crate::outline::{Role, Symbol};

const UNKNOWN_NAME: Cost = 10;
/// Something that programs have, but seldom.
const RARE: Cost = 4;
const UNUSUAL: Cost = 2;

/// The cost of `text`, which is to stand in the line at an index.
pub fn cost(survey: &Survey, index: usize, text: &str, parse: &Parse) -> Cost {
    let mut loops = survey.loops[index].clone();
    let mut cost = survey.habits.novelty(&parse.lexemes);
    let mut previous: Option<&Lexeme> = None;
    for lexeme in &parse.lexemes {
        let written = &text[lexeme.place.clone()];
        let is_new = || !survey.habits.has_literal(&lexeme.kind);
        cost += match &lexeme.kind {
            Kind::Name(_) if lexeme.role == Role::Parameter => 0,
            Kind::Name(_) if survey.is_unknown(lexeme, parse) => UNKNOWN_NAME + RARE * spaces(written),
            Kind::Name(symbol) => of_name(survey, lexeme, symbol, parse, &loops) + RARE * spaces(written),
            Kind::Number(_) if lexeme.role == Role::Set => UNKNOWN_NAME,
            Kind::Number(_) if previous.is_some_and(|it| it.is(Word::Bin)) => 0,
            Kind::Number(digits) if is_new() => of_number(digits),
            Kind::Text(_) if previous.is_some_and(|it| matches!(it.kind, Kind::Text(_))) => RARE + of_string(written),
            Kind::Text(_) if is_new() => UNUSUAL + of_string(written),
            _ => 0,
        };
        loops.pass(lexeme);
        previous = Some(lexeme);
    }
    let lost_jumps = parse.targets().filter(|target| !survey.numbers.contains(target)).count();
    cost + RARE * lost_jumps as Cost + parse.lexemes.split(|it| it.is_sign(":")).map(of_statement).sum::<Cost>()
}

fn spaces(written: &str) -> Cost {
    written.matches(' ').count().min(2) as Cost
}

fn of_name(survey: &Survey, lexeme: &Lexeme, symbol: &Symbol, parse: &Parse, loops: &Loops) -> Cost {
    let usage = survey.vocabulary.usage(symbol);
    let is_here = |role: Role| parse.lexemes.iter().any(|it| it.role == role && it.kind == lexeme.kind);
    let is_rare = match lexeme.role {
        Role::Next if !loops.is_open(symbol) => return 2 * RARE,
        Role::Next => !loops.is_innermost(symbol),
        Role::For => loops.is_open(symbol) || !(usage.is_some_and(|it| it.has_next) || is_here(Role::Next)),
        Role::Set if usage.is_some_and(|it| it.is_read && !it.is_made) => return 0,
        Role::Set => return UNUSUAL + RARE * Cost::from(!usage.is_some_and(|it| it.is_read) && !is_here(Role::Read)),
        // A loop's variable is seldom read outside its loop.
        _ => usage.is_some_and(|it| it.has_for && !it.is_assigned) && !loops.is_open(symbol),
    };
    RARE * Cost::from(is_rare)
}

fn of_number(digits: &str) -> Cost {
    let has_leading_zero = digits.strip_prefix('0').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    RARE * (Cost::from(has_leading_zero) + Cost::from(digits.ends_with('.')))
}

fn of_statement(lexemes: &[Lexeme]) -> Cost {
    let last_item = lexemes.rsplit(|it| it.is_sign(";,'")).next().and_then(<[_]>::first);
    let is_idle_colour = last_item.is_some_and(|item| match item.kind {
        Kind::Keyword(word) => is_colour(word) && item.command != Some(word),
        _ => false,
    });
    let is_unfinished = lexemes.last().is_none_or(|last| last.is(Word::Then));
    let has_idle_plus = lexemes.array_windows().any(|[left, right]| left.is_sign("=,;(") && right.is_sign("+"));
    2 * RARE * Cost::from(is_idle_colour || is_unfinished || has_idle_plus) + RARE * Cost::from(lacks_a_one(lexemes))
}

/// Whether a name stands where most programs have 1: at the start of a loop, or as what is added to a counter.
fn lacks_a_one(lexemes: &[Lexeme]) -> bool {
    match lexemes {
        [.., command, name, _, same, sign, step] if command.is(Word::Let) => {
            name.kind == same.kind && sign.is_sign("+-") && step.symbol().is_some()
        }
        _ => lexemes
            .array_windows()
            .any(|[command, _, _, start, to]| command.is(Word::For) && start.symbol().is_some() && to.is(Word::To)),
    }
}

/// Whether a string looks so like BASIC that it would be rash to make it one.
pub fn is_like_code(written: &str) -> bool {
    of_string(written) > 2 * RARE
}

/// A string that has taken in some of the BASIC around it still shows the signs of that.
fn of_string(written: &str) -> Cost {
    const KEYWORDS: [&str; 9] = [" THEN ", " DATA ", "AT ", "TAB ", "INK ", "PAPER ", "CHR$", " AND ", " OR "];
    let text = written.trim_matches('"');
    let count = |test: &dyn Fn(&[u8; 2]) -> bool| text.as_bytes().array_windows().filter(|it| test(it)).count() as Cost;
    let is_before_command =
        |&(at, mark): &(usize, &str)| keywords::begins_with_command(text[at + mark.len()..].trim_start());
    let joints = text.match_indices(':').chain(text.match_indices(" THEN "));
    // Statements would have had a cost of their own, which a string must not be a way to escape.
    let statements = joints.filter(is_before_command).map(|(at, _)| 2 * (RARE + (text.len() - at) as Cost)).max();
    let keywords = KEYWORDS.iter().filter(|keyword| text.contains(*keyword)).count();
    let strong =
        text.matches(';').count() as Cost + count(&|[letter, sign]| letter.is_ascii_alphabetic() && *sign == b'$');
    let weak = keywords as Cost
        + count(&|[comma, next]| *comma == b',' && *next != b' ')
        + Cost::from(text.matches('(').count() != text.matches(')').count())
        + Cost::from(text.len() > 1 && text.starts_with([',', '+', '=', '\'', ')']))
        + Cost::from(text.len() > 1 && text.ends_with([',', '+', '\'', '(']));
    statements.unwrap_or(0) + 2 * RARE * strong + UNUSUAL * weak
}
