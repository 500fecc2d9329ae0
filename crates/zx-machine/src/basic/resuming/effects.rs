//! What working out an expression has done, which must be undone before it is worked out again.

use zx_syntax::{Kind, Node, Operator, Word, end_of_line, number_marker, parse_expression};

use super::position::{Position, Val};
use super::statement::Unit;
use super::unwind::{Stopped, Taken, require};
use crate::basic::interpreter::Interpreter;

/// RND's generator is `75 * (seed + 1) mod 65537 - 1`. Multiplying by this undoes the 75.
const INVERSE_OF_75: u64 = 45_439;
const MODULUS: u64 = 65_537;
/// In nodes. A function that calls itself has no end.
const MOST_NODES: u32 = 100_000;
const DEEPEST_CALL: usize = 64;

#[derive(Default)]
pub struct Effects {
    /// How often RND has been called.
    pub draws: u32,
    /// How many USRs have their operands, whether or not they have been called.
    pub calls: u32,
    /// It reads the screen or memory, and so may come out otherwise once its command has begun.
    pub looks: bool,
    /// How many VALs have their operands.
    vals: u32,
    joins_strings: bool,
    nodes: u32,
}

impl Interpreter<'_> {
    /// The effects of a unit's nodes, as far as the ROM has come.
    pub(super) fn effects(&mut self, unit: &Unit, position: &Position) -> Taken<Effects> {
        let mut effects = Effects::default();
        self.add_effects(&mut effects, unit, &position.levels, 0)?;
        if effects.vals > 0 {
            self.add_effects_of_val(&mut effects, position.val)?;
        }
        Ok(effects)
    }

    /// Undoes those effects, and declines if machine code has been called.
    pub(super) fn undo_effects(&mut self, unit: &Unit, position: &Position) -> Taken {
        let effects = self.effects(unit, position)?;
        require(effects.calls == 0)?;
        self.undo_draws(effects.draws);
        Ok(())
    }

    /// BASIC works out every operand, in the order of the text, so the text alone says what has been done.
    fn add_effects(&mut self, effects: &mut Effects, unit: &Unit, levels: &[u16], depth: usize) -> Taken {
        let reached = levels.first().copied().unwrap_or(u16::MAX);
        let mut functions = Vec::new();
        effects.nodes += unit.len() as u32;
        require(effects.nodes < MOST_NODES && depth < DEEPEST_CALL)?;
        for (index, node) in unit.nodes().enumerate() {
            let is_done = unit.reach(index) <= reached;
            match *node {
                Node::OpenFn(letter, kind) => functions.push((letter, kind)),
                Node::CallFn if is_done || levels.len() > 1 => {
                    let (letter, kind) = functions.pop().ok_or(Stopped::Declined)?;
                    let (_, body) = self.function_body(letter, kind)?;
                    self.add_effects(effects, &body, if is_done { &[] } else { &levels[1..] }, depth + 1)?;
                    if !is_done {
                        break;
                    }
                }
                _ if !is_done => {}
                Node::Function(Word::Rnd) => effects.draws += 1,
                Node::Function(Word::Usr) => effects.calls += 1,
                Node::Function(Word::Val | Word::ValString) => effects.vals += 1,
                Node::Function(Word::Peek | Word::Point | Word::Attr | Word::Screen) => effects.looks = true,
                Node::Binary(Operator::Add, Kind::String) => effects.joins_strings = true,
                _ => {}
            }
        }
        Ok(())
    }

    /// What DEFADD is for a function, and its body.
    pub(super) fn function_body(&mut self, letter: u8, kind: Kind) -> Taken<(u16, Unit)> {
        let definition = self.program().find_definition(letter, kind).ok_or(Stopped::Declined)?;
        let parsed = parse_expression(self.layout.family, self.board.memory.from(definition.body));
        Ok((definition.defadd, Unit { start: definition.body, parsed }))
    }

    /// The keywords in some text, whose hidden numbers are passed over.
    pub(super) fn keywords(&self, mut text: &[u8]) -> Vec<Word> {
        let mut words = Vec::new();
        while let [code, rest @ ..] = text {
            words.extend(Word::from_code(self.layout.family, *code));
            text = if *code == number_marker(self.layout.family) { rest.get(5..).unwrap_or_default() } else { rest };
        }
        words
    }

    /// The text of every VAL stays in the workspace until the statement ends.
    fn add_effects_of_val(&mut self, effects: &mut Effects, val: Val) -> Taken {
        let memory = &self.board.memory;
        let start = memory.word(self.layout.worksp);
        let workspace = memory.bytes(start, memory.word(self.layout.stkbot).saturating_sub(start));
        let words = self.keywords(workspace);
        let has = |wanted: Word| words.contains(&wanted);
        require(!has(Word::Usr))?;
        require(!has(Word::Fn) || !self.has_unsteady_function())?;
        effects.looks |= [Word::Peek, Word::Point, Word::Attr, Word::Screen, Word::Fn].into_iter().any(has);
        if !has(Word::Rnd) {
            return Ok(());
        }
        // Only one VAL, of a text that is there just once, can be counted. A hidden number may pass for a line's end.
        let lines = workspace.iter().filter(|&&code| code == end_of_line(self.layout.family)).count();
        require(effects.vals == 1 && !effects.joins_strings && !has(Word::Val) && !has(Word::ValString) && lines <= 1)?;
        let draws = |words: &[Word]| words.iter().filter(|&&word| word == Word::Rnd).count() as u32;
        effects.draws += match val {
            Val::Checking => 0,
            Val::Idle => draws(&words),
            Val::Running(at) => {
                let rest = workspace.get(usize::from(at.wrapping_sub(start))..).ok_or(Stopped::Declined)?;
                draws(&words).saturating_sub(draws(&self.keywords(rest)))
            }
        };
        Ok(())
    }

    /// Whether a line with a DEF FN has RND or USR in it.
    fn has_unsteady_function(&self) -> bool {
        self.map().line_addresses().into_iter().any(|line| {
            let words =
                self.keywords(self.board.memory.bytes(line.wrapping_add(4), self.board.memory.word_at(line, 2)));
            words.contains(&Word::DefFn) && (words.contains(&Word::Rnd) || words.contains(&Word::Usr))
        })
    }

    /// Turns SEED back.
    pub(super) fn undo_draws(&mut self, draws: u32) {
        let mut state = u64::from(self.board.memory.word(self.layout.seed)) + 1;
        for _ in 0..draws {
            state = state * INVERSE_OF_75 % MODULUS;
        }
        self.board.memory.set_word(self.layout.seed, (state - 1) as u16);
    }
}
