//! The options that say how to read a file.

use clap::Args;
use zx_listing::Dialect;
use zx_model::Hardware;
use zx_session::Config;

/// How to read a file.
#[derive(Args)]
pub struct ReadingOptions {
    /// zx81, ts1000, spectrum, spectrum128 or ts2068 [default: as the file declares, else by its keywords and a trial]
    #[arg(long)]
    pub machine: Option<Hardware>,
    /// The conventions that a listing follows [default: by its content]
    #[arg(long, value_name = "NAME")]
    pub dialect: Option<Dialect>,
}

impl ReadingOptions {
    pub fn config(&self) -> Config {
        Config { machine: self.machine, dialect: self.dialect, ..Config::default() }
    }
}

/// How to read a file, and which of its programs to take.
#[derive(Args)]
pub struct SourceOptions {
    #[command(flatten)]
    pub reading: ReadingOptions,
    /// One of several programs on a tape or in a .zip, as `zxrun info` shows them [default: the first]
    #[arg(long, value_name = "NAME|N")]
    pub program: Option<String>,
    /// Memory: 1K, 2K, 16K, 32K or 48K for a ZX81; 16K, 48K or 128K for a Spectrum [default: as the file declares, else 16K; 48K]
    #[arg(long, value_name = "SIZE", value_parser = kilobytes, help_heading = "Hardware")]
    ram: Option<u8>,
    /// Give a ZX81 RAM from 8K to 16K, or with =false none [default: as the file declares, else for a tape]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(help_heading = "Hardware")]
    low_ram: Option<bool>,
    /// An early Spectrum, whose keyboard ports read 255 and not 191
    #[arg(long, help_heading = "Hardware")]
    issue2: bool,
}

fn kilobytes(text: &str) -> Result<u8, &'static str> {
    text.strip_suffix(['k', 'K']).unwrap_or(text).parse().map_err(|_| "choose 1K, 2K, 16K, 32K, 48K or 128K")
}

impl SourceOptions {
    pub fn config(&self) -> Config {
        let program = self.program.clone();
        Config { program, ram: self.ram, low_ram: self.low_ram, issue_2: self.issue2, ..self.reading.config() }
    }
}
