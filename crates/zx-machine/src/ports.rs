//! The input and output ports.

use zx_model::Model;

use crate::machine::Machine;

#[derive(Clone)]
pub struct Ports {
    pub border: u8,
    speaker: bool,
    /// The TS2068's ports F4 and FF, and its sound chip.
    banks: u8,
    video: u8,
    sound_register: u8,
    sound: [u8; 16],
}

impl Ports {
    pub fn new() -> Ports {
        Ports { border: 7, speaker: false, banks: 0, video: 0, sound_register: 0, sound: [0; 16] }
    }
}

impl Machine {
    /// The TS2068 decodes the whole low byte; the others look only at bit 0.
    fn is_keyboard_port(&self, port: u16) -> bool {
        if self.model == Model::Ts2068 { port as u8 == 0xFE } else { port & 1 == 0 }
    }

    /// BASIC's IN.
    pub(crate) fn look_at_port(&mut self, port: u16) -> u8 {
        if self.is_keyboard_port(port) {
            self.look_at_keyboard();
        }
        self.read_port(port)
    }

    pub(crate) fn read_port(&self, port: u16) -> u8 {
        let ports = &self.ports;
        let idle = match (self.model, port as u8) {
            (Model::Ts2068, 0xF4) => return ports.banks,
            (Model::Ts2068, 0xFF) => return ports.video,
            (Model::Ts2068, 0xF6) if ports.sound_register != 14 => {
                return ports.sound[usize::from(ports.sound_register)];
            }
            (Model::Spectrum, 31) => return 0,
            _ if !self.is_keyboard_port(port) => return 0xFF,
            (Model::Zx81, _) => 0x7F,
            (Model::Spectrum, _) => 0xBF | u8::from(ports.speaker) << 6,
            (Model::Ts2068, _) => 0x1F,
        };
        idle & !self.keys_in_rows(!(port >> 8) as u8)
    }

    pub(crate) fn write_port(&mut self, port: u16, value: u8) {
        let is_border = self.is_keyboard_port(port);
        let ports = &mut self.ports;
        match (self.model, port as u8) {
            (Model::Zx81, _) => {}
            _ if is_border => (ports.border, ports.speaker) = (value & 7, value & 0x10 != 0),
            (Model::Ts2068, 0xF4) => ports.banks = value,
            (Model::Ts2068, 0xFF) => ports.video = value,
            (Model::Ts2068, 0xF5) => ports.sound_register = value & 15,
            (Model::Ts2068, 0xF6) => ports.sound[usize::from(ports.sound_register)] = value,
            _ => {}
        }
    }
}
