//! The .szx format, or zx-state: a header, and then blocks that each have a name and a length.

use std::io::Read;

use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use zx_board::{Board, CHUNK, OwnRom, Page};
use zx_model::{Computer, Hardware, SoundBox};
use zx_z80::Pair::{AF, BC, DE, HL, IX, IY};
use zx_z80::Register;

use super::bytes::{Reader, set_word, word};
use super::state::Word::{Main, Other, Pc, Sp};
use super::state::{self, BANK, Registers};
use crate::problem::Problem;

pub const SIGNATURE: &[u8] = b"ZXST";
const VERSION: [u8; 2] = [1, 5];
const COMPUTER: usize = 6;
const OPTIONS: usize = 7;
const LATE_TIMINGS: u8 = 1;
const MOST_BLOCKS: usize = 1000;

// The block Z80R.
const PROCESSOR_SIZE: usize = 37;
const REGISTERS: &Registers = &[
    (0, Main(AF)),
    (2, Main(BC)),
    (4, Main(DE)),
    (6, Main(HL)),
    (8, Other(AF)),
    (10, Other(BC)),
    (12, Other(DE)),
    (14, Other(HL)),
    (16, Main(IX)),
    (18, Main(IY)),
    (20, Sp),
    (22, Pc),
];
/// Then come R, the two flags for interrupts, and their mode.
const I: usize = 24;
const MODE: usize = 28;
const TIME: usize = 29;
const STATE: usize = 34;
const MEMPTR: usize = 35;
const AFTER_EI: u8 = 1;
const IS_HALTED: u8 = 2;
const HAS_SET_FLAGS: u8 = 4;

// The flags of a page.
const IS_PACKED: u8 = 1;
const IS_RAM: u8 = 2;
const IS_CARTRIDGE: u8 = 4;

// The flags of the block AY.
const IS_FULLER: u8 = 1;
const IS_MELODIK: u8 = 2;

const NO_JOYSTICK: u8 = 8;

/// The add-ons that change a run while they are in use. Each has its block, and a byte of that with the bits and the
/// value that say so. One that is only plugged in changes nothing until it is called, and is named then.
const ADD_ONS: [(&[u8], usize, u8, u8, &str); 12] = [
    (b"IF1\0", 0, 4, 4, "an Interface 1"),
    (b"MFCE", 1, 1, 1, "a Multiface"),
    (b"B128", 0, 4, 4, "a Beta disk interface"),
    (b"PLSD", 0, 1, 1, "a +D"),
    (b"OPUS", 0, 1, 1, "an Opus Discovery"),
    (b"DIDE", 0, 2, 2, "a DivIDE"),
    (b"DMMC", 0, 2, 2, "a DivMMC"),
    (b"SNET", 0, 1, 1, "a Spectranet"),
    (b"USPE", 0, 1, 1, "a Currah MicroSpeech"),
    (b"ZXAT", 7, 0x80, 0, "a ZXATASP"),
    (b"ZXCF", 2, 0x80, 0, "a ZXCF"),
    (b"PLTT", 0, 1, 1, "a ULAplus palette"),
];

fn computer(number: u8) -> Result<Computer, Problem> {
    let foreign = |name| Err(Problem::foreign(COMPUTER, name));
    match number {
        0 => Ok(state::spectrum_16k()),
        1 => Ok(Hardware::Spectrum48.into()),
        2 | 3 | 16 => Ok(Hardware::Spectrum128.into()),
        12 => Ok(Hardware::Ts2068.into()),
        4 => foreign("a Spectrum +2A"),
        5 | 6 => foreign("a Spectrum +3"),
        7 | 13 | 14 => foreign("a Pentagon"),
        8 => foreign("a TC2048"),
        9 => foreign("a TC2068"),
        10 => foreign("a Scorpion"),
        11 => foreign("a Spectrum SE"),
        15 => foreign("a Spectrum for NTSC"),
        _ => Err(Problem::at(COMPUTER, format!("no computer has the number {number}"))),
    }
}

