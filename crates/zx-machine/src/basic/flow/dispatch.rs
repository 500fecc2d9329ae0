//! The inner loop: arithmetic, variables, strings, and jumps that have been made before.

use zx_board::Board;
use zx_float::{Calculator, Number};
use zx_model::Family;

use super::inner_loop::{InnerLoop, Progress};
use crate::basic::code::cache::Pc;
use crate::basic::code::op::{Op, REGISTERS};
use crate::basic::code::table::{count, with_table};
use crate::basic::control::Leave;
use crate::basic::cost::Cost;
use crate::basic::index::SlotId;
use crate::basic::state::Basic;
use crate::basic::workspace::strings;
use crate::memory::{BasicMemory, Text};
use crate::report::{Error, Flow};
use crate::shared::state::Shared;

/// Why the inner loop returned. The accumulator is never live then.
pub enum Exit {
    /// The operation just passed is an action.
    Act,
    /// The top value of the stack is for a variable that does not exist yet.
    Create(SlotId),
    Leave(Leave),
}

#[inline(always)]
pub fn run<const FAMILY: usize>(board: &mut Board, shared: &mut Shared, basic: &mut Basic) -> Flow<Exit> {
    let Shared { keyboard, steps, .. } = shared;
    let Board { memory, probe, .. } = board;
    let Basic { meter, code, index, control, pending, plain_ram_end, memo, .. } = basic;
    let vars = memory.word(InnerLoop::<FAMILY>::LAYOUT.vars);
    if vars != index.order.vars {
        index.order.follow(&mut index.slots, vars);
    }
    let mut calculator = Calculator::new(Family::ALL[FAMILY]);
    calculator.t_states = meter.work;
    let mut progress = Progress::new(code, control.registers.statement, *steps);
    // This keeps it in memory, which leaves the host's registers to what every operation needs.
    std::hint::black_box(&mut progress);
    let mut inner = InnerLoop::<FAMILY> {
        memory,
        progress: &mut progress,
        code,
        slots: &mut index.slots,
        order: &mut index.order,
        subscripts: &mut pending.subscripts,
        keyboard,
        memo,
        meter,
        plain_ram_end: *plain_ram_end,
        probe,
        calculator,
        pc: control.registers.pc as usize,
        top: Number::ZERO,
        registers: &mut [Number::ZERO; REGISTERS],
    };
    let exit = inner.interpret();
    inner.meter.work = inner.calculator.t_states;
    control.registers.pc = inner.pc as Pc;
    if inner.progress.steps > *steps {
        inner.note_position();
        *steps = inner.progress.steps;
        control.registers.statement = inner.progress.current.id;
    }
    exit
}

