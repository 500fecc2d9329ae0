//! Where a debugger wants a run to stop.

use crate::basic::code::cache::{Pc, Position, Statement};
use crate::inspection::Site;

#[derive(Clone, Default)]
pub struct Breakpoints {
    pub sites: Vec<Site>,
    pub from_step: u64,
    pub addresses: Vec<u16>,
    /// The counts of instructions from which the addresses stop a run, and at which it stops anywhere.
    pub instructions: Option<(u64, u64)>,
}

impl Breakpoints {
    /// Where the inner loop may enter a statement by itself, or 0.
    pub fn quick_pc(&self, statement: &Statement) -> Pc {
        let Position { line, number, direct, .. } = statement.position;
        if direct || self.sites.contains(&Site { line, statement: number }) { 0 } else { statement.pc }
    }

    pub fn minds_code(&self) -> bool {
        self.instructions.is_some()
    }

    pub fn stops_code(&self, address: u16, count: u64) -> bool {
        self.instructions
            .is_some_and(|(from, until)| count >= until || (count >= from && self.addresses.contains(&address)))
    }

    pub fn stops(&self, line: u16, statement: u8, steps: u64) -> bool {
        steps >= self.from_step && self.sites.contains(&Site { line, statement })
    }
}
