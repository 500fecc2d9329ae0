//! Why a statement stopped with a report, in words.

use std::ops::Range;

use zx_listing::Variable;
use zx_syntax::Word;

use crate::document::Document;
use crate::limits::refusal;
use crate::lint::likely_spelling;
use crate::outline::{Mention, Operand, Operation, Operator, Role, Sort, Symbol};
use crate::reference;

/// The machine, as the report left it.
pub trait Witness {
    /// All that exist.
    fn variables(&self) -> Vec<Variable>;
    /// The value of an expression as typed, if it is a number and can be worked out.
    fn number(&self, tokens: &[u8]) -> Option<f64>;
}

struct Inquiry<'a> {
    document: &'a Document,
    witness: &'a dyn Witness,
    statements: Range<usize>,
    variables: Vec<(Symbol, Variable)>,
}

impl Document {
    /// The cause of a report at a statement: which name or value is at fault if that can be told, and else what the
    /// report means.
    pub fn cause(&self, code: char, line: u16, statement: u8, witness: &dyn Witness) -> Option<String> {
        let variables = witness.variables().into_iter().map(|it| (Symbol::stored(&it.name), it)).collect();
        let inquiry = Inquiry { document: self, witness, statements: self.statements_at(line, statement), variables };
        let found = match code {
            '1' => inquiry
                .mentions()
                .find(|it| it.role == Role::Next)
                .map(|it| format!("{} is not the variable of a FOR", it.symbol)),
            '2' => inquiry.missing_variable(),
            'P' => inquiry.missing_function(),
            '3' | '5' | '6' | 'A' | 'B' | 'K' => inquiry.operations().find_map(|operation| inquiry.refused(operation)),
            _ => None,
        };
        found.or_else(|| {
            reference::reports(self.family()).find(|report| report.code == code).map(|it| it.meaning.into())
        })
    }
}

impl Inquiry<'_> {
    fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.document.outline.mentions.iter().filter(|mention| self.statements.contains(&mention.statement))
    }

    fn operations(&self) -> impl Iterator<Item = &Operation> {
        self.document.outline.operations.iter().filter(|operation| self.statements.contains(&operation.statement))
    }

    fn variable(&self, symbol: &Symbol) -> Option<&Variable> {
        self.variables.iter().find(|(own, _)| own == symbol).map(|(_, variable)| variable)
    }

    fn definition(&self, function: &Symbol) -> Option<usize> {
        let all = &self.document.outline.mentions;
        all.iter().find(|mention| mention.symbol == *function && mention.makes()).map(|mention| mention.statement)
    }

    fn missing_variable(&self) -> Option<String> {
        let all = &self.document.outline.mentions;
        let called: Vec<usize> = self
            .mentions()
            .filter(|it| it.symbol.sort == Sort::Function)
            .filter_map(|it| self.definition(&it.symbol))
            .collect();
        let mut suspects = self.mentions().chain(all.iter().filter(|mention| called.contains(&mention.statement)));
        let Mention { symbol, .. } = suspects.find(|it| {
            let is_needed = matches!(it.role, Role::Read | Role::Quoted | Role::SetPart | Role::Next);
            is_needed && it.symbol.sort <= Sort::Text && self.variable(&it.symbol).is_none()
        })?;
        let lack = if symbol.sort == Sort::Array { "has not been made by DIM" } else { "has not been set" };
        let spelling = likely_spelling(symbol, self.variables.iter().map(|(symbol, _)| symbol));
        Some(format!("{symbol} {lack}{}", spelling.map(|name| format!(": did you mean {name}?")).unwrap_or_default()))
    }

    fn missing_function(&self) -> Option<String> {
        let missing =
            self.mentions().find(|it| it.symbol.sort == Sort::Function && self.definition(&it.symbol).is_none())?;
        Some(format!("{} has no DEF FN", missing.symbol))
    }

    /// Its value and its text. One with RND in it would not come out the same again.
    fn value(&self, operation: &Operation, operand: &Operand) -> Option<(f64, &str)> {
        let (listing, source) = (&self.document.listing, self.document.outline.statements[operation.statement].source);
        let tokens = listing.lines[source].tokens.get(operand.tokens.clone())?;
        let is_fickle =
            |&code: &u8| matches!(Word::from_code(listing.family, code), Some(Word::Rnd | Word::Inkey | Word::Usr));
        let value =
            operand.constant.or_else(|| self.witness.number(tokens).filter(|_| !tokens.iter().any(is_fickle)))?;
        let text = &listing.files[self.document.span_in(operation.statement, &operand.tokens)];
        Some((value, &text[..text.floor_char_boundary(40)]))
    }

    fn refused(&self, operation: &Operation) -> Option<String> {
        let count = operation.operands.len();
        if let Operator::Subscripts(symbol @ Symbol { sort: Sort::Array, .. }) = &operation.operator
            && let Some(wanted) = self.variable(symbol).map(|it| it.sizes.len()).filter(|&wanted| wanted != count)
        {
            return Some(format!(
                "{symbol} takes {wanted} subscript{}, and has {count} here",
                if wanted == 1 { "" } else { "s" }
            ));
        }
        operation.operands.iter().enumerate().find_map(|(index, operand)| {
            let (value, text) = self.value(operation, operand)?;
            let (symbol, is_slice) = match &operation.operator {
                Operator::Word(word) => return refusal(self.document.family(), *word, index, value),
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
            let named = if operand.constant.is_some() {
                format!("the subscript is {value}")
            } else {
                format!("{text} is {value}")
            };
            let is_wrong = value.round() > bound as f64 || (value.round() < 1.0 && (!is_slice || index + 1 < count));
            is_wrong.then(|| format!("{named}, and {symbol} goes from 1 to {bound} there"))
        })
    }
}
