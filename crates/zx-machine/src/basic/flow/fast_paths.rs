//! The usual cases of some actions, done within the inner loop. Each takes its operands from the accumulator and the
//! registers. It leaves the same bytes and takes the same time as its plain operations, or else it changes nothing and
//! gives `None`. `tests/machine/plain.rs` checks that.

use zx_board::{Memory, RAM};
use zx_float::{Calculator, Number};
use zx_model::Family;
use zx_syntax::{Follows, Kind};

use super::inner_loop::InnerLoop;
use super::subscripts::slice;
use crate::basic::code::cache::Code;
use crate::basic::code::op::{Action, Held, Op};
use crate::basic::cost::Cost;
use crate::basic::index::{Order, Slot, SlotId, number_slot};
use crate::basic::meter::Meter;
use crate::basic::variables::arrays::Subscripts;
use crate::basic::variables::assign::{OLD_STRING_STACK, has_passed};
use crate::basic::workspace::room::{CALCULATOR_STACK, TIGHT};
use crate::memory::{BasicMemory, DISPATCHER, Layout, ROM_SWAPPER, Text, codes_zx81, sv, sv81};

/// More of the two stacks than the call of a lone literal takes.
const VAL_ROOM: u32 = 64;
const LONGEST_NUMBER: usize = 16;
/// The longest edit line, with the end of the variables before it, that an assignment moves in one piece.
const TAIL: usize = 16;

/// Whether a system variable may be out of date while the loop runs, or reading it is a look at the keys.
#[inline(always)]
fn is_lazy(family: Family, address: u16) -> bool {
    let within = |first: u16, length: u16| address.wrapping_sub(first) < length;
    match family {
        Family::Zx81 => within(sv81::PPC, 2) | within(sv81::CH_ADD, 21) | within(sv81::FRAMES, 2),
        Family::Spectrum | Family::Ts2068 => {
            (address <= sv::LAST_K) | within(sv::NSPPC, 4) | within(sv::NXTLIN, 18) | within(sv::FRAMES, 3)
        }
    }
}

/// The system variables that programs often POKE, and that only printing and the keyboard read.
#[inline(always)]
fn is_inert(family: Family, address: u16) -> bool {
    let within = |first: u16, length: u16| address.wrapping_sub(first) < length;
    !family.is_zx81() && (within(sv::CHARS, 2) | within(sv::UDG, 4) | within(sv::SCR_CT, 3) | (address == sv::FLAGS2))
}

/// Whether so many bytes fit with plenty to spare.
#[inline(always)]
fn has_ample_room(layout: &Layout, memory: &Memory, meter: &Meter, bytes: u32, stack: u32) -> bool {
    let stack = if layout.family == Family::Ts2068 { 0 } else { stack + meter.call_stack };
    i64::from(memory.room(layout, meter.stack_top)) - i64::from(stack) - i64::from(bytes) >= TIGHT.into()
}

