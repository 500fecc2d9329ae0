//! Giving a run the inputs of another, each at its moment, and seeing whether it keeps to that one.

use std::collections::VecDeque;

use zx_machine::{Limit, Stop};

use crate::check::Check;
use crate::debugger::Debugger;
use crate::history::{Change, Moment};

pub(crate) struct Playback {
    to_come: VecDeque<(Moment, Change)>,
    /// The program has been changed since, so that only its screen can be expected to agree.
    compares_only_screen: bool,
    /// The recording ends with the program's own end, which may come in no time after an earlier stop.
    awaits_end: bool,
    /// The time of the last check that it passed.
    agreed: u64,
    has_parted: bool,
}

/// What there is to tell of a playback.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It has come to its end, and has agreed all the way.
    Kept,
    Parted(Parting),
    /// It has come to its end after it had parted, or another's input has cut it short.
    Over,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parting {
    /// The machine's time when it last agreed, and when it was seen not to.
    pub times: (u64, u64),
    /// The statement or the address that it was then at.
    pub place: String,
    pub difference: Difference,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    Screen,
    Memory,
    /// It has done other statements, or taken another time over them.
    Pace,
    /// It can go no further, where the recording goes on.
    Ending,
}

impl Debugger {
    /// Makes these changes as the run comes to their moments. Any other change ends that.
    pub fn play_back(&mut self, log: Vec<(Moment, Change)>, compares_only_screen: bool, awaits_end: bool) {
        let agreed = self.machine().time();
        let to_come = log.into();
        self.playback = Some(Playback { to_come, compares_only_screen, awaits_end, agreed, has_parted: false });
    }

    pub fn is_playing_back(&self) -> bool {
        self.playback.is_some()
    }

    pub fn take_verdict(&mut self) -> Option<Verdict> {
        self.verdict.take()
    }

    fn next_cue(&self) -> Option<Moment> {
        let playback = self.playback.as_ref().filter(|_| !self.is_in_the_past())?;
        let ((steps, time), _) = playback.to_come.front()?;
        // A changed program is given a second more for that.
        let is_end = playback.awaits_end && playback.to_come.len() == 1;
        Some((*steps, time.saturating_add(if is_end { self.machine().hertz() } else { 0 })))
    }

    /// `limit`, cut so that the run stops for the next change.
    pub(crate) fn until_next_cue(&self, limit: Limit) -> Limit {
        self.next_cue().map_or(limit, |moment| self.cursor.towards_time(moment, limit))
    }

    /// Makes the changes that are due, and tells whether there were any.
    pub(crate) fn take_cues(&mut self) -> bool {
        let before = self.cursor.applied;
        while self.next_cue().is_some_and(|moment| self.cursor.has_reached(moment)) {
            self.take_cue(false);
        }
        self.cursor.applied > before
    }

    fn take_cue(&mut self, has_ended: bool) {
        let Some(playback) = &mut self.playback else { return };
        if let Some((moment, mut change)) = playback.to_come.pop_front() {
            if let Change::Check(recorded) = &mut change {
                let own = Check::of(&self.cursor.machine);
                let difference = match std::mem::replace(recorded, own) {
                    recorded if recorded.screen != own.screen => Some(Difference::Screen),
                    _ if playback.compares_only_screen => None,
                    recorded if recorded.memory != own.memory => Some(Difference::Memory),
                    _ => (moment != self.cursor.moment()).then_some(Difference::Pace),
                };
                match difference {
                    Some(difference) => self.part(if has_ended { Difference::Ending } else { difference }),
                    None => playback.agreed = self.cursor.machine.time(),
                }
            }
            // A LET that is refused leaves a difference for the next check to find.
            let _ = self.history.change(&mut self.cursor, change);
        }
        if let Some(over) = self.playback.take_if(|playback| playback.to_come.is_empty()) {
            self.verdict.get_or_insert(if over.has_parted { Verdict::Over } else { Verdict::Kept });
        }
    }

    /// The machine has stopped by itself, so no later moment will come. It may still be as the recording ends.
    pub(crate) fn end_playback(&mut self, stop: Stop) {
        let is_hosts = matches!(stop, Stop::Time | Stop::Steps | Stop::Saved | Stop::Breakpoint | Stop::Instruction);
        while self.next_cue().is_some() && !is_hosts {
            if let Some(Playback { to_come, .. }) = &mut self.playback {
                to_come.drain(..to_come.len() - 1);
            }
            self.take_cue(true);
        }
    }

    fn part(&mut self, difference: Difference) {
        let machine = &self.cursor.machine;
        if let Some(playback) = self.playback.as_mut().filter(|playback| !playback.has_parted) {
            playback.has_parted = true;
            let place = match machine.processor() {
                Some(cpu) if machine.is_in_programs_code() => format!("${:04X}, in machine code", cpu.pc),
                _ => format!("line {}", machine.site()),
            };
            let times = (playback.agreed, machine.time());
            self.verdict = Some(Verdict::Parted(Parting { times, place, difference }));
        }
    }
}
