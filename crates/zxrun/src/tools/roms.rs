//! `zxrun roms`.

use std::path::Path;

use anyhow::{Context, Result};
use zx_machine::Rom;
use zx_session::files;

use super::writing::write;
use crate::options::RomsCommand;
use crate::{console, roms};

pub fn run(command: Option<&RomsCommand>) -> Result<u8> {
    match command {
        Some(RomsCommand::Add { files }) => files.iter().try_for_each(|path| add(path))?,
        None => show()?,
    }
    Ok(0)
}

fn describe(rom: &Rom) -> String {
    let name = rom.name().map_or_else(|| format!("unknown, for a {}", rom.hardware()), String::from);
    format!("{name}{}", if rom.is_monitored() { "" } else { " (not monitored)" })
}

fn show() -> Result<()> {
    let (mut lines, mut count) = (Vec::new(), 0);
    let own = roms::own_folder();
    for folder in roms::folders().iter().filter(|&folder| folder.is_dir() || Some(folder) == own.as_ref()) {
        let found = roms::in_folder(folder);
        lines.push(format!("{}:{}", files::name(folder), if found.is_empty() { " none" } else { "" }));
        for (path, rom) in found {
            let name = files::name(path.strip_prefix(folder).unwrap_or(&path));
            lines.push(format!("  {name:24} {} {}", rom.checksum(), describe(&rom)));
            count += 1;
        }
    }
    console::print(&console::lines(&lines))?;
    console::note(match count {
        0 => "zxrun needs no ROM, and ships none: `zxrun roms add FILE` adds one that you own",
        _ => "`--rom auto` runs a program on the known one for its computer",
    });
    Ok(())
}

fn add(path: &Path) -> Result<()> {
    let ((rom, bytes), folder) = (roms::read(path)?, roms::own_folder().context("this user has no folder for data")?);
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", files::name(&folder)))?;
    // The checksum keeps one ROM from taking another's place.
    let copy = folder.join(format!("{}-{}.rom", rom.hardware().name(), &rom.checksum()[..8]));
    write(&copy, &bytes)?;
    console::print(&console::lines(&[format!("added {}: {}", files::name(&copy), describe(&rom))]))
}
