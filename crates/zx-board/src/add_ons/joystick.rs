//! The interfaces through which the one joystick is read.

use zx_model::{Computer, Joystick, SoundBox};

use super::sound_chip::SoundChip;
use crate::keys::joystick::{DOWN, FIRE, LEFT, RIGHT, UP};

const KEMPSTON_PORT: u8 = 0x1F;
const FULLER_PORT: u8 = 0x7F;
/// Address lines 8 and 9 each select one of a TS2068's sockets. Listings use either, so the joystick is in both.
const TIMEX_SOCKETS: u16 = 0x300;

/// What a port reads while these `switches` are closed, if it belongs to one of the computer's interfaces.
pub fn read(computer: Computer, port: u16, switches: u8, chip: &SoundChip) -> Option<u8> {
    // The TS2068's sockets are on a port of its sound chip.
    let is_socket = || port & TIMEX_SOCKETS != 0 && chip.selected == SoundChip::PORT_A && chip.read(port).is_some();
    match computer.hardware.spec().joystick {
        Some(Joystick::Kempston) if port as u8 == KEMPSTON_PORT => Some(switches),
        Some(Joystick::Timex) if is_socket() => Some(active_low(switches)),
        _ if computer.sound_box == Some(SoundBox::Fuller) && port as u8 == FULLER_PORT => Some(active_low(switches)),
        _ => None,
    }
}

/// The Fuller box and the TS2068 wire the switches alike.
fn active_low(switches: u8) -> u8 {
    let wiring = [(UP, 1), (DOWN, 2), (LEFT, 4), (RIGHT, 8), (FIRE, 128)];
    !wiring.into_iter().filter(|(switch, _)| switches & switch != 0).map(|(_, bit)| bit).sum::<u8>()
}
