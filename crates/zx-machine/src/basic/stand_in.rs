//! What stands in the ROM's addresses: the tables that are interface, and noise.

use std::sync::LazyLock;

use zx_board::{Addresses, RAM};
use zx_model::{Family, Hardware};
use zx_syntax::Word;

use crate::keyboard::key::Key;
use crate::keyboard::legends::KeyMode;
use crate::memory::{Layout, STREAMS, has_128_roms, sv, sv81};
use crate::report::Error;

/// Interrupt mode 2 takes its vector from the Spectrum's unused stretch, and jumps by the first byte.
const UNUSED: std::ops::Range<u16> = 0x386E..0x3D00;
const KEPT_ON_128: std::ops::Range<u16> = 0x3BFF..0x3C01;
/// Protected programs check that there is a RET at the address that they are about to call.
const RET: u8 = 0xC9;

pub const START_TAPE: &str = "Start tape, then press any key.";
pub const FILE_KINDS: [&str; 4] = ["\rProgram: ", "\rNumber array: ", "\rCharacter array: ", "\rBytes: "];
pub const SCROLL: &str = "scroll?";

pub struct StandIn {
    pub bytes: Vec<u8>,
    /// The addresses whose bytes are the original's, or serve as well as those.
    pub known: Addresses,
}

/// Each text ends with an inverted code, and one such comes before the first.
fn messages(family: Family, first: u8, texts: impl IntoIterator<Item = &'static str>) -> Vec<u8> {
    let mut table = vec![first | 0x80];
    for text in texts {
        table.extend(text.bytes().map(|ascii| Layout::of(family).code_of_ascii(ascii)));
        *table.last_mut().expect("the table begins with a byte") |= 0x80;
    }
    table
}

fn keywords(family: Family, codes: impl Iterator<Item = u8>) -> impl Iterator<Item = &'static str> {
    // Of the ZX81's two codes that are no keywords, one is a doubled quote and the other is unused.
    let other = |code| if code == 0xC0 { "\"\"" } else { "?" };
    codes.map(move |code| Word::from_code(family, code).map_or(other(code), |word| word.text(family)))
}

fn tables_zx81() -> Vec<(u16, Vec<u8>)> {
    let family = Family::Zx81;
    let keywords = messages(family, 0x0F, keywords(family, (0xC0..=0xFF).chain(0x40..0x43)));
    vec![(sv81::KEY_TABLE, Key::codes_zx81().into()), (sv81::KEYWORDS, keywords)]
}

/// The main codes, and then the other legends of the letters and the digits.
fn key_tables() -> Vec<u8> {
    use KeyMode::{Extended, Letters};
    let (letters, digits, caps, symbol) = ('a'..='z', '0'..='9', [Key::CapsShift], [Key::SymbolShift]);
    let tables: [(_, &[Key], _); 5] = [
        (letters.clone(), &[], Extended),
        (letters.clone(), &symbol, Extended),
        (digits.clone(), &caps, Letters),
        (letters, &symbol, Letters),
        (digits, &symbol, Extended),
    ];
    let legends = tables.into_iter().flat_map(|(keys, shifts, mode)| {
        keys.map(move |key| Key::Char(key).code_with(Family::Spectrum, shifts, mode).unwrap_or_default())
    });
    Key::main_codes().into_iter().chain(legends).collect()
}

/// Each operator's code with its number in the calculator, and then the priorities in the order of those numbers.
fn operator_tables() -> Vec<u8> {
    let [or, and, at_most, at_least, unequal] = [0xC5, 0xC6, 0xC7, 0xC8, 0xC9];
    #[rustfmt::skip]
    let mut operators = [
        (b'+', 15, 6), (b'-', 3, 6), (b'*', 4, 8), (b'/', 5, 8), (b'^', 6, 10), (b'=', 14, 5), (b'>', 12, 5),
        (b'<', 13, 5), (at_most, 9, 5), (at_least, 10, 5), (unequal, 11, 5), (or, 7, 2), (and, 8, 3),
    ];
    // The top bits say that the operands and the result are numbers.
    let mut table = Vec::from_iter(operators.iter().flat_map(|&(code, number, _)| [code, number | 0xC0]).chain([0]));
    operators.sort_by_key(|&(_, number, _)| number);
    table.extend(operators.map(|(.., priority)| priority));
    table
}

