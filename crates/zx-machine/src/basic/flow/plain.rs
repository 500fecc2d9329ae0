//! Plain mode, against which the inner loop's optimisations are tested.

use zx_model::Computer;

use crate::basic::code::cache::STARTS_PLAIN;
use crate::machine::Machine;

impl Machine {
    /// As [`Machine::new`], but it runs BASIC with no superinstruction, fast path or link between statements.
    pub fn new_plain(computer: impl Into<Computer>) -> Machine {
        STARTS_PLAIN.set(true);
        let machine = Machine::new(computer);
        STARTS_PLAIN.set(false);
        machine
    }
}
