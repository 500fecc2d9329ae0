//! Renumbers a listing, by edits that change nothing but numbers.

use std::collections::BTreeSet;

use zx_listing::{Edit, Listing, Span};
use zx_syntax::character;

use super::numbering::{Renumbered, Scheme, computed_jump, new_numbers};
use crate::document::Document;
use crate::hazards::Hazard;
use crate::outline::Form;

#[derive(Clone, Debug)]
pub struct Renumbering {
    /// Each changes one number, or a saved loop's.
    pub edits: Vec<Edit>,
    /// What could not be followed, such as a computed jump, and so may now run otherwise.
    pub warnings: Vec<(Span, String)>,
}

impl Document {
    /// Lines that are written with no number keep none.
    pub fn renumber(&self, scheme: &Scheme) -> Result<Renumbering, String> {
        let listing = &self.listing;
        let mut edits = self.number_edits(scheme)?;
        // The lines with no number have moved too.
        let moved = self.same_but_for_numbers(&edits)?;
        let numbers: Vec<_> =
            self.outline.lines.iter().map(|&(old, line_index)| (old, moved.lines[line_index].number)).collect();
        if let Some(pair) = numbers.windows(2).find(|pair| pair[0].1 >= pair[1].1) {
            let [(old, new), (next, next_new)] = [pair[0], pair[1]];
            return Err(format!(
                "line {old} would be {new} and line {next} would be {next_new}, which is out of order"
            ));
        }
        let mut renumbered = Renumbered::new(numbers);
        let has_moved = renumbered.has_moved();
        let mut hazards = Vec::new();
        for jump in &self.outline.jumps {
            match (jump.form, jump.target.map(|line| renumbered.target_after(jump.word, line))) {
                (Form::Digits, Some(new)) => edits.push(Edit::new(jump.span, new)),
                (Form::Computed, new) if has_moved && (new.is_none() || new != jump.target) => {
                    let line = Some(self.outline.statements[jump.statement].line);
                    hazards.push(Hazard { span: jump.span, line, reason: computed_jump(listing.family, jump.word) });
                }
                _ => {}
            }
        }
        let start = listing.auto_start_origin.filter(|&span| !listing.files()[span].starts_with('@'));
        edits.extend(start.zip(listing.auto_start).map(|(span, line)| Edit::new(span, renumbered.target(line))));
        let variables = renumbered.variables(listing.family, &listing.variables);
        edits.extend(listing.edit_variables(&variables));
        edits.retain(|edit| listing.files()[edit.span] != edit.text);
        edits.sort_by_key(|edit| edit.span.position());

        let new = self.same_but_for_numbers(&edits)?;
        if new.variables != variables {
            return Err("a saved FOR loop is written in a form that cannot take its new line".into());
        }
        renumbered.program = new.program();
        hazards.extend(renumbered.hazards(self));
        hazards.sort_by_key(|hazard| hazard.span.position());
        let warnings = hazards.iter().map(|hazard| (hazard.span, renumbered.warning(hazard))).collect();
        Ok(Renumbering { edits, warnings })
    }

    fn number_edits(&self, Scheme { lines, first, step }: &Scheme) -> Result<Vec<Edit>, String> {
        let written = self.listing.lines.iter().zip(&self.listing.origins);
        let written = written.filter_map(|(line, origin)| Some((line.number, origin.number?)));
        let written: Vec<_> = written.filter(|(number, _)| lines.contains(number)).collect();
        let olds = Vec::from_iter(written.iter().map(|&(number, _)| number).collect::<BTreeSet<_>>());
        let news = new_numbers(olds.len(), *first, *step)?;
        let edit = |(old, span)| Edit::new(span, news[olds.partition_point(|&it| it < old)]);
        Ok(written.into_iter().map(edit).collect())
    }

    /// A listing that was wrapped at some column may fall apart when its numbers grow or shrink.
    fn same_but_for_numbers(&self, edits: &[Edit]) -> Result<Listing, String> {
        let new = self.reread(edits)?;
        let is_kept =
            |code: &u8| !character(self.family(), *code).is_some_and(|c| c.is_ascii_digit() || ".eE+".contains(c));
        let kept = |listing: &Listing| -> Vec<Vec<u8>> {
            listing.lines.iter().map(|line| line.tokens.iter().copied().filter(is_kept).collect()).collect()
        };
        let refusal =
            "new numbers would change how its rows are joined: `zxrun list` writes it with one row for each line";
        if new.family == self.family() && kept(&new) == kept(&self.listing) { Ok(new) } else { Err(refusal.into()) }
    }
}
