//! Going backwards: each stretch between two snapshots is replayed, the latest first, until one holds what is sought.

use zx_machine::{Cell, Machine, Site, Stop, Value};

use crate::history::Cursor;
use crate::{Debugger, Event, Expression, points, variable_bytes};

/// Something whose last change can be found.
#[derive(Clone, Debug)]
pub enum Subject {
    /// A cell of the screen, which is followed back through any scrolling.
    Cell {
        row: u8,
        column: u8,
    },
    Value(Expression),
    /// The bytes of the array with this name.
    Array(String),
}

#[derive(PartialEq)]
enum Reading {
    /// A cell has no reading before its row has scrolled onto the screen.
    Cell(Option<Cell>),
    Value(Option<Value>),
    Bytes(Option<Vec<u8>>),
}

impl Subject {
    /// Reads the subject in `machine`, which is an earlier state of `present`.
    fn read(&self, machine: &Machine, present: &Machine) -> Reading {
        match self {
            Subject::Cell { row, column } => {
                let mark = present.display().row_marks().get(usize::from(*row));
                let row = machine.display().row_marks().iter().position(|known| Some(known) == mark);
                Reading::Cell(row.map(|row| machine.display().cell(row as u8, *column)))
            }
            Subject::Value(expression) => Reading::Value(expression.evaluate(machine).ok()),
            Subject::Array(name) => Reading::Bytes(variable_bytes(machine, name)),
        }
    }
}

/// What a search finds in one stretch: the count of steps before the statement, and why it stops there.
type Found = Option<(u64, Event)>;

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
    pub(crate) fn arrive(&mut self, cursor: Cursor) {
        let machine = &cursor.machine;
        self.examined = machine.is_between_statements().then(|| machine.steps());
        self.examined_instruction = machine.processor().map(|_| machine.instructions());
        self.cursor = cursor;
        self.read_watches();
    }

    /// Goes back to the last breakpoint, or to before what last changed a watch, or else to the start.
    pub fn reverse_continue(&mut self, is_cancelled: &dyn Fn() -> bool) -> Event {
        let is_watching = !self.points.read(self.machine()).is_empty();
        let event = self.search(is_cancelled, |cursor, end| {
            if !is_watching {
                return self.last_breakpoint(cursor, end, is_cancelled);
            }
            let read = |machine: &Machine| (self.points.hit(machine), self.points.read(machine));
            self.last_change(cursor, end, is_cancelled, read, |old, new| {
                points::change(&old.1, &new.1).or(old.0.clone())
            })
        });
        let floor = event.as_ref().map_or(u64::MAX, |found| found.as_ref().map_or(0, |&(steps, _)| steps + 1));
        match event {
            Ok(_) if let Some(event) = self.reverse_in_code(floor, is_cancelled) => event,
            Ok(Some((steps, event))) => {
                let event = self.go_to(steps, event, is_cancelled);
                self.points.count_hit(&event);
                event
            }
            Ok(None) => self.go_to_start(),
            Err(cancelled) => cancelled,
        }
    }

    /// Goes back to before the statement that last changed `subject`. If none has, stays and returns [`Event::Start`].
    pub fn who(&mut self, subject: &Subject, is_cancelled: &dyn Fn() -> bool) -> Event {
        match self.last_change_of(subject, is_cancelled) {
            Ok(Some((steps, event))) => self.go_to(steps, event, is_cancelled),
            Ok(None) => Event::Start,
            Err(cancelled) => cancelled,
        }
    }

    /// The statement that [`Debugger::who`] would go to. Nothing moves.
    pub fn author(&self, subject: &Subject, is_cancelled: &dyn Fn() -> bool) -> Option<Site> {
        let (steps, _) = self.last_change_of(subject, is_cancelled).ok()??;
        let mut cursor = self.history.before(steps)?;
        self.history.replay_to(&mut cursor, steps, is_cancelled);
        (!is_cancelled()).then(|| cursor.machine.site())
    }

    fn last_change_of(&self, subject: &Subject, is_cancelled: &dyn Fn() -> bool) -> Result<Found, Event> {
        let differs = |old: &Reading, new: &Reading| match (old, new) {
            (Reading::Value(old), Reading::Value(new)) => (!points::is_same(old, new)).then_some(Event::Arrived),
            _ => (old != new).then_some(Event::Arrived),
        };
        let read = |machine: &Machine| subject.read(machine, self.machine());
        self.search(is_cancelled, |cursor, end| self.last_change(cursor, end, is_cancelled, read, differs))
    }

    fn search(&self, is_cancelled: &dyn Fn() -> bool, scan: impl Fn(Cursor, u64) -> Found) -> Result<Found, Event> {
        let mut end = self.machine().steps();
        while let Some(mut cursor) = end.checked_sub(1).and_then(|last| self.history.before(last)) {
            let start = cursor.machine.steps();
            if !cursor.machine.is_between_statements() {
                self.history.replay_to(&mut cursor, start, is_cancelled);
            }
            let found = scan(cursor, end);
            if is_cancelled() {
                return Err(Event::Cancelled);
            }
            if found.is_some() {
                return Ok(found);
            }
            end = start;
        }
        Ok(None)
    }

    fn last_breakpoint(&self, mut cursor: Cursor, end: u64, is_cancelled: &dyn Fn() -> bool) -> Found {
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

    /// Compares what `read` gives before and after each statement up to `end`.
    fn last_change<T>(
        &self,
        mut cursor: Cursor,
        end: u64,
        is_cancelled: &dyn Fn() -> bool,
        read: impl Fn(&Machine) -> T,
        compare: impl Fn(&T, &T) -> Option<Event>,
    ) -> Found {
        let mut old = read(&cursor.machine);
        let mut found = None;
        for steps in (cursor.machine.steps()..end).take_while(|_| !is_cancelled()) {
            let new = if steps + 1 == self.machine().steps() {
                read(self.machine())
            } else {
                self.history.replay_to(&mut cursor, steps + 1, is_cancelled);
                read(&cursor.machine)
            };
            found = compare(&old, &new).map(|event| (steps, event)).or(found);
            old = new;
        }
        found
    }
}
