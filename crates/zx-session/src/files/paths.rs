//! The names of files, as messages show them and as zxrun makes them.

use std::path::Path;

use crate::text::printable;

const MAX_NAME: usize = 64;

/// The path as messages show it.
pub fn name(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// A file's name without its folders or its extension.
pub fn stem(path: impl AsRef<Path>) -> String {
    path.as_ref().file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether it has one of these, in either case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// What the files that zxrun names for a run of this file begin with.
pub fn stem_for_output(file: Option<&Path>) -> String {
    file.and_then(Path::file_stem).map_or("untitled".to_owned(), |stem| safe_name(&stem.to_string_lossy()))
}

/// A name that means one ordinary file on any system. It has no dot, so it cannot clash with a kept version.
pub(crate) fn safe_name(name: &str) -> String {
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
