//! The .p format, which is a ZX81's image, and the .p81 format, which is images after their names.

use super::builder::{TapeBuilder, cut_short};
use crate::block::Block;
use crate::image::{self, D_FILE, E_LINE, MEMBOT, MEMBOT_END, ORIGIN, PROGRAM, pointer, split_name};
use crate::problem::Problem;
use crate::program::Program;

pub fn read(file: &[u8], builder: &mut TapeBuilder) {
    add_image(builder, 0, &[], file);
}

pub fn read_named(file: &[u8], builder: &mut TapeBuilder) {
    let mut rest = file;
    while let Some((name, bytes)) = split_name(rest) {
        rest = add_image(builder, file.len() - rest.len(), name, bytes);
        if builder.is_full || !image::is_named_image(rest) {
            break;
        }
    }
}

/// Adds the image at the start of `bytes` and returns what follows it: LOAD stops listening at E_LINE.
pub fn add_image<'a>(builder: &mut TapeBuilder, offset: usize, name: &[u8], bytes: &'a [u8]) -> &'a [u8] {
    let is_code = image::starts_in_system_variables(bytes);
    let end = pointer(bytes, E_LINE).filter(|&end| end >= PROGRAM || is_code);
    let (image, rest) = bytes.split_at(end.unwrap_or(0x10000 - ORIGIN).min(bytes.len()));
    let fault = match end {
        Some(end) if image.len() < end => Some(cut_short(image.len(), end)),
        None if image.len() < PROGRAM => Some("it is cut short within the system variables".into()),
        None => Some("the system variable E_LINE, which gives its length, is damaged".into()),
        // Machine code may keep its display anywhere above the program, even past what was saved.
        Some(_) if pointer(image, D_FILE) < Some(PROGRAM) && !is_code => {
            Some("the system variable D_FILE, which marks the end of the program, is damaged".into())
        }
        Some(_) if image::is_guessed(image) => {
            Some("it is from a damaged recording, and some of its bytes are guesses".into())
        }
        Some(_) => None,
    };
    builder.add_judged(Block { offset, name, bytes: image }, fault);
    rest
}

/// Adds a name and the image after it.
pub fn add_recording(builder: &mut TapeBuilder, offset: usize, recording: &[u8]) {
    match split_name(recording) {
        Some((name, image)) => _ = add_image(builder, offset, name, image),
        None => builder.complain_at(offset, "a ZX81 recording has no end to its name"),
    }
}

/// The computer is noted in the calculator's memories, whose bytes mean nothing after LOAD.
pub fn write(program: &Program) -> Result<Vec<u8>, Problem> {
    let blocks = Vec::from_iter(program.blocks());
    let [only] = blocks[..] else {
        return Err(Problem::new(format!("a .p holds one program, not {}: pick one with --program", blocks.len())));
    };
    let mut image = only.bytes.to_vec();
    if let Some(computer) =
        program.computer.filter(|_| !image::starts_in_system_variables(only.bytes) && !image::is_guessed(only.bytes))
        && let Some(memories) = image.get_mut(MEMBOT..MEMBOT_END)
    {
        let mut note = computer.to_note().into_bytes();
        note.resize(memories.len(), 0);
        memories.copy_from_slice(&note);
    }
    Ok(image)
}
