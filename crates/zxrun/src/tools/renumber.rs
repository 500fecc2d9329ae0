//! `zxrun renumber`.

mod tape;

use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use zx_formats::{Basic, Format, Output, Program};
use zx_ide::{Document, Edit, Scheme};
use zx_listing::{FileId, Span, printable};
use zx_model::Family;
use zx_session::convert;
use zx_session::files::{self, Chosen};

use super::chosen::one_program;
use super::editing::{self, Original, Source};
use super::writing::{format_of, write_output};
use crate::console;
use crate::options::RenumberOptions;

pub fn run(options: &RenumberOptions) -> Result<u8> {
    let output = options.output.as_deref().map(|path| format_of(path).map(|format| (path, format))).transpose()?;
    let original = Original::read(&options.file, &options.source.config())?;
    let (program, status) = one_program(&original.chosen, options.source.program.is_some())?;
    let scheme = Scheme {
        first: options.first.or(options.from.filter(|&from| from > 0)).unwrap_or(10),
        step: options.step,
        lines: options.from.unwrap_or(0)..=options.to.unwrap_or(u16::MAX),
    };
    let job = Job { options, original: &original, scheme, output };
    let sources = original.sources();
    let lines = program.basic().map(|basic| &basic.lines);
    let source = match &sources[..] {
        [only] if original.chosen.item.listing().is_some() => Some(only),
        several => several.iter().find(|it| Some(&it.document.listing().program()) == lines),
    };
    // Stored lines are the last resort for a project, whose parts must move with its text.
    let keeps_text = |source: &&Source| {
        let listing = source.document.listing();
        let has_parts = original.chosen.item.listing().is_some() && !listing.parts.is_empty();
        options.in_place || has_parts || (listing.is_all_text() && source.document.renumber(&job.scheme).is_ok())
    };
    match source.filter(keeps_text) {
        Some(source) => job.renumber_source(source, &sources)?,
        None if options.in_place && !sources.is_empty() => {
            bail!("{}: the program's lines are not written in a listing, so -i cannot change them", job.name())
        }
        None => job.renumber_program(program)?,
    }
    Ok(status)
}

struct Job<'a> {
    options: &'a RenumberOptions,
    original: &'a Original,
    scheme: Scheme,
    output: Option<(&'a Path, Format)>,
}

