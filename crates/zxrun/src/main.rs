//! The `zxrun` command: it opens a file into a machine and hands that to a host.

mod captures;
mod choice;
mod console;
mod dap;
mod debug;
mod demo;
mod editor;
mod ending;
mod file;
mod folders;
mod gallery;
mod hardware;
mod hosts;
mod interrupt;
mod live;
mod names;
mod open;
mod options;
mod output;
mod program;
mod rig;
mod save;
mod shelf;
mod tools;
mod watch;

use std::process::ExitCode;

use clap::Parser;

use crate::options::{Command, Options};

/// The exit status for a bad option, or a file that cannot be read or written.
const TROUBLE: u8 = 2;

fn main() -> ExitCode {
    let options = Options::parse();
    hosts::prepare(&options);
    let status = match &options.command {
        Some(Command::Check(options)) => tools::check::run(options),
        Some(Command::List(options)) => tools::list::run(options),
        Some(Command::Info(options)) => tools::info::run(options),
        Some(Command::Convert(options)) => tools::convert::run(options),
        Some(Command::Renumber(options)) => tools::renumber::run(options),
        Some(Command::Gallery(options)) => gallery::run(options),
        Some(Command::Dap) => dap::run(),
        Some(Command::Demo(options)) => demo::run(options),
        Some(Command::Completions { shell }) => tools::manual::completions(*shell),
        Some(Command::Man) => tools::manual::man(),
        None => hosts::run(&options.run),
    };
    ExitCode::from(status.unwrap_or_else(|error| {
        console::complain(&error);
        TROUBLE
    }))
}
