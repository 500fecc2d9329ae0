//! The operations of one unit as they are added, and where its values stand meanwhile.

use crate::basic::code::cache::Code;
use crate::basic::code::op::{Held, Op, Origin, REGISTERS};

/// From the top of the calculator stack down, values are in the accumulator, in registers, and in memory.
pub struct Stream {
    /// See [`zx_syntax::Item::reach`].
    pub reach: u16,
    pub origin: Origin,
    pub start: u16,
    is_loaded: bool,
    held: Held,
}

impl Stream {
    pub fn new(origin: Origin, start: u16) -> Stream {
        Stream { reach: 0, origin, start, is_loaded: false, held: 0 }
    }

    pub fn emit(&mut self, code: &mut Code, op: Op) {
        code.ops.push(op);
        code.reaches.push((self.origin, self.start.wrapping_add(self.reach)));
    }

    /// Puts every value in memory.
    pub fn spill(&mut self, code: &mut Code) {
        match (self.held, self.is_loaded) {
            (0, false) => {}
            (0, true) => self.emit(code, Op::Push),
            (held, is_loaded) => self.emit(code, Op::Spill(held, is_loaded)),
        }
        self.settle(0, false);
    }

    /// Frees the accumulator.
    fn make_way(&mut self, code: &mut Code) {
        if usize::from(self.held) == REGISTERS - 1 {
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

    /// Notes what an operation leaves: the registers that lay under its operands, and perhaps a result.
    pub fn settle(&mut self, held: Held, has_result: bool) {
        self.held = held;
        self.is_loaded = has_result;
    }

    /// Emits a `Spill` even where nothing needs one, since the pattern of a fast path begins with it.
    pub fn spill_for_fast_path(&mut self, code: &mut Code) {
        self.emit(code, Op::Spill(self.held, self.is_loaded));
    }
}
