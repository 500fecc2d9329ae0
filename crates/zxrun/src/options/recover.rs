//! The options of `zxrun recover`.

use std::path::PathBuf;

use clap::Args;

#[derive(Args)]
pub struct RecoverOptions {
    /// A recording or a tape file, or several recordings of the same cassette
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The folder to write each program into, or one .tzx, .tap, .p or .wav for them all [default: only report]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// Write what was guessed as though it were sound, so that it loads
    #[arg(long, requires = "output")]
    pub accept: bool,
}
