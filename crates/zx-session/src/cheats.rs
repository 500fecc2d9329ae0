//! A program's trainers: those that the options name, those in the .pok file beside it, and those that a player finds.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use zx_debug::{Debugger, Expression, Finding, Poke, Trainer, read_pok, write_pok};
use zx_listing::decode_text;

use crate::config::Config;
use crate::files::{Chosen, paths};
use crate::storage::{Storage, Written};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cheat {
    pub trainer: Trainer,
    pub is_on: bool,
}

pub struct Cheats {
    storage: Arc<dyn Storage>,
    /// Where its own file may be: beside the program, or else in the save folder.
    paths: [PathBuf; 2],
    pub list: Vec<Cheat>,
    /// What the last search found.
    pub findings: Vec<Finding>,
    /// How many searches there have been.
    pub searches: usize,
}

fn read_file(path: &Path, storage: &dyn Storage) -> Result<Vec<Trainer>> {
    read_pok(&decode_text(&storage.read(path)?)).with_context(|| paths::name(path))
}

impl Cheats {
    pub fn new(program: Option<&Chosen>, config: &Config, storage: Arc<dyn Storage>) -> Cheats {
        let in_save_folder = config.save_folder.join(format!("{}.pok", Chosen::stem_for_output(program)));
        let beside = program.map_or_else(|| in_save_folder.clone(), |chosen| chosen.path.with_extension("pok"));
        let capitals = beside.with_extension("POK");
        let beside = if !storage.exists(&beside) && storage.exists(&capitals) { capitals } else { beside };
        Cheats { storage, paths: [beside, in_save_folder], list: Vec::new(), findings: Vec::new(), searches: 0 }
    }

    /// Lists the trainers in its own file, switched off. Returns what is wrong with that, if anything.
    pub fn read_own_file(&mut self) -> Option<String> {
        let mut fault = None;
        for path in self.paths.clone().iter().filter(|path| self.storage.clone().exists(path)).collect::<Vec<_>>() {
            match read_file(path, &*self.storage) {
                Ok(trainers) => trainers.into_iter().for_each(|trainer| _ = self.add(trainer)),
                Err(error) => fault = Some(format!("{error:#}")),
            }
        }
        fault
    }

    /// Returns its index.
    pub fn add(&mut self, trainer: Trainer) -> usize {
        self.list.iter().position(|cheat| cheat.trainer == trainer).unwrap_or_else(|| {
            self.list.push(Cheat { trainer, is_on: false });
            self.list.len() - 1
        })
    }

    /// Switches on what each `--poke` names. Returns a note of each trainer that is left off.
    pub fn obey_options(&mut self, options: &[String], debugger: &mut Debugger) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        for option in options {
            let about = || format!("--poke {}", paths::name(Path::new(option)));
            for trainer in self.named_by(option, debugger).with_context(about)? {
                if trainer.needs_value() {
                    notes.push(format!(
                        "\"{}\" is left off, since it needs a value: add =VALUE to --poke",
                        trainer.name
                    ));
                } else {
                    debugger.add_pokes(&trainer.pokes, false).with_context(about)?;
                }
                let is_on = !trainer.needs_value();
                let index = self.add(trainer);
                self.list[index].is_on = is_on;
            }
        }
        Ok(notes)
    }

    /// `ADDRESS,VALUE`, or `FILE.pok[:TRAINER][=VALUE]`.
    fn named_by(&self, option: &str, debugger: &Debugger) -> Result<Vec<Trainer>> {
        let Some(end) = option.to_ascii_lowercase().rfind(".pok").map(|at| at + ".pok".len()) else {
            return Ok(vec![single(option, debugger)?]);
        };
        let (path, rest) = option.split_at(end);
        let (wanted, value) = rest.rsplit_once('=').map_or((rest, None), |(wanted, value)| (wanted, Some(value)));
        let value = value.map(str::parse::<u8>).transpose().map_err(|_| anyhow!("a value is from 0 to 255"))?;
        let mut trainers = read_file(Path::new(path), &*self.storage)?;
        ensure!(!trainers.is_empty(), "the file has no trainers");
        if let Some(wanted) = wanted.strip_prefix(':') {
            trainers = vec![trainers.swap_remove(find(wanted, &Vec::from_iter(&trainers))?)];
        }
        Ok(trainers.into_iter().map(|it| if let Some(value) = value { it.with_value(value) } else { it }).collect())
    }

    /// `value` is the player's choice, for a trainer that asks for one.
    pub fn switch(&mut self, index: usize, is_on: bool, value: Option<u8>, debugger: &mut Debugger) -> Result<()> {
        let cheat = &mut self.list[index];
        let trainer = value.map_or_else(|| cheat.trainer.clone(), |value| cheat.trainer.clone().with_value(value));
        ensure!(!is_on || !trainer.needs_value(), "that trainer needs a value, from 0 to 255, after its number");
        debugger.remove_pokes(&trainer.pokes);
        cheat.is_on = false;
        if is_on {
            debugger.add_pokes(&trainer.pokes, true)?;
            cheat.is_on = true;
        }
        Ok(())
    }

    /// Adds a trainer to its own file, after any that are there.
    pub fn keep(&self, trainer: &Trainer) -> Result<Written> {
        let write = |path: &Path| {
            let old = self.storage.exists(path).then(|| self.storage.read(path)).transpose()?;
            let mut trainers = old.as_ref().map(|_| read_file(path, &*self.storage)).transpose()?.unwrap_or_default();
            let own = write_pok(&trainers);
            trainers.retain(|known| known != trainer);
            trainers.push(trainer.clone());
            self.storage.write(path, write_pok(&trainers).as_bytes(), Some(own.as_bytes()))
        };
        write(&self.paths[0]).or_else(|_| write(&self.paths[1]))
    }
}

/// The index of the trainer that has a number, a name, or a part of a name that no other has.
pub fn find(wanted: &str, trainers: &[&Trainer]) -> Result<usize> {
    let wanted = wanted.trim().to_lowercase();
    let names = Vec::from_iter(trainers.iter().map(|trainer| trainer.name.to_lowercase()));
    let by_number =
        wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1)).filter(|&it| it < names.len());
    if let Some(index) = by_number.or_else(|| names.iter().position(|name| *name == wanted)) {
        return Ok(index);
    }
    match Vec::from_iter((0..names.len()).filter(|&index| names[index].contains(&wanted)))[..] {
        [index] => Ok(index),
        [] if names.is_empty() => bail!("there are no trainers"),
        [] => bail!("there is no such trainer: they are numbered from 1 to {}", names.len()),
        [first, second, ..] => bail!("that could be \"{}\" or \"{}\"", trainers[first].name, trainers[second].name),
    }
}

fn single(option: &str, debugger: &Debugger) -> Result<Trainer> {
    let (address, value) = option.rsplit_once(',').context("give ADDRESS,VALUE or a .pok file")?;
    let names = debugger.names(zx_debug::Scope::Labels);
    let at = Expression::new(address, &names)?.location(names.machine)?;
    let value = Expression::new(value, &names)?.whole_number(names.machine)?.and_then(|it| u8::try_from(it).ok());
    let poke = Poke { at, value: Some(value.context("a value is from 0 to 255")?), original: 0 };
    Ok(Trainer { name: poke.to_string(), pokes: vec![poke] })
}
