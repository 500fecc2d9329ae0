//! From a file to a machine that is ready to run it.

use std::path::Path;

use anyhow::{Context, Result, bail};
use zx_listing::Listing;
use zx_machine::Machine;

use crate::choice::{self, Chosen};
use crate::console;
use crate::file::{self, Content, Item};
use crate::folders::machine_blocks;
use crate::live::Speed;
use crate::options::RunOptions;

/// Warnings shown before a run. `zxrun check` shows them all.
const MAX_WARNINGS: usize = 10;

/// A machine with a program typed in or a tape inserted, and not yet started.
pub struct Ready {
    pub machine: Machine,
    pub start: Start,
    /// What the listing's `#speed` line asks for.
    pub speed: Option<Speed>,
}

pub enum Start {
    Run,
    GoTo(u16),
    /// LOAD "", and then GO TO the line if there is one.
    Load(Option<u16>),
    Show(Box<[u8; 6912]>),
}

impl Start {
    pub fn apply(self, machine: &mut Machine) {
        match self {
            Start::Run => machine.start(),
            Start::GoTo(line) => machine.start_at(line),
            Start::Load(line) => machine.start_tape(line),
            Start::Show(picture) => machine.show_picture(&picture),
        }
    }
}

/// Reads the file and warns of its faults. The other members of its archive are returned for LOAD to find.
pub fn for_running(path: &Path, options: &RunOptions) -> Result<(Ready, Vec<Item>)> {
    let Chosen { item, others, model, choice, .. } = Chosen::open(path, &options.source)?;
    let Some(choice) = choice else { bail!(choice::lack_of_program(&item)) };
    let mut machine = Machine::new(model);
    if let Some(font) = &options.font {
        machine.set_font(&file::read(font)?).with_context(|| file::name(font))?;
    }
    let (start, speed) = match &item.content {
        Content::Listing(listing) => {
            type_in(&mut machine, listing, &item.name)?;
            warn(listing, &item.name);
            (options.start.or(listing.auto_start).map_or(Start::Run, Start::GoTo), speed(listing, &item.name))
        }
        Content::Tape(tape) => {
            item.report_problems();
            let first = if options.source.program.is_some() { choice.block } else { 0 };
            machine.extend_tape(machine_blocks(&tape.blocks[first..]));
            match tape.picture().filter(|_| choice.is_picture) {
                Some(picture) => (Start::Show(Box::new(*picture)), None),
                None => (Start::Load(options.start), None),
            }
        }
    };
    Ok((Ready { machine, start, speed }, others))
}

fn type_in(machine: &mut Machine, listing: &Listing, name: &str) -> Result<()> {
    if !listing.is_typable() {
        return machine.install(&listing.program(), &listing.variables).with_context(|| name.to_owned());
    }
    for line in &listing.lines {
        machine.enter_line(line.number, &line.tokens).with_context(|| format!("{name}:{}", line.source_line))?;
    }
    if !listing.variables.is_empty() {
        let program = machine.program().to_vec();
        machine.install(&program, &listing.variables).with_context(|| name.to_owned())?;
    }
    Ok(())
}

fn speed(listing: &Listing, name: &str) -> Option<Speed> {
    let parsed = listing.speed.as_deref()?.parse();
    parsed.inspect_err(|error| console::note(&format!("{name}: #speed is ignored: {error}"))).ok()
}

/// Warns of the lines that the machine's editor would refuse.
pub fn warn(listing: &Listing, name: &str) {
    let colour = console::takes_colour(&std::io::stderr());
    for diagnostic in listing.diagnostics.iter().take(MAX_WARNINGS) {
        console::print_aside(&format!("{}\n", diagnostic.render(name, true, colour).trim_end()));
    }
    if let more @ 1.. = listing.diagnostics.len().saturating_sub(MAX_WARNINGS) {
        console::note(&format!("and {more} more: `zxrun check` shows them all"));
    }
}
