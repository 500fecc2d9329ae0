//! The man page and the shell completions, both made from the command line's definition.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use crate::console;
use crate::options::{EXAMPLES, Options};

const ENVIRONMENT: [(&str, &str); 1] = [("NO_COLOR", "If set and not empty, help and messages have no colour.")];
const STATUSES: [(&str, &str); 4] = [
    ("0", "Success."),
    ("1", "The program ended in an error, or the file has faults."),
    ("2", "A bad option, or a file that cannot be read or written."),
    ("130", "Ended by Ctrl-C."),
];

pub fn completions(shell: Shell) -> Result<u8> {
    // Not straight to standard output: the generators panic when the reader has gone.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Options::command(), "zxrun", &mut script);
    console::print(&String::from_utf8(script)?).map(|()| 0)
}

/// One page holds the subcommands too, so that there is one file to install.
pub fn man() -> Result<u8> {
    let mut command = Options::command();
    command.build();
    let (man, mut page) = (Man::new(command.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    Roff::new()
        .control("SH", ["SYNOPSIS"])
        .text([bold("zxrun"), roman(" [OPTIONS] [FILE]")])
        .control("br", [])
        .text([bold("zxrun"), roman(" COMMAND [OPTIONS] [ARGUMENTS]")])
        .to_writer(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;

    let mut rest = Roff::new();
    rest.control("SH", ["COMMANDS"]);
    for subcommand in command.get_subcommands() {
        describe(subcommand, &command, &mut rest);
    }
    rest.control("SH", ["EXAMPLES"]);
    for (line, meaning) in EXAMPLES {
        entry(&mut rest, line, meaning);
    }
    for (heading, entries) in [("ENVIRONMENT", &ENVIRONMENT[..]), ("EXIT STATUS", &STATUSES)] {
        rest.control("SH", [heading]);
        for (term, meaning) in entries.iter() {
            entry(&mut rest, term, meaning);
        }
    }
    rest.to_writer(&mut page)?;
    console::print(&String::from_utf8(page)?).map(|()| 0)
}

/// The options that it shares with a run are only named, since the page has described them.
fn describe(subcommand: &clap::Command, run: &clap::Command, page: &mut Roff) {
    let usage = subcommand.clone().render_usage().to_string();
    page.control("SS", [usage.trim_start_matches("Usage:").trim()]);
    page.text([roman(subcommand.get_about().map(ToString::to_string).unwrap_or_default())]);
    let mut shared = Vec::new();
    for argument in subcommand.get_arguments().filter(|argument| !argument.is_hide_set()) {
        match argument.get_long() {
            Some("help") => {}
            Some(long) if run.get_arguments().any(|own| own.get_long() == Some(long)) => {
                shared.push(format!("--{long}"));
            }
            _ => {
                let mut help = argument.get_help().map(ToString::to_string).unwrap_or_default();
                let values: Vec<_> = argument.get_possible_values().iter().map(|v| v.get_name().to_owned()).collect();
                if !values.is_empty() {
                    help += &format!(" [possible values: {}]", values.join(", "));
                }
                if let [default] = argument.get_default_values() {
                    help += &format!(" [default: {}]", default.display());
                }
                entry(page, &argument.to_string(), &help);
            }
        }
    }
    if !shared.is_empty() {
        page.control("PP", []).text([roman(format!("It also takes {}.", shared.join(", ")))]);
    }
}

fn entry(page: &mut Roff, term: &str, meaning: &str) {
    page.control("TP", []).text([bold(term)]).text([roman(meaning)]);
}
