//! Finding a label or a row by its address, and the reverse.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use zx_board::probe::Location;
use zx_board::{Addresses, Board, Page, RAM};
use zx_machine::Machine;

/// A row is compared with memory together with this many on either side, since code may change itself.
const NEIGHBOURS: usize = 4;
/// An address that has no row is named after a label only if it is within this many bytes.
const FURTHEST_OFFSET: u16 = 255;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub name: String,
    pub value: i32,
    pub bank: Option<u8>,
    /// It marks a place, and is no constant.
    pub is_place: bool,
}

/// A statement of assembler that gave bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub location: Location,
    pub length: u16,
    /// An instruction's, if they are known.
    pub bytes: Vec<u8>,
    pub is_instruction: bool,
    /// It is not the first that a macro's call gave, and so a step goes past it.
    pub is_continuation: bool,
    /// An index of [`Symbols::files`].
    pub file: usize,
    /// From 1.
    pub number: usize,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceName {
    /// As messages show it, which is also a way to open it.
    pub name: String,
    pub text: Option<Arc<str>>,
}

/// What one assembly or one file of symbols gives. Its rows are in the order written, and index its own files.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unit {
    pub labels: Vec<Label>,
    pub rows: Vec<Row>,
    pub files: Vec<SourceName>,
}

#[derive(Default)]
pub struct Symbols {
    labels: Vec<Label>,
    rows: Vec<Row>,
    files: Vec<SourceName>,
    by_name: HashMap<String, usize>,
    /// Each place's labels, and each address's rows, as indexes. There are several where code is overlaid or banked.
    places: BTreeMap<u16, Vec<usize>>,
    starts: BTreeMap<u16, Vec<usize>>,
    steps: Option<Arc<Addresses>>,
    /// The routines and the system variables of the ROM.
    rom_names: HashMap<u16, &'static str>,
}

impl Symbols {
    pub fn new(units: impl IntoIterator<Item = Unit>, rom_names: HashMap<u16, &'static str>) -> Symbols {
        let mut all = Symbols { rom_names, ..Symbols::default() };
        for unit in units {
            let indexes = Vec::from_iter(unit.files.into_iter().map(|file| all.add_file(file)));
            all.rows.extend(unit.rows.into_iter().map(|row| Row { file: indexes[row.file], ..row }));
            all.labels.extend(unit.labels);
        }
        for (index, label) in all.labels.iter().enumerate() {
            all.by_name.entry(label.name.clone()).or_insert(index);
            if let (true, Ok(address)) = (label.is_place, u16::try_from(label.value)) {
                all.places.entry(address).or_default().push(index);
            }
        }
        for (index, row) in all.rows.iter().enumerate() {
            all.starts.entry(row.location.address).or_default().push(index);
        }
        let steps = all.rows.iter().filter(|row| !row.is_continuation).map(|row| row.location.address);
        all.steps = (!all.rows.is_empty()).then(|| Arc::new(steps.collect()));
        all
    }

