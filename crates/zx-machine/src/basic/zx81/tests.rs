//! The short cuts must leave the same bytes, and charge the same time, as the general paths.

use rand::prelude::*;
use zx_board::Board;
use zx_model::{Family, Hardware};

use super::print::OutputZx81;
use super::rows::{full_row_start, row_length, row_start};
use crate::basic::meter::Meter;
use crate::memory::codes_zx81::NEWLINE;
use crate::memory::{Layout, Text, sv81};

const D_FILE: u16 = 0x4200;

/// A computer with text on both sides of a display file, some of whose rows may be short or have been POKEd.
fn scrambled_board(random: &mut StdRng) -> Board {
    let mut board = Board::new(Hardware::Zx81.into());
    let code = |random: &mut StdRng| random.random::<u8>() & if random.random_ratio(1, 20) { 0xFF } else { 0x83 };
    for at in sv81::PROGRAM..0x4800 {
        board.memory.set(at, code(random));
    }
    let mut file = vec![NEWLINE];
    let short_rows = random.random_range(0..3) * 5;
    for _ in 0..24 {
        let length = if random.random_ratio(short_rows, 10) { random.random_range(0..=32) } else { 32 };
        file.extend(std::iter::repeat_n(1, length).chain([NEWLINE]));
    }
    for _ in 0..random.random_range(0..3) {
        *file.choose_mut(random).unwrap() = *[0, NEWLINE].choose(random).unwrap();
    }
    let vars = D_FILE + file.len() as u16;
    board.memory.write(D_FILE, &file);
    board.memory.set(sv81::DF_SZ, 2);
    for (pointer, address) in [(sv81::D_FILE, D_FILE), (sv81::VARS, vars), (sv81::STKEND, 0x4700)] {
        board.memory.set_word(pointer, address);
    }
    board
}

fn output<'a>(board: &'a mut Board, meter: &'a mut Meter) -> OutputZx81<'a> {
    OutputZx81 { layout: Layout::of(Family::Zx81), memory: &mut board.memory, meter, paper: &mut board.paper }
}

#[test]
fn rows_are_found_as_byte_by_byte() {
    let random = &mut StdRng::seed_from_u64(1);
    for _ in 0..100 {
        let memory = scrambled_board(random).memory;
        let vars = memory.word(sv81::VARS);
        for row in 0..27 {
            let mut newlines = (0..vars).rev().filter(|&at| memory.byte(at) == NEWLINE);
            let start = newlines.nth(row.into()).map_or(0, |at| at + 1);
            let length = (start..start + 35).take_while(|&at| memory.byte(at) != NEWLINE).count() as u16;
            assert_eq!((row_start(&memory, vars, row), row_length(&memory, start, 35)), (start, length));
            assert!(full_row_start(&memory, vars, row).is_none_or(|full| full == start && length >= 32));
        }
    }
}

#[test]
fn runs_print_as_single_codes_do() {
    let random = &mut StdRng::seed_from_u64(2);
    for _ in 0..1500 {
        let mut board = scrambled_board(random);
        let mut meter = Meter::new(Family::Zx81, 1);
        meter.stack_top = random.random_range(0x4750..0x4800);
        output(&mut board, &mut meter).print_at(random.random_range(0..22), random.random_range(0..32)).unwrap();
        let text = Text { start: random.random_range(0x4100..0x4780), length: random.random_range(0..80) };
        let mut other_board = board.clone();
        let mut other_meter = meter.clone();
        let mut general = output(&mut other_board, &mut other_meter);
        general.memory.set_word(sv81::X_PTR, text.start);
        let outcome = (0..text.length).try_for_each(|_| general.print_next_code());
        if outcome.is_ok() {
            general.memory.set(sv81::X_PTR + 1, 0xC0);
        }
        assert_eq!((output(&mut board, &mut meter).print_text(text), meter.work), (outcome, other_meter.work));
        assert!(board.memory.all() == other_board.memory.all());
    }
}
