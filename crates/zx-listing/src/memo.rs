//! What is remembered of each line, so that an edit of a long listing has only its own line read again.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use zx_model::Family;

use crate::constant::Values;
use crate::entry::Entry;
use crate::layout::LogicalLine;
use crate::tokenise::{Names, Pass, Style, Symbols};
use crate::{Dialect, keyword};

const PASSES: usize = Pass::Glued as usize + 1;
const SLOTS: usize = PASSES * Family::ALL.len();

type Slots = [Option<Rc<Entry>>; SLOTS];

/// All that an entry depends on, beside its line.
#[derive(Default)]
struct Conditions {
    style: (Option<Dialect>, bool, bool),
    labels: HashMap<String, u16>,
    constants: Values,
    /// There are none while they are awaited.
    symbols: Option<HashMap<String, i32>>,
    addresses: HashMap<u16, u16>,
    names: Names,
}

/// What [`crate::read_text`] keeps from one version of a text for the next.
#[derive(Default)]
pub struct Memo {
    /// The key is a line's text, and whether any number that it was given is too big.
    lines: HashMap<(String, Option<bool>), Slots>,
    conditions: [Conditions; SLOTS],
}

/// A memo's entries, in the order of one text's lines. With no memo, nothing is kept.
pub(crate) struct EntryCache<'a> {
    pub lines: &'a [LogicalLine<'a>],
    kept: Option<RefCell<(&'a mut Memo, Vec<Slots>)>>,
}

fn key(line: &LogicalLine) -> (String, Option<bool>) {
    (line.text().into(), line.number.map(|number| number > crate::entry::LAST_LINE_NUMBER))
}

impl<'a> EntryCache<'a> {
    pub fn new(lines: &'a [LogicalLine<'a>], memo: Option<&'a mut Memo>) -> EntryCache<'a> {
        let take = |memo: &'a mut Memo| {
            let slots = lines.iter().map(|line| memo.lines.get(&key(line)).cloned().unwrap_or_default()).collect();
            RefCell::new((memo, slots))
        };
        EntryCache { lines, kept: memo.map(take) }
    }

    pub fn read(&self, style: Style, pass: Pass, names: &Names) -> Vec<Rc<Entry>> {
        let fresh = |line| Rc::new(Entry::new(style, pass, names, line));
        let Some(kept) = &self.kept else { return self.lines.iter().map(fresh).collect() };
        let (memo, slots) = &mut *kept.borrow_mut();
        let slot = PASSES * style.family as usize + pass as usize;
        let new = Conditions {
            style: (style.dialect, style.has_128_words, style.exact),
            labels: style.labels.iter().map(|(&name, &line)| (name.into(), line)).collect(),
            constants: style.constants.clone(),
            symbols: match style.symbols {
                Symbols::None => Some(HashMap::new()),
                Symbols::Awaited => None,
                Symbols::Known(symbols) => Some(symbols.clone()),
            },
            addresses: style.addresses.clone(),
            names: names.clone(),
        };
        let is_outdated = new.outdates(&memo.conditions[slot]);
        let entry = |(line, slots): (&'a LogicalLine, &mut Slots)| {
            slots[slot].take_if(|_| is_outdated(line.text()));
            slots[slot].get_or_insert_with(|| fresh(line)).clone()
        };
        let entries = self.lines.iter().zip(slots).map(entry).collect();
        memo.conditions[slot] = new;
        entries
    }

    /// Whether there is a memo, and this is its first text.
    pub fn is_new(&self) -> bool {
        self.kept.as_ref().is_some_and(|kept| kept.borrow().0.lines.is_empty())
    }

    /// Forgets the lines that have gone.
    pub fn finish(self) {
        if let Some((memo, slots)) = self.kept.map(RefCell::into_inner) {
            memo.lines = self.lines.iter().map(key).zip(slots).collect();
        }
    }
}

impl Conditions {
    /// Tells which lines might be read otherwise than under the old conditions.
    fn outdates(&self, old: &Conditions) -> impl Fn(&str) -> bool + use<> {
        const MOST_SEARCHES: usize = 8;
        let changed: Vec<String> =
            self.names.symmetric_difference(&old.names).take(MOST_SEARCHES + 1).cloned().collect();
        let is_all =
            self.style != old.style || self.names.is_empty() != old.names.is_empty() || changed.len() > MOST_SEARCHES;
        let has_moved = self.labels != old.labels
            || self.constants != old.constants
            || self.symbols != old.symbols
            || self.addresses != old.addresses;
        move |text| {
            let has_changed_name = || changed.iter().any(|name| may_begin_a_name(text, name));
            is_all || (has_moved && text.contains(['@', '&'])) || has_changed_name()
        }
    }
}

/// A name follows a letter only where that ends a keyword or an escape.
fn may_begin_a_name(text: &str, name: &str) -> bool {
    let small = text.to_ascii_lowercase();
    let has_escapes = text.contains(['\\', '%', '@', '&']);
    let mut places = small.char_indices().map(|(at, _)| at).filter(|&at| small[at..].starts_with(name));
    places.any(|at| has_escapes || !text[..at].ends_with(keyword::is_letter) || keyword::may_end(&text[..at]))
}
