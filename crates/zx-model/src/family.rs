//! The three dialects of Sinclair BASIC.

use std::fmt;
use std::str::FromStr;

/// The computers that share a dialect of BASIC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// The ZX81 and the TS1000.
    Zx81,
    /// The 16K, 48K and 128K ZX Spectrum.
    Spectrum,
    /// The Timex Sinclair 2068.
    Ts2068,
}

impl Family {
    pub const ALL: [Family; 3] = [Family::Zx81, Family::Spectrum, Family::Ts2068];

    /// The name in options, listings and JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Family::Zx81 => "zx81",
            Family::Spectrum => "spectrum",
            Family::Ts2068 => "ts2068",
        }
    }

    /// Whether it is the ZX81, from which the other two differ far more than from each other.
    #[inline]
    pub const fn is_zx81(self) -> bool {
        match self {
            Family::Zx81 => true,
            Family::Spectrum | Family::Ts2068 => false,
        }
    }
}

/// The name in prose.
impl fmt::Display for Family {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Family::Zx81 => "ZX81",
            Family::Spectrum => "Spectrum",
            Family::Ts2068 => "TS2068",
        })
    }
}

impl FromStr for Family {
    type Err = String;

    fn from_str(name: &str) -> Result<Family, String> {
        Family::ALL
            .into_iter()
            .find(|family| family.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| format!("no machine is called {name:?}: choose zx81, spectrum or ts2068"))
    }
}
