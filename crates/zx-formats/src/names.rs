//! The names of files on tape, as text, as character codes and as names on a disk.

use zx_model::Family;

use crate::block::{Header, Kind};

const MAX_NAME: usize = 64;

/// Spelt as `Machine::wanted_file` spells it: a code that is no plain character is `?`.
pub fn to_text(family: Family, codes: &[u8]) -> String {
    // The ZX81 inverts a name's last character.
    let mask = if family.is_zx81() { 0x7F } else { 0xFF };
    let name: String = codes.iter().map(|code| zx_syntax::character(family, code & mask).unwrap_or('?')).collect();
    name.trim_end().to_owned()
}

/// A character that the machine lacks becomes `-`.
pub fn to_codes(family: Family, text: &str) -> Vec<u8> {
    let code = |character| zx_syntax::code_of(family, character);
    let text = if family.is_zx81() { text.to_ascii_uppercase() } else { text.to_owned() };
    text.chars().filter_map(|character| code(character).or(code('-'))).collect()
}

/// What a Spectrum's header announces, in words.
pub fn describe_header(header: &Header, family: Family) -> String {
    let (name, length) = (to_text(family, &header.name), header.length);
    let letter = char::from(0x60 | header.parameter1.to_be_bytes()[0] & 0x1F);
    match header.kind {
        Kind::Program => format!("Program: \"{name}\", {length} bytes"),
        Kind::Numbers => format!("Number array: \"{name}\", {letter}(), {length} bytes"),
        Kind::Characters => format!("Character array: \"{name}\", {letter}$(), {length} bytes"),
        Kind::Code => format!("Bytes: \"{name}\", {length} bytes at {}", header.parameter1),
    }
}

/// A name that means one ordinary file on any system. It has no dot, so it cannot clash with a kept version.
pub fn file_stem(name: &str) -> String {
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
            assert_eq!(file_stem(name), safe);
        }
        assert_eq!(file_stem(&"x".repeat(300)).len(), MAX_NAME);
    }
}
