//! Reads a file as a tape, lists its programs, writes it out again and runs it.

#![no_main]

use std::hint::black_box;

use libfuzzer_sys::fuzz_target;
use zx_formats::{Format, Program};

/// A small file can unzip or loop into thousands of tapes and programs, which would only slow the search.
const MOST_TRIED: usize = 4;

fuzz_target!(|file: &[u8]| {
    if zx_formats::identify("", file) != Format::Zip {
        return open(file);
    }
    for member in zx_formats::unzip(file).unwrap_or_default().into_iter().take(MOST_TRIED) {
        open(&member.content.unwrap_or_default());
    }
});

fn open(file: &[u8]) {
    let format = zx_formats::identify("", file);
    if !format.is_tape() {
        return;
    }
    let tape = zx_formats::read_as(file, format).expect("a tape is always read");
    for problem in &tape.problems {
        assert!(!problem.to_string().contains(char::is_control));
    }
    for (index, basic) in tape.basics().take(MOST_TRIED) {
        black_box(tape.text_of(&tape.parts()[index]));
        black_box(zx_listing::describe_variables(tape.family, &basic.variables));
    }
    check_rewriting(&tape);

    let mut machine = zxrun_fuzz::machine(tape.family);
    if let Some(picture) = tape.picture() {
        machine.show_picture(picture);
    } else {
        machine.deck_mut().extend(tape.recordings());
        machine.start_tape(None);
    }
    zxrun_fuzz::run(machine);
}

fn check_rewriting(tape: &Program) {
    let file = zx_formats::write(tape, Format::Tzx).expect("a .tzx holds any tape").bytes;
    // What is written as a signal may be heard as other blocks.
    if tape.problems.is_empty() && !tape.needs_own_loader() && file.len() <= zx_formats::MAX_SIZE {
        let again = zx_formats::read_as(&file, Format::Tzx).expect("a tape is always read");
        assert!(again.blocks().map(|block| block.bytes).eq(tape.blocks().map(|block| block.bytes)));
    }
}
