//! `zxrun check`.

use anyhow::Result;

use crate::options::CheckOptions;
use crate::{TROUBLE, console, open};

/// Checks every file, and returns the worst status.
pub fn run(options: &CheckOptions) -> Result<u8> {
    let colour = console::takes_colour(&std::io::stdout());
    let mut status = 0;
    for path in &options.files {
        match open::listing(path, options.machine) {
            Ok(listing) => {
                let name = open::name(path);
                for diagnostic in &listing.diagnostics {
                    console::print(&format!("{}\n", diagnostic.render(&name, false, colour).trim_end()))?;
                    status = status.max(diagnostic.is_error().into());
                }
            }
            Err(error) => {
                console::complain(&error);
                status = TROUBLE;
            }
        }
    }
    Ok(status)
}
