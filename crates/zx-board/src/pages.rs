//! All the ROM and RAM that a computer has, and which of it is in the address space.
//!
//! Paging copies chunks into and out of the flat 64K, so that reading it stays one index. A page that is paged out is
//! shared between clones until it changes.

use std::sync::Arc;

use crate::memory::{CHUNK, Memory};

/// Eight kilobytes of ROM or RAM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    /// From 0 to 3. The 128's second ROM, and the TS2068's EXROM, begin at 2.
    Rom(u8),
    /// From 0 to 15: twice the number of a bank of the 128, plus the half. Every computer has banks 5, 2 and 0.
    Ram(u8),
    /// A chunk of a TS2068's cartridge, from 0 to 7.
    Dock(u8),
    /// Nothing answers.
    Missing,
}

const COUNT: usize = 29;

impl Page {
    /// What a ZX81 may have from 8K to 16K.
    pub const LOW_RAM: Page = Page::Ram(2);

    /// The RAM at an address, with a given bank at the top. Under 16K there is only a ZX81's low RAM.
    pub fn of_ram(address: usize, bank: u8) -> Option<Page> {
        let half = (address / CHUNK % 2) as u8;
        match address / CHUNK {
            1 => Some(Page::LOW_RAM),
            2 | 3 => Some(Page::Ram(2 * 5 + half)),
            4 | 5 => Some(Page::Ram(2 * 2 + half)),
            6 | 7 => Some(Page::Ram(2 * bank + half)),
            _ => None,
        }
    }

    fn index(self) -> usize {
        match self {
            Page::Rom(number) => usize::from(number & 3),
            Page::Ram(number) => 4 + usize::from(number & 15),
            Page::Dock(number) => 20 + usize::from(number & 7),
            Page::Missing => 28,
        }
    }
}

#[derive(Clone)]
pub struct Pages {
    /// Out of date for a page that is mapped. For one that is mapped twice, it is what the copies last agreed on.
    stored: [Arc<[u8; CHUNK]>; COUNT],
    mapped: [Page; 8],
    pub dock_ram: u8,
    /// For each chunk, what turns an address in it into the same byte's in another, or 0.
    pub twins: [u16; 8],
}

impl Pages {
    pub fn new(memory: &mut Memory) -> Pages {
        let (zeros, ones) = (Arc::new([0; CHUNK]), Arc::new([0xFF; CHUNK]));
        let stored = std::array::from_fn(|index| if index < Page::Dock(0).index() { &zeros } else { &ones }.clone());
        for chunk in 0..8 {
            memory.chunk_mut(chunk).fill(0xFF);
        }
        Pages { stored, mapped: [Page::Missing; 8], dock_ram: 0, twins: [0; 8] }
    }

    pub fn mapped(&self, address: u16) -> Page {
        self.mapped[usize::from(address) / CHUNK]
    }

    #[inline]
    pub fn read<'a>(&'a self, memory: &'a Memory, page: Page) -> &'a [u8; CHUNK] {
        self.mapped.iter().position(|&mapped| mapped == page).map_or(&self.stored[page.index()], |at| memory.chunk(at))
    }

    pub fn write(&mut self, memory: &mut Memory, page: Page, bytes: &[u8; CHUNK]) {
        self.stored[page.index()] = Arc::new(*bytes);
        for chunk in (0..8).filter(|&chunk| self.mapped[chunk] == page) {
            *memory.chunk_mut(chunk) = *bytes;
        }
    }

    /// The chunks that hold the same page as a later one, each with that one.
    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let pairs =
            self.twins.into_iter().enumerate().map(|(chunk, twin)| (chunk, chunk ^ (usize::from(twin) / CHUNK)));
        pairs.filter(|(lower, upper)| lower < upper)
    }

    /// Where the copies of a page differ, the one that has changed since they last agreed is right.
    #[cold]
    pub fn join_twins(&mut self, memory: &mut Memory) {
        for (lower, upper) in self.pairs() {
            let agreed = &mut self.stored[self.mapped[lower].index()];
            if memory.chunk(lower) != memory.chunk(upper) {
                let (one, other) = (memory.chunk(lower), memory.chunk(upper));
                let joined = std::array::from_fn(|at| if one[at] == agreed[at] { other[at] } else { one[at] });
                *memory.chunk_mut(lower) = joined;
                *memory.chunk_mut(upper) = joined;
            }
            if **agreed != *memory.chunk(lower) {
                *Arc::make_mut(agreed) = *memory.chunk(lower);
            }
        }
    }

    pub fn map(&mut self, memory: &mut Memory, wanted: [Page; 8]) {
        self.join_twins(memory);
        let changed = || (0..8).filter(|&chunk| wanted[chunk] != self.mapped[chunk]);
        for chunk in changed() {
            let page = self.mapped[chunk];
            let stored = &mut self.stored[page.index()];
            match Arc::get_mut(stored) {
                Some(own) => *own = *memory.chunk(chunk),
                None => {
                    if page != Page::Missing && **stored != *memory.chunk(chunk) {
                        *stored = Arc::new(*memory.chunk(chunk));
                    }
                }
            }
        }
        for chunk in changed() {
            let page = wanted[chunk];
            match (0..8).find(|&other| self.mapped[other] == page && wanted[other] == page) {
                Some(other) => *memory.chunk_mut(chunk) = *memory.chunk(other),
                None => *memory.chunk_mut(chunk) = *self.stored[page.index()],
            }
        }
        self.mapped = wanted;
        let is_ram = |page| match page {
            Page::Ram(_) => true,
            Page::Dock(chunk) => self.dock_ram >> chunk & 1 != 0,
            Page::Rom(_) | Page::Missing => false,
        };
        memory.set_writable((0..8).map(|chunk| u8::from(is_ram(wanted[chunk])) << chunk).sum());
        self.twins = std::array::from_fn(|chunk| {
            let twin = (0..8).find(|&other| other != chunk && wanted[other] == wanted[chunk] && is_ram(wanted[chunk]));
            twin.map_or(0, |twin| ((twin ^ chunk) * CHUNK) as u16)
        });
        memory.has_twins = self.twins != [0; 8];
        self.join_twins(memory);
    }
}
