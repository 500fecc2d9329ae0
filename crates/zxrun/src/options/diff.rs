//! The options of `zxrun diff`.

use std::path::PathBuf;

use clap::Args;

use super::source::ReadingOptions;

#[derive(Args)]
pub struct DiffOptions {
    /// A listing, project, tape, recording, snapshot or .zip
    #[arg(value_name = "OLD")]
    pub old: PathBuf,
    /// Another, in any format
    #[arg(value_name = "NEW")]
    pub new: PathBuf,
    /// Count new line numbers and the program's name as differences
    #[arg(long)]
    pub exact: bool,
    /// One of several programs in each file. Give it twice to pick another in the second [default: all]
    #[arg(long, value_name = "NAME|N")]
    pub program: Vec<String>,
    #[command(flatten)]
    pub reading: ReadingOptions,
}
