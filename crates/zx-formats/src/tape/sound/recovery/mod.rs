//! Getting a tape back from worn recordings of it.
//!
//! 1. `search` hears each block in several ways and on each channel, and lays those takes over each other.
//!    `clicks` finds what is left to doubt in a block that does not add up.
//! 2. `copies` fills the gaps that are left from other copies of the block.
//! 3. `layout` finds where the bits after each gap belong, by the program's own structure. `slips` finds
//!    a bit that was gained or lost by that too.
//! 4. `spectrum_file` and `zx81_image` patch what is lost, so that the rest can be read, and name each flaw.
//! 5. `assembly` puts the blocks back among the signal that holds none.

mod assembly;
mod clicks;
mod copies;
mod draft;
mod gatherer;
mod layout;
mod lines;
mod run;
mod search;
mod slips;
mod spectrum_bits;
mod spectrum_file;
mod take;
mod zx81_bits;
mod zx81_image;

pub use assembly::tapes;
