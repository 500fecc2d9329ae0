//! A program that has system variables of its own: a ZX81's saved image, or a snapshot.
//!
//! Its system variables are assembled with names for the places that they point to, so they follow a change.

use zx_board::{Board, CHUNK, Page};
use zx_formats::image::{self, END_OF_VARIABLES};
use zx_formats::{Format, Placed, Program};
use zx_listing::{Listing, stored};
use zx_machine::{sv, sv81};
use zx_model::Family;

/// In the place of a bank's number, this stands for a TS2068's cartridge.
pub const DOCK: u8 = 8;

/// Where BASIC's things are.
#[derive(Clone, Default, PartialEq)]
pub struct Layout {
    pub program: usize,
    /// The end of the program, where a ZX81 has its display file.
    pub display: usize,
    pub variables: usize,
    /// The address after the byte that ends the variables.
    pub end: usize,
    /// The address after any code that a ZX81's image has beyond that.
    pub end_of_image: Option<usize>,
    /// The line at which it starts itself, or else the end of the program.
    pub auto_start: usize,
    /// The number and the address of each line.
    pub lines: Vec<(u16, usize)>,
}

impl Layout {
    pub fn new(start: usize, program: &[u8], display_size: usize, listing: &Listing) -> Layout {
        Layout::of(start, program, display_size, listing.variables.len(), listing.auto_start)
    }

    pub fn of(start: usize, program: &[u8], display_size: usize, variables_size: usize, line: Option<u16>) -> Layout {
        let lines = Vec::from_iter(stored::lines(program).filter_map(|line| Some((line.number?, start + line.offset))));
        let display = start + program.len();
        let variables = display + display_size;
        let first = line.and_then(|line| lines.iter().find(|&&(number, _)| number >= line));
        let auto_start = first.map_or(display, |&(_, address)| address);
        Layout {
            program: start,
            display,
            variables,
            end: variables + variables_size + 1,
            end_of_image: None,
            auto_start,
            lines,
        }
    }

    /// The places after the lines, in order.
    pub fn areas(&self) -> Vec<(&'static str, usize)> {
        let areas = [("END_OF_PROGRAM", self.display), ("VARIABLES", self.variables), ("END_OF_VARIABLES", self.end)];
        areas.into_iter().chain(self.end_of_image.map(|end| ("END_OF_IMAGE", end))).collect()
    }

    /// Of lines that have the same number, the first has the name.
    pub fn names(&self) -> impl Iterator<Item = (String, String)> {
        let lines = self.lines.iter().rev().map(|&(number, address)| (format!("LINE_{number}"), address));
        let others = [("PROGRAM", self.program), ("AUTOSTART", self.auto_start)].into_iter().chain(self.areas());
        let all = lines.chain(others.map(|(name, address)| (name.to_owned(), address)));
        all.map(|(name, address)| (name, address.to_string()))
    }
}

/// Where `#system` begins.
pub fn system_address(family: Family, is_snapshot: bool) -> u16 {
    match family {
        Family::Zx81 if is_snapshot => sv81::ERR_NR,
        Family::Zx81 => image::ORIGIN as u16,
        Family::Spectrum | Family::Ts2068 => sv::KSTATE,
    }
}

/// All from the program to the end of its variables.
pub fn basic_bytes(listing: &Listing, display: &[u8]) -> Vec<u8> {
    [&listing.program(), display, &listing.variables, &[END_OF_VARIABLES]].concat()
}

/// A snapshot or a cartridge with some bytes put in its memory.
pub fn filled(name: &str, file: &[u8], parts: &[Placed]) -> Result<Program, String> {
    let format = zx_formats::identify(name, file);
    let empty = format.is_snapshot().then(|| zx_formats::read_as(file, format)).ok_or("it is no snapshot")?;
    let empty = empty.map_err(|problem| problem.to_string())?;
    let mut board = empty.board().ok_or("it is no snapshot")?.clone();
    for part in parts {
        match part.bank {
            DOCK => store_in_dock(&mut board, part),
            bank => board.store(part.address, bank, &part.bytes),
        }
    }
    Ok(if format == Format::Dck { Program::of_cartridge(board) } else { Program::of_state(board) })
}

pub fn store_in_dock(board: &mut Board, part: &Placed) {
    let mut dock: Vec<u8> = (0..8).flat_map(|chunk| *board.page_bytes(Page::Dock(chunk))).collect();
    dock.splice(part.address.into()..part.end().min(dock.len()), part.bytes.iter().copied());
    for (chunk, bytes) in (0..8).zip(dock.as_chunks::<CHUNK>().0) {
        board.fill_page(Page::Dock(chunk), bytes);
    }
}
