//! Where a run spends the original machine's time.

use std::collections::BTreeMap;
use std::sync::Arc;

use zx_machine::Site;

use crate::listed::ListedProgram;

/// Any more programs are counted with the last of these.
const MOST_PROGRAMS: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StatementProfile {
    pub count: u64,
    /// How often the run came into its line here, or went back to here within that line.
    pub entries: u64,
    /// From its start to the start of the next statement, so a jump pays for its search.
    pub t_states: u64,
}

#[derive(Clone, Debug)]
pub struct ProgramProfile {
    pub program: Arc<ListedProgram>,
    pub statements: BTreeMap<Site, StatementProfile>,
}

/// A step that is replayed counts only once.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// A loader and the program that it loads are counted apart, since they may have the same line numbers.
    pub programs: Vec<ProgramProfile>,
    /// The index of the program that is running, and its latest statement.
    last: Option<(usize, Site)>,
    time: u64,
}

impl Profile {
    pub(crate) fn begin(&mut self, program: &Arc<ListedProgram>, site: Site) {
        let index = self.index_of(program);
        let goes_on = self
            .last
            .is_some_and(|(own, last)| own == index && last.line == site.line && last.statement < site.statement);
        let statement = self.programs[index].statements.entry(site).or_default();
        statement.count += 1;
        statement.entries += u64::from(!goes_on);
        self.last = Some((index, site));
    }

    /// A program is the same one as long as it keeps the lines that have run, as it does after most MERGEs.
    fn index_of(&mut self, program: &Arc<ListedProgram>) -> usize {
        if let Some((index, _)) = self.last.filter(|&(index, _)| Arc::ptr_eq(&self.programs[index].program, program)) {
            return index;
        }
        let is_kept = |old: &ProgramProfile| {
            old.statements.keys().all(|site| old.program.line(site.line) == program.line(site.line))
        };
        let last = (self.programs.len() == MOST_PROGRAMS).then_some(MOST_PROGRAMS - 1);
        let Some(index) = self.programs.iter().position(is_kept).or(last) else {
            self.programs.push(ProgramProfile { program: program.clone(), statements: BTreeMap::new() });
            return self.programs.len() - 1;
        };
        self.programs[index].program = program.clone();
        index
    }

    pub(crate) fn spend(&mut self, until: u64) {
        if let Some((index, site)) = self.last {
            self.programs[index].statements.entry(site).or_default().t_states += until.saturating_sub(self.time);
        }
        self.time = until;
    }
}
