//! The machines that zxrun models.

use std::fmt;
use std::str::FromStr;

/// A 16K, 50 Hz ZX81, an issue 3 48K Spectrum, or a Timex Sinclair 2068.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Model {
    Zx81,
    Spectrum,
    Ts2068,
}

impl Model {
    pub const ALL: [Model; 3] = [Model::Zx81, Model::Spectrum, Model::Ts2068];

    /// The name in options, listings and JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Model::Zx81 => "zx81",
            Model::Spectrum => "spectrum",
            Model::Ts2068 => "ts2068",
        }
    }

    /// T-states in a second.
    pub const fn hertz(self) -> u64 {
        match self {
            Model::Zx81 => 3_250_000,
            Model::Spectrum => 3_500_000,
            Model::Ts2068 => 3_528_000,
        }
    }

    /// T-states in a television frame.
    pub const fn frame(self) -> u64 {
        match self {
            Model::Zx81 => 64_170,
            Model::Spectrum => 69_888,
            Model::Ts2068 => 58_688,
        }
    }

    pub const fn is_zx81(self) -> bool {
        matches!(self, Model::Zx81)
    }
}

/// The name in prose.
impl fmt::Display for Model {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Model::Zx81 => "ZX81",
            Model::Spectrum => "Spectrum",
            Model::Ts2068 => "TS2068",
        })
    }
}

impl FromStr for Model {
    type Err = String;

    fn from_str(name: &str) -> Result<Model, String> {
        Model::ALL
            .into_iter()
            .find(|model| model.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| format!("no machine is called {name:?}: choose zx81, spectrum or ts2068"))
    }
}
