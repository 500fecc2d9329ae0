//! Typing an answer to INPUT. The line is the machine's, and gets the codes that do what the prompt's keys would.

use std::collections::VecDeque;

use zx_machine::{Answer, Key, Machine, Refusal};
use zx_model::Family;
use zx_syntax::Word;

use super::command::{self, Command};
use super::typist::{Cursor, Stroke, Typist};
use crate::action::{Action, Edit};

/// Codes given at once. Esc must not wait for a long paste.
const BATCH: usize = 64;

#[derive(Default)]
pub struct Typed {
    pub codes: Vec<u8>,
    /// The machine must hear of these releases, since the keys may have gone down before INPUT began.
    pub released: Vec<Key>,
    pub is_entered: bool,
}

/// Takes as many actions as can be dealt with before the machine's editor has caught up. BREAK is left at the front.
pub fn take(
    actions: &mut VecDeque<Action>,
    typist: &mut Typist,
    machine: &Machine,
    answer: &Answer,
    mut observe: impl FnMut(Action),
) -> Typed {
    let family = machine.family();
    let mut typed = Typed::default();
    let before = &answer.codes[..answer.cursor];
    let mut cursor = Cursor { family, mode: answer.mode, has_caps_lock: machine.has_caps_lock(), before };
    let keys = |key: Key, count: usize| vec![command::code_of(family, key); count];
    while let Some(&action) = actions.front().filter(|_| typed.codes.len() < BATCH && !typed.is_entered) {
        let ends_line = matches!(action, Action::Paste('\n') | Action::Press(Key::Enter) | Action::Click(Key::Enter));
        let needs_line = ends_line || typist.is_inverse || matches!(action, Action::Edit(_));
        if action == Action::Press(Key::Break) || (needs_line && !typed.codes.is_empty()) {
            break;
        }
        actions.pop_front();
        observe(action);
        if let Action::Release(key) = action {
            typed.released.push(key);
        }
        let after = answer.codes.len() - answer.cursor;
        let mut codes = match action {
            Action::Edit(Edit::Home) => keys(Key::Left, answer.cursor),
            Action::Edit(Edit::End) => keys(Key::Right, after),
            Action::Edit(Edit::Erase) if after > 0 => [keys(Key::Right, 1), keys(Key::Delete, 1)].concat(),
            Action::Paste('\n') => keys(Key::Enter, 1),
            Action::Paste('\t') => Vec::from_iter(zx_syntax::code_of(family, ' ')),
            Action::Paste(pasted) => Vec::from_iter(zx_syntax::code_of(family, pasted)),
            _ => Vec::from_iter(typist.strokes(action, cursor).into_iter().filter_map(|stroke| match stroke {
                Stroke::Code(code) => Some(code),
                Stroke::Text(character) => zx_syntax::code_of(family, character),
            })),
        };
        for command in codes.iter().map(|&code| Command::of(family, code)) {
            cursor.mode = command.mode_after(family, cursor.mode);
            cursor.has_caps_lock ^= command == Command::CapsLock;
            typed.is_entered |= command == Command::Editing(Key::Enter);
        }
        if typed.is_entered {
            typist.is_inverse = false;
            // EDIT empties the line.
            let retyped = with_keywords(machine, answer).map(|tokens| [keys(Key::Edit, 1), tokens].concat());
            codes.splice(..0, retyped.unwrap_or_default());
        }
        typed.codes.extend(codes);
    }
    typed
}

/// The answer with its spelled keywords as tokens, unless it means something as it stands: `pi` may be a variable.
fn with_keywords(machine: &Machine, answer: &Answer) -> Option<Vec<u8>> {
    let family = machine.family();
    let is_stored = |&code: &u8| Command::of(family, code) == Command::Store(code);
    let tokens =
        tokens(family, &answer.codes).filter(|_| answer.is_expression && answer.codes.iter().all(is_stored))?;
    let has_new_keyword = |&code: &u8| Word::from_code(family, code).is_some() && !answer.codes.contains(&code);
    let is_meaningless = || match machine.evaluate(&answer.codes) {
        Err(Refusal::Syntax(_)) => true,
        Err(Refusal::Report(report)) => report.code == '2',
        _ => false,
    };
    (tokens.iter().any(has_new_keyword) && is_meaningless()).then_some(tokens)
}

fn tokens(family: Family, codes: &[u8]) -> Option<Vec<u8>> {
    let text = zx_listing::write_text(family, codes);
    // For a string, the manuals have the user rub out only the first quote.
    if text.trim().trim_end_matches('"').trim_end().eq_ignore_ascii_case("stop") {
        return Some(vec![Word::Stop.code(family)?]);
    }
    let listing = zx_listing::read(format!("1 print {text}\n").as_bytes(), Some(family)).ok()?;
    let is_sound = !listing.diagnostics.iter().any(|diagnostic| diagnostic.is_error());
    Some(listing.lines.first().filter(|_| is_sound)?.tokens.get(1..)?.to_vec())
}
