//! Going forwards.

use std::sync::Arc;

use zx_machine::{Limit, Machine, Saved, Site, Sounds, Stop, Value};

use crate::expression::operands;
use crate::history::{Change, Cursor, History};
use crate::points::{self, Points, Readings};
use crate::{Input, ListedProgram, Mistake, Profile};

/// While it must look at every step, one call of [`Debugger::run`] does no more than this many.
const MOST_SINGLE_STEPS: usize = 2000;

/// How far to go forwards. A breakpoint, a watch or a report ends any of these early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// This many statements. 0 finishes the one in hand, and so stops a running program.
    Step(u64),
    /// To another line, or back to the start of this one, over any GO SUB.
    Next,
    Finish,
    Until(Site),
    /// This many instructions of machine code. From BASIC, the first goes to the start of the code that the statement
    /// calls; a statement that calls none is one step, and so is the rest of one whose code returns.
    Instructions(u64),
    Continue,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Arrived,
    Breakpoint(u32),
    /// `old` and `new` are in the order of the program's own time, whichever way the debugger was going.
    Watch {
        id: u32,
        old: Option<Value>,
        new: Option<Value>,
    },
    /// The machine has ended, has reached the limit on steps, or needs its host: never [`Stop::Time`].
    /// The motion is kept, so that a host can give an answer or more tape and run on.
    Machine(Stop),
    /// Going backwards, there is no earlier step.
    Start,
    /// A search backwards was cancelled, and nothing has moved.
    Cancelled,
}

#[derive(Clone, Copy)]
enum Goal {
    Steps(u64),
    Next { from: Site, depth: usize },
    Finish { depth: usize },
    Until(Site),
    Instruction { count: u64, steps: u64 },
    None,
}

/// A machine, its history, and its breakpoints and watches.
pub struct Debugger {
    pub(crate) cursor: Cursor,
    pub(crate) history: History,
    pub(crate) points: Points,
    readings: Readings,
    goal: Goal,
    /// The count of steps at the last point between statements that has been looked at.
    pub(crate) examined: Option<u64>,
    /// The count of instructions at the last point in machine code that has been looked at.
    pub(crate) examined_instruction: Option<u64>,
    speed: u32,
    profile: Option<Profile>,
    trace: Option<Vec<(Arc<ListedProgram>, Site)>>,
    /// For those two, the program in memory and its size. It is listed again when the size changes.
    listed: Option<(Arc<ListedProgram>, usize)>,
    saved: Vec<Saved>,
}

impl Debugger {
    /// Takes over a machine that has been started. Its motion is [`Motion::Continue`].
    pub fn new(machine: Machine) -> Debugger {
        Debugger {
            cursor: Cursor::new(machine),
            history: History::default(),
            points: Points::default(),
            readings: Readings::new(),
            goal: Goal::None,
            examined: None,
            examined_instruction: None,
            speed: 1,
            profile: None,
            trace: None,
            listed: None,
            saved: Vec::new(),
        }
    }

    /// As [`Debugger::new`], with no snapshot but the first. It goes forwards faster, and backwards slowly.
    pub fn with_no_history(machine: Machine) -> Debugger {
        let mut debugger = Debugger::new(machine);
        debugger.history.keeps_only_the_start = true;
        debugger
    }

    /// Goes on with a machine that was changed from outside. History starts afresh; points, profile and trace stay.
    pub fn restart(&mut self, machine: Machine) {
        let old = std::mem::replace(self, Debugger::new(machine));
        self.points = old.points;
        self.profile = old.profile;
        self.trace = old.trace;
        self.saved = old.saved;
        // The machine's own speed is not known, so the next one given counts as a change.
        self.speed = 0;
        self.read_watches();
    }

    pub fn machine(&self) -> &Machine {
        &self.cursor.machine
    }

    /// Whether the run has been further than this before, so that going forwards replays the same keys and answers.
    pub fn is_in_the_past(&self) -> bool {
        self.cursor.moment() < self.history.frontier
    }

    /// Gives the machine an input. In the past, a key or an answer replaces the future.
    pub fn input(&mut self, input: Input) {
        match input {
            Input::Speed(factor) if self.is_in_the_past() || std::mem::replace(&mut self.speed, factor) == factor => {}
            Input::Release(_) if self.is_in_the_past() => {}
            // Only LET can be refused.
            _ => drop(self.change(Change::Input(input))),
        }
    }

    /// Does LET with text such as `a(2)=5`. In the past, that replaces the future.
    pub fn assign(&mut self, text: &str) -> Result<(), Mistake> {
        self.change(Change::Assign(operands(self.machine().family(), "LET", text)?))?;
        self.read_watches();
        Ok(())
    }

