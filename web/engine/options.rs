//! How to open a file.

use std::path::Path;

use anyhow::{Error, Result};
use serde::Deserialize;
use zx_session::{Config, Memory, Roms, Storage, files, parse_keys};

use crate::folder;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Options {
    machine: Option<String>,
    dialect: Option<String>,
    /// The line for GO TO, in place of RUN.
    start: Option<u16>,
    program: Option<String>,
    /// The name of a file in the folder.
    rom: Option<String>,
    /// What to tell a person whose program needs a ROM.
    rom_advice: Option<String>,
    entropy: Option<u32>,
    /// In seconds from 1970.
    date: Option<u64>,
    /// The program goes on from where it was left. Otherwise only the states that are saved by hand are kept.
    goes_on: Option<bool>,
    /// It makes the run a scripted one.
    script: Option<Script>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Script {
    steps: Option<u64>,
    frames: Option<u64>,
    seed: Option<u16>,
    keys: Option<String>,
    answers: Option<Vec<String>>,
}

/// For work that is not run.
#[cfg(feature = "playground")]
pub fn for_machine(name: Option<&str>) -> Result<Config> {
    Ok(Config { machine: name.map(str::parse).transpose().map_err(Error::msg)?, ..Config::default() })
}

pub fn config(json: &str, storage: &dyn Storage) -> Result<Config> {
    let options: Options = serde_json::from_str(json)?;
    let rom = |path: &Path| folder::rom(&files::name(path), &storage.read(path)?);
    let paths = storage.list(Path::new("")).into_iter().filter(|path| files::has_extension(path, &["rom"]));
    let mut config = Config {
        machine: options.machine.map(|name| name.parse()).transpose().map_err(Error::msg)?,
        dialect: options.dialect.map(|name| name.parse()).transpose().map_err(Error::msg)?,
        program: options.program,
        start: options.start,
        entropy: options.entropy.unwrap_or(0),
        date: options.date.unwrap_or(0),
        memory: if options.goes_on == Some(true) { Memory::GoesOn } else { Memory::ByHand },
        memory_folder: folder::MEMORY_FOLDER.into(),
        is_live: options.script.is_none(),
        roms: options.rom.map(|name| rom(Path::new(&name)).map(|rom| Roms::one(name, rom))).transpose()?,
        spare_roms: Some(Roms::among("your files".to_owned(), paths.filter_map(|path| rom(&path).ok()).collect())),
        rom_advice: options.rom_advice,
        ..Config::default()
    };
    if let Some(script) = options.script {
        config.steps = script.steps;
        config.frames = script.frames;
        config.seed = script.seed;
        config.keys = parse_keys(&script.keys.unwrap_or_default())?;
        config.answers = script.answers.unwrap_or_default();
    }
    Ok(config)
}
