//! Reading and writing files without the command, for tests that make or examine their own.

use zx_board::Board;
use zx_formats::{Format, Program};

pub fn file_of(program: &Program, format: Format) -> Vec<u8> {
    zx_formats::write(program, format).unwrap().bytes
}

pub fn snapshot_of(board: &Board, format: Format) -> Vec<u8> {
    file_of(&Program::of_state(board.clone()), format)
}

pub fn board_in(snapshot: &[u8], format: Format) -> Board {
    zx_formats::read_as(snapshot, format).unwrap().state().unwrap().clone()
}
