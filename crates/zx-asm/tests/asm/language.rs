//! What the assembler makes of each way of writing.

use zx_model::Family;

use crate::support::{assemble_at, binary, bytes, loader, pasmo, rows};

/// Each case's source, and its bytes in hex.
fn cases(file: &str) -> impl Iterator<Item = (String, &str)> {
    let cases = file.lines().filter(|case| !case.is_empty() && !case.starts_with('#'));
    cases.map(|case| case.rsplit_once(" => ").unwrap()).map(|(source, wanted)| (rows(source), wanted))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn pasmos_sources_give_its_bytes() {
    for (source, wanted) in cases(include_str!("pasmo.txt")) {
        assert_eq!(hex(&bytes(&source)), wanted, "{source}");
        assert!(pasmo(&source).is_none_or(|theirs| hex(&theirs) == wanted), "{source}");
    }
}

#[test]
fn other_assemblers_spellings_are_taken() {
    for (source, wanted) in cases(include_str!("sjasmplus.txt")).chain(cases(include_str!("tasm.txt"))) {
        assert_eq!(hex(&bytes(&source)), wanted, "{source}");
    }
}

/// pasmo has only two passes, and so it stores the value that it would have if `font` were 0.
#[test]
fn a_name_may_depend_on_names_further_down() {
    assert_eq!(bytes(&rows("dw base | ds gap | base equ font-1 | gap equ 1 | font:")), [2, 0, 0]);
}

#[test]
fn rows_may_end_in_any_way() {
    for end in ["\n", "\r\n", "\r"] {
        assert_eq!(bytes(&["x:\tld a,1 ; one", "", "\u{A0}jr x"].join(end)), [0x3E, 1, 0x18, 0xFC]);
    }
}

#[test]
fn text_is_stored_in_the_computers_own_characters() {
    let source = r#" zxtext "A%B\"\:: 1",$76: .dbzx 'z'"#;
    for (family, wanted) in [
        (Family::Zx81, &[38, 167, 11, 128, 0, 29, 0x76, 63][..]),
        (Family::Spectrum, &[b'A', b'%', b'B', b'"', 143, b' ', b'1', 0x76, b'z']),
    ] {
        let mut loader = loader(source, &[]);
        assert_eq!(binary(&assemble_at(family, 0, &mut loader), &loader), wanted);
    }
}

#[test]
fn files_are_named_with_quotes_or_without() {
    let source = rows(r#"include lib\a.asm ; a | ^#include "lib/a.asm" | incbin 'b.bin',1,2 | incbin b.bin,-1"#);
    let files: [(&str, &[u8]); 2] =
        [("lib/a.asm", b"N equ 7\n db N\n incbin ../b.bin,,1\n incbin b.bin,2,1"), ("b.bin", &[1, 2, 3, 4])];
    let mut loader = loader(&source, &files);
    assert_eq!(binary(&assemble_at(Family::Spectrum, 0, &mut loader), &loader), [7, 1, 3, 7, 1, 3, 2, 3, 4]);
}
