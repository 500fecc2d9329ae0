//! Undoes what web pages and word processors do to plain text.

const CURLY_QUOTES: [char; 6] = ['“', '”', '„', '‟', '″', '＂'];

fn plain(c: char) -> Option<&'static str> {
    Some(match c {
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => " ",
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => "",
        '\u{85}' | '\u{2028}' | '\u{2029}' => "\n",
        '‘' | '’' | '′' => "'",
        '‐'..='—' | '−' => "-",
        '…' => "...",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "<>",
        _ if CURLY_QUOTES.contains(&c) => "\"",
        _ => return None,
    })
}

pub(crate) fn straighten(text: String) -> String {
    if text.is_ascii() {
        return text;
    }
    let mut straight = String::with_capacity(text.len());
    for line in text.split_inclusive(['\n', '\r']) {
        // Curly quotes inside a pair of straight ones are part of the string.
        let (is_paired, mut in_string) = (line.matches('"').count() % 2 == 0, false);
        for c in line.chars() {
            in_string ^= c == '"';
            match plain(c) {
                Some("\"") if is_paired && in_string => straight.push_str("\"\""),
                Some(replacement) => straight.push_str(replacement),
                None => straight.push(c),
            }
        }
    }
    straight
}
