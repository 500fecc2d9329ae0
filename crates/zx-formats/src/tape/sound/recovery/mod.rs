//! Getting a tape back from worn recordings of it.
//!
//! 1. `search` hears each block in several ways and on each channel, and lays those takes over each other.
//! 2. `copies` fills the gaps that are left from other copies of the block.
//! 3. `layout` finds where the bits after each gap belong, by the program's own structure.
//! 4. `spectrum_file` and `zx81_image` patch what is lost, so that the rest can be read, and name each flaw.
//! 5. `assembly` puts the blocks back among the signal that holds none.

mod assembly;
mod copies;
mod draft;
mod layout;
mod lines;
mod run;
mod search;
mod spectrum_bits;
mod spectrum_file;
mod take;
mod zx81_bits;
mod zx81_image;

pub use assembly::add;
