//! PROC, and the blocks in which names are LOCAL. A macro or a round of a repeat is such a block too.

use super::state::{Assembler, Block};
use crate::log::{Outcome, error};
use crate::syntax::token::{Token, split};

impl Assembler<'_> {
    pub fn open_block(&mut self, is_proc: bool) {
        self.serial += 1;
        self.blocks.push(Block { serial: self.serial, locals: Vec::new(), proc: is_proc.then_some(self.span) });
    }

    /// Closes all but the first `count`.
    pub fn close_blocks(&mut self, count: usize) {
        while self.blocks.len() > count {
            let Some(block) = self.blocks.pop() else { return };
            for (name, outer) in block.locals {
                *self.symbols.scope.locals.slot(name) = outer;
            }
            if let Some(span) = block.proc.filter(|_| self.halt.is_none()) {
                self.log.report(error(span, "this PROC has no ENDP"));
            }
        }
    }

    pub fn end_proc(&mut self) -> Outcome {
        let proc = self.blocks.last_mut().and_then(|block| block.proc.take());
        proc.ok_or_else(|| error(self.span, "this ENDP has no PROC"))?;
        self.close_blocks(self.blocks.len() - 1);
        Ok(())
    }

    pub fn declare_locals(&mut self, operands: &[Token]) -> Outcome {
        for operand in split(operands) {
            let name = self.name(operand)?;
            let block = self.blocks.last_mut();
            let block = block.ok_or_else(|| error(self.span, "LOCAL belongs in a PROC, a macro or a repeat"))?;
            let symbol = self.symbols.names.numbered(name, block.serial);
            let outer = self.symbols.scope.locals.slot(name).replace(symbol);
            if outer != Some(symbol) {
                block.locals.push((name, outer));
            }
        }
        Ok(())
    }
}
