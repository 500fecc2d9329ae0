//! A run's input, as a file that plays back exactly.

use std::sync::Arc;

use anyhow::{Context, Error, Result, bail};
use zx_debug::{Beginning, Debugger, Difference, Parting};
use zx_machine::Machine;

use crate::config::Config;
use crate::files::Chosen;
use crate::journal::entries::{self, Entries};
use crate::journal::file::{REPLAY, Replay, within_folder};
use crate::journal::header::{Header, Opening, Script};
use crate::journal::identity::fingerprint;
use crate::journal::tapes::Tapes;
use crate::restoring::find_rom;

impl Replay {
    /// The config with this to play back, and with the options that its program was opened with.
    pub fn config(self, config: &Config) -> Result<Config> {
        let opening = self.header.opening.clone().unwrap_or_default();
        let context = || self.name.clone();
        let rom = opening.rom.as_ref().map(|checksum| find_rom(checksum, config, None));
        Ok(Config {
            machine: opening.machine.map(|name| name.parse()).transpose().map_err(Error::msg).with_context(context)?,
            dialect: opening.dialect.map(|name| name.parse()).transpose().map_err(Error::msg).with_context(context)?,
            roms: rom.transpose().with_context(context)?,
            ram: opening.ram,
            low_ram: opening.low_ram,
            issue_2: opening.issue_2,
            program: opening.program,
            start: opening.start,
            seed: opening.seed,
            entropy: opening.entropy,
            has_typewriter_font: opening.typewriter_font,
            allows_stand_in_bytes: opening.stand_in_bytes,
            loads_at_real_speed: opening.real_loading,
            replay: Some(Arc::new(self)),
            ..config.clone()
        })
    }

    /// The config as it was for the machine, which had a person's keys or a script's.
    pub(crate) fn recorded(&self, config: &Config) -> Config {
        let script = self.header.opening.as_ref().and_then(|opening| opening.script.clone());
        let is_live = script.is_none();
        let Script { keys, presses, joystick, frames } = script.unwrap_or_default();
        let presses = presses.into_iter().map(|(first, end, key)| (first..end, key)).collect();
        Config { is_live, keys, presses, joystick, frames, ..config.clone() }
    }

    /// Puts the tape as it was in the deck, and reads the rest.
    pub(crate) fn load(&self, chosen: Option<&Chosen>, machine: &mut Machine) -> Result<Entries> {
        let tapes = Tapes::new(chosen);
        if let Some(blocks) = self.header.opening.as_ref().and_then(|opening| opening.tape.as_ref()) {
            let recordings = tapes.recordings(blocks, &mut 0).with_context(|| self.name.clone())?;
            let position = machine.board().deck.position();
            *machine.deck_mut() = Default::default();
            machine.deck_mut().extend(recordings);
            machine.deck_mut().wind_to(position);
        }
        let entries = entries::read(&self.text, &tapes).with_context(|| self.name.clone())?;
        if !matches!(entries.log.last(), Some((_, zx_debug::Change::Check(_)))) {
            bail!("{}: it is cut short, since its last row is not a check", self.name);
        }
        Ok(entries)
    }

    pub(crate) fn is_of(&self, chosen: Option<&Chosen>) -> bool {
        self.header.program == fingerprint(chosen)
    }
}

/// What a replay needs to know of the config that opened a program.
pub fn opening_of(config: &Config, machine: &Machine) -> Opening {
    let presses = config.presses.iter().map(|(frames, key)| (frames.start, frames.end, *key)).collect();
    let script = Script { keys: config.keys.clone(), presses, joystick: config.joystick, frames: config.frames };
    Opening {
        machine: config.machine.map(|machine| machine.name().to_owned()),
        ram: config.ram,
        low_ram: config.low_ram,
        issue_2: config.issue_2,
        rom: machine.rom().filter(|_| config.roms.is_some()).map(|rom| rom.checksum().to_owned()),
        dialect: config.dialect.map(|dialect| dialect.to_string()),
        program: config.program.clone(),
        start: config.start,
        seed: config.seed,
        entropy: if config.is_live { config.entropy } else { 0 },
        typewriter_font: config.has_typewriter_font,
        stand_in_bytes: config.allows_stand_in_bytes,
        real_loading: config.loads_at_real_speed,
        tape: None,
        script: (!config.is_live).then_some(script),
    }
}

/// The run so far, from where its history begins.
pub fn write(debugger: &Debugger, chosen: Option<&Chosen>, opening: &Opening) -> Result<String> {
    let machine = debugger.machine();
    let mut tapes = Tapes::new(chosen);
    let mut header = Header::new(REPLAY, &fingerprint(chosen));
    header.file = chosen.and_then(|chosen| Some(within_folder(&chosen.path)?.to_string_lossy().replace('\\', "/")));
    header.seconds = machine.time() / machine.hertz();
    header.has_ended = machine.has_ended();
    header.opening = Some(opening.clone());
    let state = match debugger.beginning() {
        _ if machine.time() == 0 && machine.steps() == 0 && chosen.is_none() => bail!("nothing has run"),
        Beginning::Opening => String::new(),
        Beginning::State(state) => entries::write_state(state, &mut tapes),
        Beginning::Unknown => bail!("nothing has run since the program was changed"),
    };
    Ok(header.line() + &state + &entries::write_log(&debugger.log(), &mut tapes))
}

pub fn describe(Parting { times, place, difference }: &Parting, machine: &Machine) -> String {
    let [agreed, parted] = [times.0, times.1].map(|time| time / machine.frame());
    let how = match difference {
        Difference::Screen => "the screen differs",
        Difference::Memory => "the screen is the same, but memory differs",
        Difference::Pace => "it has done other statements, or taken another time",
        Difference::Ending => "it stops, and is not as the recording ends",
    };
    let seconds = times.1 as f64 / machine.hertz() as f64;
    format!("the run parts from its replay between frames {agreed} and {parted} ({seconds:.1} s), at {place}: {how}")
}
