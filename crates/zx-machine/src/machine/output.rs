//! The screen, the sound and the printer.

use zx_board::Sound;
use zx_board::raster::Raster;

use super::firmware::Firmware;
use super::whole::Machine;
use crate::basic::control::Wait;
use crate::basic::machine_code::{has_own_picture, is_in_margins};
use crate::memory::{Cell, Display};

/// Sounds in their order, each after its [`Machine::time`].
pub type Sounds = Vec<(u64, Sound)>;

impl Machine {
    /// As [`Display::text`].
    pub fn screen_text(&self) -> Vec<String> {
        self.display().text()
    }

    /// Whether the screen is all of one colour.
    pub fn is_blank(&self) -> bool {
        if let Some(raster) = self.raster().filter(|_| self.family().is_zx81()) {
            return raster.cells.as_flattened().iter().all(|cell| cell[0] == 0);
        }
        let colours = |cell: Cell| {
            let (has_ink, has_paper) = (cell.rows != [0; 8], cell.rows != [0xFF; 8]);
            u8::from(has_ink) << (cell.attribute & 7) | u8::from(has_paper) << (cell.attribute >> 3 & 7)
        };
        let display = self.display();
        let first = colours(display.cell(0, 0));
        first.count_ones() == 1 && display.cells().all(|cell| colours(cell) == first)
    }

    /// The screen and the printer's paper, as cells and as text.
    pub fn display(&self) -> Display<'_> {
        let trail = match &self.firmware {
            Firmware::Native(basic) => &basic.meter.trail,
            Firmware::Rom(monitor) => &monitor.trail,
        };
        Display { map: self.map(), board: &self.board, trail, reads_own_fonts: true }
    }

    /// The last frame as the beam drew it, if that may differ from what memory now holds.
    pub fn raster(&self) -> Option<&Raster> {
        let is_zx81 = self.family().is_zx81();
        let has_own_picture = is_zx81 && has_own_picture(&self.board);
        let is_running = !self.is_idle()
            && match &self.firmware {
                Firmware::Native(basic) => {
                    basic.control.is_in_code() && !(is_zx81 && is_in_margins(&self.board, &basic.control))
                }
                Firmware::Rom(_) => !self.firmware.is_before_statement(),
            };
        self.board.raster().filter(|_| is_running || has_own_picture)
    }

    /// The border's colour on each of 240 scan lines: 24 above the screen, 192 beside it and 24 below.
    pub fn border_lines(&self) -> [u8; 240] {
        // Where the clock may stand still, the last frame's stripes must not stay for ever.
        let is_tape_heard = self.board.hears_tape && self.board.deck.has_more();
        let is_clock_running = match &self.firmware {
            Firmware::Native(basic) => match basic.control.wait {
                None | Some(Wait::Pause(_) | Wait::Busy(_)) => true,
                Some(Wait::Tape(_) | Wait::Announced(_)) => is_tape_heard,
                Some(_) => false,
            },
            Firmware::Rom(monitor) => monitor.ending.is_none() && (monitor.tape_wait.is_none() || is_tape_heard),
        };
        if is_clock_running { self.board.video.border_lines(self.now()) } else { [self.board.video.border(); 240] }
    }

    /// Makes a scripted machine record its sound, as a live one always does.
    pub fn listen(&mut self) {
        self.shared.has_listener = true;
        self.board.sounds.set_muted(false);
    }

    /// What has been sounded since the last call.
    pub fn take_sounds(&mut self) -> Sounds {
        let mut sounds = self.board.sounds.take();
        for (time, _) in &mut sounds {
            *time = self.shared.since_start(*time);
        }
        let registers = std::array::from_fn(|register| self.board.sound_chip.registers[register]);
        sounds.push((self.time(), Sound::Registers(registers)));
        sounds
    }
}
