//! `zxrun verify`: a program with no ROM, held against the same on the user's own.

mod compare;
mod lockstep;
mod record;
mod side;

use anyhow::{Result, ensure};
use zx_model::Family;
use zx_session::Config;

use self::lockstep::Lockstep;
use crate::disk::Disk;
use crate::options::VerifyOptions;
use crate::{console, interrupt, opening};

pub fn run(options: &VerifyOptions) -> Result<u8> {
    let mut config = options.config()?;
    let chosen = opening::choose(&options.file, &config)?;
    opening::warn(&chosen.item);
    interrupt::listen(|| ())?;
    // Only the computer is taken from the ROM.
    config.font = Some(("the test font".into(), test_font(chosen.family)));
    let open = |config: &Config| Disk::ReadOnly.session(Some(&chosen), config);
    let on_rom = open(&config)?;
    let is_monitored = on_rom.machine().rom().is_some_and(|rom| rom.is_monitored());
    ensure!(is_monitored, "zxrun cannot see this ROM's statements, and so has nothing to compare");
    let computer = on_rom.machine().computer();
    let native = Config { roms: None, ram: Some(computer.ram), machine: Some(computer.hardware), ..config.clone() };
    let verdict = Lockstep::new(open(&native)?, on_rom, config.frames).run(|| open(&native))?;
    console::print(&console::lines(&verdict.lines))?;
    if let Some(path) = options.record.as_ref().filter(|_| !interrupt::requested()) {
        record::add(path, options, &chosen, &config)?;
    }
    Ok(verdict.status)
}

/// Arbitrary, distinct glyphs, so that the two screens can be compared and a record holds no ROM data.
fn test_font(family: Family) -> Vec<u8> {
    let count = zx_roms_free::font(family).len() / 8;
    [0; 8].into_iter().chain((1..count as u8).flat_map(|code| hmac_sha256::Hash::hash(&[code])[..8].to_vec())).collect()
}
