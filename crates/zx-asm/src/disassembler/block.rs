//! What the disassembler is given, and what it makes of each byte.

use std::collections::BTreeSet;
use std::ops::Range;

use zx_model::Family;

use crate::decode::Decoded;

#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub family: Family,
    /// At most 65536.
    pub bytes: &'a [u8],
    pub origin: u16,
    /// It is false for code in a REM, which is assembled wherever it stands.
    pub writes_org: bool,
    /// The addresses at which a run began an instruction.
    pub executed: &'a BTreeSet<u16>,
    /// Likely starts, such as a USR's operand.
    pub entries: &'a [u16],
    /// Names for addresses outside it, such as ROM routines and system variables. They need not be valid labels.
    pub names: &'a dyn Fn(u16) -> Option<String>,
    /// Stretches of `bytes` to write as `incbin`, each with its file's name.
    pub includes: &'a [(Range<usize>, String)],
}

impl Block<'_> {
    pub(super) fn address(&self, offset: usize) -> u16 {
        self.origin.wrapping_add(offset as u16)
    }

    pub(super) fn offset(&self, address: u16) -> Option<usize> {
        Some(usize::from(address.wrapping_sub(self.origin))).filter(|&offset| offset < self.bytes.len())
    }

    /// Whether it passes the end of memory, and goes on from 0.
    pub(super) fn wraps(&self) -> bool {
        usize::from(self.origin) + self.bytes.len() > 0x10000
    }

    pub(super) fn decode(&self, offset: usize) -> Decoded {
        Decoded::at(self.address(offset), |address| self.offset(address).map_or(0, |offset| self.bytes[offset]))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Data,
    Instruction,
    /// The byte after an RST 8.
    Report,
    /// One of the calculator's literals, after an RST 28h.
    Literal,
    /// The start of the block's include with this index.
    Include(u16),
    /// A later byte of any of those.
    Within,
}
