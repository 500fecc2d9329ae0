//! zx-session and zx-ide, as a worker in a page calls them. Anything with structure goes in and out as JSON, and
//! `tests.rs` generates the TypeScript for it.

mod actions;
mod computer;
#[cfg(feature = "playground")]
mod conversions;
#[cfg(feature = "playground")]
mod debugging;
mod folder;
mod host;
#[cfg(feature = "playground")]
mod listing;
mod options;
#[cfg(test)]
mod tests;
mod view;
