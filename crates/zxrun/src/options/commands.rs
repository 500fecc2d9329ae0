//! The commands, and the options of those that run nothing.

use std::path::PathBuf;

use clap::builder::Styles;
use clap::{Arg, Args, Parser, Subcommand, value_parser};
use clap_complete::Shell;

use super::check::CheckOptions;
use super::diff::DiffOptions;
use super::explain::ExplainOptions;
use super::gallery::GalleryOptions;
use super::recover::RecoverOptions;
use super::run::RunOptions;
use super::source::{ReadingOptions, SourceOptions};
use super::verify::VerifyOptions;
use crate::built_in;

/// Command lines and what they do, for the help and the man page.
pub const EXAMPLES: [(&str, &str); 10] = [
    ("zxrun demo keno", "Play a built-in program"),
    ("zxrun --machine zx81", "Type BASIC at a ZX81's prompt"),
    ("zxrun game.tzx", "Load a tape and run it"),
    ("zxrun game.bas --terminal", "Play in this terminal"),
    ("zxrun game.bas --watch", "Run it again at each save"),
    ("zxrun game.bas --debug", "Step forwards and backwards"),
    ("zxrun game.bas --input 5 --json", "Answer an INPUT, and print the outcome"),
    ("zxrun list game.p", "Print a tape's program as text"),
    ("zxrun convert game.bas game.tap", "Make a tape from a listing"),
    ("zxrun unpack game.tzx -o game", "Take a tape apart, to read or change it"),
];

fn examples() -> String {
    let heading = *Styles::default().get_header();
    let lines = EXAMPLES.map(|(line, meaning)| format!("  {line:<33}{meaning}"));
    format!("{heading}Examples:{heading:#}\n{}", lines.join("\n"))
}

/// Runs ZX81, ZX Spectrum and TS2068 BASIC with no ROM.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(disable_help_subcommand = true, after_help = examples())]
pub struct Options {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub run: RunOptions,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a built-in program, or list them
    #[command(mut_arg("file", demo_name), mut_arg("watch", |watch| watch.hide(true)))]
    Demo(Box<RunOptions>),
    /// Show each line that the machine's editor would refuse, and warn of likely mistakes
    Check(CheckOptions),
    /// Print a program as text
    List(ListOptions),
    /// Show a file's blocks, programs, variables, memory map and line lengths
    Info(InfoOptions),
    /// Describe a program: its sections, subroutines, flow, variables, keys, data, graphics, POKEs and idioms
    Explain(ExplainOptions),
    /// Convert to a listing, tape, .wav, snapshot, cartridge or page that plays, or between parts: code, screens, graphics and arrays
    Convert(ConvertOptions),
    /// Take a tape, a recording or a snapshot apart, into a project that builds the same bytes
    Unpack(UnpackOptions),
    /// Get the programs off a worn cassette, show where its faults are, and write each under its name
    Recover(RecoverOptions),
    /// Show the lines, variables and blocks that differ between two programs, in any two formats
    Diff(DiffOptions),
    /// Renumber a program's lines, and mend its jumps
    Renumber(RenumberOptions),
    /// Tidy the case and spacing of listings, keeping the bytes that they store
    Fmt(FormatOptions),
    /// Run every program in a folder, and write a page of screenshots, listings and outcomes
    Gallery(GalleryOptions),
    /// Serve the playground to a browser on this computer, or write it for a static host
    Web(WebOptions),
    /// Show the ROMs that are in your data folder and the system's, or add one
    Roms {
        #[command(subcommand)]
        command: Option<RomsCommand>,
    },
    /// Run a program with no ROM and on your own, and name the first statement after which they differ
    Verify(VerifyOptions),
    /// Debug for an editor, by the Debug Adapter Protocol on standard input and output
    Dap,
    /// Serve an editor, by the Language Server Protocol on standard input and output
    Lsp {
        /// Changes nothing. Some editors add it
        #[arg(long)]
        stdio: bool,
    },
    /// Print a script that completes zxrun's options in a shell
    Completions {
        /// The shell that will read the script
        shell: Shell,
    },
    /// Print the man page, as roff
    Man,
}

