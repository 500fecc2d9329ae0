//! Reads a file as a tape, lists its programs, writes it out again and runs it.

#![no_main]

use std::hint::black_box;

use libfuzzer_sys::fuzz_target;
use zx_listing::Stored;
use zx_model::Family;
use zx_tape::{Format, Program, Tape};

/// A small file can unzip or loop into thousands of tapes and programs, which would only slow the search.
const MOST_TRIED: usize = 4;

fuzz_target!(|file: &[u8]| {
    if zx_tape::identify(file) != Some(Format::Zip) {
        return open(file);
    }
    for member in zx_tape::unzip(file).unwrap_or_default().into_iter().take(MOST_TRIED) {
        open(&member.content.unwrap_or_default());
    }
});

fn open(file: &[u8]) {
    let Some(format) = zx_tape::identify(file) else { return };
    let tape = zx_tape::read(file, format);
    for problem in &tape.problems {
        assert!(!problem.to_string().contains(char::is_control));
    }
    let programs = tape.programs();
    let family = match programs.first() {
        _ if tape.is_zx81 => Family::Zx81,
        Some(first) if zx_listing::uses_timex_keywords(first.program) => Family::Ts2068,
        _ => Family::Spectrum,
    };
    for &Program { program, variables, auto_start, .. } in programs.iter().take(MOST_TRIED) {
        black_box(zx_listing::write(&Stored { family, program, variables, auto_start }));
        black_box(zx_listing::describe_variables(family, variables));
    }
    check_rewriting(&tape);

    let mut machine = zxrun_fuzz::machine(family);
    if let Some(picture) = tape.picture() {
        machine.show_picture(picture);
    } else {
        machine.extend_tape(tape.recordings());
        machine.start_tape(None);
    }
    zxrun_fuzz::run(machine);
}

fn check_rewriting(tape: &Tape) {
    let file = tape.to_tzx();
    // What is written as a signal may be heard as other blocks.
    if tape.problems.is_empty() && !tape.needs_own_loader() && file.len() <= zx_tape::MAX_SIZE {
        let again = zx_tape::read(&file, Format::Tzx);
        assert!(again.blocks().map(|block| block.bytes).eq(tape.blocks().map(|block| block.bytes)));
    }
}
