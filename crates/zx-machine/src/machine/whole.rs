//! Making a machine, and running it.

use zx_board::Board;
use zx_model::Model;

use crate::basic::boot::Boot;
use crate::basic::driver::run::Driver;
use crate::basic::map::Map;
use crate::basic::state::Basic;
use crate::fittings::{Fittings, Misfit};
use crate::refusals::WrongFontSize;
use crate::stop::{Limit, Stop};

/// A whole computer. It has no file, clock, thread or window, so a clone is a snapshot.
#[derive(Clone)]
pub struct Machine {
    pub(super) board: Board,
    pub(super) firmware: Basic,
    /// A scripted run is to log its sound.
    pub(super) has_listener: bool,
}

impl Machine {
    /// A machine just switched on, with a live keyboard.
    pub fn new(model: Model) -> Machine {
        Machine::fitted(model, Fittings::default())
    }

    /// As [`Machine::new`], with other hardware.
    pub fn with_fittings(model: Model, fittings: Fittings) -> Result<Machine, Misfit> {
        fittings.misfit(model).map_or_else(|| Ok(Machine::fitted(model, fittings)), Err)
    }

    fn fitted(model: Model, fittings: Fittings) -> Machine {
        let board = Board::new(fittings.config(model));
        let mut machine = Machine { firmware: Basic::new(model, &board), board, has_listener: false };
        machine.firmware.keyboard.has_scripted_joystick = fittings.scripted_joystick;
        machine.boot().switch_on();
        machine
    }

    pub(super) fn driver(&mut self) -> Driver<'_> {
        Driver::new(&mut self.board, &mut self.firmware)
    }

    pub(super) fn boot(&mut self) -> Boot<'_> {
        Boot::new(&mut self.board, &mut self.firmware)
    }

    pub(super) fn map(&self) -> Map<'_> {
        Map { layout: self.firmware.layout, memory: &self.board.memory }
    }

    /// Runs until `limit` or until the host is needed. After a report it returns that report again.
    pub fn run(&mut self, limit: Limit) -> Stop {
        self.driver().run(limit)
    }

    /// Replaces the character set, and the UDGs that start as a copy of it.
    pub fn set_font(&mut self, font: &[u8]) -> Result<(), WrongFontSize> {
        if font.len() != zx_roms_free::font(self.model()).len() {
            return Err(WrongFontSize { model: self.model(), given: font.len() });
        }
        self.boot().install_font(font);
        Ok(())
    }

    /// Makes SEED `seed` at the first step, and lets it stand in for the clock in RANDOMIZE. 0 changes nothing.
    pub fn set_seed(&mut self, seed: u16) {
        self.firmware.fixed_seed = seed;
    }

    /// Sets SEED and FRAMES as if the machine had been in use for a while.
    pub fn age(&mut self, seed: u16, frames: u16) {
        let layout = self.firmware.layout;
        self.board.memory.set_word(layout.seed, seed);
        self.board.memory.set_word(layout.frames, if layout.model.is_zx81() { frames | 0x8000 } else { frames });
    }

    /// Its BASIC.
    pub fn model(&self) -> Model {
        self.firmware.layout.model
    }

    /// T-states in a television frame. A TS1000's is shorter than [`Model::frame`].
    pub fn frame(&self) -> u64 {
        self.board.spec().frame()
    }

    /// The 64K.
    pub fn memory(&self) -> &[u8; 65536] {
        self.board.memory.all()
    }

    /// A byte as the processor would read it. Where the TS2068 has paged in a cartridge or its second ROM, none is fitted.
    pub fn read_memory(&self, address: u16) -> u8 {
        self.board.read(address)
    }

    /// Statements begun; lines on the ZX81.
    pub fn steps(&self) -> u64 {
        self.firmware.meter.steps
    }

    /// T-states since the first step.
    pub fn time(&self) -> u64 {
        self.firmware.meter.since_start(self.firmware.meter.now())
    }

    /// The part of [`Machine::time`] spent in PAUSE, BEEP or waiting for a key.
    pub fn idle_time(&self) -> u64 {
        self.firmware.meter.started.map_or(0, |_| self.firmware.meter.idle)
    }

    /// Whether the machine is now in such a wait, or has stopped.
    pub fn is_idle(&self) -> bool {
        self.firmware.control.wait.is_some()
    }

    /// This machine's column of the table of costs, by name.
    #[cfg(feature = "fitting")]
    pub fn costs(&self) -> Vec<(&'static str, u32)> {
        self.firmware.meter.costs.by_name()
    }

    /// Replaces the column, in the order of [`Self::costs`]. Call it before the program starts.
    #[cfg(feature = "fitting")]
    pub fn set_costs(&mut self, column: &[u32]) {
        self.firmware.meter.costs.replace(column);
        self.boot().access().forget_caches();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Key;
    use crate::basic::state::Parts;
    use crate::basic::sysvars::{sv, sv81};

    #[test]
    fn a_live_keyboard_works_the_joystick() {
        let mut machine = Machine::new(Model::Spectrum);
        machine.press(Key::Up);
        machine.press(Key::Right);
        machine.press(Key::Char(' '));
        assert_eq!(machine.driver().devices().look_at_port(31), 8 + 1 + 16);
        machine.release_all();
        machine.firmware.meter.steps += 1;
        assert_eq!(machine.driver().devices().look_at_port(31), 0);
    }

    #[test]
    fn new_keeps_the_fittings() {
        let fittings = Fittings { ram: Some(1), sixty_hertz: true, ..Fittings::default() };
        let mut machine = Machine::fitted(Model::Zx81, fittings);
        machine.renew();
        let memory = &machine.board.memory;
        assert_eq!((memory.word(sv81::RAMTOP), memory.byte(sv81::MARGIN)), (0x4400, 31));
        assert_eq!((machine.frame(), machine.board.read_port(0xFFFE)), (54_234, 0x3F));

        let mut machine = Machine::fitted(Model::Spectrum, Fittings { ram: Some(16), ..Fittings::default() });
        machine.renew();
        machine.boot().access().poke(40000, 1);
        let memory = &mut machine.board.memory;
        memory.fill(0x7FFF, 2, 7);
        memory.copy(0x7FFE, 0x7FFF, 2);
        assert_eq!((memory.word(sv::P_RAMT), memory.word(sv::RAMTOP)), (0x7FFF, 0x7F57));
        assert!(memory.from(0x8000).iter().all(|&byte| byte == 0xFF));
    }
}
