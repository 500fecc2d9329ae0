//! Snapshots and cartridges. Reading one gives a [`Board`] with nothing in its ROM, and writing one takes a board.

mod bytes;
mod dck;
mod losses;
mod parts;
mod sna;
mod szx;
mod z80;
mod z81;

pub use bytes::Problem;
pub use losses::losses;
use zx_board::Board;
use zx_model::Hardware;

/// The size of the largest file that is read. Real ones are under a tenth of it.
pub const MAX_SIZE: usize = 4 << 20;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A Spectrum, with no time in the frame. A 48K's PC is on its stack.
    Sna,
    /// A Spectrum or a TS2068, in any of three versions.
    Z80,
    /// A Spectrum or a TS2068, whole.
    Szx,
    /// A ZX81, in EightyOne's text.
    Z81,
    /// A TS2068's cartridge. It is only read, as a machine at power-on.
    Dck,
}

impl Format {
    const ALL: [Format; 5] = [Format::Sna, Format::Z80, Format::Szx, Format::Z81, Format::Dck];

    /// In lower case, with no dot.
    pub fn extension(self) -> &'static str {
        match self {
            Format::Sna => "sna",
            Format::Z80 => "z80",
            Format::Szx => "szx",
            Format::Z81 => "z81",
            Format::Dck => "dck",
        }
    }

    /// The one that has an extension, in any case.
    pub fn of_extension(extension: &str) -> Option<Format> {
        Format::ALL.into_iter().find(|format| format.extension().eq_ignore_ascii_case(extension))
    }

    /// One that holds all of a computer's state.
    pub fn best_for(hardware: Hardware) -> Format {
        if hardware.is_zx81() { Format::Z81 } else { Format::Szx }
    }

    /// Fails unless a computer can be written in it.
    pub fn check(self, hardware: Hardware) -> Result<(), Problem> {
        let holds = match self {
            Format::Sna => matches!(hardware, Hardware::Spectrum48 | Hardware::Spectrum128),
            Format::Z80 | Format::Szx => !hardware.is_zx81(),
            Format::Z81 => hardware.is_zx81(),
            Format::Dck => false,
        };
        let (own, best) = (self.extension(), Format::best_for(hardware).extension());
        holds.then_some(()).ok_or_else(|| Problem::new(format!("a .{own} cannot hold a {hardware}: write a .{best}")))
    }
}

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

/// The board's clock is the snapshot's time in its frame.
pub fn read(file: &[u8], format: Format) -> Result<Board, Problem> {
    match format {
        _ if file.len() > MAX_SIZE => {
            Err(Problem::new(format!("it is larger than the limit of {} MiB for a snapshot", MAX_SIZE >> 20)))
        }
        Format::Sna => sna::read(file),
        Format::Z80 => z80::read(file),
        Format::Szx => szx::read(file),
        Format::Z81 => z81::read(file),
        Format::Dck => dck::read(file),
    }
}

/// The tape is left out, and so is any ROM but one that came in a snapshot. [`losses`] names what else is.
pub fn write(board: &Board, format: Format) -> Result<Vec<u8>, Problem> {
    format.check(board.computer().hardware)?;
    match format {
        Format::Sna => sna::write(board),
        Format::Z80 => Ok(z80::write(board)),
        Format::Szx | Format::Dck => Ok(szx::write(board)),
        Format::Z81 => Ok(z81::write(board).into_bytes()),
    }
}
