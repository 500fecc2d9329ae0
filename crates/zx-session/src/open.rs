//! From a chosen program to a machine that is about to run it.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use zx_board::{Board, InputRecording};
use zx_formats::image::E_LINE;
use zx_formats::{Content, Program};
use zx_listing::Listing;
use zx_machine::{Limit, Machine};
use zx_model::{Computer, Family};
use zx_project::{loaders, make_room, put_in_place};

use crate::config::Config;
use crate::files::{Chosen, Item, in_one_line, lack_of_program};
use crate::pace::Speed;
use crate::steering::layout::Layout;

const UNMONITORED: &str =
    "zxrun cannot see this ROM's statements, so a script ends only by --frames, and gives keys only by --press";

/// A machine with a program typed in or a tape inserted, and not yet started.
pub struct Ready {
    pub machine: Machine,
    pub start: Start,
    /// What the listing's `#speed` line asks for.
    pub speed: Option<Speed>,
    /// What its `#controls` line declares.
    pub controls: Option<Layout>,
    /// What the user should hear of the file.
    pub notes: Vec<String>,
}

pub enum Start {
    /// Nothing runs: the user is at the BASIC prompt.
    Prompt,
    Run,
    GoTo(u16),
    /// GO TO the line, with a project's parts in place.
    Project(u16, Box<Program>),
    /// LOAD "", and then GO TO the line if there is one.
    Load(Option<u16>),
    Show(Box<[u8; 6912]>),
    /// The machine goes on from where it is.
    Resume,
}

impl Start {
    pub fn apply(self, machine: &mut Machine) {
        match self {
            Start::Prompt | Start::Resume => {}
            Start::Run => machine.start(),
            Start::GoTo(line) => machine.start_at(line),
            Start::Project(line, program) => {
                machine.start_at(line);
                // Entering a command clears some of the screen. The parts have been seen to fit already.
                machine.run(Limit { steps: 0, ..Limit::NONE });
                let _ = put_in_place(machine, &program);
            }
            Start::Load(line) => machine.start_tape(line),
            Start::Show(picture) => machine.show_picture(&picture),
        }
    }
}

impl Ready {
    fn of(machine: Machine, start: Start) -> Ready {
        Ready { machine, start, speed: None, controls: None, notes: Vec::new() }
    }

    /// With no program, a machine that has just been switched on.
    pub fn new(chosen: Option<&Chosen>, config: &Config) -> Result<Ready> {
        let Some(chosen @ Chosen { item, .. }) = chosen else { return Ready::with_no_program(config) };
        let Some(choice) = &chosen.choice else { bail!(lack_of_program(item)) };
        let mut ready = match &item.program.parts()[choice.part].content {
            Content::State(board) if let Some(input) = &item.program.input => {
                Ready::of_recording(board, input, config)?
            }
            Content::State(board) => Ready::of(resume(board, config)?, Start::Resume),
            Content::Cartridge(board) if config.roms.is_some() => Ready::of(resume(board, config)?, Start::Resume),
            Content::Cartridge(board) => {
                let machine = Machine::with_cartridge(Board::clone(board)).with_context(|| item.name.clone())?;
                Ready::of(fit_out(machine, config)?, Start::Resume)
            }
            _ if let Some(listing) = item.listing() => Ready::of_listing(item, listing, config)?,
            _ => Ready::of_tape(chosen, config)?,
        };
        for note in &mut ready.notes {
            *note = format!("{}: {note}", item.name);
        }
        ready.notes.extend(ready.machine.rom().filter(|rom| !rom.is_monitored()).map(|_| UNMONITORED.to_owned()));
        Ok(ready)
    }

    /// A script watches a ROM start. So does a person, if there can be no prompt.
    fn with_no_program(config: &Config) -> Result<Ready> {
        let computer = config.computer(config.family().unwrap_or(Family::Spectrum))?;
        match config.roms.as_ref().map(|roms| roms.choose(computer.hardware)).transpose()? {
            Some(rom) if !(config.is_live && rom.is_monitored()) => {
                Ok(Ready::of(resume(&Board::new(computer), config)?, Start::Resume))
            }
            _ => Ok(Ready::of(switch_on(computer, config)?, Start::Prompt)),
        }
    }

