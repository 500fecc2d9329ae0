//! The text that saved states and replays are both written in: a line of JSON as a header, and one for each entry.
//! `docs/reference/states.md` describes it. Every later release must read what this one writes.

pub mod entries;
pub mod file;
pub mod header;
pub mod identity;
mod packing;
pub mod tapes;
