//! The options of `zxrun check`.

use std::path::PathBuf;

use clap::Args;

use super::source::ReadingOptions;

#[derive(Args)]
pub struct CheckOptions {
    /// The listings, projects, assembler or tapes to check
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Mend in place what OCR or typing has spoilt, and show each change
    #[arg(long)]
    pub fix: bool,
    /// Print the diagnostics, and any mends, as one JSON object
    #[arg(long)]
    pub json: bool,
    /// Fail on warnings too
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub reading: ReadingOptions,
}
