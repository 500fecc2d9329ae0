//! An AY-3-8912, of the computer's own or in a sound box.

use zx_model::{Computer, Hardware, SoundBox, SoundPorts};

use crate::sound::{Sound, SoundLog, VOICE_REGISTERS};

const FULLER_PORTS: SoundPorts = SoundPorts { lines: 0x00FF, select: 0x3F, write: 0x5F, read: 0x3F };

#[derive(Clone)]
pub struct SoundChip {
    /// The computer's own, and a sound box's. On a 128 with a Fuller box, both lead to this one chip.
    ports: [Option<SoundPorts>; 2],
    /// The register that the data port reaches.
    pub selected: u8,
    /// As last written.
    pub registers: [u8; 16],
}

impl SoundChip {
    /// The register of the port on which the TS2068 has its joysticks.
    pub const PORT_A: u8 = 14;

    pub(crate) fn new(computer: Computer) -> SoundChip {
        let box_ports = match computer.sound_box {
            None => None,
            Some(SoundBox::Melodik) => Hardware::Spectrum128.spec().sound_ports,
            Some(SoundBox::Fuller) => Some(FULLER_PORTS),
        };
        SoundChip { ports: [computer.hardware.spec().sound_ports, box_ports], selected: 0, registers: [0; 16] }
    }

    fn decodes(&self, port: u16, which: fn(&SoundPorts) -> u16) -> bool {
        self.ports.iter().flatten().any(|ports| port & ports.lines == which(ports))
    }

    /// The selected register, if the port reads it. It keeps only the bits that it uses, and a port of the chip's that
    /// is set for input floats high.
    pub(crate) fn read(&self, port: u16) -> Option<u8> {
        const BITS: [u8; 16] = [8, 4, 8, 4, 8, 4, 5, 8, 5, 5, 5, 8, 8, 4, 8, 8];
        const MIXER: usize = 7;
        if !self.decodes(port, |ports| ports.read) {
            return None;
        }
        let at = usize::from(self.selected & 15);
        let is_input = at >= VOICE_REGISTERS && self.registers[MIXER] >> (at - 8) & 1 == 0;
        Some(if is_input { 0xFF } else { self.registers[at] & (0xFF >> (8 - BITS[at])) })
    }

    /// Tells whether the port is one of its own.
    pub(crate) fn write(&mut self, port: u16, value: u8, time: u64, log: &mut SoundLog) -> bool {
        if self.decodes(port, |ports| ports.select) {
            self.selected = value & 0x0F;
        } else if self.decodes(port, |ports| ports.write) {
            self.registers[usize::from(self.selected)] = value;
            if usize::from(self.selected) < VOICE_REGISTERS {
                log.add(time, Sound::Register { register: self.selected, value });
            }
        } else {
            return false;
        }
        true
    }
}
