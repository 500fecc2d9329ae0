//! The files that SAVE writes and LOAD finds. The page keeps them between visits.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use wasm_bindgen::prelude::*;
use zx_machine::Rom;
use zx_session::{MemoryStorage, Roms, Storage, Written, files};

use crate::host::complaint;

const MOST_VERSIONS: u32 = 999;
/// What the session remembers is in here, apart from the user's files.
pub const MEMORY_FOLDER: &str = "memory";

#[derive(Default)]
pub struct Files {
    memory: MemoryStorage,
    /// Those that the page has yet to hear of.
    changed: Mutex<BTreeSet<PathBuf>>,
}

impl Files {
    fn changed(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.changed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Under the number after the highest, so that the numbers keep the versions in order. Past the last, under any.
    fn put_aside(&self, path: &Path, bytes: &[u8]) -> Result<PathBuf> {
        let extension = path.extension().unwrap_or_default().display();
        let numbered = |number: u32| path.with_extension(format!("{number}.{extension}"));
        let highest = (1..=MOST_VERSIONS).rfind(|&number| self.exists(&numbered(number))).unwrap_or(0);
        let free = (highest + 1..=MOST_VERSIONS).chain(1..highest).map(numbered).find(|name| !self.exists(name));
        let free = free.with_context(|| format!("{} has {MOST_VERSIONS} earlier versions", files::name(path)))?;
        Ok(self.write(&free, bytes, None)?.path)
    }
}

impl Storage for Files {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        self.memory.read(path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.memory.list(folder)
    }

    fn write(&self, path: &Path, bytes: &[u8], superseded: Option<&[u8]>) -> Result<Written> {
        let earlier = self.read(path).ok().filter(|old| old != bytes && Some(&old[..]) != superseded);
        let kept = earlier.map(|old| self.put_aside(path, &old)).transpose()?;
        self.changed().insert(self.memory.write(path, bytes, None)?.path);
        Ok(Written::new(path, kept))
    }

    fn is_one_cassette(&self) -> bool {
        true
    }

    fn withdraw(&self, path: &Path, written: &[u8]) {
        self.memory.withdraw(path, written);
        self.changed().insert(path.to_owned());
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Folder(Arc<Files>);

impl Folder {
    pub fn storage(&self) -> Arc<dyn Storage> {
        self.0.clone()
    }
}

#[wasm_bindgen]
impl Folder {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Folder {
        Folder::default()
    }

    /// Follows what the page has in its store, which another tab may have changed.
    pub fn mirror(&self, name: &str, bytes: Option<Vec<u8>>) {
        let (memory, path) = (&self.0.memory, Path::new(name));
        match bytes {
            Some(bytes) => drop(memory.write(path, &bytes, None)),
            None => memory.withdraw(path, &memory.read(path).unwrap_or_default()),
        }
    }

    /// Returns what to say if an earlier file was put aside.
    pub fn add(&self, name: &str, bytes: &[u8]) -> Result<Option<String>, JsError> {
        Ok(self.0.write(Path::new(name), bytes, None).map_err(complaint)?.notice())
    }

    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        self.0.read(Path::new(name)).ok()
    }

    /// The names of the files that have been written or removed since the last call.
    #[wasm_bindgen(js_name = takeChanged)]
    pub fn take_changed(&self) -> Vec<String> {
        std::mem::take(&mut *self.0.changed()).iter().map(|path| path.display().to_string()).collect()
    }
}

/// Fails unless the bytes are a tape, as a SAVE writes.
#[wasm_bindgen(js_name = checkSaved)]
pub fn check_saved(name: &str, bytes: &[u8]) -> Result<(), JsError> {
    let format = zx_formats::identify(name, bytes);
    let tape = format.is_tape().then(|| zx_formats::read_as(bytes, format).ok()).flatten();
    let whole = tape.filter(|tape| tape.problems.is_empty() && tape.blocks().next().is_some());
    whole.map(drop).ok_or_else(|| JsError::new(&format!("{name} is not a file that SAVE writes, or it is damaged")))
}

/// How much of a file that begins so is worth reading.
#[wasm_bindgen(js_name = sizeLimit)]
pub fn size_limit(start: &[u8]) -> usize {
    zx_formats::max_size(start)
}

pub fn rom(name: &str, bytes: &[u8]) -> Result<Rom> {
    Rom::new(bytes).with_context(|| name.to_owned())
}

/// Says what a ROM is and how it comes into use, or fails if the bytes are none.
#[wasm_bindgen(js_name = describeRom)]
pub fn describe_rom(name: &str, bytes: &[u8]) -> Result<String, JsError> {
    let rom = rom(name, bytes).map_err(complaint)?;
    let what =
        rom.name().map_or_else(|| format!("a ROM for the {}", rom.hardware()), |name| format!("the ROM of the {name}"));
    let hardware = rom.hardware();
    Ok(match Roms::among(String::new(), vec![rom]).choose(hardware) {
        Ok(_) => format!("It is {what}: a program that needs it moves to it, or you can choose it above the listing"),
        Err(_) => format!("It is {what} that zxrun does not know: to use it, choose it above the listing"),
    })
}
