//! zx-session and zx-ide, as a worker in a page calls them. Anything with structure goes in and out as JSON, and
//! `tests.rs` generates the TypeScript for it.

mod actions;
mod advice;
mod computer;
mod controls;
mod folder;
mod host;
mod options;
mod remembering;
#[cfg(test)]
mod tests;
mod view;

#[cfg(feature = "playground")]
mod conversions;
#[cfg(feature = "playground")]
mod debugging;
#[cfg(feature = "playground")]
mod editing;
#[cfg(feature = "playground")]
mod explaining;
#[cfg(feature = "playground")]
mod inspection;
#[cfg(feature = "playground")]
mod listing;
#[cfg(feature = "playground")]
mod opening;
#[cfg(feature = "playground")]
mod pictures;
#[cfg(feature = "playground")]
mod work;
