//! Assembles a listing's parts and reads the listing again, until every address has settled.
//!
//! The size of code can turn on its address, and the length of a line on the digits of a label.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use zx_asm::{Assembly, Unit};
use zx_formats::Role;
use zx_listing::{Linked, Listing, PartKind, ReadOptions, Span, label_of_file, stored};
use zx_model::{Computer, Family, Hardware};
use zx_syntax::Word;

use crate::memory_map::{LOW_RAM, display_size, program_address};
use crate::pictures::zx81;
use crate::piece::{Destination, Piece, Run};
use crate::placing::{first_origin, first_remark, place};
use crate::preserved::{self, DOCK, Layout};
use crate::sources::{Fault, Material, Sources};

const MOST_ROUNDS: usize = 16;
/// An error may come from an address that is not yet right, but hardly after this many rounds.
const TRIAL_ROUNDS: usize = 3;
/// Each may have run up to the assembler's limits, so no more are tried.
pub const MOST_FAULTY_SOURCES: usize = 5;
const MOST_PIECES: usize = 1000;
/// The listing's name for where the first part's code starts.
pub const ENTRY: &str = "ENTRY";

/// Names for the assembler, each with an expression for its value.
pub type Names = Vec<(String, String)>;

/// What the parts make.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    /// A program that is about to start, on a machine that was just switched on.
    Memory,
    /// A ZX81's saved program, with system variables of its own.
    Image,
    Snapshot,
}

pub struct Link {
    pub listing: Listing,
    pub sources: Sources,
    pub target: Target,
    /// The computer that was asked for, with whatever more the parts need.
    pub computer: Computer,
    pub needs_more: bool,
    pub pieces: Vec<Piece>,
    /// The first is that of the parts which share their names.
    pub assemblies: Vec<Assembly>,
    /// For each of those, the bank of each unit.
    pub banks: Vec<Vec<u8>>,
    /// What the listing gives the assembler.
    pub names: Names,
    pub layout: Layout,
    /// Whether the parts that stand in the program, and those of a snapshot, each have names of their own.
    keeps_apart: bool,
}

impl Link {
    /// `is_on_tape` if its rows, or another listing's, lay out a tape.
    pub fn new(listing: Listing, computer: Computer, is_on_tape: bool) -> Link {
        let has = |kind: PartKind| listing.parts.iter().any(|part| part.kind == kind);
        let target = match (has(PartKind::Snapshot), has(PartKind::System)) {
            (true, _) => Target::Snapshot,
            (false, true) => Target::Image,
            (false, false) => Target::Memory,
        };
        let mut sources = Sources::new(listing.family, listing.loader.clone());
        let mut pieces: Vec<Piece> = Vec::new();
        for (index, part) in listing.parts.iter().enumerate() {
            if pieces.len() > MOST_PIECES {
                sources.check::<()>(Err(Fault::at(part.row, format!("at most {MOST_PIECES} parts go in memory"))));
                break;
            }
            let piece = Piece::of(index, part, &mut sources);
            pieces.extend(sources.check(piece).flatten());
        }
        for piece in pieces.iter_mut().filter(|piece| piece.destination != Destination::Memory(Role::Screen)) {
            piece.origin = first_origin(listing.family);
            let is_collapsed = target == Target::Memory && display_size(computer) < zx81::blank().len();
            if let (Destination::Display, Material::Bytes(bytes), true) =
                (piece.destination, &piece.material, is_collapsed)
            {
                piece.material = Material::Bytes(zx81::collapsed(bytes).into());
            }
        }
        let text = |span: Span| listing.files()[span].to_owned();
        let labels = listing.labels.iter().map(|label| (text(label.name), label.line.to_string()));
        let names = labels.chain(listing.constants.iter().map(|it| (text(it.name), text(it.value)))).collect();
        let keeps_apart = is_on_tape || target != Target::Memory;
        Link {
            sources,
            target,
            computer,
            needs_more: false,
            pieces,
            assemblies: Vec::new(),
            banks: Vec::new(),
            names,
            layout: Layout::default(),
            keeps_apart,
            listing,
        }
    }

