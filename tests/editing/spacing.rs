//! A space in a listing never joins two numbers, or two strings, in silence.

use crate::support::Folder;

/// Each with whether the editors of the Spectrum and the TS2068 take it, as their ROMs do. The ZX81 takes them all.
const NUMBERS: [(&str, bool); 11] = [
    ("10 PRINT 2 1", false),
    ("10 PRINT 2\t1", false),
    ("10 PRINT 2 .5", false),
    ("10 PRINT 2 E1", false),
    ("10 PRINT 1E1 0", false),
    ("10 GO TO 1 0", false),
    ("1 0 PRINT 1", false),
    ("10 PRINT 2. 5", true),
    ("10 PRINT .2 5", true),
    ("10 PRINT 2E 1", true),
    ("10 PRINT 2E- 1", true),
];

#[test]
fn a_split_number_is_refused_where_the_editor_refuses_it_and_otherwise_warned_of() {
    for (line, is_taken) in NUMBERS {
        for machine in ["spectrum", "spectrum128", "ts2068", "zx81"] {
            let output = Folder::with_listing(line).zxrun(&["check", "a.bas", "--machine", machine]);
            let (status, said) =
                if is_taken || machine == "zx81" { (0, "passes over") } else { (1, "does not allow this space") };
            assert!(output.status == status && output.stdout.contains(said), "{machine}: {line}: {output:?}");
        }
    }
}

#[test]
fn such_a_statement_fails_when_it_is_reached_and_does_not_make_a_zx81_of_the_machine() {
    for line in ["10 PRINT 2 1", "10 print 2 1", "10 PRINT \"a\" \"b\"", "@a: PRINT @a 0"] {
        let json = Folder::with_listing(line).zxrun(&["a.bas", "--json", "--steps=9"]).json();
        assert_eq!((&json["machine"], &json["report"]["code"]), (&"spectrum".into(), &"C".into()), "{line}");
    }
}

#[test]
fn other_spaces_draw_no_remark() {
    let listing = "10 LET a 1 = 1 + 2 - 3: LET e = 2: PRINT a 1; e - 1; 1 ; 2; \"2 1\"; \"a\"\"b\"; BIN 11: REM 2 1\n";
    let output = Folder::with_listing(listing).zxrun(&["check", "--strict", "a.bas"]);
    assert_eq!((output.status, output.stdout.contains("space")), (0, false), "{output:?}");
}
