//! POKEs that are made once the program has loaded, and again whenever it has loaded more.

use zx_board::probe::Location;

use super::loading::{tape_state, time_when_loaded};
use super::pok::Poke;
use crate::debugger::Debugger;
use crate::mistake::Mistake;
use crate::stretches::is_before_statement;

#[derive(Clone, Copy)]
enum Stage {
    /// It is not yet known when the program will have loaded.
    Unplanned,
    /// That is at this time.
    Due(u64),
    /// They were made while the tape was at this block.
    Made(usize),
}

pub(crate) struct Pending {
    /// Each place and its value, with the byte that it replaced.
    pokes: Vec<(Location, u8, Option<u8>)>,
    stage: Stage,
}

impl Pending {
    /// For another machine, which may have yet to load the program.
    pub fn afresh(self) -> Pending {
        Pending { stage: Stage::Unplanned, ..self }
    }
}

impl Debugger {
    /// Makes POKEs once the program has loaded, or at once if `is_loaded`. None is made unless all can be.
    pub fn add_pokes(&mut self, pokes: &[Poke], is_loaded: bool) -> Result<(), Mistake> {
        let board = self.machine().board();
        for poke in pokes {
            let fault = match poke.at.bank {
                _ if poke.value.is_none() => "its value is for the player to choose",
                Some(1..) if board.bank().is_none() => "only the 128 has banks",
                _ if !board.memory.is_ram(board.decode(poke.at.address)) => "there is no RAM there",
                _ => continue,
            };
            return Err(Mistake(format!("{poke}: {fault}")));
        }
        let pending = self.pending.get_or_insert(Pending { pokes: Vec::new(), stage: Stage::Unplanned });
        pending.pokes.extend(pokes.iter().filter_map(|poke| Some((poke.at, poke.value?, None))));
        if is_loaded {
            self.make_pokes();
        }
        Ok(())
    }

    /// Puts back the bytes that POKEs replaced, where memory still has their values.
    pub fn remove_pokes(&mut self, pokes: &[Poke]) {
        let Some(pending) = &mut self.pending else { return };
        let removed = Vec::from_iter(pending.pokes.extract_if(.., |(at, ..)| pokes.iter().any(|poke| poke.at == *at)));
        for (at, value, replaced) in removed.into_iter().rev() {
            // A saved game may have had the POKE in it already.
            let original = pokes.iter().find(|poke| poke.at == at && poke.original != 0).map(|poke| poke.original);
            if let Some(byte) = replaced.or(original).filter(|_| self.machine().board().read_at(at) == value) {
                // There was RAM there when the POKE was added.
                drop(self.poke(at, &[byte]));
            }
        }
    }

    fn make_pokes(&mut self) {
        let Some(mut pending) = self.pending.take() else { return };
        for (at, value, replaced) in &mut pending.pokes {
            let old = self.machine().board().read_at(*at);
            if old != *value && self.poke(*at, &[*value]).is_ok() {
                *replaced = Some(old);
            }
        }
        pending.stage = Stage::Made(tape_state(self.machine()).0);
        self.pending = Some(pending);
    }

    pub(crate) fn poke_if_loaded(&mut self) {
        let is_in_the_past = self.is_in_the_past();
        let machine = &self.cursor.machine;
        let Some(pending) = self.pending.as_mut().filter(|_| !is_in_the_past) else { return };
        let is_time = match pending.stage {
            Stage::Unplanned => machine.has_started() || is_before_statement(machine),
            Stage::Due(time) => machine.time() >= time,
            Stage::Made(block) => block != tape_state(machine).0,
        };
        if !is_time {
            return;
        }
        // A snapshot has loaded, and so has a listing.
        let is_unpacking = matches!(pending.stage, Stage::Due(_)) && !machine.board().deck.has_more();
        let places = Vec::from_iter(pending.pokes.iter().map(|(at, ..)| *at));
        let has_tape = machine.board().deck.has_tape();
        let due = if has_tape && !is_unpacking { time_when_loaded(machine, &places) } else { 0 };
        pending.stage = Stage::Due(due);
        if due <= machine.time() {
            self.make_pokes();
        }
    }

    /// When the run must next stop for the POKEs' sake.
    pub(crate) fn next_poke_time(&self) -> u64 {
        let machine = self.machine();
        match self.pending.as_ref().filter(|_| !self.is_in_the_past()).map(|pending| pending.stage) {
            Some(Stage::Unplanned) => machine.time() + 1,
            Some(Stage::Due(time)) => time,
            Some(Stage::Made(_)) if machine.board().deck.has_more() => machine.time() + machine.frame(),
            Some(Stage::Made(_)) | None => u64::MAX,
        }
    }
}