impl<const FAMILY: usize> InnerLoop<'_, FAMILY> {
    #[inline(always)]
    fn interpret(&mut self) -> Flow<Exit> {
        let ops = self.code.ops.as_slice();
        // This is what `Hold(_)` keeps within a superinstruction.
        let mut kept;
        macro_rules! held {
            (_) => {
                kept
            };
            ($register:tt) => {
                *self.register($register)
            };
        }
        macro_rules! binary {
            ($operation:ident, $left:tt) => {{
                let left = held!($left);
                self.top = self.$operation(left, self.top)?;
            }};
        }
        macro_rules! follow {
            ($link:ident, $how:expr) => {
                if !self.enter(self.progress.current.$link) {
                    return Ok(Exit::Leave($how));
                }
            };
        }
        macro_rules! jump {
            ($line:expr, $statement:expr) => {{
                let line = $line;
                if !self.jump(line, $statement) {
                    return Ok(Exit::Leave(Leave::Jump(line, $statement)));
                }
            }};
        }
        macro_rules! next {
            ($stepped:expr) => {
                match $stepped {
                    Some(name) => {
                        let place = u32::from_le_bytes(*self.memory.record(name as u16, 16));
                        jump!(place as u16, if Self::ZX81 { 0 } else { (place >> 16) as u8 })
                    }
                    None => follow!(next, Leave::End),
                }
            };
        }
        // The code of each plain or specialised operation.
        #[rustfmt::skip]
        macro_rules! step {
            (Spill(1, true)) => { self.spill_pair(kept) };
            (Spill($count:tt, $has_top:tt)) => { self.spill($count, $has_top) };
            (Push) => { self.push(self.top) };
            (Reload($count:tt)) => { self.reload($count) };
            (Fetch) => { held!(0) = self.pop() };
            (Hold($register:tt)) => { held!($register) = self.top };
            (Unhold($register:tt)) => { self.top = held!($register) };
            (Constant($value:tt)) => { self.top = $value.into() };
            (Variable($slot:tt)) => { self.top = self.value($slot)? };
            (Parameter($at:tt)) => { self.top = self.memory.number($at) };
            (StoreParameter($at:tt)) => { self.memory.set_number($at, self.top) };
            (Store($slot:tt)) => {
                if !self.store($slot, self.top) {
                    self.push(self.top);
                    return Ok(Exit::Create($slot));
                }
            };
            (TargetVariable($slot:tt, $name:tt)) => { self.aim_at_number($slot, $name) };

            (Add($left:tt)) => { binary!(add, $left) };
            (Subtract($left:tt)) => { binary!(subtract, $left) };
            (Multiply($left:tt)) => { binary!(multiply, $left) };
            (Divide($left:tt)) => { binary!(divide, $left) };
            (Power($left:tt)) => { binary!(power, $left) };
            (Compare($how:tt, $left:tt)) => {{
                let left = held!($left);
                self.top = Number::truth(Self::FAMILY, self.holds($how, left, self.top)?);
            }};
            (And($left:tt)) => { self.top = if self.top.is_zero() { Number::ZERO } else { held!($left) } };
            (Or($left:tt)) => {
                self.top = if self.top.is_zero() { held!($left) } else { Number::truth(Self::FAMILY, true) }
            };
            (Not) => { self.top = Number::truth(Self::FAMILY, self.top.is_zero()) };
            (Negate) => { self.top = self.calculator.negate(self.top) };
            (Int) => { self.top = self.int(self.top)? };
            (Abs) => { self.top = self.calculator.abs(self.top) };
            (Sgn) => { self.top = self.calculator.sgn(self.top) };
            (Pi) => { self.top = self.calculator.pi() };
            (Rnd) => { self.top = self.random() };
            (Series($word:tt)) => { self.top = self.series($word, self.top, Number::ZERO)? };

            (OpenArray($slot:tt)) => { self.open_array($slot)? };
            (Subscript($follows:tt)) => { self.subscript(self.top, $follows)? };
            (CloseArray) => { self.close_array().map(|at| self.load_element(at))? };
            (TargetInArray) => { self.close_array().map(|at| self.aim_at_element(at))? };
            (FindArray($slot:tt)) => { self.progress.array = self.search($slot)? };
            (Element) => { self.element().map(|at| self.load_element(at))? };
            (TargetElement) => { self.element().map(|at| self.aim_at_element(at))? };
            (Row) => { self.progress.row = self.row()? };
            (GridElement) => { self.grid_element().map(|at| self.load_element(at))? };
            (TargetGridElement) => { self.grid_element().map(|at| self.aim_at_element(at))? };
            (StoreElement) => { self.memory.set_field(self.memory.word(Self::LAYOUT.dest), 1, self.top) };

            (String($slot:tt)) => { self.top = self.string($slot)? };
            (TargetString($slot:tt)) => { self.aim_at_string($slot)? };
            (OpenString($slot:tt)) => { self.open_string($slot)? };
            (OpenSlice) => { self.open_slice(self.top.into()) };
            (Index($follows:tt)) => { self.top = self.index(self.top, $follows)?.into() };
            (SliceFromStart) => { self.slice_from_start()? };
            (SliceTo) => { self.top = self.slice_to(self.top)?.into() };
            (SliceToEnd) => { self.top = self.slice_to_end()?.into() };
            (TargetSlice) => { self.aim_at_slice(self.top.into()) };
            (Length) => { self.top = self.calculator.integer(Text::from(self.top).length) };
            (Code) => { self.top = self.first_code(self.top.into()) };
            (StringAnd($left:tt)) => { self.top = strings::and(held!($left), self.top) };
            (CompareStrings($how:tt, $left:tt)) => {{
                let left = Text::from(held!($left));
                let (holds, alike) = strings::compare(self.memory, $how, left, self.top.into());
                self.calculator.t_states += alike * self.cost(Cost::ByteCompared);
                self.top = Number::truth(Self::FAMILY, holds);
            }};

            (End) => { follow!(next, Leave::End) };
            (SkipLine) => { follow!(skip, Leave::Line) };
            (Branch) => { if self.top.is_zero() { step!(SkipLine) } else { follow!(next, Leave::Then) } };
            (Guard($cost:tt)) => {
                if self.top.is_zero() { step!(End) } else { self.calculator.t_states += u64::from($cost) }
            };
            (GoTo) => { jump!(self.line_number(self.top)?, 0) };
            (GoToLine($line:tt, $cost:tt)) => {{
                self.calculator.t_states += u64::from($cost);
                jump!($line, 0)
            }};
            (GoSub) => {{
                self.push_return();
                let line = self.line_number(self.top)?;
                self.test_stack()?;
                jump!(line, 0)
            }};
            (GoSubLine($line:tt, $cost:tt)) => {{
                self.push_return();
                self.calculator.t_states += u64::from($cost);
                self.test_stack()?;
                jump!($line, 0)
            }};
            (Return) => {{
                let (line, statement) = self.pop_return()?;
                jump!(line, statement)
            }};
            (Next($slot:tt)) => { next!(self.find_loop($slot).and_then(|name| self.step_loop(name))?) };
            (NextInteger($slot:tt)) => { next!(self.step_integer_loop($slot)?) };

            (Act($action:tt, $stack:tt)) => {{
                // Were this empty, its result would be made ready ahead of every operation.
                std::hint::black_box(());
                let _ = ($action, $stack);
                return Ok(Exit::Act);
            }};
        }
        // A fast path that fails has no kept value, so its `Spill` is always that of the registers.
        macro_rules! fall_back {
            (Spill($count:tt, $has_top:tt)) => { self.spill($count, $has_top) };
            ($op:ident $args:tt) => { step!($op $args) };
        }
        macro_rules! dispatch {
            (
                plain {$($(#[$_doc:meta])* $plain:ident $(($($plain_field:ident: $_plain_type:ty),*))?;)*}
                fused {$(
                    $fused:ident $(($($fused_field:ident: $_fused_type:ty),*))? =
                    [$($fused_op:ident $(($($fused_arg:tt)*))?),*];
                )*}
                specialised {$(
                    $special:ident($($special_field:ident: $_special_type:ty),*) =
                    [$special_first:ident $_first_args:tt $(, $passed:ident)*] $(if let $_folded:pat = $_fold:expr)?;
                )*}
                fast_paths {$(
                    $fast:ident $(($($fast_field:ident: $_fast_type:ty),*))? =
                    [$first:ident $first_args:tt $(, $skipped:ident $_args:tt)*]
                    $(then [$($then_op:ident $(($($then_arg:tt)*))?),*])? by $method:ident $arguments:tt;
                )*}
            ) => {
                loop {
                    let Some(op) = ops.get(self.pc) else { return Err(Error::NONSENSE) };
                    match *op {
                        $(Op::$plain $(($($plain_field),*))? => {
                            self.pc += 1;
                            step!($plain $(($($plain_field),*))?)
                        })*
                        $(Op::$fused $(($($fused_field),*))? => {$(
                            self.pc += 1;
                            step!($fused_op $(($($fused_arg)*))?);
                        )*})*
                        $(Op::$special($($special_field),*) => {
                            self.pc += count!($special_first $($passed)*);
                            step!($special($($special_field),*))
                        })*
                        $(Op::$fast $(($($fast_field),*))? => {
                            self.pc += 1;
                            if self.$method $arguments.is_some() {
                                self.pc += count!($($skipped)*);
                                $($(
                                    self.pc += 1;
                                    step!($then_op $(($($then_arg)*))?);
                                )*)?
                            } else {
                                fall_back!($first $first_args)
                            }
                        })*
                    }
                }
            };
        }
        with_table!(dispatch)
    }
}
