//! Pictures and sound from a zxrun machine, with no window or sound device of their own.

mod beeper;
mod edges;
mod picture;

pub use beeper::Beeper;
pub use picture::Picture;
