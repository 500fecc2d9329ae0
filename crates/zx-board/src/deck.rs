//! The tape deck.

use std::sync::Arc;

use rpds::VectorSync;

/// One block on a tape.
#[derive(Debug)]
#[non_exhaustive]
pub struct Recording {
    /// What a ZX81 sends before the bytes, if that is known.
    pub name: Vec<u8>,
    /// The bytes.
    pub bytes: Vec<u8>,
}

/// A tape, and how far it has played. Clones share the tape.
#[derive(Clone, Default)]
pub struct Deck {
    recordings: VectorSync<Arc<Recording>>,
    position: usize,
}

impl Deck {
    /// Adds a block to the end of the tape.
    pub fn append(&mut self, name: Vec<u8>, bytes: Vec<u8>) {
        self.recordings.push_back_mut(Arc::new(Recording { name, bytes }));
    }

    /// Whether a block has yet to play.
    pub fn has_more(&self) -> bool {
        self.position < self.recordings.len()
    }

    /// Plays the next block at once.
    pub fn take_block(&mut self) -> Option<Arc<Recording>> {
        let recording = self.recordings.get(self.position)?.clone();
        self.position += 1;
        Some(recording)
    }
}
