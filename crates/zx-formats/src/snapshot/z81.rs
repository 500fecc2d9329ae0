//! EightyOne's .z81: sections of names and hexadecimal values, with memory as bytes and `*count byte` for a run.

use std::collections::HashMap;

use zx_board::{Board, RAM};
use zx_model::{Computer, Hardware};
use zx_z80::Pair::{AF, BC, DE, HL, IX, IY};

use super::state::Word::{Main, Other, Pc, Sp};
use super::state::{self, Word};
use crate::problem::Problem;

const REGISTERS: [(&str, Word); 12] = [
    ("PC", Pc),
    ("SP", Sp),
    ("HL", Main(HL)),
    ("HL_", Other(HL)),
    ("DE", Main(DE)),
    ("DE_", Other(DE)),
    ("BC", Main(BC)),
    ("BC_", Other(BC)),
    ("AF", Main(AF)),
    ("AF_", Other(AF)),
    ("IX", Main(IX)),
    ("IY", Main(IY)),
];
const LOW_RAM: u16 = 0x2000;

/// A word of the file, after its offset.
type Token<'a> = (usize, &'a [u8]);

fn tokens(file: &[u8]) -> impl Iterator<Item = Token<'_>> {
    file.split(u8::is_ascii_whitespace)
        .filter(|token| !token.is_empty())
        .map(|token| (token.as_ptr().addr() - file.as_ptr().addr(), token))
}

pub fn is_one(file: &[u8]) -> bool {
    tokens(file).next().is_some_and(|(_, first)| first.ends_with(b"[CPU]") || first.ends_with(b"[MACHINE]"))
}

fn hexadecimal((offset, token): Token) -> Result<u32, Problem> {
    let value = str::from_utf8(token).ok().and_then(|digits| u32::from_str_radix(digits, 16).ok());
    value.filter(|&value| value <= 0x10000).ok_or_else(|| Problem::at(offset, "a hexadecimal number should be here"))
}

/// What follows MEMRANGE: the first address, and the bytes from there.
fn read_memory<'a>(mut tokens: impl Iterator<Item = Token<'a>>, end: usize) -> Result<(u16, Vec<u8>), Problem> {
    let mut next = || tokens.next().ok_or_else(|| Problem::at(end, "the file ends before its memory does"));
    let first = hexadecimal(next()?)? as u16;
    let last = next()?;
    let length = (first..=hexadecimal(last)? as u16).len();
    if length == 0 {
        return Err(Problem::at(last.0, "its memory ends before it begins"));
    }
    let mut bytes = Vec::new();
    while bytes.len() < length {
        let (count, byte) = match next()? {
            (offset, [b'*', count @ ..]) => (hexadecimal((offset, count))?, next()?),
            byte => (1, byte),
        };
        bytes.resize(length.min(bytes.len() + count as usize), hexadecimal(byte)? as u8);
    }
    Ok((first, bytes))
}

/// The value of a name within a section.
fn setting<'a>(file: &'a [u8], section: &str, name: &str) -> Option<Token<'a>> {
    let rest = tokens(file).skip_while(|(_, token)| *token != section.as_bytes()).skip(1);
    rest.take_while(|(_, token)| !token.starts_with(b"[")).skip_while(|(_, token)| *token != name.as_bytes()).nth(1)
}

/// Refuses the add-ons that change a run with no call that could name them.
fn check_add_ons(file: &[u8]) -> Result<(), Problem> {
    const COLOUR_IS_ON: u32 = 0x20;
    let with_bits = |section, name, bits: u32| {
        setting(file, section, name).filter(|&token| hexadecimal(token).is_ok_and(|value| value & bits != 0))
    };
    let add_ons = [
        (with_bits("[COLOUR]", "CHROMA_MODE", COLOUR_IS_ON), "a Chroma's colour"),
        (with_bits("[CHR$_GENERATOR]", "ENABLED", 1), "a Quicksilva character board"),
        (setting(file, "[ROM_CARTRIDGE]", "TYPE").filter(|(_, kind)| kind != b"None"), "a ROM cartridge"),
    ];
    match add_ons.into_iter().find_map(|(token, name)| Some((token?.0, name))) {
        Some((offset, name)) => Err(Problem::add_on(offset, name)),
        None => Ok(()),
    }
}

