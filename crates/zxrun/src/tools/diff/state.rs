//! What differs between two snapshots or cartridges, beside their BASIC.

use zx_board::{Board, Page};
use zx_model::Hardware;
use zx_z80::Pair;

use super::bytes;
use super::report::Report;

const CHUNK: usize = 0x2000;
const RAM_START: usize = 0x4000;
const TOP_BANK: usize = 0xC000;

pub fn compare(boards: [&Board; 2], report: &mut Report) {
    let boards = boards.map(without_last_push);
    let boards = boards.each_ref();
    report.begin("The processor".to_owned());
    let [old, new] = boards.map(registers);
    for (old, new) in old.into_iter().zip(new).filter(|(old, new)| old != new) {
        report.change(Some(old), Some(new));
    }
    let has_banks = boards.iter().all(|board| board.computer().hardware == Hardware::Spectrum128);
    let start = if boards[0].computer().family().is_zx81() { CHUNK } else { RAM_START };
    let end = if has_banks { TOP_BANK } else { 0x10000 };
    let memory = |address: usize| Page::of_ram(address, 0);
    compare_pages("The memory", boards, start, (start..end).step_by(CHUNK).filter_map(memory), report);
    for bank in [0, 1, 3, 4, 6, 7].into_iter().filter(|_| has_banks) {
        compare_pages(&format!("Bank {bank}"), boards, TOP_BANK, [2 * bank, 2 * bank + 1].map(Page::Ram), report);
    }
    compare_pages("The cartridge", boards, 0, (0..8).map(Page::Dock), report);
}

/// A .sna keeps PC just under the stack, where nothing lasts.
fn without_last_push(board: &Board) -> Board {
    let mut board = board.clone();
    board.memory.set_word(board.cpu.sp.wrapping_sub(2), 0);
    board
}

fn compare_pages(
    title: &str,
    boards: [&Board; 2],
    address: usize,
    pages: impl IntoIterator<Item = Page>,
    report: &mut Report,
) {
    let pages = Vec::from_iter(pages);
    let [old, new] = boards.map(|board| Vec::from_iter(pages.iter().flat_map(|&page| *board.page_bytes(page))));
    report.begin(title.to_owned());
    bytes::compare(&old, &new, Some(address), report);
}

/// The refresh counter is left out, since it only tells the time.
fn registers(board: &Board) -> Vec<String> {
    let cpu = &board.cpu;
    let mut exchanged = *cpu;
    exchanged.exchange_pairs();
    exchanged.exchange_af();
    let pairs = [Pair::AF, Pair::BC, Pair::DE, Pair::HL, Pair::IX, Pair::IY];
    let mut rows = vec![format!("PC = {}", cpu.pc), format!("SP = {}", cpu.sp)];
    rows.extend(pairs.map(|pair| format!("{pair:?} = {}", cpu.get(pair))));
    rows.extend(pairs[..4].iter().map(|&pair| format!("{pair:?}' = {}", exchanged.get(pair))));
    rows.push(format!("I = {}", cpu.i));
    rows.push(format!("interrupts are {}, in mode {}", if cpu.iff1 { "on" } else { "off" }, cpu.mode));
    rows.push(format!("port 32765 = {}", board.latches().paging));
    rows
}

/// What a snapshot has where some bytes of a tape would be loaded.
pub fn bytes_at(board: &Board, address: u16, bank: u8, length: usize) -> Vec<u8> {
    let byte = |at: usize| Page::of_ram(at, bank).map_or(0, |page| board.page_bytes(page)[at % CHUNK]);
    (usize::from(address)..).take(length).map(byte).collect()
}
