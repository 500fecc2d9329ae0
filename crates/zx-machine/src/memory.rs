//! The 64K. No address or length can make an access fail, whatever a program has done to the pointers.

use zx_float::Number;

use crate::sysvars::Flag;

pub const RAM: u16 = 0x4000;
const UPPER_RAM: u16 = 0x8000;
const SIZE: usize = 0x10000;
/// Lets a word, a number or a loop's variable stand at any address without a test.
const OVERHANG: usize = 32;

#[derive(Clone)]
pub struct Memory([u8; SIZE + OVERHANG], UpperRam);

/// The top 32K, which a 16K Spectrum lacks.
#[derive(Clone, Copy, PartialEq)]
enum UpperRam {
    Fitted,
    Missing,
}

impl Memory {
    pub fn new() -> Box<Memory> {
        Box::new(Memory([0; SIZE + OVERHANG], UpperRam::Fitted))
    }

    /// Makes the top 32K read 255, whatever a program writes there.
    pub fn remove_upper_ram(&mut self) {
        self.0[UPPER_RAM.into()..].fill(0xFF);
        self.1 = UpperRam::Missing;
    }

    #[inline(always)]
    fn end_of_ram(&self) -> usize {
        if self.1 == UpperRam::Fitted { SIZE } else { UPPER_RAM.into() }
    }

    pub fn all(&self) -> &[u8; SIZE] {
        self.0.first_chunk().expect("the overhang comes after the 64K")
    }

    #[inline(always)]
    pub fn byte(&self, at: u16) -> u8 {
        self.0[usize::from(at)]
    }

    #[inline(always)]
    pub fn word(&self, at: u16) -> u16 {
        let at = usize::from(at);
        u16::from_le_bytes([self.0[at], self.0[at + 1]])
    }

    /// The byte `offset` after `at`.
    #[inline(always)]
    pub fn byte_at(&self, at: u16, offset: u16) -> u8 {
        self.byte(at.wrapping_add(offset))
    }

    #[inline(always)]
    pub fn word_at(&self, at: u16, offset: u16) -> u16 {
        self.word(at.wrapping_add(offset))
    }

    /// Writes a byte, if there is RAM at its address.
    #[inline(always)]
    pub fn set(&mut self, at: u16, value: u8) {
        if at >= RAM && (at < UPPER_RAM || self.1 == UpperRam::Fitted) {
            self.0[usize::from(at)] = value;
        }
    }

    #[inline(always)]
    pub fn set_word(&mut self, at: u16, value: u16) {
        let at = usize::from(at);
        self.0[at..at + 2].copy_from_slice(&value.to_le_bytes());
    }

    #[inline(always)]
    pub fn number(&self, at: u16) -> Number {
        self.field(at, 0)
    }

    /// The number that stands a few bytes after `at`.
    #[inline(always)]
    pub fn field(&self, at: u16, offset: usize) -> Number {
        // Reading one byte and then four, just as they are written, lets the host forward a store to its load.
        let at = usize::from(at) + offset;
        Number::from_parts(
            self.0[at],
            u32::from_be_bytes([self.0[at + 1], self.0[at + 2], self.0[at + 3], self.0[at + 4]]),
        )
    }

    #[inline(always)]
    pub fn set_number(&mut self, at: u16, value: Number) {
        self.set_field(at, 0, value);
    }

    #[inline(always)]
    pub fn set_field(&mut self, at: u16, offset: usize, value: Number) {
        let (at, (first, rest)) = (usize::from(at) + offset, value.to_parts());
        self.0[at] = first;
        self.0[at + 1..at + 5].copy_from_slice(&rest.to_be_bytes());
    }

    #[inline(always)]
    pub fn flag(&self, Flag(at, bit): Flag) -> bool {
        self.byte(at) >> bit & 1 != 0
    }

    #[inline(always)]
    pub fn set_flag(&mut self, Flag(at, bit): Flag, on: bool) {
        self.set(at, self.byte(at) & !(1 << bit) | u8::from(on) << bit);
    }

    /// Adds to a word, which wraps.
    #[inline(always)]
    pub fn add(&mut self, at: u16, amount: u16) {
        self.set_word(at, self.word(at).wrapping_add(amount));
    }

    /// Adds `by` to each of `COUNT` words from `first` that is above `at`.
    #[inline(always)]
    pub fn move_words<const COUNT: usize>(&mut self, first: u16, at: u16, by: u16) {
        for word in self.0[first.into()..][..2 * COUNT].as_chunks_mut().0 {
            let address = u16::from_le_bytes(*word);
            *word = address.wrapping_add(if address > at { by } else { 0 }).to_le_bytes();
        }
    }

    /// Everything from `at` up.
    pub fn from(&self, at: u16) -> &[u8] {
        &self.0[usize::from(at)..SIZE]
    }

    /// `length` bytes, or as many as there are before the top of memory.
    pub fn bytes(&self, at: u16, length: u16) -> &[u8] {
        &self.0[usize::from(at)..SIZE.min(usize::from(at) + usize::from(length))]
    }

    /// The bytes of a range that are in RAM, and how many come before them.
    fn ram(&mut self, at: u16, length: usize) -> (&mut [u8], usize) {
        let (start, end) = (usize::from(at.max(RAM)), self.end_of_ram().min(usize::from(at) + length));
        (&mut self.0[start..end.max(start)], start - usize::from(at))
    }

    pub fn write(&mut self, at: u16, bytes: &[u8]) {
        let (ram, skipped) = self.ram(at, bytes.len());
        ram.copy_from_slice(bytes.get(skipped..skipped + ram.len()).unwrap_or_default());
    }

    pub fn fill(&mut self, at: u16, length: u16, value: u8) {
        self.ram(at, length.into()).0.fill(value);
    }

    /// Copies as if through a buffer.
    #[inline]
    pub fn copy(&mut self, from: u16, to: u16, length: u16) {
        let length = usize::from(length).min(SIZE - usize::from(from)).min(self.end_of_ram().saturating_sub(to.into()));
        if length == 1 {
            self.set(to, self.byte(from));
        } else if length > 0 && to >= RAM {
            self.0.copy_within(usize::from(from)..usize::from(from) + length, to.into());
        }
    }

    /// Puts what stands in for part of the ROM.
    pub fn write_rom(&mut self, at: u16, bytes: &[u8]) {
        self.0[usize::from(at)..][..bytes.len()].copy_from_slice(bytes);
    }
}
