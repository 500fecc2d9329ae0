//! The inner loop's GO SUB and RETURN, on the machine stack.

use zx_float::Number;
use zx_model::Family;

use super::inner_loop::InnerLoop;
use crate::basic::workspace::room::TIGHT;
use crate::memory::{BasicMemory, FIRST_BAD_LINE, STACK_END_MARKER, timex};
use crate::report::{Error, Flow};

/// The bytes that GO SUB asks TEST-ROOM for, with those of the call itself.
const GO_SUB_ROOM: i32 = 22;
const GO_SUB_ROOM_ZX81: i32 = 6;
/// The TS2068's machine stack has a place of its own, and GO SUB may take this much of it.
const GO_SUB_DEPTH_TS2068: i32 = 238;

impl<const FAMILY: usize> InnerLoop<'_, FAMILY> {
    #[inline(always)]
    pub fn line_number(&mut self, number: Number) -> Flow<u16> {
        match self.whole(number)? {
            line if line < FIRST_BAD_LINE.into() => Ok(line as u16),
            _ => Err(Error::OUT_OF_RANGE),
        }
    }

    /// A return point goes under the address at the top of the machine stack.
    const RETURN_SIZE: u16 = if Self::ZX81 { 2 } else { 3 };

    #[inline(always)]
    pub fn push_return(&mut self) {
        let old = self.meter.stack_top;
        let new = old.wrapping_sub(Self::RETURN_SIZE);
        let line = self.progress.current.position.line;
        self.memory.set_word(new, self.memory.word(old));
        self.memory.set_word(new.wrapping_add(2), line.wrapping_add(Self::ZX81.into()));
        if !Self::ZX81 {
            self.memory.set(new.wrapping_add(4), self.progress.current.position.number.wrapping_add(1));
        }
        self.memory.set_word(Self::LAYOUT.err_sp, new);
        self.meter.stack_top = new;
    }

    /// GO SUB's test for room.
    #[inline(always)]
    pub fn test_stack(&mut self) -> Flow {
        let left = match Self::FAMILY {
            Family::Zx81 => self.memory.room(Self::LAYOUT, self.meter.stack_top) - GO_SUB_ROOM_ZX81,
            Family::Spectrum => self.memory.room(Self::LAYOUT, self.meter.stack_top) - GO_SUB_ROOM,
            Family::Ts2068 => {
                i32::from(self.meter.stack_top) + GO_SUB_DEPTH_TS2068 - i32::from(self.memory.word(timex::MSTBOT))
            }
        };
        if left <= 0 {
            return Err(Error::OUT_OF_MEMORY);
        }
        if left < TIGHT && !matches!(Self::FAMILY, Family::Ts2068) {
            self.meter.work_limit = 0;
            self.end_budget();
        }
        Ok(())
    }

    #[inline(always)]
    pub fn pop_return(&mut self) -> Flow<(u16, u8)> {
        let old = self.meter.stack_top;
        let line = self.memory.word_at(old, 2);
        let statement = if Self::ZX81 { 0 } else { self.memory.byte_at(old, 4) };
        if line.to_be_bytes()[0] == STACK_END_MARKER {
            return Err(Error::RETURN_WITHOUT_GOSUB);
        }
        let new = old.wrapping_add(Self::RETURN_SIZE);
        self.memory.set_word(new, self.memory.word(old));
        self.memory.set_word(Self::LAYOUT.err_sp, new);
        self.meter.stack_top = new;
        Ok((line, statement))
    }
}
