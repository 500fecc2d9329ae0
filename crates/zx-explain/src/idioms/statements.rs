//! Idioms that are one statement, or a part of one.

use zx_float::Comparison;
use zx_model::Family;
use zx_syntax::{Node, Operator, TapeContent, Word};

use super::found::Found;
use crate::analysis::Analysis;
use crate::code::{Clause, Form, Statement};

/// A PAUSE of more frames than this is not meant to run out.
const LONG_PAUSE: u16 = 5000;

pub fn find(analysis: &Analysis, found: &mut Found) {
    for (index, statement) in analysis.code.statements.iter().enumerate() {
        if let Some((kind, meaning)) = plain(analysis, statement).or_else(|| poke(analysis, statement)) {
            found.add_statement(kind, index, meaning);
        }
        if let Some(meaning) = pause(analysis, statement) {
            found.add_statement("pause-for-key", index, &meaning);
        }
        if let Some(meaning) = self_save(analysis, statement) {
            found.add_statement("self-save", index, &meaning);
        }
        wait_for_key(analysis, index, found);
        items(analysis, statement, found);
    }
}

fn plain(analysis: &Analysis, statement: &Statement) -> Option<(&'static str, &'static str)> {
    let code = &analysis.code;
    let shows_value = |clause: &Clause| matches!((&clause.node, &clause.operands[..]), (Node::Print(_), &[item]) if code.literal(item).is_none());
    Some(match (statement.word?, statement.operands().last().map(|&operand| code.shape(operand).0)) {
        (Word::Randomize, Some(Form::Function(Word::Usr))) => {
            ("randomize-usr", "Runs machine code. The command is there only to take the result.")
        }
        (Word::Randomize, Some(Form::Omitted(_))) => {
            ("randomize", "Seeds RND from the time since the computer was switched on, so that runs differ.")
        }
        (Word::Clear, Some(form)) if !matches!(form, Form::Omitted(_)) => {
            ("clear-ramtop", "Keeps the memory above this address from BASIC, for machine code or data.")
        }
        (Word::OnErr, Some(_)) => ("on-err", "Any error, or BREAK, goes to this line and gives no report."),
        (Word::Input, _) if statement.clauses.iter().any(shows_value) => {
            ("prompt-in-brackets", "In an INPUT, what is in brackets is printed and not asked for.")
        }
        _ => return None,
    })
}

fn poke(analysis: &Analysis, statement: &Statement) -> Option<(&'static str, &'static str)> {
    let &[address, value] = statement.operands() else { return None };
    let address = analysis.estimates[address].address().filter(|_| statement.is(Word::Poke))?;
    Some(match (analysis.code.family.is_zx81(), address, analysis.estimates[value].address()) {
        (false, 23692, Some(2..) | None) => ("no-scroll-prompt", "Lets the screen scroll without asking \"scroll?\"."),
        (false, 23658, Some(8)) => ("caps-lock", "Turns CAPS LOCK on, so that only capitals need be tested for."),
        (false, 23658, Some(0)) => ("caps-lock", "Turns CAPS LOCK off, so that only small letters need be tested for."),
        (false, 23606 | 23607, _) => ("font", "Changes the font that PRINT uses."),
        (false, 23739, Some(111)) if analysis.code.family == Family::Spectrum => {
            ("quiet-loading", "Stops all printing on the screen, so that the names of blocks do not spoil a picture.")
        }
        (false, 23659, Some(0)) => {
            ("no-break", "Leaves no room for a report, so that breaking in crashes the computer.")
        }
        (false, 23613 | 23614, _) => {
            ("error-return", "Changes where an error leads, most often to keep users from breaking in.")
        }
        (false, 23618..=23620, _) | (true, 16425 | 16426, _) => {
            ("poked-jump", "Jumps by changing BASIC's own record of what runs next.")
        }
        (true, 16437, Some(255)) => {
            ("pause-mend", "Guards against a fault of early ROMs, by which a PAUSE in FAST could wipe the program.")
        }
        (true, 16418, Some(0)) => ("all-rows", "Lets PRINT use all 24 rows."),
        _ => return None,
    })
}

