//! The keys that a BASIC program's text tests for. `zx-explain` does this thoroughly, but is too large for a page.

use zx_machine::{Key, Machine};
use zx_syntax::{Word, character, code_of};

const MOST: usize = 40;

/// Each single character with which the program compares something, in order, and whether it has an INKEY$.
pub fn listed_keys(machine: &Machine) -> (Vec<Key>, bool) {
    let family = machine.family();
    let (start, end) = machine.program_addresses();
    let program = machine.memory().get(usize::from(start)..usize::from(end)).unwrap_or_default();
    let differs = if family.is_zx81() { 0xDD } else { 0xC9 };
    let [equals, quote] = ['=', '"'].map(|sign| code_of(family, sign).unwrap_or_default());
    let mut keys = Vec::new();
    for codes in program.windows(4) {
        if (codes[0] == equals || codes[0] == differs)
            && codes[1] == quote
            && codes[3] == quote
            && let Some(letter) = character(family, codes[2]).filter(char::is_ascii_graphic)
        {
            let key = Key::Char(if family.is_zx81() { letter.to_ascii_lowercase() } else { letter });
            if key.exists_on(family) && !keys.contains(&key) && keys.len() < MOST {
                keys.push(key);
            }
        }
    }
    (keys, Word::Inkey.code(family).is_some_and(|inkey| program.contains(&inkey)))
}
