//! The one program that a tool works on, and the exit status that the state of its file calls for.

use anyhow::Result;
use zx_session::files::{self, Chosen, Program};

use crate::status::FAULTY;
use crate::{console, opening};

pub fn one_program(chosen: &Chosen, is_picked: bool) -> Result<(Program, u8)> {
    let program = chosen.program()?;
    let (name, count) = (&chosen.item.name, files::choices_in(0, &chosen.item).len());
    if !is_picked && count > 1 && !chosen.has_others {
        console::note(&format!("{name}: taking the first of {count} programs: --program picks another"));
    }
    Ok((program, report_faults(chosen)))
}

pub fn report_faults(chosen: &Chosen) -> u8 {
    opening::warn(&chosen.item);
    let has_error = chosen.item.listing().is_some_and(|listing| listing.diagnostics.iter().any(|it| it.is_error()));
    if opening::report_tape(&chosen.item) || has_error { FAULTY } else { 0 }
}
