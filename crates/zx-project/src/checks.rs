//! What is wrong with where a project's parts have come to be.

use std::collections::HashSet;

use zx_formats::Role;
use zx_listing::{PartKind, Span, Within};
use zx_model::Hardware;
use zx_syntax::Word;

use crate::link::{Link, Target};
use crate::memory_map::{Area, BANKED, END_OF_MEMORY, LOW_RAM, WORKING_ROOM, overlaps, program_address, reserved};
use crate::piece::{Destination, Piece};
use crate::placing::{FIRST_REM, FONT_ALIGNMENT};
use crate::preserved::DOCK;
use crate::sources::Fault;

const MOST_OVERLAPS: usize = 20;

pub fn faults(link: &Link) -> Vec<Fault> {
    let misplaced = link.pieces.iter().filter_map(|piece| Some(Fault::at(piece.part.row, misplacing(link, piece)?)));
    let faults = Vec::from_iter(misplaced.chain(repetitions(link)));
    if faults.is_empty() { overlapping(link) } else { faults }
}

/// Each `USR @name` that gets a line's number, although the assembler has that name too.
pub fn calls_of_lines(link: &Link) -> Vec<Span> {
    let listing = &link.listing;
    let symbols =
        HashSet::<&str>::from_iter(link.assemblies.iter().flat_map(|it| &it.symbols).map(|it| it.name.as_str()));
    let labels = listing.labels.iter().map(|label| &listing.files()[label.name]);
    let both = HashSet::<&str>::from_iter(labels.filter(|name| symbols.contains(name)));
    let mut spans = Vec::new();
    for (line, origin) in listing.lines.iter().zip(&listing.origins).filter(|_| !both.is_empty()) {
        let calls = (1..line.tokens.len()).filter(|&at| line.word_at(listing.family, at - 1) == Some(Word::Usr));
        let operands = calls.map(|at| origin.span(at..at + 1));
        spans.extend(
            operands.filter(|&span| listing.files()[span].strip_prefix('@').is_some_and(|name| both.contains(name))),
        );
    }
    spans
}

fn misplacing(link: &Link, piece: &Piece) -> Option<String> {
    let family = link.listing.family;
    let address = usize::from(piece.address());
    let is_loaded = link.target == Target::Memory;
    let has_rem = |tokens: &[u8]| Word::Rem.code(family).is_some_and(|rem| tokens.contains(&rem));
    Some(match piece.destination {
        Destination::Within(Within::Rem)
            if !link.listing.line_after(&piece.part).is_some_and(|line| has_rem(&line.tokens)) =>
        {
            "this goes at the end of the next line, which must have a REM".into()
        }
        Destination::Within(_) | Destination::Display if piece.address() != piece.origin => {
            format!("its ORG is {address}, but it stands at {}: leave the ORG out", piece.origin)
        }
        Destination::System if link.target == Target::Image && !family.is_zx81() => {
            format!("only a snapshot of a {family} has system variables of its own")
        }
        Destination::System if link.target == Target::Image => {
            let (size, wanted) = (piece.bytes().len(), program_address(family) - usize::from(piece.origin));
            return (size != wanted).then(|| format!("it has {size} bytes, and a ZX81 saves {wanted}"));
        }
        Destination::Memory(_) if link.target == Target::Image && (piece.floats || address < link.layout.program) => {
            "a program with a #system has no loader: put this `in rem`, or at an address after its variables".into()
        }
        Destination::Memory(Role::Font | Role::Graphics) if !is_loaded => {
            "beside a #system or a #snapshot, this is #code".into()
        }
        Destination::Memory(_) if piece.floats && !is_loaded => "in a snapshot, a part needs `at` or an ORG".into(),
        Destination::Memory(Role::Font)
            if family.is_zx81() && !(LOW_RAM.contains(&address) && address.is_multiple_of(FONT_ALIGNMENT)) =>
        {
            format!("a ZX81's font is at a multiple of {FONT_ALIGNMENT}, from 8192 to 15872")
        }
        _ if piece.runs.last().is_some_and(|run| run.end() > END_OF_MEMORY) => {
            format!("its {} bytes at {address} go past 65535", piece.bytes().len())
        }
        _ if piece.bank == 0 || !is_loaded => return None,
        _ if piece.bank == DOCK => {
            "only an unpacked cartridge has this bank: `convert` makes one of any project".into()
        }
        _ if link.computer.hardware != Hardware::Spectrum128 => format!("the {family} has no banks"),
        _ if matches!(piece.bank, 2 | 5) => "banks 2 and 5 are always in memory: give the address alone".into(),
        _ if address < BANKED => format!("a bank begins at {BANKED}, and this is at {address}"),
        _ => return None,
    })
}

/// A program has one screen, one font and one set of graphics in use.
fn repetitions(link: &Link) -> impl Iterator<Item = Fault> {
    let kinds = [PartKind::Screen, PartKind::Font, PartKind::Udg, PartKind::System, PartKind::Snapshot];
    kinds.into_iter().filter_map(|kind| {
        let mut parts = link.listing.parts.iter().filter(|part| part.kind == kind);
        let first = link.listing.files().describe_row(parts.next()?.row);
        Some(Fault::at(parts.next()?.row, format!("this overlaps the one at {first}: load any other as #code")))
    })
}

fn overlapping(link: &Link) -> Vec<Fault> {
    let layout = &link.layout;
    let mut areas = Vec::new();
    match link.target {
        Target::Memory => {
            let first_lines = link.first_remark_size();
            // The first REM holds parts, between its keyword and its NEWLINE.
            let own = if first_lines > 0 { layout.program + first_lines - 1 } else { layout.program };
            areas = reserved(link.computer);
            areas.push(Area::new(layout.program..FIRST_REM.min(own), "the start of the first REM"));
            areas.push(Area::new(own..layout.end + WORKING_ROOM, "the BASIC program with its working room"));
        }
        Target::Snapshot | Target::Image if link.has_system() => {
            areas.push(Area::new(layout.program..layout.end, "the BASIC program"))
        }
        Target::Snapshot | Target::Image => {}
    }
    let mut owners = vec![None; areas.len()];
    for piece in link.pieces.iter().filter(|it| matches!(it.destination, Destination::Memory(_) | Destination::System))
    {
        for run in &piece.runs {
            let name = piece.placed(run).describe();
            let bank = if piece.bank == DOCK { 0 } else { piece.bank };
            // A cartridge is beside all of memory, and not just the top of it.
            let shift = if piece.bank == DOCK { usize::from(DOCK + 1) * END_OF_MEMORY } else { 0 };
            areas.push(Area { addresses: usize::from(run.address) + shift..run.end() + shift, bank, name });
            owners.push(Some(piece.part.row));
        }
    }
    let fault = |(one, other): (usize, usize)| {
        Some(Fault::at(owners[other]?, format!("{} overlaps {}", areas[other].describe(), areas[one].describe())))
    };
    overlaps(&areas).into_iter().filter_map(fault).take(MOST_OVERLAPS).collect()
}
