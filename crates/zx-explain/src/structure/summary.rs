//! What some lines do, in a few phrases.

use std::collections::HashSet;
use std::ops::Range;

use zx_syntax::Word;

use crate::analysis::Analysis;
use crate::code::{Code, Form, Statement, TermId, shortened};
use crate::values::Values;

const LONGEST_TITLE: usize = 40;
const MOST_NAMES: usize = 6;
/// A title is looked for among this many REMs.
const MOST_REMARKS: usize = 8;
/// Slight actions are told only of lines that have no more than this many others.
const FEW_ACTIONS: usize = 2;

pub struct Summary {
    pub title: Option<String>,
    pub says: Option<String>,
    pub does: Vec<String>,
}

impl Summary {
    pub fn of(analysis: &Analysis, lines: Range<usize>) -> Summary {
        let code = &analysis.code;
        let statements = code.statements_in(lines.clone());
        let first_line = code.statements_in(lines.start..lines.start + 1);
        let heading = statements.iter().take_while(|it| it.is(Word::Rem)).take(MOST_REMARKS);
        let title = heading.chain(first_line.last().filter(|it| !it.is_conditional)).find_map(|it| title(code, it));
        let printed = statements.iter().filter(|it| it.is(Word::Print)).flat_map(|it| &it.clauses);
        let texts = printed.filter_map(|clause| code.words(code.literal(*clause.operands.first()?)?));
        let says = texts.into_iter().find(|text| is_wordy(text)).map(|text| shortened(&text, LONGEST_TITLE));
        Summary { title, says, does: actions(analysis, statements) }
    }

    /// A GO SUB often names the line after its subroutine's REM.
    pub fn title_above(analysis: &Analysis, line: usize) -> Option<String> {
        let code = &analysis.code;
        let remarks = (0..line).rev().take_while(|&above| code.has_only(above, &[Word::Rem])).take(MOST_REMARKS);
        code.statements_in(remarks.last()?..line).iter().find_map(|it| title(code, it))
    }
}

fn title(code: &Code, statement: &Statement) -> Option<String> {
    let remark = Some(code.remark(statement)).filter(|remark| statement.is(Word::Rem) && !code.is_binary(remark))?;
    code.words(remark).filter(|text| is_wordy(text)).map(|text| shortened(&text, LONGEST_TITLE))
}

/// Whether it is likelier to be words than a picture made of letters.
fn is_wordy(text: &str) -> bool {
    let letters = Vec::from_iter(text.chars().filter(char::is_ascii_alphabetic));
    HashSet::<&char>::from_iter(&letters).len() > 2 && 3 * letters.len() > text.len()
}

