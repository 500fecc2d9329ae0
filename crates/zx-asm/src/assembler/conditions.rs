//! IF and its branches.

use super::state::{Assembler, Condition};
use crate::expression::is_true;
use crate::log::{Outcome, error};
use crate::syntax::head::Head;
use crate::syntax::keyword::Directive::{self, *};
use crate::syntax::token::Token;

impl Assembler<'_> {
    pub fn is_skipping(&self) -> bool {
        self.conditions.last().is_some_and(|condition| !condition.is_active)
    }

    /// Whether a statement must be obeyed even in a branch that is not taken.
    pub fn may_resume(&self, head: &Head) -> bool {
        head.label.is_none() && matches!(head.directive, Some(ElseIf | Else | EndIf))
    }

    /// Passes over a statement in a branch that is not taken.
    pub fn skip(&mut self, head: &Head) {
        self.span = self.place(head.rest);
        match head.directive {
            Some(If | IfNot | IfDefined | IfNotDefined) => {
                self.conditions.push(Condition { span: self.span, is_active: false, is_spent: true });
            }
            Some(directive @ (Else | EndIf)) => _ = self.branch(directive, &[]),
            // Its ENDM may close an IF within it.
            Some(Macro | Rept | Irp) => {
                if let Err(problem) = self.take_body() {
                    self.log.report(problem);
                }
            }
            _ => {}
        }
    }

    pub fn open_condition(&mut self, directive: Directive, operands: &[Token]) -> Outcome {
        self.conditions.push(Condition { span: self.span, is_active: false, is_spent: false });
        self.test(directive, operands)
    }

    pub fn branch(&mut self, directive: Directive, operands: &[Token]) -> Outcome {
        let outside = self.frames.last().filter(|frame| frame.is_block()).map_or(0, |frame| frame.outer.conditions);
        let condition = self.conditions.get_mut(outside..).and_then(<[Condition]>::last_mut);
        let condition = condition.ok_or_else(|| error(self.span, "no IF is open here"))?;
        condition.is_active = !condition.is_spent;
        match directive {
            EndIf => _ = self.conditions.pop(),
            ElseIf if condition.is_active => return self.test(If, operands),
            _ => condition.is_spent = true,
        }
        Ok(())
    }

    /// Decides whether the innermost branch is taken. While that cannot be told, none is.
    fn test(&mut self, directive: Directive, operands: &[Token]) -> Outcome {
        let result = match directive {
            IfDefined | IfNotDefined => self.name(operands).map(|name| {
                Some(
                    self.defines.get(name).is_some()
                        || self.macros.get(name).is_some()
                        || self.symbols.is_defined(name),
                )
            }),
            _ => self.value(operands).map(|value| value.map(is_true)),
        };
        let is_taken =
            result.as_ref().ok().copied().flatten().map(|is_so| is_so != matches!(directive, IfNot | IfNotDefined));
        if let Some(condition) = self.conditions.last_mut() {
            condition.is_active = is_taken == Some(true);
            condition.is_spent = is_taken != Some(false);
        }
        if is_taken.is_none() {
            self.note_gap();
        }
        result.map(drop)
    }
}
