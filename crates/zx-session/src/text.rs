//! A program's text, made safe to show.

/// This stands before the statement or the instruction that is next.
pub(crate) const MARK: &str = "=> ";

/// The text with nothing that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// A paragraph as rows of at most `width` characters, broken at spaces where there are any.
pub fn wrapped(mut text: &str, width: usize) -> Vec<&str> {
    let mut rows = Vec::new();
    while let Some((limit, next)) = text.char_indices().nth(width.max(1)) {
        let end = if next == ' ' { limit } else { text[..limit].rfind(' ').filter(|&at| at > 0).unwrap_or(limit) };
        rows.push(&text[..end]);
        text = text[end..].trim_start();
    }
    rows.push(text);
    rows
}
