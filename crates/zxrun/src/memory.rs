//! Where the programs that a person plays are remembered.

use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

pub fn folder() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("zxrun").join("programs"))
}

/// In seconds from 1970.
pub fn date() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs())
}
