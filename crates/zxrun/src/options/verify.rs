//! The options of `zxrun verify`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use zx_session::{Config, parse_keys};

use super::source::SourceOptions;
use crate::roms;

#[derive(Args)]
pub struct VerifyOptions {
    /// A listing, tape or .zip
    pub file: PathBuf,
    #[command(flatten)]
    pub source: SourceOptions,
    /// A ROM, or a folder of them; auto means those that `zxrun roms` shows
    #[arg(long, value_name = "PATH", default_value = roms::AUTO)]
    pub rom: PathBuf,
    /// The answer to one INPUT item; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub input: Vec<String>,
    /// Key presses, one a character; \n is ENTER
    #[arg(long, allow_hyphen_values = true)]
    pub keys: Option<String>,
    /// End after N statements
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    pub steps: u64,
    /// End after N frames of emulated time [default: an hour's]
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,
    /// Start RND from N, which RANDOMIZE also uses in place of the clock
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u16,
    /// Add the listing to this .cases file, and the ROM's outcome to the .jsonl beside it
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

impl VerifyOptions {
    pub fn config(&self) -> Result<Config> {
        const AN_HOUR: u64 = 50 * 60 * 60;
        Ok(Config {
            roms: Some(roms::named(&self.rom)?),
            allows_stand_in_bytes: true,
            keys: parse_keys(self.keys.as_deref().unwrap_or_default()).context("--keys")?,
            answers: self.input.clone(),
            seed: Some(self.seed),
            steps: Some(self.steps),
            frames: self.frames.or(Some(AN_HOUR)),
            ..self.source.config()
        })
    }
}
