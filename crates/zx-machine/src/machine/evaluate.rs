//! Working out a debugger's expressions, whatever is in memory.
//!
//! BASIC needs its system variables and some room to work in. A game may have overwritten the one, and a program that has
//! failed may have used up the other. So the work is done on a second machine wherever that gives the same answer.

use std::ops::Range;
use std::sync::OnceLock;

use zx_float::{Calculator, Number};
use zx_model::Family;
use zx_syntax::{Kind, Node, Word, check_expression, code_of, outline_line};

use super::whole::Machine;
use crate::inspection::{Refusal, Value};
use crate::memory::{BasicMemory, sv};
use crate::report::Error;

const SCREEN_SIZE: u16 = 6912;

impl Machine {
    /// Works out an expression, typed with no hidden numbers. Nothing here changes.
    pub fn evaluate(&self, tokens: &[u8]) -> Result<Value, Refusal> {
        if let Some(fault) = check_expression(self.family(), tokens, None).fault {
            return Err(Refusal::Syntax(fault));
        }
        if Needs::of_all(self.family(), tokens) == Needs::Nothing {
            return fresh(self.family()).evaluate_here(tokens);
        }
        let no_room = self.refusal(Error::OUT_OF_MEMORY);
        if self.can_calculate() {
            let outcome = self.evaluate_here(tokens);
            if outcome != Err(no_room) {
                return outcome;
            }
        }
        let tokens = self.with_bytes_for_peeks(tokens)?;
        if Needs::of_all(self.family(), &tokens) == Needs::Machine {
            return Err(if self.can_calculate() { no_room } else { Refusal::NoBasic });
        }
        self.spare().ok_or(no_room)?.evaluate_here(&tokens)
    }

    /// Whether the system variables lead to the program, its variables and a calculator stack after them.
    fn can_calculate(&self) -> bool {
        let layout = self.shared.layout;
        self.has_basic()
            && [layout.e_line, layout.stkbot, layout.stkend].map(|it| self.board.memory.word(it)).is_sorted()
    }

    /// A machine with room to work in, and this one's screen and any variables.
    fn spare(&self) -> Option<Machine> {
        let mut spare = fresh(self.family()).clone();
        if self.has_basic() {
            spare.install(&[], self.variables()).ok()?;
        }
        if !self.family().is_zx81() {
            spare.board.memory.write(sv::SCREEN, self.board.memory.bytes(sv::SCREEN, SCREEN_SIZE));
        }
        Some(spare)
    }

    fn with_bytes_for_peeks(&self, tokens: &[u8]) -> Result<Vec<u8>, Refusal> {
        let mut tokens = tokens.to_vec();
        while let Some(peek) = innermost_peek(self.family(), &tokens) {
            let address = match self.evaluate(&tokens[peek.start + 1..peek.end])? {
                Value::Number(bytes, _) => Calculator::new(self.family()).round_to_u16(Number::from_bytes(bytes)),
                Value::String(_) => Ok(None),
            };
            let Ok(Some((address, false))) = address else { return Err(self.refusal(Error::OUT_OF_RANGE)) };
            let byte = format!("({})", self.board.read(address));
            tokens.splice(peek, byte.chars().filter_map(|character| code_of(self.family(), character)));
        }
        Ok(tokens)
    }

    /// On a copy of this machine.
    fn evaluate_here(&self, tokens: &[u8]) -> Result<Value, Refusal> {
        let stored = check_expression(self.family(), tokens, None).expand(self.family(), tokens);
        let (mut copy, kind) = self.run_aside(stored, false)?;
        let value = copy.board.memory.pop(self.shared.layout);
        if kind == Some(Kind::String) {
            return Ok(Value::String(copy.map().text(value.into()).to_vec()));
        }
        let printed = Calculator::new(self.family()).print(value).map_err(|fault| self.refusal(fault.into()))?;
        Ok(Value::Number(value.to_bytes(), String::from_utf8_lossy(printed.text()).into()))
    }
}

/// Just switched on. A watch is worked out at every step, so it is made only once.
fn fresh(family: Family) -> &'static Machine {
    static FRESH: [OnceLock<Machine>; Family::ALL.len()] = [const { OnceLock::new() }; _];
    FRESH[family as usize].get_or_init(|| Machine::new(family))
}

/// What a part of an expression must have, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Needs {
    Nothing,
    /// The variables or the screen, which another machine can be given.
    Copy,
    Machine,
}

impl Needs {
    fn of_all(family: Family, tokens: &[u8]) -> Needs {
        nodes(family, tokens).map(|(node, _)| Needs::of(&node)).max().unwrap_or(Needs::Nothing)
    }

    fn of(node: &Node) -> Needs {
        use Word::*;
        match node {
            Node::Variable(_) | Node::StringVariable(_) | Node::OpenArray(_) | Node::OpenString(_) => Needs::Copy,
            Node::Function(Point | Attr) => Needs::Copy,
            // These may lead to any of the rest.
            Node::OpenFn(..) | Node::Function(Val | ValString) => Needs::Machine,
            Node::Function(Peek | In | Usr | Rnd | Inkey | Screen | Free | Stick) => Needs::Machine,
            Node::UdgAddress | Node::StreamKey => Needs::Machine,
            _ => Needs::Nothing,
        }
    }
}

/// Each with the offset at which it is complete, in the order in which they are worked out.
fn nodes(family: Family, tokens: &[u8]) -> impl Iterator<Item = (Node, usize)> {
    let line = [&[Word::Print.code(family).unwrap_or_default()], tokens].concat();
    outline_line(family, &line)
        .into_iter()
        .flat_map(|(_, parsed)| parsed.items.into_iter().map(|item| (item.node, item.reach.saturating_sub(1))))
}

/// The first PEEK to be worked out, with its operand. There is none if something else that needs the machine comes first.
fn innermost_peek(family: Family, tokens: &[u8]) -> Option<Range<usize>> {
    let (node, end) = nodes(family, tokens).find(|(node, _)| Needs::of(node) == Needs::Machine)?;
    let mut is_quoted = false;
    let is_peek = |&(_, &code): &(usize, &u8)| {
        is_quoted ^= code == zx_syntax::quote(family);
        !is_quoted && Word::from_code(family, code) == Some(Word::Peek)
    };
    let (start, _) = tokens.get(..end)?.iter().enumerate().filter(is_peek).last()?;
    (node == Node::Function(Word::Peek)).then_some(start..end)
}