    /// `others` are the labels of code that is elsewhere on the tape.
    pub fn settle(&mut self, others: &HashMap<String, i32>) {
        let mut faults = Vec::new();
        let mut is_settled = false;
        for round in 0..MOST_ROUNDS {
            let before = self.addresses();
            self.assemble();
            faults.clear();
            faults.extend(self.read_again(others).err());
            faults.extend(self.locate());
            is_settled = self.addresses() == before;
            if is_settled || (round >= TRIAL_ROUNDS && self.assemblies.iter().any(is_faulty)) {
                break;
            }
        }
        for assembly in &self.assemblies {
            self.sources.take_diagnostics(assembly);
        }
        if let Some(piece) = self.pieces.first().filter(|_| !is_settled && !self.sources.has_errors()) {
            faults.push(Fault::at(piece.part.row, "the parts' addresses never settle, since their sizes turn on them"));
        }
        for fault in faults {
            self.sources.check::<()>(Err(fault));
        }
    }

    fn addresses(&self) -> (Vec<(u16, u8)>, Option<Layout>) {
        let layout = (self.target != Target::Memory).then(|| self.layout.clone());
        (self.pieces.iter().map(|piece| (piece.origin, piece.bank)).collect(), layout)
    }

    /// The names of the listing, of its files and of the code that shares them.
    pub fn all_names(&self) -> Names {
        let mut names: BTreeMap<String, String> = BTreeMap::new();
        let files = self.pieces.iter().filter(|piece| matches!(piece.material, Material::Bytes(_)));
        names.extend(files.rev().map(|piece| (label_of_file(&piece.name), piece.origin.to_string())));
        if self.target != Target::Memory {
            names.extend(self.layout.names());
        }
        names.extend(self.names.iter().cloned());
        let shared = self.assemblies.first().into_iter().flat_map(|assembly| &assembly.symbols);
        names.extend(shared.map(|symbol| (symbol.name.clone(), symbol.value.to_string())));
        names.into_iter().collect()
    }

    fn assemble(&mut self) {
        let is_apart = |piece: &Piece| {
            self.keeps_apart
                && (self.target == Target::Snapshot || !matches!(piece.destination, Destination::Memory(_)))
        };
        let mut groups = vec![Vec::new()];
        for (index, piece) in self.pieces.iter().enumerate() {
            let Material::Assembler(text) = piece.material else { continue };
            let unit = (index, Unit { text, origin: piece.origin });
            if is_apart(piece) { groups.push(vec![unit]) } else { groups[0].push(unit) }
        }
        for piece in self.pieces.iter_mut().filter(|piece| matches!(piece.material, Material::Bytes(_))) {
            piece.fill(None);
        }
        self.assemblies.clear();
        self.banks.clear();
        let mut names = self.all_names();
        let mut faulty = 0;
        let has_apart = groups.len() > 1;
        for group in groups {
            let (indices, units): (Vec<usize>, Vec<Unit>) = group.into_iter().unzip();
            let assembly = zx_asm::assemble(self.listing.family, &units, &names, &mut self.sources);
            for (&index, section) in indices.iter().zip(&assembly.sections) {
                self.pieces[index].fill(Some(section));
            }
            faulty += usize::from(is_faulty(&assembly));
            self.assemblies.push(assembly);
            self.banks.push(indices.iter().map(|&index| self.pieces[index].bank).collect());
            if faulty == MOST_FAULTY_SOURCES {
                break;
            }
            if has_apart && self.assemblies.len() == 1 {
                names = self.all_names();
            }
        }
    }

    /// Gives the listing its parts' labels and bytes.
    fn read_again(&mut self, others: &HashMap<String, i32>) -> Result<(), Fault> {
        let mut linked = Linked::default();
        if self.listing.uses_symbols {
            linked.symbols = others.clone();
            let first = self.pieces.iter().find(|piece| matches!(piece.material, Material::Assembler(_)));
            linked.symbols.extend(first.map(|piece| (ENTRY.into(), piece.entry.into())));
            linked
                .symbols
                .extend(self.pieces.iter().rev().map(|piece| (label_of_file(&piece.name), piece.entry.into())));
            let symbols = self.assemblies.iter().rev().flat_map(|assembly| &assembly.symbols);
            linked.symbols.extend(symbols.map(|symbol| (symbol.name.clone(), symbol.value)));
        }
        for piece in &self.pieces {
            match piece.destination {
                Destination::Within(_) => _ = linked.insertions.insert(piece.index, piece.bytes()),
                Destination::Memory(_) | Destination::Display | Destination::System => {}
            }
        }
        let code = if self.has_first_remark() { first_remark(self.runs_in_memory()) } else { Vec::new() };
        if let Some(rem) = Word::Rem.code(Family::Zx81).filter(|_| !code.is_empty()) {
            linked.first_lines = stored::line_bytes(Family::Zx81, 0, &[&[rem], &code[..]].concat());
        }
        if self.listing.options.linked.as_deref() == Some(&linked) {
            return Ok(());
        }
        let old = &self.listing;
        let folder = Some(Arc::new(old.loader.clone()) as _);
        let options =
            ReadOptions { family: Some(old.family), linked: Some(linked.into()), folder, ..old.options.clone() };
        let mut new =
            zx_listing::read_text(old.text(), &options, None).map_err(|error| Fault::at(old.parts[0].row, error))?;
        // A name that no part gives yet may still be given in a later round.
        new.uses_symbols = old.uses_symbols;
        new.loader = old.loader.clone();
        self.listing = new;
        Ok(())
    }

