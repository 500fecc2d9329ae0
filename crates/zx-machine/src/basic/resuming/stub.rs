//! What the ROMs of the 128 and the TS2068 keep in RAM, and cannot run without.
//!
//! Both copy some routines there as they start. A snapshot that is made with no ROM has none of them, so it begins with
//! a few instructions that have the ROM's own copied, and that then go on from where the snapshot was taken.

use zx_board::{Board, CHUNK, Page};
use zx_model::Hardware;
use zx_z80::Pair;

use crate::memory::{BasicMemory, DISPATCHER, Layout, ROM_SWAPPER, runs_128_basic, sv, sv128, timex};

/// In the 128's spare stack, and at the far end of the TS2068's stack.
const PLACE_128: u16 = 0x5BC0;
const PLACE_TIMEX: u16 = 0x6000;
/// ONERR, through which the 128 pages in its first ROM for a report.
const ON_ERROR: u16 = 0x5B1D;

/// RAMRST, OLDSP, SYNRET, RNFIRST and RNSTEP, as the 128 starts with them.
const VARIABLES_128: [(u16, &[u8]); 4] =
    [(0x5B5D, &[0xCF]), (0x5B81, &[0xFF, 0x5B]), (0x5B8B, &[0x21, 0x03]), (0x5B94, &[10, 0, 10, 0])];
/// Its editor's variables, in the upper half of bank 7, while a program that was started from the menu runs.
const EDITOR_128: [(u16, &[u8]); 8] = [
    (0xEC0D, &[0x82, 0xFF, 0x38, 0x00, 0x38]),
    (0xEC15, &[20]),
    (0xEEF6, &[0x20]),
    (0xEEFC, &[0x05, 0x17, 0x00, 0x40, 0xFC, 0x50, 0x21, 0x18, 0x05, 0x17, 0x01, 0x38, 0x00, 0x38]),
    (0xF6EA, &[0x44, 0x27, 0x54, 0x27]),
    (0xF6F1, &[4, 16, 20]),
    (0xFD6A, &[1, 5, 0, 0, 20]),
    (0xFD72, &[0x0F]),
];
const EMPTY_CATALOGUE: u16 = 0xEBEC;
const EDITOR_PAGE: Page = Page::Ram(15);
const EDITOR_START: usize = 0x0C00;
/// The TS2068's table of its banks, with no cartridge.
const NO_BANKS: [u8; 13] = [0xFF, 0, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0, 0xFF, 0xFF, 0xFF, 0x80];
/// The dispatcher's own stack pointer, which starts at its own address.
const BANK_STACK: u16 = 0x65CE;
/// Its count of the banks that are plugged in.
const BANK_COUNT: u16 = 0x6315;

const LD_BC: u8 = 0x01;
const LD_DE: u8 = 0x11;
const LD_HL: u8 = 0x21;
const STORE_HL: u8 = 0x22;
const LD_SP: u8 = 0x31;
const STORE_A: u8 = 0x32;
const LD_A: u8 = 0x3E;
const JP: u8 = 0xC3;
const EI: u8 = 0xFB;
const NOP: u8 = 0x00;
const OUT_C: [u8; 2] = [0xED, 0x79];
const LDIR: [u8; 2] = [0xED, 0xB0];
/// POP AF, POP BC, POP DE and POP HL.
const POPS: [u8; 4] = [0xF1, 0xC1, 0xD1, 0xE1];
const SAVED: [Pair; 4] = [Pair::AF, Pair::BC, Pair::DE, Pair::HL];

fn with_word(opcode: u8, word: u16) -> [u8; 3] {
    let [low, high] = word.to_le_bytes();
    [opcode, low, high]
}

fn output(port: u16, value: u8) -> Vec<u8> {
    [&with_word(LD_BC, port)[..], &[LD_A, value], &OUT_C].concat()
}

fn copy(from: u16, to: u16, length: u16) -> Vec<u8> {
    [&with_word(LD_HL, from)[..], &with_word(LD_DE, to), &with_word(LD_BC, length), &LDIR].concat()
}

/// Where the stub goes, and its bytes. It runs with interrupts off and pushes nothing.
fn stub(board: &Board, pc: u16, enables: bool) -> Option<(u16, Vec<u8>)> {
    let latches = board.latches();
    let (at, mut code) = match board.computer().hardware {
        Hardware::Spectrum128 => {
            let [first, back] =
                [latches.paging & !sv128::BASIC_ROM, latches.paging].map(|it| output(sv128::PAGING_PORT, it));
            (PLACE_128, [first, copy(0x006B, ROM_SWAPPER.start, ROM_SWAPPER.len() as u16), back].concat())
        }
        Hardware::Ts2068 => {
            let page =
                |control, banks| [output(timex::CONTROL_PORT, control), output(timex::BANK_PORT, banks)].concat();
            let steps = [
                &page(latches.control | 0x80, 1)[..],
                &copy(0x1000, DISPATCHER.start, 0x0630),
                &page(latches.control, latches.banks),
                &with_word(LD_HL, BANK_STACK),
                &with_word(STORE_HL, BANK_STACK),
                &[LD_A, 0],
                &with_word(STORE_A, BANK_COUNT),
            ];
            (PLACE_TIMEX, steps.concat())
        }
        Hardware::Zx81 | Hardware::Ts1000 | Hardware::Spectrum48 => return None,
    };
    let ending =
        [&POPS[..], &with_word(LD_SP, board.cpu.sp), &[if enables { EI } else { NOP }], &with_word(JP, pc)].concat();
    code.extend(with_word(LD_SP, at + (code.len() + 3 + ending.len()) as u16));
    code.extend(ending);
    code.extend(SAVED.into_iter().flat_map(|pair| board.cpu.get(pair).to_le_bytes()));
    Some((at, code))
}

