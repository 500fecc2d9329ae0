//! The input and output ports.

use zx_model::Model;

use crate::machine::Machine;
use crate::sound::ChipWrite;

/// A host that never takes the edges must not make them pile up.
const MOST_EDGES: usize = 1 << 14;

/// A move of the speaker by OUT, in BASIC or in machine code.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// As [`Machine::time`].
    pub time: u64,
    pub is_high: bool,
}

#[derive(Clone)]
pub struct Ports {
    pub border: u8,
    speaker: bool,
    edges: Vec<Edge>,
    /// The TS2068's ports F4 and FF, and its sound chip.
    banks: u8,
    pub video: u8,
    pub sound_register: u8,
    pub sound: [u8; 16],
    pub chip_writes: Vec<ChipWrite>,
    pub has_listener: bool,
}

impl Ports {
    pub fn new() -> Ports {
        Ports {
            border: 7,
            speaker: false,
            edges: Vec::new(),
            banks: 0,
            video: 0,
            sound_register: 0,
            sound: [0; 16],
            chip_writes: Vec::new(),
            has_listener: false,
        }
    }

    /// Whether the TS2068 has put a cartridge or its second ROM in the place of this address.
    #[inline(always)]
    pub fn is_paged_out(&self, address: u16) -> bool {
        self.banks >> (address >> 13) & 1 != 0
    }

    pub fn has_paged(&self) -> bool {
        self.banks != 0
    }

    pub fn masks_interrupts(&self) -> bool {
        self.video & 0x40 != 0
    }
}

impl Machine {
    /// The TS2068 decodes the whole low byte; the others look only at bit 0.
    pub(crate) fn is_keyboard_port(&self, port: u16) -> bool {
        if self.model == Model::Ts2068 { port as u8 == 0xFE } else { port & 1 == 0 }
    }

    /// The moves of a live machine's speaker since the last call.
    pub fn take_edges(&mut self) -> Vec<Edge> {
        std::mem::take(&mut self.ports.edges)
    }

    /// Leaves the port as the ROM's beeper and tape routines do. Their sound is a tone or none, never an edge.
    pub(crate) fn set_border_quietly(&mut self, colour: u8) {
        self.note_border(colour & 7);
        (self.ports.border, self.ports.speaker) = (colour & 7, false);
    }

    /// BASIC's IN.
    pub(crate) fn look_at_port(&mut self, port: u16) -> u8 {
        if self.is_keyboard_port(port) {
            self.look_at_keyboard();
        }
        self.read_port(port)
    }

    pub(crate) fn read_port(&self, port: u16) -> u8 {
        self.fitted_port(port, self.plain_port(port))
    }

    fn plain_port(&self, port: u16) -> u8 {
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
        let (is_border, is_high) = (self.is_keyboard_port(port), value & 0x10 != 0);
        let is_heard = is_border && !self.model.is_zx81() && self.is_heard() && self.ports.edges.len() < MOST_EDGES;
        if is_heard && is_high != self.ports.speaker {
            self.ports.edges.push(Edge { time: self.time(), is_high });
        }
        if is_border {
            self.note_border(value & 7);
        }
        let ports = &mut self.ports;
        match (self.model, port as u8) {
            (Model::Zx81, _) => {}
            _ if is_border => (ports.border, ports.speaker) = (value & 7, is_high),
            (Model::Ts2068, 0xF4) => ports.banks = value,
            (Model::Ts2068, 0xFF) => ports.video = value,
            (Model::Ts2068, 0xF5) => ports.sound_register = value & 15,
            (Model::Ts2068, 0xF6) => self.write_sound_chip(value),
            _ => {}
        }
    }
}
