//! Tests of the whole product, through the `zxrun` binary. They are one test binary because each would be linked anew.

mod captures;
mod command;
mod computers;
mod editing;
mod files;
mod forms;
mod frontends;
mod machine_code;
mod programs;
mod projects;
#[cfg(target_os = "linux")]
mod prompt;
mod remembering;
mod resuming;
mod support;
mod tools;
#[cfg(target_os = "linux")]
mod windows;
