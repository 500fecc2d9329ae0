//! What an edit cannot follow: parts of a program that are not understood, and its use of its own place in memory.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use zx_listing::stored::{self, LINE_HEADER, StoredLine};
use zx_listing::{FileId, PartKind, Span};
use zx_model::Family;
use zx_syntax::Word;

use crate::document::Document;
use crate::reference::{self, SystemVariable};

/// The system variables through which a program finds its own text.
const POINTERS: [&str; 4] = ["PROG", "NXTLIN", "DATADD", "CH_ADD"];
/// A full display file, which lies between a ZX81's program and its variables.
const ZX81_DISPLAY: usize = 793;

/// Something that may make a program run otherwise after an edit.
pub struct Hazard {
    pub span: Span,
    pub line: Option<u16>,
    pub reason: String,
}

struct Address {
    value: usize,
    /// Whether it is used just as it is. If not, it is a number from which an address may be worked out.
    is_exact: bool,
    /// How many bytes from there it takes in.
    length: usize,
    span: Span,
    line: Option<u16>,
}

impl Document {
    /// The parts that may name any line or variable.
    pub(crate) fn unknown_parts(&self) -> Vec<Hazard> {
        let Document { listing, outline, .. } = self;
        let mut hazards = Vec::new();
        for fault in listing.errors() {
            let index = listing
                .line_index_at(fault.row)
                .filter(|_| !self.is_in_assembler(listing.files().row(fault.row).position()));
            let line = index.map(|index| listing.lines[index].number);
            let reason = format!("it has a fault, so what it names is not known: {}", fault.reason());
            hazards.push(Hazard { span: listing.files().row(fault.row), line, reason });
        }
        for statement in outline.statements.iter().filter(|statement| statement.word == Some(Word::Merge)) {
            let reason = "MERGE brings in lines that are not here".into();
            hazards.push(Hazard { span: statement.span, line: Some(statement.line), reason });
        }
        for part in listing.parts.iter().filter(|part| part.kind == PartKind::Snapshot) {
            let reason = "a snapshot is in the middle of a run, and its stack holds places in the program".into();
            hazards.push(Hazard { span: part.row, line: None, reason });
        }
        if !listing.is_all_text() {
            let stored = zx_listing::list(listing.family, &listing.program());
            let latest: HashMap<u16, usize> = stored.iter().map(|line| line.number).zip(0..).collect();
            let unread: HashSet<u16> = outline.unread_lines.iter().copied().collect();
            for (index, line) in stored.iter().enumerate().filter(|(_, line)| !line.text.starts_with("REM")) {
                if latest[&line.number] != index || unread.contains(&line.number) {
                    let reason = "it is only bytes, or another line has its number".into();
                    hazards.push(Hazard { span: FileId::MAIN.span(0..0), line: Some(line.number), reason });
                }
            }
        }
        hazards
    }

    /// Its use of the system variables that are `named`, and of any of its own bytes that would move or change if its
    /// lines became `new`.
    pub(crate) fn uses_of_memory(&self, new: &[u8], named: &[&str]) -> Vec<Hazard> {
        let family = self.family();
        let old = self.listing.program();
        let movement = Movement::new(&old, new);
        let is_affected = |variable: &SystemVariable| {
            named.contains(&variable.name) || (POINTERS.contains(&variable.name) && movement.has_shifted)
        };
        let affected: Vec<SystemVariable> = reference::system_variables(family).filter(is_affected).collect();
        let first_variable = reference::system_variables(family).next().map_or(0, |first| first.address.into());
        let display = if family.is_zx81() { ZX81_DISPLAY } else { 0 };
        let start = program_start(family);
        let end = start + old.len() + display + self.listing.variables.len();
        let reason = |address: &Address| {
            let Address { value, is_exact, length, .. } = *address;
            let is_reached = |variable: &&SystemVariable| {
                let lowest = if is_exact { variable.address.into() } else { first_variable };
                (lowest..usize::from(variable.address + variable.size)).contains(&value)
            };
            if is_exact && length > 1 && value < end && value + length > start && old.len() != new.len() {
                return Some(format!("the bytes from {value} take in the program, whose length would change"));
            }
            // Code and data are kept in a REM. From anywhere else, a program is likely to go through its lines.
            let is_safe = |at| movement.is_steady(at) && (is_exact || movement.is_in_remark(family, at, length));
            match affected.iter().find(is_reached) {
                Some(variable) if is_exact => Some(format!("{value} is in the system variable {}", variable.name)),
                Some(variable) => Some(format!("an address that is worked out from {value} may be {}", variable.name)),
                None if !(start..end).contains(&value) || old == new || is_safe(value - start) => None,
                None => Some(format!("{value} is an address in the program, where the bytes would move or change")),
            }
        };
        let hazard =
            |address: Address| Some(Hazard { reason: reason(&address)?, span: address.span, line: address.line });
        self.addresses().into_iter().filter_map(hazard).collect()
    }

