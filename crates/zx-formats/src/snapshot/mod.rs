//! Snapshots and cartridges. Each holds a board with nothing in its ROM.

mod bytes;
mod dck;
mod losses;
pub mod rzx;
mod sna;
mod state;
mod szx;
mod z80;
mod z81;

pub use losses::losses;
use zx_board::Board;

use crate::format::Format;
use crate::limits::MAX_SNAPSHOT_SIZE;
use crate::problem::Problem;
use crate::program::Program;

/// Tells a format by its content, where that can. A .dck and the first version of .z80 have only their names.
pub fn identify(file: &[u8]) -> Option<Format> {
    let signs = [
        (file.starts_with(szx::SIGNATURE), Format::Szx),
        (z81::is_one(file), Format::Z81),
        (z80::has_long_header(file), Format::Z80),
        (sna::is_one(file), Format::Sna),
    ];
    signs.into_iter().find_map(|(is_so, format)| is_so.then_some(format))
}

pub fn read(file: &[u8], format: Format) -> Result<Program, Problem> {
    read_board(file, format).map(if format == Format::Dck { Program::of_cartridge } else { Program::of_state })
}

/// The board's clock is the snapshot's time in its frame.
pub fn read_board(file: &[u8], format: Format) -> Result<Board, Problem> {
    if format != Format::Z81 && !file.is_empty() && !file.contains(&0) && str::from_utf8(file).is_ok() {
        return Err(Problem::new("this is text, such as an assembler's source, and no snapshot"));
    }
    let board = match format {
        _ if file.len() > MAX_SNAPSHOT_SIZE => {
            Err(Problem::new(format!("it is larger than the limit of {} MiB for a snapshot", MAX_SNAPSHOT_SIZE >> 20)))
        }
        Format::Sna => sna::read(file),
        Format::Z80 => z80::read(file),
        Format::Z81 => z81::read(file),
        Format::Dck => dck::read(file),
        _ => szx::read(file),
    };
    let kind = if format == Format::Dck { "cartridge" } else { "snapshot" };
    board.map_err(|problem| Problem::new(format!("{kind}, {problem}")))
}

/// The tape is left out, and so is any ROM but one that came in a snapshot. [`losses`] names what else is.
pub fn write(board: &Board, format: Format) -> Result<Vec<u8>, Problem> {
    match format {
        Format::Sna => sna::write(board),
        Format::Z80 => Ok(z80::write(board)),
        Format::Szx => Ok(szx::write(board)),
        Format::Z81 => Ok(z81::write(board).into_bytes()),
        Format::Dck => Ok(dck::write(board)),
        _ => Err(Problem::unwritable(format.extension())),
    }
}
