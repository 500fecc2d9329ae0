//! A replay that the command line names, and the program that it is of.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zx_session::{Config, REPLAY_EXTENSION, Replay, files};

use crate::options::RunOptions;
use crate::{built_in, disk, roms};

pub fn is_replay(path: &Path) -> bool {
    files::has_extension(path, &[REPLAY_EXTENSION])
}

/// The file to run and its config, which has any replay in it.
pub fn resolve(options: &RunOptions, config: Config) -> Result<(Option<PathBuf>, Config)> {
    let (file, replay) = match (options.file.as_deref(), options.replay.as_deref()) {
        (Some(file), None) if is_replay(file) => (None, file),
        (file, Some(replay)) => (file, replay),
        (file, None) => return Ok((file.map(Path::to_owned), config)),
    };
    let has_input = !config.keys.is_empty() || !config.presses.is_empty() || !config.answers.is_empty();
    ensure!(
        !has_input && config.pokes.is_empty() && !options.watch,
        "a replay has all its own input, and takes no other"
    );
    open(replay, file, config)
}

/// Unless the program is named, it is looked for beside the replay, and then in the current folder.
pub fn open(path: &Path, program: Option<&Path>, mut config: Config) -> Result<(Option<PathBuf>, Config)> {
    let replay = Replay::new(path, &disk::read(path)?)?;
    let find = |file: PathBuf| {
        let beside = [path.with_file_name(&file), path.with_file_name(file.file_name().unwrap_or_default())];
        let is_there = |place: &PathBuf| place.is_file() || built_in::listing(place).is_some();
        beside.into_iter().chain([file.clone()]).find(is_there).with_context(|| {
            let (replay, file) = (files::name(path), files::name(&file));
            format!("{replay} is of {file}, which is not beside it: name that, as in `zxrun {file} --replay {replay}`")
        })
    };
    let program = match program {
        Some(named) => Some(named.to_owned()),
        None => replay.file().map(find).transpose()?,
    };
    config.spare_roms.get_or_insert_with(roms::found);
    Ok((program, replay.config(&config)?))
}
