//! Finds messages among bytes.

use std::ops::Range;

use zx_model::Family;
use zx_syntax::character;

/// The ASCII of a code that can be part of a message. On the ZX81, inverse text counts.
fn ascii(family: Family, code: u8) -> Option<u8> {
    if !family.is_zx81() {
        return (32..127).contains(&code).then_some(code);
    }
    match if (128..192).contains(&code) { code - 128 } else { code } {
        0 => Some(b' '),
        code @ 13..64 => character(family, code).map(|shown| shown as u8),
        _ => None,
    }
}

fn is_in_words(ascii: u8) -> bool {
    ascii.is_ascii_alphanumeric() || b" .,:!?'-".contains(&ascii)
}

/// Whether some characters read as words, as pictures and tables seldom do.
fn is_wordy(text: &[u8], least_letters: usize) -> bool {
    let count = |test: &dyn Fn(u8) -> bool| text.iter().filter(|&&ascii| test(ascii)).count();
    let letters = count(&|ascii| ascii.is_ascii_alphabetic());
    let vowels = count(&|ascii| b"aeiouy".contains(&ascii.to_ascii_lowercase()));
    let signs = count(&|ascii| !is_in_words(ascii));
    let is_odd = |pair: &&[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
    let oddities = text.windows(2).filter(is_odd).count();
    let repeats =
        text.windows(3).filter(|run| run[0].is_ascii_alphabetic() && run[0] == run[1] && run[1] == run[2]).count();
    letters >= least_letters && 8 * vowels >= letters && 3 * (signs + oddities + 2 * repeats) < letters + 2
}

/// The messages that have at least so many letters.
pub fn messages(family: Family, bytes: &[u8], least_letters: usize) -> Vec<Range<usize>> {
    // The ZX81's space is 0, and so many of them are empty memory.
    const MOST_ZEROS: usize = 32;
    let mut found = Vec::new();
    let mut text = Vec::new();
    let mut start = 0;
    while start < bytes.len() {
        text.clear();
        let mut zeros = 0;
        for &code in &bytes[start..] {
            zeros = if code == 0 { zeros + 1 } else { 0 };
            let Some(ascii) = ascii(family, code).filter(|_| zeros <= MOST_ZEROS) else { break };
            text.push(ascii);
        }
        let mut end = start + text.len();
        let leading = bytes[start..end].iter().take_while(|&&code| code == 0).count();
        let trailing = bytes[start + leading..end].iter().rev().take_while(|&&code| code == 0).count();
        let is_marked = |&&code: &&u8| code > 128 && !family.is_zx81() && is_in_words(code - 128);
        if let Some(last) = bytes.get(end).filter(is_marked).filter(|_| !text.is_empty()) {
            text.push(last - 128);
            end += 1;
        }
        if is_wordy(&text, least_letters) {
            found.push(start + leading..end - trailing);
        }
        start = end.max(start + 1);
    }
    found
}

/// Marks the bytes that are too much like a sentence to be code.
pub fn sentences(family: Family, bytes: &[u8]) -> Vec<bool> {
    let mut is_text = vec![false; bytes.len()];
    for message in messages(family, bytes, 9) {
        is_text[message].fill(true);
    }
    is_text
}
