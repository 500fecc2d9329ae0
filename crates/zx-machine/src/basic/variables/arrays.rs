//! DIM.

use zx_board::Memory;

use super::area::Variables;
use crate::basic::index::{Index, SlotId};
use crate::basic::meter::Meter;
use crate::basic::workspace::room::Workspace;
use crate::memory::{Layout, Text};
use crate::report::{Error, Flow};

/// An element or a slice in the finding.
#[derive(Clone, Copy, Default)]
pub struct Subscripts {
    /// The size of the next dimension stands here.
    pub size_at: u16,
    /// Subscripts still to come, before any slice.
    pub wanted: u8,
    pub element: u16,
    /// The string to be sliced, once no subscript is wanted.
    pub text: Text,
    pub from: u16,
}

/// An array in the making.
#[derive(Clone, Default)]
pub struct Dim {
    slot: SlotId,
    sizes: Vec<u16>,
    bytes: u16,
}

/// What the running statement has begun and not finished.
#[derive(Clone, Default)]
pub struct Pending {
    pub subscripts: Vec<Subscripts>,
    dim: Dim,
}

impl Pending {
    pub fn clear(&mut self) {
        self.subscripts.clear();
    }
}

fn is_string(slot: SlotId) -> bool {
    slot & 0x40 != 0
}

pub struct Arrays<'a> {
    pub layout: &'static Layout,
    pub memory: &'a mut Memory,
    pub meter: &'a mut Meter,
    pub index: &'a mut Index,
    pub pending: &'a mut Pending,
}

impl Arrays<'_> {
    pub fn variables(&mut self) -> Variables<'_> {
        Variables { layout: self.layout, memory: self.memory, meter: self.meter, index: self.index }
    }

    pub fn workspace(&mut self) -> Workspace<'_> {
        Workspace { layout: self.layout, memory: self.memory, meter: self.meter }
    }

    /// The old array goes before the new sizes are worked out.
    #[inline(never)]
    pub fn open_dim(&mut self, slot: SlotId) -> Flow {
        if let Some(at) = self.variables().find_variable(slot) {
            self.variables().remove_variable(slot, at);
        }
        self.pending.dim = Dim { slot, sizes: Vec::new(), bytes: if is_string(slot) { 1 } else { 5 } };
        Ok(())
    }

    #[inline(never)]
    pub fn dimension(&mut self) -> Flow {
        let size = self.workspace().pop_word()?;
        // The ROM sets only the high byte of this limit, and leaves the low one to chance.
        if size == 0 || size > if self.layout.family.is_zx81() { 0x4080 } else { 0xFF80 } {
            return Err(Error::SUBSCRIPT);
        }
        let dim = &mut self.pending.dim;
        dim.bytes = dim.bytes.checked_mul(size).ok_or(Error::OUT_OF_MEMORY)?;
        dim.sizes.push(size);
        Ok(())
    }

    pub fn finish_dim(&mut self) -> Flow {
        let Dim { slot, sizes, bytes } = std::mem::take(&mut self.pending.dim);
        let header = 4 + 2 * sizes.len();
        let stack = 2 * sizes.len() as u32 + if self.layout.family.is_zx81() { 10 } else { 14 };
        let at = self.variables().room_for_variable(header + usize::from(bytes), stack)?;
        let mut start = vec![0x80 | slot as u8];
        start.extend((bytes + header as u16 - 3).to_le_bytes());
        start.push(sizes.len() as u8);
        start.extend(sizes.iter().flat_map(|size| size.to_le_bytes()));
        self.memory.write(at, &start);
        self.memory.fill(at.wrapping_add(header as u16), bytes, if is_string(slot) { self.layout.space } else { 0 });
        self.meter.charge_move(at, bytes);
        self.variables().note_added(at);
        Ok(())
    }
}
