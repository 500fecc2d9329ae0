//! Pictures, sound and paper.

mod picture;
mod printer;
mod sound;
