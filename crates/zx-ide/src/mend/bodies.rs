//! Mends what follows each line's number.

use zx_listing::{Edit, Files};
use zx_model::Family;

use super::lexeme::{Kind, Parse};
use super::patch::{Splice, touch};
use super::proposal::Proposal;
use super::search::{Reading, Search, trials_for};
use super::survey::Survey;
use super::suspects::Suspects;

/// In bytes. Each trial reads all of a line, so a longer one is left as it is.
const LONGEST_LINE: usize = 4096;
const MOST_READINGS: usize = 4;

fn is_mendable(survey: &Survey, index: usize) -> bool {
    let line = &survey.proof.lines[index];
    line.is_stored && line.body.len() <= LONGEST_LINE && !survey.effort.is_spent()
}

/// The readings of the line at an index, if the editor refuses it.
pub fn faulty(survey: &Survey, index: usize) -> Option<Proposal> {
    if !survey.is_faulty(index) || !is_mendable(survey, index) || is_meant(survey, index) {
        return None;
    }
    let mut trials = trials_for(survey.proof.lines[index].body);
    proposal(survey, index, &Search::new(survey, index).past_faults(&mut trials))
}

/// Whether a line is refused for what its author put there: bytes, or another machine's BASIC.
fn is_meant(survey: &Survey, index: usize) -> bool {
    let line = &survey.proof.lines[index];
    let suits = |family: Family| {
        let parse = Parse::new(family, line.body, &survey.proof.try_on(family, line, line.body));
        let is_known = |name: &str| {
            survey.vocabulary.all().take(1000).any(|(it, usage)| usage.is_made && it.name.eq_ignore_ascii_case(name))
        };
        let has_own_names = || parse.lexemes.iter().filter_map(|it| it.symbol()).all(|symbol| is_known(&symbol.name));
        // The ZX81 takes what follows an apostrophe for a comment, and passes over a space in a number.
        let is_lenient = family.is_zx81() && !line.body.contains("**");
        parse.fault.is_none() && !is_lenient && has_own_names()
    };
    let is_byte = |it: &super::lexeme::Lexeme| !it.is_prose() && line.body[it.place.clone()].starts_with("\\{");
    survey.proof.is_of_other_system(line)
        || survey.parses[index].lexemes.iter().any(is_byte)
        || Family::ALL.into_iter().any(|family| family != survey.family() && suits(family))
}

/// The readings of a sound line, if it has a name that the program cannot have meant.
pub fn misnamed(survey: &Survey, suspects: &Suspects, index: usize) -> Option<Proposal> {
    let parse = &survey.parses[index];
    if parse.fault.is_some() || !is_mendable(survey, index) {
        return None;
    }
    let mut trials = trials_for(survey.proof.lines[index].body);
    let mut splices: Vec<Splice> = Vec::new();
    let mut doubt = None;
    for suspect in suspects.in_line(index) {
        let readings = suspects.readings(index, suspect, &mut trials);
        match &readings[..] {
            _ if trials == 0 => break,
            [only] if !only.is_guess => {
                let own = Vec::from_iter(only.patch.splices());
                if !own.iter().any(|new| splices.iter().any(|old| touch(&old.range, &new.range))) {
                    splices.extend(own);
                }
            }
            _ => doubt = doubt.or_else(|| proposal(survey, index, &readings)),
        }
    }
    let edits = edits(survey, index, splices.into_iter()).filter(|edits| !edits.is_empty());
    edits.map(|edits| Proposal::certain(survey.proof.lines[index].span(), edits)).or(doubt)
}

/// Straightens the curly quotes at the ends of a sound line's strings, which the reader takes for straight ones.
pub fn curly_quotes(survey: &Survey, files: &Files, index: usize) -> Option<Proposal> {
    let line = &survey.proof.lines[index];
    let parse = &survey.parses[index];
    if parse.fault.is_some() || files[line.span()].is_ascii() || !is_mendable(survey, index) {
        return None;
    }
    let strings = parse.lexemes.iter().filter(|it| matches!(it.kind, Kind::Text(_)));
    let ends = strings.flat_map(|it| [it.place.start, it.place.end - 1]);
    // A curly quote within straight ones is read as a pair, and is part of the string.
    let is_single = |&at: &usize| line.body.get(at..).is_some_and(|rest| rest.starts_with('"'));
    let spans = ends.filter(is_single).filter_map(|at| survey.proof.span_in_body(line, at..at + 1));
    let edits = Vec::from_iter(spans.filter(|&span| !files[span].is_ascii()).map(|span| Edit::new(span, '"')));
    let is_all = files[line.span()].matches('"').count() + edits.len()
        == line.rows.iter().map(|row| row.text.matches('"').count()).sum::<usize>();
    (is_all && !edits.is_empty()).then(|| Proposal::certain(line.span(), edits))
}

fn proposal(survey: &Survey, index: usize, readings: &[Reading]) -> Option<Proposal> {
    let is_certain = matches!(readings, [only] if !only.is_guess);
    let all = readings.iter().take(MOST_READINGS).filter_map(|reading| edits(survey, index, reading.patch.splices()));
    let readings = Some(Vec::from_iter(all)).filter(|all| !all.is_empty())?;
    Some(Proposal { rows: survey.proof.lines[index].span(), readings, is_certain })
}

fn edits(survey: &Survey, index: usize, splices: impl Iterator<Item = Splice>) -> Option<Vec<Edit>> {
    let line = &survey.proof.lines[index];
    let edit = |splice: Splice| {
        let Splice { range, text } = splice.narrowed(line.body);
        Some(Edit::new(survey.proof.span_in_body(line, range)?, text))
    };
    splices.map(edit).collect()
}