fn actions(analysis: &Analysis, statements: &[Statement]) -> Vec<String> {
    use Word::*;
    let code = &analysis.code;
    let has = |words: &[Word]| statements.iter().any(|it| it.word.is_some_and(|word| words.contains(&word)));
    let terms = || statements.iter().flat_map(|it| &code.terms[it.terms.clone()]);
    let uses = |words: &[Word]| terms().any(|it| matches!(it.form, Form::Function(word) if words.contains(&word)));
    let names = |verb: &str, words: &[Word]| {
        let chosen = statements.iter().filter(|it| it.word.is_some_and(|word| words.contains(&word)));
        names_set(code, chosen).map(|names| format!("{verb} {names}"))
    };
    let rotated = rotations(code, statements);
    let is_only_rotation =
        matches!(&rotated[..], [only] if only.moves == statements.iter().filter(|it| it.is(Let)).count());
    let pokes = || statements.iter().filter(|it| it.is(Poke)).filter_map(|it| it.operands().first());
    let is_graphic = |&address: &TermId| analysis.estimates[address] == Values::Graphics;
    let loads_data = statements.iter().any(|it| (it.is(Load) || it.is(Merge)) && !it.loads_program());
    let plain = [
        (uses(&[Inkey, Stick]), "reads keys"),
        (uses(&[Rnd]), "uses RND"),
        (has(&[Print]), "prints"),
        (has(&[Plot, Unplot, Draw, Circle]), "draws"),
        (has(&[Beep, Sound, Play]), "sounds"),
        (has(&[Lprint, Llist, Copy]), "uses the printer"),
        (pokes().any(is_graphic), "defines graphics"),
        (pokes().any(|address| !is_graphic(address)), "pokes"),
        (uses(&[In]) || has(&[Out]), "uses ports"),
        (uses(&[Usr]), "calls machine code"),
        (has(&[Pause]), "pauses"),
        (has(&[DefFn]), "defines functions"),
        (has(&[Save]), "saves"),
        (loads_data, "loads"),
        (statements.iter().any(Statement::loads_program), "loads another program"),
        (has(&[Run]), "restarts"),
        (has(&[Stop, New]), "stops"),
    ];
    let named = [
        names("dimensions", &[Dim]),
        names("reads", &[Read]),
        names("asks for", &[Input]),
        if is_only_rotation { Some(rotated[0].describe(code)) } else { names("sets", &[Let]) },
    ];
    let slight = [
        (has(&[Border, Paper, Ink]), "sets colours"),
        (has(&[Cls]), "clears the screen"),
        (has(&[Clear]), "clears the variables"),
    ];
    let phrase = |(is_so, phrase): (bool, &str)| is_so.then(|| phrase.to_owned());
    let mut actions = Vec::from_iter(named.into_iter().chain(plain.map(phrase)).flatten());
    if actions.len() <= FEW_ACTIONS {
        actions.extend(slight.into_iter().filter_map(phrase));
    }
    if actions.is_empty() {
        actions.extend([(has(&[GoTo]), "jumps"), (has(&[Next]), "goes round a loop")].into_iter().find_map(phrase));
    }
    actions
}

/// Such as `a, b() and 3 more`.
fn names_set<'a>(code: &Code, statements: impl Iterator<Item = &'a Statement>) -> Option<String> {
    let mut met = HashSet::new();
    let set = statements.flat_map(|it| it.terms.clone()).filter(|&term| code.terms[term].is_set);
    let names = set.filter_map(|term| code.variable(term)).filter(|&name| met.insert(name));
    let names = Vec::from_iter(names.map(|name| shortened(&code.names[name].written, LONGEST_TITLE)));
    match names.len() {
        0 => None,
        count if count <= MOST_NAMES + 1 => Some(names.join(", ")),
        count => Some(format!("{} and {} more", names[..MOST_NAMES].join(", "), count - MOST_NAMES)),
    }
}

/// LETs that pass values round a ring of places, by way of a spare variable.
pub struct Rotation {
    pub spare: TermId,
    /// Each takes the value of the next, and the last that of the first.
    pub places: Vec<TermId>,
    moves: usize,
}

impl Rotation {
    pub fn describe(&self, code: &Code) -> String {
        let places = Vec::from_iter(self.places.iter().map(|&place| code.quote_term(place)));
        match &places[..] {
            [one, other] => format!("swaps {one} and {other}"),
            _ => format!("rotates {} ← {}", places.join(" ← "), places[0]),
        }
    }
}

pub fn rotations(code: &Code, statements: &[Statement]) -> Vec<Rotation> {
    const LONGEST_RING: usize = 16;
    let moved = |statement: &Statement| statement.assignment().filter(|&(_, from)| code.variable(from).is_some());
    let is_same = |one: TermId, other: TermId| {
        code.tree(one).iter().map(|it| &it.form).eq(code.tree(other).iter().map(|it| &it.form))
    };
    let rotation = |start: usize| {
        let (spare, first) = moved(&statements[start])?;
        let mut places = vec![first];
        for statement in statements[start + 1..].iter().take(LONGEST_RING) {
            let (_, from) = moved(statement).filter(|&(to, _)| is_same(to, places[places.len() - 1]))?;
            if is_same(from, spare) {
                let moves = places.len() + 1;
                return (moves > 2).then_some(Rotation { spare, places, moves });
            }
            places.push(from);
        }
        None
    };
    (0..statements.len()).filter_map(rotation).collect()
}
