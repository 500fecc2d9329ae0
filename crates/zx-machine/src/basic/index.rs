//! An index of the variables area, so that no variable is searched for twice.

use rustc_hash::FxHashMap;
use zx_syntax::{Kind, Name};

/// Stands for a name. A one-letter name's is the low seven bits of its first byte in memory.
pub type SlotId = u16;

pub const FIRST_LONG_NAME: SlotId = 0x80;
/// This is far more names than fit in memory, and only VAL can coin so many.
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
    /// This is the address of the last byte of the name, while VARS is [`Order::vars`].
    pub address: u16,
    /// What the ROM spends passing the variables before this one.
    pub cost: u32,
}

impl Slot {
    pub const MISSING: Slot = Slot { address: 0, cost: u32::MAX };

    #[inline(always)]
    pub fn is_missing(self) -> bool {
        self.cost.cast_signed() < 0
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub slot: SlotId,
    pub size: u16,
    pub cost: u32,
}

#[derive(Clone)]
pub struct Index {
    pub slots: Vec<Slot>,
    pub order: Order,
    long_names: Vec<Name>,
    long_slots: FxHashMap<Name, SlotId>,
}

/// The variables as they follow one another in memory.
#[derive(Clone, Default)]
pub struct Order {
    pub entries: Vec<Entry>,
    /// The slots count from here. VARS may have moved since: see [`Order::follow`].
    pub vars: u16,
    pub size: u16,
    pub cost: u32,
    /// Memory holds something that only a POKE or a tape can put there, so any change needs a fresh look.
    pub is_irregular: bool,
}

impl Index {
    pub fn new() -> Index {
        Index {
            slots: vec![Slot::MISSING; FIRST_LONG_NAME.into()],
            order: Order::default(),
            long_names: Vec::new(),
            long_slots: FxHashMap::default(),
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

    /// Whether these bytes of memory are the name that `slot` stands for.
    #[inline]
    pub fn is_named(&self, slot: SlotId, stored: &[u8]) -> bool {
        match (slot.checked_sub(FIRST_LONG_NAME), stored) {
            (None, [only]) => SlotId::from(only & 0x7F) == slot,
            (Some(index), [first, rest @ ..]) => {
                let name = &self.long_names[usize::from(index)];
                first & 0x1F == name.letter && rest.iter().map(|code| code & 0x7F).eq(name.rest.iter().copied())
            }
            _ => false,
        }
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
}

impl Order {
    /// Makes each slot's address true, now that the variables start at `vars`.
    #[cold]
    pub fn follow(&mut self, slots: &mut [Slot], vars: u16) {
        let distance = vars.wrapping_sub(std::mem::replace(&mut self.vars, vars));
        let shift = |slot: &mut Slot| slot.address = slot.address.wrapping_add(distance);
        // An irregular area may have one name twice.
        if self.is_irregular {
            for slot in slots {
                shift(slot);
            }
        } else {
            for entry in &self.entries {
                shift(&mut slots[usize::from(entry.slot)]);
            }
        }
    }

    /// Where a variable stands if the variables start at `vars`.
    #[inline(always)]
    pub fn locate(&self, slot: Slot, vars: u16) -> u16 {
        slot.address.wrapping_add(vars.wrapping_sub(self.vars))
    }

    #[inline]
    pub fn append(&mut self, slots: &mut [Slot], entry: Entry, name_length: u16) {
        let slot = &mut slots[usize::from(entry.slot)];
        if slot.is_missing() {
            *slot = Slot { address: self.vars.wrapping_add(self.size).wrapping_add(name_length - 1), cost: self.cost };
        } else {
            self.is_irregular = true;
        }
        self.entries.push(entry);
        self.size = self.size.wrapping_add(entry.size);
        self.cost += entry.cost;
    }

    /// Moves what stands after `slot` by `size` bytes and `cost`, and returns the place of its entry.
    #[inline]
    pub fn shift_after(&mut self, slots: &mut [Slot], slot: SlotId, size: u16, cost: u32) -> Option<usize> {
        let place = self.entries.iter().rposition(|entry| entry.slot == slot)?;
        for entry in &self.entries[place + 1..] {
            let later = &mut slots[usize::from(entry.slot)];
            *later = Slot { address: later.address.wrapping_add(size), cost: later.cost.wrapping_add(cost) };
        }
        self.size = self.size.wrapping_add(size);
        self.cost = self.cost.wrapping_add(cost);
        Some(place)
    }

    /// A string has been given a new value, which stands after all the other variables.
    #[inline(always)]
    pub fn move_to_end(&mut self, slots: &mut [Slot], slot: SlotId, old_size: u16, size: u16, cost: u32) {
        let mut carried = Entry { slot, size, cost };
        for entry in self.entries.iter_mut().rev() {
            std::mem::swap(entry, &mut carried);
            if carried.slot == slot {
                break;
            }
            let later = &mut slots[usize::from(carried.slot)];
            *later = Slot { address: later.address.wrapping_sub(old_size), cost: later.cost.wrapping_sub(cost) };
        }
        let offset = self.size.wrapping_sub(old_size);
        slots[usize::from(slot)] = Slot { address: self.vars.wrapping_add(offset), cost: self.cost - cost };
        self.size = offset.wrapping_add(size);
    }
}
