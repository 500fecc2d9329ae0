//! From the syntax tree to operations.

use zx_float::{Calculator, Constant, Number};
use zx_model::Family;
use zx_syntax::{Ending, Follows, Item, Kind, Name, Node, Operator, Parsed, Place, Word};

use super::part::Compiler;
use super::prices::Bill;
use super::select::select_superinstructions;
use super::stream::Stream;
use crate::basic::code::cache::Pc;
use crate::basic::code::memo::is_series;
use crate::basic::code::op::{Action, Held, Op, Origin};
use crate::basic::index::{array_slot, number_slot};
use crate::basic::program::definition::{Definition, Parameter};
use crate::memory::Text;
use crate::report::{Error, Flow};

/// Bytes that PRINT-FP takes beyond what its number did.
const PRINTING: usize = 16;

/// Compiles one statement or expression.
pub struct Emitter<'a, 'b> {
    compiler: &'a mut Compiler<'b>,
    parameters: Vec<Parameter>,
    /// Calls whose arguments are being compiled, each with the count of those done.
    calls: Vec<(Definition, usize)>,
    /// The count of subscripts of the element that is being compiled, if `FindArray` began it.
    simple_subscripts: Option<u8>,
    stream: Stream,
    values: usize,
    need: usize,
    /// See [`Item::stack`].
    stack: usize,
}

impl<'a, 'b> Emitter<'a, 'b> {
    pub fn new(compiler: &'a mut Compiler<'b>, origin: Origin, start: u16, defadd: u16) -> Self {
        let parameters = if defadd >> 8 == 0 { Vec::new() } else { compiler.map().parameters_at(defadd).0 };
        Emitter {
            compiler,
            parameters,
            calls: Vec::new(),
            simple_subscripts: None,
            stream: Stream::new(origin, start),
            values: 0,
            need: 0,
            stack: 0,
        }
    }

    /// Returns where the code starts, its fixed cost, and the room that it needs.
    pub fn compile(mut self, parsed: &Parsed, last: Op) -> (Pc, u32, u32) {
        let pc = self.compiler.code.ops.len() as Pc;
        // Searches and arithmetic done here are what the ROM does on every run.
        let work = std::mem::take(&mut self.compiler.meter.work);
        let mut bill = Bill::new(&self.compiler.meter.costs, parsed);
        if parsed.needs_128() {
            self.act(Action::Begin128 { is_ram_disk: parsed.ram_disk_command().is_some() }, 0);
        }
        match (self.items(parsed, &mut bill), parsed.ending) {
            (Err(error), _) => self.act(Action::Fail(error), 0),
            (_, Ending::Fault(fault)) => self.act(Action::Fail(fault.into()), 0),
            _ => {
                self.stream.spill(self.compiler.code);
                self.emit(last);
            }
        }
        self.compiler.meter.work = work;
        let code = &mut *self.compiler.code;
        let ops = &mut code.ops[pc as usize..];
        let cost = bill.settle(ops);
        if !code.is_plain {
            select_superinstructions(self.compiler.layout.family, ops);
        }
        (pc, cost, self.need as u32)
    }

    fn items(&mut self, parsed: &Parsed, bill: &mut Bill) -> Flow {
        for (at, item) in parsed.items.iter().enumerate() {
            // A target's name follows what came before it.
            self.aim_if_seen(&parsed.items[at..]);
            self.stream.reach = item.reach as u16;
            let compiled = self.item(&parsed.items[at..]);
            bill.add(self.compiler.meter, &item.node);
            compiled?;
        }
        self.stream.reach = parsed.length as u16;
        Ok(())
    }

    fn emit(&mut self, op: Op) {
        self.stream.emit(self.compiler.code, op);
    }

    /// Emits an operation that takes `operands` values, and may leave one.
    fn operate(&mut self, operands: Held, has_result: bool, op: impl FnOnce(Held) -> Op) {
        let held = self.stream.gather(self.compiler.code, operands);
        self.emit(op(held));
        self.stream.settle(held, has_result);
        self.count(isize::from(has_result) - isize::from(operands));
    }

