//! From lines as typed to the bytes that the machine stores.

use std::collections::BTreeMap;

use zx_model::Family;
use zx_syntax::{Hidden, Word, check_line, end_of_line, number_marker};

use crate::{Line, Listing};

impl Listing {
    /// The stored program: lines sorted, replaced and deleted as typing would, with their hidden numbers.
    pub fn program(&self) -> Vec<u8> {
        if self.exact {
            let lines = self.lines.iter().map(|line| (line.row, line.stored(self.family)));
            let mut pieces: Vec<_> = lines.chain(self.raw.iter().cloned()).collect();
            pieces.sort_by_key(|&(row, _)| row);
            return pieces.into_iter().flat_map(|(_, bytes)| bytes).collect();
        }
        let latest: BTreeMap<_, _> = self.lines.iter().map(|line| (line.number, line)).collect();
        let kept = latest.into_values().filter(|line| !line.tokens.is_empty() || !line.pins.is_empty());
        kept.flat_map(|line| line.stored(self.family)).collect()
    }

    /// Whether all of the program is in [`Self::lines`], to be sorted as typing would: there is no `#exact` or `#bytes`.
    pub fn is_all_text(&self) -> bool {
        !self.exact
    }

    /// Whether typing [`Self::lines`] gives the program. If not, or if there are variables, it must be installed.
    pub fn is_typable(&self) -> bool {
        !self.exact
            && self.variables.is_empty()
            && self.lines.iter().all(|line| line.number > 0 && line.pins.is_empty())
    }
}

impl Line {
    /// The keyword at an offset in [`Self::tokens`], which must be outside any string or REM.
    pub fn word_at(&self, family: Family, at: usize) -> Option<Word> {
        let (&code, before) = self.tokens.get(..=at)?.split_last()?;
        Word::from_code_after(family, before.last().copied(), code)
    }

    /// Whether `\{NUMBER}` gives any literal some other value than its digits.
    pub fn has_hidden_numbers(&self) -> bool {
        !self.pins.is_empty()
    }

    /// What `\{NUMBER}` makes of the literal that ends at an offset in [`Self::tokens`], if it has one.
    pub fn hidden_number(&self, end: usize) -> Option<[u8; 5]> {
        self.pins.get(self.pins.partition_point(|&(at, _)| at < end)).filter(|&&(at, _)| at == end)?.1
    }

    /// Number, length, text and ENTER.
    fn stored(&self, family: Family) -> Vec<u8> {
        let is_pinned = |offset: usize| self.pins.binary_search_by_key(&offset, |&(at, _)| at).is_ok();
        let hidden = check_line(family, &self.tokens).hidden.into_iter().filter(|&(offset, _)| !is_pinned(offset));
        let mut numbers: Vec<_> = hidden
            .map(|(offset, hidden)| match hidden {
                Hidden::Number(value) => (offset, value.to_bytes()),
                Hidden::Argument => (offset, [0; 5]),
            })
            .chain(self.pins.iter().filter_map(|&(offset, value)| Some((offset, value?))))
            .collect();
        numbers.sort_by_key(|&(offset, _)| offset);
        let length = u16::try_from(self.tokens.len() + 6 * numbers.len() + 1).unwrap_or(u16::MAX);
        let (mut stored, mut copied) = ([self.number.to_be_bytes(), length.to_le_bytes()].concat(), 0);
        for (offset, value) in numbers {
            let offset = offset.min(self.tokens.len());
            stored.extend(&self.tokens[copied..offset]);
            stored.push(number_marker(family));
            stored.extend(value);
            copied = offset;
        }
        stored.extend(&self.tokens[copied..]);
        stored.push(end_of_line(family));
        stored
    }
}
