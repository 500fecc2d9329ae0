//! The lines that have been entered, for Up and Down.

use super::line::Line;

#[derive(Default)]
pub struct History {
    lines: Vec<Line>,
    /// The place of the one that is on the edit line, and what it displaced.
    recalled: Option<(usize, Line)>,
}

impl History {
    pub fn add(&mut self, line: &Line) {
        if self.lines.last().is_none_or(|last| last.text() != line.text()) {
            self.lines.push(line.clone());
        }
    }

    /// Puts an earlier line on the edit line, or a later one if `by` is positive.
    pub fn recall(&mut self, by: isize, line: &mut Line) {
        let (place, draft) = self.recalled.take().unwrap_or((self.lines.len(), line.clone()));
        let place = place.saturating_add_signed(by);
        *line = self.lines.get(place).unwrap_or(&draft).clone();
        line.end();
        self.recalled = (place < self.lines.len()).then_some((place, draft));
    }

    pub fn end_recall(&mut self) {
        self.recalled = None;
    }
}
