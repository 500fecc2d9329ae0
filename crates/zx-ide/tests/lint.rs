//! What lint finds, and what it must leave alone.

use zx_ide::{Document, apply};

fn document(text: &str) -> Document {
    let header = if text.starts_with("#machine") { "" } else { "#machine spectrum\n" };
    Document::new(&format!("{header}{text}"), &Default::default()).unwrap()
}

/// Each finding's code, and the text that it marks.
fn findings(text: &str) -> Vec<String> {
    let document = document(text);
    document.lint().iter().map(|it| format!("{} {}", it.code, &document.files()[it.span])).collect()
}

#[test]
fn each_kind_of_mistake_is_marked() {
    for (text, wanted) in [
        ("10 PRINT lives", "unset lives"),
        ("10 LET a$(2)=\"x\": PRINT a$", "unset a$"),
        ("10 LET a=1", "unread a"),
        ("10 PRINT FN f$(1)", "undefined-fn f$"),
        ("10 LET b=1: PRINT b(b)", "undefined-array b"),
        ("10 GO SUB 500", "past-end 500"),
        ("10 IF RND THEN GO TO VAL \"15\"\n20 CLS", "missing-line 15"),
        ("10 LET j=1: NEXT j", "next-without-for j"),
        ("10 FOR j=1 TO 2", "for-without-next j"),
        ("10 READ a: PRINT a", "read-without-data READ a"),
        ("10 GO TO 10: CLS", "unreachable CLS"),
        ("10 GO TO 10*RND: CLS\n20 CLS", "unreachable CLS"),
        ("10 CLS\n10 CLS", "repeated-line 10"),
        ("10 PLOT 0,2*(80+10)", "out-of-range 2*(80+10)"),
        ("10 DIM a(3): PRINT a(4)", "out-of-range 4"),
        ("10 POKE 30000,-300", "out-of-range -300"),
        ("10 DIM a(100,100): PRINT a(1,1)", "too-big PRINT a(1,1)"),
        ("#machine zx81\n10 IF RND THEN PLOT 64,0", "out-of-range 64"),
        ("#machine zx81\n10 IF RND THEN PRINT AB1", "unset AB1"),
        (
            "10 FOR i=1 TO 2: GO SUB 30: NEXT i: STOP\n30 GO SUB 40: RETURN\n40 FOR I=1 TO 2: NEXT i: RETURN",
            "loop-variable I",
        ),
        ("10 PRINT “£…”;x", "unset x"),
    ] {
        assert_eq!(findings(text), [wanted], "{text}");
    }
}

#[test]
fn sound_programs_get_no_warning() {
    for text in [
        "10 GO TO 100*(1+(RND>.5))\n100 STOP\n200 CLS",
        "Var score: Num = 5\n10 PRINT score",
        "10 MERGE \"\": GO SUB 9000: PRINT x",
        "10 LOAD \"\" DATA a(): PRINT a(1)",
        "10 DEF FN f(x,y$)=x+LEN y$: PRINT FN f(1,\"\")",
        "10 LET a=1: PRINT VAL \"a+1\"",
        "10 LET yes=1: INPUT answer: PRINT answer",
        "10 LET r=USR 40000",
        "10 GO TO 9999",
        "10 GO TO 10\n20 DATA 1: REM\n9000 SAVE \"x\" LINE 10: GO TO 10",
        "10 FOR i=RND TO 0: GO TO 10: NEXT i: CLS",
        "10 PRINT #1;AT 23,0;: POKE 23659,0: PRINT AT 22,0;: FLASH 8",
        "10 FOR i=1 TO 2: NEXT i: GO SUB 30: STOP\n30 FOR i=1 TO 2: NEXT i: RETURN",
        "10 FOR i=1 TO 2: GO SUB 30: NEXT i: STOP\n30 IF RND THEN GO TO 10\n40 RETURN",
        "10 LET total=\n20 PRINT total",
        "# allow unset\n10 PRINT x",
        "10 PRINT x\n20 PRINT y\n# allow-file unread, unset",
    ] {
        assert_eq!(findings(text), [""; 0], "{text}");
    }
    for program in zx_programs::ALL.iter().filter(|program| program.parts.is_empty()) {
        assert_eq!(Document::new(program.listing, &Default::default()).unwrap().lint(), [], "{}", program.name);
    }
}

#[test]
fn a_comment_silences_one_kind_in_one_line() {
    assert_eq!(findings("# allow unset\n10 PRINT x: LET z=1\n20 PRINT y"), ["unread z", "unset y"]);
}

#[test]
fn each_fix_is_rid_of_its_warning() {
    let document = document("10 LET score=0: PRINT score;scroe\n20 IF RND THEN GO TO 25\n30 CLS");
    let findings = document.lint();
    assert_eq!(findings.iter().map(|it| &*it.fixes[0].title).collect::<Vec<_>>(), ["Change to score", "Change to 30"]);
    for fix in findings.iter().flat_map(|finding| &finding.fixes) {
        assert_eq!(self::findings(&apply(document.text(), std::slice::from_ref(&fix.edit))).len(), 1, "{fix:?}");
    }
}
