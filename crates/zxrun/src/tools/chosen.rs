//! The one program that a tool works on, and the exit status that the state of its file calls for.

use anyhow::Result;
use zx_model::Computer;
use zx_session::computer_for;
use zx_session::files::{self, Chosen, Program};

use crate::status::FAULTY;
use crate::{console, opening};

pub fn one_program(chosen: &Chosen, is_picked: bool) -> Result<(Program, u8)> {
    let mut program = chosen.program()?;
    let (name, count) = (&chosen.item.name, files::choices_in(0, &chosen.item).len());
    if !is_picked && count > 1 && !chosen.has_others {
        console::note(&format!("{name}: taking the first of {count} programs: --program picks another"));
    }
    // Away from its tape, a program might not be given the computer that it gets now.
    if chosen.computer.is_none()
        && chosen.item.tape().is_some()
        && let Ok(computer) = computer_for(chosen)
        && computer != Computer::for_tape(chosen.family.hardware())
    {
        program.set_computer(computer);
    }
    Ok((program, report_faults(chosen)))
}

pub fn report_faults(chosen: &Chosen) -> u8 {
    opening::warn(&chosen.item);
    let has_error = chosen.item.listing().is_some_and(|listing| listing.diagnostics.iter().any(|it| it.is_error()));
    if opening::report_tape(&chosen.item) || has_error { FAULTY } else { 0 }
}

/// Says what an output could not hold.
pub fn name_losses(output: &str, losses: &[String]) {
    for loss in losses {
        console::note(&format!("{output} leaves out {loss}"));
    }
}
