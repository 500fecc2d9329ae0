//! The words that the index and a program's page share.

use maud::{Markup, html};

use crate::gallery::entry::{Entry, Kind};
use crate::gallery::verdict::Verdict;

/// How an entry stands, in the words of the index's filter.
pub fn state(entry: &Entry) -> &'static str {
    match (entry.kind, entry.verdict) {
        (Kind::Data, _) => "Code or data",
        (Kind::Picture, Verdict::Finished) => "Picture",
        (_, Verdict::Finished) => "Finished",
        (_, Verdict::Running) => "Running",
        (_, Verdict::Waiting) => "Waiting",
        (_, Verdict::Stuck) => "Stuck",
        (_, Verdict::NeedsRom) => "Needs a ROM",
        (_, Verdict::Failed) => "Failed",
        (_, Verdict::Unreadable) => "Unreadable",
    }
}

/// Its computer, and whatever sets it apart from a sound program.
pub fn tags(entry: &Entry) -> Markup {
    let is_trouble = entry.verdict.is_trouble() && entry.kind != Kind::Data;
    html! {
        @if let Some(hardware) = entry.hardware() { span.tag { (hardware) } " " }
        @if is_trouble || entry.kind != Kind::Program { span.tag.trouble[is_trouble] { (state(entry)) } " " }
        @if entry.is_damaged { span.tag.trouble { "Damaged" } " " }
    }
}

/// How many versions a group has. A loader and what it loads are one.
pub fn versions_in(group: &[&Entry]) -> usize {
    group.iter().filter(|entry| !entry.loads_next).count()
}

/// Its file, and which of that file's programs it is.
pub fn source(entry: &Entry) -> String {
    match entry.number {
        Some(number @ 2..) => format!("{}, program {number}", entry.path()),
        _ => entry.path(),
    }
}

/// Such as `1 line` or `12,000 bytes`.
pub fn counted(count: usize, noun: &str) -> String {
    let digits = count.to_string();
    let groups = Vec::from_iter(digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy));
    format!("{} {noun}{}", groups.join(","), if count == 1 { "" } else { "s" })
}
