//! The .dck format: a bank's number, a kind for each of its eight chunks, and the bytes of those that have any.

use zx_board::{Board, CHUNK, Page};
use zx_model::Hardware;

use super::bytes::Reader;
use crate::problem::Problem;

const DOCK: u8 = 0;
const IS_RAM: u8 = 1;
const HAS_BYTES: u8 = 2;

pub fn read(file: &[u8]) -> Result<Board, Problem> {
    let (mut reader, mut board) = (Reader::new(file), Board::new(Hardware::Ts2068.into()));
    let &[bank, ref kinds @ ..] = reader.take::<9>("the header")?;
    if bank != DOCK {
        return Err(Problem::at(0, format!("it is for bank {bank}, and zxrun has only the cartridge's, which is 0")));
    }
    for (chunk, &kind) in (0..).zip(kinds) {
        if kind > IS_RAM | HAS_BYTES {
            return Err(Problem::at(1 + usize::from(chunk), format!("there is no chunk of kind {kind}")));
        }
        board.set_dock_ram(board.dock_ram() | (kind & IS_RAM) << chunk);
        match kind {
            0 => {}
            IS_RAM => board.fill_page(Page::Dock(chunk), &[0; CHUNK]),
            _ => board.fill_page(Page::Dock(chunk), reader.take(&format!("chunk {chunk}"))?),
        }
    }
    Ok(board)
}

/// A chunk that reads as an empty dock does is left out.
pub fn write(board: &Board) -> Vec<u8> {
    let mut file = vec![DOCK];
    let mut chunks = Vec::new();
    for chunk in 0..8 {
        let bytes = board.page_bytes(Page::Dock(chunk));
        let ram = board.dock_ram() >> chunk & IS_RAM;
        let blank = if ram == IS_RAM { 0 } else { 0xFF };
        let has_bytes = bytes.iter().any(|&byte| byte != blank);
        file.push(if has_bytes { ram | HAS_BYTES } else { ram });
        chunks.extend(bytes.iter().filter(|_| has_bytes));
    }
    [file, chunks].concat()
}
