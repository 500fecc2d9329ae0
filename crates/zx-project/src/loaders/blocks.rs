//! A project's parts as the few blocks that a loader takes.

use zx_formats::{Placed, Program};
use zx_model::Computer;

use crate::installing::stored;
use crate::memory_map::{end_of_ram, program_address};
use crate::piece::GRAPHICS_SIZE;

/// A gap of this many bytes loads sooner than another header would.
const LONGEST_GAP: usize = 512;

/// In the order of their banks and addresses, so that a screen comes first.
pub fn blocks(program: &Program, computer: Computer) -> Vec<Placed> {
    let graphics = end_of_ram(computer) - GRAPHICS_SIZE;
    let mut parts = Vec::from_iter(stored(program));
    parts.sort_by_key(|part| (part.bank, part.address));
    let mut blocks: Vec<Placed> = Vec::new();
    for part in parts {
        let start = usize::from(part.address);
        // The zeros that fill a gap must not fall on anything that the machine has set up.
        let is_free =
            |end: usize| end >= program_address(program.family) && start <= graphics && start - end <= LONGEST_GAP;
        match blocks.last_mut() {
            Some(last) if last.bank == part.bank && (last.end() == start || is_free(last.end())) => {
                last.bytes.resize(start - usize::from(last.address), 0);
                last.bytes.extend(&part.bytes);
            }
            _ => blocks.push(part.clone()),
        }
    }
    blocks
}
