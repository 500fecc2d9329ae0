//! A ZX81's image that brings back what is outside it.
//!
//! An image holds all from the system variables to the end of the variables. For anything else, the program gets a
//! loader after its last line: machine code that builds the stack, copies the rest into place, and spoils the loader's
//! own line number, so that the program ends where it did.

use zx_formats::Basic;
use zx_listing::stored::{self, LAST_LINE};
use zx_machine::{Machine, sv81};
use zx_model::Family;
use zx_syntax::{Word, end_of_line};

const USUAL_FIRST_LINE: u16 = 9990;
/// What the stack needs, under the lowest thing that is kept.
const WORKING_ROOM: usize = 100;
/// Where the ROM goes on after each line. Its address is always on top of the GO SUB stack.
const NEXT_LINE: u16 = 0x0676;
const END_OF_STACK: u16 = 0x3E00;
/// No line's number begins with this byte.
const END_OF_PROGRAM: u8 = 128;

// The Z80's instructions.
const LD_BC: u8 = 0x01;
const LD_DE: u8 = 0x11;
const LD_HL: u8 = 0x21;
const LD_SP: u8 = 0x31;
const STORE_HL: u8 = 0x22;
const STORE_A: u8 = 0x32;
const LD_A: u8 = 0x3E;
const PUSH_HL: u8 = 0xE5;
const RET: u8 = 0xC9;
const LDIR: [u8; 2] = [0xED, 0xB0];
const LD_I_A: [u8; 2] = [0xED, 0x47];

/// What the loader is to bring about.
pub struct Restoration {
    /// Bytes, each after their address.
    pub stores: Vec<(usize, Vec<u8>)>,
    /// The address after the GO SUB stack.
    pub stack_top: usize,
    pub ramtop: usize,
    /// The lines that RETURN is to go to, the latest first.
    pub returns: Vec<u16>,
    /// The I register, which says where the characters are.
    pub characters: u8,
    /// The line to go on from. With none, the program starts as RUN would start it.
    pub line: Option<u16>,
}

/// There is none if there is no room for the loader. The machine gives the screen and the system variables.
pub fn image_with_loader(machine: &Machine, basic: &Basic, restoration: &Restoration) -> Option<Vec<u8>> {
    let own_lines = || stored::whole_lines(&basic.lines).map(|(number, bytes)| (number, bytes.len()));
    let first = USUAL_FIRST_LINE.max(own_lines().map(|(number, _)| number + 1).max().unwrap_or(0));
    if first + 3 > LAST_LINE {
        return None;
    }
    let (own, rest) = basic.lines.split_at(own_lines().map(|(_, length)| length).sum());
    let next = restoration.line.unwrap_or(0);
    let passed: usize = own_lines().take_while(|&(number, _)| number < next).map(|(_, length)| length).sum();

    let start = usize::from(sv81::PROGRAM) + own.len();
    let (remark, entry) = remark(restoration, start, usize::from(sv81::PROGRAM) + passed);
    let length = u16::try_from(remark.len()).ok()?;
    // The USR never comes back to its line.
    let clearing =
        if restoration.line.is_none() { format!("{} CLEAR\n{} CLS\n", first + 1, first + 2) } else { String::new() };
    let text = format!("#exact\n{clearing}{} RAND USR {entry}\n", first + 3);
    let calling = zx_listing::read(text.as_bytes(), Some(Family::Zx81)).ok()?.program();
    let lines = [own, &first.to_be_bytes(), &length.to_le_bytes(), &remark, &calling, rest].concat();

    let mut machine = machine.clone();
    machine.install(&lines, &basic.variables).ok()?;
    let image = machine.image(Some(first + 1));
    let end = usize::from(sv81::VERSN) + image.len() + WORKING_ROOM;
    let is_clear = |(start, bytes): &(usize, Vec<u8>)| start + bytes.len() <= sv81::VERSN.into() || *start >= end;
    restoration.stores.iter().all(is_clear).then_some(image)
}

/// The text of a REM at `start`, and the address at which to call it. `next` is the address of the line to go on from.
fn remark(restoration: &Restoration, start: usize, next: usize) -> (Vec<u8>, usize) {
    const BEFORE_TEXT: usize = 4;
    let Restoration { stores, stack_top: top, ramtop, returns: calls, characters, .. } = restoration;
    let mut text = Vec::from_iter(Word::Rem.code(Family::Zx81));
    let mut code = Vec::new();
    let mut emit = |bytes: &[u8]| code.extend_from_slice(bytes);
    let with = |opcode: u8, operand: usize| [opcode, operand as u8, (operand >> 8) as u8];

    emit(&with(LD_SP, *top));
    for entry in [END_OF_STACK].into_iter().chain(calls.iter().rev().copied()).chain([NEXT_LINE]) {
        emit(&with(LD_HL, entry.into()));
        emit(&[PUSH_HL]);
    }
    for (address, bytes) in stores {
        emit(&with(LD_HL, start + BEFORE_TEXT + text.len()));
        emit(&with(LD_DE, *address));
        emit(&with(LD_BC, bytes.len()));
        emit(&LDIR);
        text.extend(bytes);
    }
    let error_stack = top - 4 - 2 * calls.len();
    for (variable, value) in [(sv81::ERR_SP, error_stack), (sv81::RAMTOP, *ramtop), (sv81::NXTLIN, next)] {
        emit(&with(LD_HL, value));
        emit(&with(STORE_HL, variable.into()));
    }
    emit(&[LD_A, *characters]);
    emit(&LD_I_A);
    emit(&[LD_A, END_OF_PROGRAM]);
    emit(&with(STORE_A, start));
    emit(&[RET]);

    let entry = start + BEFORE_TEXT + text.len();
    text.extend(code);
    text.push(end_of_line(Family::Zx81));
    (text, entry)
}
