//! `zxrun renumber`.

mod tape;

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use zx_ide::{Document, Scheme};
use zx_session::files::{self, Chosen, Content, Paused, Program};

use super::chosen::{name_losses, one_program};
use super::convert::{self, Kind};
use super::editing::{self, Original};
use crate::console;
use crate::options::RenumberOptions;

pub fn run(options: &RenumberOptions) -> Result<u8> {
    let output = options.output.as_deref().map(|path| Kind::of(path).map(|kind| (path, kind))).transpose()?;
    let config = options.source.config();
    let original = Original::read(&options.file, &config)?;
    let (chosen, name) = (&original.chosen, &original.chosen.item.name);
    let (mut program, status) = one_program(chosen, options.source.program.is_some())?;
    let mut scheme = Scheme::default();
    (scheme.first, scheme.step) = (options.first.or(options.from.filter(|&from| from > 0)).unwrap_or(10), options.step);
    scheme.lines = options.from.unwrap_or(0)..=options.to.unwrap_or(u16::MAX);
    let weigh = |warnings: Vec<String>| {
        warnings.iter().for_each(|warning| console::note(warning));
        let is_safe = warnings.is_empty() || options.force || !(options.in_place || output.is_some());
        ensure!(is_safe, "{name}: nothing was written, since it might then run otherwise: --force writes it anyway");
        Ok(())
    };

    let keeps_text = |document: &Document| document.listing().is_all_text() && document.renumber(&scheme).is_ok();
    let listing = original.document(&config).filter(|document| options.in_place || keeps_text(document));
    let is_rewritten = listing.is_none() && chosen.item.listing().is_some();
    let is_whole = options.from.is_none() && options.to.is_none();
    let text = if listing.is_none() && is_whole && !options.in_place {
        weigh(renumber_stored(&mut program, &scheme, name)?)?;
        program.to_text()
    } else {
        let document = listing.map_or_else(|| editing::listed(&program.to_text(), program.family), Ok)?;
        ensure!(
            document.listing().is_all_text(),
            "{name}: it holds bytes that are not lines, so only all of it can be renumbered, into another file"
        );
        let renumbered = document.renumber(&scheme).map_err(|reason| anyhow!("{name}: {reason}"))?;
        let place = |at: usize| {
            if chosen.item.listing().is_some() { format!("{name}:{}", document.row_of(at)) } else { name.clone() }
        };
        weigh(
            renumbered
                .warnings
                .iter()
                .map(|(span, warning)| format!("{}: warning: {warning}", place(span.start)))
                .collect(),
        )?;
        if options.in_place {
            return original.write_back(&document, &renumbered.edits).map(|()| status);
        }
        let text = zx_ide::apply(document.text(), &renumbered.edits);
        let reading = zx_listing::ReadOptions {
            family: Some(program.family),
            dialect: config.dialect,
            file_name: Some(chosen.item.file_name.clone()),
        };
        let new = zx_listing::read_text(&text, &reading)?;
        program.lines = new.program();
        program.auto_start = new.auto_start;
        program.variables = new.variables;
        text
    };

    if is_rewritten {
        console::note(&format!("{name}: its layout cannot take new numbers, so it is written as `zxrun list` would"));
    }
    let Some((path, kind)) = output else {
        console::print_text(&text)?;
        name_what_text_leaves_out(chosen, &program, "the listing");
        return Ok(status);
    };
    kind.check_machine(program.family.is_zx81(), path)?;
    if kind == Kind::Listing {
        super::writing::write(path, text.as_bytes())?;
        name_what_text_leaves_out(chosen, &program, &files::name(path));
    } else {
        let bytes = encode(chosen, &program, options.source.program.is_some(), kind, path)?;
        super::writing::write(path, &bytes)?;
    }
    Ok(status)
}

fn name_what_text_leaves_out(chosen: &Chosen, program: &Program, output: &str) {
    convert::warn_of_other_blocks(chosen);
    let losses = match &chosen.item.content {
        Content::Snapshot(board) => Paused::new(board).map(|paused| paused.losses_from_program()),
        _ => chosen
            .item
            .tape()
            .filter(|tape| tape.is_zx81)
            .and_then(|tape| tape.blocks().nth(program.block))
            .map(|block| block.beside_zx81_basic()),
    };
    name_losses(output, &losses.unwrap_or_default());
}

/// A tape that has the program, and all that came with it.
fn encode(chosen: &Chosen, program: &Program, is_picked: bool, kind: Kind, path: &Path) -> Result<Vec<u8>> {
    let name = || chosen.item.name.clone();
    let tape = match (&chosen.item.content, chosen.item.tape()) {
        (_, Some(old)) => {
            let mut whole = tape::with_program(old, program).with_context(name)?;
            whole.computer = chosen.computer.or(old.computer);
            if is_picked || kind == Kind::P { whole.excerpt(chosen.own_blocks()) } else { whole }
        }
        (Content::Snapshot(board), _) if let Some(paused) = Paused::new(board) => {
            let (tape, losses) = paused.to_tape(program).with_context(name)?;
            name_losses(&files::name(path), &losses);
            tape
        }
        _ => return kind.encode(program, path),
    };
    ensure!(kind != Kind::Tap || !tape.needs_own_loader(), "{}: its own loader needs timings: write a .tzx", name());
    kind.encode_whole(&tape, path)
}

/// A tape's hidden numbers may differ from their digits, and its lines may be out of order. Returns the warnings.
fn renumber_stored(program: &mut Program, scheme: &Scheme, name: &str) -> Result<Vec<String>> {
    let Program { family, auto_start, .. } = *program;
    let stored = zx_listing::Stored { family, program: &program.lines, variables: &program.variables, auto_start };
    let renumbered =
        zx_ide::renumber_stored(&stored, scheme.first, scheme.step).map_err(|reason| anyhow!("{name}: {reason}"))?;
    program.variables = renumbered.variables(family, &program.variables);
    program.auto_start = program.auto_start.map(|line| renumbered.target(line));
    program.lines = renumbered.program;
    Ok(renumbered.warnings.iter().map(|warning| format!("{name}: warning: {warning}")).collect())
}
