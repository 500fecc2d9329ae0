//! Symbols for code that was built elsewhere.

use crate::support::{Folder, installed};
use crate::tools::debugging::check;

const SOURCE: &str =
    "LIVES equ 3\n org 40000\nstart: ld a,LIVES\n call store\n ret\nstore: ld (count),a\n ret\ncount: db 0\n";
const BYTES: [u8; 11] = [62, 3, 205, 70, 156, 201, 50, 74, 156, 201, 0];

fn folder() -> Folder {
    let folder = Folder::with_listing("#code \"a.bin\" at 40000\n10 RANDOMIZE USR 40000\n");
    folder.write("a.bin", BYTES);
    folder.write("a.asm", SOURCE);
    folder
}

#[track_caller]
fn check_labels(folder: &Folder, file: &str) {
    let script = [
        ("break store", "Breakpoint 1 at $9C46 (40006) store"),
        ("continue", "LD ($9C4A),A  ; count"),
        ("stack", "#1 $9C42 start+2"),
        ("print A=LIVES", "\n1\n"),
        ("disassemble start 2", "start:\n   $9C40"),
    ];
    check(folder, &["a.bas", "--symbols", file], &script);
}

#[test]
fn pasmos_own_file_is_read() {
    let folder = folder();
    if installed(&["pasmo"]) {
        folder.shell("pasmo a.asm own.bin a.sym");
        assert_eq!(folder.read("own.bin"), BYTES);
        check_labels(&folder, "a.sym");
    }
}

#[test]
fn sjasmplus_and_z88dk_give_labels_however_their_files_are_saved() {
    let symbols = [("LIVES", 3), ("start", 40000), ("store", 40006), ("count", 40010)];
    let forms: [fn(&str, u32) -> String; 3] = [
        |name, value| format!("{name}: EQU 0x{value:08X}\r\n"),
        |name, value| {
            format!(
                "{name:31} = ${value:04X} ; {}, public, , a, code, a.asm:1\n",
                if value > 3 { "addr" } else { "const" }
            )
        },
        |name, value| format!("{name}\t\t= {value:04X}, G: A\n"),
    ];
    for form in forms {
        let folder = folder();
        folder
            .write("a.map", "\u{FEFF}".to_owned() + &String::from_iter(symbols.map(|(name, value)| form(name, value))));
        check_labels(&folder, "a.map");
    }
}

#[test]
fn their_rows_are_stepped_by() {
    let rows = [(3, 40000), (4, 40002), (5, 40005), (6, 40006), (7, 40009)];
    let sld = "|SLD.data.version|1\na.asm|3||0|2|40000|F|start\n".to_owned()
        + &String::from_iter(rows.map(|(row, at)| format!("a.asm|{row}||0|2|{at}|T|\n")));
    let map = "start = $9C40 ; addr, local, , a, , a.asm:3\n".to_owned()
        + &String::from_iter(
            rows.map(|(row, at)| format!("__ASM_LINE_{row}_a_2easm = ${at:04X} ; addr, local, , a, , a.asm:{row}\n")),
        );
    for text in [sld, map] {
        let folder = folder();
        folder.write("symbols", text);
        let script = [
            ("step 2", "call store  (a.asm:4)"),
            ("break a.asm:7", "at $9C49"),
            ("next", "Breakpoint 1"),
            ("back", "(a.asm:6)"),
        ];
        check(&folder, &["a.bas", "--symbols=symbols"], &script);
    }
}

#[test]
fn another_kind_of_file_is_refused() {
    let folder = folder();
    folder.write("empty", "");
    for (file, cause) in [("a.asm", "a.asm: row 2 is not a symbol"), ("empty", "no symbols"), ("none", "none is not")] {
        folder.zxrun(&["a.bas", "--headless", "--symbols", file]).assert_refused(&["--symbols", cause]);
    }
}
