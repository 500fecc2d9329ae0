//! The .z80 format. Version 1 is a header and the 48K; later ones have a longer header, and a block for each bank.

use zx_board::{Board, RAM};
use zx_model::{Computer, Hardware, SoundBox};
use zx_z80::Pair::{AF, BC, DE, HL, IX, IY};

use super::bytes::{Reader, set_word, word};
use super::state::Word::{Main, Other, Pc, Sp};
use super::state::{self, BANK, Registers, Word};
use crate::problem::Problem;

const HEADER: usize = 30;
const REGISTERS: &Registers = &[
    (2, Main(BC)),
    (4, Main(HL)),
    (8, Sp),
    (13, Main(DE)),
    (15, Other(BC)),
    (17, Other(DE)),
    (19, Other(HL)),
    (23, Main(IY)),
    (25, Main(IX)),
];
/// These have their high bytes first.
const ACCUMULATORS: [(usize, Word); 2] = [(0, Main(AF)), (21, Other(AF))];
/// 0 in the later versions.
const PC: usize = 6;
const I: usize = 10;
const R: usize = 11;
/// Bit 7 of R, the border, and in version 1 whether RAM is packed.
const FLAGS: usize = 12;
const IS_PACKED: u8 = 0x20;
const IFF: usize = 27;
const MODE: usize = 29;
const ISSUE_2: u8 = 4;
const KEMPSTON: u8 = 0x40;

// The rest of the header, whose length comes first.
const VERSION_2: u16 = 23;
const VERSION_3: [u16; 2] = [54, 55];
const LATER_PC: usize = 32;
const COMPUTER: usize = 34;
const PORTS: usize = 35;
/// With its top bit, a 48K is a 16K.
const VARIANT: usize = 37;
const HAS_SOUND_BOX: u8 = 0x04;
const IS_FULLER: u8 = 0x40;
const SOUND_CHIP: usize = 38;
/// T-states left in a quarter of the frame, and which quarter, counted from the second.
const TIME: usize = 55;
const DISK_PAGED: usize = 59;
const MULTIFACE_PAGED: usize = 60;
const HAS_ROM: usize = 61;

/// Twice before a count and a byte.
const RUN: u8 = 0xED;
const UNPACKED: u16 = 0xFFFF;

pub fn has_long_header(file: &[u8]) -> bool {
    let is_known = |length: u16| length == VERSION_2 || VERSION_3.contains(&length);
    let first_block = |length: u16| file.get(HEADER + 2 + usize::from(length)..)?.first_chunk::<3>();
    let is_block =
        |head: &[u8; 3]| head[2] < 19 && (word(head, 0) == UNPACKED || (260..0x8000).contains(&word(head, 0)));
    file.len() > LATER_PC
        && word(file, PC) == 0
        && is_known(word(file, HEADER))
        && first_block(word(file, HEADER)).is_some_and(is_block)
}

fn computer_in(header: &[u8]) -> Result<Computer, Problem> {
    let foreign = |name| Err(Problem::foreign(COMPUTER, name));
    match (header[COMPUTER], word(header, HEADER) == VERSION_2) {
        (0 | 1, _) | (3, false) if header[VARIANT] & 0x80 != 0 => Ok(state::spectrum_16k()),
        (0 | 1, _) | (3, false) => Ok(Hardware::Spectrum48.into()),
        (3..=6 | 12, _) => Ok(Hardware::Spectrum128.into()),
        (128, _) => Ok(Hardware::Ts2068.into()),
        (2, _) => foreign("a Spectrum with SamRam"),
        (7 | 8, _) => foreign("a Spectrum +3"),
        (9, _) => foreign("a Pentagon"),
        (10, _) => foreign("a Scorpion"),
        (11, _) => foreign("a Didaktik"),
        (13, _) => foreign("a Spectrum +2A"),
        (14, _) => foreign("a TC2048"),
        (15, _) => foreign("a TC2068"),
        (number, _) => Err(Problem::at(COMPUTER, format!("no computer has the number {number}"))),
    }
}

