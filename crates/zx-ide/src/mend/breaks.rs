//! A line that is broken in two, and two lines that have run together.

use zx_listing::{Edit, Span};
use zx_syntax::Word;

use super::keywords;
use super::lexeme::{Kind, Lexeme};
use super::proposal::Proposal;
use super::survey::Survey;

/// So many places in a line are tried for the start of another.
const MOST_STARTS: usize = 4;

pub fn proposals(survey: &Survey) -> Vec<Proposal> {
    let mut proposals = Vec::new();
    let mut is_above_changed = false;
    for (index, line) in survey.proof.lines.iter().enumerate() {
        let mut proposal = None;
        if (survey.is_refused(index) || !line.is_stored) && !survey.effort.is_spent() {
            let may_join = index > 0 && !is_above_changed && may_be_rest(survey, index);
            proposal = may_join.then(|| broken(survey, index)).flatten().or_else(|| run_together(survey, index));
        }
        is_above_changed = proposal.is_some();
        proposals.extend(proposal);
    }
    proposals
}

/// Whether the line at an index is one row, and could belong to the line above.
fn may_be_rest(survey: &Survey, index: usize) -> bool {
    let [first, second] = [&survey.proof.lines[index - 1], &survey.proof.lines[index]];
    let [above, own] = [first.span(), second.span()];
    let is_next_row = above.file == own.file && (above.end..=above.end + "\r\n".len()).contains(&own.start);
    let is_remark = survey.parses[index - 1].lexemes.iter().any(|it| it.is(Word::Rem));
    let is_in_order = second.number.is_some_and(|number| survey.neighbours[index].allow(number));
    let is_wanted = survey.is_faulty(index - 1) || (survey.is_refused(index) && !is_in_order);
    let has_command = keywords::command_at(survey.family(), second.body.trim_start()).is_some();
    let is_own_line = second.number.is_some() && has_command;
    first.number.is_some() && second.rows.len() == 1 && is_next_row && is_wanted && !is_remark && !is_own_line
}

/// A row that makes no sense as a line, and does as the rest of the one above.
fn broken(survey: &Survey, index: usize) -> Option<Proposal> {
    let first = &survey.proof.lines[index - 1];
    let next = survey.proof.lines[index].rows[0];
    let is_sound = |joint: &&str| {
        let parse = survey.parse(first, &format!("{}{joint}{}", first.body, next.text));
        let is_new_name = |it: &Lexeme| it.place.end >= first.body.len() && survey.is_unknown(it, &parse);
        parse.fault.is_none() && !parse.lexemes.iter().any(is_new_name)
    };
    let mut joints = Vec::from_iter(["", " "].into_iter().filter(is_sound));
    // Only in a string does it matter which.
    if joints.len() == 2 && first.body.matches('"').count().is_multiple_of(2) {
        let last = survey.parses[index - 1].lexemes.last().map(|lexeme| &lexeme.kind);
        let is_after_keyword = matches!(last, Some(Kind::Keyword(word)) if word.has_trailing_space(survey.family()));
        let is_spaced = is_after_keyword || keywords::at_start(next.text).next().is_some();
        joints = vec![if is_spaced { " " } else { "" }];
    }
    let gap = Span { start: first.span().end, end: next.span.start, ..next.span };
    let readings = Vec::from_iter(joints.iter().map(|joint| vec![Edit::new(gap, joint)]));
    let rows = Span { end: next.span.end, ..first.span() };
    (!readings.is_empty()).then_some(Proposal { rows, is_certain: readings.len() == 1, readings })
}

/// A line that has the next one at its end. The edit's text is a line break.
fn run_together(survey: &Survey, index: usize) -> Option<Proposal> {
    let line = &survey.proof.lines[index];
    let body = line.body;
    let room = survey.neighbours[index].after(line.number?);
    let after_number = |space: usize| body[space + 1..].trim_start_matches(|c: char| c.is_ascii_digit());
    let is_start = |&space: &usize| {
        let rest = after_number(space);
        let is_in_order = body[space + 1..body.len() - rest.len()].parse().is_ok_and(|number| room.allow(number));
        is_in_order && rest.strip_prefix(' ').is_some_and(keywords::begins_with_command)
    };
    let mut starts = body.match_indices(' ').map(|(at, _)| at).filter(is_start).take(MOST_STARTS);
    let at = starts.find(|&at| !body[..at].trim().is_empty() && survey.parse(line, &body[..at]).fault.is_none())?;
    // In `PAUSE 50 CLS` it is a colon that is lost.
    let with_number = survey.parse(line, &body[..body.len() - after_number(at).len()]);
    let ends_in_unknown = with_number.lexemes.last().is_some_and(|it| survey.is_unknown(it, &with_number));
    if with_number.fault.is_none() && !ends_in_unknown {
        return None;
    }
    let gap = survey.proof.span_in_body(line, body[..at].trim_end().len()..at + 1)?;
    Some(Proposal::certain(line.span(), vec![Edit::new(gap, '\n')]))
}
