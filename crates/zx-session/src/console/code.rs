//! Machine code at the console: places, registers, instructions and time.

use zx_board::probe::Location;
use zx_debug::{Debugger, Mistake, Register, Row, Symbols};
use zx_machine::Machine;
use zx_z80::{Cpu, Pair};

use crate::disassembly::{self, Disassembled};
use crate::text::{MARK, printable};

/// The registers whose changes are shown at a stop.
const WATCHED: [&str; 7] = ["A", "BC", "DE", "HL", "IX", "IY", "SP"];

pub fn flags(cpu: &Cpu) -> String {
    let flag = |(at, name): (usize, char)| if cpu.get(Pair::AF) & (0x80 >> at) != 0 { name } else { '-' };
    "SZ5H3PNC".char_indices().map(flag).collect()
}

pub fn registers(machine: &Machine) -> Result<Vec<String>, Mistake> {
    let cpu = machine.processor().ok_or("no machine code is running: `stepi` goes into it")?;
    let pairs = |cpu: &Cpu, tick: &str| {
        [Pair::AF, Pair::BC, Pair::DE, Pair::HL].map(|pair| format!("{pair:?}{tick}=${:04X}", cpu.get(pair))).join(" ")
    };
    let mut other = *cpu;
    other.exchange_pairs();
    other.exchange_af();
    let interrupts = if cpu.iff1 { "enabled" } else { "disabled" };
    Ok(vec![
        format!("{} flags {}", pairs(cpu, ""), flags(cpu)),
        pairs(&other, "'"),
        format!("IX=${:04X} IY=${:04X} SP=${:04X} PC=${:04X}", cpu.get(Pair::IX), cpu.get(Pair::IY), cpu.sp, cpu.pc),
        format!("I=${:02X} R=${:02X} IM {}, interrupts {interrupts}", cpu.i, cpu.r, cpu.mode),
    ])
}

/// The registers and flags that differ, on one line.
pub fn changed_registers(old: &Cpu, new: &Cpu) -> Option<String> {
    let changed = WATCHED.into_iter().filter_map(|name| {
        let register = Register::named(name).filter(|it| it.read(old) != it.read(new))?;
        Some(format!("{name}=${:0digits$X}", register.read(new), digits = 2 * name.len()))
    });
    let flags = (flags(old) != flags(new)).then(|| format!("flags {}", flags(new)));
    Some(Vec::from_iter(changed.chain(flags)).join(" ")).filter(|line| !line.is_empty())
}

/// What follows something that has a row, such as `  (game.asm:12)`.
pub fn suffix(symbols: &Symbols, row: Option<&Row>) -> String {
    row.map_or_else(String::new, |row| format!("  ({}:{})", symbols.files()[row.file].name, row.number))
}

/// A place by its address and any label, such as `$8003 scroll+3`.
pub fn named(machine: &Machine, symbols: &Symbols, at: Location) -> String {
    symbols.describe(machine.board(), at).map_or_else(|| at.to_string(), |name| format!("{at} {name}"))
}

/// The same with its text, as a stack or a search shows it.
pub fn described(machine: &Machine, symbols: &Symbols, at: Location) -> String {
    let row = symbols.row_around(machine.board(), at);
    let text = row.map(|row| printable(&row.text)).filter(|text| !text.is_empty());
    let text = text.unwrap_or_else(|| disassembly::instruction(machine, symbols, at).text);
    format!("{}: {text}{}", named(machine, symbols, at), suffix(symbols, row))
}

fn line(machine: &Machine, instruction: &Disassembled) -> String {
    let is_next =
        machine.processor().is_some_and(|cpu| instruction.at.meets(Location::new(cpu.pc, machine.board().bank())));
    let address = instruction.at.address;
    let head = format!("{:3}${address:04X} {address:5}", if is_next { MARK } else { "" });
    match instruction.bytes.len() {
        0 => format!("{head}  {}", instruction.text),
        _ => format!("{head}  {:8}  {}", instruction.hex(), instruction.with_remark()),
    }
}

pub fn disassemble(debugger: &Debugger, first: Location, count: usize) -> Vec<String> {
    let machine = debugger.machine();
    let mut lines = Vec::new();
    for instruction in disassembly::from(machine, debugger.symbols(), first).take(count) {
        lines.extend(
            instruction
                .label
                .filter(|_| !machine.board().is_rom(instruction.at.address) || machine.rom().is_some())
                .map(|label| format!("{label}:")),
        );
        lines.push(line(machine, &instruction));
        // There is nothing to read where there is no ROM.
        if instruction.bytes.is_empty() {
            break;
        }
    }
    lines
}

/// The row and the instruction at which the machine stands, if it is in machine code.
pub fn place(debugger: &Debugger) -> Vec<String> {
    let machine = debugger.machine();
    let symbols = debugger.symbols();
    let Some(cpu) = machine.processor() else { return Vec::new() };
    let here = Location::new(cpu.pc, machine.board().bank());
    let row = symbols.row_around(machine.board(), here);
    let name =
        symbols.describe(machine.board(), here).filter(|_| machine.rom().is_some() || machine.is_own_code(cpu.pc));
    let source = match (row, name) {
        (Some(row), name) => {
            let name = name.map_or_else(String::new, |name| format!("{name}: "));
            Some(format!("{name}{}{}", printable(&row.text), suffix(symbols, Some(row))))
        }
        (None, name) => name.map(|name| format!("{name}:")),
    };
    let waiting = if cpu.is_halted { " (halted until an interrupt)" } else { "" };
    source.into_iter().chain([line(machine, &disassembly::instruction(machine, symbols, here)) + waiting]).collect()
}

/// `since` is the machine's time at the stop before this one.
pub fn elapsed(machine: &Machine, since: u64) -> String {
    let t_states = machine.time().abs_diff(since);
    let milliseconds = 1000.0 * t_states as f64 / machine.hertz() as f64;
    let side = if machine.time() < since { "before" } else { "since" };
    format!("{t_states} T-states {side} the last stop ({milliseconds:.3} ms)")
}

pub fn beam(machine: &Machine) -> String {
    if machine.family().is_zx81() && machine.rom().is_none() && machine.board().raster().is_none() {
        return "With no ROM, a ZX81's beam is not followed".to_owned();
    }
    let beam = machine.board().beam_place();
    let place = match (beam.line, beam.pixel) {
        (..0, _) => format!("{} lines above the screen", -beam.line),
        (192.., _) => format!("{} lines below the screen", beam.line - 191),
        (line, 256..) => format!("in the border of line {line}"),
        (line, pixel) => format!("on line {line}, at pixel {pixel}"),
    };
    format!("T-state {} of the frame, with the beam {place}", beam.t_state)
}