    /// If any address is computed, any number in the program may lead to it.
    fn addresses(&self) -> Vec<Address> {
        let outline = &self.outline;
        let mut addresses = Vec::new();
        let mut add = |value: f64, statement: usize, tokens: &Range<usize>, is_exact: bool, length: usize| {
            let span = self.span_in(statement, tokens);
            let line = Some(outline.statements[statement].line);
            // The address of a label follows its line, or its part.
            if !self.files()[span].contains('&') && !self.names_a_place(span) {
                addresses.push(Address { value: value.round() as usize, is_exact, length, span, line });
            }
        };
        let mut exact_tokens = HashSet::new();
        for access in &outline.accesses {
            if let Some(value) = access.address.constant {
                let length = access.length.map_or(1, |length| usize::from(length as u16));
                add(value, access.statement, &access.address.tokens, true, length);
                exact_tokens.extend(access.address.tokens.clone().map(|token| (access.statement, token)));
            }
        }
        if outline.accesses.iter().all(|access| access.address.constant.is_some()) {
            return addresses;
        }
        for literal in outline.literals.iter().filter(|it| !exact_tokens.contains(&(it.statement, it.tokens.start))) {
            add(literal.value, literal.statement, &literal.tokens, false, usize::from(literal.count as u16));
        }
        for value in self.saved_variables().iter().filter_map(|variable| variable.summary.parse().ok()) {
            addresses.push(Address { value, is_exact: false, length: 1, span: FileId::MAIN.span(0..0), line: None });
        }
        addresses
    }
}

fn program_start(family: Family) -> usize {
    match family {
        Family::Zx81 => 16509,
        Family::Spectrum => 23755,
        Family::Ts2068 => 26710,
    }
}

/// How the bytes of a program fare in an edit that keeps its lines in their order.
struct Movement<'a> {
    old: Vec<StoredLine<'a>>,
    new: Vec<StoredLine<'a>>,
    is_as_long: bool,
    has_shifted: bool,
}

impl<'a> Movement<'a> {
    fn new(old: &'a [u8], new: &'a [u8]) -> Movement<'a> {
        let is_as_long = old.len() == new.len();
        let [old, new] = [old, new].map(|program| Vec::from_iter(stored::lines(program)));
        let has_shifted =
            old.iter().zip(&new).any(|(old, new)| old.bytes.get(..LINE_HEADER) != new.bytes.get(..LINE_HEADER));
        Movement { old, new, is_as_long, has_shifted }
    }

    /// The index of the line that an offset from the program's start is in.
    fn line_at(&self, offset: usize) -> usize {
        self.old.partition_point(|line| line.offset + line.bytes.len() <= offset)
    }

    fn is_in_remark(&self, family: Family, offset: usize, length: usize) -> bool {
        self.old.get(self.line_at(offset)).is_some_and(|line| {
            line.body().first().copied() == Word::Rem.code(family) && offset + length <= line.offset + line.bytes.len()
        })
    }

    /// Whether the byte at such an offset is still the same part of the same thing.
    fn is_steady(&self, offset: usize) -> bool {
        let index = self.line_at(offset);
        let Some((old, new)) = self.old.get(index).zip(self.new.get(index)) else { return self.is_as_long };
        let is_same = if offset - old.offset < LINE_HEADER { old.bytes == new.bytes } else { old.body() == new.body() };
        old.offset == new.offset && is_same
    }
}
