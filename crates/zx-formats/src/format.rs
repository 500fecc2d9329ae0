//! The kinds of file, their extensions, and which computers each can hold.

use std::path::Path;

use zx_model::Hardware;

use crate::problem::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Listing,
    /// Spectrum blocks.
    Tap,
    /// One Spectrum file with a +3DOS header.
    Plus3Dos,
    /// Blocks with their timings, for any of the computers.
    Tzx,
    /// One ZX81 program, without its name.
    P,
    /// ZX81 programs with their names.
    P81,
    /// ZX81 programs as EightyOne keeps them.
    T81,
    /// Samples of a tape's sound, as are the next four.
    Wav,
    Aiff,
    Flac,
    Mp3,
    Ogg,
    /// The lengths of a tape's pulses.
    Csw,
    /// Pulses, and data with its timings.
    Pzx,
    /// A Spectrum's screen.
    Scr,
    /// A snapshot of a Spectrum, with no time in the frame. A 48K's PC is on its stack.
    Sna,
    /// A snapshot of a Spectrum or a TS2068, in any of three versions.
    Z80,
    /// A snapshot that holds the whole of a Spectrum or a TS2068.
    Szx,
    /// A snapshot of a ZX81, in EightyOne's text.
    Z81,
    /// A TS2068's cartridge.
    Dck,
    /// A game being played: a snapshot, and what each IN then read.
    Rzx,
    Zip,
    Png,
    WebPage,
    /// A file for these computers that zxrun cannot read, with a phrase for what it is.
    Foreign(&'static str),
}

/// The first extension of each is the one that zxrun gives to a file of its own.
const EXTENSIONS: [(Format, &[&str]); 24] = [
    (Format::Listing, &["bas", "b81", "b82"]),
    (Format::Tap, &["tap"]),
    (Format::Tzx, &["tzx"]),
    (Format::P, &["p", "81"]),
    (Format::P81, &["p81"]),
    (Format::T81, &["t81"]),
    (Format::Pzx, &["pzx"]),
    (Format::Csw, &["csw"]),
    (Format::Wav, &["wav"]),
    (Format::Aiff, &["aiff", "aif", "aifc"]),
    (Format::Flac, &["flac"]),
    (Format::Mp3, &["mp3"]),
    (Format::Ogg, &["ogg", "oga"]),
    (Format::Sna, &["sna"]),
    (Format::Z80, &["z80"]),
    (Format::Szx, &["szx"]),
    (Format::Z81, &["z81"]),
    (Format::Dck, &["dck"]),
    (Format::Rzx, &["rzx"]),
    (Format::Scr, &["scr"]),
    (Format::Zip, &["zip"]),
    (Format::Foreign("a disk or Microdrive image"), &["dsk", "trd", "scl", "fdi", "udi", "mgt", "opd", "d80", "mdr"]),
    (Format::Foreign("a ZX80 program"), &["o", "80"]),
    (Format::Foreign("sound that is no WAV, AIFF, FLAC, MP3 or Vorbis"), &["m4a", "aac", "opus", "wma"]),
];

impl Format {
    /// The format that a file's extension claims, in either case. Only the names of programs and tapes claim one.
    pub fn of_name(path: impl AsRef<Path>) -> Option<Format> {
        let own = path.as_ref().extension()?;
        let claims = |extensions: &[&str]| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension));
        EXTENSIONS.iter().find(|(_, extensions)| claims(extensions)).map(|&(format, _)| format)
    }

    /// The extensions of all the formats that can be read.
    pub fn readable_extensions() -> Vec<&'static str> {
        let readable = EXTENSIONS.iter().filter(|(format, _)| !matches!(format, Format::Foreign(_)));
        readable.flat_map(|(_, extensions)| extensions.iter().copied()).collect()
    }

    pub fn extension(self) -> &'static str {
        EXTENSIONS.iter().find(|&&(format, _)| format == self).map_or("", |(_, extensions)| extensions[0])
    }

    /// Whether it is read as a tape. A screen is, since it is loaded from one.
    pub fn is_tape(self) -> bool {
        use Format::*;
        matches!(self, Tap | Plus3Dos | Tzx | P | P81 | T81 | Csw | Pzx | Scr) || self.is_sound()
    }

    /// Whether it holds the samples of a recording.
    pub fn is_sound(self) -> bool {
        matches!(self, Format::Wav | Format::Aiff | Format::Flac | Format::Mp3 | Format::Ogg)
    }

    /// Whether it holds a board. A cartridge does, as a TS2068 that is about to be switched on.
    pub fn is_snapshot(self) -> bool {
        matches!(self, Format::Sna | Format::Z80 | Format::Szx | Format::Z81 | Format::Dck)
    }

    /// The snapshot format that holds all of a computer's state.
    pub fn best_snapshot(hardware: Hardware) -> Format {
        if hardware.is_zx81() { Format::Z81 } else { Format::Szx }
    }

    /// Fails if a program for this computer cannot be written in this format.
    pub fn check(self, hardware: Hardware) -> Result<(), Problem> {
        let holds_snapshot = match hardware {
            Hardware::Zx81 | Hardware::Ts1000 => self == Format::Z81,
            Hardware::Spectrum48 | Hardware::Spectrum128 => matches!(self, Format::Sna | Format::Z80 | Format::Szx),
            Hardware::Ts2068 => matches!(self, Format::Z80 | Format::Szx | Format::Dck),
        };
        let cause = match self {
            Format::Tap if hardware.is_zx81() => "a .tap cannot hold a ZX81 program: write a .p or .tzx".to_owned(),
            Format::P if !hardware.is_zx81() => {
                "a .p holds only a ZX81 program: write a .tap or .tzx, or see --machine".to_owned()
            }
            Format::Dck if !holds_snapshot => {
                format!("a .dck is a cartridge for the TS2068, and this is for the {hardware}: see --machine")
            }
            _ if self.is_snapshot() && !holds_snapshot => {
                let best = Format::best_snapshot(hardware);
                format!("a .{} cannot hold a {hardware}: write a .{}", self.extension(), best.extension())
            }
            _ => return Ok(()),
        };
        Err(Problem::new(cause))
    }
}
