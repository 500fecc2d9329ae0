//! Writing a program that came from a .tzx as the same bytes, notes and all.

use super::hardware;
use super::parse::{self, Content, Entry, PREAMBLE_SIZE};
use super::read::read;
use crate::program::{Original, Program};
use crate::tape::builder::TapeBuilder;

/// There is no file if the program did not come from a .tzx, has changed, or cannot be cut out of it.
pub fn write(program: &Program) -> Option<Vec<u8>> {
    let Original { file, first_block, excerpt } = program.original.as_ref()?;
    let Some(excerpt) = excerpt else { return Some(redeclared(file, program)) };
    let is_jump = |entry: Entry| matches!(entry.content, Content::Jump(_) | Content::Call(_));
    if excerpt.is_empty() || parse::entries(file, PREAMBLE_SIZE).any(is_jump) {
        return None;
    }
    let cut = [&file[..*first_block], &file[excerpt.clone()]].concat();
    has_blocks_of(&cut, program).then(|| redeclared(&cut, program))
}

/// One entry may hold several blocks, or a loop may run across the cut.
fn has_blocks_of(file: &[u8], program: &Program) -> bool {
    let mut builder = TapeBuilder::new(false);
    read(file, &mut builder);
    builder.finish().blocks().map(|block| block.bytes).eq(program.blocks().map(|block| block.bytes))
}

fn redeclared(original: &[u8], program: &Program) -> Vec<u8> {
    let entries: Vec<Entry> = parse::entries(original, PREAMBLE_SIZE).collect();
    let declared = hardware::read(&entries, program.family.is_zx81());
    let mut file = original[..PREAMBLE_SIZE].to_vec();
    if let Some(computer) = program.computer.filter(|&computer| declared != Some(computer)) {
        hardware::write(&mut file, computer, true);
    }
    file.extend(&original[PREAMBLE_SIZE..]);
    file
}
