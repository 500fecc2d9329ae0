//! Reading the two files, and going through their pieces.

use std::io;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use zx_formats::Program;
use zx_model::Family;
use zx_project::loaders;
use zx_session::{Config, files};

use super::pieces::{self, Body, Piece};
use super::report::Report;
use super::{bytes, pairing, program, state, variables};
use crate::options::DiffOptions;
use crate::{console, opening};

const DIFFERENT: u8 = 1;

pub fn run(options: &DiffOptions) -> Result<u8> {
    ensure!(options.program.len() <= 2, "--program can be given once for both files, or once for each");
    let config = |program: Option<&String>| Config { program: program.cloned(), ..options.reading.config() };
    let old = read(&options.old, &config(options.program.first()))?;
    let new = read(&options.new, &config(options.program.last()))?;
    let names = [&options.old, &options.new].map(|path| files::name(path));
    let programs = [
        as_like(&old, &new).with_context(|| names[0].clone())?,
        as_like(&new, &old).with_context(|| names[1].clone())?,
    ];
    let mut report = Report::new(options.exact);
    compare(programs.each_ref(), &mut report);
    console::print(&report.text([&names[0], &names[1]], console::takes_colour(&io::stdout())))?;
    Ok(if report.has_difference { DIFFERENT } else { 0 })
}

fn read(path: &Path, config: &Config) -> Result<Program> {
    // Status 1 means that they differ, so a project that cannot be built must not give it.
    let chosen = opening::choose(path, config).map_err(|error| anyhow!("{error:#}"))?;
    opening::warn(&chosen.item);
    opening::report_tape(&chosen.item);
    let program = chosen.program();
    ensure!(!program.is_tape() || program.blocks().next().is_some(), files::lack_of_program(&chosen.item));
    Ok(program)
}

/// Against a tape, a project stands for the tape that it makes, with its loader.
fn as_like(program: &Program, other: &Program) -> Result<Program> {
    let has_parts = program.placed().next().is_some() || program.listing().is_some_and(|it| !it.parts.is_empty());
    if !has_parts || program.is_tape() || !other.is_tape() {
        return Ok(program.clone());
    }
    let mut program = program.clone();
    if let Some(basic) = program.basic_mut() {
        basic.name_codes = basic.name_codes.take().or_else(|| pieces::first_name(other));
    }
    Ok(loaders::save(&program)?.tape)
}

fn compare(programs: [&Program; 2], report: &mut Report) {
    let mut families = programs.map(|program| program.family);
    if families[0].is_zx81() != families[1].is_zx81() {
        report.change(Some(format!("for the {}", families[0])), Some(format!("for the {}", families[1])));
    } else if let [Some(old), Some(new)] = programs.map(|program| program.computer)
        && old != new
    {
        report.change(Some(format!("for a {old}")), Some(format!("for a {new}")));
    }
    // A tape need not show that it is a TS2068's, whose BASIC has all the Spectrum's words.
    if families.contains(&Family::Ts2068) {
        families = families.map(|family| if family.is_zx81() { family } else { Family::Ts2068 });
    }
    let [old, new] = programs.map(pieces::of);
    let partners = pairing::partners(&old, &new);
    let has_starts = programs.iter().all(|program| program.state().is_none());
    for (index, (piece, partner)) in old.iter().zip(&partners).enumerate() {
        report.begin(heading(piece));
        match *partner {
            Some(other) => compare_pieces(families, [piece, &new[other]], index == 0, has_starts, report),
            None => report_lone(piece, 0, programs[1], report),
        }
    }
    let mut is_paired = vec![false; new.len()];
    for &index in partners.iter().flatten() {
        is_paired[index] = true;
    }
    for (piece, _) in new.iter().zip(is_paired).filter(|&(_, is_paired)| !is_paired) {
        report.begin(heading(piece));
        report_lone(piece, 1, programs[0], report);
    }
    if programs.iter().all(|program| program.is_tape()) && !partners.iter().flatten().is_sorted() {
        report.begin("The tape".to_owned());
        report.difference("Its parts are in another order.".to_owned());
    }
    if let [Some(old), Some(new)] = programs.map(Program::board) {
        state::compare([old, new], report);
    }
}

fn heading(piece: &Piece) -> String {
    let mut title = piece.title.clone();
    title[..1].make_ascii_uppercase();
    title
}

fn compare_pieces(
    families: [Family; 2],
    [old, new]: [&Piece; 2],
    is_first: bool,
    has_starts: bool,
    report: &mut Report,
) {
    if let (Some(old), Some(new)) = (&old.name, &new.name)
        && old != new
    {
        // The first part is loaded by `LOAD ""`, but a loader may ask for the others by name.
        let words = format!("It is now called \"{new}\".");
        if is_first { report.remark(words) } else { report.difference(words) }
    }
    if old.is_damaged != new.is_damaged {
        report.difference(format!("It is damaged in the {} file.", if old.is_damaged { "first" } else { "second" }));
    }
    match (&old.body, &new.body) {
        (old, new) if old == new => {}
        (Body::Basic(old), Body::Basic(new)) => program::compare(families, [old, new], has_starts, report),
        (Body::Array(old), Body::Array(new)) => variables::compare(families, [old, new], report),
        (Body::Block(old), Body::Block(new)) => bytes::compare(old, new, None, report),
        (Body::Code { address, bank, bytes }, Body::Code { address: new_address, bank: new_bank, bytes: new }) => {
            if (address, bank) != (new_address, new_bank) {
                let bank = if bank == new_bank { String::new() } else { format!(", in bank {new_bank}") };
                report.difference(format!("It is now at {new_address}{bank}."));
            }
            bytes::compare(bytes, new, Some((*address).into()), report);
        }
        _ => report.difference("Its pulses differ.".to_owned()),
    }
}

/// A piece that only one side has. A snapshot may still have its bytes in memory.
fn report_lone(piece: &Piece, side: usize, other: &Program, report: &mut Report) {
    let (Body::Code { address, bank, bytes }, Some(board)) = (&piece.body, other.state()) else {
        return report.difference(format!("It is only in the {} file.", ["first", "second"][side]));
    };
    let held = state::bytes_at(board, *address, *bank, bytes.len());
    let [old, new] = if side == 0 { [bytes, &held] } else { [&held, bytes] };
    bytes::compare(old, new, Some((*address).into()), report);
}
