//! IN, OUT, the border, the sound chip and the joystick.

use zx_board::probe::AccessKind;
use zx_board::{Board, SoundChip};
use zx_model::Paging;

use crate::basic::control::Control;
use crate::basic::meter::Meter;
use crate::basic::workspace::room::Workspace;
use crate::keyboard::source::Keyboard;
use crate::memory::{Layout, sv, timex};
use crate::report::{Error, Flow};
use crate::shared::loader;

const ULA_PORT: u16 = 0xFE;
/// The bits of BORDCR that are the lower screen's ink.
const INK: u8 = 0x07;
const SOUND_REGISTER: u16 = 0xF5;
const SOUND_DATA: u16 = 0xF6;
/// The register that turns each voice on and off.
const MIXER: u8 = 7;

/// The firmware's side of the keyboard, the ports and the frame interrupt.
pub struct Devices<'a> {
    pub layout: &'static Layout,
    pub board: &'a mut Board,
    pub steps: u64,
    pub meter: &'a mut Meter,
    pub keyboard: &'a mut Keyboard,
    pub control: &'a mut Control,
}

impl Devices<'_> {
    pub fn workspace(&mut self) -> Workspace<'_> {
        Workspace { layout: self.layout, memory: &mut self.board.memory, meter: self.meter }
    }

    /// The board, with its clock brought up to the meter.
    pub fn timed_board(&mut self) -> &mut Board {
        self.board.clock = self.meter.now();
        self.board
    }

    pub fn write_port(&mut self, port: u16, value: u8) {
        // The frames so far are counted before a TS2068 turns their interrupt on or off.
        if self.board.spec().paging == Paging::Timex && port as u8 == timex::CONTROL_PORT as u8 {
            self.count_frames();
        }
        self.board.note_port(AccessKind::Out, port, value, None);
        self.timed_board().write_port(port, value);
    }

    /// BASIC's IN.
    pub fn look_at_port(&mut self, port: u16) -> u8 {
        if self.board.is_joystick_port(port) {
            self.look_at_joystick();
        }
        if self.board.is_ula_port(port) {
            self.look_at_keyboard();
        }
        self.read_port(port)
    }

    fn read_port(&mut self, port: u16) -> u8 {
        self.set_switches(port);
        let value = self.board.read_port(port);
        self.board.note_port(AccessKind::In, port, value, None);
        self.timed_board().latch_input(port, value);
        value
    }

    /// Sets the keys or the joystick on the board, if the port reads them.
    pub fn set_switches(&mut self, port: u16) {
        if self.board.is_ula_port(port) {
            self.set_matrix(self.keyboard.is_steering(self.meter.now()));
        }
        if self.board.is_joystick_port(port) && self.keyboard.has_joystick() {
            self.board.keys.joystick = self.joystick_keys().fold(0, |switches, key| switches | key.joystick_switch());
            self.keyboard.note_joystick(self.meter.now(), self.meter.frame);
        }
    }

    /// The joystick is made of keys, so this is a look at them.
    fn look_at_joystick(&mut self) {
        if self.keyboard.has_joystick() {
            self.look_at_keyboard();
        }
    }

    pub fn set_border(&mut self, colour: u8) -> Flow {
        if colour > 7 {
            return Err(Error::INVALID_COLOUR);
        }
        self.set_any_border(colour);
        Ok(())
    }

    pub fn set_any_border(&mut self, colour: u8) {
        self.write_port(ULA_PORT, colour);
        self.board.memory.set(sv::BORDCR, colour.rotate_left(3) ^ if colour & 4 == 0 { INK } else { 0 });
    }

    pub fn sound(&mut self) -> Flow {
        let value = self.workspace().pop_unchecked()? as u8;
        let register = self.workspace().pop_unchecked()? as u8;
        if register > 16 {
            return Err(Error::NONSENSE);
        }
        self.write_sound_chip(register, value);
        Ok(())
    }

    pub fn write_sound_chip(&mut self, register: u8, value: u8) {
        if let Some(ports) = self.board.spec().sound_ports {
            // The lines that are not decoded are left high, so that no other port answers.
            self.write_port(ports.select | !ports.lines, register);
            self.write_port(ports.write | !ports.lines, value);
        }
    }

    pub fn silence(&mut self) {
        self.write_sound_chip(MIXER, 0xFF);
    }

    pub fn stick(&mut self) -> Flow<u8> {
        self.look_at_joystick();
        let (device @ (1 | 2), player @ (1 | 2)) = self.workspace().pop_pair()? else {
            return Err(Error::INVALID_ARGUMENT);
        };
        self.write_port(SOUND_REGISTER, SoundChip::PORT_A);
        let pressed = !self.read_port(u16::from(player) << 8 | SOUND_DATA);
        Ok(if device == 2 { pressed >> 7 } else { (pressed & 15) % 15 })
    }

    pub fn restore_border(&mut self) {
        loader::restore_border(self.timed_board());
    }
}
