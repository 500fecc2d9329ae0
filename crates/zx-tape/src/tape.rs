//! A tape, and the programs or the picture on it.

use crate::block::{DATA_FLAG, UNUSED_PARAMETER};
use crate::{Block, Header, Kind, Problem, SCREEN_ADDRESS, SCREEN_SIZE, zx81};

/// The blocks that could be read from a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tape {
    /// Whether they are a ZX81's.
    pub is_zx81: bool,
    /// In the order that they play, damaged ones included.
    pub blocks: Vec<Block>,
    /// What was wrong with the file.
    pub problems: Vec<Problem>,
}

/// A BASIC program in its stored form, or as much of it as a damaged tape has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Program<'a> {
    /// The index of its header, or of its ZX81 block.
    pub block: usize,
    /// As recorded: ten bytes padded with spaces, or ZX81 codes with the last one inverted.
    pub name: &'a [u8],
    /// Its lines, as stored.
    pub program: &'a [u8],
    /// Without the end marker.
    pub variables: &'a [u8],
    /// The line at which it starts itself.
    pub auto_start: Option<u16>,
}

impl Tape {
    /// A Spectrum tape of one program. The name is cut or padded to ten bytes.
    pub fn of_program(name: &[u8], program: &[u8], variables: &[u8], auto_start: Option<u16>) -> Tape {
        let data = [program, variables].concat();
        let length = |bytes: &[u8]| u16::try_from(bytes.len()).unwrap_or(u16::MAX);
        let header = Header {
            kind: Kind::Program,
            name: std::array::from_fn(|at| name.get(at).copied().unwrap_or(b' ')),
            length: length(&data),
            parameter1: auto_start.unwrap_or(UNUSED_PARAMETER),
            parameter2: length(program),
        };
        Tape { is_zx81: false, blocks: vec![header.to_block(), Block::framed(DATA_FLAG, &data)], problems: Vec::new() }
    }

    /// The BASIC programs on it, in order.
    pub fn programs(&self) -> Vec<Program<'_>> {
        if self.is_zx81 {
            return self.blocks.iter().enumerate().map(|(index, block)| zx81::program(index, block)).collect();
        }
        self.files()
            .filter(|(_, header, _)| header.kind == Kind::Program)
            .map(|(block, header, data)| {
                let (program, variables) = data.split_at(data.len().min(header.parameter2.into()));
                // LOAD starts the program only if the line's top two bits are clear.
                let auto_start = Some(header.parameter1).filter(|&line| line < 0x4000);
                Program { block, name: &self.blocks[block].bytes[2..12], program, variables, auto_start }
            })
            .collect()
    }

    /// The first screen on a tape that holds no program.
    pub fn picture(&self) -> Option<&[u8; SCREEN_SIZE]> {
        if self.is_zx81 || !self.programs().is_empty() {
            return None;
        }
        let saved = self.files().filter_map(|(_, header, data)| {
            let is_screen = header.parameter1 == SCREEN_ADDRESS || data.len() == SCREEN_SIZE;
            (header.kind == Kind::Code && is_screen).then_some(data)
        });
        let headerless = self.blocks.iter().map(Block::data).filter(|data| data.len() == SCREEN_SIZE);
        saved.chain(headerless).find_map(<[u8]>::first_chunk)
    }

    /// Each Spectrum header that has data after it, with its index.
    fn files(&self) -> impl Iterator<Item = (usize, Header, &[u8])> {
        self.blocks.windows(2).enumerate().filter_map(|(index, pair)| {
            let header = pair[0].header()?;
            Some((index, header, pair[1].promised(header.length)?))
        })
    }
}
