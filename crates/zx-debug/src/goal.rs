//! Where going forwards is to end.

use zx_board::probe::Location;
use zx_machine::Site;

use crate::stride::{Step, Stride};

#[derive(Clone)]
pub(crate) enum Goal {
    /// A count of statements.
    Steps(u64),
    Next {
        from: Site,
        depth: usize,
    },
    Until(Site),
    Address(Location),
    /// `block` is the address of a block instruction that is being run to its end.
    Strides {
        step: Step,
        stride: Stride,
        left: u64,
        block: Option<u16>,
    },
    /// It has been reached already.
    Here,
    None,
}
