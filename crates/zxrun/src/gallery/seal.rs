//! Writes a program's page, which ends with a hash of itself. By that, a later build knows a page that it may simply
//! replace from a file that someone has made or edited.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::addresses::content_name;
use crate::output::{self, NamedBy};

pub fn write(path: &Path, page: &str) -> Result<()> {
    // Reading a pipe would block.
    let earlier = path.is_file().then(|| fs::read(path).ok()).flatten().filter(|bytes| is_sealed(bytes));
    let sealed = format!("{page}{}", seal(page.as_bytes()));
    output::update(path, sealed.as_bytes(), NamedBy::Program, earlier.as_deref()).map(output::tell)
}

fn seal(page: &[u8]) -> String {
    format!("<!-- zxrun {} -->\n", content_name(page))
}

fn is_sealed(bytes: &[u8]) -> bool {
    let (page, end) = bytes.split_at(bytes.len().saturating_sub(seal(&[]).len()));
    end == seal(page).as_bytes()
}
