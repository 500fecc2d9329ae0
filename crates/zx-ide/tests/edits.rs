//! Renumbering, formatting and renaming change only what they should.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng, rngs::StdRng};
use zx_ide::{Document, Scheme, apply, renumber_stored};
use zx_listing::{FileId, ReadOptions, Stored};
use zx_model::Family;

fn read(text: &str) -> Document {
    Document::new(text, &Default::default()).unwrap()
}

fn renumbered(text: &str, lines: std::ops::RangeInclusive<u16>, first: u16) -> Result<String, String> {
    let mut scheme = Scheme::default();
    (scheme.lines, scheme.first) = (lines, first);
    read(text).renumber(&scheme).map(|renumbering| apply(text, &renumbering.edits))
}

#[test]
fn renumbering_changes_only_numbers() {
    let text = "#autostart 7\r\n# 7 is the start\r\n  7 if x then goto 9 : rem goto 9\r\n\r\n12 PRINT \"12\": GO SUB VAL \"7\"\r\n";
    let wanted = "#autostart 10\r\n# 7 is the start\r\n  10 if x then goto 20 : rem goto 9\r\n\r\n20 PRINT \"12\": GO SUB VAL \"10\"\r\n";
    assert_eq!(renumbered(text, 0..=9999, 10).unwrap(), wanted);
    // That is out of range, and must stay so.
    assert_eq!(renumbered("1 RESTORE 70000", 0..=9999, 10).unwrap(), "10 RESTORE 70000");
    // The line after 5 has no number of its own, and is 6.
    let labelled = "@top:\n5 GO TO @top\nCLS\n9 GO TO 6";
    assert_eq!(renumbered(labelled, 0..=9999, 10).unwrap(), "@top:\n10 GO TO @top\nCLS\n20 GO TO 11");
}

#[test]
fn a_range_must_stay_between_its_neighbours() {
    let text = "1 GO TO 3\n2 GO TO 50\n3 GO TO 1\n90 STOP";
    assert_eq!(renumbered(text, 2..=3, 20).unwrap(), "1 GO TO 30\n20 GO TO 50\n30 GO TO 1\n90 STOP");
    assert_eq!(renumbered(text, 2..=3, 60).unwrap(), "1 GO TO 70\n60 GO TO 90\n70 GO TO 1\n90 STOP");
    assert!(renumbered(text, 2..=3, 80).unwrap_err().contains("out of order"));
}

#[test]
fn only_a_jump_that_may_break_is_warned_of() {
    let computed = |text: &str| read(text).renumber(&Scheme::default()).unwrap().warnings.len();
    assert_eq!(["1 GO TO n", "10 GO TO n", "5 RESTORE NOT PI", "5 GO TO 2+3"].map(computed), [1, 0, 0, 1]);
}

#[test]
fn renumbering_stored_lines_mends_targets_and_warns_of_computed_ones() {
    let stored = |family, text: &str| zx_listing::read(text.as_bytes(), Some(family)).unwrap().program();
    let renumber = |family, program: &[u8], first, step| {
        renumber_stored(&Stored { family, program, variables: &[], auto_start: None }, first, step)
    };
    let old = "1 GO SUB 7: IF a THEN GO TO 3\n5 RESTORE VAL \"7\": RUN : PRINT \"GO TO 1\": GO TO a*5\n\
        7 SAVE \"x\" LINE 5: INPUT LINE a$: ON ERR GO TO 1: DELETE 2,6: LIST #3,5: GO TO 9000\n";
    let new = "100 GO SUB 120: IF a THEN GO TO 110\n110 RESTORE VAL \"120\": RUN : PRINT \"GO TO 1\": GO TO a*5\n\
        120 SAVE \"x\" LINE 110: INPUT LINE a$: ON ERR GO TO 100: DELETE 110,110: LIST #3,110: GO TO 9000\n";
    let result = renumber(Family::Ts2068, &stored(Family::Ts2068, old), 100, 10).unwrap();
    assert_eq!(result.program, stored(Family::Ts2068, new));
    assert_eq!(result.warnings, ["line 110 (was 5): the line after GO TO is computed, and was left as it is"]);
    assert!(renumber(Family::Ts2068, &result.program, 9990, 5).unwrap_err().contains("would reach 10000"));

    let zx81 = renumber(Family::Zx81, &stored(Family::Zx81, "1 IF A THEN GOTO 2\n2 GOSUB 1\n"), 10, 10).unwrap();
    assert_eq!(zx81.program, stored(Family::Zx81, "10 IF A THEN GOTO 20\n20 GOSUB 10\n"));

    let disguised =
        renumber(Family::Spectrum, &stored(Family::Spectrum, "1 GO TO 1\\{NUMBER 2}\n2 CLS"), 10, 10).unwrap();
    assert_eq!(disguised.program, stored(Family::Spectrum, "10 GO TO 20\n20 CLS"));
}