#[derive(Subcommand)]
pub enum RomsCommand {
    /// Copy ROMs that you own into your data folder
    Add {
        /// The ROMs
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
}

/// `demo` has the options of a run, with a name in the place of the file.
fn demo_name(file: Arg) -> Arg {
    let help = "The program to play [default: none, to list them]";
    file.value_name("NAME").help(help).value_parser(built_in::name_parser()).ignore_case(true)
}

#[derive(Args)]
pub struct FormatOptions {
    /// The listings to tidy
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Write each back, and do not print it
    #[arg(short, long)]
    pub in_place: bool,
    /// Only name those that would change, and fail if there are any
    #[arg(long, conflicts_with = "in_place")]
    pub check: bool,
    #[command(flatten)]
    pub reading: ReadingOptions,
}

#[derive(Args)]
pub struct ListOptions {
    /// A listing, project, tape or .zip
    pub file: PathBuf,
    /// Give a label to each line that is jumped to, and jump by that
    #[arg(long)]
    pub labels: bool,
    #[command(flatten)]
    pub source: SourceOptions,
}

#[derive(Args)]
pub struct InfoOptions {
    /// A listing, project, tape or .zip
    pub file: PathBuf,
    #[command(flatten)]
    pub reading: ReadingOptions,
}

#[derive(Args)]
pub struct ConvertOptions {
    /// A listing, project, tape, recording, snapshot, .zip, .asm, .csv or .png
    #[arg(value_name = "IN")]
    pub input: PathBuf,
    /// The file to write: .bas, .b81, .txt, .tap, .tzx, .p, .81, .wav, .sna, .z80, .szx, .z81, .dck, .html, .bin, .asm, .scr, .png, .csv or .xlsx
    #[arg(value_name = "OUT")]
    pub output: PathBuf,
    /// The array to write to a spreadsheet, or the one to make from a .csv, such as a, a$ or a$(25,9,4)
    #[arg(long, value_name = "NAME|N")]
    pub array: Option<String>,
    /// Take only this block of a tape, as `zxrun info` numbers them, with its header or its data
    #[arg(long, value_name = "N", conflicts_with_all = ["program", "array"])]
    pub block: Option<usize>,
    /// Show a PNG's shades by mixing the two colours of each cell
    #[arg(long)]
    pub dither: bool,
    /// Write an .xlsx as plain cells, even if its text is laid out as cards
    #[arg(long)]
    pub plain: bool,
    /// The ROM, or a folder of them, on which to load a program for a snapshot
    #[arg(long, value_name = "PATH")]
    pub rom: Option<PathBuf>,
    /// Have a page or a snapshot start with GO TO LINE, which keeps saved variables
    #[arg(long, value_name = "LINE", value_parser = value_parser!(u16).range(..=16383))]
    pub start: Option<u16>,
    #[command(flatten)]
    pub source: SourceOptions,
}

#[derive(Args)]
pub struct UnpackOptions {
    /// A tape, recording, snapshot, cartridge or .zip
    pub file: PathBuf,
    /// The folder to write main.bas and the parts into
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// Replace files that are there already, and keep the earlier ones beside them
    #[arg(long)]
    pub force: bool,
    /// The ROM, or a folder of them, on which to watch the program run
    #[arg(long, value_name = "PATH")]
    pub rom: Option<PathBuf>,
    #[command(flatten)]
    pub source: SourceOptions,
}

#[derive(Args)]
pub struct RenumberOptions {
    /// A listing, project, tape or .zip
    pub file: PathBuf,
    /// Renumber no line before this one
    #[arg(long, value_name = "LINE")]
    pub from: Option<u16>,
    /// Renumber no line after this one
    #[arg(long, value_name = "LINE")]
    pub to: Option<u16>,
    /// The first new number [default: that of --from, or else 10]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=9999))]
    pub first: Option<u16>,
    /// Write the listing back
    #[arg(short, long, conflicts_with = "output")]
    pub in_place: bool,
    /// Write it even if it might then run otherwise, as with a computed jump
    #[arg(long)]
    pub force: bool,
    /// The gap between numbers
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u16).range(1..=9999))]
    pub step: u16,
    /// The file to write, of a kind that `convert` writes [default: a listing on standard output]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub source: SourceOptions,
}

#[derive(Args)]
pub struct WebOptions {
    /// Write it into this folder, and serve nothing
    #[arg(short, long, value_name = "DIR")]
    pub output: Option<PathBuf>,
    /// The port on 127.0.0.1, or 0 for any that is free [default: 8181]
    #[arg(long, value_name = "N", conflicts_with = "output")]
    pub port: Option<u16>,
    /// Start no browser
    #[arg(long, conflicts_with = "output")]
    pub no_open: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_is_a_valid_command() {
        for (line, _) in EXAMPLES {
            assert!(Options::try_parse_from(line.split(' ')).is_ok(), "{line}");
        }
    }
}
