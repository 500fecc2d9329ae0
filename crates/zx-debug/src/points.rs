//! Breakpoints and watches.

use zx_listing::{ListedLine, stored};
use zx_machine::{Machine, Site, Value};

use crate::{Debugger, Event, Expression, Mistake};

/// A breakpoint or a watch, under a number that is never used again.
#[derive(Clone, Debug)]
pub struct Point {
    pub id: u32,
    pub trigger: Trigger,
    pub hits: u64,
    /// Where several programs may have a line of the same number, a breakpoint stops only in this one.
    line: Option<ListedLine>,
}

#[derive(Clone, Debug)]
pub enum Trigger {
    /// A statement, if any condition holds there.
    Break(Site, Option<Expression>),
    Watch(Expression),
    /// Before the instruction or the ROM's service at an address.
    Address(u16),
    /// A change in the byte at an address, by an instruction or by a statement.
    Memory(u16),
}

#[derive(Default)]
pub(crate) struct Points {
    list: Vec<Point>,
    last_id: u32,
}

/// The value of each watch; none while it cannot be worked out, as before its variable exists.
pub(crate) type Readings = Vec<(u32, Option<Value>)>;

impl Points {
    pub fn sites(&self) -> Vec<Site> {
        let site = |point: &Point| if let Trigger::Break(site, _) = point.trigger { Some(site) } else { None };
        self.list.iter().filter_map(site).collect()
    }

    /// The first breakpoint that stops the statement which is about to run.
    pub fn hit(&self, machine: &Machine) -> Option<Event> {
        let stops = |point: &&Point| match &point.trigger {
            Trigger::Break(site, condition) => {
                *site == machine.site()
                    && point.line.as_ref().is_none_or(|line| has_line(machine, line))
                    && condition.as_ref().is_none_or(|condition| condition.holds(machine))
            }
            Trigger::Watch(_) | Trigger::Address(_) | Trigger::Memory(_) => false,
        };
        self.list.iter().find(stops).map(|point| Event::Breakpoint(point.id))
    }

    pub fn addresses(&self) -> Vec<u16> {
        let address = |point: &Point| if let Trigger::Address(address) = point.trigger { Some(address) } else { None };
        self.list.iter().filter_map(address).collect()
    }

    pub fn watched_bytes(&self) -> Vec<u16> {
        let address = |point: &Point| if let Trigger::Memory(address) = point.trigger { Some(address) } else { None };
        self.list.iter().filter_map(address).collect()
    }

    /// The watch on a byte that the last instruction has changed.
    pub fn take_change_in_code(&self, machine: &mut Machine) -> Option<Event> {
        let (at, old) = machine.breakpoints_mut().change.take()?;
        let point =
            self.list.iter().find(|point| matches!(point.trigger, Trigger::Memory(address) if address == at))?;
        Some(Event::Watch { id: point.id, old: Some(byte(old)), new: Some(byte(machine.board().read(at))) })
    }

    pub fn hit_in_code(&self, machine: &Machine) -> Option<Event> {
        let pc = machine.processor()?.pc;
        let found = self.list.iter().find(|point| matches!(point.trigger, Trigger::Address(address) if address == pc));
        found.map(|point| Event::Breakpoint(point.id))
    }

    pub fn read(&self, machine: &Machine) -> Readings {
        let read = |point: &Point| match &point.trigger {
            Trigger::Watch(expression) => Some((point.id, expression.evaluate(machine).ok())),
            Trigger::Memory(address) => Some((point.id, Some(byte(machine.board().read(*address))))),
            Trigger::Break(..) | Trigger::Address(_) => None,
        };
        self.list.iter().filter_map(read).collect()
    }

    pub fn count_hit(&mut self, event: &Event) {
        if let Event::Breakpoint(id) | Event::Watch { id, .. } = event
            && let Some(point) = self.list.iter_mut().find(|point| point.id == *id)
        {
            point.hits += 1;
        }
    }
}

fn has_line(machine: &Machine, line: &ListedLine) -> bool {
    let found = stored::lines(machine.program()).find(|own| own.number == Some(line.number));
    found.is_some_and(|found| zx_listing::list(machine.family(), found.bytes).first() == Some(line))
}

/// A byte as a value, in the Spectrum's form for a whole number.
fn byte(value: u8) -> Value {
    Value::Number([0, 0, value, 0, 0], value.to_string())
}

pub(crate) fn change(old: &Readings, new: &Readings) -> Option<Event> {
    let ((id, old), (_, new)) = old.iter().zip(new).find(|(old, new)| !is_same(&old.1, &new.1))?;
    Some(Event::Watch { id: *id, old: old.clone(), new: new.clone() })
}

/// The Spectrum has two forms for a whole number, and a change from one to the other is none.
pub(crate) fn is_same(old: &Option<Value>, new: &Option<Value>) -> bool {
    match (old, new) {
        (Some(Value::Number(a, old)), Some(Value::Number(b, new))) if (a[0] == 0) != (b[0] == 0) => old == new,
        _ => old == new,
    }
}

impl Debugger {
    /// The breakpoints and watches, oldest first.
    pub fn points(&self) -> &[Point] {
        &self.points.list
    }

    /// The breakpoint that would stop the statement that is next.
    pub fn breakpoint_here(&self) -> Option<Event> {
        self.points.hit(self.machine())
    }

    /// Adds a breakpoint or a watch, and returns its number.
    pub fn add(&mut self, trigger: Trigger) -> Result<u32, Mistake> {
        if matches!(&trigger, Trigger::Break(_, Some(condition)) if !condition.is_numeric(self.machine().family())) {
            return Err(Mistake("a condition must be a number, as after IF".into()));
        }
        self.points.last_id += 1;
        self.points.list.push(Point { id: self.points.last_id, trigger, hits: 0, line: None });
        self.read_watches();
        Ok(self.points.last_id)
    }

    /// Makes a breakpoint stop only while the program in memory has this very line.
    pub fn confine(&mut self, id: u32, line: Option<ListedLine>) {
        if let Some(point) = self.points.list.iter_mut().find(|point| point.id == id) {
            point.line = line;
        }
    }

    /// Returns whether there was a point with this number.
    pub fn delete(&mut self, id: u32) -> bool {
        let removed = self.points.list.extract_if(.., |point| point.id == id).count();
        self.read_watches();
        removed > 0
    }
}
