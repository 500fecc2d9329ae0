//! The waits and the floating bus of the Spectrums, at the T-states that their makers' documents give.

use zx_board::{Addresses, Board, RunLimits};
use zx_model::Hardware;
use zx_z80::{Pair, Register};

/// Runs one instruction from a time in the frame, with A and HL set.
fn after(mut board: Board, address: u16, code: &[u8], time: u64, a: u8) -> Board {
    board.memory.write(address, code);
    (board.cpu.pc, board.clock, board.cpu[Register::A]) = (address, time, a);
    board.cpu.set(Pair::HL, 0x4000);
    board.run(RunLimits::new(0, &Addresses::from_iter([])), &mut ());
    board
}

fn t_states(hardware: Hardware, address: u16, code: &[u8], time: u64, a: u8) -> u64 {
    after(Board::new(hardware.into()), address, code, time, a).clock - time
}

#[test]
fn a_fetch_waits_for_the_picture() {
    for (hardware, first, line) in [(Hardware::Spectrum48, 14_335, 224), (Hardware::Spectrum128, 14_361, 228)] {
        let nop = |time| t_states(hardware, 0x6000, &[0], time, 0);
        assert_eq!(Vec::from_iter((first - 1..first + 9).map(nop)), [4, 10, 9, 8, 7, 6, 5, 4, 4, 10]);
        assert_eq!([120, 128, 191 * line, 192 * line].map(|later| nop(first + later)), [10, 4, 10, 4]);
        assert_eq!(t_states(hardware, 0x8000, &[0], first, 0), 4);
    }
}

#[test]
fn idle_cycles_wait_too() {
    // INC (HL) reads, idles and writes there: 4, 6 + 3, 5 + 1, 0 + 3.
    assert_eq!(t_states(Hardware::Spectrum48, 0x8000, &[0x34], 14_331, 0), 22);
}

#[test]
fn a_port_waits_by_its_high_byte_and_its_lowest_bit() {
    let input = |high, low| t_states(Hardware::Spectrum48, 0x8000, &[0xDB, low], 14_328, high);
    assert_eq!([input(0, 0xFF), input(0, 0xFE), input(0x40, 0xFE), input(0x40, 0xFF)], [11, 16, 17, 23]);
}

#[test]
fn odd_banks_of_the_128_are_contended() {
    for (bank, expected) in [(0, 4), (1, 10), (4, 4), (7, 10)] {
        let mut board = Board::new(Hardware::Spectrum128.into());
        board.write_port(0x7FFD, bank);
        assert_eq!(after(board, 0xE000, &[0], 14_361, 0).clock - 14_361, expected);
    }
}

#[test]
fn an_unused_port_reads_what_the_ula_fetches() {
    let mut board = Board::new(Hardware::Spectrum48.into());
    board.memory.write(0x4000, &[1, 3, 5]);
    board.memory.write(0x5800, &[2, 4]);
    let read = |time: u64| after(board.clone(), 0x8000, &[0xDB, 0xFF], time - 10, 0).cpu[Register::A];
    assert_eq!(Vec::from_iter((14_337..14_347).map(read)), [255, 1, 2, 3, 4, 255, 255, 255, 255, 5]);
}
