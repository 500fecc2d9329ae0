//! Going backwards within machine code: by instructions, by time, and to an address or a change in memory.

use zx_machine::{Limit, Stop};

use crate::history::Cursor;
use crate::{Debugger, Event};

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

    /// Goes back `count` instructions of machine code.
    pub fn back_instructions(&mut self, count: u64, is_cancelled: &dyn Fn() -> bool) -> Event {
        match self.machine().instructions().checked_sub(count) {
            Some(goal) => self.go_to_instruction(goal, Event::Arrived, is_cancelled),
            None => self.go_to_start(),
        }
    }

    fn go_to_instruction(&mut self, goal: u64, arrival: Event, is_cancelled: &dyn Fn() -> bool) -> Event {
        let earlier = self.history.latest(|machine| machine.instructions() < goal);
        let Some(mut cursor) =
            earlier.or_else(|| self.history.restore(0).filter(|first| first.machine.instructions() == goal))
        else {
            return self.go_to_start();
        };
        let limit = Limit { time: self.machine().time() + 1, instructions: goal, ..Limit::NONE };
        if self.history.replay_silently(&mut cursor, limit, is_cancelled) != Stop::Instruction && is_cancelled() {
            return Event::Cancelled;
        }
        self.arrive(cursor);
        arrival
    }

    /// Goes to the last breakpoint on an address, or to before the last instruction that changed a watched byte, if
    /// there is one in step `floor` or later.
    pub(crate) fn reverse_in_code(&mut self, floor: u64, is_cancelled: &dyn Fn() -> bool) -> Option<Event> {
        if self.points.addresses().is_empty() && self.points.watched_bytes().is_empty() {
            return None;
        }
        let mut end = self.machine().instructions();
        let mut end_time = self.machine().time();
        let mut steps = self.machine().steps();
        while steps >= floor && end > 0 {
            let earlier = self.history.latest(|machine| machine.instructions() < end)?;
            let start = (earlier.machine.instructions(), earlier.machine.time(), earlier.machine.steps());
            let found = self.last_in_code(earlier, (end, end_time), is_cancelled);
            if is_cancelled() {
                return Some(Event::Cancelled);
            }
            if let Some((count, _, event)) = found.filter(|&(_, steps, _)| steps >= floor) {
                let event = self.go_to_instruction(count, event, is_cancelled);
                self.points.count_hit(&event);
                return Some(event);
            }
            (end, end_time, steps) = start;
        }
        None
    }

    /// The counts of instructions and of steps at the last such place before the end, and why it is one.
    fn last_in_code(
        &self,
        mut cursor: Cursor,
        (end, end_time): (u64, u64),
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<(u64, u64, Event)> {
        let addresses = self.points.addresses();
        let mut from = 0;
        let mut found = None;
        let limit = Limit { time: end_time + 1, instructions: end, ..Limit::NONE };
        cursor.machine.breakpoints_mut().watched = self.points.watched_bytes();
        loop {
            cursor.machine.breakpoints_mut().set_addresses(&addresses, from);
            let stop = self.history.replay_silently(&mut cursor, limit, is_cancelled);
            let count = cursor.machine.instructions();
            let steps = cursor.machine.steps();
            let change = self.points.take_change_in_code(&mut cursor.machine).filter(|_| count <= end);
            found = change.map(|event| (count - 1, steps, event)).or(found);
            if stop != Stop::Instruction || count >= end || is_cancelled() {
                return found;
            }
            found = self.points.hit_in_code(&cursor.machine).map(|event| (count, steps, event)).or(found);
            from = count + 1;
        }
    }
}
