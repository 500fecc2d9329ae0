//! The ways in which people and their tools write listings. Most tests compare one with its plainly written twin.

use zx_listing::{Dialect, Listing, ReadOptions, read};
use zx_model::Family::{self, Spectrum, Zx81};

fn clean(family: Family, text: &str) -> Listing {
    let listing = read(text.as_bytes(), Some(family)).unwrap();
    assert_eq!(listing.diagnostics, [], "{text}");
    listing
}

fn assert_twins(family: Family, pairs: &[(&str, &str)]) {
    for (written, plain) in pairs {
        let plain = clean(family, &format!("#dialect zxrun\n{plain}"));
        assert_eq!(clean(family, written).program(), plain.program(), "{written}");
    }
}

fn messages(family: Option<Family>, text: &str) -> String {
    match read(
        text.as_bytes(),
        ReadOptions { family, file_name: Some("a".into()), dialect: None, ..ReadOptions::default() },
    ) {
        Ok(listing) => listing.diagnostics.iter().map(|found| found.render(listing.files(), false, false)).collect(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn the_program_is_stored_as_if_typed() {
    let listing = clean(Spectrum, "30 CLS\n20 STOP\n10 RUN 7\n20 NEW\n30");
    assert_eq!(listing.program(), [0, 10, 9, 0, 247, b'7', 14, 0, 0, 7, 0, 0, 13, 0, 20, 2, 0, 230, 13]);
    assert!(listing.is_typable());
    assert!(!clean(Spectrum, "0 REM mine").is_typable());
}

#[test]
fn exact_forms() {
    let stored = |text| clean(Spectrum, text).program()[5..].to_vec();
    assert_eq!(stored(r"1 RUN 0\{NUMBER 258}"), [b'0', 14, 0, 0, 2, 1, 0, 13]);
    assert_eq!(stored(r"1 RUN 0\{NUMBER -1}"), [b'0', 14, 0, 255, 255, 255, 0, 13]);
    assert_eq!(stored(r"1 RUN 0\{NUMBER $91257F0000}"), [b'0', 14, 0x91, 0x25, 0x7F, 0, 0, 13]);
    assert_eq!(stored(r"1 RUN 0\{NUMBER none}"), [b'0', 13]);
    let listing = clean(Zx81, "#exact\n#autostart 5\n#variables 4600 00\n16383 \\{0}CLS\n#bytes ABCD\n2\n2");
    assert_eq!(listing.program(), [63, 255, 3, 0, 0, 251, 118, 0xAB, 0xCD, 0, 2, 1, 0, 118, 0, 2, 1, 0, 118]);
    assert_eq!((listing.auto_start, listing.is_typable(), listing.variables), (Some(5), false, vec![0x46, 0, 0]));
    assert_eq!(messages(None, "#exact\n#bytes ABC"), "line 2: #bytes takes pairs of hex digits");
    assert!(messages(Some(Spectrum), "#dialect zxrun\n1 cls").starts_with("error"));
    assert!(messages(None, "#dialect gw\n1 CLS").starts_with("line 1: no dialect is called \"gw\""));
}

#[test]
fn spectrum_escapes() {
    assert_twins(
        Spectrum,
        &[
            (r"1 REM \*\@\`\#065\_B\{0x14}", r"1 REM ©@£A\b\{20}"),
            (r"1 REM \{i2vi}\{AT 1,2}\{t5}", r"1 REM \{16}\{2}\{20}\{1}\{22}\{1}\{2}\{23}\{5}\{0}"),
            ("1 REM {INK 2}{A}{-1}{+8}{(C)}{41}{x y}", r"1 REM \{16}\{2}\a\{129}\{143}©A{x y}"),
        ],
    );
    assert!(messages(None, "1 PRINT \"{A}\"").contains("--dialect bas2tap"));
}

#[test]
fn zx81_escapes() {
    assert_twins(
        Zx81,
        &[
            (r#"1 PRINT "\##\,,\~~\@@\;;\!!%a#%#\"b""#, r#"1 PRINT "▒🮏🮎🮐🮑🮒%A£%£""B""#),
            (r#"1 print "\!:\|'aB\7\\\@`\"""#, r#"1 PRINT "▒🮒%AB%7£%£""%"""#),
            (r"1 REM \3E\c9[HEX:01,FF][118][PRINT][HI]", r"1 REM \{62}\{201}\{1}\{255}\{118}\{245}%H%I"),
            ("' about\n1 CLS\t' wipe", "1 CLS"),
        ],
    );
    assert!(messages(None, r#"1 PRINT "a\!:%B""#).contains("--dialect zmakebas"));
    let options =
        ReadOptions { family: Some(Zx81), dialect: Some(Dialect::Zmakebas), file_name: None, ..ReadOptions::default() };
    assert_eq!(read(b"1 REM a", options).unwrap().lines[0].tokens, [234, 166]);
}

#[test]
fn lines_that_span_rows() {
    assert_twins(
        Spectrum,
        &[
            ("1 CLS:\\\n  DATA 1,\\\n  2\n2 REM \\\n3 REM \\\\", "1 CLS:DATA 1,2\n2 REM \\\\\n3 REM \\\\"),
            ("1 IF a\n   THEN CLS:\n   STOP", "1 IF a THEN CLS:STOP"),
            (
                "   1 PRINT \"one two three four a\n five\": LET total=1234: GO TO 10\n00\n   2 STOP",
                "1 PRINT \"one two three four a five\":LET total=1234:GO TO 1000\n2 STOP",
            ),
        ],
    );
    assert!(messages(Some(Spectrum), "1 CLS:\\\n  PRINT )").contains("a:2:9"));
}

#[test]
fn labels() {
    assert_twins(
        Spectrum,
        &[
            ("@top:\ncls\n@b: go to @end\nrun val \"@b\"\n@end:", "10 CLS\n12 GO TO 16\n14 RUN VAL \"12\""),
            ("GO SUB @s\n900+5\n@s: CLS\nRETURN", "10 GO SUB 900\n900 CLS\n905 RETURN"),
            ("CLS\nSTOP", "10 CLS\n12 STOP"),
        ],
    );
    assert_twins(Zx81, &[("CLS\n@code: REM\nRAND USR &code", "10 CLS\n12 REM\n14 RAND USR 16515")]);
    assert!(messages(None, "@a: GO TO @b").contains("no line has this label"));
    assert_eq!(messages(None, "@a: CLS\n@a: CLS"), "line 2: the label @a is defined twice");
}

#[test]
fn headers_with_variables() {
    let listing = clean(
        Spectrum,
        "Check 0A1B2C3D\nAuto 10\nVar ab: Num = 2\nVar f: NumFOR = 1, 2, 3, 10, 2\nVar s$: Str = \"\\a\"\n\
         Var n: NumArray(1) = 4\nVar t$: StrArray(1, 2) = \"hi\"\n10 CLS",
    );
    let expected: [&[u8]; 5] = [
        &[0xA1, 0xE2, 0, 0, 2, 0, 0],
        &[0xE6, 0, 0, 1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 3, 0, 0, 10, 0, 2],
        &[0x53, 1, 0, 144],
        &[0x8E, 8, 0, 1, 1, 0, 0, 0, 4, 0, 0],
        &[0xD4, 7, 0, 2, 1, 0, 2, 0, b'h', b'i'],
    ];
    assert_eq!((listing.auto_start, listing.variables), (Some(10), expected.concat()));
    assert_eq!(clean(Spectrum, "Auto 8224\n1 CLS").auto_start, None);
    assert_eq!(clean(Zx81, "1 CLS\n#VARS A=1").variables, [0x66, 0x81, 0, 0, 0, 0]);
}

#[test]
fn no_spaces_and_names_like_keywords() {
    assert_twins(
        Spectrum,
        &[
            ("1fori=atobstep2:printati,1;sini:nexti", "1 FOR i=a TO b STEP 2:PRINT AT i,1;SIN i:NEXT i"),
            ("1inputcost\n2ifcostorbthengoto1", "1 INPUT cost\n2 IF cost OR b THEN GO TO 1"),
            ("1 LET INK=1\n2 PRINT INK INK;INK", "1 LET \\{73}NK=1\n2 PRINT INK \\{73}NK;\\{73}NK"),
            ("1 let at1=2: print at at1,0", "1 LET at1=2:PRINT AT at1,0"),
        ],
    );
    for slip in ["1 PRINTT a", "1 CLS\n2 letter=1", "1 CLS\n2 remove x"] {
        assert!(messages(Some(Spectrum), slip).starts_with("error"), "{slip}");
    }
}

#[test]
fn pasted_and_resaved_text() {
    let plain = clean(Spectrum, "1 PRINT \"it's \"\"a\"\"\";\"b c\";-1").program();
    let pasted = "1\u{A0}PRINT \"it’s “a”\";“b\u{A0}c”;−1\u{200B}\u{2028}";
    let utf16: Vec<u8> = pasted.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for file in [pasted.as_bytes(), &utf16, b"1 PRINT \"it\x92s \x93a\x94\";\x93b\xA0c\x94;\x961"] {
        assert_eq!(read(file, Some(Spectrum)).unwrap().program(), plain);
    }
    let titled = read(b"3D MAZE\nPrint this out\n\n```\n10 CLS\n```", None).unwrap();
    assert_eq!((titled.lines.len(), titled.diagnostics.len(), titled.diagnostics[0].is_error()), (1, 1, false));
    assert!(messages(None, "10 PRITN a\n20 CLS").starts_with("error"));
}

#[test]
fn signs_of_a_machine() {
    for (text, family) in [
        (r#"1 PRINT "\##""#, Zx81),
        ("#AUTOSTART=1\n1 CLS", Zx81),
        ("1 SCROLL\n2 PRINT \"OH!\"\n3 PRINT \"NO!\"", Zx81),
        ("Auto 1\n1 GOTO 1", Spectrum),
        ("1 PRINT \"\\g\"\n2 GOTO 1", Spectrum),
        ("1 PRINT INK 2;A\n2 GOTO 1", Spectrum),
    ] {
        assert_eq!(read(text.as_bytes(), None).unwrap().family, family, "{text}");
    }
    let options = ReadOptions { file_name: Some("A.B81".into()), ..ReadOptions::default() };
    assert_eq!(read(b"1 CLS", options).unwrap().family, Zx81);
    assert!(messages(None, "1 PLOT 1,1").contains("--machine zx81"));
}

#[test]
fn jumbled_conventions_never_panic() {
    let pieces: Vec<_> =
        "\n|\n10 |\\\n|@a:|@a|&a|\\|\\{|{|}|[|]|\\#|NUMBER |i2|é|“|\"|let|input|fora|to|ink|=|:|(|,|$|9|+| |\
                          \nVar a$: Str =|\nAuto |\n#VARS a|\n#exact\n|REM|'|%|A|printed on a roll 32 columns wide"
            .split('|')
            .collect();
    let (mut state, mut programs) = (7u32, 0);
    for round in 0..20_000 {
        let mut text = String::new();
        for _ in 0..round % 24 {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            text += pieces[(state >> 16) as usize % pieces.len()];
        }
        programs += usize::from(read(text.as_bytes(), None).is_ok_and(|listing| !listing.program().is_empty()));
    }
    assert!(programs > 10_000, "{programs}");
}
