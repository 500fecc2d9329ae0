//! Why a statement stopped with a report, in words.

use std::ops::Range;

use zx_listing::Variable;
use zx_syntax::Word;

use crate::document::Document;
use crate::limits::refusal;
use crate::lint::likely_spelling;
use crate::outline::{Mention, Namespace, Operand, Operation, Operator, Role, Symbol};
use crate::reference;

/// The machine, in the state that a report left it in.
pub trait StoppedMachine {
    fn variables(&self) -> Vec<Variable>;
    /// The value of an expression as typed, if it is a number and can be worked out.
    fn number(&self, tokens: &[u8]) -> Option<f64>;
}

struct Diagnosis<'a> {
    document: &'a Document,
    machine: &'a dyn StoppedMachine,
    statements: Range<usize>,
    variables: Vec<(Symbol, Variable)>,
}

impl Document {
    /// The cause of a report at a statement: which name or value is at fault if that can be told, and else what the
    /// report means.
    pub fn cause(&self, code: char, line: u16, statement: u8, machine: &dyn StoppedMachine) -> Option<String> {
        let variables = machine.variables().into_iter().map(|it| (Symbol::stored(&it.name), it)).collect();
        let diagnosis =
            Diagnosis { document: self, machine, statements: self.statements_at(line, statement), variables };
        let mut operations = self.outline.operations.iter().filter(|it| diagnosis.statements.contains(&it.statement));
        let found = match code {
            '1' => diagnosis.missing_loop(),
            '2' => diagnosis.missing_variable(),
            'P' => diagnosis.missing_function(),
            '3' | '5' | '6' | 'A' | 'B' | 'K' => operations.find_map(|operation| diagnosis.refused(operation)),
            _ => None,
        };
        found.or_else(|| Some(reference::reports(self.family()).find(|report| report.code == code)?.meaning.into()))
    }
}

impl Diagnosis<'_> {
    fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.document.outline.mentions.iter().filter(|mention| self.statements.contains(&mention.statement))
    }

    fn calls(&self) -> impl Iterator<Item = &Mention> {
        self.mentions().filter(|mention| mention.symbol.namespace == Namespace::Function)
    }

    fn variable(&self, symbol: &Symbol) -> Option<&Variable> {
        self.variables.iter().find(|(own, _)| own == symbol).map(|(_, variable)| variable)
    }

    fn definition(&self, function: &Symbol) -> Option<usize> {
        let all = &self.document.outline.mentions;
        all.iter().find(|mention| mention.symbol == *function && mention.makes()).map(|mention| mention.statement)
    }

    fn missing_loop(&self) -> Option<String> {
        self.mentions().find(|it| it.role == Role::Next).map(|it| format!("{} is not the variable of a FOR", it.symbol))
    }

    fn missing_variable(&self) -> Option<String> {
        let all = &self.document.outline.mentions;
        let called: Vec<usize> = self.calls().filter_map(|it| self.definition(&it.symbol)).collect();
        let mut suspects = self.mentions().chain(all.iter().filter(|mention| called.contains(&mention.statement)));
        let Mention { symbol, .. } = suspects.find(|it| {
            let is_needed = matches!(it.role, Role::Read | Role::Quoted | Role::SetPart | Role::Next);
            is_needed && it.symbol.namespace <= Namespace::Text && self.variable(&it.symbol).is_none()
        })?;
        let lack = if symbol.namespace == Namespace::Array { "has not been made by DIM" } else { "has not been set" };
        let spelling = likely_spelling(symbol, self.variables.iter().map(|(symbol, _)| symbol));
        Some(format!("{symbol} {lack}{}", spelling.map(|name| format!(": did you mean {name}?")).unwrap_or_default()))
    }

    fn missing_function(&self) -> Option<String> {
        let missing = self.calls().find(|it| self.definition(&it.symbol).is_none())?;
        Some(format!("{} has no DEF FN", missing.symbol))
    }

    /// An operand's value and its text. One with RND in it has none, since it would not come out the same again.
    fn value(&self, operation: &Operation, operand: &Operand) -> Option<(f64, &str)> {
        let listing = &self.document.listing;
        let line_index = self.document.outline.statements[operation.statement].line_index;
        let tokens = listing.lines[line_index].tokens.get(operand.tokens.clone())?;
        let is_impure =
            |&code: &u8| matches!(Word::from_code(listing.family, code), Some(Word::Rnd | Word::Inkey | Word::Usr));
        let value =
            operand.constant.or_else(|| self.machine.number(tokens).filter(|_| !tokens.iter().any(is_impure)))?;
        let text = &listing.files()[self.document.span_in(operation.statement, &operand.tokens)];
        Some((value, &text[..text.floor_char_boundary(40)]))
    }

    fn refused(&self, operation: &Operation) -> Option<String> {
        let count = operation.operands.len();
        if let Operator::Subscripts(symbol @ Symbol { namespace: Namespace::Array, .. }) = &operation.operator
            && let Some(wanted) = self.variable(symbol).map(|it| it.sizes.len()).filter(|&wanted| wanted != count)
        {
            let plural = if wanted == 1 { "" } else { "s" };
            return Some(format!("{symbol} takes {wanted} subscript{plural}, and has {count} here"));
        }
        operation.operands.iter().enumerate().find_map(|(index, operand)| {
            let (value, text) = self.value(operation, operand)?;
            let (symbol, is_slice) = match &operation.operator {
                Operator::Word(word) => return refusal(self.document.family(), *word, index, value),
                Operator::Divide if text.parse() == Ok(0.0) => return Some("it divides by 0".to_owned()),
                Operator::Divide => return (value == 0.0).then(|| format!("it divides by {text}, which is 0")),
                Operator::Dim(symbol) => {
                    return (value.round() < 1.0).then(|| format!("a size of {symbol} is {value}"));
                }
                Operator::Subscripts(symbol) => (symbol, false),
                Operator::Slice(symbol) => (symbol, true),
            };
            let variable = self.variable(symbol)?;
            let length = variable.sizes.last().copied().unwrap_or(variable.bytes.len().saturating_sub(3));
            let bound = variable.sizes.get(index).copied().unwrap_or(length);
            let named = if operand.constant.is_some() { "the subscript" } else { text };
            let is_wrong = value.round() > bound as f64 || (value.round() < 1.0 && (!is_slice || index + 1 < count));
            is_wrong.then(|| format!("{named} is {value}, and {symbol} goes from 1 to {bound} there"))
        })
    }
}
