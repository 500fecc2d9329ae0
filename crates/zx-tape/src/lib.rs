//! ZX81 and Spectrum tape files.
//!
//! [`identify`] tells a file's format by its content, and [`read`] turns it into a [`Tape`]: the blocks that a real
//! machine would hear. Reading never fails. What is wrong is in [`Tape::problems`], and the rest is salvaged.

mod archive;
mod block;
mod builder;
mod identify;
mod plus3dos;
mod problem;
mod signal;
mod t81;
mod tap;
mod tape;
mod tzx;
mod wav;
mod zx81;

pub use archive::{Member, unzip, unzip_each};
pub use block::{Block, Header, Kind};
use builder::TapeBuilder;
pub use identify::{Format, identify};
pub use problem::Problem;
pub use tape::{Program, Tape};

/// The size of the largest file that is read. It also holds after unzipping, and after unrolling a TZX's loops.
pub const MAX_SIZE: usize = 32 << 20;

const SCREEN_SIZE: usize = 6912;
const SCREEN_ADDRESS: u16 = 16384;

/// Reads a file of a known format. A screen becomes a Bytes header and its data. A zip must go through [`unzip`].
pub fn read(file: &[u8], format: Format) -> Tape {
    let mut builder = TapeBuilder::new(matches!(format, Format::P | Format::P81));
    match format {
        _ if file.len() > MAX_SIZE => builder.complain(Problem::too_large("the file is")),
        Format::Tap if file.starts_with(plus3dos::SIGNATURE) => plus3dos::read(file, &mut builder),
        Format::Tap => tap::read(file, &mut builder),
        Format::Tzx => tzx::read(file, &mut builder),
        Format::P => zx81::read_p(file, &mut builder),
        Format::P81 if file.starts_with(t81::SIGNATURE) => t81::read(file, &mut builder),
        Format::P81 => zx81::read_p81(file, &mut builder),
        Format::Scr => read_screen(file, &mut builder),
        Format::Zip => builder.complain(Problem::new("this is a zip archive, not a tape: unzip it first")),
    }
    builder.finish()
}

fn read_screen(file: &[u8], builder: &mut TapeBuilder) {
    let Some(screen) = file.get(..SCREEN_SIZE) else {
        return builder
            .complain(Problem::new(format!("a screen has {SCREEN_SIZE} bytes, and this has {}", file.len())));
    };
    let header = Header {
        kind: Kind::Code,
        name: *b"screen    ",
        length: SCREEN_SIZE as u16,
        parameter1: SCREEN_ADDRESS,
        parameter2: block::UNUSED_PARAMETER,
    };
    builder.add(header.to_block());
    builder.add(Block::framed(block::DATA_FLAG, screen));
}
