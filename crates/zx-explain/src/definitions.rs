//! Finds the LET that gave a variable its value, where no other way leads from there to the use.

use std::collections::HashMap;

use zx_syntax::Word;

use crate::code::{Code, Form, NameId, TermId};

/// The statement after one of these can be come to with other values.
const FORGETTING: [Word; 7] = [Word::GoSub, Word::For, Word::Next, Word::Clear, Word::Load, Word::Merge, Word::Stop];

/// The value that a LET has given, by each term that surely reads it. `is_entry` tells which lines a jump may come to.
pub fn definitions(code: &Code, is_entry: &[bool]) -> HashMap<TermId, TermId> {
    let mut definitions = HashMap::new();
    let mut known: HashMap<NameId, TermId> = HashMap::new();
    for (index, &is_entry) in is_entry.iter().enumerate() {
        if is_entry {
            known = HashMap::new();
        }
        let mut after_if = Vec::new();
        // DATA and DEF FN are worked out when they are needed, and not where they stand.
        for statement in
            code.statements_in(index..index + 1).iter().filter(|it| !it.is(Word::Data) && !it.is(Word::DefFn))
        {
            for id in statement.terms.clone() {
                let Form::Variable(name) = code.terms[id].form else { continue };
                if !code.terms[id].is_set {
                    definitions.extend(known.get(&name).map(|&value| (id, value)));
                } else if !statement.is(Word::Let) {
                    known.remove(&name);
                }
            }
            if let Some((target, value)) = statement.assignment()
                && let Some(name) = code.variable(target).filter(|&name| code.names[name].is_number())
            {
                known.insert(name, value);
                after_if.extend(statement.is_conditional.then_some(name));
            } else if statement.word.is_some_and(|word| FORGETTING.contains(&word)) {
                known = HashMap::new();
            }
        }
        for name in after_if {
            known.remove(&name);
        }
    }
    definitions
}
