//! Works out expressions as it parses them, and the given names that they use.

mod operator;

use zx_listing::{FileId, Span};

use crate::limits::{MAX_BRACKETS, MAX_NAME_LENGTH};
use crate::log::{Log, Outcome, Problem, Unknown, error, shortened, warning};
use crate::symbols::{Symbols, Value};
use crate::syntax::keyword::Operator::{self, *};
use crate::syntax::lexer::lex_expression;
use crate::syntax::literal;
use crate::syntax::names::Name;
use crate::syntax::token::{Flaw, Kind, Token, cover};
pub use operator::is_true;
use operator::{Level, levels, truth};

/// The value of all of `tokens`. `place` is marked if there are none, and `here` is the value of `$`.
pub fn evaluate(symbols: &mut Symbols, log: &mut Log, here: Value, tokens: &[Token], place: Span) -> Outcome<Value> {
    let end = tokens.last().map_or(place, |token| token.span);
    let mut parser = Parser { symbols, log, here, rest: tokens, end, depth: 0, is_needed: true };
    let value = parser.expression(Level::Choice)?;
    match parser.rest.first() {
        None => Ok(value),
        Some(token) if token.kind == Kind::Close => Err(error(token.span, "this bracket closes nothing")),
        Some(token) => Err(unexpected(token, "an operator, a comma or the end of the statement should be here")),
    }
}

/// The value of an expression that is in no source.
pub fn evaluate_text(symbols: &mut Symbols, text: &str) -> Result<i32, String> {
    let tokens = lex_expression(text, FileId::MAIN.span(0..text.len()), &mut symbols.names);
    evaluate_apart(symbols, &tokens, false)?.ok_or_else(|| "it depends on a name that has no value".into())
}

fn evaluate_apart(symbols: &mut Symbols, tokens: &[Token], is_first_pass: bool) -> Result<Value, String> {
    let mut log = Log::new(is_first_pass);
    let value = evaluate(symbols, &mut log, None, tokens, FileId::MAIN.span(0..0)).map_err(|problem| problem.reason)?;
    log.first_error().map_or(Ok(value), |problem| Err(problem.reason.clone()))
}

/// Works out a given name, after those that it depends on. A chain of them may be long, so this does not recurse.
fn settle_given(symbols: &mut Symbols, name: Name, is_first_pass: bool) {
    let scope = std::mem::take(&mut symbols.scope);
    let mut pending = vec![(name, false)];
    while let Some((name, is_ready)) = pending.pop() {
        let Some(given) = symbols.given.slot(name).as_mut().filter(|given| is_ready || given.result.is_none()) else {
            continue;
        };
        let tokens = given.tokens.clone();
        if is_ready {
            let result = evaluate_apart(symbols, &tokens, is_first_pass);
            if let Some(given) = symbols.given.slot(name) {
                given.result = Some(result);
            }
            continue;
        }
        given.result = Some(Err("it depends on itself".into()));
        pending.push((name, true));
        for used in tokens.iter().filter_map(Token::name) {
            if symbols.find(used).is_none() {
                pending.extend(symbols.find_given(used).map(|used| (used, false)));
            }
        }
    }
    symbols.scope = scope;
}

/// A bad token has a reason of its own.
pub fn unexpected(token: &Token, reason: &str) -> Box<Problem> {
    let Kind::Bad(flaw) = token.kind else { return error(token.span, reason) };
    match flaw {
        Flaw::Character => error(token.span, "this character means nothing outside a string or a comment"),
        Flaw::Number => {
            error(token.span, "this is not a number").hint("numbers are written as 255, $FF, 0FFh or %1010")
        }
        Flaw::OpenString => error(token.span, "this string has no closing quote"),
        Flaw::OpenComment => error(token.span, "this comment has no `*/`"),
        Flaw::LongName => error(token.span, format!("a name has at most {MAX_NAME_LENGTH} characters")),
    }
}

struct Parser<'a> {
    symbols: &'a mut Symbols,
    log: &'a mut Log,
    here: Value,
    rest: &'a [Token],
    /// The last token.
    end: Span,
    depth: usize,
    /// The side of a `&&`, `||` or `?` that is not needed may have unknown names, or divide by zero.
    is_needed: bool,
}

