//! One unseen run of a program, and what a watcher would make of it.

use zx_board::Hints;
use zx_listing::encode_answer;
use zx_machine::{Key, Limit, Machine, Need, Stop};

use crate::config::Config;
use crate::files::Chosen;
use crate::open::Ready;

/// How long a program may take to load, beside the time for which it is watched.
const LOADING_SECONDS: u64 = 20 * 60;
/// What a patient watcher types, once the user's own keys and answers are used up.
const KEYS: [Key; 4] = [Key::Char('1'), Key::Enter, Key::Char('y'), Key::Char('n')];
const ANSWERS: [&str; 4] = ["1", "2", "5", "3"];
const ROUNDS: usize = 8;

/// How long a program is watched.
#[derive(Clone, Copy)]
pub struct Watch {
    pub seconds: u64,
    /// The same while it has called no machine code. BASIC costs far less to watch.
    pub basic_seconds: u64,
    pub steps: u64,
    /// It is given keys and answers.
    pub is_played: bool,
    /// The screen is looked at every second, which costs more than a second of BASIC does.
    pub follows_screen: bool,
}

impl Watch {
    pub const GLANCE: Watch =
        Watch { seconds: 10, basic_seconds: 10, steps: u64::MAX, is_played: false, follows_screen: true };
    pub const PATIENT: Watch =
        Watch { seconds: 10, basic_seconds: 600, steps: 50_000, is_played: true, ..Watch::GLANCE };
}

pub struct Outcome {
    pub stop: Stop,
    pub steps: u64,
    pub seconds: u64,
    pub has_crashed: bool,
    pub has_run_code: bool,
    /// The screen was of one colour for the second half of the time, or at an earlier end.
    pub is_blank: bool,
    pub has_printed_128_keyword: bool,
    pub hints: Hints,
    pub need: Option<Need>,
}

impl Outcome {
    /// There is none if the computer cannot be had, or the trial is called off.
    pub fn of(chosen: &Chosen, config: &Config, watch: Watch, is_cancelled: &dyn Fn() -> bool) -> Option<Outcome> {
        let config = Config { loads_at_real_speed: false, allows_stand_in_bytes: true, ..config.clone() };
        let Ready { mut machine, start, .. } = Ready::new(Some(chosen), &config).ok()?;
        let keys = Vec::from_iter(config.keys.iter().copied().chain(KEYS.repeat(ROUNDS)));
        let mut answers = config.answers.iter().map(String::as_str).chain(ANSWERS.repeat(ROUNDS));
        machine.script(if watch.is_played { &keys } else { &[] });
        machine.set_seed(config.seed.unwrap_or(0));
        start.apply(&mut machine);

        let hertz = machine.hertz();
        let watched = |machine: &Machine| (machine.time() - machine.loading_time()) / hertz;
        let mut last_shown = 0;
        let stop = loop {
            if is_cancelled() {
                return None;
            }
            let stop =
                machine.run_without_saving(Limit { time: machine.time() + hertz, steps: watch.steps, ..Limit::NONE });
            if watch.follows_screen && !machine.is_blank() {
                last_shown = watched(&machine);
            }
            let seconds = if machine.has_run_code() { watch.seconds } else { watch.basic_seconds };
            match stop {
                Stop::Time if watched(&machine) < seconds && machine.loading_time() < LOADING_SECONDS * hertz => {}
                Stop::Input if let Some(answer) = answers.next().filter(|_| watch.is_played) => {
                    machine.answer(&encode_answer(machine.family(), answer).unwrap_or_default());
                }
                _ => break stop,
            }
        };
        Some(Outcome {
            stop,
            steps: machine.steps(),
            seconds: watched(&machine),
            has_crashed: has_crashed(&machine, stop),
            has_run_code: machine.has_run_code(),
            is_blank: machine.is_blank() && (stop != Stop::Time || 2 * last_shown <= watched(&machine)),
            has_printed_128_keyword: machine.has_printed_128_keyword(),
            hints: machine.board().hints,
            need: machine.need(),
        })
    }

    /// The code of its report, unless that is an ordinary end.
    pub fn error(&self) -> Option<char> {
        match self.stop {
            Stop::Report(report) => Some(report.code).filter(|code| !matches!(code, '0' | '9')),
            _ => None,
        }
    }

    /// Whether it shows something, and has come to no harm.
    pub fn looks_well(&self) -> bool {
        !self.has_crashed && !self.is_blank && self.error().is_none()
    }

    /// Whether it looks well and has got at least as far as the other, which has failed.
    pub fn does_better_than(&self, failed: &Outcome) -> bool {
        let has_ended = matches!(self.stop, Stop::Report(_));
        self.looks_well() && self.steps >= failed.steps + u64::from(has_ended && !failed.is_blank)
    }

    /// Whether nothing has gone wrong that did not in the other, which was given the same keys.
    pub fn does_no_worse_than(&self, usual: &Outcome) -> bool {
        // Machine code that runs on takes no more steps. If it wants banks, that may be all that it can do.
        let goes_on = usual.stop == Stop::Time && usual.has_run_code && usual.looks_well() && !usual.hints.pages;
        let is_cut_short = matches!(self.stop, Stop::Report(_) | Stop::Reset) && (self.steps < usual.steps || goes_on);
        (!self.has_crashed || usual.has_crashed)
            && (!self.is_blank || usual.is_blank)
            && (self.error().is_none() || usual.error().is_some())
            && !is_cut_short
    }
}

fn has_crashed(machine: &Machine, stop: Stop) -> bool {
    match stop {
        Stop::Reset | Stop::Needs(_) => true,
        // A ZX81 program may well be meant to end so.
        Stop::Tape => !machine.family().is_zx81(),
        Stop::Report(_) if !machine.has_basic() || machine.program().is_empty() => true,
        Stop::Report(report) if machine.family().is_zx81() => report.code == '?',
        Stop::Report(report) => !matches!(report.code, '0' | '9') && machine.has_run_code(),
        _ => false,
    }
}
