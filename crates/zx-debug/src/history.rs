//! The past of a run: its inputs, and snapshots to replay them from.

use std::sync::Arc;

use zx_board::probe::{Location, Marks};
use zx_machine::{Key, Limit, Machine, Recording, Refusal, Stop};

use crate::check::Check;
use crate::expression::Register;

/// Steps between snapshots. Replaying so many takes a few milliseconds at most.
const SPACING: u64 = 20_000;
/// Instructions between snapshots, as nearly as the ends of statements allow.
const CODE_SPACING: u64 = 1_000_000;
/// Seconds between snapshots within machine code, where no statement may ever end.
const TIME_SPACING: u64 = 1;
/// A live run stops after each frame. A script is made to stop for a snapshot after this many seconds.
const LONGEST_RUN: u64 = 3;
/// With its marks, a snapshot takes about 90 KiB, and up to 190 on a 128. Past this many, every other one in the older half goes.
const MOST_SNAPSHOTS: usize = 1200;
/// Emulated seconds between the chances to cancel a replay.
const SLICE_SECONDS: u64 = 10;

/// Anything that reaches the machine from outside.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Press(Key),
    Release(Key),
    /// One more key: for the script in a scripted run, and otherwise a press and a release.
    Tap(Key),
    /// Character codes for INPUT, without the ENTER.
    Answer(Vec<u8>),
    Speed(u32),
    /// Blocks join the end of the tape.
    Tape(Vec<Arc<Recording>>),
    /// The tape is wound to the start of a block.
    Wind(usize),
    Codes(Vec<u8>),
}

/// An entry in the log of a run.
#[derive(Clone)]
pub enum Change {
    Input(Input),
    ReleaseAll,
    Assign(Vec<u8>),
    Poke(Location, u8),
    Register(Register, u16),
    /// This changes nothing. It says how the machine stood.
    Check(Check),
}

impl Change {
    pub(crate) fn apply(&self, machine: &mut Machine) -> Result<(), Refusal> {
        match self {
            Change::Input(Input::Press(key)) => machine.press(*key),
            Change::Input(Input::Release(key)) => machine.release(*key),
            Change::Input(Input::Tap(key)) => machine.tap(*key),
            Change::Input(Input::Answer(codes)) => machine.answer(codes),
            Change::Input(Input::Codes(codes)) => machine.type_codes(codes),
            Change::Input(Input::Speed(factor)) => machine.set_speed(*factor),
            Change::Input(Input::Tape(blocks)) => machine.deck_mut().extend(blocks.iter().cloned()),
            Change::Input(Input::Wind(block)) => machine.deck_mut().wind_to(*block),
            Change::Check(_) => {}
            Change::Poke(at, value) => machine.poke_at(*at, *value),
            Change::Register(register, value) => machine.change_processor(|cpu| register.write(cpu, *value)),
            Change::ReleaseAll => machine.release_all(),
            Change::Assign(tokens) => return machine.assign(tokens),
        }
        Ok(())
    }
}

/// Steps and time, in which order moments sort.
pub type Moment = (u64, u64);

/// A machine at some point of its history.
#[derive(Clone)]
pub(crate) struct Cursor {
    pub machine: Machine,
    /// How many of the logged changes it has had.
    pub applied: usize,
}

impl Cursor {
    pub fn new(machine: Machine) -> Cursor {
        Cursor { machine, applied: 0 }
    }

    pub fn moment(&self) -> Moment {
        (self.machine.steps(), self.machine.time())
    }

    /// `limit`, cut so that a run gets nearer to a later moment and does not pass it.
    pub fn towards(&self, (steps, time): Moment, limit: Limit) -> Limit {
        let (steps, time) = match self.moment() {
            // Steps that take no time are still to come, and a machine whose time is up would begin none.
            (done, now) if done < steps && now >= time => (done + 1, now + 1),
            (done, _) if done < steps => (steps, time),
            _ => (u64::MAX, time),
        };
        Limit { steps: steps.min(limit.steps), time: time.min(limit.time), ..limit }
    }

    /// Whether it has come to a moment of another run. Should the two have parted, only the time counts.
    pub fn has_reached(&self, (steps, time): Moment) -> bool {
        (self.machine.time(), self.machine.steps()) >= (time, steps)
    }

