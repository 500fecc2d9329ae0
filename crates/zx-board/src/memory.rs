//! The 64K. No address or length can make an access fail, whatever a program has done to its pointers.

/// The first address of RAM, on every computer.
pub const RAM: u16 = 0x4000;
const UPPER_RAM: u16 = 0x8000;
const SIZE: usize = 0x10000;
/// Lets a small record stand at any address without a test.
const OVERHANG: usize = 32;

/// The address space, as one flat array.
#[derive(Clone)]
pub struct Memory {
    bytes: [u8; SIZE + OVERHANG],
    upper_ram: UpperRam,
}

/// The top 32K, which a 16K Spectrum lacks.
#[derive(Clone, Copy, PartialEq)]
enum UpperRam {
    Fitted,
    Missing,
}

impl Memory {
    pub(crate) fn new() -> Box<Memory> {
        Box::new(Memory { bytes: [0; SIZE + OVERHANG], upper_ram: UpperRam::Fitted })
    }

    /// Makes the top 32K read 255, whatever a program writes there.
    pub(crate) fn remove_upper_ram(&mut self) {
        self.bytes[UPPER_RAM.into()..].fill(0xFF);
        self.upper_ram = UpperRam::Missing;
    }

    #[inline(always)]
    fn end_of_ram(&self) -> usize {
        if self.upper_ram == UpperRam::Fitted { SIZE } else { UPPER_RAM.into() }
    }

    /// The whole of it.
    pub fn all(&self) -> &[u8; SIZE] {
        self.bytes.first_chunk().expect("the overhang comes after the 64K")
    }

    /// The byte at an address.
    #[inline(always)]
    pub fn byte(&self, at: u16) -> u8 {
        self.bytes[usize::from(at)]
    }

    /// The word at an address, low byte first.
    #[inline(always)]
    pub fn word(&self, at: u16) -> u16 {
        u16::from_le_bytes(*self.record(at, 0))
    }

    /// The byte `offset` after `at`.
    #[inline(always)]
    pub fn byte_at(&self, at: u16, offset: u16) -> u8 {
        self.byte(at.wrapping_add(offset))
    }

    /// The word `offset` after `at`.
    #[inline(always)]
    pub fn word_at(&self, at: u16, offset: u16) -> u16 {
        self.word(at.wrapping_add(offset))
    }

    /// The bytes that stand `offset` after `at`, and end within 32 of it.
    #[inline(always)]
    pub fn record<const LENGTH: usize>(&self, at: u16, offset: usize) -> &[u8; LENGTH] {
        self.bytes[usize::from(at) + offset..].first_chunk().expect("a record fits in the overhang")
    }

    /// The same bytes, to be written with no test that they are RAM.
    #[inline(always)]
    pub fn record_mut<const LENGTH: usize>(&mut self, at: u16, offset: usize) -> &mut [u8; LENGTH] {
        self.bytes[usize::from(at) + offset..].first_chunk_mut().expect("a record fits in the overhang")
    }

    /// Writes a byte, if there is RAM at its address.
    #[inline(always)]
    pub fn set(&mut self, at: u16, value: u8) {
        if at >= RAM && (at < UPPER_RAM || self.upper_ram == UpperRam::Fitted) {
            self.bytes[usize::from(at)] = value;
        }
    }

    /// Writes a word, with no test that it is in RAM.
    #[inline(always)]
    pub fn set_word(&mut self, at: u16, value: u16) {
        *self.record_mut(at, 0) = value.to_le_bytes();
    }

    /// Adds to a word, which wraps.
    #[inline(always)]
    pub fn add(&mut self, at: u16, amount: u16) {
        self.set_word(at, self.word(at).wrapping_add(amount));
    }

    /// Everything from `at` up.
    #[inline]
    pub fn from(&self, at: u16) -> &[u8] {
        &self.bytes[usize::from(at)..SIZE]
    }

    /// `length` bytes, or as many as there are before the top of memory.
    #[inline]
    pub fn bytes(&self, at: u16, length: u16) -> &[u8] {
        &self.bytes[usize::from(at)..SIZE.min(usize::from(at) + usize::from(length))]
    }

    /// The bytes of a range that are in RAM, and how many come before them.
    #[inline]
    fn ram(&mut self, at: u16, length: usize) -> (&mut [u8], usize) {
        let (start, end) = (usize::from(at.max(RAM)), self.end_of_ram().min(usize::from(at) + length));
        (&mut self.bytes[start..end.max(start)], start - usize::from(at))
    }

    /// Writes those of the bytes that fall in RAM.
    #[inline]
    pub fn write(&mut self, at: u16, bytes: &[u8]) {
        let (ram, skipped) = self.ram(at, bytes.len());
        ram.copy_from_slice(bytes.get(skipped..skipped + ram.len()).unwrap_or_default());
    }

    /// Fills the part of a range that is in RAM.
    #[inline]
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
            self.bytes.copy_within(usize::from(from)..usize::from(from) + length, to.into());
        }
    }

    /// Puts what stands in for part of the ROM.
    pub fn write_rom(&mut self, at: u16, bytes: &[u8]) {
        self.bytes[usize::from(at)..][..bytes.len()].copy_from_slice(bytes);
    }
}
