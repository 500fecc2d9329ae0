//! A tape as a list that a project can write out, change and record again.

use zx_board::signal::standard::PAUSE_MILLISECONDS;

use super::builder::TapeBuilder;
use super::{p, tzx};
use crate::{Block, Program};

#[derive(Clone, Debug, Default)]
pub struct CueSheet {
    pub is_zx81: bool,
    /// That of the .tzx which the cues make, if they came from one.
    pub version: Option<[u8; 2]>,
    pub cues: Vec<Cue>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cue {
    /// Only a ZX81's block has a name. A Spectrum's bytes include its flag and its checksum.
    Block {
        name: Vec<u8>,
        bytes: Vec<u8>,
        timing: Timing,
    },
    /// In milliseconds.
    Pause(u16),
    /// The length of a pulse, and how many there are.
    Tone([u16; 2]),
    Pulses(Vec<u16>),
    Text(Vec<u8>),
    /// Any other bytes of a .tzx.
    Entry(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timing {
    pub encoding: Encoding,
    /// The silence after the block, in milliseconds.
    pub pause: u16,
}

/// Lengths are in T-states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// As the computer's own SAVE records it.
    Standard,
    /// The pulses of the leader, the two of the sync, those of a 0 and a 1, the leader's count, and the last byte's bits.
    Turbo([u16; 7]),
    /// With no leader: the pulses of a 0 and a 1, and the last byte's bits.
    Pure([u16; 3]),
    /// The tables of a TZX's generalized block.
    Symbols(Vec<u8>),
}

impl Default for Timing {
    fn default() -> Timing {
        Timing { encoding: Encoding::Standard, pause: PAUSE_MILLISECONDS }
    }
}

impl Cue {
    fn of_block(block: Block) -> Cue {
        Cue::Block { name: block.name.into(), bytes: block.bytes.into(), timing: Timing::default() }
    }

    fn is_plain(&self) -> bool {
        matches!(self, Cue::Block { timing, .. } if *timing == Timing::default())
    }
}

impl CueSheet {
    /// The cues of a program that is on tape. Recorded again, they make the same .tzx, .tap or .p as it does.
    pub fn of(tape: &Program) -> CueSheet {
        let is_zx81 = tape.family.is_zx81();
        // A .tzx would have to give it a name.
        if is_zx81 && tape.blocks().any(|block| block.name.is_empty()) {
            let declared = p::write(tape).ok().map(|image| vec![Cue::of_block(Block::unnamed(0, &image))]);
            let cues = declared.unwrap_or_else(|| tape.blocks().map(Cue::of_block).collect());
            return CueSheet { is_zx81, version: None, cues };
        }
        let (version, cues) = tzx::split(&tzx::write(tape), is_zx81);
        CueSheet { is_zx81, version: tape.original.as_ref().map(|_| version), cues }
    }

    /// The same with every block as a cue of its own, even one that its file holds as sound or in pieces. The timings
    /// are then measured, and the file's notes are left out.
    pub fn of_blocks(tape: &Program) -> CueSheet {
        CueSheet::of(&Program { original: None, ..tape.clone() })
    }

    /// The cues of a whole .tzx.
    pub fn cues_in(file: &[u8], is_zx81: bool) -> Option<Vec<Cue>> {
        tzx::has_preamble(file).then(|| tzx::split(file, is_zx81).1)
    }

    pub fn to_tzx(&self) -> Vec<u8> {
        tzx::join(self)
    }

    /// The same without the file's signature and version.
    pub fn entries(&self) -> Vec<u8> {
        self.to_tzx().split_off(tzx::PREAMBLE_SIZE)
    }

    pub fn record(&self) -> Program {
        let mut builder = TapeBuilder::new(self.is_zx81);
        if self.version.is_some() || !self.cues.iter().all(Cue::is_plain) {
            tzx::read(&self.to_tzx(), &mut builder);
            return builder.finish();
        }
        // Offsets are those of a .tap.
        let mut offset = 0;
        for cue in &self.cues {
            let Cue::Block { name, bytes, .. } = cue else { continue };
            if self.is_zx81 {
                p::add_image(&mut builder, offset, name, bytes);
            } else {
                builder.add(Block::unnamed(offset, bytes));
            }
            offset += 2 + bytes.len();
        }
        builder.finish()
    }
}