impl Parser<'_> {
    fn operator(&self, token: &Token) -> Option<Operator> {
        if let Kind::Operator(operator) = token.kind {
            Some(operator)
        } else {
            token.keyword(&self.symbols.names).operator
        }
    }

    fn take(&mut self, kind: Kind) -> bool {
        let is_next = self.rest.first().is_some_and(|token| token.kind == kind);
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }

    fn report(&mut self, problem: Box<Problem>) {
        if self.is_needed {
            self.log.report(problem);
        }
    }

    fn expression_if(&mut self, is_needed: bool, level: Level) -> Outcome<Value> {
        let was_needed = self.is_needed;
        self.is_needed &= is_needed;
        let value = self.expression(level);
        self.is_needed = was_needed;
        value
    }

    fn expression(&mut self, level: Level) -> Outcome<Value> {
        self.depth += 1;
        if self.depth > MAX_BRACKETS + 1 {
            let span = self.rest.first().map_or(self.end, |token| token.span);
            return Err(error(span, format!("brackets and operators nest at most {MAX_BRACKETS} deep")));
        }
        let mut left = self.operand(level)?;
        while let [token, rest @ ..] = self.rest
            && let Some(operator) = self.operator(token)
            && let Some((_, right_level)) =
                levels(operator, self.symbols.scope.is_sjasmplus).filter(|&(own, _)| own >= level)
        {
            self.rest = rest;
            let is_settled = matches!((operator, left.map(is_true)), (Both, Some(false)) | (Either, Some(true)));
            let right = self.expression_if(!is_settled, right_level)?;
            left = match (left, right) {
                _ if is_settled => Some(truth(operator == Either)),
                (Some(left), Some(right)) => self.apply(operator, left, right, token.span),
                _ => None,
            };
        }
        if level == Level::Choice && self.take(Kind::Question) {
            let choice = left.map(is_true);
            let first = self.expression_if(choice == Some(true), level)?;
            if !self.take(Kind::Colon) {
                return Err(error(self.end, "a `?` needs a `:` between its two results"));
            }
            let second = self.expression_if(choice == Some(false), level)?;
            left = choice.and_then(|choice| if choice { first } else { second });
        }
        self.depth -= 1;
        Ok(left)
    }

    fn apply(&mut self, operator: Operator, left: i32, right: i32, span: Span) -> Value {
        let is_sjasmplus = self.symbols.scope.is_sjasmplus;
        let wide = left.max(right);
        if matches!(operator, Divide | Modulo | ShiftRight) && wide > 0xFFFF && !is_sjasmplus {
            self.report(warning(span, format!("arithmetic has 16 bits, so {wide} is taken as {} here", wide as u16)));
        }
        let value = operator::apply(operator, left, right, is_sjasmplus);
        if value.is_none() {
            self.report(error(span, "this divides by zero"));
        }
        value
    }

    fn operand(&mut self, level: Level) -> Outcome<Value> {
        let Some(token) = self.rest.split_off_first() else {
            return Err(error(self.end, "a value is missing after this"));
        };
        // Outside pasmo, `low` and its like may be labels.
        let has_operand = token.name().is_none() || self.rest.first().is_some_and(|next| next.kind != Kind::Close);
        match (self.operator(token), token.kind) {
            (Some(operator @ (Plus | Minus | Complement | Not | High | Low)), _) if has_operand => {
                self.prefixed(operator, token.span, level)
            }
            (Some(Absolute), _) if self.rest.first().is_some_and(|next| next.kind == Kind::Open) => {
                Ok(self.expression(Level::Operand)?.map(i32::wrapping_abs))
            }
            (Some(Nul), _) => Ok(Some(truth(std::mem::take(&mut self.rest).is_empty()))),
            (Some(Defined), _) => self.defined(token.span),
            (Some(Multiply), _) | (_, Kind::Dollar) => {
                self.here.map(Some).ok_or_else(|| error(token.span, "`$` has a value only in the assembler's source"))
            }
            (_, Kind::Number(value)) => Ok(Some(value)),
            (_, Kind::Word(name)) => Ok(self.symbol(name, token.span)),
            (_, Kind::Forward(number)) => Ok(self.numbered(number, true, token.span)),
            (_, Kind::Backward(number)) => Ok(self.numbered(number, false, token.span)),
            (_, Kind::Text(text)) => match literal::string(self.symbols.names.text(text))[..] {
                [only] => Ok(Some(only.into())),
                [high, low] => Ok(Some(u16::from_be_bytes([high, low]).into())),
                _ => Err(error(token.span, "a string is a value only if it has one or two characters")),
            },
            (_, Kind::Open | Kind::OpenSquare) => {
                let value = self.expression(Level::Choice)?;
                let is_closed = self.take(if token.kind == Kind::Open { Kind::Close } else { Kind::CloseSquare });
                if is_closed { Ok(value) } else { Err(error(token.span, "this bracket is not closed")) }
            }
            _ => Err(unexpected(token, "a value should be here")),
        }
    }

    /// In pasmo a sign takes in a whole sum. Where pasmo allows no sign, as in `2*-3+1`, it takes one operand.
    fn prefixed(&mut self, operator: Operator, span: Span, level: Level) -> Outcome<Value> {
        let own = if matches!(operator, High | Low) { Level::Half } else { Level::Sign };
        let before = self.rest;
        let takes_sum = level <= own && !self.symbols.scope.is_sjasmplus;
        let value = self.expression(if takes_sum { own } else { Level::Operand })?;
        let taken = &before[..before.len() - self.rest.len()];
        let seems_a_call = own == Level::Half && taken[0].kind == Kind::Open;
        if (matches!(operator, Minus | High) || seems_a_call) && has_sum(taken) {
            self.report(whole_sum_warning(span, taken));
        }
        Ok(value.map(|value| match operator {
            Minus => value.wrapping_neg(),
            Complement => !value,
            Not => truth(!is_true(value)),
            High => value >> 8 & 0xFF,
            Low => value & 0xFF,
            _ => value,
        }))
    }

    fn defined(&mut self, span: Span) -> Outcome<Value> {
        let is_bracketed = self.take(Kind::Open);
        match self.rest.split_off_first().and_then(Token::name) {
            Some(name) if !is_bracketed || self.take(Kind::Close) => Ok(Some(truth(self.symbols.is_defined(name)))),
            _ => Err(error(span, "DEFINED needs a name")),
        }
    }

    fn numbered(&mut self, number: i32, is_next: bool, span: Span) -> Value {
        let symbol = self.symbols.numbered(number, is_next);
        let definition = self.symbols.get(symbol).copied();
        if definition.is_none() && !self.log.is_first_pass {
            let side = if is_next { "after" } else { "before" };
            self.report(error(span, format!("there is no label `{number}` {side} this")));
        }
        definition?.value
    }

    fn symbol(&mut self, name: Name, span: Span) -> Value {
        if let Some(symbol) = self.symbols.find(name) {
            let value = self.symbols.get(symbol)?.value;
            if !self.log.is_first_pass {
                self.log.references.push((span, symbol));
            }
            if value.is_none() && self.is_needed {
                self.log.valueless.get_or_insert((span, name));
            }
            return value;
        }
        if let Some(given) = self.symbols.find_given(name) {
            return self.given(given, span);
        }
        if !self.log.is_first_pass {
            let keyword = self.symbols.names.keyword(name);
            let text = self.symbols.names.text(name);
            self.report(match keyword.register {
                Some(_) if keyword.is_reserved => {
                    error(span, format!("the register `{text}` cannot be part of a value"))
                }
                _ => error(span, format!("`{text}` is not defined")).about(Unknown::Symbol(name)),
            });
        }
        None
    }

    fn given(&mut self, name: Name, span: Span) -> Value {
        if self.symbols.given.get(name)?.result.is_none() {
            settle_given(self.symbols, name, self.log.is_first_pass);
        }
        let given = self.symbols.given.get(name)?;
        match given.result.as_ref()? {
            Ok(None) if self.is_needed => _ = self.log.valueless.get_or_insert((span, name)),
            Ok(value) => return *value,
            Err(cause) => {
                // Of a chain of names, only the last one's cause is told.
                let cause = cause.rsplit("has no value: ").next().unwrap_or_default();
                let name = self.symbols.names.text(name);
                let reason = format!("`{name}` stands for `{}`, which has no value: {cause}", shortened(&given.text));
                self.report(error(span, reason));
            }
        }
        None
    }
}

/// Whether `tokens` add or subtract outside any brackets.
pub fn has_sum(tokens: &[Token]) -> bool {
    let mut depth = 0;
    tokens.windows(2).any(|pair| {
        depth += i32::from(pair[0].kind == Kind::Open) - i32::from(pair[0].kind == Kind::Close);
        depth == 0 && !matches!(pair[0].kind, Kind::Operator(_)) && matches!(pair[1].kind, Kind::Operator(Plus | Minus))
    })
}

/// Other assemblers read `-1+2` as 1, and so may the source's author.
pub fn whole_sum_warning(sign: Span, sum: &[Token]) -> Box<Problem> {
    let span = cover(sum).filter(|sum| sum.file == sign.file && sum.start >= sign.end);
    warning(span.map_or(sign, |sum| Span { end: sum.end, ..sign }), "the first operator applies to this whole sum")
        .hint("as in pasmo, `-1+2` is `-(1+2)`, and `high(x)+1` is `high(x+1)`: brackets make either meaning plain")
}
