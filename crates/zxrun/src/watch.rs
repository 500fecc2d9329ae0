//! Noticing that a file has been saved. It polls by name, because editors often save by replacing the file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use zx_project::Project;

use crate::project_folder;

const PERIOD: Duration = Duration::from_millis(100);

type Stamp = Option<(SystemTime, u64)>;

pub struct Watch {
    main: PathBuf,
    /// The main file and its parts, each as it was when last loaded.
    loaded: BTreeMap<PathBuf, Stamp>,
    seen: Vec<Stamp>,
    looked: Instant,
}

impl Watch {
    pub fn new(path: &Path) -> Watch {
        let main = project_folder::main_file(path).unwrap_or_else(|_| path.to_owned());
        Watch { loaded: BTreeMap::from([(main.clone(), stamp(&main))]), main, seen: Vec::new(), looked: Instant::now() }
    }

    /// Watches each file that the project names too, even one that is not there yet.
    pub fn add_parts(&mut self, project: &Project) {
        for path in project.named_files().into_keys().map(|path| self.main.with_file_name("").join(path)) {
            self.loaded.entry(path).or_insert_with_key(|path| stamp(path));
        }
    }

    /// The file that has a new version, once for each, when all have stopped changing.
    pub fn change(&mut self) -> Option<PathBuf> {
        if self.looked.elapsed() < PERIOD {
            return None;
        }
        let now = Vec::from_iter(self.loaded.keys().map(|path| stamp(path)));
        let is_steady = std::mem::replace(&mut self.seen, now.clone()) == now;
        self.looked = Instant::now();
        let mut changed = None;
        for ((path, loaded), now) in self.loaded.iter_mut().zip(now).filter(|_| is_steady) {
            // A part that has gone is worth an error. With no main file there is nothing to build.
            if (now.is_some() || *path != self.main) && std::mem::replace(loaded, now) != now {
                changed = Some(path.clone());
            }
        }
        changed
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
    Some((metadata.modified().ok()?, metadata.len()))
}
