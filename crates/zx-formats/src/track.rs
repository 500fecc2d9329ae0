//! A stretch of a tape's signal.

use std::sync::Arc;

use zx_board::signal::{Place, Recording, Segment, standard};

use crate::block::Block;
use crate::flaw::Provenance;

/// A stretch of signal, which is a block if its recording has bytes.
#[derive(Clone, Debug)]
pub struct Track {
    /// Where a block starts in the file that it was read from.
    pub offset: usize,
    pub recording: Arc<Recording>,
    /// Whether it is a block whose timings the ROM's loader takes.
    pub is_plain: bool,
    /// How a block came out of a recording, if it did.
    pub provenance: Option<Arc<Provenance>>,
}

/// The memory that a signal takes, as a count of pulses.
pub fn room_for(signal: &[Segment]) -> usize {
    let room =
        |segment: &Segment| size_of::<Segment>() / 4 + if let Segment::Pulses(own) = segment { own.len() } else { 0 };
    signal.iter().map(room).sum()
}

impl Track {
    /// A block as the ROM would save it.
    pub fn saved(block: Block, is_zx81: bool) -> Track {
        let recording = match is_zx81 {
            true => Recording::of_zx81(block.name.to_vec(), block.bytes.into()),
            false => Recording::of_spectrum(block.bytes.into(), standard::PAUSE_MILLISECONDS),
        };
        Track { offset: block.offset, recording: recording.into(), is_plain: true, provenance: None }
    }

    pub fn block(&self) -> Option<Block<'_>> {
        Some(Block { offset: self.offset, name: &self.recording.name, bytes: self.recording.bytes.as_ref()? })
    }

    /// Whether it is more than noise, and yet no block.
    pub fn is_unread(&self) -> bool {
        self.block().is_none() && !self.is_noise()
    }

    pub fn is_noise(&self) -> bool {
        const FEWEST_PULSES: usize = 1000;
        let mut place = Place::default();
        let mut stretches = std::iter::from_fn(|| place.advance(&self.recording.signal));
        self.recording.is_silent() || (self.recording.bytes.is_none() && stretches.nth(FEWEST_PULSES).is_none())
    }
}
