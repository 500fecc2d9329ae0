//! ZX81 and Spectrum tape files.
//!
//! [`identify`] tells a file's format by its content, and [`read`] turns it into a [`Tape`]: the blocks that a real
//! machine would hear. Reading never fails. What is wrong is in [`Tape::problems`], and the rest is salvaged.

mod archive;
mod block;
mod identify;
mod plus3dos;
mod problem;
mod reel;
mod signal;
mod t81;
mod tap;
mod tape;
mod tzx;
mod wav;
mod zx81;

pub use archive::{Member, unzip, unzip_each};
pub use block::{Block, Header, Kind};
pub use identify::{Format, identify};
pub use problem::Problem;
pub use tape::{Program, Tape};

use reel::Reel;

/// The size of the largest file that is read. It also holds after unzipping, and after unrolling a TZX's loops.
pub const MAX_SIZE: usize = 32 << 20;

const SCREEN_SIZE: usize = 6912;
const SCREEN_ADDRESS: u16 = 16384;

/// Reads a file of a known format. A screen becomes a Bytes header and its data. A zip must go through [`unzip`].
pub fn read(file: &[u8], format: Format) -> Tape {
    let mut reel = Reel::new(matches!(format, Format::P | Format::P81));
    match format {
        _ if file.len() > MAX_SIZE => reel.complain(Problem::too_large("the file is")),
        Format::Tap if file.starts_with(plus3dos::SIGNATURE) => plus3dos::read(file, &mut reel),
        Format::Tap => tap::read(file, &mut reel),
        Format::Tzx => tzx::read(file, &mut reel),
        Format::P => zx81::read_p(file, &mut reel),
        Format::P81 if file.starts_with(t81::SIGNATURE) => t81::read(file, &mut reel),
        Format::P81 => zx81::read_p81(file, &mut reel),
        Format::Scr => read_screen(file, &mut reel),
        Format::Zip => reel.complain(Problem::new("this is a zip archive, not a tape: unzip it first")),
    }
    reel.finish()
}

fn read_screen(file: &[u8], reel: &mut Reel) {
    let Some(screen) = file.get(..SCREEN_SIZE) else {
        return reel.complain(Problem::new(format!("a screen has {SCREEN_SIZE} bytes, and this has {}", file.len())));
    };
    let header = Header {
        kind: Kind::Code,
        name: *b"screen    ",
        length: SCREEN_SIZE as u16,
        parameter1: SCREEN_ADDRESS,
        parameter2: block::UNUSED_PARAMETER,
    };
    reel.add(header.to_block());
    reel.add(Block::framed(block::DATA_FLAG, screen));
}
