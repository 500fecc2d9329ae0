//! Going backwards by steps, and by time.

use zx_machine::{Limit, Machine};

use crate::debugger::Debugger;
use crate::event::Event;
use crate::history::Cursor;
use crate::stretches::{Place, Stretches};
use crate::stride::{Step, Stride, is_at_block_instruction};

impl Debugger {
    /// Goes back to the first place at which the machine can stop, from this value of its time.
    pub fn back_to_time(&mut self, time: u64) -> Event {
        self.go_to_time(time.min(self.machine().time()))
    }

    pub(crate) fn go_to_time(&mut self, time: u64) -> Event {
        // Two frames of replay leave a picture as the beam drew it.
        let from = time.saturating_sub(2 * self.machine().frame());
        let Some(mut cursor) = self.history.latest(|machine| machine.time() <= from) else { return self.go_to_start() };
        self.history.replay_silently(&mut cursor, Limit { time, ..Limit::NONE }, &|| false);
        self.arrive(cursor);
        Event::Arrived
    }

    /// Takes `count` steps backwards. From within a statement of BASIC, or from a report, the first is to its start.
    pub fn step_back(&mut self, step: Step, count: u64, is_cancelled: &dyn Fn() -> bool) -> Event {
        let mut left = count;
        let start = self.cursor.clone();
        while left > 0 {
            let stride = Stride::new(step, self.machine(), &self.symbols);
            if step == Step::Source && stride.ignores_code() {
                return self.back(left, is_cancelled);
            }
            // Each step over or out is measured from where the last has ended.
            let taken = if matches!(step, Step::Over | Step::Out | Step::OverInstruction) { 1 } else { left };
            let skips_statements = step == Step::Instruction && self.machine().processor().is_none();
            let place = self.place_before(self.machine(), &stride, taken, skips_statements, is_cancelled);
            match place.filter(|_| !is_cancelled()).map(|place| self.go_to_place(place, Event::Arrived, is_cancelled)) {
                Some(Event::Arrived) => left -= taken,
                _ if is_cancelled() => {
                    self.arrive(start);
                    return Event::Cancelled;
                }
                _ => return self.go_to_start(),
            }
        }
        Event::Arrived
    }

    /// Where a machine of this history was, so many strides before.
    pub(crate) fn place_before(
        &self,
        machine: &Machine,
        stride: &Stride,
        count: u64,
        skips_statements: bool,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<Place> {
        let mut stretches = Stretches::before(machine, &self.history, is_cancelled);
        let mut left = count;
        // The latest place found, with its address if it is a block instruction, which may have begun earlier.
        let mut last: Option<(Place, Option<u16>)> = None;
        while let Some(mut stretch) = stretches.next() {
            // The rest of a call that the stride goes over need not be replayed.
            if let Some((_, frame)) = stride.passed_frame(&stretch.cursor.machine) {
                stretches.skip_to_call(frame.serial);
            }
            let mut places = Vec::new();
            while let Some(place) = stretch.next_stop(stride.lookout(&stretch.cursor.machine, &self.symbols), true) {
                let machine = &stretch.cursor.machine;
                let is_end = |place: &Place| match place {
                    Place::Statement(_) => !skips_statements && stride.ends_at_statement(machine),
                    Place::Instruction(_) => stride.ends_at_instruction(machine, &self.symbols),
                };
                let repeats = stride.passes_repeats() && is_at_block_instruction(machine);
                let block = machine.processor().filter(|_| repeats).map(|cpu| cpu.pc);
                places.extend(place.filter(is_end).map(|place| (place, block)));
            }
            for (place, block) in places.into_iter().rev() {
                if block.is_none() || block != last.and_then(|(_, block)| block) {
                    if left == 0 {
                        return last.map(|(place, _)| place);
                    }
                    left -= 1;
                }
                last = Some((place, block));
                if left == 0 && block.is_none() {
                    return Some(place);
                }
            }
        }
        last.filter(|_| left == 0).map(|(place, _)| place)
    }

    /// Returns `arrival`, unless the replay is cancelled.
    pub(crate) fn go_to_place(&mut self, place: Place, arrival: Event, is_cancelled: &dyn Fn() -> bool) -> Event {
        match self.replay_to_place(place, is_cancelled) {
            _ if is_cancelled() => return Event::Cancelled,
            Some(cursor) => self.arrive(cursor),
            None => return self.go_to_start(),
        }
        arrival
    }

    pub(crate) fn replay_to_place(&self, place: Place, is_cancelled: &dyn Fn() -> bool) -> Option<Cursor> {
        let (mut cursor, limit) = match place {
            Place::Statement(steps) => (self.history.before(steps)?, Limit { steps, ..Limit::NONE }),
            Place::Instruction((steps, instructions)) => {
                let is_early = |machine: &Machine| machine.instructions() < instructions || machine.steps() < steps;
                let cursor = self.history.latest(is_early).or_else(|| self.history.restore(0))?;
                (cursor, Limit { instructions, ..Limit::NONE })
            }
        };
        self.history.replay_silently(&mut cursor, limit, is_cancelled);
        Some(cursor)
    }
}
