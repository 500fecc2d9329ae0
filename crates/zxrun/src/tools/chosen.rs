//! The one program that a tool works on, and the exit status that the state of its file calls for.

use anyhow::{Result, ensure};
use zx_formats::Program;
use zx_model::Computer;
use zx_session::computer_for;
use zx_session::files::{self, Chosen};

use crate::status::FAULTY;
use crate::{console, opening};

/// The chosen program, which has BASIC, and the exit status.
pub fn one_program(chosen: &Chosen, is_picked: bool) -> Result<(Program, u8)> {
    let mut program = chosen.program();
    ensure!(program.basic().is_some(), files::lack_of_program(&chosen.item));
    let count = chosen.item.program.basics().count();
    if !is_picked && count > 1 && !chosen.has_others {
        console::note(&format!("{}: taking the first of {count} programs: --program picks another", chosen.item.name));
    }
    // Away from its tape, a program might not be given the computer that it gets now.
    if chosen.computer.is_none()
        && program.is_tape()
        && let Ok(computer) = computer_for(chosen)
        && computer != Computer::for_tape(chosen.family.hardware())
    {
        program.family = computer.family();
        program.computer = Some(computer);
    }
    Ok((program, report_faults(chosen)))
}

pub fn report_faults(chosen: &Chosen) -> u8 {
    opening::warn(&chosen.item);
    let has_error = chosen.item.listing().is_some_and(|listing| listing.errors().next().is_some());
    if opening::report_tape(&chosen.item) || has_error { FAULTY } else { 0 }
}
