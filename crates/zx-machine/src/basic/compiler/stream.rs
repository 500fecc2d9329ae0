//! The operations of one unit as they are added, and where its values stand meanwhile.

use crate::basic::code::cache::Code;
use crate::basic::code::op::{Held, Op, Origin, SPARE, fuse};

/// From the top of the calculator stack down, values are in the accumulator, in registers, and in memory.
pub struct Stream {
    /// See [`zx_syntax::Item::reach`].
    pub reach: u16,
    origin: Origin,
    start: u16,
    is_loaded: bool,
    held: Held,
}

impl Stream {
    pub fn new(origin: Origin, start: u16) -> Stream {
        Stream { reach: 0, origin, start, is_loaded: false, held: 0 }
    }

    /// Adds an operation, fused with those before if it can be. No unit of code ends with one that could be.
    pub fn emit(&mut self, code: &mut Code, mut op: Op) {
        let mut reach = (self.origin, self.start.wrapping_add(self.reach));
        while let Some(fused) = code.ops.last().and_then(|&last| fuse(last, op)) {
            // Of all that can fail in such a pair, a missing variable is the likeliest.
            if matches!(
                (code.ops.pop(), fused),
                (Some(Op::String(_)), _)
                    | (
                        Some(Op::Variable(_)),
                        Op::VariablePlus(..) | Op::VariableMinus(..) | Op::IfVariableIs(..) | Op::PushVariable(_)
                    )
            ) {
                reach = code.reaches[code.ops.len()];
            }
            if matches!(fused, Op::StoreAndEnd(_)) {
                code.ops.push(fused);
                break;
            }
            op = fused;
        }
        code.reaches.truncate(code.ops.len());
        code.ops.push(op);
        code.reaches.resize(code.ops.len(), reach);
    }

    /// Puts every value in memory.
    pub fn spill(&mut self, code: &mut Code) {
        match (std::mem::take(&mut self.held), std::mem::take(&mut self.is_loaded)) {
            (0, false) => {}
            (0, true) => self.emit(code, Op::Push),
            (1, true) if stack_plain_pair(&mut code.ops).is_some() => {}
            (held, is_loaded) => self.emit(code, Op::Spill(held, is_loaded)),
        }
    }

    /// Frees the accumulator.
    pub fn make_way(&mut self, code: &mut Code) {
        if self.held == SPARE {
            self.spill(code);
        }
        if std::mem::take(&mut self.is_loaded) {
            self.emit(code, Op::Hold(self.held));
            self.held += 1;
        }
    }

    /// Brings `count` values out of memory, of which the top goes to the accumulator. Returns how many registers lie
    /// under them, which is the number of the one that has the first of two or three.
    pub fn gather(&mut self, code: &mut Code, count: Held) -> Held {
        match (count, self.is_loaded, self.held) {
            (0, ..) => self.make_way(code),
            (_, true, held) if held + 1 >= count => {}
            (_, false, held) if held >= count => {
                self.held -= 1;
                self.emit(code, Op::Unhold(self.held));
            }
            (2, true, 0) => {
                self.emit(code, Op::Fetch);
                self.held = 1;
            }
            _ => {
                self.spill(code);
                self.emit(code, Op::Reload(count - 1));
                self.held = count - 1;
            }
        }
        self.is_loaded = count > 0;
        self.held - count.saturating_sub(1)
    }

    /// What an operation leaves: the registers that lay under its operands, and perhaps a result.
    pub fn settle(&mut self, held: Held, has_result: bool) {
        (self.held, self.is_loaded) = (held, has_result);
    }

    /// The operation that spills what a short cut has not taken. It is never left out, since the short cut counts on it.
    pub fn fallback(&self) -> Op {
        Op::Spill(self.held, self.is_loaded)
    }
}

/// If the last two operations only load two values, makes them stack those instead.
fn stack_plain_pair(ops: &mut [Op]) -> Option<()> {
    let pair = ops.last_chunk_mut()?;
    let [first, second] = pair.map(|op| match op {
        Op::Constant(value) | Op::HoldConstant(_, value) => Some(Op::PushConstant(value)),
        Op::Variable(slot) | Op::HoldVariable(_, slot) => Some(Op::PushVariable(slot)),
        _ => None,
    });
    matches!(pair, [Op::Constant(_) | Op::Variable(_), Op::HoldConstant(..) | Op::HoldVariable(..)]).then_some(())?;
    *pair = [first?, second?];
    Some(())
}
