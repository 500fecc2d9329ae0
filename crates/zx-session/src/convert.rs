//! Writing a program as a listing or a tape, whichever kind of file it came from.

use std::path::Path;

use anyhow::Result;
use zx_formats::{Format, Output, Program};
use zx_model::{Computer, Family};
use zx_project::loaders::{self, Recorded};

use crate::config::Config;
use crate::files::{Chosen, Paused};
use crate::trial::computer_for;

/// Writes the chosen file's program, or a changed copy of it. The losses name all that the output leaves out.
pub fn convert(chosen: &Chosen, program: &Program, format: Format) -> Result<Output> {
    format.check(program.family.hardware())?;
    let paused = program.state().and_then(Paused::new);
    if format == Format::Listing {
        let Some(paused) = paused else { return Ok(zx_formats::write(program, format)?) };
        let losses = paused.losses_from_program().into_iter().chain(program.loss_of_input()).collect();
        return Ok(Output { bytes: program.to_text().into_bytes(), losses });
    }
    if program.is_tape() {
        return write_tape(program, format);
    }
    let (mut tape, losses) = match paused {
        Some(paused) => paused.to_tape(program)?,
        None => {
            let speed = program.basic().and_then(|basic| basic.speed.as_ref()).map(|_| "its #speed".to_owned());
            let controls =
                program.basic().and_then(|basic| basic.controls.as_ref()).map(|_| "its #controls".to_owned());
            let Recorded { tape, losses } = loaders::save(program)?;
            (tape, losses.into_iter().chain(speed).chain(controls).collect())
        }
    };
    // A listing and its tape are not always taken for the same computer, where they leave that open.
    if tape.computer.is_none() && !tape.family.is_zx81() {
        let own = computer_for(chosen)?;
        let is_usual = own == Family::Spectrum.into();
        if !is_usual || guess_computer(zx_formats::write(&tape, Format::Tap)?.bytes) != Some(own) {
            tape.computer = Some(own);
        }
    }
    let mut output = write_tape(&tape, format)?;
    output.losses.splice(0..0, losses);
    output.losses.extend(program.loss_of_input());
    Ok(output)
}

/// A .tap or a .p has no place for a computer, which is a loss only if the file would then run on another.
fn write_tape(tape: &Program, format: Format) -> Result<Output> {
    let mut output = zx_formats::write(tape, format)?;
    if let Some(own) = tape.computer
        && matches!(format, Format::Tap | Format::P)
        && guess_computer(output.bytes.clone()).is_some_and(|guess| guess != own)
    {
        output.losses.push(format!("its computer, a {own}, which a .tzx would hold"));
    }
    Ok(output)
}

/// The computer that a tape file would run on.
fn guess_computer(file: Vec<u8>) -> Option<Computer> {
    computer_for(&Chosen::new(Path::new("tape"), file, &Config::default()).ok()?).ok()
}
