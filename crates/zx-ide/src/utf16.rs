//! Editors and pages count UTF-16 units where Rust counts bytes.

use zx_listing::Span;

/// The way between the two counts, for one text. Each takes a binary search.
pub struct Utf16 {
    /// After each character that is not ASCII, how many bytes and units have gone.
    marks: Vec<(usize, usize)>,
}

impl Utf16 {
    pub fn of(text: &str) -> Utf16 {
        let mut marks = vec![(0, 0)];
        let mut surplus = 0;
        for (at, character) in text.char_indices().filter(|(_, character)| !character.is_ascii()) {
            surplus += character.len_utf8() - character.len_utf16();
            let end = at + character.len_utf8();
            marks.push((end, end - surplus));
        }
        Utf16 { marks }
    }

    pub fn units(&self, offset: usize) -> usize {
        let (bytes, units) = self.marks[self.marks.partition_point(|mark| mark.0 <= offset) - 1];
        units + (offset - bytes)
    }

    pub fn span(&self, bytes: &Span) -> [usize; 2] {
        [bytes.start, bytes.end].map(|offset| self.units(offset))
    }

    /// The offset in `text` of the character that has a unit, or else of the end.
    pub(crate) fn offset(&self, text: &str, unit: usize) -> usize {
        let (bytes, units) = self.marks[self.marks.partition_point(|mark| mark.1 <= unit) - 1];
        text.floor_char_boundary(bytes.saturating_add(unit - units))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_is_found_both_ways() {
        let text = "a£…𝄞b\n𝄞";
        let map = Utf16::of(text);
        for (offset, character) in text.char_indices() {
            let units = text[..offset].encode_utf16().count();
            assert_eq!(map.units(offset), units);
            assert_eq!(map.offset(text, units + character.len_utf16() - 1), offset);
        }
        assert_eq!(map.offset(text, usize::MAX), text.len());
    }
}
