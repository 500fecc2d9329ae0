use zx_model::Family::{self, Spectrum, Ts2068, Zx81};

use crate::preprocess::MAX_LINES;
use crate::{FileId, Files, Listing, MAX_SIZE, encode_answer, read};

fn listing(family: Family, text: &str) -> Listing {
    read(text.as_bytes(), Some(family)).unwrap()
}

/// The numbers and tokens of a listing that has nothing wrong with it.
fn lines(family: Family, text: &str) -> Vec<(u16, Vec<u8>)> {
    let listing = listing(family, text);
    assert_eq!(listing.diagnostics, [], "{text}");
    listing.lines.into_iter().map(|line| (line.number, line.tokens)).collect()
}

fn tokens(family: Family, text: &str) -> Vec<u8> {
    lines(family, text).pop().unwrap().1
}

fn shown(family: Family, text: &str) -> String {
    listing(family, text).diagnostics[0].render(&Files::new("a.bas", text), false, false)
}

fn refusal(file: &[u8]) -> String {
    read(file, None).unwrap_err().to_string()
}

#[test]
fn spaces_are_stored_only_in_strings_and_remarks() {
    assert_eq!(tokens(Spectrum, " 10 PRINT \"a TO\" ; b c: REM  IF \"x "), b"\xF5\"a TO\";bc:\xEA IF \"x ");
    assert_eq!(tokens(Spectrum, "10\tIF TOTAL<=1THEN PRINT VAL$ a$"), b"\xFATOTAL\xC71\xCB\xF5\xAEa$");
    assert_eq!(tokens(Zx81, "10 PRINT \"a\"\"\";\"\";2**3"), [245, 11, 38, 192, 11, 25, 11, 11, 25, 30, 216, 31]);
    assert_eq!(tokens(Ts2068, "10 ON ERR RESET"), [123, 127]);
}

#[test]
fn escapes() {
    let codes = [200, 144, 164, 92, 92, b'z', 128, 130, 139, 96, 127, b'%', b'P', b'I'];
    assert_eq!(encode_answer(Spectrum, r"\{200}\a\u\\\z\  \' \:'£©%PI").unwrap(), codes);
    assert_eq!(encode_answer(Zx81, r"a%b% \  \' \ .\::£").unwrap(), [38, 167, 128, 0, 1, 135, 128, 12]);
    let error = |family, text| encode_answer(family, text).unwrap_err().to_string();
    assert_eq!(error(Zx81, "£!"), "the ZX81 has no character `!`, at character 2 of the answer");
    assert_eq!(error(Spectrum, r"\{256}"), "a character code is at most 255, at character 1 of the answer");
}

#[test]
fn line_numbers() {
    assert_eq!(lines(Spectrum, "00010 CLS\n9999 CLS\n10"), [(10, vec![251]), (9999, vec![251]), (10, vec![])]);
    assert_eq!(lines(Spectrum, r"\{32}10 \{32}"), [(10, vec![32])]);
    assert_eq!(lines(Zx81, r"1\{0}0 \{0}CLS \{0}"), [(10, vec![251, 0])]);
    for (text, is_error) in [("10000 CLS", true), ("65546 CLS", true), ("1\nCLS", false), ("1\nhi", true)] {
        let listing = listing(Spectrum, text);
        assert_eq!((listing.program().len(), listing.diagnostics[0].is_error()), (0, is_error), "{text}");
    }
}

#[test]
fn a_faulty_line_is_kept() {
    let listing = listing(Spectrum, "# note\r\n\r\n10 a=1\r\n");
    assert_eq!((listing.lines[0].row.number, &listing.lines[0].tokens[..]), (3, &b"a=1"[..]));
}

#[test]
fn loose_spellings() {
    for family in Family::ALL {
        let exact = if family.is_zx81() { "1 GOTO PI\n2 RAND\n3 CONT" } else { "1 GO TO PI\n2 RANDOMIZE\n3 CONTINUE" };
        for text in ["1 goto pi\r2 Rand\r3 cont", "\u{FEFF}1 GO  TO PI\r\n2 RANDOMISE\r\n3 CONTINUE\r\n\x1A"] {
            assert_eq!(lines(family, text), lines(family, exact));
        }
    }
}

