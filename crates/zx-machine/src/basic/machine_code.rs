//! What the firmware keeps about the machine code that it runs.

use zx_board::{Board, RAM};
use zx_model::Hardware;

use super::control::{Phase, Wait};

/// The TS2068 copies part of its second ROM here. A program may put its own code in the same place.
const DISPATCHER: std::ops::Range<u16> = 0x6200..0x6840;

#[derive(Clone, Default)]
pub struct MachineCode {
    /// Instructions and services done.
    pub count: u64,
    /// The address of the last instruction.
    pub caller: u16,
    /// What BASIC was doing when a mode 2 interrupt came, and in which frame.
    pub interrupted: Option<(Phase, Option<Wait>, u64)>,
    /// Routines that a service is waiting for.
    pub depth: u8,
    /// What channels' routines have spent on the item being printed.
    pub channel_work: u64,
    /// PROG and its end when the code began.
    pub program: (u16, u16),
}

/// Whether the program's own routine takes the interrupts while BASIC runs.
#[inline]
pub fn is_vectored(board: &Board) -> bool {
    board.cpu.mode == 2 && board.cpu.iff1 && !board.config().hardware.is_zx81()
}

/// Whether the program's own code is at an address. Above 32K a ZX81 executes its picture, which only the ROM's display
/// routine or a driver in its place does.
#[inline(always)]
pub fn holds_code(board: &Board, address: u16) -> bool {
    address >= RAM
        && match board.config().hardware {
            Hardware::Zx81 | Hardware::Ts1000 => address < 0x8000,
            Hardware::Ts2068 => {
                let is_dispatcher = DISPATCHER.contains(&address) && *board.memory.record(address, 0) == [0; 5];
                !board.is_paged_out(address) && !is_dispatcher
            }
            _ => true,
        }
}
