//! A snapshot as its memory in parts, and a file of the rest of its state.

use std::ops::Range;

use anyhow::Result;
use zx_board::{Board, CHUNK, Page, RAM};
use zx_formats::image::END_OF_VARIABLES;
use zx_formats::{Format, Program, SCREEN_SIZE};
use zx_machine::{Machine, sv, sv81};
use zx_model::Hardware;

use super::listing::header;
use super::system::BasicMemory;
use super::writer::Writer;
use crate::memory_map::{BANKED, END_OF_MEMORY, LOW_RAM, end_of_ram};
use crate::preserved::{Layout, system_address};

/// What BASIC has left beyond its calculator stack ends at the first run of this many zeros.
const GAP: usize = 64;
const MOST_LITTER: usize = 1024;

/// The text of the main listing.
pub fn unpack(writer: &mut Writer, board: &Board, format: Format) -> Result<String> {
    let computer = board.computer();
    let mut empty = board.clone();
    let mut rows = if format == Format::Dck { String::new() } else { banks(writer, board, &mut empty)? };
    for chunks in Vec::from_iter(0..8).chunk_by(|&one, &next| has_bytes(board, one) && has_bytes(board, next)) {
        if computer.hardware == Hardware::Ts2068 && has_bytes(board, chunks[0]) {
            let bytes = Vec::from_iter(chunks.iter().flat_map(|&chunk| *board.page_bytes(Page::Dock(chunk))));
            let path = writer.add_code("cartridge", &bytes, u16::from(chunks[0]) * CHUNK as u16, true)?;
            rows += &format!("#code \"{path}\" bank dock\n");
            for &chunk in chunks {
                empty.fill_page(Page::Dock(chunk), &[0xFF; CHUNK]);
            }
        }
    }
    if format == Format::Dck {
        let file = zx_formats::write(&Program::of_cartridge(empty), format)?.bytes;
        return Ok(format!("{}#snapshot \"{}\"\n{rows}", header(writer.family, &[]), writer.add("state", "dck", file)));
    }

    let bank = top_bank(board);
    let memory = memory_with(board, bank);
    let start = if computer.has_low_ram { LOW_RAM.start } else { RAM.into() };
    let end = end_of_ram(computer);
    empty.store(start as u16, bank, &vec![0; end - start]);
    // A file says that the processor is halted by pointing it at the HALT.
    if board.cpu.is_halted {
        let halt = board.cpu.pc.wrapping_sub(1);
        empty.write(halt, board.read(halt));
    }
    let file = zx_formats::write(&Program::of_state(empty), format)?.bytes;
    rows.insert_str(0, &format!("#snapshot \"{}\"\n", writer.add("state", format.extension(), file)));
    writer.entries.push(board.cpu.pc);

    let mut start = start;
    if !computer.hardware.is_zx81()
        && let Some(screen) = memory[start..].first_chunk::<SCREEN_SIZE>()
    {
        rows += &format!("#screen \"{}\"\n", writer.add_screen("screen", screen)?);
        start += SCREEN_SIZE;
    }
    let Some((basic, workspace_end)) = basic_in(board, &memory[..end]) else {
        rows += &region(writer, "memory", &memory, start..end, bank)?;
        return Ok(header(writer.family, &[]) + &rows);
    };
    writer
        .entries
        .extend(zx_listing::called_addresses(writer.family, &memory[basic.layout.program..basic.layout.display]));
    rows += &region(writer, "low-memory", &memory, start..basic.origin.into(), bank)?;
    let workspace =
        writer.add_code("workspace", &memory[basic.layout.end..workspace_end], basic.layout.end as u16, false)?;
    rows += &format!("#code \"{workspace}\" at END_OF_VARIABLES{}\n", bank_setting(bank, workspace_end));
    rows += &region(writer, "memory", &memory, workspace_end..end, bank)?;
    writer.listing_with_system("basic", &rows, &basic)
}

fn has_bytes(board: &Board, chunk: u8) -> bool {
    board.page_bytes(Page::Dock(chunk)).iter().any(|&byte| byte != 0xFF)
}

