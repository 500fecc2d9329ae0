//! What a listing gives the assembler, and what it learns.

use zx_asm::{Unit, assemble};
use zx_listing::FileId;
use zx_model::Family;

use crate::support::{assemble_at, loader, rows};

fn given(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
    pairs.iter().map(|&(name, text)| (name.into(), text.into())).collect()
}

#[test]
fn units_share_symbols_and_macros_but_each_has_its_own_addresses() {
    let first = rows("far macro | jp two | endm | one: far | end one | nop");
    let text = first.clone() + &rows("org 500 | two: far | org 400 | db @LIVES, SIZE");
    let mut loader = loader(&text, &[]);
    let units =
        [0..first.len(), first.len()..text.len()].map(|range| Unit { text: FileId::MAIN.span(range), origin: 100 });
    let given = given(&[("LIVES", "SIZE-1"), ("SIZE", "(two-one)/100"), ("two", "9"), ("NAME", "\"Rocks\"")]);
    let assembly = assemble(Family::Spectrum, &units, &given, &mut loader);
    assert_eq!(assembly.diagnostics, []);
    let [one, two] = &assembly.sections[..] else { panic!() };
    assert_eq!((one.binary(), one.is_fixed, one.entry), (Some((100, vec![0xC3, 0xF4, 1])), false, Some(100)));
    let segments = Vec::from_iter(two.segments.iter().map(|segment| (segment.address, &segment.bytes[..])));
    assert_eq!((segments, two.is_fixed), (vec![(500, &[0xC3, 0xF4, 1][..]), (400, &[3, 4])], true));
    assert_eq!(assembly.evaluate("two+LIVES"), Ok(503));
}

#[test]
fn given_names_are_worked_out_with_no_units() {
    let mut names = given(&[("A0", "-1"), ("LOOP", "LOOP+1"), ("BAD", "RND*2")]);
    names.extend((1..=5000).map(|at| (format!("A{at}"), format!("A{0}+A{0}-A{0}+1", at - 1))));
    let assembly = assemble(Family::Zx81, &[], &names, &mut loader("", &[]));
    assert_eq!([assembly.evaluate("A5000"), assembly.evaluate("@A0")], [Ok(4999), Ok(-1)]);
    let fault = |text| assembly.evaluate(text).unwrap_err();
    assert_eq!(fault("BAD"), "`BAD` stands for `RND*2`, which has no value: `RND` is not defined");
    assert_eq!(fault("LOOP"), "`LOOP` stands for `LOOP+1`, which has no value: it depends on itself");
    assert_eq!(fault("$"), "`$` has a value only in the assembler's source");
}

#[test]
fn symbols_statements_and_references_have_their_places() {
    let source =
        rows("N equ -2 | wait macro | djnz $ | endm | ^go: wait | ^.x: ds 20,N ; gap | ^_y ld hl,de | jr go.x+_y-_y");
    let mut loader = loader(&source, &[]);
    let assembly = assemble_at(Family::Spectrum, 100, &mut loader);
    let files = loader.files();
    let symbols =
        Vec::from_iter(assembly.symbols.iter().map(|own| (&own.name[..], own.value, &files[own.span], own.is_label)));
    assert_eq!(
        symbols,
        [("N", -2, "N", false), ("go", 100, "go", true), ("go.x", 102, ".x", true), ("_y", 122, "_y", true)]
    );
    let statements = assembly.statements.iter().map(|own| {
        (&files[own.span], own.call.map(|call| &files[call]), own.address, own.bytes.len(), own.length, own.t_states)
    });
    let wanted = [
        ("djnz $", Some("wait"), 100, 2, 2, Some((8, 13))),
        ("ds 20,N", None, 102, 16, 20, None),
        ("ld hl,de", None, 122, 2, 2, Some((8, 8))),
    ];
    assert_eq!(Vec::from_iter(statements.take(3)), wanted);
    let references = Vec::from_iter(assembly.references.iter().map(|&(span, index)| (&files[span], index)));
    assert_eq!(references, [("N", 0), ("go.x", 2), ("_y", 3), ("_y", 3)]);
}
