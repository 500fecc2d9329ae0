//! Snapshots, taken at any moment and resumed here or elsewhere.

mod crossing;
#[cfg(target_os = "linux")]
mod fuse;
mod parts;
mod recorded;
pub mod runs;