/// An add-on that is only plugged in changes nothing until it is called, and is named then.
fn check_add_ons(header: &[u8]) -> Result<(), Problem> {
    let has_interface_1 =
        matches!((header[COMPUTER], word(header, HEADER) == VERSION_2), (1, _) | (4, true) | (5, false));
    // Some writers leave rubbish in the later flags.
    let is_in_rom = word(header, LATER_PC) < RAM;
    let add_ons = [
        (PORTS + 1, has_interface_1, "an Interface 1"),
        (DISK_PAGED, is_in_rom, "a DISCiPLE or a +D"),
        (MULTIFACE_PAGED, is_in_rom, "a Multiface"),
    ];
    match add_ons.into_iter().find(|&(at, counts, _)| counts && header.get(at) == Some(&0xFF)) {
        Some((at, _, name)) => Err(Problem::add_on(at, name)),
        None => Ok(()),
    }
}

fn page_number(computer: Computer, bank: u8) -> u8 {
    match (computer.hardware, bank) {
        (Hardware::Spectrum128, _) | (_, 5) => bank + 3,
        (_, 2) => 4,
        _ => 5,
    }
}

fn unpack(Reader { mut rest, offset }: Reader, size: usize) -> Result<Vec<u8>, Problem> {
    let (mut bytes, end) = (Vec::with_capacity(size), offset + rest.len());
    while bytes.len() < size {
        let (count, byte);
        (count, byte, rest) = match *rest {
            [RUN, RUN, count, byte, ref after @ ..] => (count, byte, after),
            [byte, ref after @ ..] => (1, byte, after),
            [] => return Err(Problem::at(end, format!("packed RAM ends after {} of its {size} bytes", bytes.len()))),
        };
        bytes.resize(bytes.len() + usize::from(count), byte);
    }
    bytes.truncate(size);
    Ok(bytes)
}

fn pack(mut bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    while let Some(&first) = bytes.first() {
        let length = match bytes.iter().take(255).take_while(|&&byte| byte == first).count() {
            count if count >= 5 || (first == RUN && count >= 2) => {
                packed.extend([RUN, RUN, count as u8, first]);
                count
            }
            // A lone ED takes the next byte with it, lest that begin a run.
            _ => {
                let plain = &bytes[..bytes.len().min(if first == RUN { 2 } else { 1 })];
                packed.extend(plain);
                plain.len()
            }
        };
        bytes = &bytes[length..];
    }
    packed
}

pub fn read(file: &[u8]) -> Result<Board, Problem> {
    let mut reader = Reader::new(file);
    let short = reader.take::<HEADER>("the header")?;
    // The earliest files have 255 for 1.
    let flags = if short[FLAGS] == 255 { 1 } else { short[FLAGS] };
    let mut computer = Computer::from(Hardware::Spectrum48);
    if word(short, PC) == 0 {
        let length = word(reader.take::<2>("the header")?, 0);
        if length != VERSION_2 && !VERSION_3.contains(&length) {
            return Err(Problem::at(HEADER, format!("no version of .z80 has a header of {length} more bytes")));
        }
        reader.part(length.into(), "the header")?;
        computer = computer_in(file)?;
        check_add_ons(&file[..reader.offset])?;
        let has_box = file[VARIANT] & HAS_SOUND_BOX != 0;
        computer.sound_box = state::sound_box(computer.hardware, has_box && file[VARIANT] & IS_FULLER != 0, has_box);
    }
    let header = &file[..reader.offset];
    computer.is_issue_2 = header[MODE] & ISSUE_2 != 0 && computer.hardware == Hardware::Spectrum48;
    let mut board = state::board_at_end_of_frame(computer);
    let cpu = &mut board.cpu;
    state::read_registers(cpu, header, REGISTERS);
    for (at, register) in ACCUMULATORS {
        register.set(cpu, word(header, at).swap_bytes());
    }
    cpu.pc = word(header, PC);
    cpu.i = header[I];
    cpu.r = header[R] & 0x7F | flags << 7;
    cpu.iff1 = header[IFF] != 0;
    cpu.iff2 = header[IFF + 1] != 0;
    state::set_mode(cpu, header[MODE] & 3, MODE)?;
    if header.len() > HEADER {
        state::set_ports(&mut board, flags >> 1 & 7, header[PORTS], [header[PORTS], header[PORTS + 1]]);
        return read_later(board, header, reader);
    }
    let ram = if flags & IS_PACKED == 0 {
        reader.part(3 * BANK, "the RAM")?.rest.to_vec()
    } else {
        unpack(reader, 3 * BANK)?
    };
    board.memory.write(RAM, &ram);
    state::set_ports(&mut board, flags >> 1 & 7, 0, [0; 2]);
    Ok(board)
}

