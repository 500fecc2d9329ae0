//! `zxrun unpack`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use zx_project::MAIN_FILE;
use zx_session::{Config, files, observe};

use super::chosen::report_faults;
use crate::options::UnpackOptions;
use crate::{console, interrupt, opening, output, roms};

pub fn run(options: &UnpackOptions) -> Result<u8> {
    let folder = &options.output;
    let config = Config { roms: options.rom.as_deref().map(roms::named).transpose()?, ..options.source.config() };
    let mut chosen = opening::choose(&options.file, &config)?;
    chosen.keep_options();
    let name = &chosen.item.name;
    ensure!(chosen.item.listing().is_none(), "{name}: this is a listing, which has nothing packed in it");
    let program = if chosen.item.tape().is_some() { chosen.program() } else { chosen.item.program.clone() };
    let is_empty = program.board().is_none() && program.blocks().next().is_none() && !program.needs_own_loader();
    ensure!(!is_empty, files::lack_of_program(&chosen.item));

    let unpacked = zx_project::unpack(&program, &observe(&chosen, &config, &|| false)).with_context(|| name.clone())?;
    let changed = unpacked.files.iter().find(|(path, bytes)| would_change(&folder.join(path), bytes));
    if let Some((path, _)) = changed.filter(|_| !options.force) {
        let path = files::name(&folder.join(path));
        anyhow::bail!("{path} is there already, and may have been edited: choose another folder, or give --force");
    }
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", files::name(folder)))?;
    interrupt::listen(|| ())?;
    for (path, bytes) in &unpacked.files {
        output::tell(output::update(&folder.join(path), bytes, output::NamedBy::Program, None)?);
    }
    console::note(&format!("wrote {}", summary(&folder.join(MAIN_FILE), unpacked.files.len())));
    console::note_losses(&files::name(folder), &unpacked.losses);
    Ok(report_faults(&chosen))
}

fn would_change(path: &Path, bytes: &[u8]) -> bool {
    path.symlink_metadata().is_ok_and(|old| !old.is_file() || fs::read(path).is_ok_and(|old| old != bytes))
}

fn summary(main: &Path, count: usize) -> String {
    match count - 1 {
        0 => files::name(main),
        1 => format!("{} and one more file", files::name(main)),
        more => format!("{} and {more} more files", files::name(main)),
    }
}