    fn add_file(&mut self, file: SourceName) -> usize {
        self.files.iter().position(|known| known.name == file.name).unwrap_or_else(|| {
            self.files.push(file);
            self.files.len() - 1
        })
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    pub fn files(&self) -> &[SourceName] {
        &self.files
    }

    /// The addresses at which a step by source may end, if there are any.
    pub(crate) fn steps(&self) -> Option<&Arc<Addresses>> {
        self.steps.as_ref()
    }

    /// The name may be in another case. A local one, such as `.loop`, is that of the routine that is running.
    pub fn label(&self, name: &str, machine: &Machine) -> Option<Label> {
        let running = machine.processor().and_then(|cpu| self.routine(machine.board(), machine.board().locate(cpu.pc)));
        let local = running.filter(|_| name.starts_with('.')).map(|(routine, _)| format!("{}{name}", routine.name));
        let name = local.as_deref().unwrap_or(name);
        let exact = self.by_name.get(name).map(|&index| &self.labels[index]);
        let own = exact.or_else(|| self.labels.iter().find(|label| label.name.eq_ignore_ascii_case(name)));
        own.cloned().or_else(|| {
            let (&address, _) = self.rom_names.iter().filter(|(_, known)| **known == name && name.len() > 3).min()?;
            Some(Label { name: name.to_owned(), value: address.into(), bank: None, is_place: true })
        })
    }

    /// How many bytes in a hundred are in memory as the rows around this one gave them.
    fn likeness(&self, index: usize, board: &Board, bank: Option<u8>) -> usize {
        let own = &self.rows[index];
        let around = &self.rows[index.saturating_sub(NEIGHBOURS)..self.rows.len().min(index + NEIGHBOURS + 1)];
        let near =
            around.iter().filter(|row| row.location.address.abs_diff(own.location.address) <= 4 * NEIGHBOURS as u16);
        let mut counts = [0, 0];
        for row in near.filter(|row| row.location.bank == own.location.bank) {
            for (offset, &byte) in (0..).zip(&row.bytes) {
                let at = Location::new(row.location.address, bank).plus(offset);
                counts[usize::from(board.read_at(at) == byte)] += 1;
            }
        }
        (100 * counts[1] + 1) / (counts[0] + counts[1]).max(1) + if counts == [0, 0] { 50 } else { 0 }
    }

    /// Of the rows that begin at a place, the one that memory now holds. Code that has yet to load has none.
    pub fn row_at(&self, board: &Board, at: Location) -> Option<usize> {
        let candidates = self.starts.get(&at.address)?.iter().filter(|&&index| self.rows[index].location.meets(at));
        let scored = candidates.rev().map(|&index| (self.likeness(index, board, at.bank), index));
        scored.max_by_key(|&(likeness, _)| likeness).filter(|&(likeness, _)| likeness >= 50).map(|(_, index)| index)
    }

    /// Whether memory now holds that row, or one that cannot be told from it.
    pub(crate) fn is_loaded(&self, board: &Board, index: usize) -> bool {
        let at = board.locate(self.rows[index].location.address);
        let likeness = |index| self.likeness(index, board, at.bank);
        self.row_at(board, at).is_some_and(|best| likeness(best) == likeness(index))
    }

    /// The instructions' rows that begin at a place, whether or not they are in memory.
    pub fn rows_at(&self, at: Location) -> impl Iterator<Item = usize> {
        let rows = self.starts.get(&at.address).into_iter().flatten().copied();
        rows.filter(move |&index| self.rows[index].is_instruction && self.rows[index].location.meets(at))
    }

    /// The row that a place is within.
    pub fn row_around(&self, board: &Board, at: Location) -> Option<&Row> {
        let (&start, _) = self.starts.range(..=at.address).next_back()?;
        let row = &self.rows[self.row_at(board, Location::new(start, at.bank))?];
        (at.address - start < row.length.max(1)).then_some(row)
    }

    /// The rows that gave instructions for a row of a file, or else for the next that has any. One that is in a
    /// repeat, or in a file that is included twice, has several.
    pub fn rows_from(&self, file: usize, number: usize) -> Vec<usize> {
        let is_below =
            |row: &Row| row.file == file && row.number >= number && row.is_instruction && !row.is_continuation;
        let first = self.rows.iter().filter(|row| is_below(row)).map(|row| row.number).min();
        let is_in_row = |row: &Row| is_below(row) && Some(row.number) == first;
        let follows_in_row = |index: usize| {
            index > 0 && is_in_row(&self.rows[index - 1]) && self.rows[index - 1].text != self.rows[index].text
        };
        (0..self.rows.len()).filter(|&index| is_in_row(&self.rows[index]) && !follows_in_row(index)).collect()
    }

    /// The labels at or before a place, the nearest first, each with the distance.
    fn labels_before(&self, board: &Board, at: Location) -> impl Iterator<Item = (&Label, u16)> {
        let has_row = self.row_around(board, at).is_some();
        let is_unloaded = !has_row && self.starts.contains_key(&at.address);
        let reach = if has_row { u16::MAX } else { FURTHEST_OFFSET };
        let first = at.address.saturating_sub(reach).max(if at.address < RAM { 0 } else { RAM });
        let places = self.places.range(first..=at.address).rev().filter(move |_| !is_unloaded);
        let labels = places.flat_map(|(&address, indexes)| indexes.iter().map(move |&index| (address, index)));
        let near = labels.filter(move |&(address, index)| {
            Location::new(address, self.labels[index].bank).meets(Location::new(address, at.bank))
        });
        near.map(move |(address, index)| (&self.labels[index], at.address - address))
    }

    fn routine(&self, board: &Board, at: Location) -> Option<(&Label, u16)> {
        self.labels_before(board, at).find(|(label, _)| !label.name.contains('.'))
    }

    /// Whether the program has a label of its own there.
    pub fn has_label_at(&self, at: Location) -> bool {
        self.places.contains_key(&at.address)
    }

    /// A label of just this place, or the ROM's name for it.
    pub fn name_at(&self, board: &Board, at: Location) -> Option<&str> {
        let own = self.labels_before(board, at).next().filter(|&(_, offset)| offset == 0);
        let is_basics =
            |page| !matches!(page, Page::Rom(_)) || [0, 1].map(|half| board.basic_rom(half)).contains(&page);
        let of_rom = || self.rom_names.get(&at.address).copied().filter(|_| is_basics(board.page_at(at.address)));
        own.map(|(label, _)| label.name.as_str()).or_else(of_rom)
    }

    /// A place in words, such as `scroll+3`.
    pub fn describe(&self, board: &Board, at: Location) -> Option<String> {
        let near = || self.labels_before(board, at).next().map(|(label, offset)| format!("{}+{offset}", label.name));
        self.name_at(board, at).map(String::from).or_else(near)
    }
}
