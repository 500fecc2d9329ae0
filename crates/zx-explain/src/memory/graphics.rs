//! The user-defined graphics: as the file holds them, as constant POKEs make them, or as a run left them.

use zx_formats::{Content, Program, Role};
use zx_machine::Machine;
use zx_syntax::{Operator, Word};

use super::places::GRAPHICS_ADDRESS;
use crate::analysis::{Analysis, sorted};
use crate::code::{Form, TermId};
use crate::facts::{Evidence, Graphic};
use crate::observation::{GRAPHICS, graphics_in};

const FIRST_CODE: u8 = 144;

/// Those that are still the letters with which the machine starts, such as `rom_graphics`, are left out.
pub fn graphics(analysis: &Analysis, program: &Program, rom_graphics: &[u8]) -> Vec<Graphic> {
    let code = &analysis.code;
    if code.family.is_zx81() {
        return Vec::new();
    }
    let mut used = vec![Vec::new(); GRAPHICS];
    for term in &code.terms {
        let Form::Text(codes) = &term.form else { continue };
        let indices = codes.iter().filter_map(|code| code.checked_sub(FIRST_CODE)).map(usize::from);
        for index in indices.filter(|&index| index < GRAPHICS) {
            used[index].push(code.statements[term.statement].line);
        }
    }
    let written = written(analysis, program);
    // Machine code often has other things at their address.
    let is_meant = |index: usize| !used[index].is_empty() || code.terms.iter().any(|term| term.form == Form::Graphic);
    let built_in = std::cell::LazyCell::new(|| graphics_in(&Machine::new(code.family)));
    let graphic = |(index, letter): (usize, char)| {
        let rows_in = |bytes: &[u8]| bytes.get(8 * index..)?.first_chunk::<8>().copied();
        let written = written[8 * index..][..8].iter().copied().collect::<Option<Vec<u8>>>();
        let (rows, evidence) = match written {
            Some(bytes) => (bytes.try_into().ok()?, Evidence::Written),
            None => (rows_in(&analysis.stage.as_ref()?.graphics).filter(|_| is_meant(index))?, Evidence::Seen),
        };
        let is_letter = rows_in(&built_in) == Some(rows) || rows_in(rom_graphics) == Some(rows);
        (!is_letter).then(|| Graphic { letter, rows, used: sorted(used[index].iter().copied()), evidence })
    };
    (0..GRAPHICS).zip('A'..).filter_map(graphic).collect()
}

/// Each of their bytes that the file or a POKE gives.
fn written(analysis: &Analysis, program: &Program) -> Vec<Option<u8>> {
    let mut bytes = vec![None; 8 * GRAPHICS];
    let mut put = |offset: usize, given: &[u8]| {
        for (byte, &given) in bytes.iter_mut().skip(offset).zip(given) {
            *byte = Some(given);
        }
    };
    for part in program.parts() {
        match (&part.content, part.data()) {
            (Content::Placed(placed), _) if placed.role == Role::Graphics => put(0, &placed.bytes),
            (Content::Code(header), Some(data)) if header.parameter1 >= GRAPHICS_ADDRESS => {
                put(usize::from(header.parameter1 - GRAPHICS_ADDRESS), data)
            }
            _ => {}
        }
    }
    for poke in analysis.code.statements.iter().filter(|it| it.is(Word::Poke) && !it.is_conditional) {
        if let &[address, value] = poke.operands()
            && let Some((offset, value)) = offset(analysis, address).zip(analysis.estimates[value].address())
        {
            put(offset, &[value as u8]);
        }
    }
    bytes
}

/// The place among the graphics of `USR "b"` or `USR "b"+3`.
fn offset(analysis: &Analysis, address: TermId) -> Option<usize> {
    let code = &analysis.code;
    let (graphic, more) = match code.shape(address) {
        (Form::Binary(Operator::Add), &[graphic, more]) => (graphic, analysis.estimates[more].address()?),
        _ => (address, 0),
    };
    let (Form::Graphic, &[letter]) = code.shape(graphic) else { return None };
    let index = match *code.literal(letter)? {
        [letter] if letter >= FIRST_CODE => letter - FIRST_CODE,
        [letter] => letter.to_ascii_lowercase().checked_sub(b'a')?,
        _ => return None,
    };
    Some(8 * usize::from(index) + usize::from(more))
}
