//! Breakpoints and watches.

use std::sync::Arc;

use zx_board::Addresses;
use zx_board::probe::{Location, Watch};
use zx_listing::{ListedLine, stored};
use zx_machine::{Machine, Site, Value};

use crate::event::Event;
use crate::expression::Expression;
use crate::symbols::Symbols;

/// A breakpoint or a watch, under a number that is never used again.
#[derive(Clone, Debug)]
pub struct Point {
    pub id: u32,
    pub trigger: Trigger,
    /// It stops the run only if this holds.
    pub condition: Option<Expression>,
    pub hits: u64,
    /// Where several programs may have a line of the same number, a breakpoint stops only in this one.
    pub line: Option<ListedLine>,
}

#[derive(Clone, Debug)]
pub enum Trigger {
    Statement(Site),
    /// Before the instruction or the ROM's service at an address.
    Address(Location),
    /// Before any of these rows of [`Symbols::rows`], while memory holds it.
    Rows(Vec<usize>),
    /// A change in a value.
    Watch(Expression),
    /// An access to memory or to a port, by an instruction or by a statement.
    Access(Watch),
}

#[derive(Clone, Default)]
pub(crate) struct Points {
    pub list: Vec<Point>,
    last_id: u32,
    /// Where the breakpoints in machine code are.
    pub addresses: Option<Arc<Addresses>>,
}

/// The value of each watch; none while it cannot be worked out, as before its variable exists.
pub(crate) type Readings = Vec<(u32, Option<Value>)>;

impl Point {
    pub(crate) fn applies(&self, machine: &Machine) -> bool {
        self.condition.as_ref().is_none_or(|condition| condition.holds(machine))
    }

    /// The instructions before which it stops.
    pub fn locations(&self, symbols: &Symbols) -> Vec<Location> {
        match &self.trigger {
            Trigger::Address(location) => vec![*location],
            Trigger::Rows(rows) => rows.iter().filter_map(|&row| Some(symbols.rows().get(row)?.location)).collect(),
            Trigger::Statement(_) | Trigger::Watch(_) | Trigger::Access(_) => Vec::new(),
        }
    }
}

impl Points {
    pub fn add(&mut self, trigger: Trigger, condition: Option<Expression>, symbols: &Symbols) -> u32 {
        self.last_id += 1;
        self.list.push(Point { id: self.last_id, trigger, condition, hits: 0, line: None });
        self.index(symbols);
        self.last_id
    }

    /// Call it after a change to the list.
    pub fn index(&mut self, symbols: &Symbols) {
        let locations = Vec::from_iter(self.list.iter().flat_map(|point| point.locations(symbols)));
        self.addresses = (!locations.is_empty()).then(|| Arc::new(locations.iter().map(|it| it.address).collect()));
    }

    pub fn sites(&self) -> Vec<Site> {
        let site = |point: &Point| if let Trigger::Statement(site) = point.trigger { Some(site) } else { None };
        self.list.iter().filter_map(site).collect()
    }

    /// The first breakpoint that stops the statement which is about to run.
    pub fn hit(&self, machine: &Machine) -> Option<Event> {
        let stops = |point: &&Point| {
            matches!(point.trigger, Trigger::Statement(site) if site == machine.site())
                && point.line.as_ref().is_none_or(|line| has_line(machine, line))
                && point.applies(machine)
        };
        self.list.iter().find(stops).map(|point| Event::Breakpoint(point.id))
    }

    /// The same for the instruction.
    pub fn hit_in_code(&self, machine: &Machine, symbols: &Symbols) -> Option<Event> {
        let board = machine.board();
        let pc = machine.processor().filter(|cpu| !cpu.is_halted)?.pc;
        let here = Location::new(pc, board.bank());
        let is_here = |row: &usize| {
            symbols.rows().get(*row).is_some_and(|it| it.location.meets(here)) && symbols.is_loaded(board, *row)
        };
        let stops = |point: &&Point| match &point.trigger {
            Trigger::Address(location) => location.meets(here) && point.applies(machine),
            Trigger::Rows(rows) => rows.iter().any(is_here) && point.applies(machine),
            Trigger::Statement(_) | Trigger::Watch(_) | Trigger::Access(_) => false,
        };
        self.list.iter().find(stops).map(|point| Event::Breakpoint(point.id))
    }

    /// The watches on BASIC's values, or else those on values that an instruction may change.
    pub fn read(&self, machine: &Machine, is_for_code: bool) -> Readings {
        let read = |point: &Point| match &point.trigger {
            Trigger::Watch(watched) if watched.is_for_code() == is_for_code => {
                Some((point.id, watched.evaluate(machine).ok()))
            }
            _ => None,
        };
        self.list.iter().filter_map(read).collect()
    }

    /// The first watch whose reading differs, and whose condition holds.
    pub fn change(&self, old: &Readings, new: &Readings, machine: &Machine) -> Option<Event> {
        let applies = |id: u32| self.list.iter().any(|point| point.id == id && point.applies(machine));
        let ((id, old), (_, new)) =
            old.iter().zip(new).find(|(old, new)| !is_same(&old.1, &new.1) && applies(old.0))?;
        Some(Event::Watch { id: *id, old: old.clone(), new: new.clone() })
    }

    pub fn count_hit(&mut self, event: &Event) {
        if let Event::Breakpoint(id) | Event::Watch { id, .. } | Event::Access { id, .. } = event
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

/// The Spectrum has two forms for a whole number, and a change from one to the other is none.
pub(crate) fn is_same(old: &Option<Value>, new: &Option<Value>) -> bool {
    match (old, new) {
        (Some(Value::Number(a, old)), Some(Value::Number(b, new))) if (a[0] == 0) != (b[0] == 0) => old == new,
        _ => old == new,
    }
}
