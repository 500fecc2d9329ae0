//! What stands in for the ROM's routines.

pub mod calculator;
pub mod devices;
pub mod interpreter;
pub mod registers;
pub mod screen;
pub mod steering;
