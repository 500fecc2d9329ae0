//! From a listing and the files that it names to a whole program, and back.
//!
//! [`Project::build`] reads the parts (`sources`), assembles and places them until their addresses settle (`link`,
//! `placing`, `checks`), and gives a program (`outcome`). That is BASIC with what is to be in memory beside it, or else a tape
//! (`tape`) or a snapshot (`preserved`) exactly as its rows describe it. `installing` puts the first kind in a
//! machine, and `loaders` puts it on a tape or in a cartridge. [`unpack`] goes the other way.

pub mod arrays;
mod assembled;
mod checks;
mod installing;
mod link;
pub mod loaders;
mod memory_map;
mod outcome;
pub mod pictures;
mod piece;
mod placing;
mod preserved;
mod project;
mod sources;
mod tape;
mod unpack;

pub use assembled::Assembled;
pub use installing::{make_room, put_in_place};
pub use memory_map::{Area, memory_map};
pub use project::{MAIN_FILE, Project};
pub use unpack::{Observation, Unpacked, disassemble, rom_names, unpack};