    /// As [`Cursor::towards`], for such a moment.
    pub fn towards_time(&self, (steps, time): Moment, limit: Limit) -> Limit {
        self.towards((if self.machine.time() < time { 0 } else { steps }, time), limit)
    }
}

#[derive(Default)]
pub(crate) struct History {
    /// With only the first snapshot, going backwards replays the whole run.
    pub keeps_only_the_start: bool,
    /// Each snapshot stands between two statements, or in machine code.
    snapshots: Vec<Cursor>,
    /// What was written after each of them, and before the next. After a change in the past, there may be more.
    marks: Vec<Option<Box<Marks>>>,
    pub log: Vec<(Moment, Change)>,
    /// Where the statement began that was running when a state was last saved.
    pub statement_start: Option<Cursor>,
    /// The furthest that the run has been. What it does before there, it has done before.
    pub frontier: Moment,
}

impl History {
    pub fn of_log(log: Vec<(Moment, Change)>) -> History {
        History { log, ..History::default() }
    }

    /// Changes the machine now, which makes any later history untrue.
    pub fn change(&mut self, cursor: &mut Cursor, change: Change) -> Result<(), Refusal> {
        change.apply(&mut cursor.machine)?;
        let now = cursor.moment();
        self.log.truncate(cursor.applied);
        self.snapshots.truncate(self.snapshots.partition_point(|snapshot| snapshot.moment() <= now));
        self.marks.truncate(self.snapshots.len());
        self.frontier = now;
        self.statement_start.take_if(|start| start.moment() >= now);
        self.log.push((now, change));
        cursor.applied += 1;
        Ok(())
    }

    /// Runs as [`Machine::run`] does, making the logged changes on the way.
    pub fn replay(&self, cursor: &mut Cursor, limit: Limit) -> Stop {
        loop {
            self.catch_up(cursor);
            let slice = self.log.get(cursor.applied).map_or(limit, |&(next, _)| cursor.towards(next, limit));
            let stop = cursor.machine.run(slice);
            let is_changed = self.catch_up(cursor);
            let (steps, time) = cursor.moment();
            let goes_on = match stop {
                Stop::Time => (is_changed || time >= slice.time) && time < limit.time,
                Stop::Steps => steps < limit.steps,
                Stop::Input | Stop::Pause | Stop::Tape => is_changed,
                _ => false,
            };
            if !goes_on {
                return stop;
            }
        }
    }

    pub fn catch_up(&self, cursor: &mut Cursor) -> bool {
        let before = cursor.applied;
        while let Some((_, change)) = self.log.get(cursor.applied).filter(|(moment, _)| *moment <= cursor.moment()) {
            // The machine accepted this change before, in the same state, so it cannot refuse it now.
            let _ = change.apply(&mut cursor.machine);
            cursor.applied += 1;
        }
        cursor.applied > before
    }

    /// Runs to the point before step `steps` + 1, or to a breakpoint. The run must have been there before.
    pub fn replay_to(&self, cursor: &mut Cursor, steps: u64, is_cancelled: &dyn Fn() -> bool) -> Stop {
        self.replay_silently(cursor, Limit { steps, ..Limit::NONE }, is_cancelled)
    }

    /// History may not start at zero, since a machine may have run commands before its debugger was made.
    pub fn first_time(&self) -> u64 {
        self.snapshots.first().map_or(0, |first| first.machine.time())
    }

    /// Whether the snapshots show any machine code, whichever moment the run has gone back to.
    pub fn has_run_code(&self) -> bool {
        self.snapshots.last().is_some_and(|last| last.machine.has_run_code())
    }

    pub fn first_step(&self) -> u64 {
        self.snapshots.first().map_or(0, |first| first.machine.steps())
    }

    /// The count of steps at which the next snapshot is due.
    pub fn next_snapshot(&self) -> u64 {
        self.snapshots
            .last()
            .map_or(0, |last| if self.keeps_only_the_start { u64::MAX } else { last.machine.steps() + SPACING })
    }

    pub fn wants_snapshot(&self, machine: &Machine) -> bool {
        let is_far_on = |last: &Cursor| machine.instructions() >= last.machine.instructions() + CODE_SPACING;
        machine.steps() >= self.next_snapshot()
            || (!self.keeps_only_the_start && self.snapshots.last().is_some_and(is_far_on))
    }

