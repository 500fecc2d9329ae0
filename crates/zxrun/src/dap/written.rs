//! The files of BASIC that a launched project is written in, and the row of each line.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use zx_debug::ListedProgram;
use zx_listing::{FileId, ListedLine};
use zx_project::Project;

/// A tape or an archive has none.
#[derive(Default)]
pub struct Written {
    pub paths: Vec<PathBuf>,
    listings: Vec<Rows>,
    /// Whether the listings lay out a tape, so that each may or may not be in memory.
    is_on_tape: bool,
}

pub struct Rows {
    program: ListedProgram,
    /// For each line, the index of its file's path and its row there, from 0.
    pub places: BTreeMap<u16, (usize, usize)>,
}

impl Written {
    /// `main` is the path of its first listing.
    pub fn of(main: &Path, project: &Project) -> Written {
        let mut written = Written { is_on_tape: project.program.is_tape(), ..Written::default() };
        let chained = project.chained.iter().map(|(prefix, other)| (prefix.as_str(), other));
        for (prefix, own) in [("", project)].into_iter().chain(chained) {
            let listing = &own.listing;
            let mut indices = BTreeMap::new();
            for &file in &listing.basic_files {
                let path = match std::ptr::eq(own, project) && file == FileId::MAIN {
                    true => main.to_owned(),
                    false => main.with_file_name(format!("{prefix}{}", listing.files()[file].path)),
                };
                indices.insert(file, written.add_path(path));
            }
            let mut places = BTreeMap::new();
            // A repeated number replaces the earlier line, and a bare one deletes it.
            for line in &listing.lines {
                match line.tokens.is_empty() {
                    true => places.remove(&line.number),
                    false => places.insert(line.number, (indices[&line.row.file], line.row.number - 1)),
                };
            }
            written.listings.push(Rows { program: ListedProgram::of_listing(listing), places });
        }
        written
    }

    fn add_path(&mut self, path: PathBuf) -> usize {
        self.paths.iter().position(|own| *own == path).unwrap_or_else(|| {
            self.paths.push(path);
            self.paths.len() - 1
        })
    }

    /// The listing that is a fair picture of the program. A POKE into a line leaves it so, but LOAD and MERGE seldom do.
    pub fn rows_for(&self, program: &ListedProgram) -> Option<&Rows> {
        let has_every_line = |rows: &&Rows| program.lines().iter().all(|line| rows.program.line(line.number).is_some());
        let ranked =
            self.listings.iter().rev().filter(has_every_line).map(|rows| (rows.program.likeness(program), rows));
        let (likeness, rows) = ranked.max_by_key(|&(likeness, _)| likeness)?;
        (likeness > 0 || self.listings.len() == 1).then_some(rows)
    }

    /// The first line that begins in a row of a file or below it, and its row. It says if the line may have yet to load.
    pub fn line_from(&self, file: usize, row: usize) -> Option<(&ListedLine, usize, bool)> {
        let places = self.listings.iter().flat_map(|rows| rows.places.iter().map(move |place| (rows, place)));
        let below = places.filter(|&(_, (_, &(own, at)))| own == file && at >= row);
        let (rows, (&line, &(_, row))) = below.min_by_key(|&(_, (_, &place))| place)?;
        Some((rows.program.line(line)?, row, self.is_on_tape))
    }
}
