//! What every format holds: registers, ports and banks of RAM.

use zx_board::{Board, CHUNK, Page};
use zx_model::{Computer, Hardware, SoundBox};
use zx_z80::{Cpu, Pair};

use super::bytes::{set_word, word};
use crate::problem::Problem;

pub const BANK: usize = 2 * CHUNK;
const HALT: u8 = 0x76;

#[derive(Clone, Copy)]
pub enum Word {
    Main(Pair),
    Other(Pair),
    Sp,
    Pc,
}

fn exchange(cpu: &mut Cpu) {
    cpu.exchange_pairs();
    cpu.exchange_af();
}

impl Word {
    /// A halted processor's PC is written as the address of its HALT.
    pub fn get(self, mut cpu: Cpu) -> u16 {
        match self {
            Word::Main(pair) => cpu.get(pair),
            Word::Other(pair) => {
                exchange(&mut cpu);
                cpu.get(pair)
            }
            Word::Sp => cpu.sp,
            Word::Pc => cpu.pc.wrapping_sub(cpu.is_halted.into()),
        }
    }

    pub fn set(self, cpu: &mut Cpu, value: u16) {
        match self {
            Word::Main(pair) => cpu.set(pair, value),
            Word::Other(pair) => {
                exchange(cpu);
                cpu.set(pair, value);
                exchange(cpu);
            }
            Word::Sp => cpu.sp = value,
            Word::Pc => cpu.pc = value,
        }
    }
}

/// Each register, after its offset in a header.
pub type Registers = [(usize, Word)];

pub fn read_registers(cpu: &mut Cpu, header: &[u8], registers: &Registers) {
    for &(at, register) in registers {
        register.set(cpu, word(header, at));
    }
}

pub fn write_registers(cpu: Cpu, header: &mut [u8], registers: &Registers) {
    for &(at, register) in registers {
        set_word(header, at, register.get(cpu));
    }
}

/// Some emulators write 3, for the undocumented instruction that acts as mode 1 does here.
pub fn set_mode(cpu: &mut Cpu, mode: u8, offset: usize) -> Result<(), Problem> {
    cpu.mode = if mode == 3 { 1 } else { mode };
    if mode <= 3 { Ok(()) } else { Err(Problem::at(offset, format!("there is no interrupt mode {mode}"))) }
}

/// Emulators differ on whether PC has passed the HALT. Call it once memory is in place.
pub fn halt(board: &mut Board) {
    board.cpu.pc = board.cpu.pc.wrapping_add((board.read(board.cpu.pc) == HALT).into());
    board.cpu.is_halted = true;
}

pub fn spectrum_16k() -> Computer {
    Computer { ram: 16, ..Hardware::Spectrum48.into() }
}

/// The banks that a computer has, in the order of its addresses if it cannot page.
pub fn banks(computer: Computer) -> &'static [u8] {
    match computer.ram {
        16 => &[5],
        128 => &[0, 1, 2, 3, 4, 5, 6, 7],
        _ => &[5, 2, 0],
    }
}

pub fn bank(board: &Board, number: u8) -> Vec<u8> {
    [0, 1].map(|half| &board.page_bytes(Page::Ram(2 * number + half))[..]).concat()
}

pub fn fill_bank(board: &mut Board, number: u8, bytes: &[u8]) {
    for (half, page) in (0..2).zip(bytes.as_chunks().0) {
        board.fill_page(Page::Ram(2 * number + half), page);
    }
}

/// `found` has a bit for each bank that the file held.
pub fn check_banks(board: &Board, found: u8, end: usize) -> Result<(), Problem> {
    let missing = banks(board.computer()).iter().find(|&number| found >> number & 1 == 0);
    missing.map_or(Ok(()), |number| Err(Problem::at(end, format!("the file ends without bank {number} of its RAM"))))
}

/// Those that the computer lacks are ignored. `timex` is ports F4 and FF.
pub fn set_ports(board: &mut Board, ula: u8, paging: u8, timex: [u8; 2]) {
    let mut latches = board.latches();
    latches.ula = ula & 0x1F;
    match board.computer().hardware {
        Hardware::Spectrum128 => latches.paging = paging,
        Hardware::Ts2068 => [latches.banks, latches.control] = timex,
        Hardware::Spectrum48 | Hardware::Zx81 | Hardware::Ts1000 => {}
    }
    board.set_latches(latches);
}

/// The add-on that a file asks for, unless the computer has that chip at those ports already.
pub fn sound_box(hardware: Hardware, is_fuller: bool, is_melodik: bool) -> Option<SoundBox> {
    match hardware {
        Hardware::Spectrum48 | Hardware::Spectrum128 if is_fuller => Some(SoundBox::Fuller),
        Hardware::Spectrum48 if is_melodik => Some(SoundBox::Melodik),
        Hardware::Spectrum48 | Hardware::Spectrum128 | Hardware::Ts2068 | Hardware::Zx81 | Hardware::Ts1000 => None,
    }
}

/// The selected register, and then all sixteen.
pub fn set_sound_chip(board: &mut Board, &[selected, ref registers @ ..]: &[u8; 17]) {
    if board.has_sound_chip() {
        board.sound_chip.selected = selected & 15;
        board.sound_chip.registers = *registers;
    }
}

pub fn sound_chip(board: &Board) -> Vec<u8> {
    [&[board.sound_chip.selected][..], &board.sound_chip.registers].concat()
}

/// For a file that may not give its time in the frame. Fuse begins such a one a scan line before an interrupt.
pub fn board_at_end_of_frame(computer: Computer) -> Board {
    const LINE: u64 = 224;
    let mut board = Board::new(computer);
    board.clock = board.spec().frame() - LINE;
    board
}
