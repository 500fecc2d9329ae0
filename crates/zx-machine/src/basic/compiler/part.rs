//! What compiling borrows.

use zx_board::Memory;

use crate::basic::code::cache::Code;
use crate::basic::index::Index;
use crate::basic::meter::Meter;
use crate::basic::program::search::Program;
use crate::memory::{Layout, Map};

/// Turns the text of statements and expressions into operations.
pub struct Compiler<'a> {
    pub layout: &'static Layout,
    pub memory: &'a mut Memory,
    pub meter: &'a mut Meter,
    pub code: &'a mut Code,
    pub index: &'a mut Index,
}

impl Compiler<'_> {
    pub fn map(&self) -> Map<'_> {
        Map { layout: self.layout, memory: self.memory }
    }

    pub fn program(&mut self) -> Program<'_> {
        Program { layout: self.layout, memory: self.memory, meter: self.meter, code: self.code }
    }
}
