//! From lines as typed to the bytes that the machine stores.

use std::collections::BTreeMap;

use zx_float::Number;
use zx_model::Family;
use zx_syntax::{Hidden, Word, check_line};

use crate::{Line, Listing, stored};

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
        let kept = latest.into_values().filter(|line| !line.tokens.is_empty() || !line.overrides.is_empty());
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
            && self.lines.iter().all(|line| line.number > 0 && line.overrides.is_empty())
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
        !self.overrides.is_empty()
    }

    /// What `\{NUMBER}` makes of the literal that ends at an offset in [`Self::tokens`], if it has one.
    pub fn hidden_number(&self, end: usize) -> Option<[u8; 5]> {
        self.overrides.get(self.overrides.partition_point(|&(at, _)| at < end)).filter(|&&(at, _)| at == end)?.1
    }

    fn stored(&self, family: Family) -> Vec<u8> {
        let is_overridden = |offset: usize| self.overrides.binary_search_by_key(&offset, |&(at, _)| at).is_ok();
        let mut checked = check_line(family, &self.tokens);
        checked.hidden.retain(|&(offset, _)| !is_overridden(offset));
        let given = self.overrides.iter().filter_map(|&(offset, value)| Some((offset, Number::from_bytes(value?))));
        checked.hidden.extend(given.map(|(offset, value)| (offset, Hidden::Number(value))));
        checked.hidden.sort_by_key(|&(offset, _)| offset);
        stored::line_bytes(family, self.number, &checked.expand(family, &self.tokens))
    }
}
