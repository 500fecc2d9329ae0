//! A program as the machine stores it, whichever kind of file it came from.

use anyhow::{Context, Result};
use zx_listing::{Listing, Stored};
use zx_machine::Machine;
use zx_model::{Computer, Family, Hardware};
use zx_tape::Tape;

use super::names;
use crate::text::printable;

/// Its lines and variables, with no end marker.
pub struct Program {
    /// The BASIC that it is in.
    pub family: Family,
    /// The computer that it is for, unless that is left open.
    pub computer: Option<Computer>,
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
    /// It has no name.
    pub fn of_listing(listing: &Listing) -> Program {
        Program {
            family: listing.family,
            computer: listing.computer(),
            name: String::new(),
            block: 0,
            lines: listing.program(),
            variables: listing.variables.clone(),
            auto_start: listing.auto_start,
            speed: listing.speed.clone(),
        }
    }

    /// It has no name. There is none if machine code has used BASIC's memory for something else.
    pub fn in_machine(machine: &Machine) -> Option<Program> {
        machine.has_basic().then(|| Program::in_memory(machine))
    }

    /// Whatever the system variables point to.
    pub(crate) fn in_memory(machine: &Machine) -> Program {
        Program {
            family: machine.family(),
            computer: Some(machine.computer().declarable()),
            name: String::new(),
            block: 0,
            lines: machine.program().to_vec(),
            variables: machine.variables().to_vec(),
            auto_start: None,
            speed: None,
        }
    }

    /// Makes it a program for that computer, and in its BASIC.
    pub fn set_computer(&mut self, computer: Computer) {
        self.family = computer.hardware.family();
        self.computer = Some(computer);
    }

    /// As a listing in the `zxrun` dialect.
    pub fn to_text(&self) -> String {
        let (family, auto_start) = (self.family, self.auto_start);
        let stored = Stored { family, program: &self.lines, variables: &self.variables, auto_start };
        let text = zx_listing::write_for(self.computer, &stored);
        match (&self.speed, text.split_once('\n')) {
            (Some(speed), Some((machine, rest))) => {
                format!("{machine}\n#speed {}\n{rest}", printable(speed))
            }
            _ => text,
        }
    }

    /// Whether it is a ZX81's, and passes the 16K that the ROM finds by itself.
    pub(crate) fn needs_all_ram(&self) -> bool {
        /// The system variables, a full display file and the stack.
        const OVERHEAD: usize = 125 + 793 + 5;
        self.family.is_zx81() && self.lines.len() + self.variables.len() + OVERHEAD > 16 * 1024
    }

    /// What its tape is to declare. A ZX81 with 16K goes without saying, unless low RAM would change the run.
    pub(crate) fn declaration(&self) -> Option<Computer> {
        let computer = self.computer.unwrap_or(self.family.hardware().into());
        match computer {
            Computer { hardware: Hardware::Zx81, ram: 16, has_low_ram, .. } => {
                (!has_low_ram && zx_listing::pokes_low_ram(&self.lines)).then_some(computer)
            }
            Computer { hardware: Hardware::Ts2068, .. } => Some(computer),
            _ => self.computer,
        }
    }

    /// The tape that the machine would save. A program too large for the machine is an error.
    pub fn to_tape(&self) -> Result<Tape> {
        let mut machine = Machine::new(self.computer.unwrap_or(self.family.into()).check()?);
        if self.needs_all_ram() {
            machine.renew_with_all_ram();
        }
        machine.install(&self.lines, &self.variables).context("the program is too large")?;
        let name = names::to_codes(self.family, &self.name);
        let mut tape = if self.family.is_zx81() {
            Tape::of_image(&name, &machine.image(self.auto_start))
        } else {
            Tape::of_program(&name, &self.lines, &self.variables, self.auto_start)
        };
        tape.computer = self.declaration();
        Ok(tape)
    }
}
