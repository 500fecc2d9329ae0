//! Going forwards.

use std::sync::Arc;

use zx_board::probe::Location;
use zx_machine::{Limit, Site, Stop};

use crate::debugger::Debugger;
use crate::event::Event;
use crate::goal::Goal;
use crate::stretches::is_before_statement;
use crate::stride::{Lookout, Step, Stride, is_at_block_instruction};

/// While it must look at every step, one call of [`Debugger::run`] does no more than this many.
const MOST_SINGLE_STEPS: usize = 2000;

/// How far to go forwards. A breakpoint, a watch or a report ends any of these early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// So many statements, whatever code they call. 0 finishes the one in hand, and so stops a running program.
    Statements(u64),
    /// So many steps. Those by instruction end early where the code returns to BASIC.
    Steps(Step, u64),
    Until(Site),
    UntilAddress(Location),
    Continue,
}

impl Debugger {
    /// Sets what [`Debugger::run`] is to do. A breakpoint on what is next does not stop it again.
    pub fn resume(&mut self, motion: Motion) {
        let machine = self.machine();
        let is_in_code = machine.processor().is_some();
        self.goal = match motion {
            Motion::Statements(count) => self.goal_after_statements(count),
            Motion::Steps(_, 0) => Goal::Here,
            Motion::Steps(step, count) => self.goal_after(step, count),
            Motion::Until(site) => Goal::Until(site),
            Motion::UntilAddress(location) => Goal::Address(location),
            Motion::Continue => Goal::None,
        };
        if is_in_code {
            self.examined_instruction = Some(self.machine().instructions());
        }
    }

    fn goal_after_statements(&self, count: u64) -> Goal {
        let begun = u64::from(!self.machine().is_between_statements());
        Goal::Steps(self.machine().steps().saturating_add(count.saturating_sub(begun)))
    }

    fn goal_after(&self, step: Step, count: u64) -> Goal {
        let machine = self.machine();
        let stride = Stride::new(step, machine, &self.symbols);
        match step {
            Step::Source if stride.ignores_code() => self.goal_after_statements(count),
            Step::Over if stride.ignores_code() && count == 1 => {
                Goal::Next { from: machine.site(), depth: machine.calls().count() }
            }
            _ => {
                let repeats = stride.passes_repeats() && is_at_block_instruction(machine);
                let block = machine.processor().filter(|_| repeats).map(|cpu| cpu.pc);
                Goal::Strides { step, stride, left: count, block }
            }
        }
    }

    /// Goes on with the motion up to `limit`. Returns nothing if the motion is not over: call it again, with a later
    /// time if the machine has reached that.
    pub fn run(&mut self, limit: Limit) -> Option<Event> {
        for _ in 0..MOST_SINGLE_STEPS {
            self.poke_if_loaded();
            self.take_cues();
            if self.verdict.is_some() {
                return None;
            }
            if let Some(event) = self.examine() {
                self.points.count_hit(&event);
                return Some(event);
            }
            if self.history.wants_snapshot_in_code(self.machine()) {
                self.take_snapshot();
            }
            if matches!(self.goal, Goal::Here) {
                return Some(Event::Arrived);
            }
            let stop = self.advance(limit);
            let is_cued = self.take_cues();
            if is_cued && matches!(stop, Stop::Input | Stop::Pause | Stop::Tape) && self.playback.is_some() {
                continue;
            }
            self.end_playback(stop);
            match stop {
                Stop::Steps
                    if self.machine().steps() >= limit.steps && self.examined == Some(self.machine().steps()) => {}
                Stop::Steps | Stop::Breakpoint => continue,
                Stop::Instruction => {
                    let is_hosts = self.machine().instructions() >= limit.instructions
                        || self.cursor.machine.breakpoints_mut().arrival.is_some();
                    let Some(event) = self.examine_code().or(is_hosts.then_some(Event::Arrived)) else { continue };
                    self.points.count_hit(&event);
                    return Some(event);
                }
                Stop::Saved if self.saved.is_empty() => return None,
                Stop::Saved => {}
                Stop::Time if self.needs_examining() || self.is_cut_short(limit, is_cued) => continue,
                Stop::Time => return None,
                _ => self.read_watches(),
            }
            return Some(Event::Machine(stop));
        }
        None
    }

    /// Whether the run has stopped for a snapshot, for POKEs or for a playback, before the host's time is up.
    fn is_cut_short(&self, limit: Limit, is_cued: bool) -> bool {
        let time = self.machine().time();
        time < limit.time && (is_cued || time >= self.alarm)
    }

    fn needs_examining(&self) -> bool {
        is_before_statement(self.machine()) && self.examined != Some(self.machine().steps())
    }

    /// Looks, once, at a point between two statements.
    fn examine(&mut self) -> Option<Event> {
        let steps = self.machine().steps();
        if !self.needs_examining() {
            let is_there =
                is_before_statement(self.machine()) && matches!(self.goal, Goal::Steps(goal) if steps >= goal);
            return is_there.then_some(Event::Arrived);
        }
        self.examined = Some(steps);
        if self.history.wants_snapshot(self.machine()) {
            self.take_snapshot();
        }
        let seen = self.sentry.look(&self.points, &mut self.cursor.machine);
        let new = self.points.read(self.machine(), false);
        let old = std::mem::replace(&mut self.readings, new);
        let watched = self.points.change(&old, &self.readings, self.machine()).or(seen);
        watched.or_else(|| self.points.hit(self.machine())).or_else(|| self.has_arrived().then_some(Event::Arrived))
    }

