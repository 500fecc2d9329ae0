//! One recording on a tape, and the Spectrum's header.

pub(crate) const HEADER_FLAG: u8 = 0;
pub const DATA_FLAG: u8 = 0xFF;
/// With its flag and checksum.
pub const HEADER_SIZE: usize = 19;
/// What SAVE leaves in a parameter that it has no value for, such as a missing LINE.
pub const UNUSED_PARAMETER: u16 = 0x8000;

/// The bytes of one recording on a tape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block<'a> {
    /// Where it starts in the file that it was read from.
    pub offset: usize,
    /// ZX81 only: the name's codes, the last one inverted. A .p file has none.
    pub name: &'a [u8],
    /// Spectrum: flag, data and checksum. ZX81: the .p image.
    pub bytes: &'a [u8],
}

/// What a Spectrum header announces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// BASIC, with its variables.
    Program,
    /// An array of numbers.
    Numbers,
    /// A character array.
    Characters,
    Code,
}

/// Describes the Spectrum block that follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub kind: Kind,
    /// Padded with spaces.
    pub name: [u8; 10],
    /// Of the data, without flag or checksum.
    pub length: u16,
    /// A program's auto-start line, code's address, or (in the high byte) an array's name.
    pub parameter1: u16,
    /// A program's length without its variables.
    pub parameter2: u16,
}

pub fn parity(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum ^ byte)
}

/// Data between its flag and its checksum.
pub fn framed(flag: u8, data: &[u8]) -> Vec<u8> {
    [&[flag], data, &[flag ^ parity(data)]].concat()
}

pub fn padded(name: &[u8]) -> [u8; 10] {
    std::array::from_fn(|at| name.get(at).copied().unwrap_or(b' '))
}

impl Header {
    /// What a block's bytes say, if they are a header. One of the usual size is given even if its checksum is wrong.
    pub fn parse(bytes: &[u8]) -> Option<Header> {
        let head = bytes.get(..HEADER_SIZE).filter(|head| head[0] == HEADER_FLAG)?;
        // The ROM takes the 19th byte for the checksum and hears no more, so a longer block passes if that byte fits.
        if bytes.len() > HEADER_SIZE && parity(head) != 0 {
            return None;
        }
        let word = |at: usize| u16::from_le_bytes([head[at], head[at + 1]]);
        Some(Header {
            kind: *[Kind::Program, Kind::Numbers, Kind::Characters, Kind::Code].get(usize::from(head[1]))?,
            name: head[2..12].try_into().ok()?,
            length: word(12),
            parameter1: word(14),
            parameter2: word(16),
        })
    }

    pub fn to_bytes(self) -> Vec<u8> {
        let words = [self.length, self.parameter1, self.parameter2].map(u16::to_le_bytes);
        framed(HEADER_FLAG, &[&[self.kind as u8][..], &self.name, words.as_flattened()].concat())
    }
}

impl<'a> Block<'a> {
    pub(crate) fn unnamed(offset: usize, bytes: &[u8]) -> Block<'_> {
        Block { offset, name: &[], bytes }
    }

    pub fn header(self) -> Option<Header> {
        Header::parse(self.bytes)
    }

    /// A header's bytes with another name. A checksum that was wrong stays so.
    pub(crate) fn renamed(self, name: &[u8]) -> Option<Vec<u8>> {
        let (old, new) = (self.header()?.name, padded(name));
        let mut bytes = self.bytes.to_vec();
        bytes[2..12].copy_from_slice(&new);
        bytes[HEADER_SIZE - 1] ^= parity(&old) ^ parity(&new);
        Some(bytes)
    }

    /// A Spectrum block without its flag and checksum.
    pub fn data(self) -> &'a [u8] {
        match self.bytes {
            [_, data @ .., _] => data,
            _ => &[],
        }
    }

    /// Whether a Spectrum block is undamaged. A long header is judged as the ROM judges it, by its first 19 bytes.
    pub fn checksum_is_right(self) -> bool {
        let is_long_header = self.bytes.len() > HEADER_SIZE && self.header().is_some();
        is_long_header || (self.bytes.len() >= 2 && parity(self.bytes) == 0)
    }

    /// As much as there is of the `length` bytes that a header promises.
    pub(crate) fn promised(self, length: u16) -> Option<&'a [u8]> {
        let data = self.bytes.strip_prefix(&[DATA_FLAG])?;
        let is_whole_but_short = data.len() <= length.into() && self.checksum_is_right();
        Some(if is_whole_but_short { self.data() } else { &data[..data.len().min(length.into())] })
    }
}
