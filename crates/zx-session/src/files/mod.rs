//! What a file holds, which of its programs is meant, and where LOAD finds more.

mod choice;
mod contents;
mod faulty;
pub(crate) mod folders;
mod item;
pub(crate) mod paths;
pub(crate) mod saving;
mod shelf;
mod snapshot;

pub use choice::{Choice, Chosen, choices, choices_in, lack_of_program, refuse_if_all};
pub use contents::{Contents, Member};
pub use faulty::{Faulty, in_one_line};
pub use item::Item;
pub use paths::{has_extension, name, named_after, stem, stem_for_output};
pub use saving::program_in;
pub use shelf::Shelf;
pub use snapshot::Paused;
