//! Reads a file in every format of snapshot, and as a ROM. Writes what that gives out again, and runs it.

#![no_main]

use libfuzzer_sys::fuzz_target;
use zx_formats::{Format, Program};
use zx_machine::{Limit, Machine, Rom};

const A_FEW_FRAMES: Limit = Limit { steps: 50, time: 200_000, ..Limit::NONE };

fuzz_target!(|file: &[u8]| {
    zx_formats::identify("a.z80", file);
    for format in [Format::Sna, Format::Z80, Format::Szx, Format::Z81, Format::Dck] {
        let Ok(program) = zx_formats::read_as(file, format) else { continue };
        let board = program.board().expect("a snapshot holds a board").clone();
        let mut machine = Machine::resume(board, None).expect("there is no ROM to misfit");
        machine.run(A_FEW_FRAMES);
        let best = Format::best_snapshot(machine.computer().hardware);
        let again = zx_formats::write(&Program::of_state(machine.board_to_resume().0), best)
            .expect("the format holds the computer");
        zx_formats::read_as(&again.bytes, best).expect("what is written can be read");
    }
    if let Ok(rom) = Rom::new(&file[..file.len() / 0x2000 * 0x2000]) {
        let board = zx_board::Board::new(rom.hardware().into());
        let _ = Machine::resume(board, Some(&rom)).map(|mut machine| machine.run(A_FEW_FRAMES));
    }
});
