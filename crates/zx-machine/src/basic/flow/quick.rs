//! The inner loop: arithmetic, variables, strings, and jumps that have been made before.

use zx_board::Memory;
use zx_float::{Calculator, Comparison, Number};
use zx_model::Family;
use zx_syntax::Word;

use super::course::Course;
use crate::basic::code::cache::{Code, Pc};
use crate::basic::code::memo::Memo;
use crate::basic::code::op::{Op, REGISTERS};
use crate::basic::control::Leave;
use crate::basic::cost::Cost;
use crate::basic::index::{Order, Slot};
use crate::basic::meter::Meter;
use crate::basic::state::Basic;
use crate::basic::variables::arrays::Subscripts;
use crate::basic::workspace::strings;
use crate::keyboard::source::Keyboard;
use crate::memory::layout::Layout;
use crate::memory::values::{BasicMemory, Text};
use crate::report::{Error, Flow};
use crate::shared::state::Shared;

/// Why the inner loop returned. The accumulator is never live then.
pub enum Exit {
    /// The operation just passed is an action, or stores a variable that does not exist yet.
    Act,
    Leave(Leave),
}

#[inline(always)]
pub fn run<const FAMILY: usize>(memory: &mut Memory, shared: &mut Shared, basic: &mut Basic) -> Flow<Exit> {
    let Shared { keyboard, steps, .. } = shared;
    let Basic { meter, code, index, control, pending, plain_ram_end, memo, .. } = basic;
    let vars = memory.word(Quick::<FAMILY>::LAYOUT.vars);
    if vars != index.order.vars {
        index.order.follow(&mut index.slots, vars);
    }
    let mut calculator = Calculator::new(Family::ALL[FAMILY]);
    calculator.t_states = meter.work;
    let mut course = Course::new(code, control.registers.statement, *steps);
    // Left in memory, it leaves the host's registers to what every operation needs.
    std::hint::black_box(&mut course);
    let mut quick = Quick::<FAMILY> {
        memory,
        course: &mut course,
        code,
        slots: &mut index.slots,
        order: &mut index.order,
        subscripts: &mut pending.subscripts,
        keyboard,
        memo,
        meter,
        plain_ram_end: *plain_ram_end,
        calculator,
        coming: code.ops[control.registers.pc as usize..].iter(),
    };
    let exit = quick.interpret();
    (quick.meter.work, control.registers.pc) = (quick.calculator.t_states, (code.ops.len() - quick.coming.len()) as Pc);
    if quick.steps() > *steps {
        quick.note_position();
        (*steps, control.registers.statement) = (quick.steps(), quick.course.current.id);
    }
    exit
}

pub struct Quick<'a, const FAMILY: usize> {
    pub memory: &'a mut Memory,
    pub code: &'a Code,
    pub course: &'a mut Course<'a>,
    pub slots: &'a mut [Slot],
    pub order: &'a mut Order,
    pub subscripts: &'a mut Vec<Subscripts>,
    pub keyboard: &'a mut Keyboard,
    pub memo: &'a mut Memo,
    /// Its work is as it was when the loop began.
    pub meter: &'a mut Meter,
    pub plain_ram_end: u32,
    /// Its count of T-states is the clock's work.
    pub calculator: Calculator,
    pub coming: std::slice::Iter<'a, Op>,
}

impl<'a, const FAMILY: usize> Quick<'a, FAMILY> {
    pub const FAMILY: Family = Family::ALL[FAMILY];
    pub const LAYOUT: &'static Layout = Layout::of(Self::FAMILY);
    pub const ZX81: bool = Self::FAMILY.is_zx81();

