//! A ZX81's tape that brings back a snapshot's memory, and goes on from its line.
//!
//! An image holds all from the system variables to the end of the variables. For anything else, the program gets a
//! loader after its last line: machine code that builds the stack, copies the rest into place, and spoils the loader's
//! own line number, so that the program ends where it did.

use std::ops::Range;

use zx_formats::{Basic, Program, names};
use zx_listing::stored;
use zx_machine::sv81;
use zx_model::Family;
use zx_syntax::{Word, end_of_line};

use super::paused::{LAST_LINE, Paused, word};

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

/// There is none if the program alone will do, or if there is no room for a loader.
pub fn tape(paused: &Paused, basic: &Basic) -> Option<(Program, Vec<String>)> {
    let machine = &paused.machine;
    let has_own_stack = paused.zx81_stack_top() != word(&paused.fresh, sv81::RAMTOP)
        || (paused.site.is_some() && machine.calls().next().is_some());
    let has_own_characters = machine.board().cpu.i != paused.fresh.board().cpu.i;
    let needs_loader =
        has_own_stack || has_own_characters || paused.moved_ramtop().is_some() || !paused.stores().is_empty();
    let mut image = match paused.site {
        _ if needs_loader => with_loader(paused, basic)?,
        Some(_) if paused.is_fresh() => return None,
        Some(site) => machine.image(Some(site.line)),
        None => return None,
    };
    // An INPUT that was waiting is asked again.
    *image.get_mut(usize::from(sv81::FLAGX - sv81::VERSN))? = 0;
    Some((Program::of_image(&names::to_codes(Family::Zx81, &basic.name), &image), Vec::new()))
}

fn with_loader(paused: &Paused, basic: &Basic) -> Option<Vec<u8>> {
    let own_lines = || stored::whole_lines(&basic.lines).map(|(number, bytes)| (number, bytes.len()));
    let first = USUAL_FIRST_LINE.max(own_lines().map(|(number, _)| number + 1).max().unwrap_or(0));
    if first + 3 > LAST_LINE {
        return None;
    }
    let (own, rest) = basic.lines.split_at(own_lines().map(|(_, length)| length).sum());
    let next = paused.site.map_or(0, |site| site.line);
    let passed: usize = own_lines().take_while(|&(number, _)| number < next).map(|(_, length)| length).sum();

    let start = usize::from(sv81::PROGRAM) + own.len();
    let (remark, entry) = remark(paused, start, usize::from(sv81::PROGRAM) + passed);
    let length = u16::try_from(remark.len()).ok()?;
    // A program that has ended starts as RUN would start it. The USR never comes back to its line.
    let clearing =
        if paused.site.is_none() { format!("{} CLEAR\n{} CLS\n", first + 1, first + 2) } else { String::new() };
    let text = format!("#exact\n{clearing}{} RAND USR {entry}\n", first + 3);
    let calling = zx_listing::read(text.as_bytes(), Some(Family::Zx81)).ok()?.program();
    let lines = [own, &first.to_be_bytes(), &length.to_le_bytes(), &remark, &calling, rest].concat();

    let mut machine = paused.machine.clone();
    machine.install(&lines, &basic.variables).ok()?;
    let image = machine.image(Some(first + 1));
    let end = usize::from(sv81::VERSN) + image.len() + WORKING_ROOM;
    let is_clear = |addresses: &Range<usize>| addresses.end <= sv81::VERSN.into() || addresses.start >= end;
    paused.stores().iter().all(|store| is_clear(&store.addresses)).then_some(image)
}

/// The text of a REM at `start`, and the address at which to call it. `next` is the address of the line to go on from.
fn remark(paused: &Paused, start: usize, next: usize) -> (Vec<u8>, usize) {
    const BEFORE_TEXT: usize = 4;
    let machine = &paused.machine;
    let mut text = Vec::from_iter(Word::Rem.code(Family::Zx81));
    let mut code = Vec::new();
    let mut emit = |bytes: &[u8]| code.extend_from_slice(bytes);
    let with = |opcode: u8, operand: usize| [opcode, operand as u8, (operand >> 8) as u8];

    let calls = Vec::from_iter(machine.calls().filter(|_| paused.site.is_some()).map(|call| call.line.wrapping_add(1)));
    let top = paused.zx81_stack_top();
    emit(&with(LD_SP, top));
    for entry in [END_OF_STACK].into_iter().chain(calls.iter().rev().copied()).chain([NEXT_LINE]) {
        emit(&with(LD_HL, entry.into()));
        emit(&[PUSH_HL]);
    }
    for store in paused.stores() {
        emit(&with(LD_HL, start + BEFORE_TEXT + text.len()));
        emit(&with(LD_DE, store.addresses.start));
        emit(&with(LD_BC, store.addresses.len()));
        emit(&LDIR);
        text.extend(&machine.memory()[store.addresses]);
    }
    let error_stack = top - 4 - 2 * calls.len();
    for (variable, value) in
        [(sv81::ERR_SP, error_stack), (sv81::RAMTOP, word(machine, sv81::RAMTOP)), (sv81::NXTLIN, next)]
    {
        emit(&with(LD_HL, value));
        emit(&with(STORE_HL, variable.into()));
    }
    emit(&[LD_A, machine.board().cpu.i]);
    emit(&LD_I_A);
    emit(&[LD_A, END_OF_PROGRAM]);
    emit(&with(STORE_A, start));
    emit(&[RET]);

    let entry = start + BEFORE_TEXT + text.len();
    text.extend(code);
    text.push(end_of_line(Family::Zx81));
    (text, entry)
}
