//! Which keywords can come next in a statement. This is what parts `fori=atob` into words.

use zx_syntax::Word;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Due {
    #[default]
    Command,
    /// The name after LET.
    Target,
    /// The name after FOR, NEXT, DIM or FN.
    Letter,
    /// A value, or one of PRINT's items.
    Item,
    Value,
    Operator,
}

#[derive(Default)]
pub(crate) struct Context {
    pub due: Due,
    command: Option<Word>,
    depth: usize,
}

pub(crate) fn is_operator(word: Word) -> bool {
    use Word::*;
    matches!(word, Or | And | Then | To | Step | Power | LessOrEqual | GreaterOrEqual | NotEqual)
}

fn is_item(word: Word) -> bool {
    use Word::*;
    matches!(word, At | Tab | Line | Ink | Paper | Flash | Bright | Inverse | Over)
}

impl Context {
    /// Whether a name that begins here is given a value.
    pub fn assigns(&self) -> bool {
        let reads = matches!(self.command, Some(Word::Input | Word::Read));
        self.due == Due::Target || (self.due == Due::Item && reads && self.depth == 0)
    }

    pub fn allows(&self, word: Word) -> bool {
        use Word::*;
        let command_in = |words: &[Word]| self.command.is_some_and(|command| words.contains(&command));
        match (self.due, word) {
            (Due::Command, _) => word.is_command(),
            (Due::Target | Due::Letter, _) => false,
            (_, To) if self.depth > 0 => true,
            (Due::Operator, To | Step) => command_in(&[For]),
            (Due::Operator, Then) => command_in(&[If]),
            (Due::Operator, Line | Code | Data | Screen) => command_in(&[Save, Load, Verify]),
            (Due::Operator, _) => is_operator(word),
            (Due::Item, GoTo | Continue | Reset) => command_in(&[OnErr]),
            (_, Line) => self.due == Due::Item && command_in(&[Input]),
            _ if is_item(word) => self.due == Due::Item && command_in(&[Print, Lprint, Input, Plot, Draw, Circle]),
            _ => !word.is_command() && !is_operator(word) && !self.assigns(),
        }
    }

    pub fn after_word(&mut self, word: Word) {
        let is_command = self.due == Due::Command;
        if is_command {
            (self.command, self.depth) = (Some(word), 0);
        }
        self.due = match word {
            Word::Then => Due::Command,
            Word::Let => Due::Target,
            Word::For | Word::Next | Word::Dim | Word::Fn | Word::DefFn => Due::Letter,
            Word::Rnd | Word::Pi | Word::Inkey | Word::Free => Due::Operator,
            _ if is_command => Due::Item,
            _ => Due::Value,
        };
    }

    pub fn after_character(&mut self, c: char) {
        self.depth = (self.depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
        self.due = match (self.due, c) {
            (_, ':') | (Due::Command, '0'..='9') => Due::Command,
            (Due::Target, 'a'..='z' | 'A'..='Z' | '0'..='9') => Due::Target,
            (_, 'a'..='z' | 'A'..='Z' | '0'..='9' | '$' | ')' | '"' | '.') => Due::Operator,
            (_, ';' | ',' | '\'') => Due::Item,
            _ => Due::Value,
        };
    }
}
