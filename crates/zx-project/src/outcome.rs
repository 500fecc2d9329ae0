//! The program that a listing's parts make, once their addresses have settled.

use zx_formats::{Basic, Placed, Program, Role, image, names};
use zx_listing::{PartKind, stored};

use crate::link::{Link, Target};
use crate::memory_map::Area;
use crate::pictures::zx81;
use crate::piece::{Destination, Piece, Run, joined};
use crate::placing::FIRST_REM;
use crate::preserved;
use crate::sources::Fault;

impl Link {
    /// One that `is_on_tape` starts itself only if it says so, or needs a loader.
    pub fn program(&mut self, is_on_tape: bool) -> Result<Program, Fault> {
        let name = self.listing.name.map(|span| self.sources.codes(span)).transpose()?;
        let family = self.listing.family;
        let mut program = match self.target {
            Target::Snapshot => return self.snapshot(),
            Target::Image => {
                let system = self.piece(Destination::System).map(Piece::bytes).unwrap_or_default();
                let own = Run { address: image::ORIGIN as u16, bytes: [system, self.basic_bytes()].concat() };
                let bytes = joined([&own].into_iter().chain(self.runs_in_memory()));
                Program::of_image(name.as_deref().unwrap_or_default(), &bytes)
            }
            Target::Memory => {
                let placed = self.placed();
                let mut basic = Basic::of_listing(&self.listing);
                basic.name = names::to_text(family, name.as_deref().unwrap_or_default());
                basic.name_codes = name;
                // RUN would clear the screen and the arrays.
                if !placed.is_empty() || !(is_on_tape || self.pieces.is_empty()) {
                    let own = &basic.lines[self.first_remark_size()..];
                    let first = stored::whole_lines(own).next().map_or(0, |(number, _)| number);
                    basic.auto_start = basic.auto_start.or(Some(first));
                }
                Program::of_basic(family, None, basic).with_placed(placed)
            }
        };
        program.computer = if self.needs_more { Some(self.computer) } else { self.listing.computer() };
        Ok(program)
    }

    fn piece(&self, destination: Destination) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.destination == destination)
    }

    pub fn first_remark_size(&self) -> usize {
        self.listing.options.linked.as_ref().map_or(0, |linked| linked.first_lines.len())
    }

    pub fn has_system(&self) -> bool {
        self.piece(Destination::System).is_some()
    }

    fn basic_bytes(&self) -> Vec<u8> {
        let blank = || if self.listing.family.is_zx81() { zx81::blank() } else { Vec::new() };
        preserved::basic_bytes(&self.listing, &self.piece(Destination::Display).map_or_else(blank, Piece::bytes))
    }

    /// Whether some bytes are among the program's own, or its variables.
    fn is_inner(&self, piece: &Piece, address: u16) -> bool {
        match piece.destination {
            Destination::Within(_) => true,
            Destination::Memory(_) => {
                self.has_first_remark() && (FIRST_REM..self.layout.display).contains(&address.into())
            }
            Destination::Display | Destination::System => false,
        }
    }

    fn placed(&self) -> Vec<Placed> {
        let mut placed = Vec::new();
        for piece in &self.pieces {
            for run in piece.runs.iter().filter(|run| !self.is_inner(piece, run.address)) {
                let own = piece.placed(run);
                placed.push(if piece.destination == Destination::Display {
                    Placed { role: Role::Screen, ..own }
                } else {
                    own
                });
            }
        }
        placed
    }

    pub fn inner_areas(&self) -> Vec<Area> {
        let mut areas = Vec::new();
        for piece in &self.pieces {
            let runs = piece.runs.iter().filter(|run| self.is_inner(piece, run.address));
            areas.extend(runs.map(|run| Area::new(run.address.into()..run.end(), &format!("\"{}\"", piece.name))));
        }
        areas
    }

    fn snapshot(&mut self) -> Result<Program, Fault> {
        let mut parts = self.placed();
        let mut named = self.listing.parts.iter().filter(|part| part.kind == PartKind::Snapshot);
        let path = named.next().map_or(self.listing.parts[0].row, |part| part.operand);
        if self.has_system() {
            let address = self.layout.program as u16;
            parts.push(Placed { role: Role::Code, name: String::new(), address, bank: 0, bytes: self.basic_bytes() });
        } else if !self.listing.program().is_empty() || self.piece(Destination::Display).is_some() {
            return Err(Fault::at(path, "this snapshot has no #system, and so no place for BASIC"));
        }
        let file = self.sources.file(path)?;
        preserved::filled(self.sources.text(path), &file, &parts).map_err(|reason| Fault::at(path, reason))
    }
}