#[test]
fn small_letters_are_names_where_keywords_are_capitals() {
    assert_eq!(tokens(Spectrum, "10 GOTO 20\n20 PRINT pi;RAND"), b"\xF5pi;RAND");
    assert_eq!(tokens(Spectrum, "10 cls\n20 PRINT pi"), b"\xF5\xA7");
    assert_eq!(tokens(Spectrum, "10 let ink=1\n20 ink ink"), b"\xD9ink");
}

#[test]
fn play_and_spectrum_are_keywords_only_where_a_statement_begins() {
    assert_eq!(
        tokens(Spectrum, "10 LET PLAY=1: PLAY a$: IF PLAY THEN SPECTRUM"),
        b"\xF1PLAY=1:\xA4a$:\xFAPLAY\xCB\xA3"
    );
    assert_eq!(tokens(Spectrum, "10 let play=1: play a$: print play"), b"\xF1play=1:\xA4a$:\xF5play");
    assert_eq!(tokens(Spectrum, "10 letplay=1:playa$:printplay"), b"\xF1play=1:\xA4a$:\xF5play");
    assert_eq!(tokens(Ts2068, "10 LET PLAY=SPECTRUM"), b"\xF1PLAY=SPECTRUM");
}

#[test]
fn play_begins_a_line_but_not_a_title() {
    assert_eq!(tokens(Spectrum, "10 PLAY a$,\n  b$"), b"\xA4a$,b$");
    let listing = listing(Spectrum, "2 PLAYER GAME\n128 SPECTRUM EDITION\n1 CLS");
    assert_eq!(Vec::from_iter(listing.lines.iter().map(|line| line.number)), [1]);
}

#[test]
fn a_refusal_holds_its_row() {
    let refusal = read(b"10 CLS\n#machine zx99", None).unwrap_err();
    assert_eq!(refusal.row, Some(FileId::MAIN.row(2)));
    assert!(refusal.to_string().starts_with("line 2: no machine is called"));
    assert_eq!(read(b" ", None).unwrap_err().row, None);
}

#[test]
fn encodings() {
    let utf16: Vec<u8> = "\u{FEFF}1 REM £".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [&utf16[..], b"1 REM \xA3"] {
        assert_eq!(read(file, None).unwrap().lines[0].tokens, [234, 96]);
    }
    assert!(shown(Spectrum, "1 REM é").starts_with("warning: the Spectrum has no character `é` (U+00E9)"));
}

#[test]
fn the_machine_is_named_or_inferred() {
    let family = |text: &str, given| read(text.as_bytes(), given).unwrap().family;
    assert_eq!(family("#machine zx81\n10 CLS", Some(Ts2068)), Ts2068);
    for (text, expected) in [
        ("#machine TS2068\n10 FAST", Ts2068),
        ("#machine code follows\n10 CLS", Spectrum),
        ("10 PRINT \"SCROLL 50% OFF\"\n20 REM FAST", Spectrum),
        ("10 PRINT \"Hello\"\n20 GOTO 10", Spectrum),
        ("10 CLS: GOTO 10", Spectrum),
        ("10 PRINT BIN 102", Spectrum),
        ("10 LET LINE=1\n20 PRINT LINE", Zx81),
        ("10 LET FREE=1: LET FAST=2", Spectrum),
        ("10 PRINT \"HELLO\"\n20 GOTO 10", Zx81),
        ("10 PRINT \"%H%I\"", Zx81),
        ("10 PRINT 2**3", Zx81),
        ("10 fast\n20 READ A", Zx81),
        ("10 PRINT FREE", Ts2068),
        ("10 SOUND 7,62: INK 2", Ts2068),
    ] {
        assert_eq!(family(text, None), expected, "{text}");
    }
    assert_eq!(listing(Spectrum, "#speed  max \n1 CLS").speed.as_deref(), Some("max"));
    let declared = listing(Spectrum, "#controls left=o right=p \n1 CLS");
    assert_eq!(declared.controls.as_deref(), Some("left=o right=p"));
}

#[test]
fn unreadable_files() {
    assert_eq!(refusal(b" \n"), "the file is empty");
    assert_eq!(refusal(b"# x"), "the file has only comments, and no lines of BASIC");
    assert_eq!(refusal(b"1 CLS\0"), "this is a binary file, not a listing: byte 0 at offset 5");
    assert_eq!(refusal(&[0xFF; 9]), "this is a binary file, not a listing: most of its bytes are not text");
    assert!(refusal(b"1 CLS\n#machine zx80").starts_with("line 2: no machine is called \"zx80\""));
}