    /// Emits an operation on the top value.
    fn apply(&mut self, op: Op) {
        self.operate(1, true, |_| op);
    }

    /// Emits an operation that uses up the top value.
    fn consume(&mut self, op: Op) {
        self.operate(1, false, |_| op);
    }

    fn load(&mut self, op: Op) {
        self.operate(0, true, |_| op);
    }

    /// Changes the count of values on the calculator stack. A new value may raise the room that the code needs.
    fn count(&mut self, change: isize) {
        self.values = self.values.saturating_add_signed(change);
        if change != 1 {
            return;
        }
        let stack = match self.compiler.layout.family {
            Family::Zx81 => self.stack + 10,
            Family::Spectrum => self.stack + 12,
            Family::Ts2068 => 0,
        };
        self.need = self.need.max(5 * self.values + stack);
    }

    fn machine_stack(&self) -> u16 {
        self.stack.min(u16::MAX.into()) as u16
    }

    /// Emits an action that changes the count of values by `change`.
    fn act(&mut self, action: Action, change: isize) {
        self.stream.spill(self.compiler.code);
        self.emit(Op::Act(action, self.machine_stack()));
        self.count(change);
    }

    /// Emits an action that has a fast path. Its operands stay in registers until the action is due, and its result
    /// goes back to the accumulator.
    fn attempt(&mut self, operands: Held, has_result: bool, action: Action) {
        let held = self.stream.gather(self.compiler.code, operands);
        self.stream.spill_for_fast_path(self.compiler.code);
        self.emit(Op::Act(action, self.machine_stack()));
        if has_result {
            self.emit(Op::Reload(held));
        }
        self.stream.settle(if has_result { held } else { 0 }, has_result);
        self.count(isize::from(has_result) - isize::from(operands));
    }

    fn parameter(&self, letter: u8, kind: Kind) -> Option<Op> {
        let found = self.parameters.iter().find(|parameter| (parameter.letter, parameter.kind) == (letter, kind))?;
        Some(Op::Parameter(found.value_at))
    }

    /// The ROM sets DEST before it works out a value, and programs find their variables so.
    fn aim_if_seen(&mut self, items: &[Item]) {
        let may_look = |item: &Item| matches!(item.node, Node::Function(Word::Peek | Word::Usr) | Node::CallFn);
        if let Node::Target(Place::Number(name)) = &items[0].node
            && items.iter().skip(1).take_while(|item| !matches!(item.node, Node::Target(_))).any(may_look)
        {
            let slot = self.compiler.index.slot_of(name);
            self.emit(Op::TargetVariable(slot, self.stream.start.wrapping_add(self.stream.reach).wrapping_add(1)));
        }
    }

    /// The calculator's own working takes `bytes` more of the two stacks.
    fn allow_for_working(&mut self, bytes: usize) {
        if self.compiler.layout.family == Family::Spectrum {
            self.need = self.need.max(5 * self.values.max(1) + self.stack + 12 + bytes);
        }
    }

