//! An index of the variables area, so that no variable is searched for twice.

use std::collections::HashMap;

use zx_syntax::{Kind, Name};

use crate::cost::Cost;
use crate::machine::Machine;
use crate::report::Flow;

/// Stands for a name. A one-letter name's is the low seven bits of its first byte in memory.
pub type SlotId = u16;

const FIRST_LONG_NAME: SlotId = 0x80;
/// Far more names than fit in memory; only VAL can coin so many.
const MOST_NAMES: usize = 30_000;

pub fn number_slot(letter: u8) -> SlotId {
    0x60 | SlotId::from(letter)
}

/// A string and an array of strings share their name.
pub fn array_slot(letter: u8, kind: Kind) -> SlotId {
    SlotId::from(letter) | if kind == Kind::String { 0x40 } else { 0 }
}

#[derive(Clone, Copy)]
pub struct Slot {
    /// From VARS to the last byte of the name.
    pub offset: u16,
    /// What the ROM spends passing the variables before this one.
    pub cost: u32,
}

impl Slot {
    pub const MISSING: Slot = Slot { offset: u16::MAX, cost: 0 };

    #[inline(always)]
    pub fn is_missing(self) -> bool {
        self.offset == u16::MAX
    }
}

#[derive(Clone, Copy)]
struct Entry {
    slot: SlotId,
    size: u16,
    cost: u32,
}

#[derive(Clone)]
pub struct Variables {
    pub slots: Vec<Slot>,
    /// In the order of memory.
    entries: Vec<Entry>,
    long_names: Vec<Name>,
    long_slots: HashMap<Name, SlotId>,
    size: u16,
    cost: u32,
    /// Memory holds something that only a POKE or a tape can put there, so any change needs a fresh look.
    irregular: bool,
}

impl Variables {
    pub fn new() -> Variables {
        Variables {
            slots: vec![Slot::MISSING; FIRST_LONG_NAME.into()],
            entries: Vec::new(),
            long_names: Vec::new(),
            long_slots: HashMap::new(),
            size: 0,
            cost: 0,
            irregular: false,
        }
    }

    pub fn slot_of(&mut self, name: &Name) -> SlotId {
        if name.rest.is_empty() {
            return number_slot(name.letter);
        }
        if let Some(&slot) = self.long_slots.get(name) {
            return slot;
        }
        let slot = self.slots.len() as SlotId;
        self.slots.push(Slot::MISSING);
        self.long_names.push(name.clone());
        self.long_slots.insert(name.clone(), slot);
        slot
    }

    pub fn has_too_many_names(&self) -> bool {
        self.long_names.len() > MOST_NAMES
    }

    /// The bytes that come before a number's value.
    pub fn stored_name(&self, slot: SlotId) -> Vec<u8> {
        let Some(name) = slot.checked_sub(FIRST_LONG_NAME).map(|index| &self.long_names[usize::from(index)]) else {
            return vec![slot as u8];
        };
        let mut bytes = [&[0xA0 | name.letter], &name.rest[..]].concat();
        bytes[name.rest.len()] |= 0x80;
        bytes
    }

    #[inline]
    fn append(&mut self, entry: Entry, name_length: u16) {
        let slot = &mut self.slots[usize::from(entry.slot)];
        if slot.is_missing() {
            *slot = Slot { offset: self.size.wrapping_add(name_length - 1), cost: self.cost };
        } else {
            self.irregular = true;
        }
        self.entries.push(entry);
        (self.size, self.cost) = (self.size.wrapping_add(entry.size), self.cost + entry.cost);
    }

    /// Moves what stands after `slot` by `size` bytes and `cost`, and returns the place of its entry.
    #[inline]
    fn shift_after(&mut self, slot: SlotId, size: u16, cost: u32) -> Option<usize> {
        let place = self.entries.iter().rposition(|entry| entry.slot == slot)?;
        for entry in &self.entries[place + 1..] {
            let later = &mut self.slots[usize::from(entry.slot)];
            *later = Slot { offset: later.offset.wrapping_add(size), cost: later.cost.wrapping_add(cost) };
        }
        (self.size, self.cost) = (self.size.wrapping_add(size), self.cost.wrapping_add(cost));
        Some(place)
    }
}

impl Machine {
    /// The address of the last byte of a variable's name. Charges for the search.
    #[inline]
    pub(crate) fn find_variable(&mut self, slot: SlotId) -> Option<u16> {
        let found = self.variables.slots[usize::from(slot)];
        self.clock.work += u64::from(if found.is_missing() { self.variables.cost } else { found.cost });
        self.variable_address(slot)
    }

    #[inline]
    pub(crate) fn variable_address(&self, slot: SlotId) -> Option<u16> {
        let found = self.variables.slots[usize::from(slot)];
        (!found.is_missing()).then(|| self.memory.word(self.layout.vars).wrapping_add(found.offset))
    }

