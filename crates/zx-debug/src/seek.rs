//! The whole of the history as one stretch, for a slider.

use std::ops::Range;

use crate::debugger::Debugger;
use crate::event::Event;

impl Debugger {
    /// The slider measures time where steps would not do: in machine code, or if no statement has run.
    fn goes_by_time(&self) -> bool {
        self.history.frontier.0 <= self.history.first_step() || self.history.has_run_code()
    }

    /// The history and the present, in T-states or in steps.
    fn stretch(&self) -> (Range<u64>, u64) {
        let (steps, time) = self.history.frontier;
        let machine = self.machine();
        match self.goes_by_time() {
            true => (self.history.first_time()..time, machine.time()),
            false => (self.history.first_step()..steps, machine.steps()),
        }
    }

    /// How far through its history the run stands, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let (all, now) = self.stretch();
        if all.is_empty() {
            1.0
        } else {
            (now.saturating_sub(all.start) as f64 / (all.end - all.start) as f64).min(1.0)
        }
    }

    /// Goes to a place in the history, from 0 to 1. The future is kept.
    pub fn seek(&mut self, progress: f64, is_cancelled: &dyn Fn() -> bool) -> Event {
        let (all, _) = self.stretch();
        let goal = all.start + (progress.clamp(0.0, 1.0) * all.end.saturating_sub(all.start) as f64).round() as u64;
        if !self.goes_by_time() && goal < all.end {
            return self.go_to(goal, Event::Arrived, is_cancelled);
        }
        self.go_to_time(if goal < all.end { goal } else { self.history.frontier.1 })
    }
}
