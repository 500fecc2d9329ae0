//! What stands in for the ROM's routines.
//!
//! The services are in groups, each with a `serve_` method. A call begins at `serve_ending`, and each group passes a
//! service that it does not know to the next.

pub mod banks;
pub mod calculator;
pub mod channels;
pub mod characters;
pub mod commands;
pub mod devices;
pub mod interpreter;
pub mod loading;
pub mod operations;
pub mod picture;
mod prices;
pub mod registers;
pub mod screen;
pub mod steering;
pub mod tails;
mod text;
