//! The labels, constants, files and rows that a debugger's command may name.

use std::cmp::Reverse;

use zx_debug::{ListedProgram, Mistake};
use zx_listing::ListedLine;
use zx_machine::{Machine, Site};

use crate::origin::{Origin, Source};

/// A statement that a label or a row names.
pub struct Named {
    pub site: Site,
    /// Its line, if it is in one of a tape's listings, which may not be in memory.
    pub line: Option<ListedLine>,
    /// Its row, if a file and a row named it.
    pub row: Option<usize>,
    /// As [`Origin::suffix_if_needed`] gives it.
    pub suffix: String,
}

impl Origin {
    /// Those that are most like the program in memory come first.
    fn nearest(&self, program: &ListedProgram) -> Vec<&Source> {
        let mut sources = Vec::from_iter(self.sources());
        sources.sort_by_cached_key(|source| Reverse(source.program.likeness(program)));
        sources
    }

    /// The statement that `@label` or `FILE:ROW` names, if the text is one of those.
    pub fn site(&self, machine: &Machine, text: &str) -> Option<Result<Named, Mistake>> {
        let by_row = text.rsplit_once(':').filter(|(file, _)| file.contains(|c: char| !c.is_ascii_digit() && c != ' '));
        if by_row.is_none() && !text.starts_with('@') {
            return None;
        }
        let found = match by_row {
            _ if self.sources().is_empty() => Err("only a listing has labels and rows".into()),
            Some((file, row)) => self.statement_in_file(file, row),
            None => self.labelled(machine, &text[1..]).ok_or("the listing has no such label".into()),
        };
        let is_on_tape = self.project().is_some_and(|project| project.program.is_tape());
        let named = |(source, site): (&Source, Site)| Named {
            site,
            line: source.program.line(site.line).filter(|_| is_on_tape).cloned(),
            row: by_row.and(source.document.place(site.line, site.statement)).map(|place| place.row),
            suffix: self.suffix_if_needed(&source.program, site),
        };
        Some(found.map(named).map_err(Mistake))
    }

    /// The line of a label, or of a constant that holds its number.
    fn labelled(&self, machine: &Machine, name: &str) -> Option<(&Source, Site)> {
        self.nearest(&ListedProgram::of(machine)).into_iter().find_map(|source| {
            let line = source.document.line_named(name)?;
            Some((source, source.program.resolve(line, None).unwrap_or(Site { line, statement: 1 })))
        })
    }

    pub fn is_line(&self, machine: &Machine, label: &str) -> bool {
        self.labelled(machine, label).is_some()
    }

    /// Whether `@name` is an address in the project's machine code or data, and not a line.
    pub fn is_address(&self, machine: &Machine, text: &str) -> bool {
        let Some(name) = text.strip_prefix('@') else { return false };
        self.labelled(machine, name).is_none() && self.sources().iter().any(|it| it.document.value(name).is_some())
    }

    /// An expression with each `@name` that is outside its strings written out, but for those of machine code.
    pub fn with_values(
        &self,
        machine: &Machine,
        text: &str,
        is_in_code: impl Fn(&str) -> bool,
    ) -> Result<String, Mistake> {
        let mut pieces = text.split('@');
        let mut written = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let rest = piece.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.'));
            let name = &piece[..piece.len() - rest.len()];
            if name.is_empty()
                || written.matches('"').count() % 2 == 1
                || (is_in_code(name) && !self.is_line(machine, name))
            {
                written.extend(["@", piece]);
                continue;
            }
            let value = self.nearest(&ListedProgram::of(machine)).iter().find_map(|it| it.document.value(name));
            let lack = || Mistake(format!("no label or constant is called @{}", &name[..name.len().min(60)]));
            written.extend([&value.ok_or_else(lack)?, rest]);
        }
        Ok(written)
    }

    /// A file goes by its path in the project, with any folders before that, or by as much of its end as is enough.
    fn statement_in_file(&self, name: &str, row: &str) -> Result<(&Source, Site), String> {
        let name = name.trim().replace('\\', "/");
        let mut found = Vec::new();
        for source in self.sources() {
            let files = source.document.files();
            for file in files.ids() {
                let path = format!("{}{}", source.prefix, files[file].path);
                let shared = path.rsplit('/').zip(name.rsplit('/')).take_while(|(own, given)| own == given).count();
                found.push(((shared, shared == path.split('/').count()), path, source, file));
            }
        }
        found.sort_by_key(|&(rank, ..)| Reverse(rank));
        let (rank, path, source, file) = &found[0];
        match found.iter().find(|other| other.0 == *rank && other.1 != *path) {
            _ if rank.0 == 0 && found.len() == 1 => {
                return Err(format!("the listing is {}", source.document.files()[*file].name));
            }
            _ if rank.0 == 0 => return Err("the project has no such file".into()),
            Some((_, other, ..)) => return Err(format!("that could be {path} or {other}")),
            None if !source.document.listing().basic_files.contains(file) => {
                return Err("that file has no statement or instruction".into());
            }
            None => {}
        }
        let found = row.trim().parse().ok().and_then(|row| source.document.statement_from(file.row(row)));
        let (line, statement) = found.ok_or("the listing has no statement in that row, or after it")?;
        Ok((source, Site { line, statement }))
    }
}
