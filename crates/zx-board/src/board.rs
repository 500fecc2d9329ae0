//! The parts of a computer, and the ports that join them.

use zx_model::{Hardware, Spec};
use zx_z80::Cpu;

use crate::deck::Deck;
use crate::keys::Keys;
use crate::memory::{Memory, RAM};
use crate::paper::Paper;
use crate::sound::{Sound, SoundChip, SoundLog};
use crate::video::Video;

const ULA_PORT: u8 = 0xFE;
const KEMPSTON_PORT: u8 = 0x1F;
/// The TS2068's: a bit for each 8K that a cartridge or the second ROM replaces.
const BANK_PORT: u8 = 0xF4;
/// The TS2068's: the video mode, and [`NO_INTERRUPTS`].
const CONTROL_PORT: u8 = 0xFF;
const NO_INTERRUPTS: u8 = 0x40;
const VIDEO_MODE: u8 = 0x3F;

// Bits of the ULA's port.
const BORDER: u8 = 0x07;
const SPEAKER: u8 = 0x10;
/// The tape's input. It shares a pin with the speaker, and so reads that back.
const EAR: u8 = 0x40;
/// What a port reads if nothing answers.
const UNATTACHED: u8 = 0xFF;

/// Which computer a board is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Config {
    /// The computer.
    pub hardware: Hardware,
    /// In kilobytes: one of [`Spec::ram_sizes`].
    pub ram: u8,
    /// An early Spectrum, whose tape input reads high in silence.
    pub is_issue_2: bool,
}

impl From<Hardware> for Config {
    fn from(hardware: Hardware) -> Config {
        Config { hardware, ram: hardware.spec().ram_sizes.last().copied().unwrap_or(0), is_issue_2: false }
    }
}

/// A computer with nothing in its ROM. It has no file, thread or window, so a clone is a snapshot.
#[derive(Clone)]
pub struct Board {
    config: Config,
    /// T-states since power-on.
    pub clock: u64,
    /// The processor.
    pub cpu: Cpu,
    /// The 64K.
    pub memory: Box<Memory>,
    /// The border.
    pub video: Video,
    /// The keyboard and the joystick.
    pub keys: Keys,
    /// The sound chip. It stays silent on a computer that has none.
    pub sound_chip: SoundChip,
    /// What has sounded.
    pub sounds: SoundLog,
    /// The tape deck.
    pub deck: Deck,
    /// The printer's paper.
    pub paper: Paper,
    speaker: bool,
    banks: u8,
    control: u8,
}

impl Board {
    /// A computer just switched on.
    pub fn new(config: Config) -> Board {
        let mut memory = Memory::new();
        if config.hardware == Hardware::Spectrum48 && config.ram == 16 {
            memory.remove_upper_ram();
        }
        Board {
            config,
            clock: 0,
            cpu: Cpu::default(),
            memory,
            video: Video::new(config.hardware.spec()),
            keys: Keys::default(),
            sound_chip: SoundChip::default(),
            sounds: SoundLog::default(),
            deck: Deck::default(),
            paper: Paper::default(),
            speaker: false,
            banks: 0,
            control: 0,
        }
    }

    /// Takes the processor, memory and ports of another, and keeps its own clock and what is plugged in.
    pub fn replace_computer(&mut self, other: Board) {
        let (deck, paper, sounds) = (self.deck.clone(), self.paper.clone(), self.sounds.clone());
        *self = Board { clock: self.clock, deck, paper, sounds, ..other };
    }

    /// Which computer it is.
    pub fn config(&self) -> Config {
        self.config
    }

