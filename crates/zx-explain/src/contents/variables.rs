//! Each variable and function, with where it is set and used.

use std::collections::{BTreeMap, BTreeSet};

use zx_syntax::{Node, Word};

use crate::analysis::{Analysis, sorted};
use crate::code::{Code, Form, NameId, Statement, TermId};
use crate::facts::{Function, Variable};
use crate::tracking::{Effect, track};

/// A variable that is given more expressions than this is given none that tells what it is.
const MOST_VALUES: usize = 3;
const LONGEST_SAVED: usize = 60;

/// They are in the order of their names.
pub fn variables(analysis: &Analysis) -> Vec<Variable> {
    let code = &analysis.code;
    let strings = Strings::new(analysis);
    let mut all: BTreeMap<(NameId, bool), Variable> = BTreeMap::new();
    for (id, term) in code.terms.iter().enumerate() {
        let Form::Variable(name) = term.form else { continue };
        note(code, id, all.entry((name, strings.is_array(code, id, name))).or_default());
    }
    let mut by_name = BTreeMap::new();
    for ((name, is_array), mut variable) in all {
        let suffix = if is_array { "()" } else { "" };
        variable.name = format!("{}{suffix}", code.names[name].written);
        variable.set = sorted(variable.set);
        variable.used = sorted(variable.used);
        if variable.values.len() > MOST_VALUES {
            variable.values.clear();
        }
        by_name.insert(format!("{}{suffix}", code.names[name].stored), variable);
    }
    for saved in &analysis.saved {
        found(&mut by_name, &saved.name, &saved.sizes).saved = Some(saved_value(code, saved));
    }
    for (name, sizes) in analysis.stage.iter().flat_map(|stage| &stage.variables) {
        found(&mut by_name, name, sizes).is_seen = true;
    }
    by_name.into_values().collect()
}

/// A FOR's variable gives only its value, and a string has its blocks as they are shown.
fn saved_value(code: &Code, saved: &zx_listing::Variable) -> String {
    if !saved.name.contains('$') {
        return saved.summary.split(" (").next().unwrap_or_default().to_owned();
    }
    let codes = saved.content();
    let text = zx_listing::write_as_shown(code.family, &codes[..codes.len().min(LONGEST_SAVED)]);
    format!("\"{text}{}\"", if codes.len() > LONGEST_SAVED { "…" } else { "" })
}

/// The entry for a variable that is in a variables area.
fn found<'a>(all: &'a mut BTreeMap<String, Variable>, name: &str, sizes: &[usize]) -> &'a mut Variable {
    let variable = all.entry(name.to_owned()).or_insert_with(|| Variable { name: name.into(), ..Variable::default() });
    if variable.sizes.is_empty() && !sizes.is_empty() {
        variable.sizes.push(Vec::from_iter(sizes.iter().map(usize::to_string)).join(","));
    }
    variable
}

fn note(code: &Code, id: TermId, variable: &mut Variable) {
    let term = &code.terms[id];
    let statement = &code.statements[term.statement];
    if !term.is_set {
        return variable.used.push(statement.line);
    }
    variable.set.push(statement.line);
    match (statement.word, statement.operands()) {
        (Some(Word::Dim), _) if variable.sizes.len() <= MOST_VALUES => {
            let ends = term.operands.first().zip(term.operands.last());
            let sizes =
                ends.map(|(&first, &last)| code.quote(code.terms[first].bytes.start..code.terms[last].bytes.end));
            add(&mut variable.sizes, sizes);
        }
        (Some(Word::Let), &[target, value]) if target == id && term.operands.is_empty() => {
            let text = (variable.values.len() <= MOST_VALUES).then(|| code.quote_term(value));
            add(&mut variable.values, text);
        }
        (Some(word @ (Word::For | Word::Input | Word::Read | Word::Load)), _) => {
            add(&mut variable.set_by, Some(code.keyword(word)))
        }
        _ => {}
    }
}

fn add<T: PartialEq>(list: &mut Vec<T>, item: Option<T>) {
    let new = item.filter(|item| !list.contains(item));
    list.extend(new);
}

/// A string and an array of strings share a name, and a program may make first one and then the other. Each has a bit.
struct Strings {
    arrays: u64,
    /// Those that are also given a value when they may not be arrays.
    plain: u64,
    /// Those that may not be arrays at each statement.
    undimensioned: Vec<u64>,
}

fn bit(name: &str) -> u64 {
    if let [letter, b'$', ..] = name.as_bytes() { 1 << (letter & 31) } else { 0 }
}

impl Strings {
    fn new(analysis: &Analysis) -> Strings {
        let code = &analysis.code;
        let strings_set = |statement: &Statement, is_whole: bool| {
            let terms = statement.terms.clone().filter(|&term| code.terms[term].is_set);
            let terms = terms.filter(|&term| !is_whole || code.terms[term].operands.is_empty());
            terms.filter_map(|term| code.variable(term)).fold(0, |bits, name| bits | bit(&code.names[name].stored))
        };
        let effect = |statement: &Statement| match statement.last_node() {
            Some(Node::Command(Word::Dim) | Node::Tape(..)) => Effect { makes: 0, ends: strings_set(statement, false) },
            Some(Node::Command(Word::Run | Word::Clear)) => Effect { makes: !0, ends: 0 },
            _ => Effect::default(),
        };
        let effects = Vec::from_iter(code.statements.iter().map(effect));
        let saved = |is_array: bool| {
            let saved = analysis.saved.iter().filter(|it| it.sizes.is_empty() != is_array);
            saved.fold(0, |bits, variable| bits | bit(&variable.name))
        };
        let arrays = effects.iter().fold(saved(true), |bits, effect| bits | effect.ends);
        if arrays == 0 {
            return Strings { arrays, plain: 0, undimensioned: Vec::new() };
        }
        let undimensioned = track(analysis, &effects, !saved(true));
        let made = |at: usize| strings_set(&code.statements[at], true) & undimensioned[at] & !effects[at].ends;
        Strings { arrays, plain: (0..effects.len()).fold(0, |bits, at| bits | made(at)), undimensioned }
    }

    /// Whether a term stands for an array of strings.
    fn is_array(&self, code: &Code, term: TermId, name: NameId) -> bool {
        let bit = bit(&code.names[name].stored) & self.arrays;
        let term = &code.terms[term];
        let makes_array = matches!(code.statements[term.statement].word, Some(Word::Dim | Word::Load)) && term.is_set;
        let is_plain =
            bit & self.plain != 0 && bit & self.undimensioned[term.statement] != 0 && term.operands.len() < 2;
        bit != 0 && (makes_array || !is_plain)
    }
}

pub fn functions(code: &Code) -> Vec<Function> {
    let mut used: BTreeMap<NameId, BTreeSet<u16>> = BTreeMap::new();
    let mut defined = Vec::new();
    for term in &code.terms {
        match term.form {
            Form::Call(name) if term.is_set => defined.push((name, term.statement)),
            Form::Call(name) => drop(used.entry(name).or_default().insert(code.statements[term.statement].line)),
            _ => {}
        }
    }
    // FN finds only the first definition.
    let function = |(name, statement): (NameId, usize)| Function {
        name: code.names[name].written.clone(),
        line: code.statements[statement].line,
        text: code.quote_statement(statement),
        used: used.remove(&name).into_iter().flatten().collect(),
    };
    defined.into_iter().map(function).collect()
}
