//! Addresses for the parts that have none of their own.

use std::ops::Range;

use zx_formats::Role;
use zx_model::{Computer, Family};

use crate::memory_map::{Area, BANKED, END_OF_MEMORY, LOW_RAM, end_of_ram, gaps, program_address, reserved};
use crate::piece::{Destination, GRAPHICS_SIZE, Piece, Run, joined};

/// Where the text of a ZX81's first REM begins.
pub const FIRST_REM: usize = 16514;
/// Code that starts within this many bytes of that REM's end goes in it too.
const MOST_PADDING: usize = 1024;
/// A ZX81 finds its characters at a multiple of this.
pub const FONT_ALIGNMENT: usize = 512;

/// An origin from which any part that fits in memory can be assembled.
pub fn first_origin(family: Family) -> u16 {
    (if family.is_zx81() { FIRST_REM } else { program_address(family) }) as u16
}

/// Gives each piece that floats an origin. A Spectrum's go downwards from its graphics, and a ZX81's upwards in its
/// first REM. One that fits nowhere is put where it will be seen to overlap.
pub fn place(pieces: &mut [Piece], computer: Computer) {
    let is_zx81 = computer.hardware.is_zx81();
    let graphics = end_of_ram(computer) - GRAPHICS_SIZE;
    // What is to be called while another bank is paged in must be below that.
    let has_banks = pieces.iter().any(|piece| piece.bank != 0);
    let top = if has_banks { BANKED } else { graphics };
    let mut taken = reserved(computer);
    for piece in pieces.iter().filter(|piece| matches!(piece.destination, Destination::Memory(_))) {
        let fixed = piece.runs.iter().filter(|run| !piece.floats || run.address != piece.origin);
        taken.extend(fixed.map(|run| Area { bank: piece.bank, ..Area::new(run.address.into()..run.end(), "") }));
    }
    for piece in pieces.iter_mut().filter(|piece| piece.floats) {
        let size = piece.room;
        let fitting = |within: Range<usize>| gaps(&taken, within).into_iter().filter(|gap| gap.len() >= size);
        let origin = match piece.destination {
            Destination::Memory(Role::Graphics) => graphics,
            Destination::Memory(Role::Font) if is_zx81 => {
                let aligned = |gap: Range<usize>| gap.start.next_multiple_of(FONT_ALIGNMENT)..gap.end;
                fitting(LOW_RAM).map(aligned).find(|gap| gap.len() >= size).map_or(LOW_RAM.start, |gap| gap.start)
            }
            _ if is_zx81 => fitting(FIRST_REM..END_OF_MEMORY).next().map_or(FIRST_REM, |gap| gap.start),
            _ if piece.bank != 0 => {
                let shift = END_OF_MEMORY * usize::from(piece.bank);
                fitting(BANKED + shift..END_OF_MEMORY + shift).next().map_or(BANKED, |gap| gap.start - shift)
            }
            _ => {
                let bottom = program_address(computer.family());
                fitting(bottom..top).next_back().map_or(top.saturating_sub(size).max(bottom), |gap| gap.end - size)
            }
        };
        piece.origin = origin as u16;
        taken.push(Area { bank: piece.bank, ..Area::new(origin..origin + size, "") });
    }
}

/// The bytes of a ZX81's first REM: those of some runs, in order, that are at its start or soon after.
pub fn first_remark(mut runs: Vec<&Run>) -> Vec<u8> {
    runs.retain(|run| usize::from(run.address) >= FIRST_REM);
    let mut end = FIRST_REM;
    let is_near = |run: &&Run| {
        let is_near = usize::from(run.address) <= end + MOST_PADDING;
        end = end.max(run.end());
        is_near
    };
    let start = Run { address: FIRST_REM as u16, bytes: Vec::new() };
    joined([&start].into_iter().chain(runs.into_iter().take_while(is_near)))
}
