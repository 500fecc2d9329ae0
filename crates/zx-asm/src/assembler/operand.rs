//! Reads an instruction's operands.

use super::state::Assembler;
use crate::expression::{has_sum, whole_sum_warning};
use crate::log::Outcome;
use crate::symbols::Value;
use crate::syntax::keyword::Operator;
use crate::syntax::token::{Kind, Token, closing};
use crate::table::Operand;

/// An operand as it is written. Any number has the shape of a word, and any in brackets that of an address.
#[derive(Clone, Copy)]
pub struct Argument<'t> {
    pub shape: Operand,
    /// Its number, address or displacement.
    pub value: Value,
    pub tokens: &'t [Token],
}

impl Argument<'_> {
    pub const NONE: Argument<'static> = Argument::of(Operand::None);

    pub const fn of(shape: Operand) -> Argument<'static> {
        Argument { shape, value: Some(0), tokens: &[] }
    }
}

impl Assembler<'_> {
    /// A name such as `hx` is a register only if it is no symbol.
    fn register(&mut self, token: &Token) -> Option<&'static str> {
        let keyword = token.keyword(&self.symbols.names);
        let register = keyword.register?;
        let name = token.name()?;
        let is_register =
            keyword.is_reserved || self.symbols.find(name).or_else(|| self.symbols.find_given(name)).is_none();
        is_register.then_some(register)
    }

    pub fn argument<'t>(&mut self, tokens: &'t [Token], may_be_condition: bool) -> Outcome<Argument<'t>> {
        let of = |shape, value| Ok(Argument { shape, value, tokens });
        if let [word] = tokens {
            let condition = word.keyword(&self.symbols.names).condition.filter(|_| may_be_condition);
            if let Some(name) = condition.or_else(|| self.register(word)) {
                return of(Operand::Name(name), Some(0));
            }
        }
        // A bracket is an indirection only if it holds the whole operand, and so `(1+2)*3` is a number.
        if closing(tokens).is_none_or(|end| end + 1 < tokens.len() || tokens[end].kind == Kind::CloseBrace) {
            return of(Operand::Word, self.value(tokens)?);
        }
        let inside = &tokens[1..tokens.len() - 1];
        match (inside.first().and_then(|first| self.register(first)), inside) {
            (Some(register), [_]) => of(Operand::Indirect(register), Some(0)),
            (Some(index @ ("ix" | "iy")), [_, sign, rest @ ..]) if sign.kind == Kind::Operator(Operator::Plus) => {
                of(Operand::Indexed(index), self.value(rest)?)
            }
            (Some(index @ ("ix" | "iy")), [_, sign, rest @ ..]) if sign.kind == Kind::Operator(Operator::Minus) => {
                of(Operand::Indexed(index), self.backward_displacement(sign, rest)?)
            }
            _ => of(Operand::Address, self.value(tokens)?),
        }
    }

    /// pasmo takes `(ix-1+2)` as `(ix-3)`. Where it would refuse the result, the sum is read as it is written.
    fn backward_displacement(&mut self, sign: &Token, rest: &[Token]) -> Outcome<Value> {
        let whole = self.value(rest)?;
        if has_sum(rest) {
            if self.symbols.scope.is_sjasmplus || whole.is_some_and(|whole| whole as u16 > 128) {
                return self.value(&[&[Token { kind: Kind::Number(0), ..*sign }, *sign], rest].concat());
            }
            self.log.report(whole_sum_warning(sign.span, rest));
        }
        Ok(whole.map(i32::wrapping_neg))
    }

    /// In a jump, `1B` is the last label `1` if there is one, and is otherwise a binary number.
    pub fn backward_label(&mut self, tokens: &[Token]) -> Option<Token> {
        let [token @ Token { kind: Kind::Number(_), span }] = *tokens else { return None };
        let number = self.text(span).strip_suffix(['b', 'B'])?.parse().ok()?;
        let symbol = self.symbols.numbered(number, false);
        self.symbols.get(symbol).map(|_| Token { kind: Kind::Backward(number), ..token })
    }
}
