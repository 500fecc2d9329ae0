//! From a saved state to a machine, on the ROM that it was saved on.

use anyhow::{Context, Result};
use zx_board::Board;
use zx_debug::{Debugger, State};
use zx_machine::{Machine, Rom};

use crate::config::Config;
use crate::open;
use crate::roms::Roms;

/// How the run stands. A machine that has ended, and been changed at the prompt, is taken as a snapshot would take it.
pub fn state_of(debugger: &mut Debugger) -> Result<State> {
    let as_snapshot = |machine: &Machine| State::of(&Machine::resume(machine.board_to_resume().0, machine.rom()).ok()?);
    debugger.state().or_else(|| as_snapshot(debugger.machine())).context("this run has no state that can be saved")
}

/// One of the user's ROMs, or the one that the running machine has.
pub fn find_rom(checksum: &str, config: &Config, own: Option<&Rom>) -> Result<Roms> {
    let mut known = [&config.roms, &config.spare_roms].into_iter().flatten().flat_map(Roms::all).chain(own);
    let rom = known.find(|rom| rom.checksum() == checksum).with_context(|| {
        let advice = config.rom_advice.as_deref().unwrap_or("see --rom");
        format!("it was made on a ROM whose checksum is {}: {advice}", crate::text::printable(checksum))
    })?;
    Ok(Roms::one("the ROM".to_owned(), rom.clone()))
}

pub fn restore(state: &State, config: &Config, own: Option<&Rom>, is_cancelled: &dyn Fn() -> bool) -> Result<Machine> {
    let first = &state.legs.first().context("it is empty")?.machine;
    let computer = first.board.computer().context("zxrun has no such computer")?;
    let roms = first.rom().map(|checksum| find_rom(checksum, config, own)).transpose()?;
    let blank = open::resume(&Board::new(computer), &Config { roms, ..config.clone() })?;
    state.restore(blank, is_cancelled).context("it was called off")
}
