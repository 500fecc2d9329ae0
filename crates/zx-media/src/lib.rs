//! Pictures and sound from a zxrun machine, with no window or sound device of their own.

mod beeper;
mod chip;
mod edges;
mod picture;
mod playback;
mod television;
mod video;

pub use beeper::Beeper;
pub use picture::Picture;
pub use video::{fetch as screen_pairs, screen_file};
