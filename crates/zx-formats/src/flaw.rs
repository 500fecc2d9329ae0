//! Where a block was in a recording, and what was wrong there.

use std::fmt;
use std::ops::Range;

use zx_board::signal::TAPE_HERTZ;

/// How many columns a flaw's wave has.
pub const WAVE_COLUMNS: usize = 768;

/// A time in a recording.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    /// The recording's name, if the tape was put together from several.
    pub source: String,
    pub milliseconds: u64,
}

impl Moment {
    pub(crate) fn new(source: &str, t_states: u64) -> Moment {
        Moment { source: source.to_owned(), milliseconds: milliseconds(t_states) }
    }
}

fn milliseconds(t_states: u64) -> u64 {
    t_states / (TAPE_HERTZ / 1000)
}

/// As minutes and seconds, such as `12:03.45`.
impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let hundredths = self.milliseconds / 10;
        write!(f, "{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)?;
        if self.source.is_empty() { Ok(()) } else { write!(f, " of {}", self.source) }
    }
}

/// A place where a block could not be read for certain.
#[derive(Clone, Debug)]
pub struct Flaw {
    pub start: Moment,
    pub milliseconds: u64,
    /// What it has cost the program, such as `9 bytes are lost, in line 120`.
    pub words: String,
    /// The lowest and highest level of the sound in each column, from -1 to 1. It may be empty.
    pub wave: Vec<[f32; 2]>,
    /// The columns that the flaw itself takes.
    pub columns: Range<usize>,
}

impl Flaw {
    /// How many T-states its wave shows on each side of it.
    pub(crate) fn margin(length: u64) -> u64 {
        (length / 2).max(TAPE_HERTZ / 50)
    }

    /// The samples begin `early` columns into the wave, and each column has `per_column` of them.
    pub(crate) fn new(
        start: Moment,
        length: u64,
        words: String,
        samples: &[f32],
        early: usize,
        per_column: f64,
    ) -> Flaw {
        let peak = samples.iter().fold(f32::MIN_POSITIVE, |peak, sample| peak.max(sample.abs()));
        let column = |column: usize| {
            let first = (column.checked_sub(early)? as f64 * per_column) as usize;
            let own = samples.get(first..=first + per_column as usize)?.iter().map(|sample| sample / peak);
            Some([own.clone().fold(1.0, f32::min), own.fold(-1.0, f32::max)])
        };
        let count = if samples.is_empty() { 0 } else { WAVE_COLUMNS };
        let wave = (0..count).map(|at| column(at).unwrap_or_default()).collect();
        let margin = Flaw::margin(length);
        let side = (margin * WAVE_COLUMNS as u64 / (length + 2 * margin)) as usize;
        Flaw { start, milliseconds: milliseconds(length), words, wave, columns: side - 1..WAVE_COLUMNS - side + 1 }
    }
}

/// How a block came out of a recording.
#[derive(Clone, Debug)]
pub struct Provenance {
    pub start: Moment,
    pub flaws: Vec<Flaw>,
    /// The other copies of it that it was joined with.
    pub copies: Vec<Moment>,
    pub has_joined_channels: bool,
}
