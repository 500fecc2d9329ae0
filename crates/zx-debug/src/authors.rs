//! Finding what last changed something: a statement, or within that an instruction.

use zx_board::probe::{Access, AccessKind, Watch};
use zx_machine::{Cell, Machine, Value};

use crate::debugger::Debugger;
use crate::event::Event;
use crate::expression::Expression;
use crate::points::{Points, Trigger, is_same};
use crate::stretches::Place;
use crate::variables::variable_bytes;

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
    /// The last access of some kind to memory or a port.
    Access(Watch),
}

/// What has been found. The machine is just before the statement or the instruction.
pub struct Author {
    pub machine: Machine,
    pub access: Option<Access>,
    place: Place,
}

#[derive(PartialEq)]
enum Reading {
    /// A cell has no reading before its row has scrolled onto the screen.
    Cell(Option<Cell>),
    Value(Option<Value>),
    Bytes(Option<Vec<u8>>),
}

/// The row that a row of `present` was in, in an earlier state.
fn earlier_row(row: u8, machine: &Machine, present: &Machine) -> Option<u8> {
    let mark = present.display().row_marks().get(usize::from(row));
    machine.display().row_marks().iter().position(|known| Some(known) == mark).map(|row| row as u8)
}

impl Subject {
    /// Reads it between statements in `machine`, which is an earlier state of `present`. There is no reading of what
    /// an instruction's watch finds by itself.
    fn read(&self, machine: &Machine, present: &Machine) -> Option<Reading> {
        Some(match self {
            Subject::Cell { row, column } => {
                Reading::Cell(earlier_row(*row, machine, present).map(|row| machine.display().cell(row, *column)))
            }
            Subject::Value(expression) if !expression.is_for_code() => {
                Reading::Value(expression.evaluate(machine).ok())
            }
            Subject::Array(name) => Reading::Bytes(variable_bytes(machine, name)),
            Subject::Value(_) | Subject::Access(_) => return None,
        })
    }

    fn triggers(&self, machine: &Machine, present: &Machine) -> Vec<Trigger> {
        match self {
            Subject::Cell { row, column } => {
                let bytes =
                    earlier_row(*row, machine, present).map(|row| machine.display().bytes_of_cell(row, *column));
                bytes.into_iter().flatten().map(|at| Trigger::Access(Watch::of_byte(AccessKind::Change, at))).collect()
            }
            Subject::Value(expression) if expression.is_for_code() => vec![Trigger::Watch(expression.clone())],
            Subject::Access(watch) => vec![Trigger::Access(watch.clone())],
            Subject::Value(_) | Subject::Array(_) => Vec::new(),
        }
    }
}

impl Debugger {
    pub fn go_to_author(&mut self, author: &Author) {
        self.go_to_place(author.place, Event::Arrived, &|| false);
    }

    /// The author of the last change, if there is one and the search is not cancelled. Nothing moves.
    pub fn author(&self, subject: &Subject, is_cancelled: &dyn Fn() -> bool) -> Option<Author> {
        let present = self.machine();
        let is_cell = matches!(subject, Subject::Cell { .. });
        let by_statement = self.last_statement_to_change(subject, is_cancelled);
        // A cell's bytes are where they were at the end of that statement, since it may have scrolled from there.
        let after = by_statement.filter(|steps| is_cell && steps + 1 < present.steps());
        let after = after.and_then(|steps| self.replay_to_place(Place::Statement(steps + 1), is_cancelled));
        let end = after.as_ref().map_or(present, |after| &after.machine);
        let mut points = Points::default();
        for trigger in subject.triggers(end, present) {
            points.add(trigger, None, &self.symbols);
        }
        let by_instruction = self.last_event(end, &points, by_statement.map_or(0, |steps| steps + 1), is_cancelled);
        let (place, access) = match by_instruction {
            Some((Place::Statement(_), _)) if is_cell => (Place::Statement(by_statement?), None),
            Some((place, Event::Access { access, .. })) => (place, Some(access)),
            Some((place, _)) => (place, None),
            None => (Place::Statement(by_statement?), None),
        };
        let machine = self.replay_to_place(place, is_cancelled).filter(|_| !is_cancelled())?.machine;
        Some(Author { machine, access, place })
    }

    /// The count of steps before it.
    fn last_statement_to_change(&self, subject: &Subject, is_cancelled: &dyn Fn() -> bool) -> Option<u64> {
        subject.read(self.machine(), self.machine())?;
        let differs = |old: &Option<Reading>, new: &Option<Reading>, _: &Machine| match (old, new) {
            (Some(Reading::Value(old)), Some(Reading::Value(new))) => (!is_same(old, new)).then_some(()),
            _ => (old != new).then_some(()),
        };
        let read = |machine: &Machine| subject.read(machine, self.machine());
        let found =
            self.search(0, is_cancelled, |cursor, end| self.last_change(cursor, end, is_cancelled, read, differs));
        found.map(|(steps, ())| steps)
    }
}
