//! DIM.

use crate::basic::index::SlotId;
use crate::basic::interpreter::Interpreter;
use crate::basic::variables::arrays::Dim;
use crate::report::{Error, Flow};

fn is_string(slot: SlotId) -> bool {
    slot & 0x40 != 0
}

impl Interpreter<'_> {
    /// The old array goes before the new sizes are worked out.
    #[inline(never)]
    pub(super) fn open_dim(&mut self, slot: SlotId) -> Flow {
        if let Some(at) = self.variables().find_variable(slot) {
            self.variables().remove_variable(slot, at);
        }
        self.basic.pending.dim = Dim { slot, sizes: Vec::new(), bytes: if is_string(slot) { 1 } else { 5 } };
        Ok(())
    }

    #[inline(never)]
    pub(super) fn dimension(&mut self) -> Flow {
        let size = self.workspace().pop_word()?;
        // The ROM sets only the high byte of this limit, and leaves the low one to chance.
        if size == 0 || size > if self.layout.family.is_zx81() { 0x4080 } else { 0xFF80 } {
            return Err(Error::SUBSCRIPT);
        }
        let dim = &mut self.basic.pending.dim;
        dim.bytes = dim.bytes.checked_mul(size).ok_or(Error::OUT_OF_MEMORY)?;
        dim.sizes.push(size);
        Ok(())
    }

    pub(super) fn finish_dim(&mut self) -> Flow {
        let Dim { slot, sizes, bytes } = std::mem::take(&mut self.basic.pending.dim);
        let header = 4 + 2 * sizes.len();
        let stack = 2 * sizes.len() as u32 + if self.layout.family.is_zx81() { 10 } else { 14 };
        let at = self.variables().room_for_variable(header + usize::from(bytes), stack)?;
        let mut start = vec![0x80 | slot as u8];
        start.extend((bytes + header as u16 - 3).to_le_bytes());
        start.push(sizes.len() as u8);
        start.extend(sizes.iter().flat_map(|size| size.to_le_bytes()));
        self.board.memory.write(at, &start);
        let blank = if is_string(slot) { self.layout.space } else { 0 };
        self.board.memory.fill(at.wrapping_add(header as u16), bytes, blank);
        self.basic.meter.charge_move(at, bytes);
        self.variables().note_added(at);
        Ok(())
    }
}
