//! The program in a snapshot, as a listing or a tape, and what those cannot hold of it.

mod paused;
mod spectrum;
mod zx81;

use anyhow::Result;
use zx_tape::Tape;

use super::program::Program;
pub use paused::Paused;

const PLACE: &str = "the place that it had reached, so it starts again";
const PLACE_IN_CODE: &str = "the place that its machine code had reached, so that is called again";

impl Paused {
    /// A tape of its program, which brings back whatever else that needs. Also what it cannot hold, each as a phrase.
    pub fn to_tape(&self, program: &Program) -> Result<(Tape, Vec<String>)> {
        let whole = if program.family.is_zx81() { zx81::tape(self, program) } else { spectrum::tape(self, program) };
        let Some((mut tape, mut losses)) = whole else { return Ok((program.to_tape()?, self.losses_from_program())) };
        tape.computer = program.declaration();
        losses.extend(self.hidden_parts());
        if self.site.is_some() && self.machine.processor().is_some() {
            losses.push(PLACE_IN_CODE.into());
        }
        Ok((tape, losses))
    }

    /// What its lines and variables alone leave out, each as a phrase.
    pub fn losses_from_program(&self) -> Vec<String> {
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
