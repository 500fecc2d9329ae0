//! What is where in a computer's memory, and which things are in each other's way.

use std::ops::Range;

use zx_board::RAM;
use zx_formats::{Basic, Content, Program, Role, names};
use zx_machine::{sv, sv81};
use zx_model::{Computer, Family, Hardware};

use crate::piece::GRAPHICS_SIZE;

/// The address from which a 128 can have any of its banks.
pub const BANKED: usize = 0xC000;
pub const LOW_RAM: Range<usize> = 0x2000..RAM as usize;
pub const END_OF_MEMORY: usize = 0x10000;
/// What BASIC needs beyond its variables, for its stacks and the line that is being typed.
pub const WORKING_ROOM: usize = 150;
const FREE: &str = "free";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    pub addresses: Range<usize>,
    /// The bank of a 128 that holds whatever is from 49152 up.
    pub bank: u8,
    pub name: String,
}

impl Area {
    pub(crate) fn new(addresses: Range<usize>, name: &str) -> Area {
        Area { addresses, bank: 0, name: name.into() }
    }

    pub fn is_free(&self) -> bool {
        self.name == FREE
    }

    /// Its addresses in a space where each bank has its own.
    pub(crate) fn flat(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let Range { start, end } = self.addresses;
        let shift = END_OF_MEMORY * usize::from(self.bank);
        [start..end.min(BANKED), start.max(BANKED) + shift..end + shift].into_iter().filter(|it| !it.is_empty())
    }

    pub(crate) fn describe(&self) -> String {
        format!("{} ({} to {})", self.name, self.addresses.start, self.addresses.end - 1)
    }
}

/// Where the first line is, on a machine with no interface that takes memory.
pub fn program_address(family: Family) -> usize {
    match family {
        Family::Zx81 => sv81::PROGRAM.into(),
        Family::Spectrum => 23755,
        Family::Ts2068 => 26710,
    }
}

pub fn end_of_ram(computer: Computer) -> usize {
    usize::from(RAM) + 1024 * usize::from(computer.ram.min(48))
}

/// The size of a ZX81's empty display file, whose rows are not stored while memory is short.
pub fn display_size(computer: Computer) -> usize {
    match computer.ram {
        _ if !computer.hardware.is_zx81() => 0,
        ..4 => 25,
        _ => 793,
    }
}

/// The memory that no part can have.
pub fn reserved(computer: Computer) -> Vec<Area> {
    /// In bank 7.
    const EDITOR: Range<usize> = 0xEBEC..END_OF_MEMORY;
    let (rom_end, system) = match computer.hardware {
        Hardware::Zx81 | Hardware::Ts1000 => (LOW_RAM.start, RAM),
        Hardware::Spectrum128 => (RAM.into(), sv::PRINTER_BUFFER),
        Hardware::Spectrum48 | Hardware::Ts2068 => (RAM.into(), sv::KSTATE),
    };
    let mut areas = vec![
        Area::new(0..rom_end, "the ROM"),
        Area::new(system.into()..program_address(computer.family()), "the system variables"),
        Area::new(end_of_ram(computer)..END_OF_MEMORY, &format!("the addresses past the end of {}K", computer.ram)),
    ];
    if computer.hardware == Hardware::Spectrum128 {
        areas.push(Area { bank: 7, ..Area::new(EDITOR, "the 128's editor") });
    }
    areas
}

/// The indices of areas that overlap. Each pair is in order, and each area is in at least one if it overlaps any.
pub fn overlaps(areas: &[Area]) -> Vec<(usize, usize)> {
    let flat = areas.iter().enumerate().flat_map(|(index, area)| area.flat().map(move |range| (range, index)));
    let mut ranges = Vec::from_iter(flat);
    ranges.sort_by_key(|(range, _)| range.start);
    let mut pairs = Vec::new();
    let mut furthest = (0, 0);
    for (range, index) in ranges {
        if range.start < furthest.0 {
            pairs.push((index.min(furthest.1), index.max(furthest.1)));
        }
        furthest = furthest.max((range.end, index));
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

/// What a program has in memory once it has loaded, and the RAM that is free, in the order of their addresses.
/// Of a tape it shows the largest BASIC, which is seldom the loader, and the code that has an address in its header.
pub fn memory_map(program: &Program, computer: Computer) -> Vec<Area> {
    let family = program.family;
    let mut areas = reserved(computer);
    areas.retain(|area| area.addresses.start > 0 && area.addresses.start < end_of_ram(computer) && area.bank == 0);
    let mut display = display_size(computer);
    for part in program.parts() {
        match &part.content {
            Content::Placed(placed) if family.is_zx81() && placed.role == Role::Screen => display = placed.bytes.len(),
            Content::Placed(placed) => areas.push(Area {
                addresses: placed.address.into()..placed.end(),
                bank: placed.bank,
                name: placed.describe(),
            }),
            Content::Code(header) | Content::Screen(header) => {
                let start = usize::from(header.parameter1);
                let name = format!("the bytes \"{}\"", names::to_text(family, &header.name));
                areas.push(Area::new(start..END_OF_MEMORY.min(start + usize::from(header.length)), &name));
            }
            _ => {}
        }
    }
    let largest = program.basics().map(|(_, basic)| basic).max_by_key(|it| it.lines.len() + it.variables.len());
    areas.extend(basic_areas(largest.unwrap_or(&Basic::default()), family, display));
    if !family.is_zx81() {
        let top = end_of_ram(computer);
        let usual = [(RAM.into()..sv::PRINTER_BUFFER.into(), "the screen"), (top - GRAPHICS_SIZE..top, "the graphics")];
        let buffer = (sv::PRINTER_BUFFER.into()..sv::KSTATE.into(), "the printer's buffer");
        for (addresses, name) in usual.into_iter().chain([buffer]) {
            areas.extend(gaps(&areas, addresses).into_iter().map(|gap| Area::new(gap, name)));
        }
    }
    let start = if computer.has_low_ram { LOW_RAM.start } else { RAM.into() };
    areas.extend(gaps(&areas, start..end_of_ram(computer)).into_iter().map(|gap| Area::new(gap, FREE)));
    areas.retain(|area| !area.addresses.is_empty());
    areas.sort_by_key(|area| (area.bank, area.addresses.start));
    areas
}

fn basic_areas(basic: &Basic, family: Family, display: usize) -> Vec<Area> {
    let sizes =
        [(basic.lines.len(), "the program"), (display, "the screen"), (basic.variables.len() + 1, "the variables")];
    let mut start = program_address(family);
    let area = |(size, name): (usize, &str)| {
        start += size;
        Area::new(start - size..start, name)
    };
    sizes.into_iter().map(area).collect()
}

/// The stretches of some addresses that no area has, in the space of [`Area::flat`].
pub fn gaps(areas: &[Area], within: Range<usize>) -> Vec<Range<usize>> {
    let mut taken = Vec::from_iter(areas.iter().flat_map(Area::flat));
    taken.sort_by_key(|range| range.start);
    let mut gaps = Vec::new();
    let mut start = within.start;
    for range in taken.into_iter().chain(std::iter::once(within.end..within.end)) {
        gaps.extend(Some(start..range.start.min(within.end)).filter(|gap| !gap.is_empty()));
        start = start.max(range.end);
    }
    gaps
}
