//! The computers, each as one table of numbers.

/// A computer that zxrun emulates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hardware {
    /// A ZX81 for 50 Hz television.
    Zx81,
    /// A ZX81 for 60 Hz television.
    Ts1000,
    /// A Spectrum with 16K or 48K.
    Spectrum48,
    /// A Timex Sinclair 2068.
    Ts2068,
}

/// A computer's timings, memory and ports. Times are in T-states.
#[derive(Debug)]
#[non_exhaustive]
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
    /// The sizes of RAM that it comes with, in kilobytes, the usual one last.
    pub ram_sizes: &'static [u8],
    /// The address lines that select the ULA, when they are as in port FE.
    pub ula_lines: u8,
    /// What the ULA's port reads with no key down and no sound. Bits that nothing drives are high, but on the TS2068.
    pub idle_keys: u8,
    /// Where its AY-3-8912 is, if it has one.
    pub sound_ports: Option<SoundPorts>,
}

/// The low bytes of a sound chip's ports.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SoundPorts {
    /// Chooses a register.
    pub select: u8,
    /// Reads or writes it.
    pub data: u8,
}

impl Spec {
    /// The length of a television frame.
    pub const fn frame(&self) -> u64 {
        self.line * self.lines
    }
}

const ZX81: Spec = Spec {
    hertz: 3_250_000,
    line: 207,
    lines: 310,
    top_lines: 55,
    first_contention: None,
    ram_sizes: &[1, 2, 16],
    ula_lines: 0x01,
    idle_keys: 0x7F,
    sound_ports: None,
};

/// A link pulls bit 6 of the ULA's port low, and the ROM then makes shorter margins.
const TS1000: Spec = Spec { lines: 262, top_lines: 31, idle_keys: 0x3F, ..ZX81 };

const SPECTRUM_48: Spec = Spec {
    hertz: 3_500_000,
    line: 224,
    lines: 312,
    top_lines: 64,
    first_contention: Some(14_335),
    ram_sizes: &[16, 48],
    ula_lines: 0x01,
    idle_keys: 0xBF,
    sound_ports: None,
};

const TS2068: Spec = Spec {
    hertz: 3_528_000,
    line: 224,
    lines: 262,
    top_lines: 41,
    first_contention: Some(9_168),
    ram_sizes: &[48],
    ula_lines: 0xFF,
    idle_keys: 0x1F,
    sound_ports: Some(SoundPorts { select: 0xF5, data: 0xF6 }),
};

impl Hardware {
    /// Its table.
    pub const fn spec(self) -> &'static Spec {
        match self {
            Hardware::Zx81 => &ZX81,
            Hardware::Ts1000 => &TS1000,
            Hardware::Spectrum48 => &SPECTRUM_48,
            Hardware::Ts2068 => &TS2068,
        }
    }

    /// Whether it is a ZX81 of either kind.
    pub const fn is_zx81(self) -> bool {
        matches!(self, Hardware::Zx81 | Hardware::Ts1000)
    }
}
