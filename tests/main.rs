//! Tests of the whole product, through the `zxrun` binary. They are one test binary because each would be linked anew.

mod bad_input;
mod command;
mod conformance;
mod programs;
mod saving;
mod support;
#[cfg(target_os = "linux")]
mod terminal;
#[cfg(all(target_os = "linux", feature = "window"))]
mod window;
