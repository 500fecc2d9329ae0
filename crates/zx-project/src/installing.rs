//! Puts a project's parts straight into a machine.

use zx_formats::{Placed, Program, Role};
use zx_machine::{Machine, NoRoom, sv};
use zx_model::Family;

use crate::memory_map::{BANKED, program_address};

/// RAMTOP as it must be for BASIC to keep clear of the parts, if that is lower than `usual`.
pub fn ramtop(program: &Program, usual: u16) -> Option<u16> {
    let family = program.family;
    let stored = stored(program).filter(|part| usize::from(part.address) >= program_address(family));
    // The machine stack must stay where it is while a bank is paged in.
    let lowest = stored.map(|part| if part.bank == 0 { part.address } else { BANKED as u16 }).min()?;
    // A ZX81's is the first address that BASIC lacks, and a Spectrum's the last that it has.
    Some(lowest - u16::from(!family.is_zx81())).filter(|&ramtop| ramtop < usual)
}

/// The parts that have an address, which are all but a ZX81's screen.
pub fn stored(program: &Program) -> impl Iterator<Item = &Placed> + Clone {
    program.placed().filter(|part| !(program.family.is_zx81() && part.role == Role::Screen))
}

pub fn part_with(program: &Program, role: Role) -> Option<&Placed> {
    program.placed().find(|part| part.role == role)
}

/// The system variables that point a Spectrum to its font and its graphics, each with its value.
pub fn pointers(program: &Program) -> Vec<(u16, u16)> {
    /// CHARS is where the code 0 would be.
    const BEFORE_SPACE: u16 = 32 * 8;
    let font = part_with(program, Role::Font).map(|font| (sv::CHARS, font.address.wrapping_sub(BEFORE_SPACE)));
    font.into_iter().chain(part_with(program, Role::Graphics).map(|graphics| (sv::UDG, graphics.address))).collect()
}

/// Lowers RAMTOP if the parts need that. It does NEW, and so comes before any line is typed.
pub fn make_room(machine: &mut Machine, program: &Program) {
    if let Some(ramtop) = ramtop(program, machine.ramtop()) {
        machine.renew_with_ramtop(ramtop);
    }
}

/// It fails if a ZX81 has no room for the screen.
pub fn put_in_place(machine: &mut Machine, program: &Program) -> Result<(), NoRoom> {
    for part in stored(program) {
        machine.store(part.address, part.bank, &part.bytes);
    }
    match program.family {
        Family::Zx81 => {
            if let Some(font) = part_with(program, Role::Font) {
                machine.use_characters_at(font.address);
            }
            part_with(program, Role::Screen).map_or(Ok(()), |screen| machine.replace_display_file(&screen.bytes))
        }
        Family::Spectrum | Family::Ts2068 => {
            for (variable, value) in pointers(program) {
                machine.store(variable, 0, &value.to_le_bytes());
            }
            Ok(())
        }
    }
}
