//! One table of timings, memory and ports for each computer.

/// A computer's timings, memory and ports. Times are in T-states.
#[derive(Debug)]
pub struct Spec {
    /// The processor's clock.
    pub hertz: u64,
    /// The length of a scan line.
    pub line: u64,
    /// Scan lines in a frame.
    pub lines: u64,
    /// Scan lines above the screen. The ZX81 has as many below it, and calls them its margin.
    pub top_lines: u64,
    /// From the interrupt to the first T-state in which the picture holds up the processor, if it ever does.
    pub first_contention: Option<u64>,
    /// How long the frame's interrupt is held.
    pub interrupt_length: u64,
    /// The sizes of RAM that it comes with, in kilobytes.
    pub ram_sizes: &'static [u8],
    /// The one that it has unless another is chosen.
    pub usual_ram: u8,
    /// The address lines that select the ULA, when they are as in port FE.
    pub ula_lines: u8,
    /// What the ULA's port reads with no key down and no sound. Bits that nothing drives are high, but on the TS2068.
    pub idle_keys: u8,
    /// Where its AY-3-8912 is, if it has one.
    pub sound_ports: Option<SoundPorts>,
    pub paging: Paging,
    /// The joystick that programs for it expect, if any.
    pub joystick: Option<Joystick>,
    /// Whether its ULA is the Spectrum's, which reads the speaker back on the tape's pin, leaves the picture's bytes
    /// on an idle bus, and came in an early issue.
    pub has_spectrum_ula: bool,
}

/// How a program changes what is at an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paging {
    /// It cannot.
    Fixed,
    /// Port 7FFD chooses one of two ROMs, and one of eight banks for the top 16K.
    Spectrum128,
    /// Ports F4 and FF put a cartridge or the EXROM in the place of any 8K chunk.
    Timex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joystick {
    /// An interface at port 31.
    Kempston,
    /// Sockets that are read through the sound chip.
    Timex,
}

/// A sound chip's ports, as the address lines that are decoded and their levels for each.
#[derive(Clone, Copy, Debug)]
pub struct SoundPorts {
    /// The lines that count.
    pub lines: u16,
    /// Chooses a register.
    pub select: u16,
    /// Writes it.
    pub write: u16,
    /// Reads it.
    pub read: u16,
}

impl Spec {
    /// The length of a television frame.
    pub const fn frame(&self) -> u64 {
        self.line * self.lines
    }
}

pub const ZX81: Spec = Spec {
    hertz: 3_250_000,
    line: 207,
    lines: 310,
    top_lines: 55,
    first_contention: None,
    interrupt_length: 0,
    ram_sizes: &[1, 2, 16, 32, 48],
    usual_ram: 16,
    ula_lines: 0x01,
    idle_keys: 0x7F,
    sound_ports: None,
    paging: Paging::Fixed,
    joystick: None,
    has_spectrum_ula: false,
};

/// A link pulls bit 6 of the ULA's port low, and the ROM then makes shorter margins.
pub const TS1000: Spec = Spec { lines: 262, top_lines: 31, idle_keys: 0x3F, ..ZX81 };

pub const SPECTRUM_48: Spec = Spec {
    hertz: 3_500_000,
    line: 224,
    lines: 312,
    top_lines: 64,
    first_contention: Some(14_335),
    interrupt_length: 32,
    ram_sizes: &[16, 48],
    usual_ram: 48,
    ula_lines: 0x01,
    idle_keys: 0xBF,
    sound_ports: None,
    paging: Paging::Fixed,
    joystick: Some(Joystick::Kempston),
    has_spectrum_ula: true,
};

pub const SPECTRUM_128: Spec = Spec {
    hertz: 3_546_900,
    line: 228,
    lines: 311,
    top_lines: 63,
    first_contention: Some(14_361),
    interrupt_length: 36,
    ram_sizes: &[128],
    usual_ram: 128,
    sound_ports: Some(SoundPorts { lines: 0xC002, select: 0xC000, write: 0x8000, read: 0xC000 }),
    paging: Paging::Spectrum128,
    ..SPECTRUM_48
};

pub const TS2068: Spec = Spec {
    hertz: 3_528_000,
    line: 224,
    lines: 262,
    top_lines: 41,
    first_contention: Some(9_168),
    interrupt_length: 32,
    ram_sizes: &[48],
    usual_ram: 48,
    ula_lines: 0xFF,
    idle_keys: 0x1F,
    sound_ports: Some(SoundPorts { lines: 0x00FF, select: 0xF5, write: 0xF6, read: 0xF6 }),
    paging: Paging::Timex,
    joystick: Some(Joystick::Timex),
    has_spectrum_ula: false,
};
