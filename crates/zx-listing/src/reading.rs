//! A whole listing as one machine takes it, and the choice between strict and lenient spellings.

use std::collections::HashMap;
use std::rc::Rc;

use zx_model::Family;

use crate::entry::Entry;
use crate::layout::LogicalLine;
use crate::memo::EntryCache;
use crate::tokenise::{Names, Pass, Style, name_at};
use crate::{Dialect, keyword};

pub(crate) struct Reading {
    pub family: Family,
    pub manner: Manner,
    pub entries: Vec<Rc<Entry>>,
}

/// What was settled in reading a listing, so that another text can be read as one of its lines was.
#[derive(Clone, Debug)]
pub(crate) struct Manner {
    pub dialect: Option<Dialect>,
    pub has_128_words: bool,
    pub names: Names,
    /// The pass that gave each entry.
    pub passes: Vec<Pass>,
}

impl Reading {
    /// `PRINT pi` names a variable where keywords are in capitals, and a constant where they are not. So a line is read
    /// exactly if it can be, unless the listing shows elsewhere that it does not care about case, or about spaces.
    pub fn new(cache: &EntryCache, style: Style) -> Reading {
        let entries = cache.read(style, Pass::Exact, &Names::new());
        let passes = vec![Pass::Exact; entries.len()];
        let manner = Manner { dialect: style.dialect, has_128_words: style.has_128_words, names: Names::new(), passes };
        let mut reading = Reading { family: style.family, manner, entries };
        if reading.has_faults() && style.dialect != Some(Dialect::Zxrun) {
            let names = reading.names(cache, style);
            reading.loosen(cache.read(style, Pass::Loose, &names));
            if reading.has_faults() {
                reading.unglue(cache.lines, &names, cache.read(style, Pass::Glued, &names));
            }
            reading.manner.names = names;
        } else if cache.is_new() && style.dialect != Some(Dialect::Zxrun) {
            // The first key to be typed will make a fault, so the memo is filled for that now.
            let names = reading.names(cache, style);
            cache.read(style, Pass::Loose, &names);
            cache.read(style, Pass::Glued, &names);
        }
        reading
    }

    fn has_faults(&self) -> bool {
        !self.entries.iter().all(|entry| entry.is_grammatical())
    }

    pub fn refusals(&self) -> usize {
        self.entries.iter().filter(|entry| entry.is_foreign()).count()
    }

    /// A lone `LET INK=1` is more likely a mistake than a variable, so a keyword in capitals must come up again.
    fn names(&self, cache: &EntryCache, style: Style) -> Names {
        let mut uses = HashMap::new();
        for &(word, _) in self.entries.iter().flat_map(|entry| &entry.typed.words) {
            *uses.entry(word).or_insert(0) += 1;
        }
        let is_mistake = |text: &str| {
            keyword::exact(style.family, text, |word| word.is_reserved(style.family)).is_some_and(|(rest, word)| {
                !rest.starts_with(|c: char| c.is_ascii_digit()) && uses.get(&word).is_none_or(|&count| count < 2)
            })
        };
        let mut names = Names::new();
        for (line, entry) in cache.lines.iter().zip(cache.read(style, Pass::Naming, &Names::new())) {
            let targets = entry.typed.targets.iter().map(|&at| &line.text()[at..]);
            names.extend(targets.filter(|text| !is_mistake(text)).map(name_at));
        }
        names
    }

    fn loosen(&mut self, loose: Vec<Rc<Entry>>) {
        let sets_style = |(exact, loose): (&Rc<Entry>, &Rc<Entry>)| {
            (loose.typed.folded_case || loose.typed.keyword_as_name) && loose.is_better_than(exact)
        };
        let throughout = self.entries.iter().zip(&loose).any(sets_style);
        for ((entry, loose), pass) in self.entries.iter_mut().zip(loose).zip(&mut self.manner.passes) {
            if loose.is_better_than(entry) || (throughout && !entry.is_better_than(&loose)) {
                *entry = loose;
                *pass = Pass::Loose;
            }
        }
    }

    fn unglue(&mut self, lines: &[LogicalLine], names: &Names, glued: Vec<Rc<Entry>>) {
        // `PRINTT a` is a slip, not `PRINT Ta`.
        let is_sound = |entry: &Entry| entry.is_grammatical() && !entry.typed.space_in_name;
        let mended =
            self.entries.iter().zip(&glued).filter(|(old, new)| is_sound(new) && new.is_better_than(old)).count();
        let throughout = mended > 1 && 4 * mended > lines.len();
        for (index, (entry, glued)) in self.entries.iter_mut().zip(glued).enumerate() {
            let line = &lines[index];
            // On its own, `letter=1` lacks a LET, and `remove x` is no remark.
            let hides_mistake = mended == 1 && lines.len() > 1 && glued.begins_inside_word(line.text());
            let has_good_names = glued.typed.targets.iter().all(|&at| names.contains(&name_at(&line.text()[at..])));
            if is_sound(&glued) && has_good_names && !hides_mistake && (throughout || glued.is_better_than(entry)) {
                *entry = glued;
                self.manner.passes[index] = Pass::Glued;
            }
        }
    }
}
