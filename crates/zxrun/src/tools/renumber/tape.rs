//! Puts a renumbered program back on its tape, with all else as it was.

use anyhow::{Context, Result, ensure};
use zx_formats::image::ORIGIN;
use zx_formats::{Basic, Program};
use zx_ide::Renumbered;
use zx_ide::reference::system_variables;
use zx_machine::sv81;
use zx_model::Family;

const PROGRAM: usize = sv81::PROGRAM as usize;
/// Of a ZX81's system variables, those that move with the end of the program, and those that hold the number of a line.
const POINTERS: [&str; 9] = ["D_FILE", "DF_CC", "VARS", "DEST", "E_LINE", "CH_ADD", "X_PTR", "STKBOT", "STKEND"];
const LINE_NUMBERS: [&str; 4] = ["PPC", "E_PPC", "S_TOP", "OLDPPC"];

/// Records `new` in the place of the BASIC that is a given part of the tape.
pub fn record_over(tape: &mut Program, index: usize, new: &Basic) -> Result<()> {
    let part = &tape.parts()[index];
    let (old, block) = part.basic().zip(part.blocks().next()).context("its program is not whole")?;
    ensure!(!part.has_unread_signal(), "a signal that zxrun cannot read goes with its program");
    let replacement = match block.header().filter(|_| !tape.family.is_zx81()) {
        Some(header) => Program::of_lines(&header.name, &new.lines, &new.variables, new.auto_start),
        None => Program::of_image(block.name, &image_with(block.bytes, &old.lines, new)?),
    };
    tape.replace(index..index + 1, replacement);
    Ok(())
}

/// A ZX81 saves its screen and its system variables too, and goes on with them.
fn image_with(image: &[u8], old: &[u8], new: &Basic) -> Result<Vec<u8>> {
    const TOO_ODD: &str = "its system variables are not those of a plain program";
    let (system, rest) = image.split_at_checked(PROGRAM - ORIGIN).context(TOO_ODD)?;
    let mut image = [system, &new.lines, rest.strip_prefix(old).context(TOO_ODD)?].concat();
    let variables = image.len().checked_sub(new.variables.len() + 1).context(TOO_ODD)?;
    image[variables..][..new.variables.len()].copy_from_slice(&new.variables);

    let [old_lines, new_lines] = [old, &new.lines].map(lines);
    let renumbered = Renumbered::new(old_lines.iter().zip(&new_lines).map(|(old, new)| (old.0, new.0)).collect());
    for variable in system_variables(Family::Zx81) {
        let Some(at) = usize::from(variable.address).checked_sub(ORIGIN) else { continue };
        let Some(bytes) = image[at..].first_chunk_mut() else { continue };
        let value = u16::from_le_bytes(*bytes);
        let address = usize::from(value);
        let is_next_line = variable.name == "NXTLIN";
        let moved = if LINE_NUMBERS.contains(&variable.name) {
            renumbered.target(value).into()
        } else if (is_next_line || POINTERS.contains(&variable.name)) && address >= PROGRAM + old.len() {
            address - old.len() + new.lines.len()
        } else if is_next_line && address >= PROGRAM {
            new_lines[old_lines.iter().position(|line| line.1 == address).context(TOO_ODD)?].1
        } else {
            address
        };
        *bytes = (moved as u16).to_le_bytes();
    }
    Ok(image)
}

/// The number and the address of each line.
fn lines(program: &[u8]) -> Vec<(u16, usize)> {
    zx_listing::stored::lines(program).filter_map(|line| Some((line.number?, PROGRAM + line.offset))).collect()
}
