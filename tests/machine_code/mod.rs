//! Machine code under the debugger.

mod cheats;
mod console;
mod editor;
pub mod generator;
mod stepping;
mod symbols;

use crate::projects::firmwares;

const COMPUTERS: [&str; 4] = ["zx81", "spectrum", "spectrum128", "ts2068"];

/// The arguments that run a file with no ROM, and on one if there is one.
pub fn each_firmware(file: &str) -> Vec<Vec<String>> {
    let arguments = |firmware: String| [file.to_owned(), firmware].into_iter().filter(|it| !it.is_empty()).collect();
    firmwares().into_iter().map(arguments).collect()
}

pub fn borrowed(arguments: &[String]) -> Vec<&str> {
    arguments.iter().map(String::as_str).collect()
}