#[test]
fn limits() {
    let mut file = b"1 CLS\n#".to_vec();
    file.resize(MAX_SIZE, b'x');
    assert!(read(&file, None).is_ok());
    file.push(b'x');
    assert_eq!(refusal(&file), "the file is too big: a listing has at most 4 MiB");
    assert_eq!(listing(Zx81, &"1\n".repeat(MAX_LINES)).lines.len(), MAX_LINES);
    assert_eq!(refusal("1\n".repeat(MAX_LINES + 1).as_bytes()), "line 100001: a listing has at most 100000 lines");
}

#[test]
fn a_diagnostic_in_full() {
    let expected = "\
error: a statement must begin with a command
 --> a.bas:2:19
  |
2 | 20 IF A$=\"£\" THEN READ A
  |                   ^
  |
  = hint: the ZX81 has no READ; the Spectrum has (--machine spectrum)";
    assert_eq!(shown(Zx81, "10 CLS\n20 IF A$=\"£\" THEN READ A"), expected);
    assert!(listing(Zx81, "1 A").diagnostics[0].render(&Files::new("a", ""), true, false).starts_with("warning: "));
}

#[test]
fn hints() {
    for (family, line, hint) in [
        (Spectrum, "a$(1)=\"x\"", "an assignment begins with LET"),
        (Spectrum, "IF a THEN 10", "write THEN GO TO 10"),
        (Zx81, "IF A GOTO 10", "write THEN GOTO"),
        (Spectrum, "PRINT 1=<2", "write <= for =<"),
        (Zx81, "CLS: STOP", "the ZX81 takes one statement a line"),
        (Zx81, "PRINT 2^3", "the ZX81 writes powers with **"),
        (Zx81, "PRINT ATTR (1,2)", "the ZX81 has no ATTR; the Spectrum has (--machine spectrum)"),
        (Spectrum, "SOUND 1,2", "the Spectrum has no SOUND; the TS2068 has (--machine ts2068)"),
        (Spectrum, "PRINT MID$(a$,1,2)", "the Spectrum has no MID$: use a slice, as in A$(2 TO 3)"),
        (Spectrum, "cls: pritn 1", "did you mean PRINT?"),
        (Spectrum, "PLAT 1,2", "did you mean PLOT?"),
        (Zx81, "IF PLAY THNE STOP", "did you mean THEN?"),
        (Spectrum, "IF a THNE STOP", "did you mean THEN?"),
        (Spectrum, "PRINTabc$", "put a space after PRINT"),
        (Spectrum, "LET INK=1", "INK is a keyword, so it cannot be a name"),
        (Spectrum, "NEXT", "NEXT names its variable, as in NEXT I"),
        (Spectrum, "DIM a(1),b(1)", "each array needs its own DIM"),
    ] {
        let shown = shown(family, &format!("10 {line}"));
        assert!(shown.ends_with(&format!("hint: {hint}")), "{shown}");
    }
}

#[test]
fn a_huge_line_is_cut_around_the_caret() {
    let shown = shown(Spectrum, &format!("10 PRINT {0}?{0}", "1+".repeat(5000)));
    let rows: Vec<_> = shown.lines().collect();
    assert!(shown.len() < 400 && shown.contains("a.bas:1:10010"), "{shown}");
    assert_eq!(rows[3].find('?'), rows[4].find('^'));
}

#[test]
fn endless_brackets_are_an_error() {
    let shown = shown(Spectrum, &format!("10 PRINT {}1", "(".repeat(10_000)));
    assert!(shown.starts_with("error: brackets are nested more than"), "{shown}");
}

#[test]
fn jumbled_text_never_panics_or_steers_the_terminal() {
    let pieces: Vec<_> = "10 |\n1|PRINT |let |REM|IF a|THEN |go to|\"|\\|\\{|}|%|=|<|(|)|:| |\t|a|k|$|1e|é|K|漢|\u{301}|▚|\x1B[2J|\u{9B}|\u{202E}|READ|#"
        .split('|')
        .collect();
    let mut state = 1u32;
    for round in 0..4000 {
        let mut text = String::from("1 ");
        for _ in 0..round % 12 {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            text += pieces[(state >> 16) as usize % pieces.len()];
        }
        for family in [None, Some(Zx81)] {
            for diagnostic in read(text.as_bytes(), family).unwrap().diagnostics {
                let shown = diagnostic.render(&Files::new("\x1B]0;x\x07", &text), false, false);
                assert!(!shown.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202E}'), "{shown:?}");
            }
        }
    }
}
