//! Finding, adding and removing variables.

use zx_board::Memory;
use zx_syntax::Name;

use crate::basic::cost::Cost;
use crate::basic::index::{Entry, Index, Slot, SlotId};
use crate::basic::meter::Meter;
use crate::basic::workspace::room::Workspace;
use crate::memory::{Layout, Map};
use crate::report::Flow;

pub struct Variables<'a> {
    pub layout: &'static Layout,
    pub memory: &'a mut Memory,
    pub meter: &'a mut Meter,
    pub index: &'a mut Index,
}

impl Variables<'_> {
    pub fn map(&self) -> Map<'_> {
        Map { layout: self.layout, memory: self.memory }
    }

    pub fn workspace(&mut self) -> Workspace<'_> {
        Workspace { layout: self.layout, memory: self.memory, meter: self.meter }
    }

    /// LOOK-VARS (28B2). The address of the last byte of a variable's name. Charges for the search.
    #[inline]
    pub fn find_variable(&mut self, slot: SlotId) -> Option<u16> {
        let found = self.index.slots[usize::from(slot)];
        self.meter.work += u64::from(if found.is_missing() { self.index.order.cost } else { found.cost });
        self.variable_address(slot)
    }

    #[inline]
    pub fn variable_address(&self, slot: SlotId) -> Option<u16> {
        let found = self.index.slots[usize::from(slot)];
        (!found.is_missing()).then(|| self.index.order.locate(found, self.memory.word(self.layout.vars)))
    }

    fn index_variable(&mut self, at: u16) -> u16 {
        let first = self.memory.byte(at);
        let (name_length, size) = self.map().measure_variable(at);
        let slot = if name_length == 1 {
            SlotId::from(first & 0x7F)
        } else {
            let rest = self.memory.bytes(at.wrapping_add(1), name_length - 1).iter().map(|code| code & 0x7F).collect();
            self.index.slot_of(&Name { letter: first & 0x1F, rest })
        };
        let cost = self.cost_of_passing(first, name_length);
        self.index.order.append(&mut self.index.slots, Entry { slot, size, cost }, name_length);
        size
    }

    fn cost_of_passing(&self, first: u8, name_length: u16) -> u32 {
        let kind = if first & 0x20 == 0 { Cost::StringPassed } else { Cost::NumberPassed };
        self.meter.costs[kind] + self.meter.costs[Cost::NamePassed] * u32::from(name_length - 1)
    }

    /// Machine code seldom changes more than values, and a look is cheaper than a new index.
    fn is_as_indexed(&self) -> bool {
        let order = &self.index.order;
        let mut at = self.memory.word(self.layout.vars);
        let is_alike = |entry: &Entry| {
            let first = self.memory.byte(at);
            let (name_length, size) = self.map().measure_variable(at);
            let is_alike = size == entry.size
                && entry.cost == self.cost_of_passing(first, name_length)
                && self.index.is_named(entry.slot, self.memory.bytes(at, name_length));
            at.checked_add(size).is_some_and(|next| {
                at = next;
                is_alike
            })
        };
        !order.is_irregular
            && order.entries.iter().all(is_alike)
            && at == self.map().end_of_variables()
            && self.memory.byte(at) & 0x7F == 0
    }

    /// Reads the variables area afresh.
    pub fn index_variables(&mut self) {
        if self.is_as_indexed() {
            return;
        }
        let index = &mut *self.index;
        for entry in index.order.entries.drain(..) {
            index.slots[usize::from(entry.slot)] = Slot::MISSING;
        }
        index.order.size = 0;
        index.order.cost = 0;
        index.order.is_irregular = false;
        let mut at = self.memory.word(self.layout.vars);
        while self.memory.byte(at) & 0x7F != 0 {
            let size = self.index_variable(at);
            let Some(next) = at.checked_add(size) else { break };
            at = next;
        }
        self.index.order.is_irregular |= at != self.map().end_of_variables();
    }

    /// Makes room for a new variable after the others. Fill it, then call `note_added`.
    pub fn room_for_variable(&mut self, bytes: usize, stack: u32) -> Flow<u16> {
        let at = self.map().end_of_variables();
        let stack = stack + if self.layout.family.is_zx81() { 2 } else { 0 };
        self.workspace().make_room(at, bytes, stack)?;
        self.meter.charge(Cost::NewVariable);
        Ok(at)
    }

    pub fn note_added(&mut self, at: u16) {
        if self.index.order.is_irregular {
            self.index_variables();
        } else {
            self.index_variable(at);
        }
    }

    /// Deletes the string or array that stands at `at`.
    #[inline(always)]
    pub fn remove_variable(&mut self, slot: SlotId, at: u16) {
        let cost = self.cost_of_passing(0, 1);
        let size = self.memory.word_at(at, 1).saturating_add(3);
        self.workspace().reclaim(at, size);
        if self.index.order.is_irregular {
            self.index_variables();
        } else if let Some(place) =
            self.index.order.shift_after(&mut self.index.slots, slot, size.wrapping_neg(), cost.wrapping_neg())
        {
            self.index.order.entries.remove(place);
            self.index.slots[usize::from(slot)] = Slot::MISSING;
        }
    }

    /// Deletes the string at `old`, whose new value of `size` bytes in all has been put after the other variables.
    #[inline(always)]
    pub fn replace_string(&mut self, slot: SlotId, old: u16, size: u16) {
        self.remove_variable(slot, old);
        // An irregular area has been read afresh, and the new value may stand behind a stray end marker.
        if !self.index.order.is_irregular && self.index.slots[usize::from(slot)].is_missing() {
            let entry = Entry { slot, size, cost: self.cost_of_passing(0, 1) };
            self.index.order.append(&mut self.index.slots, entry, 1);
        }
    }

    /// A number has become a loop's variable.
    pub fn note_grown(&mut self, slot: SlotId, bytes: u16) {
        if self.index.order.is_irregular {
            self.index_variables();
        } else if let Some(place) = self.index.order.shift_after(&mut self.index.slots, slot, bytes, 0) {
            self.index.order.entries[place].size += bytes;
        }
    }

    pub fn clear_variables(&mut self) {
        let start = self.memory.word(self.layout.vars);
        if self.layout.family.is_zx81() {
            self.memory.set(start, 0x80);
            self.memory.set_word(self.layout.e_line, start.wrapping_add(1));
            self.workspace().clear_workspace();
        } else {
            let size = self.map().end_of_variables().saturating_sub(start);
            self.workspace().reclaim(start, size);
        }
        self.index_variables();
    }
}
