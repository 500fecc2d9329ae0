//! The 64K. No address or length can make an access fail, whatever a program has done to its pointers.

pub const RAM: u16 = 0x4000;
const SIZE: usize = 0x10000;
/// Lets a small record stand at any address without a test.
const OVERHANG: usize = 32;
pub const CHUNK: usize = 0x2000;

/// The address space as it is paged, in one flat array.
#[derive(Clone)]
// No line of the screen then straddles two of the host's cache lines.
#[repr(C, align(32))]
pub struct Memory {
    bytes: [u8; SIZE + OVERHANG],
    /// A bit for each chunk that is RAM.
    writable: u8,
    /// The end of the RAM that begins at [`RAM`].
    end_of_ram: u32,
    pub(crate) has_twins: bool,
}

impl Memory {
    pub(crate) fn new() -> Box<Memory> {
        Box::new(Memory { bytes: [0; SIZE + OVERHANG], writable: 0, end_of_ram: RAM.into(), has_twins: false })
    }

    pub(crate) fn set_writable(&mut self, writable: u8) {
        self.writable = writable;
        self.end_of_ram = u32::from(RAM) + CHUNK as u32 * (writable >> 2).trailing_ones();
    }

    pub(crate) fn chunk(&self, chunk: usize) -> &[u8; CHUNK] {
        &self.bytes.as_chunks().0[chunk]
    }

    pub(crate) fn chunk_mut(&mut self, chunk: usize) -> &mut [u8; CHUNK] {
        &mut self.bytes.as_chunks_mut().0[chunk]
    }

    #[inline(always)]
    pub fn is_ram(&self, at: u16) -> bool {
        self.writable >> (at >> 13) & 1 != 0
    }

    /// Whether a bank is paged in twice. A write here reaches only one of its copies.
    #[inline(always)]
    pub fn has_twins(&self) -> bool {
        self.has_twins
    }

    pub fn all(&self) -> &[u8; SIZE] {
        self.bytes.first_chunk().expect("the overhang comes after the 64K")
    }

    #[inline(always)]
    pub fn byte(&self, at: u16) -> u8 {
        self.bytes[usize::from(at)]
    }

    /// The word at an address, low byte first.
    #[inline(always)]
    pub fn word(&self, at: u16) -> u16 {
        u16::from_le_bytes(*self.record(at, 0))
    }

    #[inline(always)]
    pub fn byte_at(&self, at: u16, offset: u16) -> u8 {
        self.byte(at.wrapping_add(offset))
    }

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
        if self.is_ram(at) {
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
        let (start, end) = (usize::from(at.max(RAM)), (usize::from(at) + length).min(self.end_of_ram as usize));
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
        let (source, target, length) = (usize::from(from), usize::from(to), usize::from(length));
        if to < RAM || source + length > SIZE || target + length > self.end_of_ram as usize {
            self.copy_in_part(from, to, length);
        } else if length == 1 {
            self.bytes[target] = self.bytes[source];
        } else if length > 0 {
            self.bytes.copy_within(source..source + length, target);
        }
    }

    #[cold]
    fn copy_in_part(&mut self, from: u16, to: u16, length: usize) {
        let length = length.min(SIZE - usize::from(from)).min((self.end_of_ram as usize).saturating_sub(to.into()));
        if length == 1 {
            self.set(to, self.byte(from));
        } else if length > 0 && to >= RAM {
            self.bytes.copy_within(usize::from(from)..usize::from(from) + length, to.into());
        }
    }
}
