//! DIM, subscripts and slices.

use zx_board::Memory;
use zx_syntax::Follows;

use super::area::Variables;
use crate::basic::cost::Cost;
use crate::basic::index::{Index, SlotId};
use crate::basic::layout::Layout;
use crate::basic::memory::{BasicMemory, Text};
use crate::basic::meter::Meter;
use crate::basic::workspace::room::Workspace;
use crate::report::{Error, Flow};

/// An element or a slice in the finding.
#[derive(Clone, Copy, Default)]
pub struct Subscripts {
    /// The size of the next dimension stands here.
    size_at: u16,
    /// Subscripts still to come, before any slice.
    wanted: u8,
    element: u16,
    /// The string to be sliced, once no subscript is wanted.
    text: Text,
    from: u16,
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
    subscripts: Vec<Subscripts>,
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

/// Arrays and slices, with the subscripts that are being worked out.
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

    #[inline(always)]
    fn subscripts(&mut self) -> Flow<Subscripts> {
        self.pending.subscripts.pop().ok_or(Error::NONSENSE)
    }

    #[inline(always)]
    fn go_on_with(&mut self, subscripts: Subscripts) -> Flow {
        self.pending.subscripts.push(subscripts);
        Ok(())
    }

    pub fn open_array(&mut self, slot: SlotId) -> Flow {
        let at = self.variables().find_variable(slot).ok_or(Error::VARIABLE_NOT_FOUND)?;
        let (size_at, wanted) = (at.wrapping_add(4), self.memory.byte_at(at, 3));
        self.go_on_with(Subscripts { size_at, wanted, ..Subscripts::default() })
    }

    fn take_subscript(&mut self, subscripts: &mut Subscripts) -> Flow {
        let (index, size) = (self.workspace().pop_word()?.wrapping_sub(1), self.memory.word(subscripts.size_at));
        if index >= size {
            return Err(Error::SUBSCRIPT);
        }
        subscripts.element = subscripts.element.checked_mul(size).ok_or(Error::OUT_OF_MEMORY)?.wrapping_add(index);
        subscripts.size_at = subscripts.size_at.wrapping_add(2);
        subscripts.wanted = subscripts.wanted.wrapping_sub(1);
        Ok(())
    }

    #[inline(never)]
    pub fn subscript(&mut self, follows: Follows) -> Flow {
        let mut subscripts = self.subscripts()?;
        self.take_subscript(&mut subscripts)?;
        match (subscripts.wanted, follows) {
            (0, Follows::Close) | (1.., Follows::Comma) => self.go_on_with(subscripts),
            _ => Err(Error::SUBSCRIPT),
        }
    }

    fn element_address(&mut self) -> Flow<u16> {
        let subscripts = self.subscripts()?;
        Ok(subscripts.size_at.wrapping_add(subscripts.element.checked_mul(5).ok_or(Error::OUT_OF_MEMORY)?))
    }

    pub fn push_element(&mut self) -> Flow {
        let at = self.element_address()?;
        let value = self.memory.number(at);
        self.workspace().push(value);
        Ok(())
    }

    pub fn target_element(&mut self) -> Flow {
        let at = self.element_address()?;
        self.memory.set_word(self.layout.dest, at.wrapping_sub(1));
        Ok(())
    }

    #[inline(never)]
    pub fn open_string(&mut self, slot: SlotId) -> Flow {
        let at = self.variables().find_variable(slot).ok_or(Error::VARIABLE_NOT_FOUND)?;
        let (size_at, wanted) = (at.wrapping_add(4), self.memory.byte_at(at, 3).wrapping_sub(1));
        self.go_on_with(match self.memory.whole_string(at) {
            Some(text) => Subscripts { text, ..Subscripts::default() },
            None => Subscripts { size_at, wanted, ..Subscripts::default() },
        })
    }

    pub fn open_slice(&mut self) -> Flow {
        let text = self.workspace().pop_text();
        self.go_on_with(Subscripts { text, ..Subscripts::default() })
    }

    /// A number in a string's brackets: a subscript while any is wanted, and then the start of a slice.
    #[inline(never)]
    pub fn index(&mut self, follows: Follows) -> Flow {
        if self.pending.subscripts.last().is_some_and(|subscripts| subscripts.wanted == 0) {
            return self.start_slice(follows);
        }
        let mut subscripts = self.subscripts()?;
        self.meter.charge(Cost::Subscript);
        self.take_subscript(&mut subscripts)?;
        if subscripts.wanted == 0 {
            let length = self.memory.word(subscripts.size_at);
            let offset = subscripts.element.checked_mul(length).ok_or(Error::OUT_OF_MEMORY)?;
            subscripts.text = Text { start: subscripts.size_at.wrapping_add(2).wrapping_add(offset), length };
        }
        match (subscripts.wanted, follows) {
            (_, Follows::Comma) => self.go_on_with(subscripts),
            (0, Follows::Close) => self.push_slice(Subscripts { from: 1, ..subscripts }, subscripts.text.length),
            _ => Err(Error::SUBSCRIPT),
        }
    }

    #[inline(always)]
    fn start_slice(&mut self, follows: Follows) -> Flow {
        let from = self.workspace().pop_word()?;
        match (follows, self.pending.subscripts.last_mut()) {
            (Follows::To, Some(subscripts)) => subscripts.from = from,
            (Follows::Close, _) => self.subscripts().and_then(|it| self.push_slice(Subscripts { from, ..it }, from))?,
            _ => return Err(Error::NONSENSE),
        }
        Ok(())
    }

    pub fn slice_from_start(&mut self) -> Flow {
        match self.subscripts()? {
            subscripts @ Subscripts { wanted: 0, .. } => self.go_on_with(Subscripts { from: 1, ..subscripts }),
            _ => Err(Error::NONSENSE),
        }
    }

    pub fn slice_to(&mut self) -> Flow {
        let (subscripts, to) = (self.subscripts()?, self.workspace().pop_word()?);
        self.push_slice(subscripts, to)
    }

    pub fn slice_to_end(&mut self) -> Flow {
        let subscripts = self.subscripts()?;
        self.push_slice(subscripts, subscripts.text.length)
    }

    /// A slice that ends before it starts is empty, wherever that is.
    #[inline(always)]
    fn push_slice(&mut self, Subscripts { text, from, .. }: Subscripts, to: u16) -> Flow {
        if from <= to && (from == 0 || to > text.length) {
            return Err(Error::SUBSCRIPT);
        }
        let length = if from <= to { to - from + 1 } else { 0 };
        self.workspace().push(Text { start: text.start.wrapping_add(from).wrapping_sub(1), length });
        Ok(())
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
        if size == 0 || size > if self.layout.model.is_zx81() { 0x4080 } else { 0xFF80 } {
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
        let stack = 2 * sizes.len() as u32 + if self.layout.model.is_zx81() { 10 } else { 14 };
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
