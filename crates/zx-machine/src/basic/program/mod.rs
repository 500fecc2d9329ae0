//! The stored lines.

pub mod definition;
pub mod lines;
pub mod search;
