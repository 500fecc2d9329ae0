//! Saved loops and variables follow an edit, and what cannot be followed stops it.

use zx_ide::{Document, apply};
use zx_listing::FileId;

use crate::support::Folder;

const LOOPS: [&str; 3] = [
    "#machine spectrum\n#autostart 3\nVar i: NumFOR = 1, 3, 1, 2, 2\n2 FOR i=1 TO 3\n3 PRINT i: NEXT i\n",
    "#machine ts2068\n#autostart 3\n2 FOR i=1 TO 3\n3 PRINT i: NEXT i\n#variables E9 0000010000 0000030000 0000010000 02\n#variables 0002\n",
    "#machine zx81\n#autostart 4\n#VARS I=1,3,1,3\n1 STOP\n2 FOR I=1 TO 3\n4 PRINT I\n5 NEXT I\n",
];

/// The code of the report, and the rows above it.
fn outcome(folder: &Folder, name: &str) -> (String, Vec<String>) {
    let json = folder.zxrun(&[name, "--json", "--steps=999"]).json();
    let rows = json["screen"].as_array().unwrap()[..22].iter().map(|row| row.as_str().unwrap().to_owned());
    let rows = rows.filter(|row| !row.is_empty() && !row.starts_with("Program:") && !row.starts_with("Bytes:"));
    (json["report"]["code"].as_str().unwrap().to_owned(), rows.collect())
}

#[test]
fn a_saved_loop_follows_its_line_in_every_form() {
    let counted = ("0".to_owned(), ["1", "2", "3"].map(String::from).to_vec());
    for listing in LOOPS {
        let folder = Folder::with_listing(listing);
        folder.converted("a.bas", "a.tzx");
        folder.converted("a.bas", "listed.bas");
        for (command, result) in [
            ("a.bas -o b.tzx", "b.tzx"),
            ("a.tzx -o c.tzx", "c.tzx"),
            ("a.tzx -o d.bas", "d.bas"),
            ("a.tzx --from=2 --first=70 -o e.tzx", "e.tzx"),
            ("listed.bas -i", "listed.bas"),
            ("a.bas -i", "a.bas"),
        ] {
            let output = folder.zxrun(&format!("renumber {command}").split(' ').collect::<Vec<_>>());
            assert_eq!(output.status, 0, "{listing}{command}: {output:?}");
            assert_eq!(outcome(&folder, result), counted, "{listing}{command}");
        }
        // The comment that describes the loop is true too.
        assert_eq!(folder.zxrun(&["list", "listed.bas"]).stdout, folder.text("listed.bas"));
    }
}

#[test]
fn a_loop_whose_line_has_gone_is_still_lost() {
    let folder =
        Folder::with_listing("#machine spectrum\n#autostart 3\nVar i: NumFOR = 1, 3, 1, 10, 2\n3 NEXT i\n30 STOP\n");
    assert_eq!(folder.zxrun(&["renumber", "a.bas", "-o", "b.bas"]).status, 0);
    assert_eq!([outcome(&folder, "a.bas").0, outcome(&folder, "b.bas").0], ["N", "N"]);
}

