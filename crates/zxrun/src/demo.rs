//! `zxrun demo`. A built-in program has a path that `file::read` knows, so that it runs as any file does.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::options::RunOptions;
use crate::{console, hosts};

/// Stands for a folder in the path of a built-in program.
const FOLDER: &str = "<demo>";

fn path(name: &str) -> PathBuf {
    Path::new(FOLDER).join(format!("{}.bas", name.to_ascii_lowercase()))
}

/// Turns a name on the command line into its path.
pub fn name_parser() -> impl TypedValueParser<Value = PathBuf> {
    PossibleValuesParser::new(zx_programs::ALL.iter().map(|program| program.name)).map(|name| path(&name))
}

/// The text of the built-in program that has this path.
pub fn listing(wanted: &Path) -> Option<&'static str> {
    zx_programs::ALL.iter().find(|program| path(program.name) == wanted).map(|program| program.listing)
}

pub fn run(options: &RunOptions) -> Result<u8> {
    ensure!(!options.watch, "--watch needs a file, and a demo is built in");
    if options.file.is_some() {
        return hosts::run(options);
    }
    let mut text = String::new();
    for program in zx_programs::ALL {
        let model = zx_listing::read_as(program.listing.as_bytes(), &Default::default())?.model.to_string();
        text += &format!("{:<10}{model:<10}{}\n", program.name, program.summary);
    }
    console::print(&text)?;
    console::note("`zxrun demo NAME` plays one");
    Ok(0)
}
