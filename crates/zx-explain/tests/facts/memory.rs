//! Addresses, ports and user-defined graphics.

use zx_explain::Explanation;
use zx_formats::Program;
use zx_model::Family;

use crate::{explain, explain_on, program};

/// The name and the meaning of the last access.
fn last_place(it: &Explanation) -> String {
    let access = it.accesses.last().unwrap();
    Vec::from_iter(access.name.iter().chain(&access.meaning).cloned()).join(": ")
}

#[test]
fn each_kind_of_address_is_named() {
    for (listing, start) in [
        ("10 POKE 23609,50", "PIP: "),
        ("10 PRINT PEEK VAL \"23673\"", "FRAMES+1: "),
        ("10 RANDOMIZE USR 3582", "CL_SC_ALL: "),
        ("10 REM abc\n20 RANDOMIZE USR 23760", "In the REM at line 10"),
        ("10 INPUT n: POKE 22560+(n-40),7", "The screen's colours, counted from 22560"),
        ("10 INPUT n: LET a=22528+n: POKE a,7", "The screen's colours, perhaps"),
        ("10 FOR i=0 TO 767: POKE 22528+i,7: NEXT i", "From 22528 to 23295. The screen's colours"),
        ("10 FOR a=40000 TO 40009: POKE a,0: NEXT a\n20 PRINT USR 40003", "Among the bytes that line 10 POKEs"),
        ("10 CLEAR 39999\n20 PRINT USR 40000", "Above the RAMTOP that line 10 sets"),
        ("10 INPUT a\n20 LET a=USR \"a\"\n30 POKE a+1,0", "The user-defined graphics"),
        ("10 PRINT IN 64510", "The keys q, w, e, r, t"),
        ("10 PRINT IN 31", "A Kempston joystick"),
    ] {
        let place = last_place(&explain(listing));
        assert!(place.starts_with(start), "{listing}: {place}");
    }
    assert_eq!(last_place(&explain("10 CLEAR 39999\n20 PRINT USR 39999")), "");
}

#[test]
fn an_address_means_what_it_does_on_that_machine() {
    assert!(last_place(&explain_on(Family::Zx81, "10 POKE 16418,0")).starts_with("DF_SZ: "));
    assert_eq!(last_place(&explain("10 POKE 16418,0")), "The screen's pixels");
    assert_eq!(last_place(&explain_on(Family::Ts2068, "10 OUT 255,6")), "The display's mode");
}

#[test]
fn a_block_belongs_to_the_program_before_it() {
    let mut tape = program(Family::Spectrum, "10 LOAD \"\" CODE : RANDOMIZE USR 40000");
    tape.append(Program::of_code(b"mine", 40000, &[201]));
    tape.append(Program::of_lines(b"other", &[], &[], None));
    tape.append(Program::of_code(b"theirs", 40000, &[201]));
    assert_eq!(last_place(&zx_explain::explain(&tape, None, None)), "In the code \"mine\"");
}

#[test]
fn constant_pokes_give_a_graphic() {
    let pokes = String::from_iter((0..8).map(|row| format!("{} POKE USR \"b\"+{row},{}\n", row + 1, 1 << row)));
    let it = explain(&(pokes + "20 PRINT \"\\b\""));
    let graphics = Vec::from_iter(it.graphics.iter().map(|it| (it.letter, it.rows, it.used.clone())));
    assert_eq!(graphics, [('B', [1, 2, 4, 8, 16, 32, 64, 128], vec![20])]);
    assert!(it.to_text().contains("│      ▄▀│\n  │    ▄▀  │"), "{}", it.to_text());
}

#[test]
fn a_hidden_number_counts_and_its_digits_do_not() {
    let lines = b"\0\x0a\x0a\0\xf9\xc00\x0e\0\0\x40\x9c\0\x0d";
    let it = zx_explain::explain(&Program::of_lines(b"a", lines, &[], None), None, None);
    assert_eq!(it.accesses[0].address, Some(40000));
    assert!(it.idioms.iter().any(|it| it.code == "false-digits" && it.meaning.contains("40000")));
}