    /// The sizes of the name and of the whole of the variable at `at`.
    pub(crate) fn measure_variable(&self, at: u16) -> (u16, u16) {
        match self.memory.byte(at) >> 5 {
            0b011 => (1, 6),
            0b111 => (1, self.layout.loop_size),
            0b101 | 0b001 => {
                let letters = self.memory.from(at).iter().skip(1).take_while(|&&code| code < 0x80).count();
                let name = (letters as u16).saturating_add(2);
                (name, name.saturating_add(5))
            }
            _ => (1, self.memory.word_at(at, 1).saturating_add(3)),
        }
    }

    fn index_variable(&mut self, at: u16) -> u16 {
        let (first, (name_length, size)) = (self.memory.byte(at), self.measure_variable(at));
        let slot = if name_length == 1 {
            SlotId::from(first & 0x7F)
        } else {
            let rest = self.memory.bytes(at.wrapping_add(1), name_length - 1).iter().map(|code| code & 0x7F).collect();
            self.variables.slot_of(&Name { letter: first & 0x1F, rest })
        };
        let cost = self.cost_of_passing(first, name_length);
        self.variables.append(Entry { slot, size, cost }, name_length);
        size
    }

    fn cost_of_passing(&self, first: u8, name_length: u16) -> u32 {
        let kind = if first & 0x20 == 0 { Cost::StringPassed } else { Cost::NumberPassed };
        self.costs[kind] + self.costs[Cost::NamePassed] * u32::from(name_length - 1)
    }

    /// Reads the variables area afresh.
    pub(crate) fn index_variables(&mut self) {
        let index = &mut self.variables;
        for entry in index.entries.drain(..) {
            index.slots[usize::from(entry.slot)] = Slot::MISSING;
        }
        (index.size, index.cost, index.irregular) = (0, 0, false);
        let mut at = self.memory.word(self.layout.vars);
        while self.memory.byte(at) & 0x7F != 0 {
            let size = self.index_variable(at);
            let Some(next) = at.checked_add(size) else { break };
            at = next;
        }
        self.variables.irregular |= at != self.end_of_variables();
    }

    /// The address of the byte that ends the variables.
    pub(crate) fn end_of_variables(&self) -> u16 {
        self.memory.word(self.layout.e_line).wrapping_sub(1)
    }

    /// Makes room for a new variable after the others. Fill it, then call `note_added`.
    pub(crate) fn room_for_variable(&mut self, bytes: usize, stack: u32) -> Flow<u16> {
        let at = self.end_of_variables();
        self.make_room(at, bytes, stack + if self.model.is_zx81() { 2 } else { 0 })?;
        self.charge(Cost::NewVariable);
        Ok(at)
    }

    pub(crate) fn note_added(&mut self, at: u16) {
        if self.variables.irregular {
            self.index_variables();
        } else {
            self.index_variable(at);
        }
    }

    /// Deletes the string or array that stands at `at`.
    #[inline]
    pub(crate) fn remove_variable(&mut self, slot: SlotId, at: u16) {
        let (cost, size) = (self.cost_of_passing(0, 1), self.memory.word_at(at, 1).saturating_add(3));
        self.reclaim(at, size);
        if self.variables.irregular {
            self.index_variables();
        } else if let Some(place) = self.variables.shift_after(slot, size.wrapping_neg(), cost.wrapping_neg()) {
            self.variables.entries.remove(place);
            self.variables.slots[usize::from(slot)] = Slot::MISSING;
        }
    }

    /// Deletes the string at `old`, whose new value of `size` bytes in all has been put after the other variables.
    #[inline]
    pub(crate) fn replace_string(&mut self, slot: SlotId, old: u16, size: u16) {
        self.remove_variable(slot, old);
        // An irregular area has been read afresh, and the new value may stand behind a stray end marker.
        if !self.variables.irregular && self.variables.slots[usize::from(slot)].is_missing() {
            self.variables.append(Entry { slot, size, cost: self.cost_of_passing(0, 1) }, 1);
        }
    }

    /// A number has become a loop's variable.
    pub(crate) fn note_grown(&mut self, slot: SlotId, bytes: u16) {
        if self.variables.irregular {
            self.index_variables();
        } else if let Some(place) = self.variables.shift_after(slot, bytes, 0) {
            self.variables.entries[place].size += bytes;
        }
    }

    pub(crate) fn clear_variables(&mut self) {
        let start = self.memory.word(self.layout.vars);
        if self.model.is_zx81() {
            self.memory.set(start, 0x80);
            self.memory.set_word(self.layout.e_line, start.wrapping_add(1));
            self.clear_workspace();
        } else {
            self.reclaim(start, self.end_of_variables().saturating_sub(start));
        }
        self.index_variables();
    }
}
