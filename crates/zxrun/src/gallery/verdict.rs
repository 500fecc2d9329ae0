//! What came of a program's run.

use zx_listing::stored::LAST_LINE;
use zx_machine::{Need, PlaybackEnd, Stop};
use zx_session::Ending;

use super::play::Played;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Verdict {
    Finished,
    Running,
    Waiting,
    Stuck,
    NeedsRom,
    Failed,
    #[default]
    Unreadable,
}

impl Verdict {
    pub const ALL: [Verdict; 7] = {
        use Verdict::*;
        [Finished, Running, Waiting, Stuck, NeedsRom, Failed, Unreadable]
    };

    pub fn name(self) -> &'static str {
        match self {
            Verdict::Finished => "finished",
            Verdict::Running => "running",
            Verdict::Waiting => "waiting",
            Verdict::Stuck => "stuck",
            Verdict::NeedsRom => "needs-rom",
            Verdict::Failed => "failed",
            Verdict::Unreadable => "unreadable",
        }
    }

    pub fn is_trouble(self) -> bool {
        !matches!(self, Verdict::Finished | Verdict::Running | Verdict::Waiting)
    }

    /// With the reason for it in words.
    pub fn of(played: &Played) -> (Verdict, String) {
        let (verdict, words) = match played.ending {
            _ if let Some(need) = need_of(played) => {
                let verdict = if need.is_met_by_rom() { Verdict::NeedsRom } else { Verdict::Failed };
                return (verdict, format!("it {need}"));
            }
            _ if played.session.machine().is_stuck() => {
                (Verdict::Stuck, "its processor has stopped, with interrupts off")
            }
            _ if played.has_stayed_blank => (Verdict::Stuck, "its machine code shows nothing, whatever is pressed"),
            ending @ Ending::Machine(Stop::Report(report)) => {
                let verdict = if ending.status() == 0 { Verdict::Finished } else { Verdict::Failed };
                // The LOAD that begins a run is in no line.
                let place = if report.line <= LAST_LINE { format!(", line {}", report.line) } else { String::new() };
                return (verdict, format!("{} {}{place}", report.code, report.message()));
            }
            Ending::Machine(Stop::Reset) => (Verdict::Finished, "the machine was reset"),
            Ending::Machine(Stop::Played(PlaybackEnd::Finished)) => (Verdict::Finished, "its recording has ended"),
            Ending::Machine(Stop::Time | Stop::Steps) => (Verdict::Running, "when its time was up"),
            Ending::Machine(Stop::Input) => (Verdict::Waiting, "for an answer to INPUT"),
            Ending::Machine(Stop::Pause) => (Verdict::Waiting, "for a key"),
            Ending::Machine(Stop::Tape) => (Verdict::Waiting, "for a tape"),
            ending => return (Verdict::Failed, ending.complaint().unwrap_or_default()),
        };
        (verdict, words.to_owned())
    }
}

/// What the machine lacked, unless the program ran on well enough without it.
pub fn need_of(played: &Played) -> Option<Need> {
    let machine = played.session.machine();
    let has_suffered = played.has_stayed_blank || played.ending != Ending::Machine(Stop::Time) || machine.is_stuck();
    machine.need().filter(|_| has_suffered)
}