    pub fn wants_snapshot_in_code(&self, machine: &Machine) -> bool {
        let is_far_on = |last: &Cursor| machine.time() >= last.machine.time() + TIME_SPACING * machine.hertz();
        match self.snapshots.last() {
            None => machine.processor().is_some(),
            Some(last) => {
                !self.keeps_only_the_start
                    && (machine.processor().is_some() || machine.rom().is_some())
                    && is_far_on(last)
            }
        }
    }

    /// The time by which a run should stop, so that machine code gets its next snapshot.
    pub fn next_snapshot_time(&self, machine: &Machine) -> u64 {
        if self.keeps_only_the_start { u64::MAX } else { machine.time() + LONGEST_RUN * machine.hertz() }
    }

    pub fn take_snapshot(&mut self, cursor: &Cursor, is_in_the_past: bool) {
        self.snapshots.push(Cursor { machine: cursor.machine.snapshot(), ..*cursor });
        // In the past, the last marks already have what is to come.
        let inherited = self.marks.last().filter(|_| is_in_the_past).cloned();
        self.marks.push(inherited.unwrap_or_else(|| (!self.keeps_only_the_start).then(Box::default)));
        if self.snapshots.len() > MOST_SNAPSHOTS {
            for index in (1..MOST_SNAPSHOTS / 2).step_by(2).rev() {
                self.snapshots.remove(index);
                let later = self.marks.remove(index);
                if let Some((earlier, later)) = self.marks[index - 1].as_mut().zip(later) {
                    earlier.add(&later);
                }
            }
        }
    }

    /// Lends the latest marks, for a run into the future.
    pub fn take_marks(&mut self) -> Option<Box<Marks>> {
        self.marks.last_mut()?.take()
    }

    pub fn return_marks(&mut self, marks: Option<Box<Marks>>) {
        if let Some(last) = self.marks.last_mut().filter(|_| marks.is_some()) {
            *last = marks;
        }
    }

    pub fn marks(&self, index: usize) -> Option<&Marks> {
        self.marks[index].as_deref()
    }

    pub fn machine(&self, index: usize) -> &Machine {
        &self.snapshots[index].machine
    }

    /// The snapshots up to a point of the history, the latest first.
    pub fn snapshots_before(&self, cursor: &Cursor) -> impl Iterator<Item = &Cursor> {
        let is_early = |snapshot: &Cursor| snapshot.moment() <= cursor.moment() && snapshot.applied <= cursor.applied;
        self.snapshots[..self.snapshots.partition_point(is_early)].iter().rev()
    }

    pub fn machine_at(&self, index: usize) -> Option<&Machine> {
        self.snapshots.get(index).map(|snapshot| &snapshot.machine)
    }

    /// The latest snapshot that has done no more than `steps`, with no breakpoints.
    pub fn before(&self, steps: u64) -> Option<Cursor> {
        self.latest(|machine| machine.steps() <= steps)
    }

    /// The latest snapshot that passes a test. Every earlier snapshot must pass it too.
    pub fn latest(&self, is_early: impl Fn(&Machine) -> bool) -> Option<Cursor> {
        self.restore(self.latest_index(is_early)?)
    }

    pub fn latest_index(&self, is_early: impl Fn(&Machine) -> bool) -> Option<usize> {
        self.snapshots.partition_point(|snapshot| is_early(&snapshot.machine)).checked_sub(1)
    }

    pub fn restore(&self, index: usize) -> Option<Cursor> {
        let mut cursor = self.snapshots.get(index)?.clone();
        cursor.machine.disarm();
        self.catch_up(&mut cursor);
        Some(cursor)
    }

    /// Drops what is saved and sounded on the way. Once `is_cancelled`, it ends with [`Stop::Time`].
    pub fn replay_silently(&self, cursor: &mut Cursor, limit: Limit, is_cancelled: &dyn Fn() -> bool) -> Stop {
        loop {
            let slice_end = cursor.machine.time().saturating_add(SLICE_SECONDS * cursor.machine.hertz());
            let stop = self.replay(cursor, Limit { time: limit.time.min(slice_end), ..limit });
            cursor.machine.take_saved();
            cursor.machine.take_sounds();
            let is_at_end = cursor.machine.time() >= limit.time || cursor.moment() > self.frontier;
            if is_at_end || !matches!(stop, Stop::Time | Stop::Saved) {
                return stop;
            }
            if is_cancelled() {
                return Stop::Time;
            }
        }
    }
}
