//! What the window draws round the picture, and what keys and clicks do to that. Each part draws itself afresh and
//! leaves its targets for the mouse as it goes.

mod area;
mod canvas;
mod cheats;
pub mod colour;
mod debugger;
mod help;
mod keyboard;
mod menu;
mod pages;
mod remembered;
mod shell;
mod status;
mod typeface;
mod view;

pub use canvas::{Canvas, Style};
pub use shell::{FIRST_SIZE, Ui, scale};
pub use typeface::Typefaces;