fn tables_spectrum(family: Family) -> Vec<(u16, Vec<u8>)> {
    let timex = family == Family::Ts2068;
    let routines = Layout::of(family).routines();
    let [keywords_at, tape, scroll, reports, channels] =
        if timex { [0x0098, 0x3C89, 0x0833, 0x0F65, 0x11AA] } else { [0x0095, 0x09A1, 0x0CF8, 0x1391, 0x15AF] };
    let own_codes = [12, 123, 124, 125, 126, 127].into_iter().filter(|_| timex);
    let report_texts = (0..28 + u8::from(timex)).map(|number| Error(number).message(family));
    vec![
        (keywords_at, messages(family, b'?', keywords(family, (0xA5..=0xFF).chain(own_codes)))),
        (key_table(family), key_tables()),
        (if timex { 0x2B53 } else { 0x2795 }, operator_tables()),
        (tape, messages(family, 0, [START_TAPE].into_iter().chain(FILE_KINDS))),
        (scroll, messages(family, 0, [SCROLL])),
        (reports, messages(family, 0, report_texts.chain([", "]))),
        (channels, routines.channels()),
        (channels + 23, STREAMS.iter().flat_map(|offset| offset.to_le_bytes()).collect()),
        (UNUSED.start, vec![0xFF; if timex { 0 } else { UNUSED.len() }]),
    ]
}

/// The bytes by which programs tell the computers, and the editions of a ROM, apart.
fn marks(hardware: Hardware) -> &'static [(u16, u8)] {
    match hardware {
        Hardware::Spectrum48 => &[(0, 243), (75, 191), (2899, 165)],
        Hardware::Spectrum128 => &[(0, 243), (75, 110), (2899, 159), (14446, 221)],
        Hardware::Ts2068 => &[(0, 243), (75, 225), (2899, 92), (14446, 10)],
        Hardware::Zx81 | Hardware::Ts1000 => &[(0, 211), (54, 136), (3823, 205)],
    }
}

pub fn key_table(family: Family) -> u16 {
    if family == Family::Ts2068 { 0x0227 } else { sv::KEY_TABLE }
}

impl StandIn {
    fn new(hardware: Hardware) -> StandIn {
        let family = hardware.family();
        // Programs take the ROM for random numbers, and for the sound of an explosion.
        let states =
            std::iter::successors(Some(1u32), |state| Some(state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223)));
        let size = usize::from(if family.is_zx81() { RAM / 2 } else { RAM });
        let mut bytes: Vec<u8> = states.map(|state| (state >> 24) as u8).take(size).collect();
        let mut tables = if family.is_zx81() { tables_zx81() } else { tables_spectrum(family) };
        tables.extend(zx_roms_free::interrupt_vectors(family).map(|(at, routine)| (at, routine.to_le_bytes().into())));
        tables.extend(zx_roms_free::returns(family).map(|at| (at, vec![RET])));
        tables.push((Layout::of(family).font, zx_roms_free::font(family).into()));
        tables.extend(marks(hardware).iter().map(|&(at, byte)| (at, vec![byte])));
        for (at, table) in &tables {
            bytes[usize::from(*at)..][..table.len()].copy_from_slice(table);
        }
        // The 128 has code in most of the unused stretch. FF stands there all the same, for the 48K's programs.
        let is_true = |at: &u16| !has_128_roms(hardware) || !UNUSED.contains(at) || KEPT_ON_128.contains(at);
        let in_tables = tables.iter().flat_map(|(at, table)| (*at..).take(table.len())).filter(is_true);
        StandIn { bytes, known: in_tables.chain(marks(hardware).iter().map(|mark| mark.0)).collect() }
    }

    pub fn of(hardware: Hardware) -> &'static StandIn {
        static ZX81: LazyLock<StandIn> = LazyLock::new(|| StandIn::new(Hardware::Zx81));
        static SPECTRUM_48: LazyLock<StandIn> = LazyLock::new(|| StandIn::new(Hardware::Spectrum48));
        static SPECTRUM_128: LazyLock<StandIn> = LazyLock::new(|| StandIn::new(Hardware::Spectrum128));
        static TS2068: LazyLock<StandIn> = LazyLock::new(|| StandIn::new(Hardware::Ts2068));
        match hardware {
            Hardware::Spectrum48 => &SPECTRUM_48,
            Hardware::Spectrum128 => &SPECTRUM_128,
            Hardware::Ts2068 => &TS2068,
            Hardware::Zx81 | Hardware::Ts1000 => &ZX81,
        }
    }
}
