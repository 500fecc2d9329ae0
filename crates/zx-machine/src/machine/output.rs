//! The screen, the sound and the printer.

use zx_board::raster::Raster;
use zx_board::{PaperLine, Sound};

use super::firmware::Firmware;
use super::whole::Machine;
use crate::basic::control::Wait;
use crate::basic::machine_code::{has_own_picture, is_in_margins};
use crate::memory::{Cell, Display, codes_text};
use crate::sound::{ChipWrite, Edge, Sounds, Tone};

impl Machine {
    /// The cell at a row from 0 to 23 and a column from 0 to 31.
    pub fn cell(&self, row: u8, column: u8) -> Cell {
        self.display().cell(row, column)
    }

    /// The 24 rows, without trailing spaces. Inverse text reads as plain, and an unknown cell as `▒`.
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
        (0..768).fold(0, |all, at| all | colours(self.cell((at / 32) as u8, at as u8 % 32))).count_ones() == 1
    }

    fn display(&self) -> Display<'_> {
        Display { map: self.map(), board: &self.board, trail: Some(self.firmware.trail()) }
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

    pub fn border(&self) -> u8 {
        self.board.video.border()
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
        if is_clock_running { self.board.video.border_lines(self.now()) } else { [self.border(); 240] }
    }

    /// The TS2068's port 255, less the bits that have nothing to do with the picture. It is 0 on the other machines.
    pub fn video_mode(&self) -> u8 {
        self.board.video_mode()
    }

    /// Makes a scripted machine record its sound, as a live one always does.
    pub fn listen(&mut self) {
        self.shared.has_listener = true;
        self.board.sounds.set_muted(false);
    }

    /// What has been sounded since the last call.
    pub fn take_sounds(&mut self) -> Sounds {
        let writes = self.take_logged(|time, sound| match sound {
            Sound::Register { register, value } => Some(ChipWrite { time, register, value }),
            _ => None,
        });
        let registers = self.board.sound_chip.registers.first_chunk().copied();
        Sounds { tones: self.take_tones(), edges: self.take_edges(), writes, registers }
    }

    /// The BEEPs and key clicks that a live machine has begun since the last call.
    pub fn take_tones(&mut self) -> Vec<Tone> {
        self.take_logged(|start, sound| match sound {
            Sound::Tone { half_period, cycles } => Some(Tone { start, half_period, cycles }),
            _ => None,
        })
    }

    /// The moves of a live machine's speaker since the last call.
    pub fn take_edges(&mut self) -> Vec<Edge> {
        self.take_logged(|time, sound| match sound {
            Sound::Edge(is_high) => Some(Edge { time, is_high }),
            _ => None,
        })
    }

    fn take_logged<T>(&mut self, convert: impl Fn(u64, Sound) -> Option<T>) -> Vec<T> {
        self.board.sounds.take(|time, sound| convert(self.shared.since_start(time), sound))
    }

    pub fn printer_length(&self) -> usize {
        self.board.paper.lines().len()
    }

    /// Whether a line has been lost because the printer's paper was used up.
    pub fn is_out_of_paper(&self) -> bool {
        self.board.paper.has_run_out()
    }

    /// The printer's lines, in the form of [`Machine::screen_text`].
    pub fn printer_text(&self) -> Vec<String> {
        let line_text = |line: &PaperLine| match line {
            PaperLine::Glyphs(glyphs) => self.display().glyphs_text(glyphs.iter().copied()),
            PaperLine::Codes(codes) => codes_text(codes),
            PaperLine::Ascii(codes) => {
                let shown = codes.iter().filter_map(|&code| zx_syntax::character(self.family(), code));
                shown.collect::<String>().trim_end().to_owned()
            }
        };
        self.board.paper.lines().map(line_text).collect()
    }

    /// The printer's rows of 256 dots, eight to a line. The high bit is on the left, and a set bit is black. A long line
    /// from the serial port is folded.
    pub fn printer_dots(&self) -> Vec<[u8; 32]> {
        let map = self.map();
        let font = self.shared.layout.font;
        let ascii_glyph = |code: u8| *map.memory.record(font, 8 * usize::from(code - b' '));
        let row_of = |codes: &[u8], glyph: &dyn Fn(u8) -> [u8; 8]| -> [[u8; 8]; 32] {
            std::array::from_fn(|column| codes.get(column).copied().map_or([0; 8], glyph))
        };
        let mut rows = Vec::new();
        for line in self.board.paper.lines() {
            match line {
                PaperLine::Glyphs(glyphs) => rows.push(**glyphs),
                PaperLine::Codes(codes) => rows.push(row_of(codes, &|code| map.glyph_zx81(code))),
                PaperLine::Ascii(codes) if codes.is_empty() => rows.push([[0; 8]; 32]),
                PaperLine::Ascii(codes) => rows.extend(codes.chunks(32).map(|part| row_of(part, &ascii_glyph))),
            }
        }
        rows.iter().flat_map(|glyphs| (0..8).map(|line| glyphs.map(|glyph| glyph[line]))).collect()
    }
}
