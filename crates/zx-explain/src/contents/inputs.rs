//! What INPUT asks for, and the tests that the answer then meets.

use zx_syntax::{Node, Word};

use crate::code::{Code, Form, NameId, Statement, TermId, shortened};
use crate::facts::{Check, Input};

/// An answer's tests are looked for in this many lines, or statements, after its INPUT.
const MOST_LINES: usize = 8;
const MOST_STATEMENTS: usize = 40;
const LONGEST_PROMPT: usize = 40;

pub fn inputs(code: &Code) -> Vec<Input> {
    let mut inputs = Vec::new();
    // A test belongs to the first INPUT before it, and not to one that only asks again.
    let mut is_taken = vec![false; code.statements.len()];
    for (index, statement) in code.statements.iter().enumerate().filter(|(_, it)| it.is(Word::Input)) {
        let mut prompt: Vec<String> = Vec::new();
        for clause in &statement.clauses {
            match (&clause.node, &clause.operands[..]) {
                (Node::Print(_), &[item]) => {
                    prompt.extend(code.literal(item).map_or(Some("…".into()), |it| code.words(it)))
                }
                (Node::Input(..) | Node::InputLine(_), &[target]) => {
                    let words =
                        Some(std::mem::take(&mut prompt).join(" ")).filter(|words| words.contains(char::is_alphabetic));
                    inputs.push(Input {
                        line: statement.line,
                        variable: code.quote_term(target),
                        prompt: words.or_else(|| printed_before(code, index)).map(|it| shortened(&it, LONGEST_PROMPT)),
                        checks: checks(code, index, target, &mut is_taken),
                    });
                }
                _ => {}
            }
        }
    }
    inputs
}

/// The last words of a PRINT just before an INPUT, which is how a ZX81 has to ask.
fn printed_before(code: &Code, input: usize) -> Option<String> {
    let print = code.statements[..input].last().filter(|it| it.is(Word::Print))?;
    let is_sure = !print.is_conditional || print.line_index == code.statements[input].line_index;
    print
        .clauses
        .iter()
        .rev()
        .filter(|_| is_sure)
        .find_map(|clause| code.words(code.literal(*clause.operands.first()?)?))
}

fn checks(code: &Code, input: usize, target: TermId, is_taken: &mut [bool]) -> Vec<Check> {
    let Some(name) = code.variable(target) else { return Vec::new() };
    let first = &code.statements[input];
    let mut checks = Vec::new();
    for (index, statement) in code.statements.iter().enumerate().skip(input + 1).take(MOST_STATEMENTS) {
        let is_sure = !statement.is_conditional || (first.is_conditional && statement.line_index == first.line_index);
        let leaves = matches!(statement.word, Some(Word::GoTo | Word::Return | Word::Stop | Word::Run));
        if statement.line_index > first.line_index + MOST_LINES
            || (is_sure && (leaves || names(code, statement, name, true)))
        {
            break;
        }
        if statement.is(Word::If)
            && names(code, statement, name, false)
            && let Some((&condition, action)) = statement.operands().first().zip(code.quote_action(index))
            && !std::mem::replace(&mut is_taken[index], true)
        {
            checks.push(Check { line: statement.line, condition: code.quote_term(condition), action });
        }
    }
    checks
}

/// Whether a statement sets a variable, or else whether it uses it. Only its first terms are looked at.
fn names(code: &Code, statement: &Statement, name: NameId, is_set: bool) -> bool {
    const MOST_TERMS: usize = 100;
    code.terms[statement.terms.clone()]
        .iter()
        .take(MOST_TERMS)
        .any(|it| it.form == Form::Variable(name) && it.is_set == is_set)
}