fn blocks(mut reader: Reader<'_>) -> Result<Vec<(&[u8], Reader<'_>)>, Problem> {
    let mut blocks = Vec::new();
    while reader.rest.iter().any(|byte| !matches!(byte, 0 | 0x1A)) {
        if blocks.len() == MOST_BLOCKS {
            return Err(Problem::at(reader.offset, format!("it passes the limit of {MOST_BLOCKS} blocks")));
        }
        let (name, length) = (reader.take::<4>("a block's name")?, reader.take::<4>("a block's length")?);
        let what = format!("the block {}", name.escape_ascii());
        blocks.push((&name[..], reader.part(u32::from_le_bytes(*length) as usize, &what)?));
    }
    Ok(blocks)
}

/// Its flags, its number and its bytes.
fn read_page(mut block: Reader, size: usize) -> Result<(u8, u8, Vec<u8>), Problem> {
    let &[flags, _, number] = block.take("a page's header")?;
    if flags & IS_PACKED == 0 {
        return Ok((flags, number, block.part(size, "a page")?.rest.to_vec()));
    }
    Ok((flags, number, unpack(block, size, &format!("page {number}"))?))
}

fn unpack(block: Reader, size: usize, what: &str) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    match ZlibDecoder::new(block.rest).take(size as u64 + 1).read_to_end(&mut bytes) {
        Ok(length) if length == size => Ok(bytes),
        _ => Err(Problem::at(block.offset, format!("{what} is damaged, and does not unpack to {size} bytes"))),
    }
}

fn rom_size(hardware: Hardware) -> usize {
    match hardware {
        Hardware::Spectrum128 => 2 * BANK,
        Hardware::Ts2068 => BANK + CHUNK,
        Hardware::Spectrum48 | Hardware::Zx81 | Hardware::Ts1000 => BANK,
    }
}

fn read_rom(mut block: Reader, hardware: Hardware) -> Result<OwnRom, Problem> {
    let is_packed = block.take::<6>("the block ROM")?[0] & IS_PACKED != 0;
    let size = rom_size(hardware);
    let bytes = if is_packed { unpack(block, size, "the ROM")? } else { block.part(size, "the ROM")?.rest.to_vec() };
    Ok(OwnRom { bytes: bytes.into(), is_cartridge: false })
}

/// It answers in the place of either ROM of a 128.
fn read_cartridge(mut block: Reader, hardware: Hardware) -> Result<OwnRom, Problem> {
    if hardware == Hardware::Ts2068 {
        return Err(Problem::add_on(block.offset, "an Interface 2 on a TS2068"));
    }
    block.take::<4>("the block IF2R")?;
    let bytes = unpack(block, BANK, "the Interface 2 cartridge")?.repeat(rom_size(hardware) / BANK);
    Ok(OwnRom { bytes: bytes.into(), is_cartridge: true })
}

/// Up to 0.5.0, libspectrum wrote A before F. It gives its version in the block CRTR.
fn swaps_accumulators(creator: &[u8]) -> bool {
    let text = String::from_utf8_lossy(creator);
    let Some((_, rest)) = text.split_once("libspectrum: ") else { return false };
    let numbers = rest.split(|letter: char| !letter.is_ascii_digit()).take(3);
    let version: Vec<u32> = numbers.map_while(|digits| digits.parse().ok()).collect();
    version.len() == 3 && version[..] <= [0, 5, 0][..]
}

fn check_add_on(name: &[u8], block: &Reader) -> Result<(), Problem> {
    for (known, at, bits, value, add_on) in ADD_ONS {
        if known == name && block.rest.get(at).is_some_and(|byte| byte & bits == value) {
            return Err(Problem::add_on(block.offset + at, add_on));
        }
    }
    Ok(())
}

