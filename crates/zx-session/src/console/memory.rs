//! Showing memory, and searching it.

use zx_board::probe::Location;
use zx_debug::Debugger;
use zx_machine::Machine;
use zx_model::Family;

use super::code;

const MOST_PLACES: usize = 20;

/// What a byte would be as text, with a dot for any that is not plain.
pub fn character(family: Family, byte: u8) -> char {
    let plain = if family.is_zx81() { byte & 0x7F } else { byte };
    zx_syntax::character(family, plain).filter(|&shown| shown.is_ascii() || shown == '£').unwrap_or('.')
}

fn read(machine: &Machine, first: Location, count: usize) -> Vec<u8> {
    (0..=u16::MAX).take(count).map(|offset| machine.board().read_at(first.plus(offset))).collect()
}

/// In decimal, eight to a row.
pub fn peek(machine: &Machine, first: Location, count: usize) -> Vec<String> {
    let row = |(at, bytes): (usize, &[u8])| bytes.iter().fold(format!("{at}:"), |row, byte| format!("{row} {byte}"));
    (usize::from(first.address)..).step_by(8).zip(read(machine, first, count).chunks(8)).map(row).collect()
}

/// In hexadecimal and as text, sixteen to a row.
pub fn dump(machine: &Machine, first: Location, count: usize) -> Vec<String> {
    let row = |(offset, bytes): (usize, &[u8])| {
        let hex = Vec::from_iter(bytes.iter().map(|byte| format!("{byte:02X}"))).join(" ");
        let text: String = bytes.iter().map(|&byte| character(machine.family(), byte)).collect();
        format!("{}  {hex:47}  {text}", first.plus(offset as u16))
    };
    (0..).step_by(16).zip(read(machine, first, count).chunks(16)).map(row).collect()
}

/// Each byte of a pattern is a value, under a mask of the bits that count.
pub fn find(debugger: &Debugger, pattern: &[(u8, u8)]) -> Vec<String> {
    let machine = debugger.machine();
    let board = machine.board();
    let paged = (0..=u16::MAX).filter(|&at| board.decode(at) == at && (machine.rom().is_some() || !board.is_rom(at)));
    // Banks 5 and 2 have been seen at their fixed places.
    let paged = paged.map(|at| board.locate(at)).filter(|at| !matches!(at.bank, Some(2 | 5)));
    let others = [0, 1, 3, 4, 6, 7].into_iter().filter(|&bank| board.bank().is_some_and(|own| own != bank));
    let hidden = others.flat_map(|bank| (0xC000..=u16::MAX).map(move |at| Location::new(at, Some(bank))));
    let holds = |at: &Location| {
        (0..).zip(pattern).all(|(offset, &(value, mask))| board.read_at(at.plus(offset)) & mask == value & mask)
    };
    let places = Vec::from_iter(paged.chain(hidden).filter(holds));
    let row = |at: &Location| {
        let name = debugger.symbols().describe(board, *at).map_or_else(String::new, |name| format!(" {name}"));
        format!(
            "{at} ({}){name}{}",
            at.address,
            code::suffix(debugger.symbols(), debugger.symbols().row_around(board, *at))
        )
    };
    let mut lines = Vec::from_iter(places.iter().take(MOST_PLACES).map(row));
    match places.len() {
        0 => lines.push("Memory does not hold that".to_owned()),
        count if count > MOST_PLACES => lines.push(format!("and {} more", count - MOST_PLACES)),
        _ => {}
    }
    lines
}
