//! `zxrun gallery`: every program in a folder, run and shown on one static page.

mod build;
mod entry;
mod page;
mod play;
mod screens;
mod survey;

pub use build::run;
