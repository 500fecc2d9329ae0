//! The program in a snapshot, as a listing or a tape, and what those cannot hold of it.

mod paused;
mod spectrum;
mod zx81;

use anyhow::{Context, Result};
use zx_board::Board;
use zx_formats::{Basic, Program};
use zx_machine::Machine;
use zx_project::loaders;

use super::saving;
use paused::PLACE;
pub use paused::Paused;

const PLACE_IN_CODE: &str = "the place that its machine code had reached, so that is called again";

/// A snapshot's lines and variables, unless machine code has used their memory for something else.
pub(super) fn basic_in(board: &Board) -> Option<Basic> {
    let machine = Machine::resume(board.clone(), None).ok().filter(Machine::has_basic)?;
    let auto_start = Paused::new(board).and_then(|paused| paused.auto_start());
    Some(Basic { auto_start, ..saving::basic_in(&machine) })
}

impl Paused {
    /// A tape of its program, which brings back whatever else that needs. Also what it cannot hold, each as a phrase.
    pub(crate) fn to_tape(&self, program: &Program) -> Result<(Program, Vec<String>)> {
        let basic = program.basic().context("there is no BASIC to save")?;
        let whole = if program.family.is_zx81() { zx81::tape(self, basic) } else { spectrum::tape(self, basic) };
        let Some((mut tape, mut losses)) = whole else {
            return Ok((loaders::save(program)?.tape, self.losses_from_program()));
        };
        tape.family = program.family;
        tape.computer = loaders::declaration(program, basic);
        losses.extend(self.hidden_parts());
        if self.site.is_some() && self.machine.processor().is_some() {
            losses.push(PLACE_IN_CODE.into());
        }
        Ok((tape, losses))
    }

    /// What its lines and variables alone leave out, each as a phrase.
    pub(crate) fn losses_from_program(&self) -> Vec<String> {
        let mut losses = self.memory_losses();
        if self.site.is_some() && !self.is_fresh() {
            losses.push(PLACE.into());
        }
        losses
    }

    /// The same of its memory alone.
    pub fn memory_losses(&self) -> Vec<String> {
        let stores = self.stores();
        let stores = stores.chunk_by(|one, next| one.place == next.place).map(|group| {
            let (start, end) = (group[0].addresses.start, group[group.len() - 1].addresses.end);
            format!("the {} bytes at {start}, {}", end - start, group[0].place)
        });
        let ramtop = self.moved_ramtop().map(|address| format!("its RAMTOP of {address}"));
        ramtop.into_iter().chain(stores).chain(self.hidden_parts()).collect()
    }
}
