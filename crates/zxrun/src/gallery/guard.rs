//! Keeps a fault in zxrun itself from costing the rest of the archive.

use std::panic::{self, AssertUnwindSafe};

use anyhow::{Result, anyhow};

pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(anyhow!("a fault in zxrun: please report it")))
}
