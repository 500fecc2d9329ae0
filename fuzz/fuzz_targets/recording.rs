//! Reads a file as a recording or as a .csw, .pzx or .tzx, and writes a part of its signal as a .tzx.

#![no_main]

use libfuzzer_sys::fuzz_target;
use zx_formats::{Format, identify, read_as, write};

fuzz_target!(|file: &[u8]| {
    let format = match identify("a.mp3", file) {
        sound if sound.is_sound() => sound,
        pulses @ (Format::Csw | Format::Pzx) => pulses,
        _ => Format::Tzx,
    };
    let tape = read_as(file, format).expect("a tape is always read");
    assert!(tape.problems.iter().all(|problem| !problem.to_string().contains(char::is_control)));
    tape.needs_own_loader();
    let excerpt = write(&tape.excerpt(1..2), Format::Tzx).expect("a .tzx holds any tape");
    read_as(&excerpt.bytes, Format::Tzx).expect("a tape is always read");
});
