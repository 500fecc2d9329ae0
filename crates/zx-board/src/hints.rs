//! Signs that a program was written for another computer than the 48K Spectrum that it is on.

/// The bit of the 128's paging port after which that takes no more until a reset.
pub(crate) const PAGING_LOCK: u8 = 0x20;

/// Ports that have been written, and that lead nowhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    /// The 128's paging port has been asked for another bank or screen. A write that also locks the paging does not
    /// count, because that is how a 48K game turns a 128 into a 48K.
    pub pages: bool,
    /// The same by another address that a 128 would answer. Some 48K games write there by accident.
    pub may_page: bool,
    /// The port of the 128's sound chip has been written.
    pub sounds: bool,
    /// A command of the 128's BASIC has been tried.
    pub is_128_basic: bool,
    has_used_timex_ports: bool,
    /// Port 255 has had a value that is no video mode. Sound add-ons take a register's number there.
    has_other_use_for_control_port: bool,
}

impl Hints {
    /// The TS2068's ports have been used, for its second ROM, its sound chip or a video mode.
    pub fn is_timex(&self) -> bool {
        self.has_used_timex_ports && !self.has_other_use_for_control_port
    }

    pub(crate) fn note_output(&mut self, port: u16, value: u8) {
        let would_page = value & 0x0F != 0 && value & PAGING_LOCK == 0;
        match port.to_be_bytes() {
            [0x7F, 0xFD] => self.pages |= would_page,
            [..0x7F, 0xFD] => self.may_page |= would_page,
            [0xBF, 0xFD] => self.sounds |= value != 0,
            [_, 0xF5] => self.has_used_timex_ports = true,
            [_, 0xFF] if matches!(value & 0x07, 3..=5 | 7) => self.has_other_use_for_control_port = true,
            [_, 0xFF] => self.has_used_timex_ports |= matches!(value & 0x47, 1 | 2 | 6) || value == 0x80,
            _ => {}
        }
    }
}
