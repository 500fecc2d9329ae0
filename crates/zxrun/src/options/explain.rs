//! The options of `zxrun explain`.

use std::path::PathBuf;

use clap::Args;

use super::source::SourceOptions;

#[derive(Args)]
pub struct ExplainOptions {
    /// A listing, project, tape, recording, snapshot, cartridge or .zip
    pub file: PathBuf,
    /// Print the facts as JSON
    #[arg(long, conflicts_with = "output")]
    pub json: bool,
    /// The file to write: .txt, .md, .json, or .svg for the diagram alone [default: text on standard output]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// Tell only what the program's bytes show, and do not run it
    #[arg(long)]
    pub no_run: bool,
    /// Make the run on a ROM that you own: a file, a folder, or auto for those that `zxrun roms` shows
    #[arg(long, value_name = "PATH", conflicts_with = "no_run")]
    pub rom: Option<PathBuf>,
    #[command(flatten)]
    pub source: SourceOptions,
}