    /// Changes a byte of memory. In the past, that replaces the future.
    pub fn poke(&mut self, address: u16, value: u8) -> Result<(), Mistake> {
        if !self.machine().board().memory.is_ram(self.machine().board().decode(address)) {
            return Err(Mistake(format!("there is no RAM at {address}")));
        }
        self.change(Change::Poke(address, value))?;
        self.read_watches();
        Ok(())
    }

    fn change(&mut self, change: Change) -> Result<(), Mistake> {
        let was_in_the_past = self.is_in_the_past();
        let is_press = matches!(change, Change::Input(Input::Press(_)));
        // Keys that were down then will now never come up.
        if was_in_the_past && is_press {
            self.history.change(&mut self.cursor, Change::ReleaseAll)?;
        }
        self.history.change(&mut self.cursor, change)?;
        if was_in_the_past && !is_press {
            self.history.change(&mut self.cursor, Change::ReleaseAll)?;
        }
        if was_in_the_past {
            self.speed = 0;
        }
        Ok(())
    }

    /// Changes the machine behind history's back, even in its time, for a run that will never go backwards.
    pub fn overrule(&mut self, change: impl FnOnce(&mut Machine)) {
        change(&mut self.cursor.machine);
        self.history.frontier = self.cursor.moment();
    }

    /// Makes the present the end of history, with no key down.
    pub fn forget_future(&mut self) {
        // Only LET can be refused.
        drop(self.change(Change::ReleaseAll));
    }

    /// What SAVE has written since the last call. A replayed SAVE writes nothing.
    pub fn take_saved(&mut self) -> Vec<Saved> {
        std::mem::take(&mut self.saved)
    }

    pub fn take_sounds(&mut self) -> Sounds {
        self.cursor.machine.take_sounds()
    }

    pub fn start_profile(&mut self) {
        self.profile.get_or_insert_default();
    }

    pub fn profile(&self) -> Option<&Profile> {
        self.profile.as_ref()
    }

    pub fn start_trace(&mut self) {
        self.trace.get_or_insert_default();
    }

    /// The statements begun since the last call, if [`Debugger::start_trace`] has been called. Each comes after the
    /// program that it was in.
    pub fn take_trace(&mut self) -> Vec<(Arc<ListedProgram>, Site)> {
        let mut steps = self.trace.as_mut().map(std::mem::take).unwrap_or_default();
        // A POKE may have changed a line, and left the size as it was.
        let is_current = |(_, size): &&(_, usize)| !steps.is_empty() && *size == self.machine().program().len();
        if let Some((listed, _)) = self.listed.as_ref().filter(is_current) {
            let fresh = Arc::new(ListedProgram::of(self.machine()));
            for (program, _) in steps.iter_mut().filter(|(program, _)| Arc::ptr_eq(program, listed)) {
                *program = fresh.clone();
            }
        }
        steps
    }

    fn listed(&mut self) -> Arc<ListedProgram> {
        let machine = &self.cursor.machine;
        let size = machine.program().len();
        self.listed.take_if(|(_, old)| *old != size);
        self.listed.get_or_insert_with(|| (ListedProgram::of(machine).into(), size)).0.clone()
    }

    pub(crate) fn read_watches(&mut self) {
        self.readings = self.points.read(self.machine());
    }

    /// Sets what [`Debugger::run`] is to do. A breakpoint on the statement that is next does not stop it again.
    pub fn resume(&mut self, motion: Motion) {
        let machine = self.machine();
        let steps = machine.steps();
        let depth = machine.calls().count();
        let is_between = machine.is_between_statements();
        self.goal = match motion {
            Motion::Step(count) => Goal::Steps(steps.saturating_add(count.saturating_sub((!is_between).into()))),
            Motion::Next => Goal::Next { from: machine.site(), depth },
            Motion::Finish => Goal::Finish { depth },
            Motion::Until(site) => Goal::Until(site),
            Motion::Instructions(count) => Goal::Instruction {
                count: machine
                    .instructions()
                    .saturating_add(count.saturating_sub(machine.processor().is_none().into())),
                steps: steps + u64::from(is_between),
            },
            Motion::Continue => Goal::None,
        };
    }

    /// Goes on with the motion up to `limit`. Returns nothing if the motion is not over: call it again, with a later
    /// time if the machine has reached that.
    pub fn run(&mut self, limit: Limit) -> Option<Event> {
        for _ in 0..MOST_SINGLE_STEPS {
            if let Some(event) = self.examine() {
                self.points.count_hit(&event);
                return Some(event);
            }
            if self.history.wants_snapshot_in_code(self.machine()) {
                self.history.take_snapshot(&self.cursor);
            }
            let stop = self.advance(limit);
            match stop {
                Stop::Steps
                    if self.machine().steps() >= limit.steps && self.examined == Some(self.machine().steps()) => {}
                Stop::Steps | Stop::Breakpoint => continue,
                Stop::Instruction => {
                    self.examined_instruction = Some(self.machine().instructions());
                    let changed = self.points.take_change_in_code(&mut self.cursor.machine);
                    if let Some(Event::Watch { id, new, .. }) = &changed
                        && let Some(index) = self.readings.iter().position(|(watch, _)| watch == id)
                    {
                        self.readings[index].1 = new.clone();
                    }
                    let event = changed.or_else(|| self.points.hit_in_code(self.machine())).unwrap_or(Event::Arrived);
                    self.points.count_hit(&event);
                    return Some(event);
                }
                Stop::Saved if self.saved.is_empty() => return None,
                Stop::Saved => {}
                Stop::Time if self.needs_examining() => continue,
                Stop::Time => return None,
                _ => self.read_watches(),
            }
            return Some(Event::Machine(stop));
        }
        None
    }

