//! The interfaces through which the one joystick is read.

use zx_model::{Computer, Joystick, SoundBox};

use super::sound_chip::SoundChip;
use crate::keys::joystick::{DOWN, FIRE, LEFT, RIGHT, UP};

const KEMPSTON_PORT: u8 = 0x1F;
const FULLER_PORT: u8 = 0x7F;
/// Address lines 8 and 9 each select one of a TS2068's sockets. Listings use either, so the joystick is in both.
const TIMEX_SOCKETS: u16 = 0x300;

#[derive(Clone, Copy)]
pub enum JoystickInterface {
    Kempston,
    Fuller,
    /// It is on a port of the sound chip.
    Timex,
}

impl JoystickInterface {
    pub fn fitted_to(computer: Computer) -> [Option<JoystickInterface>; 2] {
        let usual = computer.hardware.spec().joystick.map(|joystick| match joystick {
            Joystick::Kempston => JoystickInterface::Kempston,
            Joystick::Timex => JoystickInterface::Timex,
        });
        [usual, (computer.sound_box == Some(SoundBox::Fuller)).then_some(JoystickInterface::Fuller)]
    }

    /// What a port reads while these `switches` are closed, if it is this interface's.
    pub fn read(self, port: u16, switches: u8, chip: &SoundChip) -> Option<u8> {
        match self {
            JoystickInterface::Kempston => (port as u8 == KEMPSTON_PORT).then_some(switches),
            JoystickInterface::Fuller => (port as u8 == FULLER_PORT).then(|| active_low(switches)),
            JoystickInterface::Timex => {
                let is_chosen = port & TIMEX_SOCKETS != 0 && chip.selected == SoundChip::PORT_A;
                (is_chosen && chip.read(port).is_some()).then(|| active_low(switches))
            }
        }
    }
}

/// The Fuller box and the TS2068 wire the switches alike.
fn active_low(switches: u8) -> u8 {
    let wiring = [(UP, 1), (DOWN, 2), (LEFT, 4), (RIGHT, 8), (FIRE, 128)];
    !wiring.into_iter().filter(|(switch, _)| switches & switch != 0).map(|(_, bit)| bit).sum::<u8>()
}
