//! Telling a loader from a keyboard routine, since both read the ULA's port.
//!
//! The code after the IN is tried on a copy of the processor. A loader goes another way if the tape's bit changes, and
//! the same way if keys are pressed.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use zx_z80::{Bus, Cpu, Register};

/// Far enough for any loader to have tested its bit.
const INSTRUCTIONS: usize = 16;
/// Bit 0 is left out, because loaders test it for BREAK.
const KEYS: u8 = 0x1E;
const REMEMBERED: usize = 64;

/// Memory that forgets what is written, and a port that always reads the same.
struct Trial<'a> {
    read: &'a dyn Fn(u16) -> u8,
    port: u8,
}

impl Bus for Trial<'_> {
    fn read(&mut self, address: u16) -> u8 {
        (self.read)(address)
    }

    fn write(&mut self, _: u16, _: u8) {}

    fn input(&mut self, _: u16) -> u8 {
        self.port
    }

    fn output(&mut self, _: u16, _: u8) {}
}

/// An IN: its address, and the bytes from there.
pub type InputSite = (u16, [u8; 8]);

/// Remembers which of the latest IN instructions are a loader's.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct LoaderDetector {
    known: VecDeque<(InputSite, bool)>,
    /// An IN that has just run, and has not yet been classified.
    pub unclassified: Option<InputSite>,
}

impl LoaderDetector {
    pub fn is_loader(&self, site: InputSite) -> Option<bool> {
        self.known.iter().find(|known| known.0 == site).map(|known| known.1)
    }

    /// `cpu` has just done the IN. `idle` is what the port reads in silence, and `ear` is the tape's bit.
    pub fn classify(&mut self, site: InputSite, mut cpu: Cpu, read: &dyn Fn(u16) -> u8, idle: u8, ear: u8) {
        cpu.pc = site.0;
        cpu.is_halted = false;
        // The loop may be about to give up on its count, and then tests nothing.
        cpu[Register::B] = 0x80;
        let path = |port: u8| {
            let mut cpu = cpu;
            let mut trial = Trial { read, port };
            [(); INSTRUCTIONS].map(|()| {
                cpu.step(&mut trial);
                cpu.pc
            })
        };
        let is_loader =
            path(idle) != path(idle ^ ear) && [idle, idle ^ ear].iter().all(|&it| path(it) == path(it ^ KEYS));
        self.known.truncate(REMEMBERED);
        self.known.push_front((site, is_loader));
    }
}
