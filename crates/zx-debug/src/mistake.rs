//! Why something typed was not taken.

use std::fmt;

use zx_machine::Refusal;

/// A line for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake(pub String);

impl fmt::Display for Mistake {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Mistake {}

impl From<&str> for Mistake {
    fn from(reason: &str) -> Mistake {
        Mistake(reason.to_owned())
    }
}

impl From<Refusal> for Mistake {
    fn from(refusal: Refusal) -> Mistake {
        Mistake(match refusal {
            Refusal::Syntax(fault) => fault.problem.to_string(),
            Refusal::Report(report) => format!("{} {}", report.code, report.message()),
            Refusal::NoBasic => "that needs BASIC's system variables, which have been overwritten".into(),
            Refusal::StandIn => "that reads the ROM's own bytes: see --rom, or --stand-in-bytes".into(),
            Refusal::Busy => {
                "that cannot be done part of the way through a statement, or does not end: try `step` first".into()
            }
        })
    }
}