    /// Compiles the first of `items`.
    fn item(&mut self, items: &[Item]) -> Flow {
        self.stack = items[0].stack;
        match items[0].node {
            Node::Number(value, _) => self.load(Op::Constant(value)),
            Node::Default(value) => self.load(Op::Constant(default_value(self.compiler.layout.family, value))),
            Node::Text { start, length, doubled } => {
                let start = self.stream.start.wrapping_add(start as u16);
                let length = length as u16;
                match self.stream.origin {
                    Origin::Program if !doubled => {
                        let next = self.compiler.memory.byte_at(start, length.wrapping_add(1));
                        self.load(Op::Constant(Text { start, length }.stacked_after(next)))
                    }
                    origin => self.act(Action::Text { origin, start, length, doubled }, 1),
                }
            }
            Node::Variable(ref name) => self.variable(name),
            Node::StringVariable(letter) => {
                self.load(self.parameter(letter, Kind::String).unwrap_or(Op::String(array_slot(letter, Kind::String))))
            }
            Node::OpenString(letter) => match self.parameter(letter, Kind::String) {
                Some(op) => {
                    self.load(op);
                    self.consume(Op::OpenSlice);
                }
                None => self.emit(Op::OpenString(array_slot(letter, Kind::String))),
            },
            Node::OpenArray(letter) => self.open_array(letter, &items[1..]),
            Node::Subscript(follows) => self.subscript(follows, items.get(1)),
            Node::Element if self.simple_subscripts.take().is_some() => {}
            Node::Element => self.load(Op::CloseArray),
            Node::OpenSlice => self.consume(Op::OpenSlice),
            Node::Index(follows) => self.operate(1, follows == Follows::Close, |_| Op::Index(follows)),
            Node::SliceFromStart => self.emit(Op::SliceFromStart),
            Node::SliceTo => self.apply(Op::SliceTo),
            Node::SliceToEnd => self.load(Op::SliceToEnd),
            Node::SliceWhole => {
                self.emit(Op::SliceFromStart);
                self.load(Op::SliceToEnd);
            }
            Node::Bracket | Node::Semicolon => {}
            Node::Assign(Place::String(letter))
                if items.len() == 1
                    && self.stream.origin == Origin::Program
                    && self.parameter(letter, Kind::String).is_none() =>
            {
                self.attempt(1, false, Action::AssignString(array_slot(letter, Kind::String)));
            }
            Node::Negate => self.apply(Op::Negate),
            Node::Function(word) => self.function(word),
            Node::UdgAddress => self.act(Action::UdgAddress, 0),
            Node::StreamKey => self.act(Action::StreamKey, 0),
            Node::Binary(operator, kind) => self.binary(operator, kind),
            Node::OpenFn(letter, kind) => return self.open_call(letter, kind, items.get(1)),
            Node::Argument(kind, follows) => return self.argument(kind, follows),
            Node::CallFn => {
                let (Definition { defadd, body, .. }, _) = self.calls.pop().ok_or(Error::NONSENSE)?;
                self.act(Action::CallFn { defadd, body }, 1);
            }
            ref node => return self.statement_part(node),
        }
        Ok(())
    }

    fn statement_part(&mut self, node: &Node) -> Flow {
        let zx81 = self.compiler.layout.family.is_zx81();
        match *node {
            Node::Begin(Word::Rem) => self.emit(if zx81 { Op::End } else { Op::SkipLine }),
            Node::Begin(word) if has_preamble(word, zx81) => self.act(Action::Begin(word), 0),
            Node::Command(word) => self.command(word),
            Node::Target(Place::Element) if self.simple_subscripts.take().is_some() => {}
            Node::Target(Place::Element) => self.emit(Op::TargetInArray),
            Node::Target(Place::String(letter)) => match self.parameter(letter, Kind::String) {
                Some(op) => {
                    self.load(op);
                    self.consume(Op::TargetSlice);
                }
                None => self.emit(Op::TargetString(array_slot(letter, Kind::String))),
            },
            Node::Target(Place::Slice) => self.consume(Op::TargetSlice),
            Node::Assign(ref place) => self.assign(place),
            Node::Read(ref place, kind) => {
                self.attempt(0, true, Action::Read(kind));
                self.assign(place);
            }
            Node::Input(ref place, kind) => self.fetch(Action::Input(kind), place),
            Node::InputLine(ref place) => self.fetch(Action::InputLine, place),
            Node::Then => self.consume(if zx81 { Op::Guard(0) } else { Op::Branch }),
            Node::For(letter) => self.attempt(3, false, Action::For(letter)),
            Node::Next(letter) => self.emit(Op::Next(number_slot(letter))),
            Node::OpenDim(letter, kind) => self.act(Action::OpenDim(array_slot(letter, kind)), 0),
            Node::Dimension => self.act(Action::Dimension, -1),
            Node::Print(kind) => {
                if kind == Kind::Number {
                    self.allow_for_working(PRINTING);
                }
                self.act(Action::Print(kind), -1);
            }
            Node::At => self.act(Action::At, -2),
            Node::Tab => self.act(Action::Tab, -1),
            Node::Comma => self.act(Action::Comma, 0),
            Node::NewLine => self.act(Action::NewLine, 0),
            Node::Stream => self.act(Action::Stream, -1),
            Node::Colour(word) => self.act(Action::Colour(word), -1),
            Node::Arc => self.act(Action::Arc, -3),
            Node::OnErr(word) => self.act(Action::OnErr(word), 0),
            Node::ResetStream => self.act(Action::ResetStream, -1),
            Node::NoDevice(_) if self.compiler.layout.family == Family::Ts2068 => return Err(Error::INVALID_DEVICE),
            Node::NoDevice(word) => self.act(Action::NoDevice(word), 0),
            Node::Play(count) => self.act(Action::Play(count as u16), 0),
            Node::TapeName(word) => self.act(Action::TapeName(word), -1),
            Node::Tape(word, content) => self.act(Action::Tape(word, content), 0),
            _ => {}
        }
        Ok(())
    }

