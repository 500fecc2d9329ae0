//! Idioms that take several statements to see.

use std::collections::{BTreeSet, HashMap, HashSet};

use zx_syntax::Word;

use super::found::Found;
use crate::analysis::Analysis;
use crate::code::{Form, NameId};
use crate::memory::line_at;
use crate::structure::rotations;
use crate::wording::counted;

/// Fewer tests of INKEY$ in a row than this are not worth telling.
const FEWEST_TESTS: usize = 4;

pub fn find(analysis: &Analysis, found: &mut Found) {
    let Analysis { code, nesting, flow, .. } = analysis;
    for jump in &flow.jumps {
        let is_named = code.statements[jump.statement].destination().and_then(|line| code.variable(line)).is_some();
        if jump.is_computed {
            found.add_statement(
                "computed-jump",
                jump.statement,
                "The line is worked out, since this BASIC has no ON … GO TO.",
            );
        } else if is_named {
            found.add_statement(
                "named-line",
                jump.statement,
                "A variable stands for the line's number, as a label would.",
            );
        }
    }
    for it in nesting.loops.iter().filter(|it| it.end == it.start + 1) {
        found.add_statement("delay-loop", it.start, "A loop with nothing in it is a delay.");
    }
    for rotation in rotations(code, &code.statements) {
        let meaning = "A spare variable holds one value while the others move round.";
        found.add_statement("rotation", code.terms[rotation.spare].statement, meaning);
    }
    if let Some(first) = code.lines.first().filter(|line| line.number == 0) {
        let meaning = "The editor cannot make a line 0, or change or delete one.";
        found.add("line-zero", first.number, || "line 0".to_owned(), meaning);
    }
    code_in_remarks(analysis, found);
    shared_names(analysis, found);
    saved_constants(analysis, found);
    repeated_inkey(analysis, found);
}

fn code_in_remarks(analysis: &Analysis, found: &mut Found) {
    let Analysis { code, estimates, .. } = analysis;
    let calls = code.terms.iter().filter(|term| term.form == Form::Function(Word::Usr)).flat_map(|term| &term.operands);
    let called = HashSet::<usize>::from_iter(calls.filter_map(|&address| line_at(code, estimates[address].address()?)));
    for statement in code.statements.iter().filter(|it| it.is(Word::Rem)) {
        let remark = code.remark(statement);
        let example = || format!("REM and {}", counted(remark.len(), "byte"));
        if called.contains(&statement.line_index) {
            found.add(
                "code-in-rem",
                statement.line,
                example,
                "The REM holds machine code, which is so saved with the program.",
            );
        } else if code.is_binary(remark) {
            found.add(
                "bytes-in-rem",
                statement.line,
                example,
                "The REM holds bytes that are not text, such as machine code or data.",
            );
        }
    }
}

fn shared_names(analysis: &Analysis, found: &mut Found) {
    let code = &analysis.code;
    let mut first_set: HashMap<&str, (NameId, u16)> = HashMap::new();
    for (id, term) in code.terms.iter().enumerate().filter(|(_, term)| term.is_set) {
        if let Form::Variable(name) = term.form {
            first_set.entry(&code.names[name].stored).or_insert((name, code.line_of(id)));
        }
    }
    for array in code.names.iter().filter(|name| name.is_array()) {
        let both = first_set.get(&array.stored[..]).zip(first_set.get(array.stored.trim_end_matches("()")));
        let Some((&(_, array_line), &(number, line))) = both else { continue };
        let example = || format!("{} and {}", code.names[number].written, array.written);
        for line in [array_line, line] {
            found.add(
                "shared-name",
                line,
                example,
                "A number and an array of the same name are two variables, and neither disturbs the other.",
            );
        }
    }
}

/// Variables that no line sets, and that are there only because they were saved.
fn saved_constants(analysis: &Analysis, found: &mut Found) {
    let code = &analysis.code;
    let saved = HashSet::<String>::from_iter(analysis.saved.iter().map(|it| it.name.replace("$()", "$")));
    let set = BTreeSet::from_iter(
        (0..code.terms.len()).filter(|&it| code.terms[it].is_set).filter_map(|it| code.variable(it)),
    );
    for (id, term) in code.terms.iter().enumerate() {
        if let Form::Variable(name) = term.form
            && !set.contains(&name)
            && saved.contains(&code.names[name].stored)
        {
            let meaning = "No line sets it: it was saved with the program. RUN would clear it, so start with GO TO.";
            found.add("saved-variable", code.line_of(id), || code.names[name].written.clone(), meaning);
        }
    }
}

fn repeated_inkey(analysis: &Analysis, found: &mut Found) {
    let code = &analysis.code;
    let tests_key = |line: usize| {
        let first = &code.statements[code.lines[line].statements.start];
        first.is(Word::If)
            && code.terms[first.terms.clone()].iter().any(|term| term.form == Form::Function(Word::Inkey))
    };
    let lines = Vec::from_iter((0..code.lines.len()).filter(|&line| tests_key(line)));
    for &line in lines.chunk_by(|a, b| a + 1 == *b).filter(|run| run.len() >= FEWEST_TESTS).flatten() {
        let meaning = "Each test reads the keyboard afresh, so a key counts only if it is still down at its own line.";
        found.add_statement("repeated-inkey", code.lines[line].statements.start, meaning);
    }
}
