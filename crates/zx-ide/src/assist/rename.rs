//! A new name for a variable or a function, wherever it is used. What cannot be followed is refused.

use std::collections::HashMap;
use std::sync::Arc;

use zx_listing::{Edit, FilePosition, Linked, Listing, Span};
use zx_syntax::{Word, character};

use super::navigation::{Subject, subject_of};
use crate::document::Document;
use crate::outline::{Namespace, Role, Symbol};

/// The system variables through which a program finds its variables' names.
const VARIABLES_AREA: [&str; 3] = ["VARS", "DEST", "E_LINE"];

impl Document {
    /// The name at an offset, if there is one that can be changed.
    pub fn name_at(&self, at: FilePosition) -> Option<Span> {
        self.subject_at(at).filter(|(subject, _)| !matches!(subject, Subject::Line(_))).map(|(_, span)| span)
    }

    /// Edits that give the variable, function, label or constant at an offset another name, or why it cannot have that.
    pub fn rename(&self, at: FilePosition, new: &str) -> Result<Vec<Edit>, String> {
        let (old, owner) = match self.subject_at(at) {
            Some((Subject::Name(old, owner), _)) => (old, owner),
            Some((Subject::Shared(index), _)) => return self.rename_shared(index, new.trim().trim_start_matches('@')),
            Some((Subject::Line(_), _)) | None => return Err("there is no name here".into()),
        };
        let stem = new.trim().trim_start_matches('@').trim_end_matches('$');
        self.check_spelling(&old, stem)?;
        let name = format!("{stem}{}", if old.name.ends_with('$') { "$" } else { "" });
        let mut edits: Vec<_> = self.references(at).into_iter().map(|(span, _)| Edit::new(span, &name)).collect();
        if let Some(edit) = edits.iter().find(|edit| self.files()[edit.span].starts_with('@')) {
            return Err(format!("{old} cannot be renamed, since the constant {} has it", &self.files()[edit.span]));
        }
        let variables =
            if owner.is_none() { self.renamed_variables(&old, &name)? } else { self.listing.variables.clone() };
        edits.extend(self.listing.edit_variables(&variables));
        edits.sort_by_key(|edit| edit.span.position());

        let linked =
            if owner.is_none() { self.renamed_parts(&old, stem)? } else { self.listing.options.linked.clone() };
        let renamed = Document::of(self.reread_with(&edits, linked)?);
        let program = renamed.listing.program();
        if program != self.listing.program() {
            self.check_uses_unseen(&old, owner, &program)?;
        }
        // Any clash or keyword shows as a change in which places are about the same thing.
        let is_same = renamed.name_groups() == self.name_groups()
            && renamed.listing.errors().count() <= self.listing.errors().count()
            && renamed.listing.variables == variables
            && without_names(&renamed.listing) == without_names(&self.listing);
        if is_same { Ok(edits) } else { Err(format!("{name} is already in use, or would be read as something else")) }
    }

    fn check_spelling(&self, old: &Symbol, stem: &str) -> Result<(), String> {
        let is_loop = self.outline.mentions.iter().any(|mention| mention.symbol == *old && mention.role == Role::For);
        let is_plain =
            stem.starts_with(|c: char| c.is_ascii_alphabetic()) && stem.chars().all(|c| c.is_ascii_alphanumeric());
        // PLAY and SPECTRUM are keywords only where no name can stand.
        let is_spelt = |word: Word| !word.shares_udg_code() && word.text(self.family()).eq_ignore_ascii_case(stem);
        match old.namespace {
            _ if !is_plain => Err("a name is a letter, and then any letters and digits".into()),
            _ if Word::all().any(is_spelt) => Err(format!("{stem} is a keyword")),
            namespace if stem.len() > 1 && (namespace != Namespace::Number || is_loop) => {
                Err("the name of a string, an array, a function or a FOR's variable is one letter".into())
            }
            _ => Ok(()),
        }
    }

