//! What varies between machines of one model: joysticks, keyboard issue, television standard and memory.

use std::fmt;

use zx_model::Model;

use crate::clock::Clock;
use crate::keyboard::Key;
use crate::machine::Machine;
use crate::memory::{Memory, RAM};
use crate::sysvars::sv;

const KEMPSTON_PORT: u8 = 31;
/// The TS2068's joysticks hang on a register of its sound chip.
const SOUND_DATA_PORT: u8 = 0xF6;
const STICK_REGISTER: u8 = 14;
/// Of the keyboard's port: the tape input on a Spectrum, and the television standard on a ZX81.
const BIT_6: u8 = 0x40;

/// How a machine differs from the usual one of its model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fittings {
    /// A script's keys work the joystick, as a live keyboard's always do.
    pub scripted_joystick: bool,
    /// An early Spectrum, whose keyboard port reads 255 and not 191.
    pub issue_2: bool,
    /// A ZX81 for American television, such as the TS1000.
    pub sixty_hertz: bool,
    /// In kilobytes.
    pub ram: Option<u8>,
}

/// A fitting that the model cannot have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Misfit {
    Joystick,
    Issue2(Model),
    SixtyHertz(Model),
    Ram(Model),
}

impl fmt::Display for Misfit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Misfit::Joystick => write!(out, "the ZX81 has no joystick"),
            Misfit::Issue2(model) => write!(out, "issue 2 is a kind of Spectrum, and this is a {model}"),
            Misfit::SixtyHertz(model) => write!(out, "the TS1000 is a kind of ZX81, and this is a {model}"),
            Misfit::Ram(model) => {
                let sizes: Vec<String> = ram_sizes(model).iter().map(|size| format!("{size}K")).collect();
                write!(out, "the {model} comes with {}", sizes.join(" or "))
            }
        }
    }
}

impl std::error::Error for Misfit {}

fn ram_sizes(model: Model) -> &'static [u8] {
    match model {
        Model::Zx81 => &[1, 2, 16],
        Model::Spectrum => &[16, 48],
        Model::Ts2068 => &[48],
    }
}

impl Fittings {
    fn misfit(self, model: Model) -> Option<Misfit> {
        let faults = [
            (self.scripted_joystick && model.is_zx81(), Misfit::Joystick),
            (self.issue_2 && model != Model::Spectrum, Misfit::Issue2(model)),
            (self.sixty_hertz && !model.is_zx81(), Misfit::SixtyHertz(model)),
            (self.ram.is_some_and(|size| !ram_sizes(model).contains(&size)), Misfit::Ram(model)),
        ];
        faults.into_iter().find_map(|(is_so, misfit)| is_so.then_some(misfit))
    }
}

impl Machine {
    /// As [`Machine::new`], with other hardware.
    pub fn with_fittings(model: Model, fittings: Fittings) -> Result<Machine, Misfit> {
        fittings.misfit(model).map_or_else(|| Ok(Machine::fitted(model, fittings)), Err)
    }

    pub(crate) fn fitted(model: Model, fittings: Fittings) -> Machine {
        let mut machine = Machine::new(model);
        if fittings != Fittings::default() {
            machine.clock = if fittings.sixty_hertz { Clock::of_ts1000() } else { Clock::new() };
            (machine.fittings, machine.memory) = (fittings, Memory::new());
            machine.switch_on();
        }
        machine
    }

    /// The address after a ZX81's last byte of RAM.
    pub(crate) fn end_of_ram_zx81(&self) -> u16 {
        RAM + 1024 * u16::from(self.fittings.ram.unwrap_or(16))
    }

