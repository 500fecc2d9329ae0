//! What mending restores, what it only shows, and what it must leave alone.

mod scanning;

use zx_ide::{Document, apply};
use zx_listing::FileId;

use self::scanning::{Outcome, Tally};

/// A line that shows a listing to be a scan, before and after.
const EVIDENCE: [&str; 2] = ["\n9OOO STOP", "\n9000 STOP"];

fn document(text: &str) -> Document {
    Document::new(text, &Default::default()).unwrap()
}

fn mended(text: &str) -> String {
    apply(text, &document(text).mend().mends)
}

#[test]
fn a_typical_scan_is_mended_whole() {
    let lines = [
        ["1Ø REM typical scan", "10 REM typical scan"],
        ["2O LET A$=\"X\": LET S=Ø", "20 LET A$=\"X\": LET S=0"],
        ["25 FOR I=l TO 9", "25 FOR I=1 TO 9"],
        ["30 IF INKEYS=\"5\" THEN LET S=S-l", "30 IF INKEY$=\"5\" THEN LET S=S-1"],
        ["40 PRlNT AT 1O,5;A$", "40 PRINT AT 10,5;A$"],
        ["50 G0SUB 1OO", "50 GOSUB 100"],
        ["6@ PRINT CHRS 65", "60 PRINT CHR$ 65"],
        ["70 lF S>5 THEN STOP", "70 IF S>5 THEN STOP"],
        ["80 NEXT 1", "80 NEXT I"],
        ["100 RETURN", "100 RETURN"],
    ];
    let [scan, original] = [0, 1].map(|side| lines.map(|line| line[side]).join("\n"));
    assert_eq!(mended(&scan), original);
}

#[test]
fn each_kind_of_slip_is_undone() {
    for (scan, original) in [
        ("10 CLS PRINT 1", "10 CLS: PRINT 1"),
        ("10 PRINT \"A: PRINT 1: STOP", "10 PRINT \"A\": PRINT 1: STOP"),
        ("10 INPUT NUMBER \";N: PRINT N", "10 INPUT \"NUMBER \";N: PRINT N"),
        ("10 DATA \"    ", "10 DATA \"    \""),
        ("10 PRINT ''HI\"", "10 PRINT \"HI\""),
        ("10 PRINT lNT (RND*6)", "10 PRINT INT (RND*6)"),
        ("10 RE$TORE 20: FOR F=1 TO 9: NEXT F", "10 RESTORE 20: FOR F=1 TO 9: NEXT F"),
        ("10 PRITN 1", "10 PRINT 1"),
        ("10 PRINT AT 1.2;\"A\"", "10 PRINT AT 1,2;\"A\""),
        ("10 LET A$=\"X\"\n20 PRINT AS", "10 LET A$=\"X\"\n20 PRINT A$"),
        ("10 CLS\n2Ø READ a,b,c: PRINT a;b;c\n30 DATA 1,2,3", "10 CLS\n20 READ a,b,c: PRINT a;b;c\n30 DATA 1,2,3"),
        ("10 CLS\n20 CLS\n80 CLS\n40 CLS\n50 CLS", "10 CLS\n20 CLS\n30 CLS\n40 CLS\n50 CLS"),
        ("10 CLS 20 STOP", "10 CLS\n20 STOP"),
        ("#machine zx81\n1O SCR0LL\n20 G0TO l0", "#machine zx81\n10 SCROLL\n20 GOTO 10"),
        ("#machine spectrum128\n10 PLAY \"abc", "#machine spectrum128\n10 PLAY \"abc\""),
        ("#machine ts2068\n10 S0UND 8,l5", "#machine ts2068\n10 SOUND 8,15"),
    ] {
        assert_eq!(mended(scan), original);
    }
}

#[test]
fn some_slips_are_undone_only_in_what_is_known_to_be_a_scan() {
    for (scan, original) in [
        ("10 LET L=5: PRINT L\n20 LET L=L+l", "10 LET L=5: PRINT L\n20 LET L=L+1"),
        ("10 PRINT \"HlGH 1ØØ\"", "10 PRINT \"HIGH 100\""),
        ("10 PRINT \"SCORE\"\n20 PRINT \"SC0RE\"", "10 PRINT \"SCORE\"\n20 PRINT \"SCORE\""),
    ] {
        assert_eq!(mended(scan), scan);
        assert_eq!(mended(&format!("{scan}{}", EVIDENCE[0])), format!("{original}{}", EVIDENCE[1]));
    }
}

