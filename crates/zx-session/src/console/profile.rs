//! The table that `--profile` prints.

use zx_debug::{Profile, ProgramProfile, StatementProfile};
use zx_machine::Site;

use crate::origin::Origin;
use crate::wording::{or_else, statement_text};

const HEADING: &str = "line          count    seconds   share";
/// How much of a line the table shows.
const WIDTH: usize = 48;

struct Table<'a> {
    origin: &'a Origin,
    hertz: u64,
    /// The T-states of the whole run.
    total: u64,
    rows: Vec<String>,
}

/// A table for each program that has run.
pub fn tables(profile: &Profile, hertz: u64, origin: &Origin) -> Vec<String> {
    let total = profile.programs.iter().flat_map(|it| it.statements.values()).map(|it| it.t_states).sum();
    let mut table = Table { origin, hertz, total, rows: Vec::new() };
    for program in &profile.programs {
        table.add_program(program);
    }
    table.rows
}

impl Table<'_> {
    /// A line that has several statements is followed by a row for each.
    fn add_program(&mut self, ProgramProfile { program, statements }: &ProgramProfile) {
        self.rows.push(HEADING.into());
        let counted = Vec::from_iter(statements);
        for own in counted.chunk_by(|a, b| a.0.line == b.0.line) {
            let number = own[0].0.line;
            let line = program.line(number).cloned().unwrap_or_default();
            let sites = Vec::from_iter(line.statements.iter().map(|&(statement, _)| Site { line: number, statement }));
            let whole = StatementProfile {
                count: own.iter().map(|(_, it)| it.entries).sum(),
                t_states: own.iter().map(|(_, it)| it.t_states).sum(),
                ..StatementProfile::default()
            };
            let suffix = self.origin.suffix(program, *sites.first().unwrap_or(own[0].0));
            self.add_row(format!("{number:4}"), whole, &line.text, &suffix);
            for &site in sites.iter().filter(|_| sites.len() > 1) {
                let counts = statements.get(&site).copied().unwrap_or_default();
                let text = format!("  {}", statement_text(program, site));
                self.add_row(
                    format!("{number:4}:{}", site.statement),
                    counts,
                    &text,
                    &self.origin.suffix(program, site),
                );
            }
        }
        let is_reached = |line: u16| counted.binary_search_by_key(&line, |(site, _)| site.line).is_ok();
        let missed = program.lines().iter().filter(|line| !is_reached(line.number)).map(|line| {
            let suffix = self.origin.suffix_if_needed(program, Site { line: line.number, statement: 1 });
            format!("{} {}", line.number, suffix.trim()).trim_end().to_owned()
        });
        let missed = or_else(missed.collect(), "none");
        self.rows.push(format!("Never reached: {}", missed.join(" ")));
    }

    fn add_row(&mut self, name: String, counts: StatementProfile, text: &str, suffix: &str) {
        let seconds = counts.t_states as f64 / self.hertz as f64;
        let share = 100.0 * counts.t_states as f64 / self.total.max(1) as f64;
        let text: String = text.chars().take(WIDTH).collect();
        self.rows.push(format!("{name:8} {:10} {seconds:10.3} {share:6.1}%  {text}{suffix}", counts.count));
    }
}
