//! The options that choose a machine's hardware.

use std::str::FromStr;

use anyhow::{Result, anyhow, ensure};
use zx_machine::{Fittings, Machine, Misfit};
use zx_model::Model;

/// The value of `--machine`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MachineName {
    pub model: Model,
    is_ts1000: bool,
}

impl From<Model> for MachineName {
    fn from(model: Model) -> MachineName {
        MachineName { model, is_ts1000: false }
    }
}

impl FromStr for MachineName {
    type Err = String;

    fn from_str(name: &str) -> Result<MachineName, String> {
        if name.eq_ignore_ascii_case("ts1000") {
            return Ok(MachineName { model: Model::Zx81, is_ts1000: true });
        }
        name.parse::<Model>().map(MachineName::from).map_err(|why| format!("{why} (or ts1000, a ZX81 at 60 Hz)"))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Hardware")]
pub struct HardwareOptions {
    /// Memory: 1K, 2K or 16K for a ZX81, 16K or 48K for a Spectrum [default: the most]
    #[arg(long, value_name = "SIZE", value_parser = kilobytes)]
    ram: Option<u8>,
    /// An early Spectrum, whose keyboard ports read 255 and not 191
    #[arg(long)]
    issue2: bool,
    /// Let the arrows, space and 0 in --keys work the joystick, as they always do in a live run
    #[arg(long)]
    joystick: bool,
}

fn kilobytes(text: &str) -> Result<u8, &'static str> {
    text.strip_suffix(['k', 'K']).unwrap_or(text).parse().map_err(|_| "choose 1K, 2K, 16K or 48K")
}

impl HardwareOptions {
    /// A machine of `model` with this hardware, given the value of `--machine`.
    pub fn switch_on(&self, model: Model, named: Option<MachineName>) -> Result<Machine> {
        let mut fittings = Fittings::default();
        (fittings.ram, fittings.issue_2, fittings.scripted_joystick) = (self.ram, self.issue2, self.joystick);
        fittings.sixty_hertz = named.is_some_and(|name| name.is_ts1000);
        Machine::with_fittings(model, fittings).map_err(|misfit| {
            let flag = match misfit {
                Misfit::Joystick => "--joystick",
                Misfit::Issue2(_) => "--issue2",
                Misfit::Ram(_) => "--ram",
                _ => "--machine",
            };
            anyhow!("{flag}: {misfit}")
        })
    }

    /// Refuses a saved ZX81 program that would load over the stack, which crashes the original.
    pub fn check_room_zx81(&self, image: &[u8]) -> Result<()> {
        /// Where the image says at which address it ends.
        const E_LINE: usize = 11;
        const STACK: u32 = 4;
        let (Some(size), Some(&[low, high])) = (self.ram, image.get(E_LINE..E_LINE + 2)) else { return Ok(()) };
        let needed = u32::from(u16::from_le_bytes([low, high]).saturating_sub(0x4000)) + STACK;
        ensure!(needed <= 1024 * u32::from(size), "the program needs {needed} bytes, and --ram gives {size}K");
        Ok(())
    }
}