    fn variable(&mut self, name: &Name) {
        let parameter = self.parameter(name.letter, Kind::Number).filter(|_| name.rest.is_empty());
        let op = parameter.unwrap_or_else(|| Op::Variable(self.compiler.index.slot_of(name)));
        self.load(op);
    }

    /// Simple arithmetic never leaves the inner loop or opens another array, so it needs no list of pending subscripts.
    fn open_array(&mut self, letter: u8, rest: &[Item]) {
        use Operator::{Add, Multiply, Subtract};
        let is_simple = |node: &Node| {
            matches!(node, Node::Number(..) | Node::Variable(_) | Node::Binary(Add | Subtract | Multiply, _))
        };
        let mut others = rest.iter().map(|item| &item.node).filter(|node| !is_simple(node));
        self.simple_subscripts = match (others.next(), others.next()) {
            _ if self.compiler.code.is_plain => None,
            (Some(Node::Subscript(Follows::Close)), _) => Some(1),
            (Some(Node::Subscript(Follows::Comma)), Some(Node::Subscript(Follows::Close))) => Some(2),
            _ => None,
        };
        let slot = array_slot(letter, Kind::Number);
        self.emit(if self.simple_subscripts.is_some() { Op::FindArray(slot) } else { Op::OpenArray(slot) });
    }

    fn subscript(&mut self, follows: Follows, next: Option<&Item>) {
        let is_value = next.is_some_and(|item| item.node == Node::Element);
        match (self.simple_subscripts, follows) {
            (None, _) => self.consume(Op::Subscript(follows)),
            (Some(_), Follows::Comma) => self.consume(Op::Row),
            (Some(1), _) if is_value => self.apply(Op::Element),
            (Some(1), _) => self.consume(Op::TargetElement),
            (Some(_), _) if is_value => self.apply(Op::GridElement),
            (Some(_), _) => self.consume(Op::TargetGridElement),
        }
    }

    fn function(&mut self, word: Word) {
        match word {
            Word::Not => self.apply(Op::Not),
            Word::Int => self.apply(Op::Int),
            Word::Len => self.apply(Op::Length),
            Word::Abs => self.apply(Op::Abs),
            Word::Sgn => self.apply(Op::Sgn),
            Word::Code => self.apply(Op::Code),
            _ if is_series(word) => self.apply(Op::Series(word)),
            Word::Rnd => self.load(Op::Rnd),
            Word::Pi => self.load(Op::Pi),
            Word::Chr | Word::Val | Word::Peek => self.attempt(1, true, Action::Function(word)),
            Word::Inkey => self.attempt(0, true, Action::Function(word)),
            Word::Free => self.act(Action::Function(word), 1),
            Word::Point | Word::Attr | Word::Screen | Word::Stick => self.act(Action::Function(word), -1),
            _ => self.act(Action::Function(word), 0),
        }
    }

