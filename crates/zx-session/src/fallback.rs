//! Moving a live program to the user's own ROM, when it turns out to need one.

use zx_machine::{Machine, Need};

use crate::config::Config;
use crate::files::Chosen;

/// Any program may show nothing for a moment, so a need counts only once it has lasted for this many seconds.
const BLANK_SECONDS: u64 = 8;
/// A need that begins later than this is ignored, unless the program is stuck.
const OPENING_SECONDS: u64 = 60;

/// What it takes to start the program again.
pub struct Fallback {
    program: Chosen,
    last_healthy_second: u64,
    /// The need that the user has been told of.
    pub told: Option<Need>,
}

impl Fallback {
    pub fn new(program: Option<&Chosen>, config: &Config) -> Option<Fallback> {
        let program = program.filter(|_| config.is_live && config.roms.is_none())?.clone();
        Some(Fallback { program, last_healthy_second: 0, told: None })
    }

    /// What a program that is still running needs, told once.
    pub fn lasting_need(&mut self, machine: &Machine) -> Option<Need> {
        let second = (machine.time() - machine.loading_time()) / machine.hertz();
        let need = machine.need().filter(|_| machine.is_stuck() || self.last_healthy_second < OPENING_SECONDS);
        self.last_healthy_second = if need.is_some() { self.last_healthy_second.min(second) } else { second };
        let lasting = need.filter(|_| second >= self.last_healthy_second + BLANK_SECONDS);
        let earlier = std::mem::replace(&mut self.told, lasting);
        lasting.filter(|_| earlier.is_none())
    }

    /// The program and how to run it, if the user has a ROM that would meet the need.
    pub fn on_rom(&self, machine: &Machine, need: Need, config: &Config) -> Option<(Chosen, Config)> {
        let roms = config.spare_roms.as_ref().filter(|_| need.is_met_by_rom())?;
        let board = machine.computer();
        roms.choose(board.hardware).ok()?;
        let config = Config { roms: Some(roms.clone()), machine: Some(board.hardware), ..config.clone() };
        Some((self.program.clone(), config))
    }
}