    fn of_recording(board: &Board, input: &Arc<InputRecording>, config: &Config) -> Result<Ready> {
        let hardware = board.computer().hardware;
        let rom = config.roms.as_ref().map(|roms| roms.choose(hardware)).transpose()?;
        let mut machine = Machine::play(board.clone(), input.clone(), rom).context("--rom")?;
        // Most games read the ROM only for noise, so a person who has none can still watch.
        if config.is_live && config.spare_roms.as_ref().is_none_or(|roms| roms.choose(hardware).is_err()) {
            machine.allow_stand_ins();
        }
        let mut ready = Ready::of(fit_out(machine, config)?, Start::Resume);
        if config.is_live {
            ready.notes.push(format!("playing a recording of {}: Esc takes over", input.duration(board)));
        }
        Ok(ready)
    }

    fn of_tape(chosen: &Chosen, config: &Config) -> Result<Ready> {
        let tape = &chosen.item.program;
        let is_zx81 = tape.family.is_zx81();
        let first = tape.parts()[chosen.own_parts().start].blocks().next();
        let image = first.filter(|_| is_zx81).map(|block| block.bytes);
        let family = config.family().filter(|named| named.is_zx81() == is_zx81).unwrap_or(chosen.family);
        let mut machine = switch_on_for_tape(family, image, config, &chosen.item.name)?;
        machine.deck_mut().extend(tape.recordings());
        machine.deck_mut().wind_to(tape.recordings_before(chosen.first_part()));
        let start = tape.picture().map_or(Start::Load(config.start), |picture| Start::Show(Box::new(*picture)));
        Ok(Ready { notes: chosen.item.problems(), ..Ready::of(machine, start) })
    }

    fn of_listing(item: &Item, listing: &Listing, config: &Config) -> Result<Ready> {
        let line = config.start.or(item.program.basic().and_then(|basic| basic.auto_start));
        let mut ready =
            Ready::of(switch_on(config.computer(listing.family)?, config)?, line.map_or(Start::Run, Start::GoTo));
        let is_large = listing.family.is_zx81() && item.program.basic().is_some_and(|basic| basic.passes_16k());
        if is_large && config.ram.is_some() {
            ready.machine.renew_with_all_ram();
        }
        if ready.machine.takes_lines() {
            make_room(&mut ready.machine, &item.program);
            type_in(&mut ready.machine, listing, &item.name)?;
            put_in_place(&mut ready.machine, &item.program).with_context(|| item.name.clone())?;
            if let Some(line) = line.filter(|_| item.program.placed().next().is_some()) {
                ready.start = Start::Project(line, item.program.clone().into());
            }
        } else {
            let mut program = item.program.clone();
            if let Some(basic) = program.basic_mut() {
                basic.auto_start = line.or(Some(1));
            }
            program.computer = Some(ready.machine.computer());
            ready.machine.deck_mut().extend(loaders::save(&program)?.tape.recordings());
            ready.start = Start::Load(None);
        }
        match listing.speed.as_deref().map(str::parse).transpose() {
            Ok(speed) => ready.speed = speed,
            Err(error) => ready.notes.push(format!("#speed is ignored: {error}")),
        }
        match listing.controls.as_deref().map(str::parse).transpose() {
            Ok(controls) => ready.controls = controls,
            Err(error) => ready.notes.push(format!("#controls is ignored: {error}")),
        }
        Ok(ready)
    }
}

