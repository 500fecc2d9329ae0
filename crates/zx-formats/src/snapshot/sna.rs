//! The .sna format: 27 bytes of registers and the 48K, and for a 128 its PC, its paging and the other banks.

use zx_board::{Board, RAM};
use zx_model::Hardware;
use zx_z80::Pair::{AF, BC, DE, HL, IX, IY};

use super::bytes::{Reader, word};
use super::state::Word::{Main, Other, Pc, Sp};
use super::state::{self, BANK, Registers};
use crate::problem::Problem;

const HEADER: usize = 27;
const SIZE_48K: usize = HEADER + 3 * BANK;
/// With bank 2 or 5 at the top, that bank is there twice.
const SIZES_128K: [usize; 2] = [SIZE_48K + 4 + 5 * BANK, SIZE_48K + 4 + 6 * BANK];

const REGISTERS: &Registers = &[
    (1, Other(HL)),
    (3, Other(DE)),
    (5, Other(BC)),
    (7, Other(AF)),
    (9, Main(HL)),
    (11, Main(DE)),
    (13, Main(BC)),
    (15, Main(IY)),
    (17, Main(IX)),
    (21, Main(AF)),
    (23, Sp),
];
const I: usize = 0;
const IFF2: usize = 19;
const R: usize = 20;
const SP: usize = 23;
const MODE: usize = 25;
const BORDER: usize = 26;

pub fn is_one(file: &[u8]) -> bool {
    (file.len() == SIZE_48K || SIZES_128K.contains(&file.len())) && file[MODE] <= 3 && file[BORDER] < 8
}

fn other_banks(paging: u8) -> impl Iterator<Item = u8> {
    (0..8).filter(move |number| ![5, 2, paging & 7].contains(number))
}

pub fn read(file: &[u8]) -> Result<Board, Problem> {
    if file.starts_with(b"MV - SNA") {
        return Err(Problem::foreign(0, "an Amstrad CPC"));
    }
    let mut reader = Reader::new(file);
    let (header, ram) = (reader.take::<HEADER>("the header")?, reader.part(3 * BANK, "the RAM")?.rest);
    // Less than a bank more is a disk's padding.
    let is_128 = reader.rest.len() >= BANK;
    let tail = if is_128 { *reader.take::<4>("the paging")? } else { [0; 4] };
    let mut board =
        state::board_at_end_of_frame(if is_128 { Hardware::Spectrum128 } else { Hardware::Spectrum48 }.into());
    state::set_ports(&mut board, header[BORDER] & 7, tail[2], [0; 2]);
    // A bank that is there twice is taken from its usual place, since some writers leave the other copy stale.
    for (number, bytes) in [5, 2, tail[2] & 7].into_iter().zip(ram.chunks(BANK)).rev() {
        state::fill_bank(&mut board, number, bytes);
    }
    let cpu = &mut board.cpu;
    state::read_registers(cpu, header, REGISTERS);
    state::set_mode(cpu, header[MODE], MODE)?;
    cpu.i = header[I];
    cpu.r = header[R];
    cpu.iff1 = header[IFF2] & 4 != 0;
    cpu.iff2 = header[IFF2] & 4 != 0;
    if is_128 {
        cpu.pc = word(&tail, 0);
        if tail[3] == 1 && cpu.pc < RAM {
            return Err(Problem::foreign(SIZE_48K + 3, "a Spectrum in its TR-DOS disk system"));
        }
        for number in other_banks(tail[2]) {
            state::fill_bank(&mut board, number, reader.part(BANK, &format!("bank {number}"))?.rest);
        }
    } else if (RAM..0xFFFF).contains(&cpu.sp) {
        board.cpu.pc = board.pop();
    } else {
        return Err(Problem::at(SP, format!("the stack, which holds PC, is at {} and so not in RAM", cpu.sp)));
    }
    Ok(board)
}

pub fn write(board: &Board) -> Result<Vec<u8>, Problem> {
    let (mut board, is_128) = (board.clone(), board.computer().hardware == Hardware::Spectrum128);
    // The file cannot say that one is due.
    board.take_any_interrupt(&mut ());
    let (pc, paging) = (Pc.get(board.cpu), board.latches().paging);
    if !is_128 {
        board.push(pc, &mut ());
        if !board.memory.is_ram(board.cpu.sp) || !board.memory.is_ram(board.cpu.sp.wrapping_add(1)) {
            return Err(Problem::new("a .sna keeps PC on the stack, which is not in RAM just now: write a .szx"));
        }
    }
    let (mut file, cpu) = (vec![0; HEADER], board.cpu);
    state::write_registers(cpu, &mut file, REGISTERS);
    file[I] = cpu.i;
    file[R] = cpu.r;
    file[IFF2] = u8::from(cpu.iff2) << 2;
    file[MODE] = cpu.mode;
    file[BORDER] = board.video.border();
    board.join_twins();
    file.extend(board.memory.from(RAM));
    if is_128 {
        file.extend(pc.to_le_bytes().into_iter().chain([paging, 0]));
        file.extend(other_banks(paging).flat_map(|number| state::bank(&board, number)));
    }
    Ok(file)
}
