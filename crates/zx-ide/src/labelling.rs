//! Labels in the place of the line numbers that statements name.

use std::collections::BTreeMap;

use zx_listing::Edit;
use zx_syntax::Word;

use crate::document::Document;
use crate::outline::Form;

impl Document {
    /// Edits that give each line that is named a label, and name it by that. The lines keep their numbers, so the
    /// stored program stays the same. There are none for a listing that cannot have labels.
    pub fn label_targets(&self) -> Vec<Edit> {
        let mut names = BTreeMap::new();
        let mut edits = Vec::new();
        for jump in self.outline.jumps.iter().filter(|jump| jump.form == Form::Digits) {
            let found = jump.target.and_then(|line| self.outline.line_from(line));
            let Some((line, line_index)) = found.filter(|found| self.files()[jump.span] == found.0.to_string()) else {
                continue;
            };
            let kind = match jump.word {
                Word::GoSub => "sub",
                Word::Restore => "data",
                _ => "line",
            };
            let name = names.entry(line_index).or_insert_with(|| format!("@{kind}{line}"));
            edits.push(Edit::new(jump.span, name));
        }
        let starts = names.into_iter().map(|(line_index, name)| (self.listing.origins[line_index].start, name));
        edits.extend(starts.map(|(start, name)| Edit::insert(start, format!("{name}:\n"))));
        let is_same = self.reread(&edits).is_ok_and(|new| new.program() == self.listing.program());
        if is_same { edits } else { Vec::new() }
    }
}
