//! What a tape command keeps between its steps.

use std::sync::Arc;

use zx_board::signal::Recording;
use zx_syntax::Word;

use crate::memory::{Layout, Text};

pub const HEADER_SIZE: u16 = 17;

/// What one SAVE wrote.
#[derive(Clone, Debug)]
pub struct Saved {
    /// The program's own text, which may not be safe as the name of a file.
    pub name: String,
    /// A header and its data. On the ZX81, one: the image in a .p file.
    pub recordings: Vec<Arc<Recording>>,
}

#[derive(Clone, Default)]
pub struct TapeJob {
    /// What the host has yet to take.
    pub saved: Vec<Saved>,
    /// A header that machine code has saved, and whose data is still to come.
    pub lone_header: Option<Saved>,
    /// Bytes that SAVE has added to the tape.
    pub recorded: usize,
    /// The header in the workspace, and the bytes that it describes; on the ZX81, the name.
    pub header: u16,
    pub data: Text,
    /// The next block has been played at its real speed.
    pub is_sounded: bool,
    /// The command is for the 128's RAM disk, and these are the bytes that it has found there.
    pub is_on_ram_disk: bool,
    pub from_ram_disk: Option<Vec<u8>>,
    /// What to type once the first LOAD is over.
    pub after_loading: Option<Start>,
}

#[derive(Clone, Copy)]
pub enum Start {
    Run,
    GoTo(u16),
}

impl Start {
    pub fn tokens(self, layout: &Layout) -> Vec<u8> {
        let (word, digits) = match self {
            Start::Run => (Word::Run, Vec::new()),
            Start::GoTo(line) => (Word::GoTo, layout.digits(line)),
        };
        word.code(layout.family).into_iter().chain(digits).collect()
    }
}