impl<const FAMILY: usize> InnerLoop<'_, FAMILY> {
    /// As BC-SPACES, with `held` registers taken to be on the stack. Returns where the bytes start.
    #[inline(always)]
    fn reserve(&mut self, length: u32, held: Held, stack: u16) -> Option<u16> {
        let in_registers = 5 * u32::from(held);
        let stack = u32::from(stack) + CALCULATOR_STACK;
        if !has_ample_room(Self::LAYOUT, self.memory, self.meter, length + in_registers, stack) {
            return None;
        }
        let start = self.memory.word(Self::LAYOUT.stkbot);
        let end = self.memory.word(Self::LAYOUT.stkend);
        let stacked = end.checked_sub(start)?;
        let length = length as u16;
        if stacked > 0 {
            self.memory.copy(start, start.wrapping_add(length), stacked);
        }
        self.memory.set_word(Self::LAYOUT.stkbot, start.wrapping_add(length));
        self.memory.set_word(Self::LAYOUT.stkend, end.wrapping_add(length));
        self.calculator.t_states +=
            self.cost(Cost::Reserve) + self.cost(Cost::ByteMoved) * (u64::from(stacked) + u64::from(in_registers));
        self.end_budget();
        Some(start)
    }

    #[inline(always)]
    pub fn chr(&mut self, held: Held, stack: u16) -> Option<()> {
        let mut rounding = Calculator::new(Self::FAMILY);
        let code = u8::try_from(Self::rounded(&mut rounding, self.top)).ok()?;
        let start = self.reserve(1, held, stack)?;
        self.memory.set(start, code);
        self.calculator.t_states += rounding.t_states;
        self.top = Text { start, length: 1 }.stacked_after(code);
        Some(())
    }

    /// The last of the `held` registers has the left operand.
    #[inline(always)]
    pub fn concatenate(&mut self, held: Held, stack: u16) -> Option<()> {
        let first = *self.register(held - 1);
        let left = Text::from(first);
        let right = Text::from(self.top);
        let length = left.length.checked_add(right.length)?;
        let start = self.reserve(length.into(), held - 1, stack)?;
        self.memory.copy(left.start, start, left.length);
        self.memory.copy(right.start, start.wrapping_add(left.length), right.length);
        self.calculator.t_states += self.meter.cost_of_move(Self::FAMILY, start, length);
        self.top = Text { start, length }.stacked_after(first.to_parts().0);
        Some(())
    }

    /// Does VAL of a number with no sign, spaces or exponent.
    #[inline(always)]
    pub fn val(&mut self, held: Held, stack: u16) -> Option<()> {
        let text = Text::from(self.top);
        let (value, t_states) = plain_number::<FAMILY>(self.memory.bytes(text.start, text.length))?;
        let length = u32::from(text.length);
        let saved = if self.memory.byte(text.start) == b'.' { self.cost(Cost::SavedByPoint) } else { 0 };
        let bytes = length + 5 * u32::from(held);
        if !has_ample_room(Self::LAYOUT, self.memory, self.meter, bytes, u32::from(stack) + VAL_ROOM) {
            return None;
        }
        // The ROM makes a copy with a hidden number and an ENTER, and then calls that.
        self.reserve(length + 7, held, stack)?;
        self.calculator.t_states += t_states
            + self.cost(Cost::Literal)
            + self.cost(Cost::CheckedLiteral)
            + self.cost(Cost::MakeRoom)
            + (self.cost(Cost::Digit) + self.cost(Cost::ValByte)) * u64::from(length)
            - saved;
        self.top = value;
        Some(())
    }

    /// Reads an item of DATA that is a literal, and has been read before.
    #[inline(always)]
    pub fn read(&mut self, kind: Kind) -> Option<()> {
        let (value, end, cost) = next_literal(self.code, self.memory, kind)?;
        if !has_ample_room(Self::LAYOUT, self.memory, self.meter, 0, VAL_ROOM) {
            return None;
        }
        self.memory.set_word(sv::DATADD, end);
        self.calculator.t_states += u64::from(cost);
        self.top = value;
        Some(())
    }

    /// Does INKEY$ while no key is down or due.
    #[inline(always)]
    pub fn inkey(&mut self) -> Option<()> {
        if !self.keyboard.look_at_nothing(self.progress.steps) {
            return None;
        }
        self.top = Text::default().into();
        Some(())
    }

    #[inline(always)]
    pub fn peek(&mut self) -> Option<()> {
        let mut calculator = self.calculator;
        let address = u16::try_from(Self::rounded(&mut calculator, self.top)).ok()?;
        let is_lazy = Self::LAYOUT.is_system_variable(address) && is_lazy(Self::FAMILY, address);
        let is_echo = if Self::ZX81 { u32::from(address) >= self.plain_ram_end } else { self.memory.has_twins() };
        let routines = if Self::FAMILY == Family::Ts2068 { DISPATCHER } else { ROM_SWAPPER };
        let may_be_blank = !Self::ZX81 && routines.contains(&address) && self.memory.byte(routines.start) == 0;
        if address < RAM || is_lazy || is_echo || may_be_blank || !self.probe.watches.is_empty() {
            return None;
        }
        self.calculator = calculator;
        self.top = self.calculator.integer(self.memory.byte(address).into());
        Some(())
    }

    /// Does POKE into a byte that no cache relies on.
    #[inline(always)]
    pub fn poke(&mut self) -> Option<()> {
        let mut calculator = self.calculator;
        let value = u8::try_from(Self::rounded(&mut calculator, self.top)).ok()?;
        let address = u16::try_from(Self::rounded(&mut calculator, self.registers[0])).ok()?;
        let is_system = Self::LAYOUT.is_system_variable(address) && !is_inert(Self::FAMILY, address);
        let is_variable = (self.order.vars..self.memory.word(Self::LAYOUT.e_line)).contains(&address);
        if is_system
            || is_variable
            || address < RAM
            || u32::from(address) >= self.plain_ram_end
            || self.code.relies_on(address)
            || !self.probe.watches.is_empty()
        {
            return None;
        }
        if let Some(marks) = &mut self.probe.marks {
            marks.note(address, self.memory.byte(address) != value);
        }
        self.memory.set(address, value);
        self.calculator = calculator;
        Some(())
    }

    /// Does FOR where the variable has been a loop's before, and the loop does run.
    #[inline(always)]
    pub fn begin_loop(&mut self, letter: u8) -> Option<()> {
        let [value, limit, ..] = *self.registers;
        let step = self.top;
        let slot = self.slots[usize::from(number_slot(letter))];
        let name = slot.address;
        let mut calculator = self.calculator;
        if slot.is_missing()
            || self.memory.byte(name) & 0x80 == 0
            || has_passed(&mut calculator, value, limit, step).ok()?
        {
            return None;
        }
        self.calculator.t_states = calculator.t_states + u64::from(slot.cost);
        self.note_position();
        self.memory.set_field(name, 1, value);
        self.memory.set_field(name, 6, limit);
        self.memory.set_field(name, 11, step);
        self.memory.set_word(name.wrapping_add(16), self.memory.word(Self::LAYOUT.ppc).wrapping_add(Self::ZX81.into()));
        if !Self::ZX81 {
            self.memory.set(name.wrapping_add(18), self.memory.byte(sv::SUBPPC).wrapping_add(1));
        }
        Some(())
    }

    /// Assigns to a string that exists, as the last thing that a statement of the program does.
    #[inline(always)]
    pub fn assign_string(&mut self, slot: SlotId) -> Option<()> {
        let cost = replace_string::<FAMILY>(self.memory, self.meter, self.slots, self.order, slot, self.top.into())?;
        self.calculator.t_states += u64::from(cost);
        self.end_budget();
        Some(())
    }

    /// Takes one character of a string that is no array, or starts a slice of it, at the value of a variable.
    #[inline(always)]
    pub fn start_slice(&mut self, string: SlotId, index: SlotId, follows: Follows) -> Option<()> {
        let string = self.slots[usize::from(string)];
        let index = self.slots[usize::from(index)];
        if string.is_missing() || index.is_missing() || self.memory.byte(string.address) & 0x80 != 0 {
            return None;
        }
        let text = self.memory.whole_string(string.address)?;
        let mut calculator = self.calculator;
        let from = u16::try_from(Self::rounded(&mut calculator, self.memory.field(index.address, 1))).ok()?;
        match follows {
            Follows::To => self.subscripts.push(Subscripts { text, from, ..Subscripts::default() }),
            Follows::Close => self.top = slice(text, from, from).ok()?.into(),
            _ => return None,
        }
        self.calculator.t_states = calculator.t_states + u64::from(string.cost) + u64::from(index.cost);
        Some(())
    }
}

