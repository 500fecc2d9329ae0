//! Reading BASIC's structures where they stand in memory.

use zx_board::{Board, Memory};
use zx_model::{Family, Hardware};
use zx_syntax::character;

use super::layout::Layout;
use super::sysvars::{sv, sv81, sv128};
use super::values::{BasicMemory, Text};
use crate::inspection::Site;
use crate::report::{Error, Report};

/// Whether a computer has the 128's pair of ROMs, of which the first holds an editor and a BASIC of its own.
pub fn has_128_roms(hardware: Hardware) -> bool {
    match hardware {
        Hardware::Spectrum128 => true,
        Hardware::Zx81 | Hardware::Ts1000 | Hardware::Spectrum48 | Hardware::Ts2068 => false,
    }
}

/// Whether it is a 128 in its own BASIC. [`Map::is_128_basic`] goes by the flag alone, which a 48K's program can set.
pub fn runs_128_basic(board: &Board) -> bool {
    has_128_roms(board.computer().hardware) && board.memory.flag(sv128::IS_128_BASIC)
}

/// A view of memory that knows where BASIC keeps things.
#[derive(Clone, Copy)]
pub struct Map<'a> {
    pub layout: &'static Layout,
    pub memory: &'a Memory,
}

impl<'a> Map<'a> {
    /// By PPC and SUBPPC.
    pub fn site(&self) -> Site {
        let statement = if self.layout.family.is_zx81() { 1 } else { self.memory.byte(sv::SUBPPC) };
        Site { line: self.memory.word(self.layout.ppc), statement }
    }

    /// By ERR NR and the site.
    pub fn report(&self) -> Report {
        let Site { line, statement } = self.site();
        Report::new(Error::stored(self.memory.byte(self.layout.err_nr)), self.is_128_basic(), line, statement)
    }

    pub fn is_128_basic(&self) -> bool {
        self.layout.family == Family::Spectrum && self.memory.flag(sv128::IS_128_BASIC)
    }

    /// Where the parameters of a function stand, or 0. The ROM tests only the high byte.
    pub fn defadd(&self) -> u16 {
        let defadd = self.memory.word(sv::DEFADD);
        if self.layout.family.is_zx81() || defadd >> 8 == 0 { 0 } else { defadd }
    }

    pub fn text(&self, text: Text) -> &'a [u8] {
        self.memory.bytes(text.start, text.length)
    }

    pub fn program_start(&self) -> u16 {
        if self.layout.family.is_zx81() { sv81::PROGRAM } else { self.memory.word(sv::PROG) }
    }

    pub fn line_number_at(&self, line: u16) -> u16 {
        self.memory.word(line).swap_bytes()
    }

    /// No line number has either top bit set; whatever follows the program has.
    pub fn is_line(&self, at: u16) -> bool {
        self.memory.byte(at) & 0xC0 == 0
    }

    /// NEXT-ONE (19B8). The address after the line or variable at `at`, unless that passes the top of memory.
    pub fn after(&self, at: u16) -> Option<u16> {
        if self.is_line(at) {
            at.checked_add(4)?.checked_add(self.memory.word_at(at, 2))
        } else {
            at.checked_add(self.measure_variable(at).1)
        }
    }

    /// The sizes of the name and of the whole of the variable at `at`.
    pub fn measure_variable(&self, at: u16) -> (u16, u16) {
        match self.memory.byte(at) >> 5 {
            0b011 => (1, 6),
            0b111 => (1, self.layout.loop_size),
            0b101 | 0b001 => {
                let letters = self.memory.from(at).iter().skip(1).take_while(|&&code| code < 0x80).count();
                let name = (letters as u16).saturating_add(2);
                (name, name.saturating_add(5))
            }
            _ => (1, self.memory.word_at(at, 1).saturating_add(3)),
        }
    }

    /// The address of the byte that ends the variables.
    pub fn end_of_variables(&self) -> u16 {
        self.memory.word(self.layout.e_line).wrapping_sub(1)
    }

    pub fn has_basic(&self) -> bool {
        let [end, vars, e_line] =
            [self.layout.program_end, self.layout.vars, self.layout.e_line].map(|it| self.memory.word(it));
        [self.layout.system.1, self.program_start(), end, vars].is_sorted()
            && vars < e_line
            && self.memory.byte(e_line - 1) == 0x80
    }

    pub fn stored_program(&self) -> &'a [u8] {
        let start = self.program_start();
        self.memory.bytes(start, self.memory.word(self.layout.program_end).saturating_sub(start))
    }

    pub fn stored_variables(&self) -> &'a [u8] {
        let start = self.memory.word(self.layout.vars);
        self.memory.bytes(start, self.end_of_variables().saturating_sub(start))
    }

    pub fn line_addresses(&self) -> Vec<u16> {
        let lines = std::iter::successors(Some(self.program_start()), |&line| self.after(line));
        lines.take_while(|&line| self.is_line(line) && line < self.memory.word(self.layout.program_end)).collect()
    }

    pub fn line_numbers(&self) -> Vec<u16> {
        self.line_addresses().into_iter().map(|line| self.line_number_at(line)).collect()
    }

    pub fn current_line(&self) -> Option<u16> {
        let numbers = self.line_numbers();
        numbers.iter().find(|&&number| number >= self.memory.word(self.layout.e_ppc)).or(numbers.last()).copied()
    }

    /// The ZX81's name for a file ends with an inverted character.
    pub fn file_name_zx81(&self, start: u16) -> Text {
        let length = self.memory.bytes(start, 127).iter().position(|code| code & 0x80 != 0);
        Text { start, length: length.map_or(0, |last| last as u16 + 1) }
    }

    /// The ZX81 stops its picture to use the tape, and saves the flag that says so.
    pub fn running_image(&self) -> Vec<u8> {
        let length = self.memory.word(sv81::E_LINE).saturating_sub(sv81::VERSN);
        let mut image = self.memory.bytes(sv81::VERSN, length).to_vec();
        if let Some(flags) = image.get_mut(usize::from(sv81::CDFLAG - sv81::VERSN)) {
            *flags &= 0x7F;
        }
        image
    }

    pub fn name_text(&self, name: Text) -> String {
        let plain = |code: u8| if self.layout.family.is_zx81() { code & 0x7F } else { code };
        let shown = self.text(name).iter().map(|&code| character(self.layout.family, plain(code)).unwrap_or('?'));
        shown.collect::<String>().trim_end().to_owned()
    }
}
