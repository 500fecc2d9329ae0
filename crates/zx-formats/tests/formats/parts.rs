use zx_board::signal::{Recording, Segment};
use zx_formats::{Content, write};

use super::*;

fn kinds(program: &Program) -> Vec<&'static str> {
    let kind = |content: &Content| match content {
        Content::Basic(_) => "basic",
        Content::Code(_) => "code",
        Content::Screen(_) => "screen",
        Content::Array(_) => "array",
        Content::Placed(_) => "placed",
        Content::Block => "block",
        Content::Signal => "signal",
        Content::State(_) => "state",
        Content::Cartridge(_) => "cartridge",
    };
    program.parts().iter().map(|part| kind(&part.content)).collect()
}

/// BASIC, a screen, code, an array, a block with no header, and a signal for a loader of the game's own.
fn game() -> Program {
    let array = [framed(0, b"\x01scores    \x08\0\0\x81\0\x80"), framed(0xFF, &[1, 1, 0, 0, 0, 7, 0, 0])];
    let mut game = sample();
    game.append(Program::of_code(b"title", 16384, &[0x55; 6912]));
    game.append(Program::of_code(b"font", 40000, &[1; 768]));
    game.append(open(&tap(&[&array[0], &array[1], &framed(0xFF, b"level")])));
    let leader = Segment::Tone { length: 1000, count: 2000 };
    let signal = Recording::of_signal(vec![leader, Segment::Pulses((0..3000).map(|at| 300 + at % 7 * 100).collect())]);
    game.append(Program::of_recordings(Family::Spectrum, vec![signal.into()]));
    game
}

#[test]
fn a_tape_is_read_as_its_parts_in_order() {
    let read = open(&game().to(Format::Tzx));
    assert_eq!(kinds(&read), ["basic", "screen", "code", "array", "block", "signal"]);
    assert_eq!(contents(&read), contents(&game()));
}

#[test]
fn a_header_with_no_data_is_a_block_of_its_own() {
    let blocks = sample();
    let [header, data] = contents(&blocks)[..] else { panic!("not two blocks") };
    assert_eq!(kinds(&open(&tap(&[header, header, data, data]))), ["block", "basic", "block"]);
}

#[test]
fn a_writer_names_every_part_that_it_cannot_hold() {
    let losses = |format| write(&game(), format).unwrap().losses.concat();
    let parts = "the screen \"title\", the code \"font\" at 40000, the array \"scores\", a block of 5 bytes, a signal";
    assert!(losses(Format::Listing).starts_with(parts), "{}", losses(Format::Listing));
    assert!(losses(Format::Tap).starts_with("the signal"));
    assert_eq!(losses(Format::Tzx), "");
    assert!(write(&sample(), Format::Listing).unwrap().losses.is_empty());
}

#[test]
fn a_listing_is_a_program_that_is_not_yet_on_tape() {
    let program = zx_formats::read("demo.bas", b"#machine spectrum\n10 CLS\n", &Default::default()).unwrap();
    let basic = program.basic().unwrap();
    assert_eq!((&basic.name[..], &basic.lines[..]), ("demo", SPECTRUM_LINE));
    assert_eq!(refusal(&program, Format::Tap), "this program cannot be written as a .tap");
}

#[test]
fn an_excerpt_of_an_excerpt_keeps_its_stretch_of_the_tzx() {
    let file = sample().to(Format::Tzx);
    let (preamble, entries) = file.split_at(10);
    let [first, second] = [b"\x30\x01a", b"\x30\x01b"];
    let three = open(&[preamble, entries, entries, first, entries, second].concat());
    assert_eq!(three.excerpt(1..3).excerpt(0..1).to(Format::Tzx), [preamble, entries, first].concat());
}
