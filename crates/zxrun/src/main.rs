//! The `zxrun` command: it opens a file into a machine and hands that to a host.

mod check;
mod console;
mod ending;
mod hosts;
mod interrupt;
mod live;
mod open;
mod options;
mod save;

use std::process::ExitCode;

use clap::Parser;

use crate::options::{Command, Options};

/// The exit status for a bad option, or a file that cannot be read or written.
const TROUBLE: u8 = 2;

fn main() -> ExitCode {
    let options = Options::parse();
    let status = match &options.command {
        Some(Command::Check(options)) => check::run(options),
        None => hosts::run(&options.run),
    };
    ExitCode::from(status.unwrap_or_else(|error| {
        console::complain(&error);
        TROUBLE
    }))
}