    fn needs_examining(&self) -> bool {
        self.machine().is_between_statements() && !self.is_in_command() && self.examined != Some(self.machine().steps())
    }

    fn is_in_command(&self) -> bool {
        self.machine().site().line >= 0x8000
    }

    /// Looks, once, at a point between two statements.
    fn examine(&mut self) -> Option<Event> {
        let steps = self.machine().steps();
        let is_between = self.machine().is_between_statements();
        if !self.needs_examining() {
            let is_there =
                is_between && !self.is_in_command() && matches!(self.goal, Goal::Steps(goal) if steps >= goal);
            return is_there.then_some(Event::Arrived);
        }
        self.examined = Some(steps);
        if self.history.wants_snapshot(self.machine()) {
            self.history.take_snapshot(&self.cursor);
        }
        let new = self.points.read(self.machine());
        let watched = points::change(&std::mem::replace(&mut self.readings, new), &self.readings);
        watched.or_else(|| self.points.hit(self.machine())).or_else(|| self.has_arrived().then_some(Event::Arrived))
    }

    fn has_arrived(&mut self) -> bool {
        let machine = &self.cursor.machine;
        let site = machine.site();
        let is_shallower = |depth: usize| machine.calls().take(depth).count() < depth;
        match &mut self.goal {
            Goal::Steps(goal) => machine.steps() >= *goal,
            Goal::Next { depth, .. } if !is_shallower(*depth + 1) => false,
            Goal::Next { from, depth } => {
                site.line != from.line || site.statement <= from.statement.min(1) || is_shallower(*depth)
            }
            Goal::Finish { depth } => is_shallower(*depth),
            Goal::Until(goal) => site == *goal,
            Goal::Instruction { steps, .. } => machine.steps() >= *steps,
            Goal::None => false,
        }
    }

    /// Runs to the next point that needs examining.
    fn advance(&mut self, limit: Limit) -> Stop {
        let steps = self.machine().steps();
        let site = self.machine().site();
        let is_between = self.machine().is_between_statements() && !self.is_in_command();
        let next_point = steps + u64::from(is_between);
        let is_watching = !self.readings.is_empty() || self.profile.is_some() || self.trace.is_some();
        let mut sites = self.points.sites();
        let mut until = match self.goal {
            _ if is_watching => next_point,
            Goal::Next { .. } | Goal::Finish { .. } => next_point,
            Goal::Steps(goal) | Goal::Instruction { steps: goal, .. } => goal,
            Goal::Until(site) => {
                sites.push(site);
                u64::MAX
            }
            Goal::None => u64::MAX,
        };
        let is_new = !self.is_in_the_past();
        let frontier = self.history.frontier;
        until = until.min(self.history.next_snapshot()).max(next_point).min(limit.steps);
        // Stopping at the frontier tells a replayed SAVE from a new one.
        let last = if let Goal::Instruction { count, .. } = self.goal { count } else { u64::MAX };
        let slice = Limit { steps: until, instructions: last.min(limit.instructions), ..limit };
        let slice = if is_new { slice } else { self.cursor.towards(frontier, slice) };
        self.cursor.machine.set_breakpoints(&sites, next_point);
        let breakpoints = self.cursor.machine.breakpoints_mut();
        breakpoints.set_addresses(&self.points.addresses(), self.examined_instruction.map_or(0, |count| count + 1));
        breakpoints.watched = self.points.watched_bytes();
        let is_counted = self.profile.is_some() || self.trace.is_some();
        let program = (is_counted && is_between).then(|| self.listed());
        let stop = self.history.replay(&mut self.cursor, slice);

        let saved = self.cursor.machine.take_saved();
        let has_begun = self.machine().steps() > steps;
        let program = (is_counted && has_begun).then(|| program.unwrap_or_else(|| self.listed()));
        if let Some((trace, program)) = self.trace.as_mut().zip(program.clone()) {
            trace.push((program, site));
        }
        if is_new {
            self.saved.extend(saved);
            if let Some(profile) = &mut self.profile {
                if let Some(program) = &program {
                    profile.begin(program, site);
                }
                profile.spend(self.cursor.machine.time());
            }
        }
        self.history.frontier = frontier.max(self.cursor.moment());
        stop
    }
}