#[test]
fn what_renumbering_cannot_follow_stops_it() {
    for (machine, lines, reason) in [
        ("spectrum", "1 IF 1 THN GO TO 4\n4 STOP", "fault"),
        ("spectrum", "1 GOT0 4\n4 STOP", "fault"),
        ("spectrum", "1 MERGE \"more\"", "MERGE"),
        ("spectrum", "1 POKE 23618,4: POKE 23619,0: POKE 23620,1\n4 STOP", "NEWPPC"),
        ("spectrum", "1 POKE 23600+18,4", "NEWPPC"),
        ("spectrum", "1 POKE VAL \"23662\",4: CONTINUE", "OLDPPC"),
        ("spectrum", "1 LET s=23600: POKE s+18,4", "NEWPPC"),
        ("spectrum", "1 READ a: POKE a,4: DATA 23618", "NEWPPC"),
        ("spectrum", "Var a: Num = 23618\n1 POKE a,4", "NEWPPC"),
        ("spectrum", "1 POKE 1\\{NUMBER 23618},4", "NEWPPC"),
        ("spectrum128", "1 IF PEEK 23621=1 THEN STOP", "PPC"),
        ("spectrum", "1 POKE 23780,65: GO TO 2\n2 PRINT \"abcdefgh\"", "in the program"),
        ("spectrum", "1 PRINT PEEK (PEEK 23635+256*PEEK 23636+1)", "PROG"),
        ("spectrum", "1 SAVE \"all\" CODE 23552,999: GO TO 1", "length"),
        ("ts2068", "1 ON ERR GO TO 2\n2 PRINT PEEK 23736", "ERRC"),
        ("zx81", "1 PRINT PEEK 16391", "PPC"),
        ("zx81", "1 LET N=16515\n2 PRINT PEEK (N+11)", "in the program"),
        ("zx81", "1 REM TAN\n2 FOR N=16514 TO 32700\n3 PRINT PEEK N\n4 NEXT N", "in the program"),
        ("zx81", "1 GOTO 3\n2 REM TAN\n3 RAND USR 16527", "in the program"),
    ] {
        let listing = format!("#machine {machine}\n{lines}\n");
        let folder = Folder::with_listing(&listing);
        folder.zxrun(&["convert", "a.bas", "a.tzx"]);
        for arguments in [&["a.bas", "-i"][..], &["a.tzx", "-o", "b.tzx"]] {
            let output = folder.zxrun(&[&["renumber"], arguments].concat());
            assert!(output.status == 2 && output.stderr.contains(reason), "{listing}{arguments:?}: {output:?}");
        }
        assert!(folder.text("a.bas") == listing && !folder.path("b.tzx").exists());
    }
}

#[test]
fn other_uses_of_memory_do_not() {
    for (machine, lines) in [
        ("spectrum", "1 POKE 23658,8: POKE 23606,0: FOR i=0 TO 7: POKE USR \"a\"+i,PEEK (23672+i): NEXT i: GO TO 1"),
        ("spectrum", "1 LOAD \"\" CODE 40000: RANDOMIZE USR 40000: GO TO 1"),
        ("zx81", "1 REM 12345678\n2 FOR I=16514 TO 16521\n3 POKE I,201\n4 NEXT I\n5 RAND USR 16514\n6 GOTO 2"),
        ("zx81", "1 POKE PEEK 16396+256*PEEK 16397+1,8\n2 GOTO 1"),
        ("zx81", "1 GOTO 3\n@code:\n2 REM TAN\n3 RAND USR (&code+5)"),
    ] {
        let output = Folder::with_listing(format!("#machine {machine}\n{lines}\n")).zxrun(&["renumber", "-i", "a.bas"]);
        assert!(output.status == 0 && !output.stderr.contains("warning"), "{lines}: {output:?}");
    }
}

/// The name to change is the one after the last PRINT.
fn renamed(listing: &str, name: &str) -> Result<String, String> {
    let document = Document::new(listing, &Default::default()).unwrap();
    document.rename(FileId::MAIN.at(listing.rfind("PRINT ").unwrap() + 6), name).map(|edits| apply(listing, &edits))
}

#[test]
fn a_saved_variable_follows_its_new_name() {
    for (machine, saved, printed, name) in [
        ("spectrum", "Var a: Num = 7", "a", "b"),
        ("spectrum", "Var a: Num = 7\nVar c: Num = 1", "a+c", "Total2"),
        ("ts2068", "Var long: Num = 7", "long", "b"),
        ("spectrum", "Var a: Num = 1\nVar a: NumArray(2) = 6, 7", "a(2)*a", "b"),
        ("spectrum", "Var a$: Str = \"7\"", "a$", "b$"),
        ("spectrum", "Var i: NumFOR = 7, 9, 1, 10, 2", "i", "j"),
        ("zx81", "#VARS A=7", "A", "total"),
    ] {
        let folder = Folder::with_listing(format!("#machine {machine}\n{saved}\n#autostart 10\n10 PRINT {printed}\n"));
        let wanted = outcome(&folder, "a.bas");
        assert_eq!(wanted.0, "0", "{saved}");
        for listing in [folder.text("a.bas"), folder.zxrun(&["list", "a.bas"]).stdout] {
            folder.write("b.bas", renamed(&listing, name).unwrap());
            assert_eq!(outcome(&folder, "b.bas"), wanted, "{}", folder.text("b.bas"));
        }
    }
}

