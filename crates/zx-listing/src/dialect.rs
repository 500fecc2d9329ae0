//! The families of conventions in which listings are written.

use std::fmt;
use std::str::FromStr;

use zx_model::Family;

/// Whose conventions a listing follows, where the tools disagree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// The plain conventions and nothing else.
    Zxrun,
    Zmakebas,
    Zxtext2p,
    EightyOne,
    Basin,
    Bas2tap,
}

const NAMES: [(&str, Dialect); 6] = [
    ("zxrun", Dialect::Zxrun),
    ("zmakebas", Dialect::Zmakebas),
    ("zxtext2p", Dialect::Zxtext2p),
    ("eightyone", Dialect::EightyOne),
    ("basin", Dialect::Basin),
    ("bas2tap", Dialect::Bas2tap),
];

impl Dialect {
    /// The machine that the tool is for, if it is for only one.
    pub(crate) fn family(self) -> Option<Family> {
        match self {
            Dialect::Zxtext2p => Some(Family::Zx81),
            Dialect::Basin | Dialect::Bas2tap => Some(Family::Spectrum),
            Dialect::Zxrun | Dialect::Zmakebas | Dialect::EightyOne => None,
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, _) = NAMES.iter().find(|(_, dialect)| dialect == self).ok_or(fmt::Error)?;
        out.write_str(name)
    }
}

impl FromStr for Dialect {
    type Err = String;

    fn from_str(name: &str) -> Result<Dialect, String> {
        let found = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|&(_, dialect)| dialect).ok_or_else(|| {
            format!("no dialect is called {name:?}; choose from {}", NAMES.map(|(name, _)| name).join(", "))
        })
    }
}
