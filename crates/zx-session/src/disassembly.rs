//! The instructions in a machine's memory, with their labels and rows.

use zx_board::probe::Location;
use zx_debug::{Row, Symbols};
use zx_machine::Machine;
use zx_roms_free::Service;

/// No instruction is longer.
const LONGEST: u16 = 4;

pub struct Disassembled<'a> {
    pub at: Location,
    /// It has none where there is no ROM.
    pub bytes: Vec<u8>,
    pub text: String,
    /// The name of what it calls, jumps to or uses.
    pub remark: Option<String>,
    pub label: Option<&'a str>,
    pub row: Option<&'a Row>,
}

impl Disassembled<'_> {
    pub fn hex(&self) -> String {
        self.bytes.iter().map(|byte| format!("{byte:02X}")).collect()
    }

    pub fn with_remark(&self) -> String {
        self.remark.as_ref().map_or_else(|| self.text.clone(), |remark| format!("{}  ; {remark}", self.text))
    }

    /// There is none at the top of memory.
    pub fn next(&self) -> Option<Location> {
        let length = self.bytes.len().max(1) as u16;
        self.at.address.checked_add(length).map(|_| self.at.plus(length))
    }
}

fn is_absent(machine: &Machine, address: u16) -> bool {
    machine.rom().is_none() && machine.board().is_rom(address)
}

/// The address among an instruction's operands.
fn operand(text: &str) -> Option<u16> {
    let (_, digits) = text.split_once('$')?;
    u16::from_str_radix(digits.get(..4)?, 16).ok()
}

pub fn instruction<'a>(machine: &Machine, symbols: &'a Symbols, at: Location) -> Disassembled<'a> {
    let board = machine.board();
    let banked = Location::new(at.address, at.bank.or(board.bank()));
    let label = symbols.name_at(board, banked);
    let service = |address| Service::at(machine.family(), address).map(|service| format!("ROM service {service:?}"));
    if is_absent(machine, at.address) {
        let text = service(at.address).unwrap_or_else(|| "ROM, with no service".into());
        return Disassembled { at, bytes: Vec::new(), text, remark: None, label, row: None };
    }
    let read = |address| board.read_at(Location::new(address, at.bank));
    let zx_asm::Instruction { text, length, flow, .. } = zx_asm::decode(at.address, read);
    let name = |address| symbols.name_at(board, Location::new(address, banked.bank.or(board.bank()))).map(String::from);
    let remark = match flow.target() {
        Some(target) if is_absent(machine, target) => service(target),
        Some(target) => name(target),
        // A small number is no address.
        None => operand(&text).filter(|&address| !board.is_rom(address)).and_then(name),
    };
    let bytes = (0..length).map(|offset| read(at.address.wrapping_add(offset))).collect();
    Disassembled { at, bytes, text, remark, label, row: symbols.row_at(board, banked).map(|row| &symbols.rows()[row]) }
}

/// The instructions from a place on.
pub fn from<'a>(machine: &'a Machine, symbols: &'a Symbols, first: Location) -> impl Iterator<Item = Disassembled<'a>> {
    let at = move |place| instruction(machine, symbols, place);
    std::iter::successors(Some(at(first)), move |last| last.next().map(at))
}

/// Up to `count` instructions that lead to a place. Bytes can be read in several ways, but those soon fall into step.
pub fn before<'a>(machine: &'a Machine, symbols: &'a Symbols, end: Location, count: usize) -> Vec<Disassembled<'a>> {
    let reach = u16::try_from(count.saturating_add(4)).map_or(u16::MAX, |count| count.saturating_mul(LONGEST));
    let mut address = end.address.saturating_sub(reach);
    let mut found: Vec<Disassembled> = Vec::new();
    while address < end.address {
        let mut next = instruction(machine, symbols, Location::new(address, end.bank));
        let length = next.bytes.len().max(1) as u16;
        let is_start = |offset: u16| {
            let inner = machine.board().locate(address.wrapping_add(offset));
            inner.address == end.address || symbols.row_at(machine.board(), inner).is_some()
        };
        // What would run over the start of a known instruction is data.
        if (1..length).any(is_start) {
            next.bytes.truncate(1);
            next.text = format!("DB ${:02X}", next.bytes[0]);
            next.remark = None;
        }
        address += next.bytes.len().max(1) as u16;
        found.push(next);
    }
    found.split_off(found.len().saturating_sub(count))
}
