//! The options of `zxrun gallery`.

use std::path::PathBuf;

use clap::{Args, value_parser};
use zx_model::Hardware;

#[derive(Args)]
pub struct GalleryOptions {
    /// The folder of listings, tapes, snapshots and .zip files; its subfolders count too
    pub folder: PathBuf,
    /// The folder to write index.html, gallery.json and their files into
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// How long each program may run, in emulated time
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u64).range(1..=3600))]
    pub seconds: u64,
    /// The computer for every program that it can load [default: chosen for each]
    #[arg(long)]
    pub machine: Option<Hardware>,
}
