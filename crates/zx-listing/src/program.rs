//! From lines as typed to the bytes that the machine stores.

use std::collections::{BTreeMap, HashMap};

use zx_float::Number;
use zx_model::Family;
use zx_syntax::{Hidden, Word, check_line};

use crate::{Line, Linked, Listing, NamedPart, Within, stored};

enum Piece<'a> {
    Line(&'a Line),
    Bytes(&'a [u8]),
    /// The index of a part that stands between lines.
    Part(usize),
}

impl Listing {
    /// The stored program: lines sorted, replaced and deleted as typing would, with their hidden numbers.
    pub fn program(&self) -> Vec<u8> {
        self.program_with_offsets().0
    }

    /// The stored program, and where in it each part that is `in rem` or `in program` begins, by the part's index.
    pub fn program_with_offsets(&self) -> (Vec<u8>, HashMap<usize, usize>) {
        let unlinked = Linked::default();
        let linked = self.options.linked.as_deref().unwrap_or(&unlinked);
        let inserted = |part: usize| linked.insertions.get(&part).map_or(&[][..], Vec::as_slice);
        let mut in_lines: HashMap<usize, Vec<usize>> = HashMap::new();
        for (index, part) in self.parts.iter().enumerate().filter(|(_, part)| part.within == Some(Within::Rem)) {
            in_lines.entry(self.line_after(part).map_or(usize::MAX, |line| line.order)).or_default().push(index);
        }
        let mut program = linked.first_lines.clone();
        let mut offsets = HashMap::new();
        for piece in self.pieces() {
            match piece {
                Piece::Bytes(bytes) => program.extend(bytes),
                Piece::Part(part) => {
                    offsets.insert(part, program.len());
                    program.extend(inserted(part));
                }
                Piece::Line(line) => {
                    let mut text = line.stored_text(self.family);
                    for &part in in_lines.get(&line.order).into_iter().flatten() {
                        offsets.insert(part, program.len() + stored::LINE_HEADER + text.len());
                        text.extend(inserted(part));
                    }
                    program.extend(stored::line_bytes(self.family, line.number, &text));
                }
            }
        }
        (program, offsets)
    }

    fn pieces(&self) -> Vec<Piece<'_>> {
        if !self.exact {
            let latest: BTreeMap<_, _> = self.lines.iter().map(|line| (line.number, line)).collect();
            let kept = latest.into_values().filter(|line| !line.tokens.is_empty() || !line.overrides.is_empty());
            return kept.map(Piece::Line).collect();
        }
        let lines = self.lines.iter().map(|line| (line.order, Piece::Line(line)));
        let raw = self.raw.iter().map(|(order, bytes)| (*order, Piece::Bytes(bytes)));
        let parts = self.parts.iter().enumerate().filter(|(_, part)| part.within == Some(Within::Program));
        let parts = parts.map(|(index, part)| (part.order, Piece::Part(index)));
        let in_order: BTreeMap<usize, Piece> = lines.chain(raw).chain(parts).collect();
        in_order.into_values().collect()
    }

    /// The first line that is written after a part's directive.
    pub fn line_after(&self, part: &NamedPart) -> Option<&Line> {
        self.lines.get(self.lines.partition_point(|line| line.order < part.order))
    }

    /// Whether all of the program is in [`Self::lines`], to be sorted as typing would: there is no `#exact` or `#bytes`.
    pub fn is_all_text(&self) -> bool {
        !self.exact
    }

    /// Whether typing [`Self::lines`] gives the program. If not, or if there are variables, it must be installed.
    pub fn is_typable(&self) -> bool {
        !self.exact
            && self.variables.is_empty()
            && self
                .options
                .linked
                .as_ref()
                .is_none_or(|linked| linked.first_lines.is_empty() && linked.insertions.is_empty())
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

    fn stored_text(&self, family: Family) -> Vec<u8> {
        let is_overridden = |offset: usize| self.overrides.binary_search_by_key(&offset, |&(at, _)| at).is_ok();
        let mut checked = check_line(family, &self.tokens);
        checked.hidden.retain(|&(offset, _)| !is_overridden(offset));
        let given = self.overrides.iter().filter_map(|&(offset, value)| Some((offset, Number::from_bytes(value?))));
        checked.hidden.extend(given.map(|(offset, value)| (offset, Hidden::Number(value))));
        checked.hidden.sort_by_key(|&(offset, _)| offset);
        checked.expand(family, &self.tokens)
    }
}
