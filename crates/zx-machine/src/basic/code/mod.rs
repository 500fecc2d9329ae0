//! Compiled code: a cache of the program's bytes.

pub mod cache;
pub mod memo;
pub mod op;
pub mod table;