fn is_blank(board: &Board, at: u16, length: usize) -> bool {
    board.memory.bytes(at, length as u16).iter().all(|&byte| byte == 0)
}

/// Whether it is a 128 in its own BASIC, whose variables the program has left alone.
pub fn has_128_basic(board: &Board) -> bool {
    runs_128_basic(board) && board.latches().paging & sv128::LOCK == 0 && board.memory.word(sv128::SFNEXT) >= 0xC000
}

/// Gives a board all that its ROM needs in RAM. Machine code that cannot return to BASIC may have put any of that to
/// other use, so unless `has_basic` nothing is done.
pub fn add(board: &mut Board, has_basic: bool) {
    let routines = match board.computer().hardware {
        _ if !has_basic => return,
        Hardware::Spectrum128 if has_128_basic(board) => {
            add_variables_128(board);
            ROM_SWAPPER
        }
        // With a second display file the dispatcher has moved, and its addresses have been changed to suit.
        Hardware::Ts2068 if board.memory.byte(timex::VIDMOD) == 0 && board.latches().banks & 0x0C == 0 => {
            let table = board.memory.word(timex::SYSCON);
            if is_blank(board, table, NO_BANKS.len()) {
                board.memory.write(table, &NO_BANKS);
            }
            DISPATCHER
        }
        Hardware::Zx81 | Hardware::Ts1000 | Hardware::Spectrum48 | Hardware::Spectrum128 | Hardware::Ts2068 => return,
    };
    let cpu = board.cpu;
    let Some((at, code)) = stub(board, cpu.pc.wrapping_sub(cpu.is_halted.into()), cpu.iff1) else { return };
    if is_blank(board, routines.start, routines.len())
        && is_blank(board, at, code.len())
        && !(at..at + 0x80).contains(&cpu.sp)
    {
        board.memory.write(at, &code);
        board.cpu.pc = at;
        board.cpu.is_halted = false;
        board.enable_interrupts(false);
    }
}

fn add_variables_128(board: &mut Board) {
    for (at, bytes) in VARIABLES_128 {
        if is_blank(board, at, bytes.len()) {
            board.memory.write(at, bytes);
        }
    }
    board.memory.set_flag(sv128::IS_RUNNING, true);
    let layout = Layout::of(zx_model::Family::Spectrum);
    let top = board.memory.word(sv::ERR_SP);
    if board.memory.word(top) == layout.report_routine {
        board.memory.write(top, &ON_ERROR.to_le_bytes());
    }
    board.join_twins();
    let mut page = *board.page_bytes(EDITOR_PAGE);
    if page[EDITOR_START..].iter().all(|&byte| byte == 0) {
        // An empty RAM disk's catalogue says where its first file is to go.
        if board.memory.word(sv128::SFNEXT) == EMPTY_CATALOGUE {
            page[usize::from(EMPTY_CATALOGUE + 11) % CHUNK] = 0xC0;
        }
        for (at, bytes) in EDITOR_128 {
            page[usize::from(at) % CHUNK..][..bytes.len()].copy_from_slice(bytes);
        }
        board.fill_page(EDITOR_PAGE, &page);
    }
}

/// The reverse, for a run with no ROM: it passes over any stub, and leads the 128's errors straight to the report.
pub fn remove(board: &mut Board) {
    if let Some((at, template)) = stub(board, 0, false).filter(|(at, _)| *at == board.cpu.pc) {
        let jump = at + (template.len() - 2 * SAVED.len() - 3) as u16;
        let pc = board.memory.word_at(jump, 1);
        let enables = board.memory.byte(jump - 1) == EI;
        if stub(board, pc, enables).is_some_and(|(_, code)| board.memory.bytes(at, code.len() as u16) == code) {
            board.memory.fill(at, template.len() as u16, 0);
            board.cpu.pc = pc;
            board.enable_interrupts(enables);
        }
    }
    if !has_128_basic(board) {
        return;
    }
    let layout = Layout::of(zx_model::Family::Spectrum);
    let top = super::stack_trace::StackTrace::read(board, layout).top;
    if board.memory.word(top) == ON_ERROR && top >= board.cpu.sp {
        board.memory.write(top, &layout.report_routine.to_le_bytes());
    }
}