/// The value, and the ROM's time in reading it.
#[inline(never)]
fn plain_number<const FAMILY: usize>(codes: &[u8]) -> Option<(Number, u64)> {
    let family = Family::ALL[FAMILY];
    let mut ascii = [0; LONGEST_NUMBER];
    let mut points = 0;
    let ascii = ascii.get_mut(..codes.len())?;
    for (shown, &code) in ascii.iter_mut().zip(codes) {
        *shown = match (family.is_zx81(), code) {
            (true, codes_zx81::POINT) | (false, b'.') => b'.',
            (true, codes_zx81::ZERO..=codes_zx81::NINE) => code - codes_zx81::ZERO + b'0',
            (false, b'0'..=b'9') => code,
            _ => return None,
        };
        points += usize::from(*shown == b'.');
    }
    if points > 1 || !ascii.last()?.is_ascii_digit() {
        return None;
    }
    let mut calculator = Calculator::new(family);
    let value = calculator.read_decimal(ascii).ok()?;
    Some((value, calculator.t_states))
}

/// The next item of DATA, where it ends, and the ROM's time in finding and reading it.
#[inline(never)]
fn next_literal(code: &Code, memory: &Memory, kind: Kind) -> Option<(Number, u16, u32)> {
    let after = memory.word(sv::DATADD);
    let (before, search) = if memory.byte(after) == b',' { (after, 0) } else { *code.next_data.get(&after)? };
    let item = before.wrapping_add(1);
    let routine = code.routines.get(&item).filter(|routine| routine.kind == Some(kind))?;
    let ops = &code.ops[routine.pc as usize..];
    let first @ Op::PushConstant(value) = ops[0] else { return None };
    let is_alone = matches!(ops[first.length()], Op::Act(Action::Return, _));
    is_alone.then_some((value, item.wrapping_add(routine.length), search + routine.cost))
}

