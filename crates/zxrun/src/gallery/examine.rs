//! Fills in the entry of one program, picture or tape of data.

use std::path::Path;

use anyhow::{Error, Result};
use zx_explain::Observation;
use zx_formats::{Format, Output, Program};
use zx_ide::Document;
use zx_session::files::{self, Chosen, Item};

use super::assets::Assets;
use super::downloads::{self, Download};
use super::entry::{Entry, Kind};
use super::guard::guarded;
use super::likeness::Fingerprint;
use super::listing::{self, Line};
use super::pages::analysis::Analysis;
use super::parts::{self, Description, View};
use super::play::{Played, play};
use super::search::{self, Texts};
use super::title::{self, Clues};
use super::{faults, loaders, pages, trial};
use crate::options::GalleryOptions;

/// How many parts a page lists, and how many of those it looks into.
const MAX_PARTS: usize = 200;
const MAX_VIEWED_PARTS: usize = 24;
/// A title is among so many opening lines, or rows of a screen.
const TITLE_ROWS: usize = 4;

/// Only a failure to write is an error of its methods.
pub struct Examiner<'a> {
    pub options: &'a GalleryOptions,
    pub assets: &'a Assets,
    pub item: &'a Item,
    pub original: Option<&'a Download>,
    /// How many programs the item has.
    pub count: usize,
}

