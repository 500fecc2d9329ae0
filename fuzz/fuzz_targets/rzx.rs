//! Reads an RZX recording, and plays it with no ROM and on one that is made of the file's bytes.

#![no_main]

use libfuzzer_sys::fuzz_target;
use zx_formats::Format;
use zx_machine::{Limit, Machine, Rom};

const SOME_FRAMES: Limit = Limit { time: 700_000, ..Limit::NONE };

fuzz_target!(|file: &[u8]| {
    let Ok(program) = zx_formats::read_as(file, Format::Rzx) else { return };
    let board = program.state().expect("a recording begins with a state");
    let input = program.input.as_ref().expect("a recording has input");
    let roms = [0x4000, 0x6000, 0x8000].map(|size| Rom::new(&Vec::from_iter(file.iter().copied().cycle().take(size))));
    for rom in roms.iter().flatten().map(Some).chain([None]) {
        if let Ok(mut machine) = Machine::play(board.clone(), input.clone(), rom) {
            machine.allow_stand_ins();
            machine.run_without_saving(SOME_FRAMES);
        }
    }
});
