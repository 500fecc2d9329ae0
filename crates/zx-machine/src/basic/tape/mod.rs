//! SAVE, LOAD, VERIFY and MERGE.

pub mod header;
pub mod load;
pub mod merge;
pub mod save;
