//! Renumbers a listing, by edits that change nothing but numbers.

use std::collections::{BTreeMap, BTreeSet};

use zx_listing::{Edit, Listing, Span};
use zx_syntax::character;

use super::numbering::{Renumbered, Scheme, computed_jump, new_numbers};
use crate::document::Document;
use crate::hazards::Hazard;
use crate::names::{LINE_PREFIX, Meaning, Name};
use crate::outline::Form;
use crate::targets::is_literal;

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
        for jump in self.outline.jumps.iter().filter(|jump| jump.form == Form::Digits) {
            edits.extend(jump.target.map(|line| Edit::new(jump.span, renumbered.target_after(jump.word, line))));
        }
        edits.extend(self.name_edits(&renumbered));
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
        let mut hazards = if renumbered.has_moved() { self.astray_jumps(&renumbered, &new) } else { Vec::new() };
        hazards.extend(renumbered.hazards(self));
        hazards.sort_by_key(|hazard| hazard.span.position());
        let warnings = hazards.iter().map(|hazard| (hazard.span, renumbered.warning(hazard))).collect();
        Ok(Renumbering { edits, warnings })
    }

    /// The names that hold a line's number: each constant that only jumps use, and each `LINE_10` in assembler.
    fn name_edits(&self, renumbered: &Renumbered) -> Vec<Edit> {
        let names = self.names();
        let jumps = self.outline.jumps.iter().filter(|jump| jump.form == Form::Label);
        let jumps: BTreeMap<_, _> = jumps.map(|jump| (jump.span.file.at(jump.span.end), jump)).collect();
        // The new value that each use of a constant asks for. One that is no jump asks for none.
        let mut wanted: BTreeMap<usize, BTreeSet<Option<u16>>> = BTreeMap::new();
        let mut edits = Vec::new();
        for &(span, index) in &names.uses {
            if let Meaning::LineAddress(line) = names.all[index].meaning {
                edits.push(Edit::new(span, format!("{LINE_PREFIX}{}", renumbered.target(line))));
            }
            let jump = jumps.get(&span.file.at(span.end));
            let new = jump.and_then(|jump| Some(renumbered.target_after(jump.word, jump.target?)));
            wanted.entry(index).or_default().insert(new);
        }
        for (index, values) in wanted {
            if let (Meaning::Constant(value), &[Some(new)]) = (names.all[index].meaning, &Vec::from_iter(values)[..])
                && is_literal(&self.files()[value])
            {
                edits.push(Edit::new(value, new));
            }
        }
        edits
    }

    /// The jumps that are not known to lead where they did, in the `new` listing.
    fn astray_jumps(&self, renumbered: &Renumbered, new: &Listing) -> Vec<Hazard> {
        let new_jumps = crate::outliner::outline(new).jumps;
        let mut hazards = Vec::new();
        for (index, jump) in self.outline.jumps.iter().enumerate() {
            let written = &self.files()[jump.span];
            let reason = match (jump.form, written.strip_prefix('@').and_then(|name| self.names().find(name))) {
                (Form::Digits | Form::Omitted, _) | (Form::Label, Some(Name { meaning: Meaning::Line(_), .. })) => {
                    continue;
                }
                (Form::Label, _) => {
                    format!("{written} is not a plain number that only jumps use, and was left as it is")
                }
                (Form::Computed, _) => computed_jump(new.family, jump.word),
            };
            let wanted = jump.target.map(|line| renumbered.target_after(jump.word, line));
            if wanted.is_none() || wanted != new_jumps.get(index).and_then(|new| new.target) {
                hazards.push(Hazard {
                    span: jump.span,
                    line: Some(self.outline.statements[jump.statement].line),
                    reason,
                });
            }
        }
        hazards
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
