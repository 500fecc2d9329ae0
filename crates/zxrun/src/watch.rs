//! Noticing that a file has been saved. It polls by name, because editors often save by replacing the file.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const PERIOD: Duration = Duration::from_millis(100);

type Stamp = Option<(SystemTime, u64)>;

pub struct Watch {
    path: PathBuf,
    loaded: Stamp,
    seen: Stamp,
    looked: Instant,
}

impl Watch {
    pub fn new(path: &Path) -> Watch {
        Watch { path: path.to_owned(), loaded: stamp(path), seen: None, looked: Instant::now() }
    }

    /// True once for each new version, when it has stopped changing.
    pub fn has_changed(&mut self) -> bool {
        if self.looked.elapsed() < PERIOD {
            return false;
        }
        let now = stamp(&self.path);
        let is_steady = std::mem::replace(&mut self.seen, now) == now && now.is_some();
        self.looked = Instant::now();
        is_steady && std::mem::replace(&mut self.loaded, now) != now
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
    Some((metadata.modified().ok()?, metadata.len()))
}