impl Job<'_> {
    fn name(&self) -> &str {
        &self.original.chosen.item.name
    }

    fn warn_or_refuse(&self, warnings: Vec<String>) -> Result<()> {
        for warning in &warnings {
            console::note(warning);
        }
        let is_safe = warnings.is_empty() || self.options.force || !(self.options.in_place || self.output.is_some());
        let name = self.name();
        ensure!(is_safe, "{name}: nothing was written, since it might then run otherwise: --force writes it anyway");
        Ok(())
    }

    /// `place` says where a warning is.
    fn edits(&self, document: &Document, place: impl Fn(Span) -> String) -> Result<Vec<Edit>> {
        let name = self.name();
        let listing = document.listing();
        let way = match listing.parts.is_empty() {
            true => "only all of it can be renumbered, into another file",
            false => "it cannot be renumbered as a project: convert it to a tape first",
        };
        ensure!(listing.is_all_text(), "{name}: it holds bytes that are not lines, so {way}");
        let renumbered = document.renumber(&self.scheme).map_err(|reason| anyhow!("{name}: {reason}"))?;
        let warnings =
            renumbered.warnings.iter().map(|(span, warning)| format!("{}: warning: {warning}", place(*span)));
        self.warn_or_refuse(warnings.collect())?;
        Ok(renumbered.edits)
    }

    /// Changes the text of one of the project's listings, and builds the project again.
    fn renumber_source(&self, source: &Source, all: &[Source]) -> Result<()> {
        let name = self.name();
        let document = &source.document;
        let changes = source.changes(&self.edits(document, |span| document.files().describe_row(span))?);
        let others = all.iter().filter(|other| other.path(FileId::MAIN) != source.path(FileId::MAIN));
        let mut paths = others.flat_map(|other| other.document.files().ids().map(|file| other.path(file)));
        if let Some(shared) = paths.find(|path| changes.contains_key(path)) {
            bail!("{name}: {} would change, and another program on the tape has it too", printable(&shared));
        }
        let chosen = self.original.rebuilt(&changes)?;
        if self.options.in_place {
            return self.original.write_back(&changes);
        }
        let main = all[0].path(FileId::MAIN);
        match self.output {
            Some((path, format)) if format != Format::Listing => {
                let picked = chosen.program();
                let program = if format == Format::P && picked.is_tape() {
                    chosen.whole().excerpt(chosen.own_parts())
                } else {
                    picked
                };
                write_output(path, &convert(&chosen, &program, format).with_context(|| files::name(path))?)
            }
            _ if changes.keys().all(|path| *path == main) => {
                let listing = all[0].document.listing();
                if listing.loader.named().next().is_some() && !self.is_beside_original() {
                    console::note(&format!(
                        "{name}: the files that it names are not copied, and must be beside the new listing"
                    ));
                }
                self.write_text(changes.get(&main).map_or(listing.text(), String::as_str), Vec::new())
            }
            _ => {
                console::note(&format!(
                    "{name}: its other files change too, so it is written as `zxrun list` would: -i changes each file"
                ));
                self.write_listed(&chosen, &chosen.program(), &chosen.program().to_text())
            }
        }
    }

    fn is_beside_original(&self) -> bool {
        let folder = |path: &Path| std::path::absolute(path).ok()?.parent()?.canonicalize().ok();
        self.output.is_some_and(|(path, _)| folder(path) == folder(&self.original.path))
    }

    /// Renumbers the lines that a tape or a snapshot stores, or those of a listing whose text cannot be kept.
    fn renumber_program(&self, mut program: Program) -> Result<()> {
        let chosen = &self.original.chosen;
        let name = self.name();
        ensure!(!self.options.in_place, "{name}: only a listing can be changed in place, and no tape or .zip");
        let text = if self.options.from.is_none() && self.options.to.is_none() {
            self.warn_or_refuse(renumber_stored(program.family, basic_of(&mut program)?, &self.scheme, name)?)?;
            program.to_text()
        } else {
            let document = editing::listed(&program.to_text(), program.family)?;
            let new = document.reread(&self.edits(&document, |_| name.into())?).map_err(Error::msg)?;
            let text = new.text().to_owned();
            let basic = basic_of(&mut program)?;
            let stored = Basic::of_listing(&new);
            *basic = Basic {
                name: basic.name.clone(),
                name_codes: basic.name_codes.take(),
                listing: Some(new.into()),
                ..stored
            };
            text
        };
        if chosen.item.listing().is_some() {
            console::note(&format!(
                "{name}: its layout cannot take new numbers, so it is written as `zxrun list` would"
            ));
        }
        match self.output {
            Some((path, format)) if format != Format::Listing => {
                let whole = with_other_parts(chosen, program, self.options.source.program.is_some(), format)?;
                write_output(path, &convert(chosen, &whole, format).with_context(|| files::name(path))?)
            }
            _ => self.write_listed(chosen, &program, &text),
        }
    }

    /// Writes a program's text, and names the parts that it leaves out.
    fn write_listed(&self, chosen: &Chosen, program: &Program, text: &str) -> Result<()> {
        self.write_text(text, convert(chosen, program, Format::Listing)?.losses)
    }

    fn write_text(&self, text: &str, losses: Vec<String>) -> Result<()> {
        let Some((path, _)) = self.output else {
            console::print_text(text)?;
            console::note_losses("the listing", &losses);
            return Ok(());
        };
        write_output(path, &Output { bytes: text.into(), losses })
    }
}

fn basic_of(program: &mut Program) -> Result<&mut Basic> {
    program.basic_mut().context("there is no BASIC program in it")
}

/// The renumbered program with all that came with it on its tape, if it came on one.
fn with_other_parts(chosen: &Chosen, mut program: Program, is_picked: bool, format: Format) -> Result<Program> {
    if !program.is_tape() {
        return Ok(program);
    }
    let name = &chosen.item.name;
    let mut whole = chosen.whole();
    tape::record_over(&mut whole, chosen.own_parts().start, basic_of(&mut program)?).with_context(|| name.clone())?;
    let tape = if is_picked || format == Format::P { whole.excerpt(chosen.own_parts()) } else { whole };
    ensure!(format != Format::Tap || !tape.needs_own_loader(), "{name}: its own loader needs timings: write a .tzx");
    Ok(tape)
}

/// A tape's hidden numbers may differ from their digits, and its lines may be out of order. Returns the warnings.
fn renumber_stored(family: Family, basic: &mut Basic, scheme: &Scheme, name: &str) -> Result<Vec<String>> {
    let stored =
        zx_listing::Stored { family, program: &basic.lines, variables: &basic.variables, auto_start: basic.auto_start };
    let renumbered =
        zx_ide::renumber_stored(&stored, scheme.first, scheme.step).map_err(|reason| anyhow!("{name}: {reason}"))?;
    basic.variables = renumbered.variables(family, &basic.variables);
    basic.auto_start = basic.auto_start.map(|line| renumbered.target(line));
    basic.lines = renumbered.program;
    Ok(renumbered.warnings.iter().map(|warning| format!("{name}: warning: {warning}")).collect())
}
