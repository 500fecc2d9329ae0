//! From a file to a machine that is ready to run it.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use zx_listing::Listing;
use zx_machine::Machine;
use zx_model::Model;

use crate::choice::{self, Chosen};
use crate::console;
use crate::editor::Directives;
use crate::file::{self, Content};
use crate::folders::{Members, machine_blocks};
use crate::live::Speed;
use crate::options::RunOptions;
use crate::shelf::Shelf;

/// Warnings shown before a run. `zxrun check` shows them all.
const MAX_WARNINGS: usize = 10;

/// A machine with a program typed in or a tape inserted, and not yet started.
pub struct Ready {
    pub machine: Machine,
    pub start: Start,
    /// What the listing's `#speed` line asks for.
    pub speed: Option<Speed>,
    pub directives: Directives,
}

pub enum Start {
    /// Nothing runs: the user is at the BASIC prompt.
    Prompt,
    Run,
    GoTo(u16),
    /// LOAD "", and then GO TO the line if there is one.
    Load(Option<u16>),
    Show(Box<[u8; 6912]>),
}

impl Start {
    pub fn apply(self, machine: &mut Machine) {
        match self {
            Start::Prompt => {}
            Start::Run => machine.start(),
            Start::GoTo(line) => machine.start_at(line),
            Start::Load(line) => machine.start_tape(line),
            Start::Show(picture) => machine.show_picture(&picture),
        }
    }
}

/// A file that has been read, and what is wrong with it.
pub struct Opened {
    pub ready: Ready,
    /// The other members of its archive, for LOAD to find.
    members: Members,
    pub warnings: String,
    /// The number of the first line that the editor would refuse, and the complaint on one line.
    pub first_error: Option<(Option<u16>, String)>,
}

/// Reads the file and warns of its faults. The other members of its archive are returned for LOAD to find.
pub fn for_running(path: &Path, options: &RunOptions) -> Result<(Ready, Members)> {
    let opened = quietly(path, options)?;
    console::print_aside(&opened.warnings);
    Ok((opened.ready, opened.members))
}

/// A machine that has just been switched on.
pub fn empty(options: &RunOptions) -> Result<Ready> {
    let machine = switch_on(options.source.reading.model().unwrap_or(Model::Spectrum), options)?;
    Ok(Ready { machine, start: Start::Prompt, speed: None, directives: Directives::default() })
}

fn switch_on(model: Model, options: &RunOptions) -> Result<Machine> {
    let mut machine = options.hardware.switch_on(model, options.source.reading.machine)?;
    if let Some(font) = &options.font {
        machine.set_font(&file::read(font)?).with_context(|| file::name(font))?;
    }
    Ok(machine)
}

/// Reads the file, and leaves a listing's faults for the caller to show.
pub fn quietly(path: &Path, options: &RunOptions) -> Result<Opened> {
    let Chosen { contents, index, item, model, choice, .. } = Chosen::open(path, &options.source)?;
    let Some(choice) = choice else { bail!(choice::lack_of_program(&item)) };
    let mut machine = switch_on(model, options)?;
    let (mut warned, mut error) = (String::new(), None);
    let mut directives = Directives::default();
    let (start, speed) = match &item.content {
        Content::Listing(listing) => {
            type_in(&mut machine, listing, &item.name)?;
            directives = Directives { auto_start: listing.auto_start, speed: listing.speed.clone() };
            (warned, error) = (warnings(listing, &item.name), first_error(listing, &item.name));
            (options.start.or(listing.auto_start).map_or(Start::Run, Start::GoTo), speed(listing, &item.name))
        }
        Content::Tape(tape) => {
            item.report_problems();
            if let Some(block) = tape.blocks.get(choice.block).filter(|_| tape.is_zx81) {
                options.hardware.check_room_zx81(&block.bytes).with_context(|| item.name.clone())?;
            }
            let first = if options.source.program.is_some() { choice.block } else { 0 };
            machine.extend_tape(machine_blocks(&tape.blocks[first..]));
            match tape.picture().filter(|_| choice.is_picture) {
                Some(picture) => (Start::Show(Box::new(*picture)), None),
                None => (Start::Load(options.start), None),
            }
        }
    };
    Ok(Opened {
        ready: Ready { machine, start, speed, directives },
        members: Members { shelf: Arc::new(Shelf::of_archive(Arc::new(contents))), own: index },
        warnings: warned,
        first_error: error,
    })
}

fn type_in(machine: &mut Machine, listing: &Listing, name: &str) -> Result<()> {
    if !listing.is_typable() {
        return machine.install(&listing.program(), &listing.variables).with_context(|| name.to_owned());
    }
    for line in &listing.lines {
        machine.enter_line(line.number, &line.tokens).with_context(|| format!("{name}:{}", line.source_line))?;
    }
    Ok(())
}

fn speed(listing: &Listing, name: &str) -> Option<Speed> {
    let parsed = listing.speed.as_deref()?.parse();
    parsed.inspect_err(|error| console::note(&format!("{name}: #speed is ignored: {error}"))).ok()
}

/// Warns of the lines that the machine's editor would refuse.
pub fn warn(listing: &Listing, name: &str) {
    console::print_aside(&warnings(listing, name));
}

fn warnings(listing: &Listing, name: &str) -> String {
    let colour = console::takes_colour(&std::io::stderr());
    let shown = listing.diagnostics.iter().take(MAX_WARNINGS);
    let mut text: String = shown.map(|fault| format!("{}\n", fault.render(name, true, colour).trim_end())).collect();
    if let more @ 1.. = listing.diagnostics.len().saturating_sub(MAX_WARNINGS) {
        text += &format!("zxrun: and {more} more: `zxrun check` shows them all\n");
    }
    text
}

fn first_error(listing: &Listing, name: &str) -> Option<(Option<u16>, String)> {
    let error = listing.diagnostics.iter().find(|diagnostic| diagnostic.is_error())?;
    let line = listing.lines.iter().rfind(|line| line.source_line <= error.line()).map(|line| line.number);
    Some((line, format!("{name}:{}:{}: {}", error.line(), error.column(), error.reason())))
}
