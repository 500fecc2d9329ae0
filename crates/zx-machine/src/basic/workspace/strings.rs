//! String literals and operators.

use std::cmp::Ordering;

use zx_board::Memory;
use zx_float::{Comparison, Number};

use super::room::Workspace;
use crate::basic::cost::Cost;
use crate::memory::Text;
use crate::report::Flow;

impl Workspace<'_> {
    #[inline(never)]
    pub fn push_literal(&mut self, text: Text, doubled: bool) -> Flow {
        let next = self.memory.byte_at(text.start, text.length.wrapping_add(1));
        if !doubled {
            self.push(text.stacked_after(next));
            return Ok(());
        }
        let mut single = Vec::new();
        let mut codes = self.map().text(text).iter();
        while let Some(&code) = codes.next() {
            single.push(code);
            if code == b'"' {
                codes.next();
            }
        }
        // The ROM copies the closing quote too.
        single.push(b'"');
        let copy = self.reserve(single.len())?;
        self.memory.write(copy.start, &single);
        self.push(Text { length: copy.length - 1, ..copy }.stacked_after(next));
        Ok(())
    }

    #[inline(never)]
    pub fn concatenate(&mut self) -> Flow {
        let right = self.pop_text();
        let first = self.pop();
        let left = Text::from(first);
        let both = self.reserve(usize::from(left.length) + usize::from(right.length))?;
        self.memory.copy(left.start, both.start, left.length);
        self.memory.copy(right.start, both.start.wrapping_add(left.length), right.length);
        self.meter.charge_move(both.start, both.length);
        self.push(both.stacked_after(first.to_parts().0));
        Ok(())
    }

    pub fn string_and(&mut self) -> Flow {
        let condition = self.pop();
        let text = self.pop();
        self.push(and(text, condition));
        Ok(())
    }

    pub fn compare_strings(&mut self, how: Comparison) {
        let right = self.pop_text();
        let left = self.pop_text();
        let (holds, alike) = compare(self.memory, how, left, right);
        self.meter.charge_each(Cost::ByteCompared, alike);
        self.push(Number::truth(self.layout.family, holds));
    }
}

#[inline(always)]
pub fn and(string: Number, condition: Number) -> Number {
    if condition.is_zero() { Text { length: 0, ..string.into() }.stacked_after(string.to_parts().0) } else { string }
}

/// Whether the comparison holds, and how many bytes are alike at the start.
#[inline(always)]
pub fn compare(memory: &Memory, how: Comparison, left: Text, right: Text) -> (bool, u64) {
    // Nearly always the first characters decide, or the lack of one.
    let first = |text: Text| if text.length == 0 { -1 } else { i32::from(memory.byte(text.start)) };
    let (order, alike) = match first(left).cmp(&first(right)) {
        Ordering::Equal if left.length <= 1 || right.length <= 1 => {
            (left.length.cmp(&right.length), left.length.min(right.length).into())
        }
        Ordering::Equal => compare_whole(memory, left, right),
        order => (order, 0),
    };
    // A bit each for less, equal and greater.
    let wanted: u8 = match how {
        Comparison::Less => 0b001,
        Comparison::Equal => 0b010,
        Comparison::LessOrEqual => 0b011,
        Comparison::Greater => 0b100,
        Comparison::NotEqual => 0b101,
        Comparison::GreaterOrEqual => 0b110,
    };
    (wanted >> (order as i8 + 1) & 1 != 0, alike)
}

#[inline(never)]
fn compare_whole(memory: &Memory, left: Text, right: Text) -> (Ordering, u64) {
    let (left, right) = (memory.bytes(left.start, left.length), memory.bytes(right.start, right.length));
    let alike = left.iter().zip(right).take_while(|(a, b)| a == b).count();
    (left.get(alike).cmp(&right.get(alike)), alike as u64)
}
