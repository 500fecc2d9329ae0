//! Text in a page.

/// Safe between tags and in a quoted attribute.
pub fn escape(text: &str) -> String {
    let text = text.replace(|character: char| character.is_control() && character != '\n', "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
