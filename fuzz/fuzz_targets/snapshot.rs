//! Reads a file in every format of snapshot, and as a ROM. Writes what that gives out again, and runs it.

#![no_main]

use libfuzzer_sys::fuzz_target;
use zx_machine::{Limit, Machine, Rom};
use zx_model::Family;
use zx_snapshot::Format;

const A_FEW_FRAMES: Limit = Limit { steps: 50, time: 200_000 };

fuzz_target!(|file: &[u8]| {
    zx_snapshot::identify(file);
    for format in [Format::Sna, Format::Z80, Format::Szx, Format::Z81, Format::Dck] {
        let Ok(board) = zx_snapshot::read(file, format) else { continue };
        let mut machine = Machine::resume(board, None).expect("there is no ROM to misfit");
        machine.run(A_FEW_FRAMES);
        let best = Format::best_for(machine.computer().hardware);
        let again = zx_snapshot::write(&machine.board_to_resume().0, best).expect("the format holds the computer");
        zx_snapshot::read(&again, best).expect("what is written can be read");
    }
    if let Ok(rom) = Rom::new(&file[..file.len() / 0x2000 * 0x2000]) {
        let board = zx_board::Board::new(rom.hardware().into());
        let _ = Machine::resume(board, Some(&rom)).map(|mut machine| machine.run(A_FEW_FRAMES));
    }
});
