//! A TS2068's cartridge that copies a program into RAM, and starts it there.
//!
//! The ROM can run BASIC from a cartridge, but there it has no DEF FN, and code could not change its own data.

use anyhow::{Context, Result, ensure};
use zx_board::Board;
use zx_formats::{Placed, Program, Role};
use zx_listing::ReadOptions;
use zx_machine::{sv, timex};
use zx_model::{Family, Hardware};
use zx_roms_free::Service;

use super::blocks::blocks;
use super::saving::machine_with;
use crate::assembled::Assembled;
use crate::installing::pointers;
use crate::memory_map::{END_OF_MEMORY, program_address};
use crate::preserved::{DOCK, store_in_dock};

const AROS: usize = 0x8000;
/// The bytes go on at the bottom of the cartridge. They keep clear of the place where an LROS has its header.
const LOWER_HALF: std::ops::Range<usize> = 8..0x4000;
/// The most that the copier and its table take.
const COPIER_SIZE: usize = 1024;
const MOST_BLOCKS: usize = 120;

/// It moves itself under the machine stack, since the cartridge hides the RAM that it is to fill. Each row of its table
/// has an address in the cartridge, one in RAM, and a length.
const COPIER: &str = "
BANKS   equ $F4
MAPPED  equ %11110011
ARSFLG  equ 23750
        org $8000
        db 2,2
        dw start
        db %00001111,1
        dw 21
start   di
        ld hl,copier
        ld de,moved
        ld bc,table-copier
        ldir
        jp moved
copier
        phase $6000
moved   xor a
        out (BANKS),a
        ld (ARSFLG),a
        ld hl,(SYSCON)          ; USR would page the cartridge in, if the ROM's table still had it.
        inc hl
        ld (hl),a
        ld iy,23610
        ld sp,(ERR_SP)
        pop hl
        ld hl,REPORT
        push hl
        call CLS
        ld hl,(VARS)
        ld bc,BASIC_SIZE
        ld a,b
        or c
        call nz,MAKE_ROOM
        di
        ld ix,table
block   ld a,MAPPED
        out (BANKS),a
        ld l,(ix+0)
        ld h,(ix+1)
        ld e,(ix+2)
        ld d,(ix+3)
        ld c,(ix+4)
        ld b,(ix+5)
        ld a,b
        or c
        jr z,run
next    ld a,MAPPED
        out (BANKS),a
        ld a,(hl)
        ex af,af'
        xor a
        out (BANKS),a
        ex af,af'
        ld (de),a
        inc hl
        inc de
        dec bc
        ld a,b
        or c
        jr nz,next
        ld c,6
        add ix,bc
        jr block
run     out (BANKS),a
        ld (iy+0),$FF
        set 7,(iy+1)
        ld hl,FIRST_LINE
        ld (NEWPPC),hl
        ld (iy+10),a
        ei
        jp NEXT_STATEMENT
        dephase
table
";

pub fn cartridge(program: &Program) -> Result<Program> {
    let family = Family::Ts2068;
    let basic = program.basic().filter(|_| !program.is_tape() && program.board().is_none());
    let basic =
        basic.context("a cartridge is made of a listing or a project: `zxrun list` makes one of a tape's BASIC")?;
    let (machine, ramtop) = machine_with(program, basic)?;
    let start = program_address(family) as u16;
    // With no line to start at, it starts as RUN would.
    let variables = if basic.auto_start.is_some() { &basic.variables[..] } else { &[] };
    let mut copies = vec![(start, [&basic.lines, variables].concat())];
    let size = copies[0].1.len();
    copies.extend(blocks(program, machine.computer()).into_iter().map(|block| (block.address, block.bytes)));
    let words = [(sv::VARS, start + basic.lines.len() as u16)].into_iter().chain(ramtop.map(|top| (sv::RAMTOP, top)));
    copies.extend(words.chain(pointers(program)).map(|(variable, value)| (variable, value.to_le_bytes().to_vec())));
    ensure!(copies.len() <= MOST_BLOCKS, "its parts make {} blocks, and a cartridge takes {MOST_BLOCKS}", copies.len());

    let mut board = Board::new(Hardware::Ts2068.into());
    let mut store = |address: usize, bytes: &[u8]| {
        let part =
            Placed { role: Role::Code, name: String::new(), address: address as u16, bank: DOCK, bytes: bytes.into() };
        store_in_dock(&mut board, &part);
    };
    let mut table = String::new();
    let mut rooms = [AROS + COPIER_SIZE..END_OF_MEMORY, LOWER_HALF];
    for (mut address, bytes) in copies {
        let mut rest = &bytes[..];
        for room in &mut rooms {
            let taken = rest.split_off(..rest.len().min(room.len())).unwrap_or_default();
            if !taken.is_empty() {
                store(room.start, taken);
                table += &format!(" dw {},{address},{}\n", room.start, taken.len());
                room.start += taken.len();
                address = address.wrapping_add(taken.len() as u16);
            }
        }
        ensure!(rest.is_empty(), "the program and its parts pass the 47K that a cartridge has for them");
    }
    let service = |service: Service| service.address(family).unwrap_or_default();
    let names = [
        ("VARS", sv::VARS),
        ("SYSCON", timex::SYSCON),
        ("ERR_SP", sv::ERR_SP),
        ("NEWPPC", sv::NEWPPC),
        ("REPORT", service(Service::Report)),
        ("CLS", service(Service::Cls)),
        ("MAKE_ROOM", service(Service::MakeRoom)),
        ("NEXT_STATEMENT", service(Service::StatementDoneUnbroken)),
        ("BASIC_SIZE", size as u16),
        ("FIRST_LINE", basic.auto_start.unwrap_or(0)),
    ];
    let equates: String = names.iter().map(|(name, value)| format!("{name} equ {value}\n")).collect();
    store(AROS, &Assembled::new(&format!("{equates}{COPIER}{table} dw 0,0,0\n"), &ReadOptions::default()).binary().1);
    Ok(Program::of_cartridge(board))
}