    /// Looks at a point between two instructions.
    fn examine_code(&mut self) -> Option<Event> {
        let seen = self.sentry.look(&self.points, &mut self.cursor.machine);
        let count = self.machine().instructions();
        if self.examined_instruction.replace(count) == Some(count) {
            return seen;
        }
        let hit = seen.or_else(|| self.points.hit_in_code(self.machine(), &self.symbols));
        hit.or_else(|| self.has_arrived_in_code().then_some(Event::Arrived))
    }

    fn has_arrived(&mut self) -> bool {
        let machine = &self.cursor.machine;
        let site = machine.site();
        let is_shallower = |depth: usize| machine.calls().take(depth).count() < depth;
        match &self.goal {
            Goal::Steps(goal) => machine.steps() >= *goal,
            Goal::Next { depth, .. } if !is_shallower(*depth + 1) => false,
            Goal::Next { from, depth } => {
                site.line != from.line || site.statement <= from.statement.min(1) || is_shallower(*depth)
            }
            Goal::Until(goal) => site == *goal,
            Goal::Strides { step: Step::Instruction, .. } | Goal::Here => true,
            Goal::Strides { stride, .. } => stride.ends_at_statement(machine) && self.count_stride(),
            Goal::Address(_) | Goal::None => false,
        }
    }

    fn has_arrived_in_code(&mut self) -> bool {
        let machine = &self.cursor.machine;
        let Some(cpu) = machine.processor() else { return false };
        match &self.goal {
            Goal::Address(goal) => !cpu.is_halted && goal.meets(Location::new(cpu.pc, machine.board().bank())),
            Goal::Strides { stride, block, .. } => {
                *block != Some(cpu.pc) && stride.ends_at_instruction(machine, &self.symbols) && self.count_stride()
            }
            _ => false,
        }
    }

    /// Returns whether that stride was the last.
    fn count_stride(&mut self) -> bool {
        let Goal::Strides { step, left: left @ 2.., .. } = self.goal else { return true };
        self.goal = self.goal_after(step, left - 1);
        false
    }

    /// The count of steps at which the next point between statements needs examining, and the statements that do.
    fn statement_stops(&self, next_point: u64) -> (u64, Vec<Site>) {
        let mut sites = self.points.sites();
        let is_watching = !self.readings.is_empty() || self.sentry.is_on_duty() || self.record.is_kept();
        let until = match self.goal {
            Goal::Next { .. } | Goal::Strides { .. } => next_point,
            _ if is_watching => next_point,
            Goal::Steps(goal) => goal,
            Goal::Until(site) => {
                sites.push(site);
                u64::MAX
            }
            Goal::Address(_) | Goal::Here | Goal::None => u64::MAX,
        };
        (until.min(self.history.next_snapshot()).max(next_point), sites)
    }

    fn lookout(&mut self) -> Lookout {
        let for_goal = match &self.goal {
            Goal::Address(goal) => {
                Lookout { addresses: Some(Arc::new([goal.address].into_iter().collect())), ..Lookout::default() }
            }
            Goal::Strides { stride, .. } => stride.lookout(self.machine(), &self.symbols),
            _ => Lookout::default(),
        };
        for_goal.and(self.sentry.lookout(&self.points, &mut self.cursor.machine))
    }

    /// Runs to the next point that needs examining.
    fn advance(&mut self, limit: Limit) -> Stop {
        let next_point = self.machine().steps() + u64::from(is_before_statement(self.machine()));
        let (steps, sites) = self.statement_stops(next_point);
        let instructions = self.lookout().post(&mut self.cursor.machine, self.examined_instruction);
        self.cursor.machine.set_breakpoints(&sites, next_point);
        let is_new = !self.is_in_the_past();
        self.alarm = self.history.next_snapshot_time(self.machine()).min(self.next_poke_time());
        let slice = Limit {
            steps: steps.min(limit.steps),
            instructions: instructions.min(limit.instructions),
            time: self.alarm.min(limit.time),
            unseen_until: limit.time,
        };
        // Stopping at the frontier tells a replayed SAVE from a new one.
        let frontier = self.history.frontier;
        let slice = if is_new { self.until_next_cue(slice) } else { self.cursor.towards(frontier, slice) };

        let begun = self.record.before_run(&mut self.cursor.machine, is_new);
        self.cursor.machine.probe_mut().marks = if is_new { self.history.take_marks() } else { None };
        let stop = self.history.replay(&mut self.cursor, slice);
        self.history.return_marks(self.cursor.machine.probe_mut().marks.take());
        self.record.after_run(&mut self.cursor.machine, begun, is_new);

        let saved = self.cursor.machine.take_saved();
        if is_new && self.playback.is_none() {
            self.saved.extend(saved);
        }
        self.history.frontier = frontier.max(self.cursor.moment());
        stop
    }
}
