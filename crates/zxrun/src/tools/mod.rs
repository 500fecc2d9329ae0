//! The subcommands, which work on a file without running it. Each returns the exit status.

pub mod check;
pub mod convert;
pub mod info;
pub mod list;
pub mod manual;
pub mod renumber;
mod sheets;

use anyhow::Result;

use crate::choice::{self, Chosen};
use crate::file::Content;
use crate::program::Program;
use crate::{console, open};

/// The exit status when a file has faults, and the work was done on what could be read.
const FAULTY: u8 = 1;

/// The one program to work on, and the exit status that the state of its file calls for.
fn one_program(chosen: &Chosen, is_picked: bool) -> Result<(Program, u8)> {
    let program = chosen.program()?;
    let (name, count) = (&chosen.item.name, choice::within(chosen.index, &chosen.item).len());
    if !is_picked && count > 1 && !chosen.has_others {
        console::note(&format!("{name}: taking the first of {count} programs: --program picks another"));
    }
    Ok((program, report_faults(chosen)))
}

fn report_faults(chosen: &Chosen) -> u8 {
    let is_faulty = match &chosen.item.content {
        Content::Tape(_) => chosen.item.report_problems(),
        Content::Listing(listing) => {
            open::warn(listing, &chosen.item.name);
            listing.diagnostics.iter().any(|diagnostic| diagnostic.is_error())
        }
    };
    if is_faulty { FAULTY } else { 0 }
}
