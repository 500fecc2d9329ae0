//! `zxrun dap`: the Debug Adapter Protocol on standard input and output.

mod adapter;
mod code;
mod conventions;
mod debuggee;
mod launch;
mod messages;
mod references;
mod requests;
mod sources;
mod values;
mod wire;
mod written;

pub use adapter::run;
