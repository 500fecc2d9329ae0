//! From a chosen program to a machine that is about to run it.

use anyhow::{Context, Result, anyhow, bail, ensure};
use zx_listing::Listing;
use zx_machine::{Fittings, Machine, Misfit};
use zx_model::Model;

use crate::config::Config;
use crate::files::folders::machine_blocks;
use crate::files::{Chosen, Content, lack_of_program};
use crate::pace::Speed;

/// The lines of a listing that are not in the machine's memory, and that a save carries over.
#[derive(Clone, Default)]
pub struct Directives {
    pub auto_start: Option<u16>,
    pub speed: Option<String>,
}

impl Directives {
    pub fn of(listing: &Listing) -> Directives {
        Directives { auto_start: listing.auto_start, speed: listing.speed.clone() }
    }
}

/// A machine with a program typed in or a tape inserted, and not yet started.
pub struct Ready {
    pub machine: Machine,
    pub start: Start,
    /// What the listing's `#speed` line asks for.
    pub speed: Option<Speed>,
    pub directives: Directives,
    /// What the user should hear of the file.
    pub notes: Vec<String>,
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

impl Ready {
    /// With no program, a machine that has just been switched on.
    pub fn new(chosen: Option<&Chosen>, config: &Config) -> Result<Ready> {
        let model = chosen.map(|chosen| chosen.model).or(config.model()).unwrap_or(Model::Spectrum);
        let (machine, directives) = (switch_on(model, config)?, Directives::default());
        let mut ready = Ready { machine, start: Start::Prompt, speed: None, directives, notes: Vec::new() };
        let Some(chosen @ Chosen { item, .. }) = chosen else { return Ok(ready) };
        let Some(choice) = &chosen.choice else { bail!(lack_of_program(item)) };
        let about_item = |note: String| format!("{}: {note}", item.name);
        match &item.content {
            Content::Listing(listing) => {
                type_in(&mut ready.machine, listing, &item.name)?;
                ready.directives = Directives::of(listing);
                ready.start = config.start.or(listing.auto_start).map_or(Start::Run, Start::GoTo);
                match listing.speed.as_deref().map(str::parse).transpose() {
                    Ok(speed) => ready.speed = speed,
                    Err(error) => ready.notes.push(about_item(format!("#speed is ignored: {error}"))),
                }
            }
            Content::Tape(tape) => {
                ready.notes.extend(item.problems().into_iter().map(about_item));
                if let Some(block) = tape.blocks.get(choice.block).filter(|_| tape.is_zx81) {
                    check_room_zx81(&block.bytes, config).with_context(|| item.name.clone())?;
                }
                let first = if chosen.is_picked { choice.block } else { 0 };
                ready.machine.extend_tape(machine_blocks(&tape.blocks[first..]));
                let picture = tape.picture().filter(|_| choice.is_picture);
                ready.start = picture.map_or(Start::Load(config.start), |picture| Start::Show(Box::new(*picture)));
            }
        }
        Ok(ready)
    }
}

fn switch_on(model: Model, config: &Config) -> Result<Machine> {
    let mut fittings = Fittings::default();
    (fittings.ram, fittings.issue_2, fittings.scripted_joystick) = (config.ram, config.issue_2, config.joystick);
    fittings.sixty_hertz = config.machine.is_some_and(|name| name.is_ts1000);
    let mut machine = Machine::with_fittings(model, fittings).map_err(|misfit| {
        let flag = match misfit {
            Misfit::Joystick => "--joystick",
            Misfit::Issue2(_) => "--issue2",
            Misfit::Ram(_) => "--ram",
            _ => "--machine",
        };
        anyhow!("{flag}: {misfit}")
    })?;
    if let Some((name, font)) = &config.font {
        machine.set_font(font).with_context(|| name.clone())?;
    }
    Ok(machine)
}

/// Refuses a saved ZX81 program that would load over the stack, which crashes the original.
fn check_room_zx81(image: &[u8], config: &Config) -> Result<()> {
    /// Where the image says at which address it ends.
    const E_LINE: usize = 11;
    const STACK: u32 = 4;
    let (Some(size), Some(&[low, high])) = (config.ram, image.get(E_LINE..E_LINE + 2)) else { return Ok(()) };
    let needed = u32::from(u16::from_le_bytes([low, high]).saturating_sub(0x4000)) + STACK;
    ensure!(needed <= 1024 * u32::from(size), "the program needs {needed} bytes, and --ram gives {size}K");
    Ok(())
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

/// The number of the first line that the editor would refuse, and the complaint on one line.
pub fn first_error(listing: &Listing, name: &str) -> Option<(Option<u16>, String)> {
    let error = listing.diagnostics.iter().find(|diagnostic| diagnostic.is_error())?;
    let line = listing.lines.iter().rfind(|line| line.source_line <= error.line()).map(|line| line.number);
    Some((line, format!("{name}:{}:{}: {}", error.line(), error.column(), error.reason())))
}
