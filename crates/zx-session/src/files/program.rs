//! A program as the machine stores it, whichever kind of file it came from.

use anyhow::{Context, Result};
use zx_board::Board;
use zx_listing::Stored;
use zx_machine::{Fittings, Machine};
use zx_model::Model;
use zx_tape::Tape;

use super::contents::{Content, Item};
use super::{names, paths};
use crate::text::printable;

/// Its lines and variables, with no end marker.
#[non_exhaustive]
pub struct Program {
    /// The BASIC that it is in.
    pub model: Model,
    /// On the tape, or else the file's.
    pub name: String,
    /// On a tape, the index of its first block.
    pub block: usize,
    /// As stored.
    pub lines: Vec<u8>,
    /// As stored.
    pub variables: Vec<u8>,
    /// The line at which it starts itself.
    pub auto_start: Option<u16>,
    /// The text after a listing's `#speed`.
    pub speed: Option<String>,
}

impl Program {
    /// In the order of the tape.
    pub fn all_in(item: &Item, model: Model) -> Vec<Program> {
        Program::where_block(item, model, |_| true)
    }

    /// The one that begins at a block.
    pub fn at(item: &Item, model: Model, block: usize) -> Option<Program> {
        Program::where_block(item, model, |first| first == block).pop()
    }

    fn where_block(item: &Item, model: Model, is_wanted: impl Fn(usize) -> bool) -> Vec<Program> {
        match &item.content {
            Content::Listing(listing) => vec![Program {
                model,
                name: paths::stem(&item.file_name),
                block: 0,
                lines: listing.program(),
                variables: listing.variables.clone(),
                auto_start: listing.auto_start,
                speed: listing.speed.clone(),
            }],
            Content::Snapshot(board) => Vec::from_iter(Program::in_memory(board, item)),
            Content::Cartridge(_) => Vec::new(),
            Content::Tape(tape, _) => (tape.programs().into_iter())
                .filter(|found| is_wanted(found.block))
                .map(|found| Program {
                    model,
                    name: Some(names::to_text(model, found.name))
                        .filter(|name| !name.is_empty())
                        .unwrap_or_else(|| paths::stem(&item.file_name)),
                    block: found.block,
                    lines: found.program.to_vec(),
                    variables: found.variables.to_vec(),
                    auto_start: found.auto_start,
                    speed: None,
                })
                .collect(),
        }
    }

    fn in_memory(board: &Board, item: &Item) -> Option<Program> {
        let program = Program::in_machine(&Machine::resume(board.clone(), Fittings::default(), None).ok()?)?;
        Some(Program { name: paths::stem(&item.file_name), ..program })
    }

    /// It has no name. There is none if machine code has used BASIC's memory for something else.
    pub fn in_machine(machine: &Machine) -> Option<Program> {
        let (lines, variables, name) = (machine.program().to_vec(), machine.variables().to_vec(), String::new());
        let program =
            Program { model: machine.model(), name, block: 0, lines, variables, auto_start: None, speed: None };
        machine.has_basic().then_some(program)
    }

    /// As a listing in the `zxrun` dialect.
    pub fn to_text(&self) -> String {
        let (model, auto_start) = (self.model, self.auto_start);
        let text = zx_listing::write(&Stored { model, program: &self.lines, variables: &self.variables, auto_start });
        match (&self.speed, text.split_once('\n')) {
            (Some(speed), Some((machine, rest))) => {
                format!("{machine}\n#speed {}\n{rest}", printable(speed))
            }
            _ => text,
        }
    }

    /// The tape that the machine would save. A program too large for the machine is an error.
    pub fn to_tape(&self) -> Result<Tape> {
        let mut machine = Machine::new(self.model);
        machine.install(&self.lines, &self.variables).context("the program is too large")?;
        let name = names::to_codes(self.model, &self.name);
        Ok(if self.model.is_zx81() {
            Tape::of_image(&name, &machine.image(self.auto_start))
        } else {
            Tape::of_program(&name, &self.lines, &self.variables, self.auto_start)
        })
    }
}
