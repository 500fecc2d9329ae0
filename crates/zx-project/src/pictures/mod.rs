//! Screens, fonts and graphics, to and from the pictures that people draw.

pub mod cells;
mod dither;
mod drawing;
mod image;
pub mod screen;
pub mod zx81;

pub use drawing::{Drawing, Medium};
pub use image::{Image, is_png};
