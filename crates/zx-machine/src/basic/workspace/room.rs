//! Making and reclaiming room.

use zx_board::Memory;
use zx_model::Family;

use crate::basic::cost::Cost;
use crate::basic::meter::Meter;
use crate::memory::{BasicMemory, Layout, Map, Text, sv, sv81};
use crate::report::{Error, Flow};

/// With less room than this, each statement is tested for the room that its working needs.
pub const TIGHT: i32 = 256;
/// The ROM's machine stack between an operation of its calculator and the test for room.
pub const CALCULATOR_STACK: u32 = 28;

/// The room between the variables and the machine stack: the edit line, the workspace and the calculator stack.
pub struct Workspace<'a> {
    pub layout: &'static Layout,
    pub memory: &'a mut Memory,
    pub meter: &'a mut Meter,
}

impl Workspace<'_> {
    pub fn map(&self) -> Map<'_> {
        Map { layout: self.layout, memory: self.memory }
    }

    /// TEST-ROOM (1F05). Fails unless `bytes` fit, with `stack` bytes of the ROM's machine stack in use beyond those of
    /// pending calls.
    #[inline(always)]
    pub fn test_room(&mut self, bytes: usize, stack: u32) -> Flow {
        let stack = if self.layout.family == Family::Ts2068 { 0 } else { stack + self.meter.call_stack };
        let left = i64::from(self.memory.room(self.layout, self.meter.stack_top)) - i64::from(stack) - bytes as i64;
        if left < TIGHT.into() {
            self.meter.want_attention();
        }
        if left > 0 { Ok(()) } else { Err(Error::OUT_OF_MEMORY) }
    }

    /// MAKE-ROOM (1655). Opens `bytes` at `at`. The old bytes stay in the gap.
    #[inline(always)]
    pub fn make_room(&mut self, at: u16, bytes: usize, stack: u32) -> Flow {
        self.test_room(bytes, stack)?;
        let moved = self.memory.word(self.layout.stkend).saturating_sub(at).saturating_add(1);
        self.move_pointers(at, bytes as u16);
        self.memory.copy(at, at.wrapping_add(bytes as u16), moved);
        self.meter.charge(Cost::MakeRoom);
        self.meter.charge_move(at, moved);
        Ok(())
    }

    /// RECLAIM-2 (19E8). Closes up `bytes` at `at`.
    #[inline(always)]
    pub fn reclaim(&mut self, at: u16, bytes: u16) {
        let from = at.wrapping_add(bytes);
        let moved = self.memory.word(self.layout.stkend).saturating_sub(from).saturating_add(1);
        self.move_pointers(at, bytes.wrapping_neg());
        self.memory.copy(from, at, moved);
        self.meter.charge(Cost::Reclaim);
        self.meter.charge_move(at, moved);
        self.meter.charge_each(Cost::ByteReclaimed, bytes);
    }

    /// POINTERS (1664). A pointer to `at` itself stays.
    #[inline(always)]
    pub fn move_pointers(&mut self, at: u16, by: u16) {
        let moved = |pointer: u16| pointer.wrapping_add(if pointer > at { by } else { 0 });
        if self.layout.family.is_zx81() {
            self.memory.map_words::<{ 2 * 9 }>(sv81::D_FILE, moved)
        } else {
            self.memory.map_words::<{ 2 * 14 }>(sv::VARS, moved)
        }
    }

    /// BC-SPACES (0030). Adds `bytes` to the end of the workspace, which lasts until the next statement.
    #[inline(always)]
    pub fn reserve(&mut self, bytes: usize) -> Flow<Text> {
        self.test_room(bytes, u32::from(self.meter.stack) + CALCULATOR_STACK)?;
        let (start, length) = (self.memory.word(self.layout.stkbot), bytes as u16);
        let stacked = self.memory.word(self.layout.stkend).saturating_sub(start);
        self.memory.copy(start, start.wrapping_add(length), stacked);
        self.memory.add(self.layout.stkbot, length);
        self.memory.add(self.layout.stkend, length);
        self.meter.charge(Cost::Reserve);
        self.meter.charge_each(Cost::ByteMoved, stacked);
        Ok(Text { start, length })
    }

    /// SET-WORK (16BF). Empties the workspace and the calculator stack.
    pub fn clear_workspace(&mut self) {
        let start = self.memory.word(self.layout.worksp);
        self.memory.set_word(self.layout.stkbot, start);
        self.memory.set_word(self.layout.stkend, start);
    }

    pub fn empty_stack(&mut self) {
        self.meter.stack_top = self.layout.empty_stack(self.memory);
        self.meter.want_attention();
    }
}
