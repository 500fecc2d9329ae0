//! Where each BASIC keeps what all of them have, and how it spells digits.

use zx_model::Family;

use super::codes_zx81;
use super::sysvars::{Flag, sv, sv81};

/// The TS2068 copies part of its second ROM here. A program may put its own code in the same place.
pub const DISPATCHER: std::ops::Range<u16> = 0x6200..0x6840;

/// The 128 keeps the code that swaps its ROMs here.
pub const ROM_SWAPPER: std::ops::Range<u16> = 0x5B00..0x5B58;

/// The first seven streams, from -3, as one more than their channels' offsets.
pub const STREAMS: [u16; 7] = [1, 6, 11, 1, 1, 6, 16];

/// What every machine has, at its own addresses.
pub struct Layout {
    pub family: Family,
    /// The system variables, first to just past the last.
    pub system: (u16, u16),

    pub err_nr: u16,
    pub err_sp: u16,
    pub ppc: u16,
    pub e_ppc: u16,
    pub nxtlin: u16,
    /// The pointer to the end of the program.
    pub program_end: u16,
    pub vars: u16,
    pub dest: u16,
    pub strlen: u16,
    pub e_line: u16,
    pub worksp: u16,
    pub stkbot: u16,
    pub stkend: u16,
    pub ch_add: u16,
    pub breg: u16,
    pub mem: u16,
    pub numeric_result: Flag,
    pub seed: u16,
    pub frames: u16,
    /// Bytes that must stay free above STKEND.
    pub margin: u32,
    pub loop_size: u16,
    pub font: u16,
    pub space: u8,
    /// Where the ROM goes on after an error: MAIN-4, or the ZX81's NEXT-LINE. ERR SP points to it.
    pub report_routine: u16,
    /// The calculator's next literal when USR calls, which is in the other HL.
    pub usr_literals: u16,
}

impl Layout {
    pub const fn of(family: Family) -> &'static Layout {
        const ZX81: Layout = Layout {
            family: Family::Zx81,
            system: (sv81::ERR_NR, sv81::PROGRAM),

            err_nr: sv81::ERR_NR,
            err_sp: sv81::ERR_SP,
            ppc: sv81::PPC,
            e_ppc: sv81::E_PPC,
            nxtlin: sv81::NXTLIN,
            program_end: sv81::D_FILE,
            vars: sv81::VARS,
            dest: sv81::DEST,
            strlen: sv81::STRLEN,
            e_line: sv81::E_LINE,
            worksp: sv81::E_LINE,
            stkbot: sv81::STKBOT,
            stkend: sv81::STKEND,
            ch_add: sv81::CH_ADD,
            breg: sv81::BERG,
            mem: sv81::MEM,
            numeric_result: sv81::NUMERIC_RESULT,
            seed: sv81::SEED,
            frames: sv81::FRAMES,
            margin: 36,
            loop_size: 18,
            font: 0x1E00,
            space: 0,
            report_routine: 0x0676,
            usr_literals: 0x10D2,
        };
        const SPECTRUM: Layout = Layout {
            family: Family::Spectrum,
            system: (sv::KSTATE, 23734),

            err_nr: sv::ERR_NR,
            err_sp: sv::ERR_SP,
            ppc: sv::PPC,
            e_ppc: sv::E_PPC,
            nxtlin: sv::NXTLIN,
            program_end: sv::VARS,
            vars: sv::VARS,
            dest: sv::DEST,
            strlen: sv::STRLEN,
            e_line: sv::E_LINE,
            worksp: sv::WORKSP,
            stkbot: sv::STKBOT,
            stkend: sv::STKEND,
            ch_add: sv::CH_ADD,
            breg: sv::BREG,
            mem: sv::MEM,
            numeric_result: sv::NUMERIC_RESULT,
            seed: sv::SEED,
            frames: sv::FRAMES,
            margin: 80,
            loop_size: 19,
            font: 0x3D00,
            space: b' ',
            report_routine: 0x1303,
            usr_literals: 0x2758,
        };
        const TS2068: Layout = Layout {
            family: Family::Ts2068,
            system: (sv::KSTATE, 23756),
            report_routine: 0x0E8D,
            usr_literals: 0x2B16,
            ..SPECTRUM
        };
        match family {
            Family::Zx81 => &ZX81,
            Family::Spectrum => &SPECTRUM,
            Family::Ts2068 => &TS2068,
        }
    }
}

