//! Searching the past for a breakpoint in machine code, or for what last set off a watch on memory or a register.

use zx_board::probe::{AccessKind, Location, Watch};
use zx_machine::Machine;

use crate::debugger::Debugger;
use crate::event::Event;
use crate::points::Points;
use crate::sentry::Sentry;
use crate::stretches::{Place, Stretch, Stretches};
use crate::stride::Stride;

/// What a stretch holds.
enum Find {
    At(Place),
    /// The instruction before this place made it.
    Before(Place),
}

impl Debugger {
    /// The place of the last such event before a machine of this history, if it is in step `floor` or later. For a
    /// watch, that is just before the instruction or the statement that set it off.
    pub(crate) fn last_event(
        &self,
        present: &Machine,
        points: &Points,
        floor: u64,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<(Place, Event)> {
        let sentry = Sentry::new(points, present);
        if points.addresses.is_none() && !sentry.is_on_duty() {
            return None;
        }
        let is_only_on_writes = points.addresses.is_none()
            && !sentry.is_restless
            && sentry.watches.iter().all(|it| it.is_on_writes() && !it.includes_reads);
        let mut stretches = Stretches::before(present, &self.history, is_cancelled);
        loop {
            if is_only_on_writes {
                stretches.pass_over(|index| !self.may_set_off(index, &sentry.watches, present));
            }
            if stretches.steps() < floor {
                return None;
            }
            let (place, event) = match self.last_event_in(stretches.next()?, points) {
                Some((Find::At(place), event)) => (place, event),
                Some((Find::Before(after), event)) => {
                    let after = self.replay_to_place(after, is_cancelled)?;
                    (self.place_before(&after.machine, &Stride::shortest(), 1, false, is_cancelled)?, event)
                }
                None => continue,
            };
            let step = match place {
                Place::Statement(done) => done + 1,
                Place::Instruction((steps, _)) => steps,
            };
            return (step >= floor).then_some((place, event));
        }
    }

    fn last_event_in(&self, mut stretch: Stretch<'_>, points: &Points) -> Option<(Find, Event)> {
        let mut sentry = Sentry::new(points, &stretch.cursor.machine);
        let mut found = None;
        loop {
            let lookout = sentry.lookout(points, &mut stretch.cursor.machine);
            let Some(place) = stretch.next_stop(lookout, sentry.is_on_duty()) else { return found };
            let machine = &mut stretch.cursor.machine;
            if let Some(event) = sentry.look(points, machine) {
                let is_basics = machine.processor().is_none()
                    || matches!(event, Event::Access { access, .. } if access.by.is_none());
                let find = match machine.steps().checked_sub(1) {
                    Some(done) if is_basics => Find::At(Place::Statement(done)),
                    _ => Find::Before(Place::Instruction((machine.steps(), machine.instructions()))),
                };
                found = Some((find, event));
            }
            if let Some((place, event)) = place.zip(points.hit_in_code(machine, &self.symbols)) {
                found = Some((Find::At(place), event));
            }
        }
    }

    fn may_set_off(&self, index: usize, watches: &[Watch], present: &Machine) -> bool {
        watches.iter().any(|watch| watch.locations().any(|at| self.may_write(index, at, watch.kind, present)))
    }

    /// Whether a byte may be written, or else changed, between a snapshot and the next.
    pub(crate) fn may_write(&self, index: usize, at: Location, kind: AccessKind, present: &Machine) -> bool {
        let first = self.history.machine(index);
        let last = self.history.machine_at(index + 1).unwrap_or(present);
        let Some(marks) = self.history.marks(index) else { return true };
        let is_marked = |at: Location| match kind {
            AccessKind::Change => marks.is_changed(at.address),
            _ => marks.is_written(at.address),
        };
        let twin = at.twin().filter(|_| first.board().bank().is_some());
        let has_firmware_run = marks.has_service_run || first.steps() != last.steps() || first.processor().is_none();
        is_marked(at)
            || twin.is_some_and(is_marked)
            || first.board().read_at(at) != last.board().read_at(at)
            || (has_firmware_run
                && first.rom().is_none()
                && [first, last].iter().any(|it| it.is_basics_own(at.address)))
    }
}
