//! The mends as an editor offers them.

use zx_listing::{Edit, Span};

use crate::document::Document;
use crate::lint::Fix;
use crate::mending::Mending;

/// In characters.
const LONGEST_TITLE: usize = 60;
/// How much of the text before the first change a title keeps, when it cannot have all.
const LEAD: usize = 20;

impl Document {
    /// The mend of each line that a span touches, or else each of its readings.
    pub fn mends_at(&self, span: Span) -> Vec<Fix> {
        let Mending { mends, doubts, .. } = self.quick_mending();
        let is_touched = |rows: Span| rows.file == span.file && rows.start <= span.end && span.start <= rows.end;
        let mut fixes = Vec::new();
        for mend in mends.iter().filter(|mend| is_touched(mend.span)) {
            fixes.push(self.offer("Mend to", mend.clone()));
        }
        for doubt in doubts.iter().filter(|doubt| is_touched(doubt.span)) {
            fixes.extend(doubt.readings.iter().map(|reading| self.offer("Read as", Edit::new(doubt.span, reading))));
        }
        fixes
    }

    fn offer(&self, verb: &str, edit: Edit) -> Fix {
        Fix { title: format!("{verb} {}", excerpt(&self.files()[edit.span], &edit.text)), edit }
    }
}

/// A new text on one row, cut down to the part around its first change.
fn excerpt(old: &str, new: &str) -> String {
    let plain = |text: &str| Vec::from_iter(text.trim().chars().map(|c| if c.is_control() { ' ' } else { c }));
    let [old, new] = [old, new].map(plain);
    let same = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let start = same.saturating_sub(LEAD).min(new.len().saturating_sub(LONGEST_TITLE));
    let end = new.len().min(start + LONGEST_TITLE);
    let cut = |is_cut: bool| if is_cut { "..." } else { "" };
    format!("{}{}{}", cut(start > 0), String::from_iter(&new[start..end]), cut(end < new.len()))
}