fn pause(analysis: &Analysis, statement: &Statement) -> Option<String> {
    let family = analysis.code.family;
    let frames = analysis.estimates[*statement.operands().first()?].address().filter(|_| statement.is(Word::Pause))?;
    let hertz = if family == Family::Ts2068 { 60 } else { 50 };
    match (family.is_zx81(), frames) {
        (true, 32768..) => Some("Waits for a key. On a ZX81, a PAUSE of 32768 or more never runs out.".to_owned()),
        (false, 0) => Some("Waits for a key, however long that takes.".to_owned()),
        (_, LONG_PAUSE..) => {
            let minutes = (f64::from(frames) / f64::from(60 * hertz)).round();
            Some(format!("Waits for a key, or for about {minutes} minutes: {frames} frames, at {hertz} a second."))
        }
        _ => None,
    }
}

fn self_save(analysis: &Analysis, statement: &Statement) -> Option<String> {
    let code = &analysis.code;
    let start = match statement.last_node()? {
        Node::Tape(Word::Save, TapeContent::AutoStart) => {
            analysis.estimates[*statement.operands().last()?].address()?
        }
        Node::Tape(Word::Save, _) if code.family.is_zx81() => code.lines.get(statement.line_index + 1)?.number,
        _ => return None,
    };
    let line = code.lines[code.line_from(start)?].number;
    Some(match code.family.is_zx81() {
        true => format!("Saves the program as it runs, so that when it is loaded it goes on at line {line}."),
        false if line == start => format!("Saves the program so that it starts itself at line {line}."),
        false => {
            format!("Saves the program so that it starts itself. There is no line {start}, so that is at line {line}.")
        }
    })
}

/// `IF INKEY$="" THEN GO TO` the same line, or the same with `<>`.
fn wait_for_key(analysis: &Analysis, index: usize, found: &mut Found) {
    let Analysis { code, flow, .. } = analysis;
    let statement = &code.statements[index];
    let Some(&condition) = statement.operands().first().filter(|_| statement.is(Word::If)) else { return };
    let (&Form::Binary(Operator::Compare(how)), &[key, text]) = code.shape(condition) else { return };
    let Some(jump) = flow.jumps_in(index + 1..index + 2).first() else { return };
    if *code.shape(key).0 == Form::Function(Word::Inkey)
        && code.literal(text) == Some(&[])
        && jump.targets.contains_key(&statement.line_index)
    {
        let meaning =
            if how == Comparison::Equal { "Waits until a key is down." } else { "Waits until no key is down." };
        found.add_bytes(
            "wait-for-key",
            statement.line,
            statement.bytes.start..code.statements[index + 1].bytes.end,
            meaning,
        );
    }
}

/// Colours and streams, alone or within a PRINT.
fn items(analysis: &Analysis, statement: &Statement, found: &mut Found) {
    for clause in &statement.clauses {
        let Some(value) = clause.operands.first().and_then(|&operand| analysis.estimates[operand].address()) else {
            continue;
        };
        let (kind, meaning) = match (&clause.node, value) {
            (Node::Colour(Word::Ink | Word::Paper), 8) => {
                ("transparent", "Colour 8 keeps whatever colour is on the screen.")
            }
            (Node::Colour(Word::Ink | Word::Paper), 9) => {
                ("contrast", "Colour 9 is black or white, whichever stands out.")
            }
            (Node::Colour(Word::Over), 1) => {
                ("over", "Flips the pixels that it draws on, so that drawing twice rubs out.")
            }
            (Node::Stream, 0 | 1) if statement.is(Word::Print) => {
                ("lower-screen", "Prints in the two rows at the bottom, which INPUT uses.")
            }
            _ => continue,
        };
        let keyword = match clause.node {
            Node::Colour(word) => format!("{} ", analysis.code.keyword(word)),
            _ => "PRINT #".to_owned(),
        };
        found.add(kind, statement.line, || format!("{keyword}{value}"), meaning);
    }
}
