//! DEFINE and `#define`, by which a word stands for other tokens.

use std::rc::Rc;

use super::frames::FrameKind;
use super::state::{Assembler, Define};
use crate::limits::MAX_DEPTH;
use crate::log::{Outcome, error};
use crate::syntax::keyword::Directive;
use crate::syntax::names::Name;
use crate::syntax::token::{Kind, Line, Source, Token, closing, split, weight};

impl Assembler<'_> {
    /// As in C, parameters are in a bracket that touches the name.
    pub fn add_define(&mut self, operands: &[Token]) -> Outcome {
        let (title, mut body) = operands.split_at(operands.len().min(1));
        let name = self.name(title)?;
        let mut parameters = None;
        if let Some(end) = closing(body).filter(|_| title[0].touches(&body[0])) {
            parameters = Some(split(&body[1..end]).map(|operand| self.name(operand)).collect::<Outcome<_>>()?);
            body = &body[end + 1..];
        }
        *self.defines.slot(name) = Some(Rc::new(Define { parameters, body: body.into() }));
        self.last_define = Some(name);
        Ok(())
    }

    pub fn continue_define(&mut self, operands: &[Token]) -> Outcome {
        let define = self.last_define.and_then(|name| self.defines.slot(name).as_mut());
        let define = define.ok_or_else(|| error(self.span, "there is no `#define` for this to continue"))?;
        Rc::make_mut(define).body.extend(operands);
        Ok(())
    }

    /// Whether a statement must stay as it is written, as one that speaks of a define must.
    pub fn shuns_defines(&self, tokens: &[Token], is_indented: bool) -> bool {
        use Directive::{IfDefined, IfNotDefined, Undefine};
        let directive = self.head(tokens, is_indented).directive;
        directive.is_some_and(|own| own.takes_row() || matches!(own, Undefine | IfDefined | IfNotDefined))
    }

    pub fn expand_defines(&mut self, tokens: &[Token]) -> Outcome<Vec<Token>> {
        let mut expanded = Vec::with_capacity(tokens.len());
        self.expand_into(&mut expanded, tokens, &mut Vec::new(), 0)?;
        Ok(expanded)
    }

    /// A define is not expanded within itself, and `open` are those that are being expanded.
    fn expand_into(
        &mut self,
        expanded: &mut Vec<Token>,
        mut rest: &[Token],
        open: &mut Vec<Name>,
        depth: usize,
    ) -> Outcome {
        while let Some(token) = rest.split_off_first() {
            let name = token.name().filter(|name| !open.contains(name));
            let Some((name, define)) = name.and_then(|name| Some((name, self.defines.get(name)?.clone()))) else {
                expanded.push(*token);
                continue;
            };
            if depth == MAX_DEPTH {
                return Err(error(token.span, format!("defines nest at most {MAX_DEPTH} deep")));
            }
            let mut arguments = Vec::new();
            if define.parameters.is_some() {
                let end = closing(rest).ok_or_else(|| error(token.span, "this needs its arguments, in brackets"))?;
                self.added_work += end;
                for written in split(&rest[1..end]) {
                    let mut argument = Vec::new();
                    self.expand_into(&mut argument, written, open, depth + 1)?;
                    arguments.push(argument);
                }
                rest = &rest[end + 1..];
            }
            let body = self.body_of(&define, &arguments, token)?;
            open.push(name);
            self.expand_into(expanded, &body, open, depth + 1)?;
            open.pop();
        }
        Ok(())
    }

    /// Its own tokens take the place of the `used` word, since that is where a reader looks for a fault.
    fn body_of(&mut self, define: &Define, arguments: &[Vec<Token>], used: &Token) -> Outcome<Vec<Token>> {
        let parameters = define.parameters.as_deref().unwrap_or_default();
        let mut body = Vec::new();
        for token in &define.body {
            let before = body.len();
            match parameters.iter().position(|&name| token.kind == Kind::Word(name)) {
                Some(index) => body.extend(arguments.get(index).into_iter().flatten()),
                None if matches!(token.kind, Kind::Text(_)) => body.push(*token),
                None => body.push(Token { span: used.span, ..*token }),
            }
            self.added_work += 1 + weight(&body[before..]) + parameters.len() / 16;
            // The loop over the statements reports it.
            if self.is_overworked() {
                return Ok(Vec::new());
            }
        }
        Ok(body)
    }

    /// Goes on with tokens that have become several statements.
    pub fn open_define(&mut self, tokens: Vec<Token>, is_indented: bool) {
        let mut lines = Vec::new();
        let mut start = 0;
        for run in tokens.split(|token| token.kind == Kind::Separator) {
            if !run.is_empty() {
                lines.push(Line { tokens: start..start + run.len(), is_indented: is_indented || start > 0 });
            }
            start += run.len() + 1;
        }
        let body = 0..lines.len();
        self.push_frame(Rc::new(Source { tokens, lines }), body, FrameKind::Define);
    }
}
