//! What the firmware keeps about the machine code that it runs.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use zx_board::{Addresses, Board, Page, RAM};
use zx_model::{Family, Hardware};
use zx_roms_free::Service;
use zx_z80::Pair;

use super::control::{Control, Phase, Wait};
use super::index::SlotId;
use super::rom_use::RomUse;
use crate::memory::{BasicMemory, DISPATCHER, ROM_SWAPPER, sv81, timex};

/// How far the TS2068's dispatcher moves, with the machine stack, to make way for the second display file.
pub const DISPATCHER_MOVE: u16 = 0x97C0;

#[derive(Clone, Default)]
pub struct MachineCode {
    /// The address of the last instruction.
    pub caller: u16,
    /// What BASIC was doing when a mode 2 interrupt came, and in which frame.
    pub interrupted: Option<(Phase, Option<Wait>, u64)>,
    /// How many calls of a channel's own routine are under way.
    pub depth: u8,
    /// What channels' routines have spent on the item being printed.
    pub channel_work: u64,
    /// PROG and its end when the code began.
    pub program: (u16, u16),
    /// Frames that begin from this time on may be seen.
    pub draws_from: u64,
    /// The call that BASIC is waiting for.
    pub usr: Option<UsrCall>,
    /// SP in a snapshot. From there up, the machine stack may lead into the middle of the ROM's routines.
    pub inherited_stack: Option<u16>,
    /// How many of the ROM's routines on that stack have been taken up since an instruction last ran.
    pub unwound: u16,
    /// How far a ZX81's own routine for the picture has been run.
    pub picture_time: u64,
    /// The chunks of a TS2068's cartridge of BASIC, which USR pages in.
    pub cartridge: u8,
    /// The variable that machine code is about to assign.
    pub target: Option<SlotId>,
    pub rom_use: RomUse,
    /// The processor has been in BASIC or in the ROM since it last ran the program's own code.
    pub is_arriving: bool,
    /// The program has had the time from BASIC, whose clock is only modelled.
    pub has_met_clock: bool,
}

/// How things stood at a USR.
#[derive(Clone, Copy)]
pub struct UsrCall {
    /// Of the machine stack, beneath the addresses that it returns through.
    pub depth: u16,
    pub ch_add: u16,
    pub next_line: u16,
    /// The rest of the statement.
    pub unread: u16,
    pub called: Called,
}

/// When a USR was called, by the machine's count of instructions and by its time.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Called {
    pub instructions: u64,
    pub time: u64,
}

/// R-IX-1 and R-IX-2: where IX leads while a ZX81's ROM makes the picture itself.
pub const PICTURE_ROUTINE: u16 = 0x0281;
const FRAME_ROUTINE: u16 = 0x028F;

/// Whether a ZX81's picture comes from a routine of the program's own.
pub fn has_own_picture(board: &Board) -> bool {
    /// The ROM's routine executes the display file, so a jump or a call at the start of that serves too.
    const TRANSFERS: [u8; 2] = [0xC3, 0xCD];
    let start: &[u8; 4] = board.memory.record(board.memory.word(sv81::D_FILE), 0);
    ![PICTURE_ROUTINE, FRAME_ROUTINE].contains(&board.cpu.get(Pair::IX))
        || start.iter().any(|code| TRANSFERS.contains(code))
}

/// Whether a ZX81's program is running only in the margins of a picture that it knows nothing of.
pub fn is_in_margins(board: &Board, control: &Control) -> bool {
    board.memory.flag(sv81::IS_SLOW) && !control.is_drawing && (!control.is_in_code() || board.zx81_ula().makes_nmi)
}

/// Whether the program's own routine takes the interrupts, or makes a ZX81's picture, while BASIC runs.
#[inline]
pub fn is_vectored(board: &Board) -> bool {
    match board.computer().hardware.is_zx81() {
        true => has_own_picture(board) && board.memory.flag(sv81::IS_SLOW),
        false => board.cpu.mode == 2 && board.cpu.iff1 && !board.masks_interrupts(),
    }
}

/// Whether the program's own code is at an address.
pub fn holds_code(board: &Board, address: u16) -> bool {
    let is_blank = || *board.memory.record(address, 0) == [0; 5];
    match (board.computer().hardware, board.page_at(address)) {
        (_, Page::Rom(_)) => false,
        // Low RAM starts as the ROM's echo.
        (Hardware::Zx81 | Hardware::Ts1000, _) if address < RAM => {
            board.memory.record::<5>(address, 0) != board.memory.record(board.decode(address & 0x1FFF), 0)
        }
        (Hardware::Spectrum128, _) => {
            !(ROM_SWAPPER.contains(&address) && is_blank() && Service::at(Family::Spectrum, address).is_some())
        }
        (Hardware::Ts2068, page @ Page::Dock(_)) => board.page_bytes(page).iter().any(|&byte| byte != 0xFF),
        (Hardware::Ts2068, _) => !(dispatcher_address(board, address).is_some() && is_blank()),
        (Hardware::Zx81 | Hardware::Ts1000 | Hardware::Spectrum48, _) => true,
    }
}

/// The addresses at which [`holds_code`] may be false.
pub fn stops(board: &Board) -> &'static Addresses {
    static ROM: LazyLock<Addresses> = LazyLock::new(|| (0..RAM).collect());
    static ROM_AND_SWAPPER: LazyLock<Addresses> = LazyLock::new(|| (0..RAM).chain(ROM_SWAPPER).collect());
    static ROM_AND_DISPATCHER: LazyLock<Addresses> = LazyLock::new(|| (0..RAM).chain(DISPATCHER).collect());
    static ALL: LazyLock<Addresses> = LazyLock::new(|| (0..=0xFFFF).collect());
    match board.computer().hardware {
        Hardware::Spectrum128 => &ROM_AND_SWAPPER,
        Hardware::Ts2068 if board.latches().banks != 0 || has_dispatcher_moved(board) => &ALL,
        Hardware::Ts2068 => &ROM_AND_DISPATCHER,
        Hardware::Zx81 | Hardware::Ts1000 | Hardware::Spectrum48 => &ROM,
    }
}

/// A cartridge may be paged in over the system variables.
fn has_dispatcher_moved(board: &Board) -> bool {
    board.page_bytes(Page::Ram(10))[usize::from(timex::VIDMOD - RAM)] != 0
}

/// Where an address in the dispatcher is while that has not moved.
fn dispatcher_address(board: &Board, address: u16) -> Option<u16> {
    let moved = if has_dispatcher_moved(board) { DISPATCHER_MOVE } else { 0 };
    Some(address.wrapping_sub(moved)).filter(|address| DISPATCHER.contains(address))
}

/// What stands in for an address that does not hold the program's own code.
pub fn service_at(board: &Board, address: u16) -> Option<Service> {
    let hardware = board.computer().hardware;
    match (hardware, board.page_at(address)) {
        (Hardware::Ts2068, Page::Rom(2)) => Service::in_extension(address),
        (Hardware::Ts2068, Page::Ram(_)) => Service::at(Family::Ts2068, dispatcher_address(board, address)?),
        (Hardware::Ts2068, Page::Dock(_)) => None,
        (Hardware::Spectrum128, Page::Rom(0 | 1)) => Service::in_editor_rom(address),
        (Hardware::Zx81 | Hardware::Ts1000 | Hardware::Spectrum48 | Hardware::Spectrum128 | Hardware::Ts2068, _) => {
            Service::at(hardware.family(), address)
        }
    }
}
