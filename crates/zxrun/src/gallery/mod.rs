//! `zxrun gallery`: every program in a folder, run and shown on one static page.

mod assets;
mod build;
mod entry;
mod page;
mod play;
mod survey;

pub use build::run;
