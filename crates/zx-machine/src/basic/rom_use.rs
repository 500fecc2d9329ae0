//! What a program takes from the ROM beyond its routines and its tables, so that a failure can be put down to that.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zx_board::{Addresses, Board, Page, RAM};
use zx_model::{Family, Hardware};
use zx_syntax::LARKEN;
use zx_z80::Pair;

use super::stand_in::StandIn;
use crate::memory::{BasicMemory, DISPATCHER, ROM_SWAPPER, sv128, timex};
use crate::need::{Lack, Need};

const LDIR: [u8; 2] = [0xED, 0xB0];
/// A copy of fewer bytes than this is too short to be a routine.
const SHORTEST_COPY: u16 = 12;
const REMEMBERED_COPIES: usize = 4;

/// Bytes that LDIR has taken from the ROM.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Copied {
    from: u16,
    to: u16,
    length: u16,
}

#[derive(Clone, Default)]
pub struct RomUse {
    /// What the program is known to need.
    pub need: Option<Need>,
    /// BASIC may be handed stand-ins for the ROM's bytes, as machine code always is.
    pub allows_stand_ins: bool,
    /// The first of its readings of bytes that are only noise here.
    pub first_read: Option<Need>,
    /// Since then its code has given report C, as an interpreter does that has looked for the ROM's table of syntax.
    pub has_given_nonsense: bool,
    /// The latest such byte in a ZX81's picture, and in how many frames in a row there has been one.
    pub in_picture: Option<u16>,
    pub frames_in_picture: u32,
    copies: Vec<Copied>,
    /// The LDIR that is under way, and whether it has only just begun.
    copying: Option<(u16, bool)>,
    /// The ROM and the copies.
    pub stops: Option<Arc<Addresses>>,
}

/// What a saved state holds of that.
#[derive(Clone, Serialize, Deserialize)]
pub struct RomUseState {
    allows_stand_ins: bool,
    /// The address, and the instruction's.
    first_read: Option<(u16, u16)>,
    frames_in_picture: u16,
    copies: Vec<Copied>,
    copying: Option<(u16, bool)>,
}

/// Whether the byte at an address is noise, in the place of one that the ROM has.
pub fn is_stand_in(board: &Board, address: u16) -> bool {
    let page = board.page_at(address);
    let is_basic = address < RAM && page == board.basic_rom((address >> 13) as u8);
    matches!(page, Page::Rom(_)) && !(is_basic && StandIn::of(board.computer().hardware).known.contains(address))
}

/// Whether an address is among the routines that the original copies from its ROM to RAM, and that are left blank here.
pub fn is_in_blank_routines(board: &Board, address: u16) -> bool {
    let mut routines = match board.computer().hardware {
        Hardware::Spectrum128 if board.memory.flag(sv128::IS_128_BASIC) => ROM_SWAPPER,
        Hardware::Ts2068 if board.memory.byte(timex::VIDMOD) == 0 => DISPATCHER,
        Hardware::Zx81 | Hardware::Ts1000 | Hardware::Spectrum48 | Hardware::Spectrum128 | Hardware::Ts2068 => {
            return false;
        }
    };
    routines.contains(&address) && routines.all(|at| board.memory.byte(at) == 0)
}

impl RomUse {
    pub fn state(&self) -> RomUseState {
        RomUseState {
            allows_stand_ins: self.allows_stand_ins,
            first_read: self.first_read.map(|need| (need.address, need.caller)),
            frames_in_picture: self.frames_in_picture.min(u16::MAX.into()) as u16,
            copies: self.copies.clone(),
            copying: self.copying,
        }
    }

    pub fn restored(state: &RomUseState) -> RomUse {
        let fits = |it: &Copied| it.length <= RAM.saturating_sub(it.from).min(it.to.wrapping_neg());
        let mut rom_use = RomUse {
            allows_stand_ins: state.allows_stand_ins,
            first_read: state.first_read.map(|(address, caller)| Need { lack: Lack::Bytes, address, caller }),
            frames_in_picture: state.frames_in_picture.into(),
            copies: state.copies.iter().copied().filter(fits).take(REMEMBERED_COPIES).collect(),
            copying: state.copying,
            ..RomUse::default()
        };
        rom_use.place_stops();
        rom_use
    }

