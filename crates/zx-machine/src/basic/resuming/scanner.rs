//! SCANNING's stack of operators, by which an expression can go on from between two of its steps.

use zx_syntax::{Kind, Node, Operator, Word};
use zx_z80::Pair::DE;

use super::stack_trace::{END_CALC, RE_ENTRY, StackTrace};
use super::statement::Unit;
use super::unwind::{Stopped, Taken, require};
use crate::basic::interpreter::Interpreter;

/// The scanner's literals: one does an operation, and the next ends the calculator.
const OPERATION: u16 = 0x2757;
pub const AFTER_OPERATION: u16 = 0x2758;
pub const USR: Node = Node::Function(Word::Usr);

/// Its priority, and the calculator's code.
pub fn binary_word(operator: Operator) -> u16 {
    use zx_float::Comparison::*;
    match operator {
        Operator::Add => 0x06CF,
        Operator::Subtract => 0x06C3,
        Operator::Multiply => 0x08C4,
        Operator::Divide => 0x08C5,
        Operator::Power => 0x0AC6,
        Operator::Or => 0x02C7,
        Operator::And => 0x03C8,
        Operator::Compare(LessOrEqual) => 0x05C9,
        Operator::Compare(GreaterOrEqual) => 0x05CA,
        Operator::Compare(NotEqual) => 0x05CB,
        Operator::Compare(Greater) => 0x05CC,
        Operator::Compare(Less) => 0x05CD,
        Operator::Compare(Equal) => 0x05CE,
    }
}

/// How many values a node of an expression takes from the calculator stack, and how many it leaves. A slice's depend
/// on the string's shape.
pub fn change(node: &Node) -> Option<(usize, usize)> {
    Some(match node {
        Node::Number(..) | Node::Variable(_) | Node::Text { .. } | Node::StringVariable(_) => (0, 1),
        Node::Function(Word::Rnd | Word::Pi | Word::Inkey | Word::Free) | Node::Element | Node::CallFn => (0, 1),
        Node::Function(Word::Point | Word::Attr | Word::Screen | Word::Stick) | Node::Binary(..) => (2, 1),
        Node::Function(_) | Node::Negate | Node::Bracket | Node::UdgAddress => (1, 1),
        Node::Subscript(_) | Node::Argument(..) => (1, 0),
        Node::OpenArray(_) | Node::OpenFn(..) => (0, 0),
        _ => return None,
    })
}

/// Whether a node completes an operand of the scanner.
fn is_operand(node: &Node) -> bool {
    matches!(node, Node::Number(..) | Node::Variable(_) | Node::Function(Word::Rnd | Word::Pi) | Node::Bracket)
}