#[test]
fn a_name_changes_within_the_text_of_val_but_not_in_its_strings() {
    let listing = "#machine spectrum\n10 LET ab=1: LET c$=VAL$ \"\"\"ab\"\"\": LET d=VAL \"a b+1\": PRINT ab\n";
    let wanted = "#machine spectrum\n10 LET e=1: LET c$=VAL$ \"\"\"ab\"\"\": LET d=VAL \"e+1\": PRINT e\n";
    assert_eq!(renamed(listing, "e").unwrap(), wanted);
}

#[test]
fn what_a_new_name_cannot_follow_stops_it() {
    for (lines, name, reason) in [
        ("Var b: Num = 1\n10 LET a=2: PRINT a", "b", "saved variables"),
        ("Var a: NumFOR = 7, 9, 1, 10, 2\n10 PRINT a", "long", "one letter"),
        ("10 LET a=2: LET f$=\"a*2\": LET c=VAL f$: PRINT a", "b", "VAL"),
        ("10 LET a=2: IF 1 THN LET a=3\n20 PRINT a", "b", "fault"),
        ("10 LET a=2: MERGE \"more\": PRINT a", "b", "MERGE"),
        ("10 LET a=2: LET v=PEEK 23627: PRINT a", "b", "VARS"),
        ("10 LET a=2\n20 POKE 23790,65: PRINT a", "long", "in the program"),
    ] {
        let refusal = renamed(&format!("#machine spectrum\n{lines}\n"), name).unwrap_err();
        assert!(refusal.contains(reason), "{lines}: {refusal}");
    }
    // The answer to the question is the variable's name.
    let listing = "10 LET y=1: INPUT a: PRINT a\n";
    assert!(
        Document::new(listing, &Default::default())
            .unwrap()
            .rename(FileId::MAIN.at(7), "z")
            .unwrap_err()
            .contains("INPUT")
    );
}

#[test]
fn a_tape_keeps_its_other_blocks() {
    let folder = Folder::with_listing("#machine spectrum\n1 POKE 40000,42: SAVE \"code\" CODE 40000,1\n");
    folder.zxrun(&["a.bas", "--headless"]);
    folder.write("a.bas", "#machine spectrum\n#autostart 2\n2 LOAD \"\" CODE: GO TO 3\n3 PRINT PEEK 40000\n");
    let code = folder.read("code.tap");
    folder.write("game.tap", [code.clone(), folder.converted("a.bas", "a.tap"), code.clone()].concat());
    assert_eq!(folder.zxrun(&["renumber", "game.tap", "-o", "new.tap"]).status, 0);
    let new = folder.read("new.tap");
    assert!(new.starts_with(&code) && new.ends_with(&code));
    assert!(folder.zxrun(&["new.tap", "--headless"]).shows("0 OK, 20:1"));
    assert_eq!(outcome(&folder, "new.tap"), ("0".into(), vec!["42".into()]));
}

#[test]
fn a_zx81_s_tape_keeps_its_screen_and_its_print_position() {
    let folder =
        Folder::with_listing("#machine zx81\n1 PRINT \"SAVED \";\n2 SAVE \"S\"\n3 GOTO 4\n4 PRINT \"AND ON\"\n");
    folder.zxrun(&["a.bas", "--headless"]);
    assert_eq!(folder.zxrun(&["renumber", "S.p", "--first=1000", "-o", "new.p"]).status, 0);
    assert_eq!(outcome(&folder, "new.p"), ("0".into(), vec!["SAVED AND ON".into()]));
    assert!(folder.zxrun(&["renumber", "S.p"]).stderr.contains("leaves out the screen"));
}
