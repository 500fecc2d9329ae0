//! Machine code at the console: addresses, registers and instructions.

use zx_asm::Instruction;
use zx_board::Page;
use zx_debug::Mistake;
use zx_machine::Machine;
use zx_roms_free::Service;
use zx_z80::{Cpu, Pair};

use crate::wording::MARK;

/// Instructions that `disassemble` shows unless told.
const PAGE: u16 = 10;

/// Decimal, `$hex` or `0xhex`.
fn number(text: &str) -> Option<u16> {
    let text = text.trim().to_ascii_lowercase();
    match text.strip_prefix('$').or(text.strip_prefix("0x")) {
        Some(digits) => u16::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    }
}

pub fn address(text: &str) -> Result<u16, Mistake> {
    // An offset may follow, as in `@scroll+3`.
    let found = match text.rfind(['+', '-']).map(|at| text.split_at(at)) {
        Some((base, offset)) => number(base).zip(number(&offset[1..])).and_then(|(base, size)| {
            if offset.starts_with('+') { base.checked_add(size) } else { base.checked_sub(size) }
        }),
        None => number(text),
    };
    found.ok_or_else(|| Mistake("an address is from 0 to 65535, written as 32768, $8000 or 0x8000".into()))
}

pub fn registers(machine: &Machine) -> Result<Vec<String>, Mistake> {
    let cpu = machine.processor().ok_or_else(|| Mistake("no machine code is running: `stepi` goes into it".into()))?;
    let pairs = |cpu: &Cpu, tick: &str| {
        [Pair::AF, Pair::BC, Pair::DE, Pair::HL].map(|pair| format!("{pair:?}{tick}=${:04X}", cpu.get(pair))).join(" ")
    };
    let mut other = *cpu;
    other.exchange_pairs();
    other.exchange_af();
    let flag = |(at, name): (usize, char)| if cpu.get(Pair::AF) & (0x80 >> at) != 0 { name } else { '-' };
    let flags: String = "SZ5H3PNC".char_indices().map(flag).collect();
    let interrupts = if cpu.iff1 { "enabled" } else { "disabled" };
    Ok(vec![
        format!("{} flags {flags}", pairs(cpu, "")),
        pairs(&other, "'"),
        format!("IX=${:04X} IY=${:04X} SP=${:04X} PC=${:04X}", cpu.get(Pair::IX), cpu.get(Pair::IY), cpu.sp, cpu.pc),
        format!("I=${:02X} R=${:02X} IM {}, interrupts {interrupts}", cpu.i, cpu.r, cpu.mode),
    ])
}

/// `operands` are an address and a count, of which the second or both may be left out.
pub fn disassemble(machine: &Machine, operands: &[&str]) -> Result<Vec<String>, Mistake> {
    let start = match (operands.first(), machine.processor()) {
        (Some(text), _) => address(text.trim_start_matches('*'))?,
        (None, Some(cpu)) => cpu.pc,
        (None, None) => return Err(Mistake("no machine code is running: give an address".into())),
    };
    let count = operands.get(1).map_or(Some(PAGE), |text| number(text)).filter(|&count| count > 0);
    let count = count.ok_or_else(|| Mistake("the count is a whole number from 1 to 65535".into()))?;
    let mut next = Some(start);
    let lines = std::iter::from_fn(|| {
        let (line, after) = instruction(machine, next?);
        next = after;
        Some(line)
    });
    Ok(lines.take(count.into()).collect())
}

/// The instruction at which the machine stands, if it is in machine code.
pub fn place(machine: &Machine) -> Option<String> {
    let cpu = machine.processor()?;
    let waiting = if cpu.is_halted { " (halted until an interrupt)" } else { "" };
    Some(instruction(machine, cpu.pc).0 + waiting)
}

/// A line of a disassembly, and the address of the next if there is one.
fn instruction(machine: &Machine, address: u16) -> (String, Option<u16>) {
    let mark = if machine.processor().is_some_and(|cpu| cpu.pc == address) { MARK } else { "" };
    let head = format!("{mark:3}${address:04X} {address:5}");
    let service = |address| Service::at(machine.family(), address).map(|service| format!("ROM service {service:?}"));
    if machine.rom().is_none() && matches!(machine.board().page_at(address), Page::Rom(_)) {
        return (format!("{head}  {}", service(address).unwrap_or_else(|| "ROM, with no service".into())), None);
    }
    let Instruction { text, length, flow, .. } = zx_asm::decode(address, |at| machine.board().read(at));
    let bytes: String =
        (0..length).map(|at| format!("{:02X}", machine.board().read(address.wrapping_add(at)))).collect();
    let note = flow
        .target()
        .filter(|_| machine.rom().is_none())
        .and_then(service)
        .map_or(String::new(), |name| format!("  ; {name}"));
    (format!("{head}  {bytes:8}  {text}{note}"), address.checked_add(length))
}
