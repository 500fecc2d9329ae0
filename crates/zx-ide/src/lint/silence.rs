//! `# allow CODE` above a line, and `# allow-file CODE` anywhere.

use std::collections::HashSet;

use zx_listing::Edit;

use super::{Finding, Fix};
use crate::document::Document;

pub fn apply(document: &Document, mut findings: Vec<Finding>) -> Vec<Finding> {
    let files = document.files();
    let mut line_starts: Vec<_> = document.listing.origins.iter().map(|origin| origin.start).collect();
    line_starts.sort();
    let mut allowed = HashSet::new();
    for row in files.rows() {
        let Some(comment) = files[row].trim_start().strip_prefix('#') else { continue };
        let mut words = comment.split([' ', '\t', ',', ':']).filter(|word| !word.is_empty());
        let line = match words.next() {
            Some("allow") => Some(line_starts.partition_point(|&start| start < row.position())),
            Some("allow-file") => None,
            _ => continue,
        };
        allowed.extend(words.map(|code| (code, row.file, line)));
    }
    let with_returns = HashSet::<_>::from_iter(files.ids().filter(|&file| files[file].text.contains("\r\n")));
    findings.retain_mut(|Finding { code, span, fixes, .. }| {
        let line = line_starts.partition_point(|&start| start <= span.position()).saturating_sub(1);
        let start = line_starts.get(line).copied().unwrap_or(span.file.at(0));
        let line_end = if with_returns.contains(&span.file) { "\r\n" } else { "\n" };
        let edit = Edit::insert(start, format!("# allow {code}{line_end}"));
        fixes.push(Fix { title: format!("Allow {code} in this line"), edit });
        !allowed.contains(&(*code, span.file, None)) && !allowed.contains(&(*code, span.file, Some(line)))
    });
    findings
}
