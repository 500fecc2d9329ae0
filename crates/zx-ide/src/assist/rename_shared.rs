//! A new name for a label, a constant or a symbol of the assembler's, in BASIC and in assembler alike.

use std::sync::Arc;

use zx_listing::{Edit, Listing, Span};

use super::navigation::Subject;
use crate::document::Document;
use crate::names::{Meaning, Name};

impl Document {
    /// This checks that the BASIC stays the same. Only a build of the project can tell that the code does.
    pub(super) fn rename_shared(&self, index: usize, new: &str) -> Result<Vec<Edit>, String> {
        let names = self.names();
        let Name { text: old, meaning, .. } = &names.all[index];
        match meaning {
            Meaning::Part | Meaning::LineAddress(_) => return Err(format!("{old} is named after a file or a line")),
            _ if new.is_empty() || !new.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') => {
                return Err("a label is made of letters, digits and underscores".into());
            }
            Meaning::Line(_) | Meaning::Constant(_) | Meaning::Address(_) | Meaning::Value(_) => {}
        }
        // A local label is named as `global.local`, and only the last word is its own.
        let (owner, own) = old.split_at(old.rfind('.').map_or(0, |at| at + 1));
        let whole = format!("{owner}{new}");
        let clash = || format!("{new} is already in use, or would be read as something else");
        if names.index_of(&whole).is_some_and(|other| other != index && names.all[other].meaning != Meaning::Part) {
            return Err(clash());
        }

        let mut edits = Vec::new();
        for (span, _) in self.places_of(&Subject::Shared(index)) {
            if !self.files()[span].ends_with(own) {
                return Err(format!("{old} cannot be renamed, since {} spells it otherwise", self.row_name(span)));
            }
            edits.push(Edit::new(Span { start: span.end - own.len(), ..span }, new));
        }
        let prefix = format!("{old}.");
        let locals = names.uses.iter().filter(|&&(span, _)| self.files()[span].starts_with(&prefix));
        edits.extend(locals.map(|&(span, _)| Edit::new(Span { end: span.start + old.len(), ..span }, &whole)));
        edits.sort_by_key(|edit| edit.span.position());
        edits.dedup();

        let mut linked = self.listing.options.linked.clone();
        if let Some(linked) = linked.as_mut().map(Arc::make_mut) {
            let is_renamed = |name: &String| name == old || name.starts_with(&prefix);
            let moved = Vec::from_iter(linked.symbols.iter().filter(|(name, _)| is_renamed(name)));
            let moved = Vec::from_iter(moved.into_iter().map(|(name, &value)| (name.replacen(old, &whole, 1), value)));
            linked.symbols.extend(moved);
        }
        if self.listing.basic_files.is_empty() {
            return Ok(edits);
        }
        let renamed = self.reread_with(&edits, linked)?;
        let stored = |listing: &Listing| (listing.family, listing.auto_start, listing.program());
        let is_same = stored(&renamed) == stored(&self.listing)
            && renamed.constants.len() == self.listing.constants.len()
            && renamed.errors().count() <= self.listing.errors().count();
        if is_same { Ok(edits) } else { Err(clash()) }
    }
}