/// The ROM moves the workspace up and then down again. The statement ends here, so nothing can look at that, and only
/// the later variables and the edit line need move. Returns the ROM's time.
#[inline(never)]
fn replace_string<const FAMILY: usize>(
    memory: &mut Memory,
    meter: &Meter,
    slots: &mut [Slot],
    order: &mut Order,
    slot: SlotId,
    Text { start, length }: Text,
) -> Option<u32> {
    let layout = InnerLoop::<FAMILY>::LAYOUT;
    let [vars, e_line, workspace, top] =
        [layout.vars, layout.e_line, layout.worksp, layout.stkend].map(|it| memory.word(it));
    let old = slots[usize::from(slot)].address;
    let end = e_line.checked_sub(1)?;
    let size = length.checked_add(3)?;
    let old_size = memory.word_at(old, 1).checked_add(3)?;
    let after = old.checked_add(old_size)?;
    let stack = OLD_STRING_STACK + if layout.family.is_zx81() { 2 } else { 0 };
    let is_in_order = (vars >= RAM) & (vars <= old) & (after <= end) & (end < workspace) & (workspace <= top);
    if order.is_irregular
        || !is_in_order
        || memory.byte(old) & 0x80 != 0
        || usize::from(workspace - end) > TAIL
        || !has_ample_room(layout, memory, meter, size.into(), stack)
        || !memory.is_ram(top + size + TAIL as u16)
    {
        return None;
    }
    if after == end && size == old_size {
        memory.copy(start, old + 3, length);
    } else {
        let tail = *memory.record::<TAIL>(end, 0);
        let new = end - old_size;
        let mut source = start;
        if after < end {
            if (old..end).contains(&start) {
                memory.copy(start, top, length);
                source = top;
            }
            memory.copy(after, old, end - after);
        }
        memory.copy(source, new + 3, length);
        *memory.record_mut(new, 0) = [slot as u8, length as u8, (length >> 8) as u8];
        *memory.record_mut(new + size, 0) = tail;
        order.move_to_end(slots, slot, old_size, size, meter.costs[Cost::StringPassed]);
    }
    let moved = |pointer: u16| {
        let raised = pointer.wrapping_add(if pointer > end { size } else { 0 });
        raised.wrapping_sub(if raised > old { old_size } else { 0 })
    };
    if layout.family.is_zx81() {
        memory.map_words::<{ 2 * 9 }>(sv81::D_FILE, moved);
    } else {
        // The host stalls on one wide read of words that it has just written singly, so those are moved singly.
        memory.set_word(sv::DEST, moved(start.wrapping_add(length).wrapping_sub(1)));
        memory.map_words::<{ 2 * 8 }>(sv::CHANS, moved);
        for at in [sv::X_PTR, sv::WORKSP, sv::STKBOT, sv::STKEND] {
            memory.map_words::<2>(at, moved);
        }
    }

    let fixed = [Cost::MakeRoom, Cost::NewVariable, Cost::AssignString, Cost::Reclaim].map(|cost| meter.costs[cost]);
    let moves = meter.cost_of_move(layout.family, end, top - end + 1)
        + meter.cost_of_move(layout.family, end, length)
        + meter.cost_of_move(layout.family, old, top + size - after + 1);
    Some(fixed.iter().sum::<u32>() + meter.costs[Cost::ByteReclaimed] * u32::from(old_size) + moves as u32)
}
