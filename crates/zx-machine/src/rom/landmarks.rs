//! Where the original ROMs do what the monitor watches or answers.

use zx_model::Hardware;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    /// CL-SCROLL, or the ZX81's SCROLL.
    Scroll,
    /// A character is about to be drawn from the font that CHARS names.
    Glyph,
    Statement,
    Report,
    /// KEY-INPUT, or the ZX81's DISPLAY-6.
    KeyWait,
    /// The 128's own menu or editor is waiting.
    Menu,
    KeyScan,
    Pause,
    Randomize,
    Usr,
    /// Power-on or NEW.
    Reset,
    Load,
    Save,
    /// The TS2068 asks for its tape from its second ROM.
    StartTape,
    PrintRow,
    /// The 128 sends a byte, or the screen, to its serial port.
    SendByte,
    SendScreen,
}

impl Hook {
    /// The rest are only noted, so a ROM that differs there can still be monitored.
    pub fn is_in_fingerprint(self) -> bool {
        !matches!(self, Hook::Scroll | Hook::Glyph)
    }
}

pub struct Landmarks {
    /// The SHA-1 of the bytes at the hooks. A ROM that has been changed elsewhere still has it.
    pub fingerprint: &'static str,
    /// In the first ROM, and in the 128's second or the TS2068's EXROM.
    pub hooks: [&'static [(u16, Hook)]; 2],
    /// Where KEY-SCAN returns to INKEY$, and the IN of BASIC's function.
    pub inkey: u16,
    pub in_port: u16,
    pub key_scan: u16,
    /// Where the editor starts afresh, and where ERR SP leads while it runs.
    pub editor: u16,
    pub editor_error: u16,
    pub new: u16,
    /// Where LOAD and SAVE end.
    pub tape_done: u16,
}

/// The bytes at each hook that the fingerprint takes in.
pub const WINDOW: usize = 3;

const ZX81: Landmarks = Landmarks {
    fingerprint: "6707e7fd886cf863111ac4c891fa459c1c407067",
    hooks: [
        &[
            (0x0000, Hook::Reset),
            (0x02BB, Hook::KeyScan),
            (0x02FC, Hook::Save),
            (0x0347, Hook::Load),
            (0x03C3, Hook::Reset),
            (0x04C1, Hook::KeyWait),
            (0x06A3, Hook::Statement),
            (0x06DD, Hook::Report),
            (0x0876, Hook::PrintRow),
            (0x0C0E, Hook::Scroll),
            (0x0E6F, Hook::Randomize),
            (0x0F35, Hook::Pause),
            (0x1AC8, Hook::Usr),
        ],
        &[],
    ],
    inkey: 0x0FA4,
    in_port: 0,
    key_scan: 0x02BB,
    editor: 0x046F,
    editor_error: 0,
    new: 0x03C3,
    tape_done: 0x0207,
};

const SPECTRUM_HOOKS: &[(u16, Hook)] = &[
    (0x0000, Hook::Reset),
    (0x028E, Hook::KeyScan),
    (0x04C2, Hook::Save),
    (0x0556, Hook::Load),
    (0x0B66, Hook::Glyph),
    (0x0E00, Hook::Scroll),
    (0x0EF4, Hook::PrintRow),
    (0x10AF, Hook::KeyWait),
    (0x11B7, Hook::Reset),
    (0x1362, Hook::Report),
    (0x1B3D, Hook::Statement),
    (0x1E52, Hook::Randomize),
    (0x1F3D, Hook::Pause),
    (0x34B6, Hook::Usr),
];

const SPECTRUM_48: Landmarks = Landmarks {
    fingerprint: "17a8e9bec31598d882248bcf9df54eacf9bfa9f6",
    hooks: [SPECTRUM_HOOKS, &[]],
    inkey: 0x2649,
    in_port: 0x34A8,
    key_scan: 0x028E,
    editor: 0x12A9,
    editor_error: 0x107F,
    new: 0x11B7,
    tape_done: 0x053F,
};

/// Its first ROM has a loop over statements of its own, and calls the second for the rest.
const SPECTRUM_128: Landmarks = Landmarks {
    fingerprint: "0bb60cbb34961198cb0898e5d8db5764dea82697",
    hooks: [
        &[
            (0x0000, Hook::Reset),
            (0x03BB, Hook::Report),
            (0x08A3, Hook::SendByte),
            (0x08F0, Hook::SendScreen),
            (0x17D6, Hook::Statement),
            (0x21AA, Hook::Reset),
            (0x25E3, Hook::Menu),
            (0x3683, Hook::Menu),
        ],
        SPECTRUM_HOOKS,
    ],
    inkey: 0x3B6F,
    ..SPECTRUM_48
};

const TS2068: Landmarks = Landmarks {
    fingerprint: "8cda199436de7d4d49b607f66f86cc44efc9c604",
    hooks: [
        &[
            (0x0000, Hook::Reset),
            (0x02B0, Hook::KeyScan),
            (0x069B, Hook::Glyph),
            (0x093B, Hook::Scroll),
            (0x0A4A, Hook::PrintRow),
            (0x0C15, Hook::KeyWait),
            (0x0D1D, Hook::Reset),
            (0x0F32, Hook::Report),
            (0x1A5A, Hook::Statement),
            (0x1ED7, Hook::Randomize),
            (0x1FF2, Hook::Pause),
            (0x3875, Hook::Usr),
        ],
        &[(0x0068, Hook::Save), (0x00FC, Hook::Load), (0x08B5, Hook::StartTape)],
    ],
    inkey: 0x2A07,
    in_port: 0x3867,
    key_scan: 0x02B0,
    editor: 0x0E2F,
    editor_error: 0x0BE5,
    new: 0x0D1D,
    tape_done: 0x00E5,
};

impl Landmarks {
    pub fn of(hardware: Hardware) -> &'static Landmarks {
        match hardware {
            Hardware::Zx81 | Hardware::Ts1000 => &ZX81,
            Hardware::Spectrum128 => &SPECTRUM_128,
            Hardware::Ts2068 => &TS2068,
            Hardware::Spectrum48 => &SPECTRUM_48,
        }
    }

    pub fn addresses(&self) -> impl Iterator<Item = u16> {
        self.hooks.into_iter().flatten().map(|&(address, _)| address)
    }
}