impl Examiner<'_> {
    /// `position` programs come before it in its item. Returns the reason if it cannot be run.
    pub fn program(&self, entry: &mut Entry, chosen: &Chosen, position: usize) -> Result<Option<Error>> {
        self.begin(entry);
        entry.family = Some(chosen.family);
        let is_picture = chosen.choice.as_ref().is_some_and(|choice| choice.is_picture);
        entry.kind = if is_picture { Kind::Picture } else { Kind::Program };
        let played = guarded(|| play(chosen, self.options.seconds, self.options.machine));
        let described = guarded(|| Ok(self.describe(entry, chosen, position, played.as_ref().ok())));
        match described {
            Ok(written) => written.map(|()| played.err()),
            Err(fault) => Ok(Some(fault)),
        }
    }

    pub fn data(&self, entry: &mut Entry) -> Result<()> {
        self.begin(entry);
        let tape = &self.item.program;
        entry.family = Some(tape.family);
        entry.outcome = "there is no BASIC program in it".to_owned();
        let name = tape.parts().iter().find_map(|part| part.label(tape.family)).map(|(_, name)| name);
        let name = name.unwrap_or_default();
        let path = entry.path();
        let clues = Clues { path: Path::new(&path), name: &name, position: 0, is_whole_file: true, headings: vec![] };
        entry.title = title::choose(&clues);
        entry.fingerprint = Some(Fingerprint::of(tape, &[], self.file_mark(&entry.id)));
        self.add_downloads(entry, downloads::tape(tape.family, |format| Ok(zx_formats::write(tape, format)?)))?;
        let parts = self.add_parts(entry, tape)?;
        entry.texts = Texts::new(&[], &[], texts_in(&parts));
        Ok(())
    }

    fn begin(&self, entry: &mut Entry) {
        entry.warnings = faults::of_item(self.item);
        entry.own_warnings = entry.warnings.clone();
        entry.is_damaged = !self.item.program.problems.is_empty();
        entry.downloads.extend(self.original.cloned());
    }

    fn describe(&self, entry: &mut Entry, chosen: &Chosen, position: usize, played: Option<&Played>) -> Result<()> {
        let mut own = chosen.program();
        entry.listing = own.basic().map(|_| own.to_text());
        let document = entry.listing.as_ref().and_then(|text| Document::new(text, &Some(own.family).into()).ok());
        let lines = listing::lines(own.family, own.basic().map_or(&[], |basic| &basic.lines), document.as_ref());
        entry.line_numbers = lines.iter().map(|line| line.number).collect();
        if let Some(screen) = parts::screen(&own).filter(|_| entry.kind == Kind::Program) {
            let caption = if loaders::loads(&own) { "Loading screen" } else { "Its picture" };
            entry.add_picture(self.assets, caption, &zx_project::pictures::screen::to_png(screen)?)?;
        }

        let tape = self.item.tape().filter(|_| entry.kind == Kind::Program);
        let stages = tape.map(|tape| loaders::with_later_stages(tape, chosen.first_part()));
        let is_first = position == 0;
        if let Some((tape, stages)) = tape.zip(stages.as_ref()) {
            entry.own_warnings = faults::of_parts(tape, if is_first { 0 } else { stages.start }..stages.end);
            entry.is_damaged = !entry.own_warnings.is_empty();
        }
        let screen = played.map(|played| trial::record(entry, self.assets, played)).transpose()?.unwrap_or_default();

        let whole = tape.zip(stages).map_or(own.clone(), |(tape, stages)| tape.excerpt(stages));
        entry.fingerprint = Some(Fingerprint::of(&whole, &lines, self.file_mark(&entry.id)));
        entry.loads_next = whole.basics().count() > 1;
        let remarks = lines.iter().take(TITLE_ROWS).filter_map(remark);
        let rows = screen.iter().map(|row| search::words(row)).filter(|row| !row.is_empty()).take(TITLE_ROWS);
        entry.title = title::choose(&Clues {
            path: Path::new(&entry.path()),
            name: &entry.name,
            position,
            is_whole_file: self.count == 1 || (is_first && entry.loads_next),
            headings: remarks.chain(rows).collect(),
        });
        // A snapshot's tape has only its BASIC, which is of no use if that is a loader.
        let is_worth_a_tape = whole.board().is_none() || !loaders::is_loader(&whole);
        let convert = |format| zx_session::convert(chosen, &whole, format);
        let tape_file = is_worth_a_tape.then(|| downloads::tape(whole.family, convert)).flatten();
        self.add_downloads(entry, tape_file)?;

        if !lines.is_empty() {
            // The run may have found that a Spectrum's tape is really for a TS2068.
            own.family = entry.family.unwrap_or(own.family);
            self.add_listing(entry, &own, &lines, played)?;
        }
        // Whatever comes before a tape's first program belongs to no other.
        let leading = tape.filter(|_| is_first).map(|tape| tape.excerpt(0..chosen.own_parts().end));
        let parts = self.add_parts(entry, leading.as_ref().unwrap_or(&own))?;
        entry.texts = Texts::new(&lines, &screen, texts_in(&parts));
        Ok(())
    }

    /// With its analysis, to which it is linked.
    fn add_listing(&self, entry: &mut Entry, program: &Program, lines: &[Line], played: Option<&Played>) -> Result<()> {
        let observation = played.map(|played| Observation::of_short_run(&played.start));
        let explanation = zx_explain::explain(program, self.item.project.as_deref(), observation.as_ref());
        let mut graphics = played.map(|played| trial::graphics_in(played.session.machine()));
        // The run may not have got as far as defining them.
        for graphic in &explanation.graphics {
            let index = (graphic.letter as usize).wrapping_sub(usize::from(b'A'));
            if let Some(rows) = graphics.as_mut().and_then(|all| all.get_mut(index)) {
                *rows = graphic.rows;
            }
        }
        let analysis = Analysis::new(&explanation, &entry.line_numbers);
        entry.sections.extend(analysis.graphics()?);
        entry.sections.push(pages::listing::section(lines, graphics.as_deref(), &|it| analysis.anchor_of(it))?);
        entry.sections.push(analysis.section()?);
        Ok(())
    }

    /// A download that would be the original over again is left out.
    fn add_downloads(&self, entry: &mut Entry, tape: Option<(Format, Output)>) -> Result<()> {
        let mut stem = files::stem(files::named_after(Path::new(&entry.path()), self.item.project.as_deref()));
        if self.count > 1 {
            stem += &format!("-{}", entry.number.unwrap_or(1));
        }
        let listing = entry.listing.as_ref().filter(|_| !entry.line_numbers.is_empty());
        let listing = listing.map(|text| ("Listing", "bas", text.clone().into_bytes(), Vec::new()));
        let own_format = self.original.filter(|_| self.count <= 1).and_then(|it| Format::of_name(&it.name));
        let tape = tape.filter(|&(format, _)| Some(format) != own_format);
        let tape = tape.map(|(format, output)| ("Tape", format.extension(), output.bytes, output.losses));
        for (label, extension, bytes, losses) in listing.into_iter().chain(tape) {
            if !self.original.is_some_and(|original| original.holds(&bytes)) {
                entry.downloads.push(Download::new(self.assets, label, format!("{stem}.{extension}"), &bytes, losses)?);
            }
        }
        Ok(())
    }

    /// A program that is only BASIC needs no list of its parts.
    fn add_parts(&self, entry: &mut Entry, program: &Program) -> Result<Vec<Description>> {
        let mut described = Vec::from_iter(program.parts().iter().map(|part| parts::describe(part, program.family)));
        entry.bytes = described.iter().map(|part| part.size).sum();
        if program.parts().iter().all(|part| part.basic().is_some()) {
            return Ok(Vec::new());
        }
        described.truncate(MAX_PARTS);
        for (description, part) in described.iter_mut().zip(program.parts()).take(MAX_VIEWED_PARTS) {
            description.views = guarded(|| Ok(parts::views(part, program.family))).unwrap_or_default();
        }
        if entry.kind == Kind::Data {
            for view in described.iter().flat_map(|part| &part.views) {
                if let View::Cells(png) = view {
                    entry.add_picture(self.assets, "Its characters", png)?;
                }
            }
        }
        let unlisted = program.parts().len() - described.len();
        entry.sections.push(pages::parts::section(&described, unlisted, self.assets)?);
        Ok(described)
    }

    /// Something that only copies of this file share. A .zip's address would not tell its members apart.
    fn file_mark<'s>(&'s self, id: &'s str) -> &'s str {
        let original = self.original.filter(|original| original.name == self.item.file_name && self.count <= 1);
        original.and_then(|original| original.address.rsplit_once('/')).map_or(id, |(folder, _)| folder)
    }
}

fn texts_in(parts: &[Description]) -> impl Iterator<Item = &str> {
    let views = parts.iter().flat_map(|part| &part.views);
    views.filter_map(|view| if let View::Text(_, text) = view { Some(text.as_str()) } else { None })
}

fn remark(line: &Line) -> Option<String> {
    Some(search::words(line.words().trim_start().strip_prefix("REM ")?))
}