/// The addresses that channels hold. Programs PEEK and POKE them, and the ROM keeps its place in a control
/// sequence by changing them.
pub struct Routines {
    pub print: u16,
    pub first_of_two: u16,
    pub last_operand: u16,
    pub key: u16,
    pub insert: u16,
    pub no_input: u16,
}

impl Routines {
    /// The four channels as the machine starts with them, and the byte that ends them.
    pub fn channels(&self) -> Vec<u8> {
        let &Routines { print, key, insert, no_input, .. } = self;
        let channels = [(print, key, b'K'), (print, no_input, b'S'), (insert, no_input, b'R'), (print, no_input, b'P')];
        let record = |(output, input, letter): (u16, u16, u8)| {
            [output, input].into_iter().flat_map(u16::to_le_bytes).chain([letter])
        };
        channels.into_iter().flat_map(record).chain([0x80]).collect()
    }
}

impl Layout {
    pub fn mode(&self) -> u16 {
        if self.family.is_zx81() { sv81::MODE } else { sv::MODE }
    }

    pub fn frames_range(&self) -> std::ops::Range<u16> {
        self.frames..self.frames + if self.family.is_zx81() { 2 } else { 3 }
    }

    pub fn is_system_variable(&self, address: u16) -> bool {
        (self.system.0..self.system.1).contains(&address)
    }

    pub fn digits(&self, number: u16) -> Vec<u8> {
        number.to_string().bytes().map(|digit| self.code_of_ascii(digit)).collect()
    }

    /// The code of a digit, a capital or a sign.
    #[inline]
    pub fn code_of_ascii(&self, ascii: u8) -> u8 {
        match ascii {
            _ if !self.family.is_zx81() => ascii,
            b'0'..=b'9' => ascii - b'0' + codes_zx81::ZERO,
            _ => zx_syntax::code_of(self.family, ascii.into()).unwrap_or_default(),
        }
    }

    pub fn routines(&self) -> &'static Routines {
        const SPECTRUM: Routines = Routines {
            print: 0x09F4,
            first_of_two: 0x0A6D,
            last_operand: 0x0A87,
            key: 0x10A8,
            insert: 0x0F81,
            no_input: 0x15C4,
        };
        const TS2068: Routines = Routines {
            print: 0x0500,
            first_of_two: 0x0584,
            last_operand: 0x059E,
            key: 0x0C0E,
            insert: 0x0AE7,
            no_input: 0x11BF,
        };
        match self.family {
            Family::Ts2068 => &TS2068,
            // The ZX81 has no channels, and never asks.
            Family::Zx81 | Family::Spectrum => &SPECTRUM,
        }
    }

    /// OUT-NUM-1 (1A1B), which shows a direct command's line as 0.
    pub fn report_line_codes(&self, line: u16) -> Vec<u8> {
        self.line_number_codes(if line < 0x8000 { line } else { 0 }, false)
    }

    /// The characters of a line's number. Thousands above 9 run on through the character set, as in the ROMs.
    pub fn line_number_codes(&self, number: u16, padded: bool) -> Vec<u8> {
        let digits = [number / 1000, number / 100 % 10, number / 10 % 10, number % 10];
        let blanks = digits[..3].iter().take_while(|&&digit| digit == 0).count();
        let mut codes = vec![self.space; if padded { blanks } else { 0 }];
        codes.extend(digits[blanks..].iter().map(|&digit| self.code_of_ascii(b'0') + digit as u8));
        codes
    }
}
