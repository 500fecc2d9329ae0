//! A file that has been read.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, ensure};
use zx_formats::Program;
use zx_listing::Listing;
use zx_model::Family;
use zx_project::Project;

use super::{paths, snapshot};

/// How many faults of one file are shown.
pub(super) const MAX_PROBLEMS: usize = 10;

/// A file, or one member of an archive.
pub struct Item {
    /// Its name as messages show it.
    pub name: String,
    /// Its name without its folders.
    pub file_name: String,
    pub program: Program,
    /// What the program was built from, if the file is a listing or assembler.
    pub project: Option<Arc<Project>>,
}

impl Item {
    /// The BASIC to use, given the one that `--machine` names.
    pub fn family(&self, named: Option<Family>) -> Result<Family> {
        let own = self.program.family;
        let Some(named) = named.filter(|_| self.listing().is_none()) else { return Ok(own) };
        if let Some(board) = self.program.board() {
            let hardware = board.computer().hardware;
            ensure!(named == own, "{}: this is for the {hardware}, and no other: leave out --machine", self.name);
        }
        let owner = if own.is_zx81() { "the ZX81" } else { "the Spectrum or TS2068" };
        ensure!(
            named.is_zx81() == own.is_zx81(),
            "{}: this is for {owner}, and the {named} cannot load it: leave out --machine",
            self.name
        );
        Ok(named)
    }

    /// Its program in one BASIC. A snapshot's lines and variables become a part of their own, before its state.
    pub fn program_for(&self, family: Family) -> Program {
        self.parts_for(0..self.program.parts().len(), family)
    }

    pub(super) fn parts_for(&self, parts: Range<usize>, family: Family) -> Program {
        let mut program = self.program.excerpt(parts);
        program.family = family;
        program.computer = program.computer.filter(|computer| computer.family() == family);
        if let Some(mut basic) = program.state().and_then(snapshot::basic_in) {
            basic.name = paths::stem(&self.file_name);
            program.replace(0..0, Program::of_basic(family, None, basic));
        }
        program
    }

    /// Each listing that it was built from, even if those lay out a tape or a snapshot.
    pub fn listings(&self) -> impl Iterator<Item = &Listing> {
        self.project.iter().flat_map(|project| project.all()).map(|project| &*project.listing)
    }

    /// The listing that is to be typed in, unless the program is on tape or in a snapshot.
    pub fn listing(&self) -> Option<&Listing> {
        self.program.listing()
    }

    /// Its program, if that is on tape.
    pub fn tape(&self) -> Option<&Program> {
        Some(&self.program).filter(|program| program.is_tape())
    }

    /// What is wrong with a tape, each fault with its block and offset.
    pub fn problems(&self) -> Vec<String> {
        let all = &self.program.problems;
        let mut shown = Vec::from_iter(all.iter().take(MAX_PROBLEMS).map(ToString::to_string));
        if all.len() > MAX_PROBLEMS {
            shown.push(format!("and {} more faults", all.len() - MAX_PROBLEMS));
        }
        shown
    }
}

/// Whether a text has lines, and the editor takes them all.
pub(super) fn is_sound(listing: &Listing) -> bool {
    !listing.program().is_empty() && listing.errors().next().is_none()
}
