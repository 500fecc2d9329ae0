//! A program's sections, subroutines, loops and computed jumps.

mod jumps;
mod routines;
mod sections;
mod summary;

pub use jumps::{computed_jumps, loops};
pub use routines::{Extents, routines};
pub use sections::sections;
pub use summary::rotations;