impl Interpreter<'_> {
    pub(super) fn usr_word(&self) -> u16 {
        if self.layout.family.is_zx81() { 0x10E9 } else { 0x10ED }
    }

    /// What the scanner stacks for an operator or a function of a number, until its operand is whole.
    pub(super) fn operator_word(&self, node: &Node) -> Option<u16> {
        let family = self.layout.family;
        let word = match *node {
            Node::Binary(operator, Kind::Number) => return Some(binary_word(operator)),
            Node::Negate => return Some(if family.is_zx81() { 0x09D8 } else { 0x09DB }),
            Node::Function(Word::Not) => return Some(if family.is_zx81() { 0x04EC } else { 0x04F0 }),
            Node::Function(Word::Val | Word::ValString | Word::Len | Word::Code) => return None,
            Node::Function(word) if change(node) == Some((1, 1)) => word,
            _ => return None,
        };
        // The calculator's codes for the functions run in the order of their keywords.
        let code = (self.usr_word() as u8).wrapping_add(word.code(family)?.wrapping_sub(Word::Usr.code(family)?));
        Some(0x1000 | u16::from(if matches!(word, Word::Str | Word::Chr) { code & 0x7F } else { code }))
    }

    /// The operator that the scanner has in hand, and whether it has been applied. While the calculator is applying
    /// it, its operands are neither whole nor gone.
    fn operator_in_hand(&self, trace: &StackTrace) -> Taken<Option<(u16, bool)>> {
        let pc = trace.pc();
        let last = trace.places.len() - 1;
        let literal = trace.next_literal().map(|at| self.place(at));
        let is_entering = |depth: usize| trace.back(depth) == OPERATION;
        Ok(Some(match pc {
            0x2735..=0x274C | 0x2773 => (trace.pair(DE), false),
            0x2734 | 0x274D..=0x2756 => (trace.word(1), false),
            0x2759..=0x2764 => (trace.word(1), true),
            0x2765..=0x2771 => (trace.pair(DE), true),
            _ if trace.back(1) == 0x2750 => (trace.word(2), false),
            0x0028 | 0x335B..=0x3363 if is_entering(1) => (trace.word(2), false),
            0x35BF..=0x35C8 if is_entering(2) => (trace.word(3), false),
            _ if matches!(literal, Some(OPERATION | AFTER_OPERATION)) => {
                // The calculator has HL' over the operator, and then what it has pushed to choose the operation.
                let pushed = match pc {
                    ..=0x336C | 0x33A3.. => 0,
                    0x339C..=0x33A1 => 2,
                    _ => 1,
                };
                (trace.word(2 + pushed), literal == Some(AFTER_OPERATION))
            }
            _ => {
                let is_drawing = trace.places.iter().any(|place| (0x25FD..=0x2630).contains(place));
                let is_calculating = trace.places[..last].contains(&RE_ENTRY)
                    || (0x335B..=0x33A7).contains(&pc)
                    || END_CALC.contains(&pc);
                return require(is_drawing || !is_calculating).map(|()| None);
            }
        }))
    }

    /// The first node that the scanner has yet to do, of an expression that begins at `from`, and how many values the
    /// nodes before it have left on the calculator stack.
    pub(super) fn next_node(
        &self,
        trace: &StackTrace,
        unit: &Unit,
        from: usize,
        position: u16,
    ) -> Taken<(usize, usize)> {
        let first = (from..unit.len()).find(|&index| unit.reach(index) >= position).ok_or(Stopped::Declined)?;
        let word_at = |index: usize| unit.node(index).and_then(|node| self.operator_word(node));
        // An operand, and then the operators that are applied as the next one is met.
        let is_here = |index: &usize| unit.reach(*index) == position && unit.node(*index).and_then(change).is_some();
        let end = (first..unit.len()).find(|index| !is_here(index)).unwrap_or(unit.len());
        let operators = (first + usize::from(unit.node(first).is_some_and(is_operand))).min(end)..end;
        let words: Vec<u16> = operators.clone().map(word_at).collect::<Option<_>>().ok_or(Stopped::Declined)?;
        let stacked = |word: &u16| trace.words.iter().filter(|&other| other == word).count();
        let later = |word: &u16| (end..unit.len()).filter(|&index| word_at(index) == Some(*word)).count();
        let next = match self.operator_in_hand(trace)? {
            Some((word, is_applied)) => match words.iter().position(|&other| other == word) {
                None => end,
                Some(index) => {
                    require(!words[index + 1..].contains(&word))?;
                    // One in hand that is not being applied may be a like operator of an outer bracket.
                    require(later(&word) == 0 || !matches!(trace.pc(), 0x2734..=0x273A | 0x2773))?;
                    operators.start + index + usize::from(is_applied)
                }
            },
            None if words.first().is_none_or(|word| stacked(word) > later(word)) => first,
            None if words.iter().all(|word| stacked(word) == 0) => end,
            None => return Err(Stopped::Declined),
        };
        let mut values = 0usize;
        for node in unit.part(from..next).nodes().filter(|node| !matches!(node, Node::Begin(_) | Node::Target(_))) {
            let (taken, left) = change(node).ok_or(Stopped::Declined)?;
            values = values.checked_sub(taken).ok_or(Stopped::Declined)? + left;
        }
        Ok((next, values))
    }
}