pub fn read(file: &[u8]) -> Result<Board, Problem> {
    let mut reader = Reader::new(file);
    let header = reader.take::<8>("the header")?;
    if !header.starts_with(SIGNATURE) {
        return Err(Problem::at(0, "a .szx begins with ZXST, and this does not"));
    }
    let (mut computer, blocks) = (computer(header[COMPUTER])?, blocks(reader)?);
    let contents = |wanted: &[u8]| blocks.iter().find(|(name, _)| *name == wanted).map(|(_, block)| block.rest);
    let has_flag = |name: &[u8], flag: u8| contents(name).and_then(<[u8]>::first).is_some_and(|it| it & flag != 0);
    computer.is_issue_2 = has_flag(b"KEYB", 1) && computer.hardware == Hardware::Spectrum48;
    computer.sound_box =
        state::sound_box(computer.hardware, has_flag(b"AY\0\0", IS_FULLER), has_flag(b"AY\0\0", IS_MELODIK));
    // Only the 16K, the 48K and the 128 have this choice.
    computer.has_late_timings = header[COMPUTER] <= 2 && header[OPTIONS] & LATE_TIMINGS != 0;
    let is_swapped = contents(b"CRTR").is_some_and(swaps_accumulators);
    let (mut board, mut found, mut state, mut ports, mut timex) = (Board::new(computer), 0, None, [7, 0, 0, 0], [0; 2]);
    for (name, mut block) in blocks {
        check_add_on(name, &block)?;
        match name {
            b"Z80R" => state = Some(read_processor(&mut board, block, is_swapped)?),
            b"ROM\0" if board.own_rom.is_none() => board.own_rom = Some(read_rom(block, computer.hardware)?),
            b"IF2R" => board.own_rom = Some(read_cartridge(block, computer.hardware)?),
            b"SPCR" => ports = *block.take("the block SPCR")?,
            b"SCLD" => timex = *block.take("the block SCLD")?,
            b"AY\0\0" => state::set_sound_chip(&mut board, &block.take::<18>("the block AY")?[1..].as_chunks().0[0]),
            b"RAMP" if let (_, number @ ..8, bytes) = read_page(block, BANK)? => {
                state::fill_bank(&mut board, number, &bytes);
                found |= 1 << number;
            }
            b"DOCK" if block.rest.first().is_some_and(|flags| flags & IS_CARTRIDGE == 0) => {
                return Err(Problem::add_on(block.offset, "a cartridge in the EXROM's bank"));
            }
            b"DOCK" if let (flags, number @ ..8, bytes) = read_page(block, CHUNK)? => {
                board.fill_page(Page::Dock(number), &bytes.as_chunks().0[0]);
                board.set_dock_ram(board.dock_ram() | u8::from(flags & IS_RAM != 0) << number);
            }
            _ => {}
        }
    }
    let [border, paging, _, ula] = ports;
    state::set_ports(&mut board, ula & !7 | border & 7, paging, timex);
    if state.ok_or_else(|| Problem::at(file.len(), "the file ends without its registers"))? & IS_HALTED != 0 {
        state::halt(&mut board);
    }
    state::check_banks(&board, found, file.len()).map(|()| board)
}

/// Returns the byte of its state.
fn read_processor(board: &mut Board, mut block: Reader, is_swapped: bool) -> Result<u8, Problem> {
    let (offset, bytes) = (block.offset, block.take::<PROCESSOR_SIZE>("the block Z80R")?);
    board.clock = u64::from(u32::from_le_bytes(bytes[TIME..].as_chunks().0[0])) % board.spec().frame();
    let cpu = &mut board.cpu;
    state::read_registers(cpu, bytes, REGISTERS);
    if is_swapped {
        for register in [Main(AF), Other(AF)] {
            register.set(cpu, register.get(*cpu).swap_bytes());
        }
    }
    cpu.i = bytes[I];
    cpu.r = bytes[I + 1];
    cpu.iff1 = bytes[I + 2] != 0;
    cpu.iff2 = bytes[I + 3] != 0;
    cpu.memptr = word(bytes, MEMPTR);
    cpu.q = if bytes[STATE] & HAS_SET_FLAGS == 0 { 0 } else { cpu[Register::F] };
    cpu.set_shielded(bytes[STATE] & AFTER_EI != 0);
    state::set_mode(cpu, bytes[MODE], offset + MODE).map(|()| bytes[STATE])
}