    /// Tells whether the processor is to stop, so that [`RomUse::note_copy`] can see its registers.
    pub fn note_read(&mut self, board: &Board, address: u16, caller: u16) -> bool {
        if !is_stand_in(board, address) {
            return false;
        }
        if board.computer().hardware.is_zx81() && board.is_picture(caller) {
            self.in_picture = Some(address);
            return false;
        }
        self.first_read.get_or_insert(Need { lack: Lack::Bytes, address, caller });
        let is_new = *board.memory.record(caller, 0) == LDIR && self.copying.is_none_or(|(at, _)| at != caller);
        if is_new {
            self.copying = Some((caller, true));
        }
        is_new
    }

    /// Call whenever the processor has stopped.
    pub fn note_copy(&mut self, board: &Board) {
        let Some((at, is_new)) = self.copying.take().filter(|&(at, _)| at == board.cpu.pc) else { return };
        self.copying = Some((at, false));
        let [from, to] = [Pair::HL, Pair::DE].map(|pair| board.cpu.get(pair).wrapping_sub(1));
        let length = board.cpu.get(Pair::BC).saturating_add(1).min(RAM.saturating_sub(from)).min(to.wrapping_neg());
        let copied = Copied { from, to, length };
        if is_new && to >= RAM && length >= SHORTEST_COPY && !self.copies.contains(&copied) {
            self.copies.insert(0, copied);
            self.copies.truncate(REMEMBERED_COPIES);
            self.place_stops();
        }
    }

    fn place_stops(&mut self) {
        let copies = self.copies.iter().flat_map(|copied| (0..copied.length).map(|offset| copied.to + offset));
        self.stops = (!self.copies.is_empty())
            .then(|| Arc::new((0..RAM).chain(ROM_SWAPPER).chain(DISPATCHER).chain(copies).collect()));
    }

    /// The address in the ROM of which this is a copy. Programs patch their copies, and later overwrite them.
    pub fn original(&mut self, board: &Board, address: u16) -> Option<u16> {
        let place = self.copies.iter().position(|copied| address.wrapping_sub(copied.to) < copied.length)?;
        let Copied { from, to, length } = self.copies[place];
        let is_kept = |offset: u16| board.read(from + offset) == board.read(to + offset);
        let near = (address - to).saturating_sub(SHORTEST_COPY)..length.min(address - to + SHORTEST_COPY);
        if 2 * near.clone().filter(|&offset| is_kept(offset)).count() < near.len() {
            self.copies.remove(place);
            self.place_stops();
            return None;
        }
        is_kept(address - to).then_some(from + (address - to))
    }
}

/// The add-on whose own ROM answers when the processor comes to an address.
pub fn add_on_at(board: &Board, address: u16) -> Option<&'static str> {
    match (board.computer().family(), address, board.page_at(address)) {
        (Family::Zx81, 0x2000..RAM, _) => Some("a ZX81 add-on with its own ROM from 8K"),
        (Family::Spectrum, 0x3D00..0x3E00, _) => Some("a Beta disk interface with TR-DOS"),
        (Family::Spectrum | Family::Ts2068, 100, Page::Rom(0)) => Some(LARKEN),
        (Family::Ts2068, _, Page::Dock(_)) => Some("a cartridge, or an interface in its slot"),
        _ => None,
    }
}

/// The add-on that takes the byte after a Spectrum's RST 8 for a command.
pub fn add_on_for_hook(code: u8) -> Option<&'static str> {
    match code {
        0x1B..=0x32 => Some("an Interface 1"),
        0x33..=0x47 => Some("a DISCiPLE or a +D"),
        0x80..=0xB1 => Some("an interface with esxDOS"),
        _ => None,
    }
}
