//! The makes of computer, and their names.

use std::fmt;
use std::str::FromStr;

use crate::family::Family;
use crate::spec::{self, Spec};

/// A make of computer, apart from its memory and add-ons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hardware {
    /// A ZX81 for 50 Hz television.
    Zx81,
    /// A ZX81 for 60 Hz television.
    Ts1000,
    /// A Spectrum with 16K or 48K.
    Spectrum48,
    /// A Timex Sinclair 2068.
    Ts2068,
    /// A Spectrum 128, or a grey +2.
    Spectrum128,
}

impl Hardware {
    pub const ALL: [Hardware; 5] =
        [Hardware::Zx81, Hardware::Ts1000, Hardware::Spectrum48, Hardware::Spectrum128, Hardware::Ts2068];

    /// The one whose [`Hardware::name`] this is, in either case.
    pub fn named(name: &str) -> Option<Hardware> {
        Hardware::ALL.into_iter().find(|hardware| hardware.name().eq_ignore_ascii_case(name))
    }

    pub const fn spec(self) -> &'static Spec {
        match self {
            Hardware::Zx81 => &spec::ZX81,
            Hardware::Ts1000 => &spec::TS1000,
            Hardware::Spectrum48 => &spec::SPECTRUM_48,
            Hardware::Ts2068 => &spec::TS2068,
            Hardware::Spectrum128 => &spec::SPECTRUM_128,
        }
    }

    /// The name in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Hardware::Zx81 => "zx81",
            Hardware::Ts1000 => "ts1000",
            Hardware::Spectrum48 => "spectrum48",
            Hardware::Spectrum128 => "spectrum128",
            Hardware::Ts2068 => "ts2068",
        }
    }

    /// Whether it is a ZX81 of either kind.
    pub const fn is_zx81(self) -> bool {
        self.family().is_zx81()
    }

    pub const fn family(self) -> Family {
        match self {
            Hardware::Zx81 | Hardware::Ts1000 => Family::Zx81,
            Hardware::Spectrum48 | Hardware::Spectrum128 => Family::Spectrum,
            Hardware::Ts2068 => Family::Ts2068,
        }
    }
}

impl Family {
    /// The usual computer of the family.
    pub const fn hardware(self) -> Hardware {
        match self {
            Family::Zx81 => Hardware::Zx81,
            Family::Spectrum => Hardware::Spectrum48,
            Family::Ts2068 => Hardware::Ts2068,
        }
    }
}

/// Reads the name of a computer, or of a family, which stands for its usual one.
impl FromStr for Hardware {
    type Err = String;

    fn from_str(name: &str) -> Result<Hardware, String> {
        const FOREIGN: [&str; 8] = ["zx80", "+3", "plus3", "spectrum+3", "+2a", "pentagon", "scorpion", "next"];
        if FOREIGN.iter().any(|foreign| foreign.eq_ignore_ascii_case(name)) {
            return Err(format!(
                "zxrun does not emulate the {name}: choose zx81, ts1000, spectrum, spectrum128 or ts2068"
            ));
        }
        Hardware::named(name).or(name.parse().ok().map(Family::hardware)).ok_or_else(|| {
            format!("no machine is called {name:?}: choose zx81, spectrum or ts2068 (or spectrum128, or ts1000, a ZX81 at 60 Hz)")
        })
    }
}

/// The name in prose.
impl fmt::Display for Hardware {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Hardware::Zx81 => "ZX81",
            Hardware::Ts1000 => "TS1000",
            Hardware::Spectrum48 => "Spectrum",
            Hardware::Spectrum128 => "Spectrum 128",
            Hardware::Ts2068 => "TS2068",
        })
    }
}