    /// The computer's table.
    #[inline]
    pub fn spec(&self) -> &'static Spec {
        self.config.hardware.spec()
    }

    /// Where an address leads. The ZX81 does not decode every line, so its ROM and RAM repeat.
    #[inline]
    pub fn decode(&self, address: u16) -> u16 {
        match (self.config.hardware.is_zx81(), address & RAM) {
            (false, _) => address,
            (true, 0) => address & 0x1FFF,
            (true, _) => address & 0x7FFF,
        }
    }

    /// Whether the TS2068 has put a cartridge or its second ROM in the place of this address.
    #[inline(always)]
    pub fn is_paged_out(&self, address: u16) -> bool {
        self.banks >> (address >> 13) & 1 != 0
    }

    pub(crate) fn is_flat(&self) -> bool {
        !self.config.hardware.is_zx81() && self.banks == 0
    }

    /// A byte as the processor would read it. No cartridge or second ROM is fitted.
    #[inline]
    pub fn read(&self, address: u16) -> u8 {
        if self.is_paged_out(address) { UNATTACHED } else { self.memory.byte(self.decode(address)) }
    }

    /// Whether the TS2068 has turned off its frame interrupt.
    pub fn masks_interrupts(&self) -> bool {
        self.control & NO_INTERRUPTS != 0
    }

    /// The TS2068's video mode. It is 0 on the other computers.
    pub fn video_mode(&self) -> u8 {
        self.control & VIDEO_MODE
    }

    /// Whether a port is the ULA's, which has the keyboard, the border and the speaker.
    #[inline]
    pub fn is_ula_port(&self, port: u16) -> bool {
        (port as u8 ^ ULA_PORT) & self.spec().ula_lines == 0
    }

    /// Whether a port reads the joystick.
    pub fn is_joystick_port(&self, port: u16) -> bool {
        let [low, high] = port.to_le_bytes();
        match self.config.hardware {
            Hardware::Spectrum48 => low == KEMPSTON_PORT,
            // Address lines 8 and 9 each select a socket. Listings use either, so the one joystick is in both.
            Hardware::Ts2068 => {
                self.is_sound_data(low) && high & 3 != 0 && self.sound_chip.selected == SoundChip::PORT_A
            }
            _ => false,
        }
    }

    fn is_sound_data(&self, port: u8) -> bool {
        self.spec().sound_ports.is_some_and(|ports| port == ports.data)
    }

    /// IN.
    pub fn read_port(&self, port: u16) -> u8 {
        let ([low, high], chip) = (port.to_le_bytes(), &self.sound_chip);
        match (self.config.hardware, low) {
            (Hardware::Ts2068, BANK_PORT) => self.banks,
            (Hardware::Ts2068, CONTROL_PORT) => self.control,
            (Hardware::Ts2068, _) if self.is_joystick_port(port) => !self.keys.timex_joystick(),
            _ if self.is_joystick_port(port) => self.keys.joystick,
            _ if self.is_sound_data(low) && chip.selected != SoundChip::PORT_A => {
                chip.registers[usize::from(chip.selected)]
            }
            (hardware, _) if self.is_ula_port(port) => {
                let is_ear_high = hardware == Hardware::Spectrum48 && (self.speaker || self.config.is_issue_2);
                (self.spec().idle_keys | if is_ear_high { EAR } else { 0 }) & !self.keys.columns(!high)
            }
            _ => UNATTACHED,
        }
    }

    /// OUT.
    pub fn write_port(&mut self, port: u16, value: u8) {
        match (self.config.hardware, port as u8) {
            (Hardware::Zx81 | Hardware::Ts1000, _) => {}
            _ if self.is_ula_port(port) => {
                let is_high = value & SPEAKER != 0;
                if std::mem::replace(&mut self.speaker, is_high) != is_high {
                    self.sounds.add(self.clock, Sound::Edge(is_high));
                }
                self.video.set_border(value & BORDER, self.clock);
            }
            (Hardware::Ts2068, BANK_PORT) => self.banks = value,
            (Hardware::Ts2068, CONTROL_PORT) => self.control = value,
            (_, low) if self.is_sound_data(low) => self.write_sound_chip(value),
            (_, low) if self.spec().sound_ports.is_some_and(|ports| low == ports.select) => {
                self.sound_chip.selected = value & 0x0F;
            }
            _ => {}
        }
    }

    fn write_sound_chip(&mut self, value: u8) {
        let register = self.sound_chip.selected;
        self.sound_chip.registers[usize::from(register)] = value;
        if usize::from(register) < SoundChip::VOICE_REGISTERS {
            self.sounds.add(self.clock, Sound::Register { register, value });
        }
    }

    /// Sets the border and rests the speaker with no sound, as a routine leaves them whose sound is logged as a tone.
    pub fn rest_speaker(&mut self, border: u8) {
        self.speaker = false;
        self.video.set_border(border & BORDER, self.clock);
    }
}
