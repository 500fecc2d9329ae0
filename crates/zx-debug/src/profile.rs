//! Where a run spends the original machine's time.

use std::collections::BTreeMap;

use zx_machine::Site;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineProfile {
    /// How often the run came into the line, or went back within it.
    pub count: u64,
    pub statements: u64,
    /// From the start of each statement to the start of the next, so a jump pays for its search.
    pub t_states: u64,
}

/// A step that is replayed counts only once.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    pub lines: BTreeMap<u16, LineProfile>,
    last: Option<Site>,
    time: u64,
}

impl Profile {
    pub(crate) fn begin(&mut self, site: Site) {
        let goes_on = self.last.is_some_and(|last| last.line == site.line && last.statement < site.statement);
        let line = self.lines.entry(site.line).or_default();
        line.count += u64::from(!goes_on);
        line.statements += 1;
        self.last = Some(site);
    }

    pub(crate) fn spend(&mut self, until: u64) {
        if let Some(line) = self.last.and_then(|last| self.lines.get_mut(&last.line)) {
            line.t_states += until.saturating_sub(self.time);
        }
        self.time = until;
    }
}
