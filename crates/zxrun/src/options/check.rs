//! The options of `zxrun check`.

use std::path::PathBuf;

use clap::Args;

use super::source::ReadingOptions;

#[derive(Args)]
pub struct CheckOptions {
    /// The listings, projects, assembler or tapes to check
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub reading: ReadingOptions,
}
