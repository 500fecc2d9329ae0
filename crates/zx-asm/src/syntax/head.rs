//! Tells a statement's label from its operation. Neither needs to be in any column, and a label needs no colon.

use super::keyword::{Directive, Operator};
use super::names::{Name, Names};
use super::token::{Kind, Token};

pub struct Head<'t> {
    pub label: Option<Token>,
    pub has_colon: bool,
    /// The operation and its operands.
    pub rest: &'t [Token],
    /// What the operation is, if it is a directive.
    pub directive: Option<Directive>,
}

/// `tokens` are not empty.
pub fn head<'t>(tokens: &'t [Token], is_indented: bool, names: &Names, is_macro: &dyn Fn(Name) -> bool) -> Head<'t> {
    // In a macro's body, a label may still be in pieces.
    let pieces = tokens[1..].chunks_exact(2).take_while(|pair| pair[0].kind == Kind::Paste).count();
    let after = &tokens[1 + 2 * pieces..];
    let (label, rest) = match after {
        [colon, rest @ ..] if colon.kind == Kind::Colon => (Some(tokens[0]), rest),
        _ if is_label(&tokens[0], after, is_indented, names, is_macro) => (Some(tokens[0]), after),
        _ => (None, tokens),
    };
    let directive = rest.first().and_then(|operation| match operation.kind {
        Kind::Operator(Operator::Equal) => Some(Directive::Defl),
        Kind::Word(name) if !is_macro(name) => names.keyword(name).directive,
        _ => None,
    });
    Head { label, has_colon: rest.len() < after.len(), rest, directive }
}

fn is_label(first: &Token, after: &[Token], is_indented: bool, names: &Names, is_macro: &dyn Fn(Name) -> bool) -> bool {
    use Directive::*;
    let Kind::Word(name) = first.kind else { return matches!(first.kind, Kind::Number(_)) };
    let keyword = names.keyword(name);
    let text = names.text(name);
    if text.starts_with('#') {
        return false;
    }
    let Some(second) = after.first() else {
        return match keyword.directive {
            _ if is_macro(name) => false,
            _ if keyword.is_reserved => !keyword.is_operation(),
            Some(Else | EndIf | EndMacro) => false,
            Some(End | Dephase | EndModule | EndStruct | ExitMacro | Proc | EndProc | Align | Ignored) => !is_indented,
            // In a STRUCT these stand alone, but there they follow a label.
            Some(_) => true,
            None => keyword.mnemonic.is_none() || !is_indented,
        };
    };
    let next = second.keyword(names);
    let is_call = second.name().is_some_and(is_macro);
    match keyword.directive {
        _ if second.kind == Kind::Operator(Operator::Equal) => true,
        Some(Define | Undefine | IfDefined | IfNotDefined) if is_indented || after.len() == 1 => false,
        _ if matches!(next.directive, Some(Equ | Defl)) || (next.directive == Some(Macro) && next.is_reserved) => true,
        _ if is_macro(name) || (keyword.is_reserved && keyword.is_operation()) => false,
        _ if !keyword.is_operation() => !is_indented || next.is_operation() || is_call,
        _ if is_call || (next.is_reserved && next.is_operation()) => true,
        // Both may be words of other assemblers, as in `text .byte 1` and in `.word text+1`.
        _ => {
            let is_in_expression =
                after.get(1).is_none_or(|third| matches!(third.kind, Kind::Comma | Kind::Operator(_)));
            !is_indented && next.is_operation() && !is_in_expression
        }
    }
}
