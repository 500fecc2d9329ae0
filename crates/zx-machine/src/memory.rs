//! The 64K. No address or length can make an access fail, whatever a program has done to the pointers.

use zx_float::Number;

use crate::sysvars::Flag;

pub const RAM: u16 = 0x4000;
const SIZE: usize = 0x10000;
/// Lets a word or a number stand at any address without a test.
const OVERHANG: usize = 8;

#[derive(Clone)]
pub struct Memory([u8; SIZE + OVERHANG]);

impl Memory {
    pub fn new() -> Box<Memory> {
        Box::new(Memory([0; SIZE + OVERHANG]))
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

    /// Writes a byte, unless it is in the ROM's range.
    #[inline(always)]
    pub fn set(&mut self, at: u16, value: u8) {
        if at >= RAM {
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
        let mut bytes = [0; 5];
        bytes.copy_from_slice(&self.0[usize::from(at)..usize::from(at) + 5]);
        Number::from_bytes(bytes)
    }

    #[inline(always)]
    pub fn set_number(&mut self, at: u16, value: Number) {
        self.0[usize::from(at)..usize::from(at) + 5].copy_from_slice(&value.to_bytes());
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
        let (start, end) = (usize::from(at.max(RAM)), SIZE.min(usize::from(at) + length));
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
    pub fn copy(&mut self, from: u16, to: u16, length: u16) {
        let length = usize::from(length).min(SIZE - usize::from(from.max(to)));
        if to >= RAM {
            self.0.copy_within(usize::from(from)..usize::from(from) + length, to.into());
        }
    }

    /// Puts what stands in for part of the ROM.
    pub fn write_rom(&mut self, at: u16, bytes: &[u8]) {
        self.0[usize::from(at)..][..bytes.len()].copy_from_slice(bytes);
    }
}
