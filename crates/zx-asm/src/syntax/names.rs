//! Each word and string is stored once, and is known by a number from then on.

use std::collections::HashMap;
use std::sync::Arc;

use super::keyword::{Keyword, PLAIN, keyword};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(u32);

impl Name {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug, Default)]
pub struct Names {
    records: Vec<(Arc<str>, &'static Keyword)>,
    by_text: HashMap<Arc<str>, Name>,
    joined: HashMap<(Name, Name), Name>,
    numbered: HashMap<(Name, usize), Name>,
    /// The cost of the names that were made from others, in tokens.
    pub work: usize,
}

impl Names {
    /// A word of the source. As in pasmo, a `$` in it counts for nothing, except that it makes a keyword a plain word.
    pub fn word(&mut self, text: &str) -> Name {
        if text.contains('$') {
            let plain = text.replace('$', "");
            return if keyword(&plain).is_some() { self.intern(&(plain + "$")) } else { self.intern(&plain) };
        }
        self.intern(text)
    }

    pub fn intern(&mut self, text: &str) -> Name {
        if let Some(&name) = self.by_text.get(text) {
            return name;
        }
        let name = self.push(text.into(), keyword(text).unwrap_or(&PLAIN));
        self.by_text.insert(self.records[name.index()].0.clone(), name);
        name
    }

    fn push(&mut self, text: Arc<str>, keyword: &'static Keyword) -> Name {
        self.records.push((text, keyword));
        Name(self.records.len() as u32 - 1)
    }

    /// The name `outer.inner`.
    pub fn join(&mut self, outer: Name, inner: Name) -> Name {
        if let Some(&name) = self.joined.get(&(outer, inner)) {
            return name;
        }
        let inner_text = self.text(inner);
        let text = format!("{}.{}", self.text(outer), inner_text.strip_prefix('.').unwrap_or(inner_text));
        self.work += 8 + text.len() / 8;
        let name = self.intern(&text);
        self.joined.insert((outer, inner), name);
        name
    }

    /// A name that reads as `name` does, but that no source can write. There is one for each number.
    pub fn numbered(&mut self, name: Name, number: usize) -> Name {
        if let Some(&numbered) = self.numbered.get(&(name, number)) {
            return numbered;
        }
        self.work += 8;
        let numbered = self.push(self.records[name.index()].0.clone(), &PLAIN);
        self.numbered.insert((name, number), numbered);
        numbered
    }

    pub fn text(&self, name: Name) -> &str {
        &self.records[name.index()].0
    }

    pub fn keyword(&self, name: Name) -> &'static Keyword {
        self.records[name.index()].1
    }
}

/// A value for some of the names, which is quicker to find than in a hash map.
#[derive(Debug)]
pub struct NameMap<T>(Vec<Option<T>>);

impl<T> Default for NameMap<T> {
    fn default() -> Self {
        NameMap(Vec::new())
    }
}

impl<T> NameMap<T> {
    pub fn get(&self, name: Name) -> Option<&T> {
        self.0.get(name.index())?.as_ref()
    }

    pub fn slot(&mut self, name: Name) -> &mut Option<T> {
        if self.0.len() <= name.index() {
            self.0.resize_with(name.index() + 1, || None);
        }
        &mut self.0[name.index()]
    }

    pub fn iter(&self) -> impl Iterator<Item = (Name, &T)> {
        (0..).zip(&self.0).filter_map(|(index, slot)| Some((Name(index), slot.as_ref()?)))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
