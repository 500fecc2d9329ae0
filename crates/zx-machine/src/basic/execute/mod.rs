//! What the inner loop leaves to be done.

pub mod actions;
pub mod aside;
pub mod commands;
pub mod dim;
pub mod editor;
pub mod functions;
pub mod spectrum;
pub mod spectrum_128;
