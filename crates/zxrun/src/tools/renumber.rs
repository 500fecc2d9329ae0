//! `zxrun renumber`.

mod tape;

use anyhow::{Context, Error, Result, anyhow, ensure};
use zx_formats::{Basic, Format, Output, Program};
use zx_ide::{Document, Scheme};
use zx_model::Family;
use zx_session::convert;
use zx_session::files::{self, Chosen};

use super::chosen::one_program;
use super::editing::{self, Original};
use super::writing::{format_of, write_output};
use crate::console;
use crate::options::RenumberOptions;

pub fn run(options: &RenumberOptions) -> Result<u8> {
    let output = options.output.as_deref().map(|path| format_of(path).map(|format| (path, format))).transpose()?;
    let original = Original::read(&options.file, &options.source.config())?;
    let chosen = &original.chosen;
    let name = &chosen.item.name;
    let (mut program, status) = one_program(chosen, options.source.program.is_some())?;
    let scheme = Scheme {
        first: options.first.or(options.from.filter(|&from| from > 0)).unwrap_or(10),
        step: options.step,
        lines: options.from.unwrap_or(0)..=options.to.unwrap_or(u16::MAX),
    };
    let warn_or_refuse = |warnings: Vec<String>| {
        for warning in &warnings {
            console::note(warning);
        }
        let is_safe = warnings.is_empty() || options.force || !(options.in_place || output.is_some());
        ensure!(is_safe, "{name}: nothing was written, since it might then run otherwise: --force writes it anyway");
        Ok(())
    };

    let keeps_text = |document: &Document| document.listing().is_all_text() && document.renumber(&scheme).is_ok();
    let listing = original.document().filter(|document| options.in_place || keeps_text(document));
    let is_rewritten = listing.is_none() && chosen.item.listing().is_some();
    let is_whole = options.from.is_none() && options.to.is_none();
    let text = if listing.is_none() && is_whole && !options.in_place {
        warn_or_refuse(renumber_stored(program.family, basic_of(&mut program)?, &scheme, name)?)?;
        program.to_text()
    } else {
        let document = listing.map_or_else(|| editing::listed(&program.to_text(), program.family), Ok)?;
        ensure!(
            document.listing().is_all_text(),
            "{name}: it holds bytes that are not lines, so only all of it can be renumbered, into another file"
        );
        let renumbered = document.renumber(&scheme).map_err(|reason| anyhow!("{name}: {reason}"))?;
        let place =
            |span| if chosen.item.listing().is_some() { document.files().describe_row(span) } else { name.clone() };
        let warnings =
            renumbered.warnings.iter().map(|(span, warning)| format!("{}: warning: {warning}", place(*span)));
        warn_or_refuse(warnings.collect())?;
        if options.in_place {
            return original.write_back(&document, &renumbered.edits).map(|()| status);
        }
        let new = document.reread(&renumbered.edits).map_err(Error::msg)?;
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

    if is_rewritten {
        console::note(&format!("{name}: its layout cannot take new numbers, so it is written as `zxrun list` would"));
    }
    let as_text = || convert(chosen, &program, Format::Listing).map(|listed| listed.losses);
    match output {
        None => {
            console::print_text(&text)?;
            console::note_losses("the listing", &as_text()?);
        }
        Some((path, Format::Listing)) => write_output(path, &Output { bytes: text.into_bytes(), losses: as_text()? })?,
        Some((path, format)) => {
            let whole = with_other_parts(chosen, program, options.source.program.is_some(), format)?;
            write_output(path, &convert(chosen, &whole, format).with_context(|| files::name(path))?)?;
        }
    }
    Ok(status)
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
