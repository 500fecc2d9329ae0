//! Where machine code spends its time, by instruction and by routine.

use std::collections::HashMap;

use super::calls::{CallStack, Frame, FrameKind};
use super::location::Location;
use crate::memory::RAM;

/// The first 48K, and eight banks.
const PLACES: usize = 0xC000 + 8 * 0x4000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spent {
    pub count: u64,
    pub t_states: u64,
}

#[derive(Clone, Debug)]
pub struct Routine {
    pub entry: Location,
    pub is_interrupt: bool,
    pub calls: u64,
    /// In its own instructions, and in what it jumps to.
    pub own: u64,
    /// With its calls and any interrupts, up to its last return.
    total: u64,
    /// How many of its calls are under way, and the tally's clock at the first of those.
    open: (usize, u64),
}

#[derive(Clone)]
pub struct Tally {
    instructions: Vec<Spent>,
    routines: Vec<Routine>,
    indexes: HashMap<Location, usize>,
    /// Each frame, with the routine that has its time. The interpreter in a ROM is no routine.
    frames: Vec<(Frame, Option<usize>)>,
    /// All the T-states that routines have had.
    clock: u64,
    /// If it is kept: each call that the program has made, after the number of routines that it is within.
    pub log: Option<Vec<(usize, Frame)>>,
}

impl Default for Tally {
    fn default() -> Tally {
        let instructions = vec![Spent::default(); PLACES];
        Tally { instructions, routines: Vec::new(), indexes: HashMap::new(), frames: Vec::new(), clock: 0, log: None }
    }
}

fn place(Location { address, bank }: Location) -> usize {
    usize::from(address) + usize::from(bank.unwrap_or(0) & 7) * 0x4000
}

impl Tally {
    pub fn at(&self, location: Location) -> Spent {
        self.instructions[place(location)]
    }

    /// Each with its T-states including its calls.
    pub fn routines(&self) -> impl Iterator<Item = (&Routine, u64)> {
        let unfinished = |routine: &Routine| if routine.open.0 > 0 { self.clock - routine.open.1 } else { 0 };
        self.routines.iter().map(move |routine| (routine, routine.total + unfinished(routine)))
    }

    /// Charges an instruction, or with none an interrupt's start, to the routine that was last followed.
    #[inline]
    pub fn spend(&mut self, at: Option<Location>, t_states: u64) {
        if let Some(at) = at {
            let spent = &mut self.instructions[place(at)];
            spent.count += 1;
            spent.t_states += t_states;
        }
        if let Some(&(_, Some(index))) = self.frames.last() {
            self.routines[index].own += t_states;
            self.clock += t_states;
        }
    }

    #[inline]
    pub fn follow(&mut self, calls: &CallStack) {
        if self.frames.last().map(|(frame, _)| frame) != calls.frames().last() {
            self.catch_up(calls.frames());
        }
    }

    fn catch_up(&mut self, frames: &[Frame]) {
        while let Some(&(top, index)) = self.frames.last()
            && frames.get(self.frames.len() - 1) != Some(&top)
        {
            self.frames.pop();
            if let Some(routine) = index.map(|index| &mut self.routines[index]) {
                routine.open.0 -= 1;
                routine.total += if routine.open.0 == 0 { self.clock - routine.open.1 } else { 0 };
            }
        }
        for &frame in &frames[self.frames.len()..] {
            let index = self.routine_of(frame);
            if let Some(routine) = index.map(|index| &mut self.routines[index]) {
                routine.open = (routine.open.0 + 1, if routine.open.0 == 0 { self.clock } else { routine.open.1 });
            }
            self.frames.push((frame, index));
        }
    }

    /// What a routine of the ROM's calls is part of that routine.
    fn routine_of(&mut self, frame: Frame) -> Option<usize> {
        let outer = self.frames.last().and_then(|&(_, index)| index);
        let is_within_rom = outer.is_some_and(|index| self.routines[index].entry.address < RAM);
        let is_new = match frame.kind {
            FrameKind::Usr | FrameKind::Unknown => true,
            FrameKind::Interrupt => frame.entry >= RAM || (outer.is_some() && !is_within_rom),
            FrameKind::Call => outer.is_some() && frame.caller >= RAM,
        };
        if !is_new {
            return outer;
        }
        let entry = Location::new(frame.entry, frame.bank);
        let is_interrupt = frame.kind == FrameKind::Interrupt;
        let index = *self.indexes.entry(entry).or_insert_with(|| {
            self.routines.push(Routine { entry, is_interrupt, calls: 0, own: 0, total: 0, open: (0, 0) });
            self.routines.len() - 1
        });
        self.routines[index].calls += 1;
        if let Some(log) = self.log.as_mut().filter(|_| !is_interrupt || frame.entry >= RAM) {
            log.push((self.frames.iter().filter(|(_, index)| index.is_some()).count(), frame));
        }
        Some(index)
    }
}