fn pack(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    ZlibEncoder::new(bytes, Compression::default()).read_to_end(&mut packed).expect("memory can be read and written");
    packed
}

fn page(flags: u8, number: u8, bytes: &[u8]) -> Vec<u8> {
    [&[flags | IS_PACKED, 0, number][..], &pack(bytes)].concat()
}

pub fn write(board: &Board) -> Vec<u8> {
    let (cpu, computer, latches) = (board.cpu, board.computer(), board.latches());
    let number = match computer.hardware {
        Hardware::Spectrum128 => 2,
        Hardware::Ts2068 => 12,
        Hardware::Spectrum48 | Hardware::Zx81 | Hardware::Ts1000 => (computer.ram > 16).into(),
    };
    let mut file = [SIGNATURE, &VERSION, &[number, if computer.has_late_timings { LATE_TIMINGS } else { 0 }]].concat();
    let mut add = |name: &[u8], block: &[u8]| file.extend([name, &(block.len() as u32).to_le_bytes(), block].concat());
    let mut bytes = [0; PROCESSOR_SIZE];
    state::write_registers(cpu, &mut bytes, REGISTERS);
    bytes[I..TIME].copy_from_slice(&[cpu.i, cpu.r, cpu.iff1.into(), cpu.iff2.into(), cpu.mode]);
    bytes[TIME..][..4].copy_from_slice(&((board.clock % board.spec().frame()) as u32).to_le_bytes());
    let states = [(cpu.is_shielded(), AFTER_EI), (cpu.is_halted, IS_HALTED), (cpu.q != 0, HAS_SET_FLAGS)];
    bytes[STATE] = states.into_iter().filter(|state| state.0).map(|state| state.1).sum();
    set_word(&mut bytes, MEMPTR, cpu.memptr);
    add(b"Z80R", &bytes);
    add(b"SPCR", &[board.video.border(), latches.paging, 0, latches.ula, 0, 0, 0, 0]);
    add(b"KEYB", &[computer.is_issue_2.into(), 0, 0, 0, NO_JOYSTICK]);
    // The flag is for a Kempston interface that is there whether or not anyone holds the stick.
    add(b"JOY\0", &[(computer.hardware != Hardware::Ts2068).into(), 0, 0, 0, NO_JOYSTICK, NO_JOYSTICK]);
    add(b"ZXPR", &[1, 0]);
    if board.has_sound_chip() {
        let flags = match computer.sound_box {
            Some(SoundBox::Melodik) => IS_MELODIK,
            Some(SoundBox::Fuller) => IS_FULLER,
            None => 0,
        };
        add(b"AY\0\0", &[&[flags], &state::sound_chip(board)[..]].concat());
    }
    match &board.own_rom {
        Some(OwnRom { bytes, is_cartridge: true }) => {
            let packed = pack(&bytes[..BANK]);
            add(b"IF2R", &[&(packed.len() as u32).to_le_bytes()[..], &packed].concat());
        }
        Some(OwnRom { bytes, is_cartridge: false }) => {
            add(b"ROM\0", &[&[IS_PACKED, 0][..], &(bytes.len() as u32).to_le_bytes(), &pack(bytes)].concat());
        }
        None => {}
    }
    for &number in state::banks(computer) {
        add(b"RAMP", &page(0, number, &state::bank(board, number)));
    }
    if computer.hardware == Hardware::Ts2068 {
        add(b"SCLD", &[latches.banks, latches.control]);
        for number in 0..8 {
            let (bytes, is_ram) = (board.page_bytes(Page::Dock(number)), board.dock_ram() >> number & 1 != 0);
            if is_ram || bytes.iter().any(|&byte| byte != 0xFF) {
                add(b"DOCK", &page(IS_CARTRIDGE | if is_ram { IS_RAM } else { 0 }, number, bytes));
            }
        }
    }
    file
}