    #[inline(always)]
    fn interpret(&mut self) -> Flow<Exit> {
        let (mut top, mut registers) = (Number::ZERO, [Number::ZERO; REGISTERS]);
        macro_rules! held {
            ($number:expr) => {
                registers[usize::from($number) % REGISTERS]
            };
        }
        // Passes over the action that a short cut has stood in for.
        macro_rules! attempt {
            (top = $result:expr) => {
                if let Some(result) = $result {
                    top = result.into();
                    self.pass(3);
                }
            };
            ($done:expr) => {
                if $done.is_some() {
                    self.pass(2);
                }
            };
        }
        // Clearing the accumulator tells the compiler that it need not be carried into the next statement.
        macro_rules! follow {
            ($link:ident, $how:expr) => {{
                if !self.enter(self.course.current.$link) {
                    return Ok(Exit::Leave($how));
                }
                top = Number::ZERO;
            }};
        }
        macro_rules! jump {
            ($target:expr) => {{
                let (line, statement) = $target;
                if !self.jump(line, statement) {
                    return Ok(Exit::Leave(Leave::Jump(line, statement)));
                }
                top = Number::ZERO;
            }};
        }
        macro_rules! binary {
            ($operation:ident, $left:expr, $right:expr) => {{
                let (left, right) = ($left, $right);
                top = self.$operation(left, right)?
            }};
        }
        macro_rules! branch {
            ($how:expr, $left:expr, $right:expr) => {{
                let (left, right) = ($left, $right);
                branch!(self.holds($how, left, right)?)
            }};
            ($holds:expr) => {
                if $holds { follow!(next, Leave::Then) } else { follow!(skip, Leave::Line) }
            };
        }
        // Holds the accumulator, works out the first operation of a run, and passes on to the second.
        macro_rules! lead {
            ($held:expr, $first:expr) => {{
                held!($held) = top;
                lead!($first)
            }};
            ($first:expr) => {{
                let value = $first;
                self.pass(1);
                value
            }};
        }
        macro_rules! store_and_end {
            ($slot:expr, $value:expr) => {{
                top = $value;
                if !self.store($slot, top) {
                    self.push(top);
                    return Ok(Exit::Act);
                }
                follow!(next, Leave::End)
            }};
        }
        loop {
            let Some(op) = self.coming.next() else { return Err(Error::NONSENSE) };
            match *op {
                Op::Spill(count, has_top) => {
                    (0..count).for_each(|number| self.push(held!(number)));
                    if has_top {
                        self.push(top);
                    }
                }
                Op::Push => self.push(top),
                Op::Reload(count) => {
                    top = self.pop();
                    (0..count).rev().for_each(|number| held!(number) = self.pop());
                }
                Op::Fetch => registers[0] = self.pop(),
                Op::Hold(number) => held!(number) = top,
                Op::Unhold(number) => top = held!(number),
                Op::Constant(value) => top = value,
                Op::Variable(slot) => top = self.value(slot)?,
                Op::Parameter(at) => top = self.memory.number(at),
                Op::HoldConstant(number, value) => held!(number) = std::mem::replace(&mut top, value),
                Op::HoldVariable(number, slot) => held!(number) = std::mem::replace(&mut top, self.value(slot)?),
                Op::PushConstant(value) => self.push(value),
                Op::PushVariable(slot) => self.value(slot).map(|value| self.push(value))?,

                Op::Add(left) => binary!(add, held!(left), top),
                Op::VariablePlus(slot, value) => binary!(add, self.value(slot)?, value),
                Op::VariableMinus(slot, value) => binary!(subtract, self.value(slot)?, value),
                Op::AddConstant(value) => binary!(add, top, value),
                Op::AddVariable(slot) => binary!(add, top, self.value(slot)?),
                Op::Subtract(left) => binary!(subtract, held!(left), top),
                Op::SubtractConstant(value) => binary!(subtract, top, value),
                Op::SubtractVariable(slot) => binary!(subtract, top, self.value(slot)?),
                Op::Multiply(left) => binary!(multiply, held!(left), top),
                Op::MultiplyConstant(value) => binary!(multiply, top, value),
                Op::MultiplyVariable(slot) => binary!(multiply, top, self.value(slot)?),
                Op::Divide(left) => binary!(divide, held!(left), top),
                Op::DivideConstant(value) => binary!(divide, top, value),
                Op::DivideVariable(slot) => binary!(divide, top, self.value(slot)?),
                Op::Compare(how, left) => top = self.compare(how, held!(left), top)?,
                Op::CompareConstant(how, value) => top = self.compare(how, top, value)?,
                Op::CompareVariable(how, slot) => {
                    let right = self.value(slot)?;
                    top = self.compare(how, top, right)?;
                }
                Op::And(left) => top = if top.is_zero() { Number::ZERO } else { held!(left) },
                Op::Or(left) => top = if top.is_zero() { held!(left) } else { Number::truth(Self::FAMILY, true) },
                Op::Not => top = Number::truth(Self::FAMILY, top.is_zero()),
                Op::Negate => top = self.calculator.negate(top),
                Op::Int => top = self.int(top)?,
                Op::Abs => top = self.calculator.abs(top),
                Op::Sgn => top = self.calculator.sgn(top),
                Op::Pi => top = self.calculator.pi(),
                Op::Rnd => {
                    let seed;
                    (seed, top) = self.calculator.random(self.memory.word(Self::LAYOUT.seed));
                    self.memory.set_word(Self::LAYOUT.seed, seed);
                }

                Op::Element(slot) => top = self.element(slot, top).map(|at| self.memory.field(at as u16, 1))?,
                Op::ElementAt(slot, index) => {
                    let index = self.value(index)?;
                    top = self.element(slot, index).map(|at| self.memory.field(at as u16, 1))?;
                }
                Op::TargetElement(slot) => {
                    self.element(slot, top).map(|at| self.memory.set_word(Self::LAYOUT.dest, at as u16))?
                }
                Op::TargetElementAt(slot, index) => {
                    let index = self.value(index)?;
                    self.element(slot, index).map(|at| self.memory.set_word(Self::LAYOUT.dest, at as u16))?;
                }
                Op::GridElement(slot, row, is_target) => {
                    let at = self.grid_element(slot, held!(row), top)? as u16;
                    if is_target { self.memory.set_word(Self::LAYOUT.dest, at) } else { top = self.memory.field(at, 1) }
                }
                Op::OpenArray(slot) => self.open_array(slot)?,
                Op::Subscript(follows) => self.subscript(top, follows)?,
                Op::CloseArray => top = self.close_array().map(|at| self.memory.number(at))?,
                Op::TargetInArray => {
                    self.close_array().map(|at| self.memory.set_word(Self::LAYOUT.dest, at.wrapping_sub(1)))?
                }
                Op::OpenString(slot) => self.open_string(slot)?,
                Op::OpenSlice => self.open_slice(top.into()),
                Op::Index(follows) => top = self.index(top, follows)?.into(),
                Op::SliceFromStart => self.slice_from_start()?,
                Op::SliceTo => top = self.slice_to(top)?.into(),
                Op::SliceToEnd => top = self.slice_to_end()?.into(),
                Op::TargetSlice => self.aim_at_slice(top.into()),
                Op::StoreConstantInElementAndEnd(value) => {
                    self.memory.set_field(self.memory.word(Self::LAYOUT.dest), 1, value);
                    follow!(next, Leave::End);
                }
                Op::StoreElement => self.memory.set_field(self.memory.word(Self::LAYOUT.dest), 1, top),
                Op::StoreElementAndEnd => {
                    self.memory.set_field(self.memory.word(Self::LAYOUT.dest), 1, top);
                    follow!(next, Leave::End);
                }
                Op::StoreAndEnd(slot) => store_and_end!(slot, top),
                Op::Store(slot) if self.store(slot, top) => {}
                Op::Store(_) => {
                    self.push(top);
                    return Ok(Exit::Act);
                }
                Op::TargetVariable(slot, name) => self.aim_at_number(slot, name),
                Op::String(slot) => top = self.string(slot)?,
                Op::TargetString(slot) => self.aim_at_string(slot)?,
                Op::Length => top = self.calculator.integer(Text::from(top).length),
                Op::Code => {
                    let Text { start, length } = top.into();
                    top = self.calculator.integer(if length == 0 { 0 } else { self.memory.byte(start).into() });
                }
                Op::StringAnd(left) => top = strings::and(held!(left), top),
                Op::CompareStrings(how, left, cost) => {
                    top = Number::truth(Self::FAMILY, self.strings_hold(how, held!(left).into(), top.into(), cost))
                }
                Op::CompareText(how, text, cost) => {
                    top = Number::truth(Self::FAMILY, self.strings_hold(how, top.into(), text, cost))
                }
                Op::Series(word) => top = self.series(word, top, Number::ZERO)?,
                Op::Power(left) => top = self.series(Word::Power, held!(left), top)?,
                Op::StoreParameter(at) => self.memory.set_number(at, top),

                Op::LeadSum(held, a, b) => binary!(add, lead!(held, self.value(a)?), self.value(b)?),
                Op::LeadProduct(held, a, b) => binary!(multiply, lead!(held, self.value(a)?), self.value(b)?),
                Op::LeadPlus(held, a, b) => binary!(add, lead!(held, self.value(a)?), b),
                Op::LeadMinus(held, a, b) => binary!(subtract, lead!(held, self.value(a)?), b),
                Op::LeadOver(held, a, b) => binary!(divide, lead!(held, self.value(a)?), b),
                Op::LeadCompare(held, how, a, b) => {
                    let a = lead!(held, self.value(a)?);
                    top = self.compare(how, a, b)?;
                }
                Op::LeadScaled(held, a, b) => binary!(multiply, lead!(held, a), self.value(b)?),
                Op::LeadIf(how, a, b) => branch!(how, lead!(self.value(a)?), self.value(b)?),
                Op::LeadStoreElement(a) => {
                    let value = lead!(self.value(a)?);
                    self.memory.set_field(self.memory.word(Self::LAYOUT.dest), 1, value);
                    follow!(next, Leave::End);
                }
                Op::LeadCopy(a, b) => store_and_end!(b, lead!(self.value(a)?)),
                Op::LeadCount(a, step, b) => {
                    binary!(add, self.value(a)?, step);
                    store_and_end!(b, lead!(top));
                }
                Op::LeadTotal(a, b) => {
                    binary!(add, top, self.value(a)?);
                    store_and_end!(b, lead!(top));
                }
                Op::LeadIndex(a, b, follows) => match self.simple_string(a) {
                    Some(text) => {
                        self.pass(1);
                        let index = lead!(self.value(b)?);
                        top = self.start_slice(text, index, follows)?.into();
                    }
                    None => self.open_string(a)?,
                },
                Op::LeadString(held, a) => {
                    lead!(held, ());
                    top = self.string(a)?;
                }
                Op::LeadIfString(how, a, cost) => {
                    let (left, right) = (lead!(top), lead!(self.string(a)?));
                    branch!(self.strings_hold(how, left.into(), right.into(), cost))
                }
                Op::LeadAssign(a) if self.assign_string(a, top.into()).is_some() => {
                    self.pass(3);
                    follow!(next, Leave::End);
                }
                Op::LeadIfKey(how, text) if self.inkey().is_some() => {
                    self.pass(4);
                    branch!(self.strings_hold(how, Text::default(), text, 0))
                }
                Op::LeadAssign(_) | Op::LeadIfKey(..) => {}
                Op::LeadGridSum(a, row, left) => {
                    let at = lead!(self.grid_element(a, held!(row), top)?) as u16;
                    binary!(add, held!(left), self.memory.field(at, 1));
                }

                Op::End => follow!(next, Leave::End),
                Op::SkipLine => follow!(skip, Leave::Line),
                Op::Branch if top.is_zero() => follow!(skip, Leave::Line),
                Op::Branch => follow!(next, Leave::Then),
                Op::If(how, left) => branch!(how, held!(left), top),
                Op::IfVariableIs(how, slot, value) => branch!(how, self.value(slot)?, value),
                Op::IfConstant(how, value) => branch!(how, top, value),
                Op::IfVariable(how, slot) => branch!(how, top, self.value(slot)?),
                Op::IfBoth(left) => branch!(!top.is_zero() && !held!(left).is_zero()),
                Op::IfEither(left) => branch!(!top.is_zero() || !held!(left).is_zero()),
                Op::IfStrings(how, left, cost) => branch!(self.strings_hold(how, held!(left).into(), top.into(), cost)),
                Op::IfText(how, text, cost) => branch!(self.strings_hold(how, top.into(), text, cost)),
                Op::IfStringIs(how, slot, text, cost) => {
                    let left = self.string(slot)?.into();
                    branch!(self.strings_hold(how, left, text, cost))
                }
                Op::Guard(_) if top.is_zero() => follow!(next, Leave::End),
                Op::Guard(cost) => self.calculator.t_states += u64::from(cost),
                Op::GoTo => jump!((self.line_number(top)?, 0)),
                Op::GoToLine(line) => jump!((line, 0)),
                Op::GoSub => {
                    self.push_return();
                    let line = self.line_number(top)?;
                    jump!((self.test_stack(line)?, 0));
                }
                Op::GoSubLine(line) => {
                    self.push_return();
                    jump!((self.test_stack(line)?, 0));
                }
                Op::Return => jump!(self.pop_return()?),
                Op::Next(slot) => match self.next(slot)? {
                    Some(name) => {
                        let place = u32::from_le_bytes(*self.memory.record(name as u16, 16));
                        jump!((place as u16, if Self::ZX81 { 0 } else { (place >> 16) as u8 }))
                    }
                    None => follow!(next, Leave::End),
                },

                Op::Chr(held, stack) => attempt!(top = self.chr(top, held, stack)),
                Op::Inkey => attempt!(top = self.inkey()),
                Op::Peek => attempt!(top = self.peek(top)),
                Op::Concatenate(left, stack) => {
                    attempt!(top = self.concatenate(held!(left), top.into(), left, stack))
                }
                Op::Val(held, stack) => attempt!(top = self.val(top.into(), held, stack)),
                Op::Read(kind) => attempt!(top = self.read(kind)),
                Op::Poke => attempt!(self.poke(registers[0], top)),
                Op::For(letter) => attempt!(self.begin_loop(letter, registers[0], registers[1], top)),
                Op::AssignString(slot) => attempt!(self.assign_string(slot, top.into())),

                Op::Act(..) => {
                    // Were this arm empty, its result would be made ready ahead of every operation.
                    std::hint::black_box(());
                    return Ok(Exit::Act);
                }
            }
        }
    }

    /// Passes operations whose work has been done.
    #[inline(always)]
    fn pass(&mut self, count: usize) {
        self.coming = self.coming.as_slice()[count..].iter();
    }

    #[inline(always)]
    pub fn cost(&self, cost: Cost) -> u64 {
        self.meter.costs[cost].into()
    }

    #[inline(always)]
    fn compare(&mut self, how: Comparison, left: Number, right: Number) -> Flow<Number> {
        Ok(Number::truth(Self::FAMILY, self.holds(how, left, right)?))
    }

    /// `cost` is that of each pair of bytes that are alike.
    #[inline(always)]
    fn strings_hold(&mut self, how: Comparison, left: Text, right: Text, cost: u32) -> bool {
        let (holds, alike) = strings::compare(self.memory, how, left, right);
        self.calculator.t_states += alike * u64::from(cost);
        holds
    }
}
