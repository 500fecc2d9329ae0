//! How a run ended, in the forms that hosts report it.

use zx_machine::{Report, Stop};

use crate::interrupt;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Ending {
    Machine(Stop),
    /// The user closed the window, or left the debugger, before the program had ended.
    Closed,
    Interrupted,
}

impl Ending {
    /// The `end` field of the JSON.
    pub fn name(self) -> &'static str {
        match self {
            Ending::Machine(Stop::Report(_)) => "report",
            Ending::Machine(Stop::Input) => "input",
            Ending::Machine(Stop::Pause) => "pause",
            Ending::Machine(Stop::Steps) => "steps",
            Ending::Machine(Stop::Time) => "frames",
            Ending::Machine(Stop::Tape) => "tape",
            Ending::Machine(Stop::Reset) => "reset",
            Ending::Machine(_) => "unsupported",
            Ending::Closed => "quit",
            Ending::Interrupted => "interrupted",
        }
    }

    pub fn report(self) -> Option<Report> {
        match self {
            Ending::Machine(Stop::Report(report)) => Some(report),
            _ => None,
        }
    }

    pub fn status(self) -> u8 {
        match self {
            Ending::Machine(Stop::Report(report)) => u8::from(!matches!(report.code, '0' | '9')),
            Ending::Machine(Stop::Input | Stop::Pause | Stop::Steps | Stop::Time | Stop::Reset) => 0,
            Ending::Machine(_) => 1,
            Ending::Closed => 0,
            Ending::Interrupted => interrupt::STATUS,
        }
    }

    /// A failure that the machine's screen does not explain.
    pub fn complaint(self) -> Option<String> {
        match self {
            Ending::Machine(Stop::Tape) => Some("the program wants a tape, and found nothing to load".to_owned()),
            Ending::Machine(Stop::Unsupported { address, caller }) => Some(format!(
                "cannot run the machine code at ${address:04X} ({address}), called from ${caller:04X} ({caller})"
            )),
            _ => None,
        }
    }
}
