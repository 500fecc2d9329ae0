//! Writing a tool's result.

use std::path::Path;

use anyhow::Result;

use crate::interrupt;
use crate::output::{self, NamedBy};

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    // Where a draft needs a name, Ctrl-C would leave it behind.
    interrupt::listen(|| ())?;
    output::write(path, bytes, NamedBy::User).map(output::tell)
}
