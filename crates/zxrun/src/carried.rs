//! The file that an exported page carries, and the options that it was exported with.

use std::io::Read;

use anyhow::{Context, Error, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::GzDecoder;
use serde::Deserialize;
use zx_session::Config;

/// Two strings of base64 follow: what is known of the file, and its bytes.
const ASSIGNMENT: &str = "zxrunProgram=[\"";

#[derive(Deserialize)]
pub struct Carried {
    pub name: String,
    #[serde(skip)]
    pub bytes: Vec<u8>,
    #[serde(default)]
    options: Options,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Options {
    machine: Option<String>,
    dialect: Option<String>,
    program: Option<String>,
    start: Option<u16>,
}

impl Carried {
    /// Returns `None` if the page is not one of zxrun's.
    pub fn in_page(page: &[u8]) -> Result<Option<Carried>> {
        let text = String::from_utf8_lossy(page);
        // The title, which comes first, may hold any text.
        let scripts = text.split_once("</title>").map_or(&*text, |(_, rest)| rest);
        let Some((_, rest)) = scripts.split_once(ASSIGNMENT) else { return Ok(None) };
        Carried::decode(rest).context("the program in this page is damaged").map(Some)
    }

    fn decode(strings: &str) -> Result<Carried> {
        let (about, packed) =
            strings.split_once("\"]").and_then(|(both, _)| both.split_once("\",\"")).context("it is cut short")?;
        let carried = serde_json::from_slice(&STANDARD.decode(about)?)?;
        let mut bytes = Vec::new();
        GzDecoder::new(&STANDARD.decode(packed)?[..]).take(zx_formats::MAX_SIZE as u64 + 1).read_to_end(&mut bytes)?;
        Ok(Carried { bytes, ..carried })
    }

    /// The given config, with the page's options in the place of those that the user has left out.
    pub fn config(&self, given: &Config) -> Result<Config> {
        let Options { machine, dialect, program, start } = &self.options;
        Ok(Config {
            machine: given.machine.or(machine.as_deref().map(str::parse).transpose().map_err(Error::msg)?),
            dialect: given.dialect.or(dialect.as_deref().map(str::parse).transpose().map_err(Error::msg)?),
            program: given.program.clone().or(program.clone()),
            start: given.start.or(*start),
            ..given.clone()
        })
    }
}
