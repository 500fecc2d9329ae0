//! The files that SAVE writes, and their names.

use std::path::Path;

use anyhow::{Context, Result};
use zx_machine::Saved;
use zx_model::Model;
use zx_tape::{Block, Tape};

use crate::output::{self, NamedBy, Written};

const MAX_NAME: usize = 64;

/// Writes what one SAVE produced into the folder.
pub fn write(folder: &Path, saved: Saved, model: Model) -> Result<Written> {
    let path = folder.join(format!("{}.{}", safe_name(&saved.name), if model.is_zx81() { "p" } else { "tap" }));
    let blocks = saved.blocks.into_iter().map(|bytes| Block { offset: 0, name: Vec::new(), bytes }).collect();
    let tape = Tape { is_zx81: model.is_zx81(), blocks, problems: Vec::new() };
    let bytes = if tape.is_zx81 { tape.to_p() } else { tape.to_tap() };
    output::write(&path, &bytes.with_context(|| format!("cannot save {}", path.display()))?, NamedBy::Program)
}

/// What the files that zxrun names for a run of this file begin with.
pub fn stem(file: Option<&Path>) -> String {
    file.and_then(Path::file_stem).map_or("untitled".to_owned(), |stem| safe_name(&stem.to_string_lossy()))
}

/// A name that means one ordinary file on any system. It has no dot, so it cannot clash with a kept version.
pub fn safe_name(name: &str) -> String {
    let is_safe = |at, character: char| character.is_ascii_alphanumeric() || (character == '-' && at > 0);
    let characters = name.trim().chars().take(MAX_NAME).enumerate();
    let name: String = characters.map(|(at, character)| if is_safe(at, character) { character } else { '_' }).collect();
    match name.to_ascii_uppercase().as_bytes() {
        [] => "unnamed".to_owned(),
        // Devices on Windows, whatever the extension.
        b"CON" | b"PRN" | b"AUX" | b"NUL" | [b'C', b'O', b'M', b'0'..=b'9'] | [b'L', b'P', b'T', b'0'..=b'9'] => {
            name + "_"
        }
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_become_plain() {
        let cases = [
            ("KENO      ", "KENO"),
            ("../a", "___a"),
            ("-r-f", "_r-f"),
            (" ", "unnamed"),
            ("nul", "nul_"),
            ("\x1b[m", "__m"),
        ];
        for (name, safe) in cases {
            assert_eq!(safe_name(name), safe);
        }
        assert_eq!(safe_name(&"x".repeat(300)).len(), MAX_NAME);
    }
}