/// The config with the computer that a listing or a tape declares, and a note if that is not the usual one.
pub fn with_declaration(chosen: Option<&Chosen>, config: &Config) -> (Config, Option<String>) {
    let Some(chosen) = chosen.filter(|it| it.item.program.board().is_none()) else {
        return (config.clone(), None);
    };
    let is_tape = chosen.item.tape().is_some();
    let is_unusual = |computer: &Computer| {
        Computer { has_low_ram: false, ..*computer } != computer.family().into()
            || (is_tape && *computer != Computer::for_tape(computer.hardware))
    };
    let is_asked_for = config.machine.is_some() || config.ram.is_some() || config.low_ram.is_some();
    let names_it = || chosen.item.listing().is_none_or(|listing| listing.computer() == chosen.declared);
    let note = chosen.declared.filter(is_unusual).filter(|_| !is_asked_for).map(|computer| {
        let source = if is_tape {
            "the tape"
        } else if names_it() {
            "its #machine line"
        } else {
            "one of its parts"
        };
        format!("running as a {computer}, because {source} says so: --machine chooses another")
    });
    (Config { start: config.start.or(chosen.start), ..config.with_declared(chosen.declared) }, note)
}

fn switch_on(computer: Computer, config: &Config) -> Result<Machine> {
    let machine = match &config.roms {
        Some(roms) => Machine::with_rom(computer, roms.choose(computer.hardware)?).context("--rom")?,
        None => Machine::new(computer),
    };
    fit_out(machine, config)
}

pub fn resume(board: &Board, config: &Config) -> Result<Machine> {
    let rom = config.roms.as_ref().map(|roms| roms.choose(board.computer().hardware)).transpose()?;
    fit_out(Machine::resume(board.clone(), rom).context("--rom")?, config)
}

fn fit_out(mut machine: Machine, config: &Config) -> Result<Machine> {
    if let Some((name, font)) = &config.font {
        machine.set_font(font).with_context(|| name.clone())?;
    } else if config.has_typewriter_font {
        machine.set_font(zx_roms_free::typewriter_font(machine.family()))?;
    }
    if config.joystick {
        machine.script_joystick();
    }
    if config.allows_stand_in_bytes {
        machine.allow_stand_ins();
    }
    if config.loads_at_real_speed {
        machine.load_at_real_speed();
    }
    Ok(machine)
}

/// A saved ZX81 program that loads over the stack crashes the original, so it gets more RAM or is refused.
fn switch_on_for_tape(family: Family, image: Option<&[u8]>, config: &Config, name: &str) -> Result<Machine> {
    const STACK: u32 = 4;
    let Some(&[low, high]) = image.and_then(|image| image.get(E_LINE..E_LINE + 2)) else {
        return switch_on(config.computer(family)?, config);
    };
    let needed = u32::from(u16::from_le_bytes([low, high]).saturating_sub(0x4000)) + STACK;
    let (is_large, size) = (needed > 16 * 1024, config.ram.unwrap_or(48));
    ensure!(needed <= 1024 * u32::from(size), "{name}: the program needs {needed} bytes, and --ram gives {size}K");
    let computer = Computer { has_low_ram: config.low_ram.unwrap_or(true), ..config.computer(family)? };
    let mut machine = switch_on(computer.with_ram(is_large.then_some(size)), config)?;
    if is_large {
        machine.renew_with_all_ram();
    }
    Ok(machine)
}

fn type_in(machine: &mut Machine, listing: &Listing, name: &str) -> Result<()> {
    if !listing.is_typable() {
        return machine.install(&listing.program(), &listing.variables).with_context(|| name.to_owned());
    }
    for line in &listing.lines {
        let place = || format!("{}:{}", listing.files()[line.row.file].name, line.row.number);
        machine.enter_line(line.number, &line.tokens).with_context(place)?;
    }
    Ok(())
}

/// The number of the first line that the editor would refuse, and the complaint on one line.
pub fn first_error(listing: &Listing) -> Option<(Option<u16>, String)> {
    let error = listing.errors().next()?;
    let line = listing.line_index_at(error.row).map(|index| listing.lines[index].number);
    Some((line, in_one_line(listing, error)))
}
