//! A listing with its parts built.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use zx_asm::Assembly;
use zx_formats::{Basic, Format, Program};
use zx_listing::{Diagnostic, FileId, Folder, Listing, NamedPart, PartKind, ReadOptions, Severity, Subfolder, TapeRow};
use zx_model::Computer;

use crate::link::Link;
use crate::memory_map::Area;
use crate::sources::{Fault, Sources};
use crate::{checks, tape};

/// The listing that a folder stands for.
pub const MAIN_FILE: &str = "main.bas";

/// Any listing is a project, if only of one file.
pub struct Project {
    /// It has its parts' labels, bytes, files and diagnostics.
    pub listing: Arc<Listing>,
    /// The listing alone, if a part is faulty.
    pub program: Program,
    pub assemblies: Vec<Assembly>,
    /// The bank of each unit of the first assemblies. The others are of blocks on its tape, which a loader places.
    pub banks: Vec<Vec<u8>>,
    /// The parts that stand within the program or its variables.
    pub inner_areas: Vec<Area>,
    /// Each other listing on its tape, after the path of that listing's folder.
    pub chained: Vec<(String, Project)>,
    /// Whether its own parts could all be built.
    is_built: bool,
}

impl Project {
    /// `computer` overrides the one that the listing declares.
    pub fn build(listing: Listing, computer: Option<Computer>) -> Project {
        let computer = computer.or(listing.computer()).filter(|it| it.check().is_ok() && it.family() == listing.family);
        let computer = computer.unwrap_or(listing.family.into());
        Project::build_for_tape(listing, computer, false)
    }

    fn build_for_tape(listing: Listing, computer: Computer, is_chained: bool) -> Project {
        let folder = listing.options.folder.clone();
        let is_tape = listing.parts.iter().any(|part| matches!(part.kind, PartKind::Tape(_)));
        let mut link = Link::new(listing, computer, is_tape || is_chained);
        let mut chained = Vec::new();
        let mut program = None;
        if !link.listing.parts.is_empty() {
            let labels = if link.listing.uses_symbols { tape::labels(&link) } else { HashMap::new() };
            link.settle(&labels);
            for fault in if link.sources.has_errors() { Vec::new() } else { checks::faults(&link) } {
                link.sources.check::<()>(Err(fault));
            }
            for span in checks::calls_of_lines(&link) {
                let reason = "this is the number of a line, which hides the assembler's label: rename one of them";
                link.sources.note(Severity::Warning, span, reason.into());
            }
        }
        if !link.sources.has_errors() {
            let made = link.program(is_tape || is_chained);
            program = link.sources.check(made);
        }
        if is_tape {
            let mut programs = HashMap::new();
            let parts = link.listing.parts.iter().filter(|part| part.kind == PartKind::Tape(TapeRow::Program));
            for part in parts {
                let path = link.sources.text(part.operand).to_owned();
                if !programs.contains_key(&(part.row.file, path.clone())) {
                    let other = read_chained(part, &mut link.sources, folder.as_ref(), is_chained);
                    let other = link
                        .sources
                        .check(other)
                        .map(|(prefix, it)| (prefix, Project::build_for_tape(it, computer, true)));
                    programs.insert((part.row.file, path), other.as_ref().map(|(_, other)| other.program.clone()));
                    chained.extend(other);
                }
            }
            program = tape::record(&mut link, program.as_ref(), &programs);
        }
        let inner_areas = link.inner_areas();
        let Link { mut listing, sources, assemblies, banks, .. } = link;
        let is_built = listing.is_whole && !sources.has_errors();
        listing.loader = sources.loader;
        listing.diagnostics.extend(sources.diagnostics);
        listing.diagnostics.sort_by_key(|diagnostic| diagnostic.row);
        let listing = Arc::new(listing);
        let alone = || Program::of_basic(listing.family, listing.computer(), Basic::of_listing(&listing));
        let mut program = program.filter(|_| is_built).unwrap_or_else(alone);
        if !program.is_tape()
            && let Some(basic) = program.basic_mut()
        {
            basic.listing = Some(listing.clone());
        }
        Project { listing, program, assemblies, banks, inner_areas, chained, is_built }
    }

    /// Itself, and the project of each other listing on its tape.
    pub fn all(&self) -> impl Iterator<Item = &Project> {
        [self].into_iter().chain(self.chained.iter().map(|(_, other)| other))
    }

    /// An error for which it cannot be built, with the listing that has that.
    pub fn fault(&self) -> Option<(&Listing, &Diagnostic)> {
        let listing = &self.all().find(|project| !project.is_built)?.listing;
        // A line that uses a faulty part's label is refused too, but is not the cause.
        let is_in_line =
            |error: &Diagnostic| listing.line_index_at(error.row).is_some_and(|at| listing.lines[at].row == error.row);
        Some((listing, listing.errors().min_by_key(|error| is_in_line(error))?))
    }

    /// Every file that it names, by its path in the project, with its bytes if it could be read.
    pub fn named_files(&self) -> BTreeMap<String, Option<&[u8]>> {
        let mut files = BTreeMap::from_iter(self.listing.loader.named().map(|(path, bytes)| (path.to_owned(), bytes)));
        for (prefix, other) in &self.chained {
            files.extend(other.named_files().into_iter().map(|(path, bytes)| (format!("{prefix}{path}"), bytes)));
        }
        files
    }

    /// A .zip of all that it is built from, unless it is a listing by itself.
    pub fn to_zip(&self) -> Option<Vec<u8>> {
        let named = self.named_files();
        let mut files = Vec::from_iter(named.iter().filter_map(|(path, bytes)| Some((path.as_str(), (*bytes)?))));
        let main = &self.listing.files()[FileId::MAIN];
        let path = if Format::of_name(&main.path) == Some(Format::Listing) { &main.path } else { MAIN_FILE };
        files.retain(|&(own, _)| own != path);
        files.insert(0, (path, main.text.as_bytes()));
        if files.len() == 1 { None } else { zx_formats::zip(&files).ok() }
    }
}

/// The listing that a `#tape program` names, after the path of its folder.
fn read_chained(
    part: &NamedPart,
    sources: &mut Sources,
    folder: Option<&Arc<dyn Folder>>,
    is_chained: bool,
) -> Result<(String, Listing), Fault> {
    let fault = |reason: String| Fault::at(part.operand, reason);
    if is_chained {
        return Err(fault("only the first listing can put other programs on the tape".into()));
    }
    let file = sources.file(part.operand)?;
    let path = sources.loader.resolve(part.row.file, sources.text(part.operand)).map_err(fault)?;
    let folder = Subfolder::around(folder.cloned().ok_or_else(|| fault("it is in no folder".into()))?, &path);
    let prefix = folder.prefix.clone();
    let options = ReadOptions {
        family: Some(sources.family),
        file_name: Some(sources.loader.files().name_of(&path)),
        folder: Some(Arc::new(folder)),
        ..ReadOptions::default()
    };
    Ok((prefix, zx_listing::read(&file, options).map_err(|error| fault(error.to_string()))?))
}