#[test]
fn what_an_author_may_have_meant_is_left_even_in_a_scan() {
    for text in [
        "10 LET l=2: LET O=3: PRINT l+O",
        "10 PRINT \"SC0RE\";\"Bishop5th\";\"3E0A\"",
        "10 PRINT \"SCORE\": SAVE \"SC0RE\"",
        "10 PRINT AT Z,X\n20 PRINT X*T\n30 PRINT Y+Z+B",
        "10 DIM o(9): LET o(1)=o",
        "10 LET s=1\n20 IF s=INT THEN STOP",
        "10 IF RND THEN CLS ELSE STOP",
        "80 CLS\n81 CLS\n87 CLS\n86 CLS\n89 CLS\n90 CLS",
        "30 CLS\n10 CLS\n20 GO TO 30",
    ] {
        assert_eq!(mended(&format!("{text}{}", EVIDENCE[0])), format!("{text}{}", EVIDENCE[1]));
    }
}

#[test]
fn a_sound_line_is_not_changed_to_suit_a_spoilt_one() {
    let text = mended("1O READ i: DATA 5\n20 PRINT l\n30 PRINT 2+l");
    assert!(text.starts_with("10 READ i:"), "{text}");
    let text = mended("10 LET A$=\"X\"\n20 PRINT VAL \"9 * \\\n   CODE A$ ( VAL \"4\" )");
    assert!(text.ends_with("   CODE A$ ( VAL \"4\" )"), "{text}");
}

#[test]
fn a_listing_that_was_cut_at_a_column_keeps_its_rows() {
    let lines = [
        "   1 BRIGHT 1: BORDER 0: PAPER 0: INK 7: CLS : DIM s(2): PRINT \"a\": PRINT s(1);s(2)",
        "   2 FOR n=1 TO 2: LET s(n)=2+((n-1)*16)+INT (RND*11): PRINT AT 10,n;s(n): NEXT n",
    ];
    let rows = lines.iter().flat_map(|line| line.as_bytes().chunks(32)).map(|row| str::from_utf8(row).unwrap());
    let original = Vec::from_iter(rows).join("\n");
    for (right, wrong) in [("BRIGHT", "BR1GHT"), ("   1 B", "   l B"), ("RND*11", "RND*1l")] {
        assert_eq!(mended(&original.replace(right, wrong)), original);
    }
}

#[test]
fn an_editor_is_offered_the_mend_of_a_row_or_each_of_its_readings() {
    let text = "1O CLS\n20 DATA \"Square,436\n30 STOP";
    let titles = |near: &str| {
        let at = text.find(near).unwrap();
        let mut titles =
            Vec::from_iter(document(text).mends_at(FileId::MAIN.span(at..at)).into_iter().map(|it| it.title));
        titles.sort();
        titles
    };
    assert_eq!(titles("CLS"), ["Mend to 10 CLS"]);
    assert_eq!(titles("DATA"), ["Read as 20 DATA \"Square\",436", "Read as 20 DATA \"Square,436\""]);
    assert!(titles("STOP").is_empty());
}

#[test]
fn the_search_of_a_text_that_is_no_basic_is_cut_short() {
    let text = String::from_iter((1..150).map(|line| format!("{line} PRINT \"{}{line}\n", "a;b,(c)+".repeat(20))));
    assert!(document(&text).quick_mending().is_cut_short);
}

#[test]
fn seeded_errors_are_mostly_undone_and_no_sound_line_is_changed() {
    let mut tally = Tally::default();
    for program in zx_programs::ALL {
        assert!(document(program.listing).mend().mends.is_empty(), "{}", program.name);
        for seed in 0..10 {
            tally.add(program.name, program.listing, seed);
        }
    }
    assert!(tally.share(Outcome::Restored, false) > 0.8, "{tally}\n{}", tally.misses.join("\n"));
    assert!(tally.spoilt.is_empty() && tally.unsettled.is_empty(), "{:?} {:?}", tally.spoilt, tally.unsettled);
}
