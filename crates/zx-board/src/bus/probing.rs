//! Telling the probe what the processor does, or firmware in its place. `by` is the instruction's address.

use crate::board::Board;
use crate::probe::{Access, AccessKind, Location};

impl Board {
    /// Each of these returns whether the run is to end with the instruction.
    #[inline(always)]
    pub fn note_read(&mut self, address: u16, by: Option<u16>) -> bool {
        !self.probe.watches.is_empty() && self.note_access(AccessKind::Read, address, self.read(address), by)
    }

    /// Call it before the write.
    #[inline(always)]
    pub fn note_write(&mut self, address: u16, value: u8, by: Option<u16>) -> bool {
        !self.probe.watches.is_empty() && self.note_access(AccessKind::Write, address, value, by)
    }

    #[inline(always)]
    pub fn note_port(&mut self, kind: AccessKind, port: u16, value: u8, by: Option<u16>) -> bool {
        !self.probe.watches.is_empty() && self.note_access(kind, port, value, by)
    }

    #[cold]
    fn note_access(&mut self, kind: AccessKind, address: u16, value: u8, by: Option<u16>) -> bool {
        let by = by.map(|pc| Location::new(pc, self.bank()));
        let access = match kind {
            AccessKind::In | AccessKind::Out => Access::plain(kind, address.into(), value, by),
            AccessKind::Read => Access::plain(kind, self.locate(address), value, by),
            AccessKind::Write | AccessKind::Change => {
                let old = self.read(address);
                let kept = if self.memory.is_ram(self.decode(address)) { value } else { old };
                Access::write(self.locate(address), old, kept, by)
            }
        };
        self.probe.note(access)
    }

    /// Call it before the write.
    #[inline(always)]
    pub fn mark(&mut self, address: u16, value: u8) {
        if let Some(marks) = &mut self.probe.marks {
            marks.note(address, self.memory.byte(address) != value);
        }
    }

    /// Call it before an instruction or a service. If there is a tally, it returns the place to charge.
    pub fn begin_tally(&mut self, pc: u16) -> Option<Location> {
        self.probe.tally.as_mut()?.follow(&self.probe.calls);
        Some(Location::new(pc, self.bank()))
    }

    /// Call it afterwards.
    pub fn tally(&mut self, at: Option<Location>, t_states: u64) {
        if let Some(tally) = &mut self.probe.tally {
            tally.spend(at, t_states);
            tally.follow(&self.probe.calls);
        }
    }

    pub(crate) fn tally_interrupt(&mut self, t_states: u64) {
        if let Some(tally) = &mut self.probe.tally {
            tally.follow(&self.probe.calls);
            tally.spend(None, t_states);
        }
    }
}
