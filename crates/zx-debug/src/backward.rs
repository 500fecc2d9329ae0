//! Going backwards by statements: each stretch between two snapshots is replayed, the latest first, until one holds what
//! is sought.

use zx_machine::{Machine, Stop};

use crate::debugger::Debugger;
use crate::event::Event;
use crate::history::Cursor;
use crate::points::Readings;
use crate::stretches::Place;

/// What a search finds in one stretch: the count of steps before the statement, and why it stops there.
type Found<T> = Option<(u64, T)>;

impl Debugger {
    /// Goes back `count` statements. From inside one, or from a report, the first goes to before that statement.
    /// The replay is long if a statement on the way was, so it can be cancelled.
    pub fn back(&mut self, count: u64, is_cancelled: &dyn Fn() -> bool) -> Event {
        let steps = self.machine().steps();
        let is_past_start = count > steps.saturating_sub(self.history.first_step());
        self.go_to(steps.saturating_sub(count), if is_past_start { Event::Start } else { Event::Arrived }, is_cancelled)
    }

    /// Goes to a count of steps. Returns `arrival`, unless the replay is cancelled.
    pub(crate) fn go_to(&mut self, steps: u64, arrival: Event, is_cancelled: &dyn Fn() -> bool) -> Event {
        let steps = steps.max(self.history.first_step());
        if arrival == Event::Start {
            return self.go_to_start();
        }
        if let Some(mut cursor) = self.history.before(steps) {
            if self.history.replay_to(&mut cursor, steps, is_cancelled) == Stop::Time && is_cancelled() {
                return Event::Cancelled;
            }
            self.arrive(cursor);
        }
        arrival
    }

    pub(crate) fn go_to_start(&mut self) -> Event {
        if let Some(first) = self.history.restore(0) {
            self.arrive(first);
        }
        Event::Start
    }

    /// Moves to a point in the history. A breakpoint there does not stop the next run.
    pub(crate) fn arrive(&mut self, mut cursor: Cursor) {
        cursor.machine.disarm();
        let machine = &cursor.machine;
        self.examined = machine.is_between_statements().then(|| machine.steps());
        self.examined_instruction = machine.processor().map(|_| machine.instructions());
        self.cursor = cursor;
        self.read_watches();
    }

    /// Goes back to the last breakpoint, or to before what last set off a watch, or else to the start.
    pub fn reverse_continue(&mut self, is_cancelled: &dyn Fn() -> bool) -> Event {
        let in_code = self.last_event(self.machine(), &self.points, 0, is_cancelled);
        // Within one statement, what its code does is later than its start.
        let floor = in_code.as_ref().map_or(0, |(place, _)| match *place {
            Place::Statement(done) => done + 1,
            Place::Instruction((steps, _)) => steps,
        });
        let by_statement = self.search(floor, is_cancelled, |cursor, end| {
            if self.readings.is_empty() {
                return self.last_breakpoint(cursor, end, is_cancelled);
            }
            let read = |machine: &Machine| (self.points.hit(machine), self.points.read(machine, false));
            let compare = |old: &(Option<Event>, Readings), new: &(_, Readings), machine: &Machine| {
                self.points.change(&old.1, &new.1, machine).or(old.0.clone())
            };
            self.last_change(cursor, end, is_cancelled, read, compare)
        });
        let event = match by_statement.map(|(steps, event)| (Place::Statement(steps), event)).or(in_code) {
            _ if is_cancelled() => Event::Cancelled,
            Some((place, event)) => self.go_to_place(place, event, is_cancelled),
            None => self.go_to_start(),
        };
        self.points.count_hit(&event);
        event
    }

    /// Looks at the statements that came after `floor` steps.
    pub(crate) fn search<T>(
        &self,
        floor: u64,
        is_cancelled: &dyn Fn() -> bool,
        scan: impl Fn(Cursor, u64) -> Found<T>,
    ) -> Found<T> {
        let mut end = self.machine().steps();
        while end > floor && !is_cancelled() {
            let mut cursor = self.history.before(end - 1)?;
            let start = cursor.machine.steps();
            if !cursor.machine.is_between_statements() {
                self.history.replay_to(&mut cursor, start, is_cancelled);
            }
            if let Some(found) = scan(cursor, end) {
                return Some(found).filter(|(steps, _)| *steps >= floor);
            }
            end = start;
        }
        None
    }

    fn last_breakpoint(&self, mut cursor: Cursor, end: u64, is_cancelled: &dyn Fn() -> bool) -> Found<Event> {
        let sites = self.points.sites();
        let mut found = None;
        while !sites.is_empty() && cursor.machine.steps() < end && !is_cancelled() {
            let steps = cursor.machine.steps();
            found = self.points.hit(&cursor.machine).map(|event| (steps, event)).or(found);
            cursor.machine.set_breakpoints(&sites, steps + 1);
            // The last statement may not have ended yet, so it is never replayed.
            if steps + 1 == end
                || !matches!(self.history.replay_to(&mut cursor, end - 1, is_cancelled), Stop::Steps | Stop::Breakpoint)
            {
                break;
            }
        }
        found
    }

    /// Compares what `read` gives before and after each statement up to `end`. `compare` also gets the machine after it.
    pub(crate) fn last_change<R, T>(
        &self,
        mut cursor: Cursor,
        end: u64,
        is_cancelled: &dyn Fn() -> bool,
        read: impl Fn(&Machine) -> R,
        compare: impl Fn(&R, &R, &Machine) -> Option<T>,
    ) -> Found<T> {
        let mut old = read(&cursor.machine);
        let mut found = None;
        for steps in (cursor.machine.steps()..end).take_while(|_| !is_cancelled()) {
            let after = self.after_statement(&mut cursor, steps, is_cancelled);
            let new = read(after);
            found = compare(&old, &new, after).map(|event| (steps, event)).or(found);
            old = new;
        }
        found
    }

    /// The machine after the statement that a cursor is before, which is the present one if that has not ended.
    pub(crate) fn after_statement<'a>(
        &'a self,
        cursor: &'a mut Cursor,
        steps: u64,
        is_cancelled: &dyn Fn() -> bool,
    ) -> &'a Machine {
        if steps + 1 == self.machine().steps() {
            return self.machine();
        }
        // Its machine code may have run for minutes.
        let latest = self.history.latest_index(|machine| machine.steps() <= steps + 1);
        if let Some(later) = latest.filter(|&index| self.history.machine(index).time() > cursor.machine.time()) {
            *cursor = self.history.restore(later).unwrap_or_else(|| cursor.clone());
        }
        self.history.replay_to(cursor, steps + 1, is_cancelled);
        &cursor.machine
    }
}