    /// The bytes of the parts that are not within the program, in the order of their addresses.
    pub fn runs_in_memory(&self) -> Vec<&Run> {
        let in_memory = self.pieces.iter().filter(|piece| matches!(piece.destination, Destination::Memory(_)));
        let mut runs = Vec::from_iter(in_memory.flat_map(|piece| &piece.runs));
        runs.sort_by_key(|run| run.address);
        runs
    }

    pub fn has_first_remark(&self) -> bool {
        self.target == Target::Memory && self.listing.family.is_zx81()
    }

    /// Gives each piece the origin that the sizes now call for.
    fn locate(&mut self) -> Vec<Fault> {
        let family = self.listing.family;
        let (program, offsets) = self.listing.program_with_offsets();
        let find = |destination| self.pieces.iter().find(|piece| piece.destination == destination);
        let start = find(Destination::System).and_then(|piece| piece.runs.last()).map(|run| run.end());
        let start = start.filter(|_| self.target == Target::Snapshot).unwrap_or(program_address(family));
        let display = find(Destination::Display).map_or(display_size(self.computer), |piece| piece.bytes().len());
        self.layout = Layout::new(start, &program, display, &self.listing);
        if self.target == Target::Image {
            self.layout.end_of_image = self.runs_in_memory().last().map(|run| run.end());
        }
        let mut addresses: HashMap<usize, usize> = offsets.into_iter().map(|(part, at)| (part, start + at)).collect();
        let variables = self.listing.inserted_variables.iter();
        addresses.extend(variables.map(|(part, range)| (*part, self.layout.variables + range.start)));
        let mut faults = Vec::new();
        for piece in &mut self.pieces {
            match piece.destination {
                Destination::Within(_) => piece.origin = *addresses.get(&piece.index).unwrap_or(&start) as u16,
                Destination::Display => piece.origin = self.layout.display as u16,
                Destination::System => {
                    piece.origin = preserved::system_address(family, self.target == Target::Snapshot)
                }
                Destination::Memory(_) => faults.extend(obey_settings(piece, &self.sources, &self.assemblies[0]).err()),
            }
        }
        if self.target == Target::Memory {
            let needed = needed_computer(self.computer, &self.pieces);
            self.needs_more |= std::mem::replace(&mut self.computer, needed) != needed;
            place(&mut self.pieces, self.computer);
        }
        faults
    }
}

pub fn is_faulty(assembly: &Assembly) -> bool {
    assembly.errors().next().is_some()
}

fn obey_settings(piece: &mut Piece, sources: &Sources, symbols: &Assembly) -> Result<(), Fault> {
    let part = &piece.part;
    piece.origin = sources.number(part, "at", u16::MAX, symbols)?.unwrap_or(piece.origin);
    piece.bank = match part.setting("bank") {
        Some(span) if sources.text(span).eq_ignore_ascii_case("dock") => DOCK,
        _ => sources.number(part, "bank", 7, symbols)?.unwrap_or(0) as u8,
    };
    Ok(())
}

/// A bank needs a 128, and a ZX81's font needs RAM under 16K.
fn needed_computer(computer: Computer, pieces: &[Piece]) -> Computer {
    let is_low = |piece: &Piece| piece.runs.iter().any(|run| LOW_RAM.contains(&run.address.into()));
    match computer.hardware {
        Hardware::Zx81 | Hardware::Ts1000 => {
            Computer { has_low_ram: computer.has_low_ram || pieces.iter().any(is_low), ..computer }
        }
        Hardware::Spectrum48 if pieces.iter().any(|piece| piece.bank != 0) => Hardware::Spectrum128.into(),
        Hardware::Spectrum48 | Hardware::Spectrum128 | Hardware::Ts2068 => computer,
    }
}
