//! From the command line to what it asks for.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use zx_session::files::Faulty;

use crate::options::{Command, Options, RunOptions};
use crate::status::{FAULTY, TROUBLE};
use crate::{console, dap, frontends, gallery, lsp, opening, play, tools, verify, web};

/// The whole of the `zxrun` command.
pub fn run_command_line() -> ExitCode {
    let options = Options::parse();
    if may_open_window(&options) {
        frontends::prepare_for_window();
    }
    let status = match &options.command {
        Some(Command::Check(options)) => tools::check::run(options),
        Some(Command::List(options)) => tools::list::run(options),
        Some(Command::Info(options)) => tools::info::run(options),
        Some(Command::Explain(options)) => tools::explain::run(options),
        Some(Command::Convert(options)) => tools::convert::run(options),
        Some(Command::Unpack(options)) => tools::unpack::run(options),
        Some(Command::Recover(options)) => tools::recover::run(options),
        Some(Command::Diff(options)) => tools::diff::run(options),
        Some(Command::Renumber(options)) => tools::renumber::run(options),
        Some(Command::Gallery(options)) => gallery::run(options),
        Some(Command::Web(options)) => web::playground::run(options),
        Some(Command::Roms { command }) => tools::roms::run(command.as_ref()),
        Some(Command::Verify(options)) => verify::run(options),
        Some(Command::Fmt(options)) => tools::format::run(options),
        Some(Command::Dap) => dap::run(),
        Some(Command::Lsp { .. }) => lsp::run(),
        Some(Command::Demo(options)) => demo(options),
        Some(Command::Completions { shell }) => tools::manual::completions(*shell),
        Some(Command::Man) => tools::manual::man(),
        None => play::run(&options.run),
    };
    ExitCode::from(status.unwrap_or_else(|error| {
        opening::complain(&error);
        // To a run, a project that cannot be built is a file that cannot be read.
        if error.is::<Faulty>() && options.command.is_some() { FAULTY } else { TROUBLE }
    }))
}

fn may_open_window(options: &Options) -> bool {
    let is_live = |run: &RunOptions| !run.terminal && !run.script.any_given();
    match &options.command {
        None => is_live(&options.run),
        Some(Command::Demo(run)) => is_live(run),
        Some(command) => matches!(command, Command::Dap),
    }
}

fn demo(options: &RunOptions) -> Result<u8> {
    ensure!(!options.watch, "--watch needs a file, and a demo is built in");
    if options.file.is_some() {
        return play::run(options);
    }
    let mut text = String::new();
    for program in zx_programs::ALL {
        let family = zx_listing::read(program.listing.as_bytes(), None)?.family.to_string();
        text += &format!("{:<10}{family:<10}{}\n", program.name, program.summary);
    }
    console::print(&text)?;
    console::note("`zxrun demo NAME` plays one");
    Ok(0)
}
