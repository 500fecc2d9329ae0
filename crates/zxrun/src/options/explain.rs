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
    #[command(flatten)]
    pub source: SourceOptions,
}
