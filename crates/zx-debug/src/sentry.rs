//! Keeping the watches that an instruction can set off, as a machine runs or is replayed.

use zx_board::probe::{Access, AccessKind, Location, Watch};
use zx_machine::Machine;

use crate::event::Event;
use crate::points::{Points, Readings, Trigger};
use crate::stride::Lookout;

#[derive(Default)]
pub(crate) struct Sentry {
    /// What the board's probe is to report.
    pub watches: Vec<Watch>,
    /// Some value turns on more than fixed bytes, so it must be worked out after every instruction.
    pub is_restless: bool,
    values: Readings,
    /// BASIC changes memory unseen by the probe, so these are compared after each statement.
    bytes: Vec<(Location, u8)>,
}

impl Sentry {
    pub fn new(points: &Points, machine: &Machine) -> Sentry {
        let mut sentry = Sentry { values: points.read(machine, true), ..Sentry::default() };
        for point in &points.list {
            match &point.trigger {
                Trigger::Access(watch) => sentry.watches.push(watch.clone()),
                Trigger::Watch(watched) if watched.is_for_code() => {
                    let bytes = watched.bytes(machine);
                    sentry.is_restless |= bytes.is_none();
                    sentry.watches.extend(bytes.into_iter().flatten().map(|at| Watch::of_byte(AccessKind::Change, at)));
                }
                _ => {}
            }
        }
        let written = sentry.watches.iter().filter(|watch| watch.is_on_writes()).flat_map(Watch::locations);
        sentry.bytes = written.map(|at| (at, machine.board().read_at(at))).collect();
        sentry
    }

    pub fn is_on_duty(&self) -> bool {
        self.is_restless || !self.watches.is_empty()
    }

    /// Gives a machine's probe the watches, and returns where else the run is to stop.
    pub fn lookout(&self, points: &Points, machine: &mut Machine) -> Lookout {
        machine.probe_mut().watches.clone_from(&self.watches);
        Lookout { addresses: points.addresses.clone(), stops_at_instructions: self.is_restless, awaited_depth: 0 }
    }

    /// What has been set off since the last look. An access that is BASIC's has no instruction.
    pub fn look(&mut self, points: &Points, machine: &mut Machine) -> Option<Event> {
        let mut accesses = std::mem::take(&mut machine.probe_mut().hits);
        let is_in_code = machine.is_in_programs_code();
        for access in accesses.iter_mut().filter(|_| !is_in_code) {
            access.by.take_if(|by| machine.processor().is_none() || !machine.is_own_code(by.address));
        }
        if !is_in_code || !accesses.is_empty() {
            for (at, old) in &mut self.bytes {
                let value = machine.board().read_at(*at);
                if value != *old
                    && !accesses.iter().any(|access| access.kind == AccessKind::Change && access.at.meets(*at))
                {
                    accesses.push(Access::write(*at, *old, value, None));
                }
                *old = value;
            }
        }
        let changed = self.read_values(points, machine);
        let seen = accesses.iter().find_map(|access| {
            let mut seeing =
                points.list.iter().filter(|it| matches!(&it.trigger, Trigger::Access(watch) if watch.sees(access)));
            seeing.find(|point| point.applies(machine)).map(|point| Event::Access { id: point.id, access: *access })
        });
        seen.or(changed)
    }

    /// The registers mean nothing to the program while BASIC has them, so a value that is not known counts for nothing.
    fn read_values(&mut self, points: &Points, machine: &Machine) -> Option<Event> {
        if self.values.is_empty() || (machine.processor().is_some() && !machine.is_in_programs_code()) {
            return None;
        }
        let new = points.read(machine, true);
        let old = std::mem::replace(&mut self.values, new);
        let known = old.into_iter().zip(self.values.clone()).filter(|(old, new)| old.1.is_some() && new.1.is_some());
        let (old, new) = known.unzip();
        points.change(&old, &new, machine)
    }
}
