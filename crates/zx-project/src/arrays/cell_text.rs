//! What a spreadsheet makes of a cell's text.

/// Whether a spreadsheet might take the text for a formula. Apostrophes are looked through, so that the one which
/// guards such a text in a CSV can always be taken off again.
pub fn needs_guard(text: &str) -> bool {
    text.trim_start_matches(['\'', ' ']).starts_with(['=', '+', '-', '@'])
}

/// Whether the text, behind any apostrophes, is a number with either decimal mark.
pub fn is_numeral(text: &str) -> bool {
    decimal(text.trim_start_matches('\''), true).is_some()
}

pub fn decimal(text: &str, has_decimal_comma: bool) -> Option<f64> {
    let text = text.trim().replace('\u{2212}', "-");
    let text = if has_decimal_comma { text.replace(',', ".") } else { text };
    // Rust would also read "inf" and "NaN".
    text.parse().ok().filter(|_| text.contains(|character: char| character.is_ascii_digit()))
}
