//! New line numbers, with every jump mended.
//!
//! A listing is renumbered by edits to its `text`, which leave its layout alone. A tape's or a machine's lines are
//! renumbered as they are `stored`, since their hidden numbers may differ from their digits and they may be out of
//! order. Both get their numbers, their new targets and their warnings from `numbering`.

mod numbering;
mod stored;
mod text;

pub use numbering::{Renumbered, Scheme};
pub use stored::{renumber_stored, retarget};
pub use text::Renumbering;