pub fn read(file: &[u8]) -> Result<Board, Problem> {
    check_add_ons(file)?;
    let mut after: HashMap<&[u8], Token> = HashMap::new();
    for ((_, name), value) in tokens(file).zip(tokens(file).skip(1)) {
        after.entry(name).or_insert(value);
    }
    let optional = |name: &str| after.get(name.as_bytes()).map(|&token| hexadecimal(token)).transpose();
    let value =
        |name: &str| optional(name)?.ok_or_else(|| Problem::at(file.len(), format!("the file ends without {name}")));
    let is_set = |name: &str| optional(name).map(|value| value.is_some_and(|value| value != 0));
    let is_60_hertz = match after.get(&b"MODEL"[..]) {
        None | Some((_, b"ZX81" | b"TK85")) => is_set("FRAME_RATE_60HZ")?,
        Some((_, b"TS1000" | b"TS1500")) => true,
        Some(&(offset, name)) => {
            return Err(Problem::foreign(offset, &format!("a {}", name[..name.len().min(20)].escape_ascii())));
        }
    };
    let (first, bytes) = read_memory(tokens(file).skip_while(|(_, token)| token != b"MEMRANGE").skip(1), file.len())?;
    let mut computer = Computer::from(if is_60_hertz { Hardware::Ts1000 } else { Hardware::Zx81 });
    let kilobytes = (usize::from(first) + bytes.len()).saturating_sub(RAM.into()) / 1024;
    computer.ram =
        computer.hardware.spec().ram_sizes.iter().copied().find(|&size| usize::from(size) >= kilobytes).unwrap_or(48);
    computer.has_low_ram = first < RAM && optional("8K_RAM_ENABLED")? != Some(0);
    let mut board = Board::new(computer);
    for (address, byte) in (first..=u16::MAX).zip(bytes) {
        board.memory.set(address, byte);
    }
    let cpu = &mut board.cpu;
    for (name, register) in REGISTERS {
        register.set(cpu, value(name)? as u16);
    }
    [cpu.i, cpu.r] = (value("IR")? as u16).to_be_bytes();
    cpu.iff1 = is_set("IF1")?;
    cpu.iff2 = is_set("IF2")?;
    cpu.memptr = optional("MEMPTR")?.unwrap_or(0) as u16;
    cpu.q = optional("Q")?.unwrap_or(0) as u8;
    cpu.set_shielded(is_set("AFTER_EI")?);
    state::set_mode(cpu, value("IM")? as u8, after[&b"IM"[..]].0)?;
    if is_set("HT")? {
        state::halt(&mut board);
    }
    let mut ula = board.zx81_ula();
    ula.makes_nmi = is_set("NMI")?;
    ula.holds_sync = optional("SYNC")? == Some(0);
    ula.line_counter = optional("LINE")?.unwrap_or(0) as u8;
    ula.next_pulse = optional("PULSE")?.unwrap_or(0) as u8;
    board.set_zx81_ula(ula);
    Ok(board)
}

/// A last section holds what EightyOne has no names for.
pub fn write(board: &Board) -> String {
    let (cpu, computer, ula) = (board.cpu, board.computer(), board.zx81_ula());
    let mut text = format!("[MACHINE]\nMODEL {}\n\n[CPU]\n", computer.hardware);
    for (name, register) in REGISTERS {
        text += &format!("{name} {:04X}\n", register.get(cpu));
    }
    let [iff1, iff2, halted, nmi, white, low_ram, shielded] =
        [cpu.iff1, cpu.iff2, cpu.is_halted, ula.makes_nmi, !ula.holds_sync, computer.has_low_ram, cpu.is_shielded()]
            .map(u8::from);
    text += &format!("IR {:02X}{:02X}\nIM {:02X}\n", cpu.i, cpu.r, cpu.mode);
    text += &format!("IF1 {iff1:02X}\nHT {halted:02X}\nIF2 {iff2:02X}\n");
    text += &format!("\n[ZX81]\nNMI {nmi:02X}\nSYNC {white:02X}\nLINE {:03X}\n", ula.line_counter);
    let (first, last) = (if computer.has_low_ram { LOW_RAM } else { RAM }, RAM - 1 + 1024 * u16::from(computer.ram));
    let is_60_hertz = computer.hardware == Hardware::Ts1000;
    let built_in = if is_60_hertz { 2 } else { 1 };
    let pack = if computer.ram > built_in { format!("{}K", computer.ram) } else { "None".to_owned() };
    text += &format!("\n[MEMORY]\nRAM_PACK {pack}\n8K_RAM_ENABLED {low_ram:02X}\nMEMRANGE {first:04X} {last:04X}\n");
    let runs: Vec<String> = (board.memory.all()[first.into()..=last.into()].chunk_by(|one, next| one == next))
        .map(|run| if run.len() > 1 { format!("*{:04X} {:02X}", run.len(), run[0]) } else { format!("{:02X}", run[0]) })
        .collect();
    for runs in runs.chunks(16) {
        text += &format!("{}\n", runs.join(" "));
    }
    text += "\n[INTERFACES]\nZX_PRINTER 01\n";
    // M1NOT lets code run from 32K to 48K.
    let [m1not, sixty] = [computer.ram > 16, is_60_hertz].map(u8::from);
    text += &format!("\n[ADVANCED]\nM1NOT {m1not:02X}\nFRAME_RATE_60HZ {sixty:02X}\n");
    if computer.has_low_ram {
        text += "\n[CHR$_GENERATOR]\nTYPE CHR$128\n";
    }
    text += "\n[HIGH_RESOLUTION]\nTYPE WRX\n";
    text += &format!("\n[ZXRUN]\nPULSE {:02X}\nMEMPTR {:04X}\n", ula.next_pulse, cpu.memptr);
    text + &format!("Q {:02X}\nAFTER_EI {shielded:02X}\n\n[EOF]\n", cpu.q)
}
