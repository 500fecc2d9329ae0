//! What each key of the PC does, and the help that lists those keys.

pub mod help;
mod table;
#[cfg(test)]
mod tests;

pub use table::{DEBUGGER_KEYS, Host};