    /// What the parts will give the listing once the `as` of an `#array` has the new name.
    fn renamed_parts(&self, old: &Symbol, stem: &str) -> Result<Option<Arc<Linked>>, String> {
        let mut linked = self.listing.options.linked.clone();
        for (index, variable) in self.variables_of_parts().filter(|(_, it)| Symbol::stored(&it.name) == *old) {
            let part = &self.listing.parts[index];
            let (Some(linked), Some(_), Some(bytes)) = (&mut linked, part.setting("as"), variable.with_name(stem))
            else {
                return Err(format!("{old} cannot be renamed, since the part in {} names it", self.row_name(part.row)));
            };
            Arc::make_mut(linked).insertions.insert(index, bytes);
        }
        Ok(linked)
    }

    fn renamed_variables(&self, old: &Symbol, name: &str) -> Result<Vec<u8>, String> {
        let mut renamed = Vec::new();
        let mut rest = &self.listing.variables[..];
        for variable in zx_listing::read_variables(self.family(), rest) {
            rest = &rest[variable.bytes.len()..];
            let symbol = Symbol::stored(&variable.name);
            if symbol == *old {
                let refusal = || format!("{old} is saved as a FOR's variable, whose name is one letter");
                renamed.extend(variable.with_name(name.trim_end_matches('$')).ok_or_else(refusal)?);
            } else if symbol.namespace == old.namespace && symbol.name.eq_ignore_ascii_case(name) {
                return Err(format!("{name} is already in use, among the saved variables"));
            } else {
                renamed.extend(variable.bytes);
            }
        }
        renamed.extend(rest);
        Ok(renamed)
    }

    /// Fails if the name may be used where it is not written. `owner` is the DEF FN that it is private to, if any.
    fn check_uses_unseen(&self, old: &Symbol, owner: Option<usize>, program: &[u8]) -> Result<(), String> {
        let outline = &self.outline;
        let refuse =
            |at: Span, reason: &str| Err(format!("{old} cannot be renamed, for {}: {reason}", self.row_name(at)));
        let is_variable = owner.is_none() && old.namespace != Namespace::Function;
        let mut hazards = self.unknown_parts();
        hazards.extend(self.uses_of_memory(program, if is_variable { &VARIABLES_AREA } else { &[] }));
        if let Some(hazard) = hazards.first() {
            return refuse(hazard.span, &hazard.reason);
        }
        if let Some(&statement) = outline.evaluations.iter().find(|&&it| owner.is_none_or(|owner| owner == it)) {
            return refuse(outline.statements[statement].span, "VAL works out a text that may have any name in it");
        }
        let mut mentions = outline.mentions.iter().filter(|mention| mention.symbol == *old);
        let is_read = mentions.any(|mention| matches!(mention.role, Role::Read | Role::Quoted | Role::Next));
        if owner.is_none() && !is_read && (outline.evaluates_text || outline.calls_code) {
            return Err(format!("no statement reads {old}, so an answer to INPUT or machine code may go by its name"));
        }
        Ok(())
    }

    /// For each mention, the index of the first one that is about the same thing.
    fn name_groups(&self) -> Vec<usize> {
        let mut firsts = HashMap::new();
        let subjects = self.outline.mentions.iter().map(subject_of);
        subjects.zip(0..).map(|(subject, index)| *firsts.entry(subject).or_insert(index)).collect()
    }
}

/// All that a new name must leave as it is: the machine, the start, and each line's keywords and signs.
fn without_names(listing: &Listing) -> impl PartialEq + use<> {
    let is_kept = |code: &u8| !character(listing.family, *code).is_some_and(|c| c.is_ascii_alphanumeric() || c == ' ');
    let lines = listing.lines.iter().map(|line| (line.number, line.tokens.iter().copied().filter(is_kept).collect()));
    (listing.family, listing.auto_start, lines.collect::<Vec<(u16, Vec<u8>)>>())
}
