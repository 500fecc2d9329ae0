//! BASIC's kinds of value, as they stand in memory.

use zx_board::Memory;
use zx_float::Number;
use zx_model::Family;

use super::layout::Layout;
use super::sysvars::{Flag, sv};

/// Reads and writes numbers, flags and the calculator stack.
pub trait BasicMemory {
    fn number(&self, at: u16) -> Number;
    /// The number that stands a few bytes after `at`.
    fn field(&self, at: u16, offset: usize) -> Number;
    fn set_number(&mut self, at: u16, value: Number);
    fn set_field(&mut self, at: u16, offset: usize, value: Number);
    fn flag(&self, flag: Flag) -> bool;
    fn set_flag(&mut self, flag: Flag, on: bool);
    /// Changes each word in the `BYTES` from `first`.
    fn map_words<const BYTES: usize>(&mut self, first: u16, change: impl Fn(u16) -> u16);
    fn push(&mut self, layout: &Layout, value: Number);
    fn pop(&mut self, layout: &Layout) -> Number;
    /// Bytes that are free above STKEND, with the machine stack down to `stack`.
    fn room(&self, layout: &Layout, stack: u16) -> i32;
    /// The characters of the string at `at`, unless it is an array that needs subscripts.
    fn whole_string(&self, at: u16) -> Option<Text>;
}

impl BasicMemory for Memory {
    #[inline(always)]
    fn number(&self, at: u16) -> Number {
        self.field(at, 0)
    }

    #[inline(always)]
    fn field(&self, at: u16, offset: usize) -> Number {
        // Reading one byte and then four, just as they are written, lets the host forward a store to its load.
        let [first] = *self.record(at, offset);
        let rest = *self.record(at, offset + 1);
        Number::from_parts(first, u32::from_be_bytes(rest))
    }

    #[inline(always)]
    fn set_number(&mut self, at: u16, value: Number) {
        self.set_field(at, 0, value);
    }

    #[inline(always)]
    fn set_field(&mut self, at: u16, offset: usize, value: Number) {
        let (first, rest) = value.to_parts();
        *self.record_mut(at, offset) = [first];
        *self.record_mut(at, offset + 1) = rest.to_be_bytes();
    }

    #[inline(always)]
    fn flag(&self, Flag(at, bit): Flag) -> bool {
        self.byte(at) >> bit & 1 != 0
    }

    #[inline(always)]
    fn set_flag(&mut self, Flag(at, bit): Flag, on: bool) {
        self.set(at, self.byte(at) & !(1 << bit) | u8::from(on) << bit);
    }

    #[inline(always)]
    fn map_words<const BYTES: usize>(&mut self, first: u16, change: impl Fn(u16) -> u16) {
        for word in self.record_mut::<BYTES>(first, 0).as_chunks_mut().0 {
            *word = change(u16::from_le_bytes(*word)).to_le_bytes();
        }
    }

    #[inline(always)]
    fn push(&mut self, layout: &Layout, value: Number) {
        let end = self.word(layout.stkend);
        self.set_number(end, value);
        self.set_word(layout.stkend, end.wrapping_add(5));
    }

    #[inline(always)]
    fn pop(&mut self, layout: &Layout) -> Number {
        let top = self.word(layout.stkend).wrapping_sub(5);
        self.set_word(layout.stkend, top);
        self.number(top)
    }

    #[inline(always)]
    fn room(&self, layout: &Layout, stack: u16) -> i32 {
        // The TS2068 keeps its machine stack below the program, so that stack takes no room from BASIC.
        let ceiling = if matches!(layout.family, Family::Ts2068) { self.word(sv::RAMTOP) } else { stack };
        i32::from(ceiling) - i32::from(self.word(layout.stkend)) - layout.margin as i32
    }

    #[inline(always)]
    fn whole_string(&self, at: u16) -> Option<Text> {
        if self.byte(at) & 0x80 == 0 {
            return Some(Text { start: at.wrapping_add(3), length: u16::from_le_bytes(*self.record(at, 1)) });
        }
        (self.byte_at(at, 3) == 1).then(|| Text { start: at.wrapping_add(6), length: self.word_at(at, 4) })
    }
}

/// A string on the calculator stack: where its characters stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Text {
    pub start: u16,
    pub length: u16,
}

impl From<Number> for Text {
    fn from(entry: Number) -> Text {
        let both = entry.to_parts().1.swap_bytes();
        Text { start: both as u16, length: (both >> 16) as u16 }
    }
}

impl Text {
    /// As it stands on the calculator stack, after whatever the ROM had in A. A DEF FN keeps that byte with its argument,
    /// and it is an exponent where the fault in STR$ makes the Spectrum take a string for a number.
    #[inline(always)]
    pub fn stacked_after(self, first: u8) -> Number {
        Number::from_parts(first, (u32::from(self.start) | u32::from(self.length) << 16).swap_bytes())
    }
}

impl From<Text> for Number {
    fn from(text: Text) -> Number {
        text.stacked_after(0)
    }
}