fn read_later(mut board: Board, header: &[u8], mut reader: Reader) -> Result<Board, Problem> {
    let (computer, quarter, mut found) = (board.computer(), board.spec().frame() / 4, 0);
    board.cpu.pc = word(header, LATER_PC);
    state::set_sound_chip(&mut board, &header[SOUND_CHIP..].as_chunks().0[0]);
    if let Some(&[low, high, which]) = header.get(TIME..TIME + 3) {
        let left = u64::from(u16::from_le_bytes([low, high])) % quarter;
        board.clock = ((u64::from(which) + 1) % 4 + 1) * quarter - left - 1;
    }
    while !reader.rest.is_empty() && state::check_banks(&board, found, 0).is_err() {
        let head = reader.take::<3>("a block's header")?;
        let what = format!("page {}", head[2]);
        let bytes = match word(head, 0) {
            UNPACKED => reader.part(BANK, &what)?.rest.to_vec(),
            length => unpack(reader.part(length.into(), &what)?, BANK)?,
        };
        // Any other page is a ROM.
        if let Some(&bank) = state::banks(computer).iter().find(|&&bank| page_number(computer, bank) == head[2]) {
            state::fill_bank(&mut board, bank, &bytes);
            found |= 1 << bank;
        }
    }
    state::check_banks(&board, found, reader.offset).map(|()| board)
}

/// In version 3.
pub fn write(board: &Board) -> Vec<u8> {
    let (cpu, computer, latches) = (board.cpu, board.computer(), board.latches());
    let mut file = vec![0; HEADER + 2 + usize::from(VERSION_3[0])];
    state::write_registers(cpu, &mut file, REGISTERS);
    for (at, register) in ACCUMULATORS {
        set_word(&mut file, at, register.get(cpu).swap_bytes());
    }
    file[I] = cpu.i;
    file[R] = cpu.r & 0x7F;
    file[FLAGS] = cpu.r >> 7 | board.video.border() << 1;
    file[IFF] = cpu.iff1.into();
    file[IFF + 1] = cpu.iff2.into();
    file[MODE] = cpu.mode | if computer.is_issue_2 { ISSUE_2 } else { 0 };
    if computer.hardware != Hardware::Ts2068 {
        file[MODE] |= KEMPSTON;
    }
    set_word(&mut file, HEADER, VERSION_3[0]);
    set_word(&mut file, LATER_PC, Pc.get(cpu));
    [file[COMPUTER], file[PORTS], file[PORTS + 1]] = match computer.hardware {
        Hardware::Spectrum128 => [4, latches.paging, 0],
        Hardware::Ts2068 => [128, latches.banks, latches.control],
        Hardware::Spectrum48 | Hardware::Zx81 | Hardware::Ts1000 => [0; 3],
    };
    file[VARIANT] = if computer.ram == 16 { 0x80 } else { 0 };
    file[VARIANT] |= match computer.sound_box {
        Some(SoundBox::Melodik) => HAS_SOUND_BOX,
        Some(SoundBox::Fuller) => HAS_SOUND_BOX | IS_FULLER,
        None => 0,
    };
    file[SOUND_CHIP..TIME].copy_from_slice(&state::sound_chip(board));
    let (time, quarter) = (board.clock % board.spec().frame(), board.spec().frame() / 4);
    set_word(&mut file, TIME, (quarter - 1 - time % quarter) as u16);
    file[TIME + 2] = (time / quarter + 3) as u8 % 4;
    file[HAS_ROM..][..2].fill(0xFF);
    for &bank in state::banks(computer) {
        let packed = pack(&state::bank(board, bank));
        file.extend((packed.len() as u16).to_le_bytes().into_iter().chain([page_number(computer, bank)]).chain(packed));
    }
    file
}
