//! Changes to a listing's saved variables, in whichever form it has them.

use std::collections::HashMap;

use crate::directive::Directive;
use crate::preprocess::Preprocessed;
use crate::rows::{Includes, Item, Texts};
use crate::{Edit, FileId, Listing, Span, Variable, describe_variables, number, read_variables, write};

/// A loop is written as its value, limit and step, and then this.
const LOOP_LINE: usize = 3;

impl Listing {
    /// The changes that make its saved variables `new`: the same ones, but for their names and the lines of their loops.
    pub fn edit_variables(&self, new: &[u8]) -> Vec<Edit> {
        if new == self.variables {
            return Vec::new();
        }
        let includes = Includes::gather(&mut self.loader.clone());
        let text = includes.texts();
        let Ok(source) = Preprocessed::new(&text, self.options.dialect) else { return Vec::new() };
        let bytes = hex_bytes(&text);
        let written = source.written_variables.iter().map(|&(_, written)| written);
        let mut written = written.filter(|written| super::stored(self.family, written).is_some());
        let mut changes = self.edit_descriptions(&text, new);
        let mut start = 0;
        let mut inserted = 0;
        for (old, new) in read_variables(self.family, &self.variables).iter().zip(&read_variables(self.family, new)) {
            // A part's variables are in a file of its own.
            if self.inserted_variables.iter().any(|(_, range)| range.contains(&(start + inserted))) {
                inserted += old.bytes.len();
                continue;
            }
            let end = start + old.bytes.len();
            if let Some(places) = bytes.get(start..end) {
                changes.extend(edit_hex(places, &old.bytes, &new.bytes));
            } else if let Some(written) = written.next() {
                changes.extend(edit_written(&text, written, old, new));
            }
            start = end;
        }
        changes
    }

    /// The comments that `list` writes above the bytes.
    fn edit_descriptions(&self, text: &Texts, new: &[u8]) -> Vec<Edit> {
        let [old, new] = [&self.variables[..], new].map(|stored| describe_variables(self.family, stored));
        let changed: HashMap<String, String> = old.into_iter().zip(new).filter(|(old, new)| old != new).collect();
        let comments = rows(text, FileId::MAIN).into_iter().filter_map(|row| row.strip_prefix("# "));
        comments.filter_map(|comment| Some(Edit::new(text.place_of(comment), changed.get(comment)?))).collect()
    }
}

/// The rows of a file and of those that it includes, in the order in which they are read.
fn rows<'a>(texts: &'a Texts, file: FileId) -> Vec<&'a str> {
    let mut all = Vec::new();
    for item in texts.items(file) {
        match item {
            Item::Row(row) => all.push(row.text),
            Item::Include(_, Ok(Some(included))) => all.extend(rows(texts, *included)),
            Item::Include(..) | Item::Part(_) => {}
        }
    }
    all
}

/// Where each byte of the `#variables` rows is written.
fn hex_bytes(text: &Texts) -> Vec<Span> {
    let mut digits = Vec::new();
    for Directive { name, value, .. } in rows(text, FileId::MAIN).into_iter().filter_map(Directive::parse) {
        if name.eq_ignore_ascii_case("variables") && number::hex(value).is_some() {
            digits.extend(value.matches(|c: char| c.is_ascii_hexdigit()).map(|digit| text.place_of(digit)));
        }
    }
    digits.chunks_exact(2).map(|pair| Span { end: pair[1].end, ..pair[0] }).collect()
}

/// The last of the old bytes gives way to all that are left of the new.
fn edit_hex(places: &[Span], old: &[u8], new: &[u8]) -> Vec<Edit> {
    let mut changes = Vec::new();
    for (at, place) in places.iter().enumerate() {
        let end = if at + 1 == old.len() { new.len() } else { at + 1 };
        let bytes = new.get(at..end).unwrap_or_default();
        if bytes != [old[at]] {
            changes.push(Edit::new(*place, write::write_hex(bytes)));
        }
    }
    changes
}

fn edit_written(text: &Texts, written: &str, old: &Variable, new: &Variable) -> Vec<Edit> {
    let mut changes = Vec::new();
    if old.name != new.name {
        let name = written.split([':', '(', '=']).next().unwrap_or_default().trim();
        changes.push(Edit::new(text.place_of(name), new.name.trim_end_matches("()")));
    }
    if let Some(line) = new.loop_line().filter(|&line| old.loop_line() != Some(line))
        && let Some(item) = written.split_once('=').and_then(|(_, values)| values.split(',').nth(LOOP_LINE))
    {
        changes.push(Edit::new(text.place_of(item.trim()), line));
    }
    changes
}
