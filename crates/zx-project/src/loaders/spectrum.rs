//! The program and the blocks that come before a project's BASIC on a Spectrum's tape.

use anyhow::{Context, Result, ensure};
use zx_formats::{Program, SCREEN_ADDRESS, SCREEN_SIZE};
use zx_listing::ReadOptions;
use zx_machine::sv;
use zx_model::Computer;

use super::blocks::blocks;
use super::recorded::Recorded;
use crate::assembled::Assembled;
use crate::installing::pointers;
use crate::memory_map::{end_of_ram, program_address};

/// Each takes two CRs from the count that the loader keeps in a byte.
const MOST_BLOCKS: usize = 100;
/// What LOAD needs beyond the program: two headers, the stacks, and the 80 bytes that the ROM keeps spare.
const LOADING_ROOM: usize = 160;
/// The 128's copy of what it last sent to its paging port.
const BANKM: u16 = 23388;
const PAGING_PORT: u16 = 32765;
const BASIC_ROM: u8 = 16;

/// Keeps LOAD from printing the names of the blocks over the screen. No statement follows the last LOAD, so the code
/// itself gives the screen its own routine back, once the last name has ended. It runs at any address.
const SILENCER: &str = "
CHANS   equ 23631
COUNT   equ 23728 - 23610
        ld hl,swallow
        add hl,bc
        ex de,hl
        ld hl,(CHANS)
        ld bc,5
        add hl,bc
        ld (hl),e
        inc hl
        ld (hl),d
        ld (iy+COUNT),ENDS
        ret
swallow cp 13
        ret nz
        dec (iy+COUNT)
        ret nz
        ld hl,(CHANS)
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        inc hl
        inc hl
        inc hl
        ld (hl),e
        inc hl
        ld (hl),d
        ret
";

pub fn loader(program: &Program, name: &[u8], computer: Computer, ramtop: Option<u16>) -> Result<Recorded> {
    let blocks = blocks(program, computer);
    ensure!(blocks.len() <= MOST_BLOCKS, "its parts make {} blocks, and a loader takes {MOST_BLOCKS}", blocks.len());
    let mut statements = Vec::new();
    let mut bank = 0;
    let page =
        |bank: u8| [format!("POKE {BANKM},{}", BASIC_ROM + bank), format!("OUT {PAGING_PORT},{}", BASIC_ROM + bank)];
    for block in &blocks {
        if std::mem::replace(&mut bank, block.bank) != block.bank {
            statements.extend(page(bank));
        }
        let is_screen = block.address == SCREEN_ADDRESS && block.bytes.len() == SCREEN_SIZE;
        statements.push(format!("LOAD \"\"{}", if is_screen { "SCREEN$" } else { "CODE" }));
    }
    if bank != 0 {
        statements.extend(page(0));
    }
    for (variable, value) in pointers(program) {
        statements.extend((variable..).zip(value.to_le_bytes()).map(|(at, byte)| format!("POKE {at},{byte}")));
    }
    statements.push("LOAD \"\"".into());

    // CLEAR also clears the screen.
    let clear = ramtop.map_or("CLS".into(), |ramtop| format!("CLEAR {ramtop}"));
    let rest = statements.join(": ");
    let code =
        Assembled::new(&format!("ENDS equ {}{SILENCER}", 2 * (blocks.len() + 1)), &ReadOptions::default()).binary().1;
    let remark: String = code.iter().map(|byte| format!("\\{{{byte}}}")).collect();
    let call = format!("USR (PEEK {}+256*PEEK {}+5)", sv::PROG, sv::PROG + 1);
    let texts = [format!("1 REM {remark}\n2 {clear}: IF {call} THEN {rest}"), format!("2 {clear}: {rest}")];

    let top = ramtop.map_or(end_of_ram(computer), usize::from);
    for (text, is_silent) in texts.iter().zip([true, false]) {
        let lines = zx_listing::read(text.as_bytes(), Some(program.family))?.program();
        if program_address(program.family) + lines.len() + LOADING_ROOM <= top {
            let mut tape = Program::of_lines(name, &lines, &[], Some(2));
            for block in &blocks {
                tape.append(Program::of_code(name, block.address, &block.bytes));
            }
            let loss = "a clean screen: there is no room under RAMTOP for the code that hides the blocks' names";
            return Ok(Recorded { tape, losses: Vec::from_iter((!is_silent).then(|| loss.into())) });
        }
    }
    None.with_context(|| format!("there is no room for a loader under a RAMTOP of {top}: move the lowest part up"))
}
