//! A ZX81's ULA, for a snapshot or for firmware that stands in for the picture's routines.

use crate::board::Board;
use crate::television::{LINE, Zx81Ula};

impl Board {
    pub fn zx81_ula(&self) -> Zx81Ula {
        self.television.ula(self.clock)
    }

    pub fn set_zx81_ula(&mut self, ula: Zx81Ula) {
        self.television.set_ula(ula, self.clock);
    }

    /// Turns a ZX81's NMIs on or off, and starts a line.
    pub fn set_makes_nmi(&mut self, is_on: bool) {
        self.television.makes_nmi = is_on;
        self.television.restart_line(self.clock);
    }

    /// Turns them on or off as an OUT does, within a line.
    pub fn switch_nmi(&mut self, is_on: bool) {
        self.television.makes_nmi = is_on;
    }

    /// Starts a sync pulse as an IN does, or ends it as an OUT does.
    pub fn hold_sync(&mut self, is_held: bool) {
        if is_held { self.television.hold_sync(self.clock) } else { self.television.release_sync(self.clock) }
    }

    /// Sends the lines' pulses for a time in which the processor has not run, but for one that is to be an NMI.
    pub fn send_line_pulses(&mut self) {
        let frame = self.spec().frame();
        let television = &mut self.television;
        if television.next_pulse.abs_diff(self.clock) > frame {
            television.skip_to(self.clock);
        }
        while self.clock >= television.next_pulse + if television.makes_nmi { LINE } else { 0 } {
            television.pulse();
        }
    }
}
