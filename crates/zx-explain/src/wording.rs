//! Small pieces of wording that several parts share.

/// What marks a fact that only the run has shown.
pub const SEEN: &str = " (in the run)";

/// Such as `10–30`, or `10` alone.
pub fn range(first: u16, last: u16) -> String {
    if first == last { first.to_string() } else { format!("{first}–{last}") }
}

/// Such as `1 line` or `2 lines`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
