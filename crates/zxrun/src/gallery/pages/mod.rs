//! The gallery as HTML. `maud` escapes whatever is put into a template, so a program's text stays text.

pub mod analysis;
mod frame;
pub mod index;
mod labels;
pub mod listing;
pub mod parts;
pub mod program;

pub const STYLE_SHEET: &str = include_str!("gallery.css");
