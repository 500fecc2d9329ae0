//! A tape in a journal. The program's own blocks go by their numbers, and any others in full.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use zx_machine::Recording;

use super::packing::{pack, unpack};
use crate::files::Chosen;

/// The most JSON that the other blocks of one file may unpack to.
const MOST_UNPACKED: usize = 512 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Block {
    Own(usize),
    Packed(Arc<str>),
}

pub struct Tapes {
    own: Vec<Arc<Recording>>,
    /// By their addresses, which stay theirs while they are held here. Each is packed only once.
    known: HashMap<usize, (Arc<Recording>, Block)>,
}

fn address(recording: &Arc<Recording>) -> usize {
    Arc::as_ptr(recording).addr()
}

impl Tapes {
    pub fn new(chosen: Option<&Chosen>) -> Tapes {
        let own = Vec::from_iter(chosen.iter().flat_map(|chosen| chosen.item.program.recordings()));
        let known =
            own.iter().enumerate().map(|(number, it)| (address(it), (it.clone(), Block::Own(number)))).collect();
        Tapes { own, known }
    }

    pub fn blocks(&mut self, tape: &[Arc<Recording>]) -> Vec<Block> {
        let block = |recording: &Arc<Recording>| {
            let packed = || Block::Packed(pack(&serde_json::to_vec(recording).unwrap_or_default()).into());
            self.known.entry(address(recording)).or_insert_with(|| (recording.clone(), packed())).1.clone()
        };
        tape.iter().map(block).collect()
    }

    /// `unpacked` counts the bytes that the file has given so far.
    pub fn recordings(&self, blocks: &[Block], unpacked: &mut usize) -> Result<Vec<Arc<Recording>>> {
        let recording = |block: &Block| match block {
            Block::Own(number) => self
                .own
                .get(*number)
                .cloned()
                .with_context(|| format!("the program's tape has no block {}", number + 1)),
            Block::Packed(text) => {
                let json = unpack(text, MOST_UNPACKED - *unpacked)?;
                *unpacked += json.len();
                Ok(serde_json::from_slice(&json)?)
            }
        };
        blocks.iter().map(recording).collect()
    }
}
