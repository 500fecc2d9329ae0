//! What a statement in a macro's body becomes in one call.

use super::state::Assembler;
use crate::limits::MAX_NAME_LENGTH;
use crate::log::{Outcome, error};
use crate::syntax::token::{Kind, Token, weight};

impl Assembler<'_> {
    /// Puts arguments in the place of parameters, and then joins the words on each side of a `##`.
    pub fn substitute(&mut self, written: &[Token]) -> Outcome<Vec<Token>> {
        let bindings = &self.bindings[self.frames.last().map_or(0, |frame| frame.first_binding)..];
        let mut tokens = Vec::with_capacity(written.len());
        for token in written {
            let binding = bindings.iter().find(|(name, _)| token.kind == Kind::Word(*name));
            let argument = binding.map(|(_, argument)| &argument[..]);
            tokens.extend_from_slice(argument.unwrap_or(std::slice::from_ref(token)));
            self.added_work += bindings.len() / 16 + argument.map_or(0, weight);
            // The loop over the statements reports it.
            if self.is_overworked() {
                return Ok(Vec::new());
            }
        }
        if tokens.iter().any(|token| token.kind == Kind::Paste) { self.paste(&tokens) } else { Ok(tokens) }
    }

    fn paste(&mut self, mut rest: &[Token]) -> Outcome<Vec<Token>> {
        self.added_work += rest.len();
        let mut tokens: Vec<Token> = Vec::new();
        while let Some(token) = rest.split_off_first() {
            if token.kind != Kind::Paste {
                tokens.push(*token);
                continue;
            }
            let [left, right] = [tokens.last(), rest.first()].map(|side| self.spelling(side?));
            // An argument may be empty.
            let Some((left, right)) = left.zip(right) else { continue };
            let text = left + &right;
            if text.len() > MAX_NAME_LENGTH {
                return Err(error(token.span, format!("a name has at most {MAX_NAME_LENGTH} characters")));
            }
            self.added_work += 8 + text.len() / 8;
            rest = &rest[1..];
            if let Some(last) = tokens.last_mut() {
                last.kind = Kind::Word(self.symbols.names.intern(&text));
            }
        }
        Ok(tokens)
    }

    /// As in pasmo, a number is pasted as four hex digits, and a keyword in capitals.
    fn spelling(&self, token: &Token) -> Option<String> {
        let names = &self.symbols.names;
        match token.kind {
            Kind::Word(name) if names.keyword(name).is_reserved => Some(names.text(name).to_ascii_uppercase()),
            Kind::Word(name) => Some(names.text(name).into()),
            Kind::Number(number) => Some(format!("{:04X}", number as u16)),
            _ => None,
        }
    }
}