#[test]
fn formatting_spells_and_spaces_as_the_machine_lists() {
    for (text, wanted) in [
        (
            "# note\n10   for i = 1 to 3:print \"a  b\" ; i:next i\n",
            "# note\n10   FOR i=1 TO 3: PRINT \"a  b\";i: NEXT i\n",
        ),
        ("10if a<=1then goto 10:rem  as it  is \n", "10 IF a<=1 THEN GO TO 10: REM  as it  is \n"),
        ("#machine zx81\n10 go sub 10\n20 let a = rnd * 2", "#machine zx81\n10 GOSUB 10\n20 LET a=RND*2"),
        ("@top:\n    print my var:goto @top\n", "@top:\n    PRINT my var: GO TO @top\n"),
    ] {
        assert_eq!(apply(text, &read(text).format()), wanted);
    }
}

#[test]
fn a_name_changes_wherever_it_means_the_same() {
    let text = "#machine spectrum\n#autostart @go\n@go: LET x=1: DIM x(X)\nDEF FN f(x)=x+x(1): PRINT VAL \"x\";\"x\": GO TO @go: LET y=2";
    let renamed = |old: &str, new: &str| {
        read(text).rename(FileId::MAIN.at(text.find(old).unwrap()), new).map(|edits| apply(text, &edits))
    };
    assert!(
        renamed("x=1", "size")
            .unwrap()
            .ends_with("LET size=1: DIM x(size)\nDEF FN f(x)=x+x(1): PRINT VAL \"size\";\"x\": GO TO @go: LET y=2")
    );
    assert!(renamed("x)=", "p").unwrap().contains("DEF FN f(p)=p+x(1)"));
    assert_eq!(renamed("go:", "start").unwrap(), text.replace("@go", "@start"));
    for (old, new) in [("x=1", "y"), ("x=1", "PI"), ("x(X", "xs"), ("x=1", "2x"), ("LET", "a")] {
        assert!(renamed(old, new).is_err(), "{old} {new}");
    }
}

/// Every recorded case, as it is and with its case, spacing and signs spoilt at random.
#[test]
fn no_text_has_its_bytes_changed_or_makes_a_question_panic() {
    let (mut random, mut tidied) = (StdRng::seed_from_u64(1), 0);
    for case in zx_cases::all() {
        let mut spoil = |c: char| match random.random_range(0..60) {
            0 => ["", "(", ")", "\"", "é", "“", "…", "𝄞", ":", "@", "\\", "\r", "\\{NUMBER 1}"]
                .choose(&mut random)
                .unwrap()
                .to_string(),
            1..5 if !c.is_alphanumeric() => format!(" {c}"),
            _ => c.to_ascii_lowercase().to_string(),
        };
        let spoilt: String = case.listing.chars().take(1500).map(&mut spoil).collect();
        for (text, family) in [(case.listing.clone(), Some(case.family)), (spoilt, None)] {
            let options = ReadOptions { family, ..ReadOptions::default() };
            let Ok(document) = Document::new(&text, &options) else { continue };
            let program =
                |edits: &[zx_ide::Edit]| zx_listing::read_text(&apply(&text, edits), &options, None).unwrap().program();
            let edits = document.format();
            tidied += usize::from(!edits.is_empty());
            assert_eq!([program(&edits), program(&document.label_targets())], [program(&[]), program(&[])], "{text}");
            assert!(document.lint().iter().all(|finding| text.get(finding.span.range()).is_some()));
            document.definitions();
            for at in (0..6).map(|_| FileId::MAIN.at(text.floor_char_boundary(random.random_range(0..=text.len())))) {
                let _ =
                    (document.hover(at), document.completions(at), document.signature(at), document.rename(at, "q"));
            }
            if let Ok(renumbering) = document.renumber(&Scheme::default()) {
                let bare = |text: &str| text.replace(|c: char| c.is_ascii_digit() || " .eE+".contains(c), "");
                assert!(family.is_none() || bare(&apply(&text, &renumbering.edits)) == bare(&text), "{text}");
            }
        }
    }
    assert!(tidied > 300, "{tidied}");
}

#[test]
fn a_text_is_read_the_same_whatever_was_read_before() {
    let (mut random, mut memo) = (StdRng::seed_from_u64(2), zx_listing::Memo::default());
    let rows = [
        "PRINT pi",
        "LET pi=3",
        "print total",
        "LET total=ink",
        "LETink=1",
        "@a:",
        "GO TO @a",
        "SCROLL",
        "PRINT (",
        "#machine zx81",
        "CLS",
        "PLAY a$",
    ];
    let mut text = Vec::new();
    for _ in 0..2000 {
        match random.random_range(0..=text.len()) {
            at if at < text.len() && random.random_ratio(text.len() as u32, 12) => drop(text.remove(at)),
            at if text.len() < 12 => text.insert(at, *rows.choose(&mut random).unwrap()),
            _ => {}
        }
        let (text, options) = (text.join("\n"), ReadOptions::default());
        let readings = [Some(&mut memo), None].map(|memo| zx_listing::read_text(&text, &options, memo));
        let [again, afresh] = readings.map(|read| read.map(|it| (it.family, it.lines, it.diagnostics)));
        assert_eq!(again, afresh, "{text}");
    }
}
