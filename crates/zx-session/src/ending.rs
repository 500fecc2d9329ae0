//! How a run ended, in the forms that hosts report it.

use zx_machine::{Lack, Machine, Need, PlaybackEnd, Report, Stop};

/// What shells report for a command that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

pub(crate) const RECORDING_ENDED: &str = "the recording has ended";

/// How a run ended.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Ending {
    /// The machine could go no further.
    Machine(Stop),
    /// The user closed the window, or left the debugger, before the program had ended.
    Closed,
    /// Ctrl-C, or a signal.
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
            Ending::Machine(Stop::Played(PlaybackEnd::Finished)) => "recording",
            Ending::Machine(Stop::Played(PlaybackEnd::Parted(_))) => "parted",
            Ending::Machine(_) => "unsupported",
            Ending::Closed => "quit",
            Ending::Interrupted => "interrupted",
        }
    }

    /// The report, if the run ended with one.
    pub fn report(self) -> Option<Report> {
        match self {
            Ending::Machine(Stop::Report(report)) => Some(report),
            _ => None,
        }
    }

    /// The command's exit status.
    pub fn status(self) -> u8 {
        match self {
            Ending::Machine(Stop::Report(report)) => u8::from(!matches!(report.code, '0' | '9')),
            Ending::Machine(Stop::Input | Stop::Pause | Stop::Steps | Stop::Time | Stop::Reset) => 0,
            Ending::Machine(Stop::Played(PlaybackEnd::Finished)) => 0,
            Ending::Machine(_) => 1,
            Ending::Closed => 0,
            Ending::Interrupted => INTERRUPTED,
        }
    }

    /// An end that the machine's screen does not explain.
    pub fn complaint(self) -> Option<String> {
        match self {
            Ending::Machine(Stop::Tape) => Some("the program wants a tape, and found nothing to load".to_owned()),
            Ending::Machine(Stop::Played(PlaybackEnd::Finished)) => Some(RECORDING_ENDED.to_owned()),
            Ending::Machine(Stop::Played(PlaybackEnd::Parted(parting))) => Some(parting.to_string()),
            Ending::Machine(Stop::Needs(need @ Need { lack: Lack::RecordedCode | Lack::RecordedByte, .. })) => {
                Some(describe_need(need, None))
            }
            Ending::Machine(Stop::Needs(Need { address, caller, .. })) => Some(format!(
                "cannot run the machine code at ${address:04X} ({address}), called from ${caller:04X} ({caller})"
            )),
            _ => None,
        }
    }

    /// The complaint, or what the machine knows of the cause, which may be worth telling however the run ended.
    pub fn explanation(self, machine: &Machine) -> Option<String> {
        let stuck = || {
            let pc = machine.processor().filter(|_| machine.is_stuck())?.pc;
            Some(format!("the program is stuck at ${pc:04X} ({pc}), with interrupts off"))
        };
        machine.need().map(|need| self.with_need(need, None)).or_else(|| self.complaint()).or_else(stuck)
    }

    /// The need in words, after the place at which a recording has parted for want of it.
    pub(crate) fn with_need(self, need: Need, rom_advice: Option<&str>) -> String {
        match self {
            Ending::Machine(Stop::Played(PlaybackEnd::Parted(parting))) => {
                format!("{parting}; {}", describe_need(need, rom_advice))
            }
            _ => describe_need(need, rom_advice),
        }
    }
}

/// The advice is given only where a ROM would help.
pub(crate) fn describe_need(need: Need, rom_advice: Option<&str>) -> String {
    let takes_stand_in = matches!(need.lack, Lack::AskedByte | Lack::RecordedByte);
    let usual = if takes_stand_in { "see --rom, or --stand-in-bytes" } else { "see --rom" };
    match need.is_met_by_rom() {
        true => format!("the program {need}: {}", rom_advice.unwrap_or(usual)),
        false => format!("the program {need}"),
    }
}

/// What a live run says while it waits for permission to give BASIC a stand-in byte.
pub(crate) fn question(machine: &Machine) -> Option<String> {
    let need = machine.need().filter(|_| machine.is_awaiting_consent())?;
    Some(format!("the program {need}: press a key to go on with stand-in bytes"))
}
