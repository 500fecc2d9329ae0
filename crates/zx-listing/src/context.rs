//! Which keywords can come next in a statement. This is what parts `fori=atob` into words.

use zx_syntax::Word;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Expected {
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
    pub expected: Expected,
    command: Option<Word>,
    depth: usize,
}

pub(crate) fn is_operator(word: Word) -> bool {
    use Word::*;
    matches!(word, Or | And | Then | To | Step | Power | LessOrEqual | GreaterOrEqual | NotEqual)
}

impl Context {
    /// Whether a name that begins here is given a value.
    pub fn assigns(&self) -> bool {
        let reads = matches!(self.command, Some(Word::Input | Word::Read));
        self.expected == Expected::Target || (self.expected == Expected::Item && reads && self.depth == 0)
    }

    pub fn allows(&self, word: Word) -> bool {
        use Word::*;
        let command_in = |words: &[Word]| self.command.is_some_and(|command| words.contains(&command));
        match (self.expected, word) {
            (Expected::Command, _) => word.is_command(),
            (Expected::Target | Expected::Letter, _) => false,
            (_, To) if self.depth > 0 => true,
            (Expected::Operator, To | Step) => command_in(&[For]),
            (Expected::Operator, Then) => command_in(&[If]),
            (Expected::Operator, Line | Code | Data | Screen) => command_in(&[Save, Load, Verify]),
            (Expected::Operator, _) => is_operator(word),
            (Expected::Item, GoTo | Continue | Reset) => command_in(&[OnErr]),
            (_, Line) => self.expected == Expected::Item && command_in(&[Input]),
            (_, At | Tab | Ink | Paper | Flash | Bright | Inverse | Over) => {
                self.expected == Expected::Item && command_in(&[Print, Lprint, Input, Plot, Draw, Circle])
            }
            _ => !word.is_command() && !is_operator(word) && !self.assigns(),
        }
    }

    pub fn after_word(&mut self, word: Word) {
        let is_command = self.expected == Expected::Command;
        if is_command {
            self.command = Some(word);
            self.depth = 0;
        }
        self.expected = match word {
            Word::Then => Expected::Command,
            Word::Let => Expected::Target,
            Word::For | Word::Next | Word::Dim | Word::Fn | Word::DefFn => Expected::Letter,
            Word::Rnd | Word::Pi | Word::Inkey | Word::Free => Expected::Operator,
            _ if is_command => Expected::Item,
            _ => Expected::Value,
        };
    }

    pub fn after_character(&mut self, c: char) {
        self.depth = (self.depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
        self.expected = match (self.expected, c) {
            (_, ':') | (Expected::Command, '0'..='9') => Expected::Command,
            (Expected::Target, 'a'..='z' | 'A'..='Z' | '0'..='9') => Expected::Target,
            (_, 'a'..='z' | 'A'..='Z' | '0'..='9' | '$' | ')' | '"' | '.') => Expected::Operator,
            (_, ';' | ',' | '\'') => Expected::Item,
            _ => Expected::Value,
        };
    }
}