    fn binary(&mut self, operator: Operator, kind: Kind) {
        match (operator, kind) {
            (Operator::Compare(how), Kind::String) => self.operate(2, true, |left| Op::CompareStrings(how, left)),
            (Operator::And, Kind::String) => self.operate(2, true, Op::StringAnd),
            (_, Kind::String) => self.attempt(2, true, Action::Concatenate),
            (Operator::Power, _) => self.operate(2, true, Op::Power),
            (Operator::Add, _) => self.operate(2, true, Op::Add),
            (Operator::Subtract, _) => self.operate(2, true, Op::Subtract),
            (Operator::Multiply, _) => self.operate(2, true, Op::Multiply),
            (Operator::Divide, _) => self.operate(2, true, Op::Divide),
            (Operator::Compare(how), _) => self.operate(2, true, |left| Op::Compare(how, left)),
            (Operator::And, _) => self.operate(2, true, Op::And),
            (Operator::Or, _) => self.operate(2, true, Op::Or),
        }
    }

    fn open_call(&mut self, letter: u8, kind: Kind, next: Option<&Item>) -> Flow {
        let definition = self.compiler.program().find_definition(letter, kind).ok_or(Error::FN_WITHOUT_DEF)?;
        match (definition.parameters.is_empty(), next.is_some_and(|item| item.node == Node::CallFn)) {
            (true, false) => return Err(Error::PARAMETER),
            (false, true) => return Err(Error::NONSENSE),
            _ => self.calls.push((definition, 0)),
        }
        Ok(())
    }

    fn argument(&mut self, kind: Kind, follows: Follows) -> Flow {
        let (definition, done) = self.calls.last_mut().ok_or(Error::NONSENSE)?;
        let parameter = *definition.parameters.get(*done).filter(|it| it.kind == kind).ok_or(Error::PARAMETER)?;
        *done += 1;
        let wanted = if *done == definition.parameters.len() { Follows::Close } else { Follows::Comma };
        self.consume(Op::StoreParameter(parameter.value_at));
        if follows == wanted { Ok(()) } else { Err(Error::PARAMETER) }
    }

    fn fetch(&mut self, action: Action, place: &Place) {
        self.act(action, 1);
        self.assign(place);
    }

    fn assign(&mut self, place: &Place) {
        match place {
            Place::Number(name)
                if name.rest.is_empty()
                    && let Some(Op::Parameter(at)) = self.parameter(name.letter, Kind::Number) =>
            {
                self.consume(Op::StoreParameter(at))
            }
            Place::String(letter) if self.parameter(*letter, Kind::String).is_some() => {
                self.act(Action::AssignSlice, -1)
            }
            Place::Number(name) => {
                let slot = self.compiler.index.slot_of(name);
                self.consume(Op::Store(slot));
            }
            Place::Element => self.consume(Op::StoreElement),
            Place::String(letter) => self.act(Action::AssignString(array_slot(*letter, Kind::String)), -1),
            Place::Slice => self.act(Action::AssignSlice, -1),
        }
    }

    fn command(&mut self, word: Word) {
        match word {
            Word::GoTo => self.consume(Op::GoTo),
            Word::GoSub => self.consume(Op::GoSub),
            Word::Return => self.emit(Op::Return),
            Word::Spectrum => self.act(Action::Spectrum, 0),
            Word::Format => self.act(Action::Format, 0),
            Word::Cat => self.act(Action::Catalogue, 0),
            Word::Erase => self.act(Action::Erase, 0),
            Word::Poke => self.attempt(2, false, Action::Command(word)),
            _ => self.act(Action::Command(word), 0),
        }
        if matches!(word, Word::List | Word::Llist) {
            self.act(Action::ListLine, 0);
        }
    }
}

/// Whether a command does anything before it reads its operands.
fn has_preamble(word: Word, zx81: bool) -> bool {
    use Word::*;
    match word {
        Lprint | Llist => true,
        Print | List | Input | Plot | Draw | Circle | Ink | Paper | Flash | Bright | Inverse | Over => !zx81,
        _ => false,
    }
}

fn default_value(family: Family, value: u16) -> Number {
    let mut calculator = Calculator::new(family);
    match value {
        0 => calculator.constant(Constant::Zero),
        1 => calculator.constant(Constant::One),
        _ => calculator.integer(value),
    }
}