    /// Turns a 48K Spectrum that has just been switched on into a 16K one, if it is to be one.
    pub(crate) fn fit_spectrum_ram(&mut self) {
        if self.fittings.ram == Some(16) {
            self.memory.remove_upper_ram();
            for variable in [sv::P_RAMT, sv::UDG, sv::RAMTOP] {
                self.memory.set_word(variable, self.memory.word(variable) & 0x7FFF);
            }
            self.empty_stack();
            self.memory.set_word(sv::LIST_SP, self.memory.word(sv::ERR_SP));
        }
    }

    /// What a port reads with the fittings, given what it reads without.
    pub(crate) fn fitted_port(&self, port: u16, plain: u8) -> u8 {
        match self.model {
            Model::Spectrum if self.is_joystick_port(port) => plain | self.joystick([8, 4, 2, 1, 16]),
            Model::Ts2068 if self.is_joystick_port(port) => plain & !self.joystick([1, 2, 4, 8, 128]),
            _ if self.fittings.issue_2 && self.is_keyboard_port(port) => plain | BIT_6,
            _ if self.fittings.sixty_hertz && self.is_keyboard_port(port) => plain & !BIT_6,
            _ => plain,
        }
    }

    pub(crate) fn is_joystick_port(&self, port: u16) -> bool {
        let [low, high] = port.to_le_bytes();
        match self.model {
            Model::Zx81 => false,
            Model::Spectrum => low == KEMPSTON_PORT,
            // Address lines 8 and 9 each select a socket. Listings use either, so the one joystick is in both.
            Model::Ts2068 => low == SOUND_DATA_PORT && high & 3 != 0 && self.ports.sound_register == STICK_REGISTER,
        }
    }

    fn has_joystick(&self) -> bool {
        self.keyboard.is_live() || self.fittings.scripted_joystick
    }

    /// STICK, or BASIC's IN. The joystick is made of keys, so this is a look at them.
    pub(crate) fn look_at_joystick(&mut self) {
        if self.has_joystick() {
            self.look_at_keyboard();
        }
    }

    /// The sum of the bits, given for up, down, left, right and fire, of the switches that are closed.
    fn joystick(&self, [up, down, left, right, fire]: [u8; 5]) -> u8 {
        let bit = |key| match key {
            Key::Up => up,
            Key::Down => down,
            Key::Left => left,
            Key::Right => right,
            Key::Char(' ' | '0') => fire,
            _ => 0,
        };
        if self.has_joystick() { self.joystick_keys().fold(0, |bits, key| bits | bit(key)) } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sysvars::sv81;

    #[test]
    fn a_live_keyboard_works_the_joystick() {
        let mut machine = Machine::new(Model::Spectrum);
        machine.press(Key::Up);
        machine.press(Key::Right);
        machine.press(Key::Char(' '));
        machine.look_at_joystick();
        assert_eq!(machine.read_port(31), 8 + 1 + 16);
        machine.release_all();
        machine.interpreter.registers.steps += 1;
        machine.look_at_joystick();
        assert_eq!(machine.read_port(31), 0);
    }

    #[test]
    fn new_keeps_the_fittings() {
        let fittings = Fittings { ram: Some(1), sixty_hertz: true, ..Fittings::default() };
        let mut machine = Machine::fitted(Model::Zx81, fittings);
        machine.renew();
        assert_eq!((machine.memory.word(sv81::RAMTOP), machine.memory.byte(sv81::MARGIN)), (0x4400, 31));
        assert_eq!((machine.frame(), machine.read_port(0xFFFE)), (54_234, 0x3F));

        let mut machine = Machine::fitted(Model::Spectrum, Fittings { ram: Some(16), ..Fittings::default() });
        machine.renew();
        machine.poke(40000, 1);
        machine.memory.fill(0x7FFF, 2, 7);
        machine.memory.copy(0x7FFE, 0x7FFF, 2);
        assert_eq!((machine.memory.word(sv::P_RAMT), machine.memory.word(sv::RAMTOP)), (0x7FFF, 0x7F57));
        assert!(machine.memory.from(0x8000).iter().all(|&byte| byte == 0xFF));
    }
}
