//! New line numbers, as edits that change nothing else.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use zx_listing::{Listing, ReadOptions, Renumbered, Span, Stored};
use zx_syntax::{Word, character};

use crate::document::Document;
use crate::edit::Edit;
use crate::hazards::Hazard;
use crate::outline::Form;

const LAST_LINE: usize = 9999;
/// The system variables that hold the number of a line.
const LINE_NUMBERS: [&str; 7] = ["NEWPPC", "PPC", "E_PPC", "S_TOP", "OLDPPC", "ERRLN", "ERRC"];

/// Which lines are to get which numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scheme {
    /// The old numbers of the lines that change.
    pub lines: RangeInclusive<u16>,
    /// The new number of the first.
    pub first: u16,
    /// The gap between numbers.
    pub step: u16,
}

impl Default for Scheme {
    fn default() -> Scheme {
        Scheme { lines: 0..=u16::MAX, first: 10, step: 10 }
    }
}

/// The outcome of [`Document::renumber`].
#[derive(Clone, Debug)]
pub struct Renumbering {
    /// Each changes one number, or a saved loop's.
    pub edits: Vec<Edit>,
    /// What could not be followed, such as a computed jump, and so may now run otherwise: where each is, and a warning.
    pub warnings: Vec<(Span, String)>,
}

/// As [`zx_listing::renumber`], with a warning too for all else that [`Document::renumber`] could not follow. It serves
/// programs that no text can stand for, such as those whose hidden numbers differ from their digits.
pub fn renumber_stored(stored: &Stored, first: u16, step: u16) -> Result<Renumbered, String> {
    let mut renumbered = zx_listing::renumber(stored.family, stored.program, first, step)?;
    let document = Document::new(&zx_listing::write(stored), &ReadOptions::default()).map_err(|why| why.to_string())?;
    let hazards = document.renumbering_hazards(&renumbered);
    let warnings: Vec<String> = hazards.iter().map(|hazard| warning(hazard, &renumbered)).collect();
    renumbered.warnings.extend(warnings);
    Ok(renumbered)
}

fn warning(Hazard { line, reason, .. }: &Hazard, renumbered: &Renumbered) -> String {
    match *line {
        Some(old) => format!("line {} (was {old}): {reason}", renumbered.target(old)),
        None => reason.clone(),
    }
}

fn has_moved(renumbered: &Renumbered) -> bool {
    renumbered.numbers.iter().any(|(old, new)| old != new)
}

impl Document {
    /// Lines that are written with no number keep none.
    pub fn renumber(&self, scheme: &Scheme) -> Result<Renumbering, String> {
        let listing = &self.listing;
        let mut edits = self.number_edits(scheme)?;
        // The lines with no number have moved too.
        let moved = self.same_but_for_numbers(&edits)?;
        let numbers: Vec<_> =
            self.outline.lines.iter().map(|&(old, source)| (old, moved.lines[source].number)).collect();
        if let Some(pair) = numbers.windows(2).find(|pair| pair[0].1 >= pair[1].1) {
            let [(old, new), (next, next_new)] = [pair[0], pair[1]];
            return Err(format!(
                "line {old} would be {new} and line {next} would be {next_new}, which is out of order"
            ));
        }
        let mut renumbered = Renumbered::new(numbers);
        let has_moved = has_moved(&renumbered);
        let mut hazards = Vec::new();
        for jump in &self.outline.jumps {
            let moved =
                |line| if jump.word == Word::To { renumbered.last_within(line) } else { renumbered.target(line) };
            match (jump.form, jump.target.map(moved)) {
                (Form::Digits, Some(new)) => edits.push(Edit::new(jump.span, new)),
                (Form::Computed, new) if has_moved && (new.is_none() || new != jump.target) => {
                    let word = if jump.word == Word::To { Word::Delete } else { jump.word }.text(listing.family);
                    hazards.push(Hazard {
                        span: jump.span,
                        line: Some(self.outline.statements[jump.statement].line),
                        reason: format!("the line after {word} is computed, and was left as it is"),
                    });
                }
                _ => {}
            }
        }
        let start = listing.auto_start_origin.filter(|&span| !listing.files[span].starts_with('@'));
        edits.extend(start.zip(listing.auto_start).map(|(span, line)| Edit::new(span, renumbered.target(line))));
        let variables = renumbered.variables(listing.family, &listing.variables);
        edits.extend(self.variable_edits(&variables));
        edits.retain(|edit| listing.files[edit.span] != edit.text);
        edits.sort_by_key(|edit| edit.span.position());

        let new = self.same_but_for_numbers(&edits)?;
        if new.variables != variables {
            return Err("a saved FOR loop is written in a form that cannot take its new line".into());
        }
        renumbered.program = new.program();
        hazards.extend(self.renumbering_hazards(&renumbered));
        hazards.sort_by_key(|hazard| hazard.span.position());
        let warnings = hazards.iter().map(|hazard| (hazard.span, warning(hazard, &renumbered))).collect();
        Ok(Renumbering { edits, warnings })
    }

    /// All but the computed jumps.
    fn renumbering_hazards(&self, renumbered: &Renumbered) -> Vec<Hazard> {
        let has_moved = has_moved(renumbered);
        let mut hazards = if has_moved { self.unknown_parts() } else { Vec::new() };
        hazards.extend(self.uses_of_memory(&renumbered.program, if has_moved { &LINE_NUMBERS } else { &[] }));
        hazards
    }

    fn number_edits(&self, Scheme { lines, first, step }: &Scheme) -> Result<Vec<Edit>, String> {
        let written = self.listing.lines.iter().zip(&self.listing.origins);
        let written = written.filter_map(|(line, origin)| Some((line.number, origin.number?)));
        let written: Vec<_> = written.filter(|(number, _)| lines.contains(number)).collect();
        let olds = Vec::from_iter(written.iter().map(|&(number, _)| number).collect::<BTreeSet<_>>());
        let number = |index: usize| usize::from(*first) + usize::from(*step) * index;
        let (count, last) = (olds.len(), number(olds.len().saturating_sub(1)));
        if *first == 0 || *step == 0 {
            return Err("the first line and the step must be at least 1".into());
        }
        if last > LAST_LINE {
            return Err(format!("{count} lines from {first} in steps of {step} would reach {last}, past {LAST_LINE}"));
        }
        Ok(written
            .into_iter()
            .map(|(old, span)| Edit::new(span, number(olds.partition_point(|&it| it < old))))
            .collect())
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
