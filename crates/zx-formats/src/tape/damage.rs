//! Judging a tape's blocks as they come, as LOAD would. One that BASIC passes over may belong to another loader, with
//! a checksum of its own, so it counts as damaged only on other evidence.

use crate::block::{DATA_FLAG, HEADER_FLAG, HEADER_SIZE, parity};
use crate::{Block, Header, Kind, Problem};

const MAX_PROBLEMS: usize = 100;
const WRONG_CHECKSUM: &str = "the checksum is wrong";

/// How a block came to be known.
#[derive(Clone, Copy, PartialEq)]
pub enum Evidence {
    /// The file gives its bytes, for the ROM's timings.
    Stated,
    /// It was found in a recording, with the ROM's timings.
    Heard,
    /// It has timings of its own.
    OwnTimings,
}

/// A block's index and offset.
type Position = (usize, usize);

#[derive(Default)]
pub struct Judge {
    pub problems: Vec<Problem>,
    /// The last block, if it is a sound header.
    awaited: Option<(Header, Position)>,
    /// The last block, if it may be a header whose flag is spoilt, and the length that it would promise.
    suspect: Option<(usize, Position)>,
    /// Whether the last block was damaged, which explains a missing header.
    has_complained: bool,
    has_program: bool,
    /// What is wrong before the first program. It counts if one comes, since no loader can have been meant to read it.
    doubts: Vec<Problem>,
}

impl Judge {
    pub fn complain(&mut self, problem: Problem) {
        match self.problems.len() {
            ..MAX_PROBLEMS => self.problems.push(problem),
            MAX_PROBLEMS => self.problems.push(Problem::new("further problems are not listed")),
            _ => {}
        }
    }

    pub fn awaits_data(&self) -> bool {
        self.awaited.is_some()
    }

    /// The file's damage has been told, and explains a header's missing data.
    pub fn excuse(&mut self) {
        self.awaited = None;
    }

    /// A recording has what sounds like a block after `count` others, and it cannot be read.
    pub fn unread(&mut self, count: usize, offset: usize) {
        let problem = Problem::unread(count, offset, "a block in the recording cannot be read");
        if self.awaited.take().is_some() {
            self.has_complained = true;
            self.complain(problem);
        } else if !self.has_program {
            self.doubts.push(problem);
        }
    }

    /// A program has come, so the doubts about what went before it now count.
    fn note_program(&mut self) {
        self.has_program = true;
        for doubt in std::mem::take(&mut self.doubts) {
            self.complain(doubt);
        }
    }

    /// Judges a ZX81's program. `faults` are what its file has shown to be wrong with it.
    pub fn zx81_program(&mut self, faults: Vec<Problem>) {
        self.note_program();
        for fault in faults {
            self.complain(fault);
        }
    }

    /// Judges a Spectrum's block. `faults` are what its file has shown to be wrong with it.
    pub fn spectrum_block(&mut self, index: usize, block: Block, evidence: Evidence, mut faults: Vec<Problem>) {
        let header = block.header().filter(|_| block.checksum_is_right());
        if header.is_some_and(|header| header.kind == Kind::Program) {
            self.note_program();
        }
        if header.is_some() {
            self.missing_data("the data that this header promises is missing");
        }
        if let Some((length, (index, offset))) = self.suspect.take()
            && block.bytes[0] == DATA_FLAG
            && block.data().len() == length
        {
            self.doubts.retain(|doubt| !doubt.is_loss_among(index..index + 1));
            self.has_complained = true;
            self.complain(Problem::in_block(index, offset, WRONG_CHECKSUM));
        }
        let fault = match self.awaited {
            _ if !faults.is_empty() => None,
            Some((header, _)) => fault_in_data(header, block),
            None => self.fault_in_lone_block(index, block, evidence),
        };
        faults.extend(fault.map(|cause| Problem::in_block(index, block.offset, cause)));
        self.has_complained = !faults.is_empty();
        self.awaited = header.map(|header| (header, (index, block.offset)));
        for fault in faults {
            self.complain(fault);
        }
    }

    /// Complains of the last block, if it is a header that still waits for its data.
    pub fn missing_data(&mut self, cause: &str) {
        if let Some((_, (index, offset))) = self.awaited.take() {
            self.complain(Problem::in_block(index, offset, cause));
        }
    }

    fn fault_in_lone_block(&mut self, index: usize, block: Block, evidence: Evidence) -> Option<String> {
        let flag = block.bytes[0];
        if block.checksum_is_right() {
            let lacks_loader = evidence == Evidence::Heard || (evidence == Evidence::Stated && !self.has_program);
            let is_orphan = flag == DATA_FLAG && lacks_loader && !self.has_complained && is_basic(block.data());
            return is_orphan.then(|| "it is a program whose header is missing".into());
        }
        let is_roms = matches!(flag, HEADER_FLAG | DATA_FLAG);
        if (flag == HEADER_FLAG && block.bytes.len() == HEADER_SIZE) || (is_roms && evidence == Evidence::Heard) {
            return Some(WRONG_CHECKSUM.into());
        }
        if block.bytes.len() == HEADER_SIZE {
            let length = u16::from_le_bytes([block.bytes[12], block.bytes[13]]);
            self.suspect = Some((length.into(), (index, block.offset)));
        }
        if is_roms && evidence == Evidence::Stated && !self.has_program {
            self.doubts.push(Problem::in_block(index, block.offset, WRONG_CHECKSUM));
        }
        None
    }
}

fn fault_in_data(header: Header, block: Block) -> Option<String> {
    if block.bytes[0] != DATA_FLAG {
        return Some(format!("the header before it promises data, but its flag is {}", block.bytes[0]));
    }
    let (promised, present) = (usize::from(header.length), block.data().len());
    match block.bytes.get(..promised + 2) {
        Some(heard) if parity(heard) == 0 => None,
        _ if present == promised => Some(WRONG_CHECKSUM.into()),
        _ => Some(format!("it has {present} bytes of data, but its header promises {promised}")),
    }
}

/// Whether data is lines that each begin with a command, up to its end or its variables.
fn is_basic(mut data: &[u8]) -> bool {
    const ENTER: u8 = 0x0D;
    const FIRST_COMMAND: u8 = 0xCE;
    let mut count = 0;
    while let [..0x40, _, low, high, rest @ ..] = data {
        let Some(([FIRST_COMMAND..=0xFF, .., ENTER], after)) =
            rest.split_at_checked(u16::from_le_bytes([*low, *high]).into())
        else {
            return false;
        };
        data = after;
        count += 1;
    }
    count > 0
}