/// The bank that is at the top of memory, unless that is lower down as well.
fn top_bank(board: &Board) -> u8 {
    match board.latches().paging & 7 {
        bank @ (1 | 3 | 4 | 6 | 7) if board.computer().hardware == Hardware::Spectrum128 => bank,
        _ => 0,
    }
}

/// All the RAM with a bank at the top, and zeros in the ROM's place.
fn memory_with(board: &Board, bank: u8) -> Vec<u8> {
    let chunk = |address: usize| Page::of_ram(address, bank).map_or([0; CHUNK], |page| *board.page_bytes(page));
    (0..END_OF_MEMORY).step_by(CHUNK).flat_map(chunk).collect()
}

/// The rows for a 128's banks that are paged out, which are then cleared in `empty`.
fn banks(writer: &mut Writer, board: &Board, empty: &mut Board) -> Result<String> {
    let mut rows = String::new();
    let is_128 = board.computer().hardware == Hardware::Spectrum128;
    for bank in [0, 1, 3, 4, 6, 7].into_iter().filter(|&bank| is_128 && bank != top_bank(board)) {
        rows += &region(writer, &format!("bank-{bank}"), &memory_with(board, bank), BANKED..END_OF_MEMORY, bank)?;
        empty.store(BANKED as u16, bank, &[0; END_OF_MEMORY - BANKED]);
    }
    Ok(rows)
}

fn bank_setting(bank: u8, end: usize) -> String {
    if bank != 0 && end > BANKED { format!(" bank {bank}") } else { String::new() }
}

/// The row for some memory, without the zeros at its ends.
fn region(writer: &mut Writer, name: &str, memory: &[u8], addresses: Range<usize>, bank: u8) -> Result<String> {
    let is_used = |&address: &usize| memory[address] != 0;
    let Some((first, last)) = addresses.clone().find(is_used).zip(addresses.clone().rfind(is_used)) else {
        return Ok(String::new());
    };
    // A font begins with the zeros of its space, and graphics may end with some.
    let own = first.saturating_sub(GAP / 4).max(addresses.start)..(last + 1 + GAP / 4).min(addresses.end);
    let path = writer.add_code(name, &memory[own.clone()], own.start as u16, true)?;
    Ok(format!("#code \"{path}\"{}\n", bank_setting(bank, own.end)))
}

/// BASIC's memory if it is sound and in the usual bank, and the end of the workspace after it.
fn basic_in<'a>(board: &Board, memory: &'a [u8]) -> Option<(BasicMemory<'a>, usize)> {
    Machine::resume(board.clone(), None).ok().filter(Machine::has_basic)?;
    let family = board.computer().family();
    let word = |address: u16| usize::from(board.memory.word(address));
    let [program, display, variables, end, stack_end] = match family.is_zx81() {
        true => [sv81::PROGRAM.into(), word(sv81::D_FILE), word(sv81::VARS), word(sv81::E_LINE), word(sv81::STKEND)],
        false => [sv::PROG, sv::VARS, sv::VARS, sv::E_LINE, sv::STKEND].map(word),
    };
    let origin = system_address(family, true);
    let limit = if top_bank(board) == 0 { memory.len() } else { BANKED };
    let is_sound =
        [usize::from(origin) + 1, program, display, variables, end.checked_sub(1)?, stack_end, limit].is_sorted();
    if !is_sound || memory[end - 1] != END_OF_VARIABLES {
        return None;
    }
    let mut beyond = memory[stack_end..].windows(GAP).take(MOST_LITTER);
    let litter = beyond.position(|bytes| bytes.iter().all(|&byte| byte == 0)).unwrap_or(0);
    let layout = Layout::of(program, &memory[program..display], variables - display, end - 1 - variables, None);
    let basic = BasicMemory { origin, bytes: &memory[origin.into()..end], layout, auto_start: None, is_running: true };
    Some((basic, (stack_end + litter).max(end)))
}
