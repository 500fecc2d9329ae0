//! A program's text, made safe to show.

/// The text with nothing that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
