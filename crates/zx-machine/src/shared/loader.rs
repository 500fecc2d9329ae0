//! Loading a whole block at once, in the place of the ROM's routine.

use zx_board::Board;
use zx_z80::{Pair, Register, flag};

use crate::memory::sv;

/// SA/LD-RET (053F).
pub fn restore_border(board: &mut Board) {
    board.rest_speaker(board.memory.byte(sv::BORDCR) >> 3);
}

/// F after `CP 1`.
fn flags_of_comparing_with_1(value: u8) -> u8 {
    let flags = [
        (value == 1, flag::ZERO),
        (value & 15 == 0, flag::HALF),
        (value == 0x80, flag::PARITY),
        (value == 0, flag::CARRY),
    ];
    let set: u8 = flags.into_iter().filter(|&(is_set, _)| is_set).map(|(_, bit)| bit).sum();
    value.wrapping_sub(1) & flag::SIGN | flag::SUBTRACT | set
}

/// LD-BYTES (0556). Takes its operands from the registers, and leaves those as the ROM does. Without
/// `has_flag` the first byte is data too.
pub fn load_bytes(board: &mut Board, block: &[u8], has_flag: bool) {
    /// BC and AF' after a byte has been read.
    const LAST_BC: u16 = 0xB001;
    const LAST_OTHER_AF: u16 = 0x0145;
    /// AF when the signal ends too soon.
    const TIMED_OUT: u16 = 0x0050;
    restore_border(board);
    let cpu = board.cpu;
    let is_loading = cpu[Register::F] & flag::CARRY != 0;
    let mut wanted_flag = has_flag.then_some(cpu[Register::A]);
    let mut at = cpu.get(Pair::IX);
    let mut left = cpu.get(Pair::DE);
    let mut parity = 0;
    let mut last = 1;
    let mut af = TIMED_OUT;
    for &byte in block {
        parity ^= byte;
        last = byte;
        // The length is tested before the flag, so a length of 0 reads just that.
        if left == 0 {
            af = u16::from_be_bytes([parity, flags_of_comparing_with_1(parity)]);
            break;
        }
        let wanted = wanted_flag.unwrap_or(if is_loading { byte } else { board.read(at) });
        if byte != wanted {
            let difference = byte ^ wanted;
            let even = if difference.count_ones().is_multiple_of(2) { flag::PARITY } else { 0 };
            af = u16::from_be_bytes([difference, difference & 0xA8 | even]);
            break;
        }
        if wanted_flag.take().is_none() {
            board.write(at, byte);
            at = at.wrapping_add(1);
            left -= 1;
        }
    }
    let cpu = &mut board.cpu;
    cpu.set(Pair::AF, LAST_OTHER_AF);
    cpu.exchange_af();
    cpu.set(Pair::AF, af);
    cpu.set(Pair::BC, if af == TIMED_OUT { LAST_BC & 0xFF } else { LAST_BC });
    cpu.set(Pair::DE, left);
    cpu.set(Pair::HL, u16::from_be_bytes([parity, if af == TIMED_OUT { 1 } else { last }]));
    cpu.set(Pair::IX, at);
    board.enable_interrupts(false);
}
