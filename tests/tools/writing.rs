//! An author's tools, on the author's own text: errors, `check`, `fmt`, `renumber` and pictures.

use serde_json::json;

use crate::support::Folder;
use crate::tools::debugging::check;

const GAME: &str = "#machine spectrum\n# A game\n  DIM r(3): LET lives=3\n@loop:\n  FOR i=1 TO 4: GO SUB @spawn: NEXT i\n  STOP\n\n@spawn:\n  CLS: LET r(i)=lives\n  RETURN\n";

#[test]
fn an_error_leads_to_its_row_its_cause_and_its_callers() {
    let output = Folder::with_listing(GAME).zxrun(&["a.bas", "--json", "--trace", "--profile"]);
    let cause = "i is 4, and r() goes from 1 to 3 there";
    let calls = json!([{"line": 12, "statement": 2, "file": "a.bas", "row": 5}]);
    let source =
        json!({"file": "a.bas", "row": 9, "column": 8, "text": "LET r(i)=lives", "cause": cause, "calls": calls});
    assert_eq!(output.json()["source"], source);
    for part in [
        cause,
        "--> a.bas:9:8",
        " ^^^^^^^^^^^^^^\n",
        "called from a.bas:5",
        "16:1 CLS  (a.bas:9)",
        "RETURN  (a.bas:10)",
    ] {
        assert!(output.stderr.contains(part), "{part}: {output:?}");
    }
}

#[test]
fn the_cause_names_what_is_at_fault() {
    for (machine, statements, cause) in [
        ("spectrum", "LET score=1: PRINT score+scroe", "scroe has not been set: did you mean score?"),
        ("spectrum", "DEF FN f(x)=x+y: PRINT FN f(1)", "y has not been set"),
        ("spectrum", "DIM a(2,2): PRINT a(1)", "a() takes 2 subscripts, and has 1 here"),
        ("spectrum", "LET a$=\"ab\": PRINT a$(2 TO 1+LEN a$)", "1+LEN a$ is 3, and a$ goes from 1 to 2 there"),
        ("spectrum", "LET y=200: PLOT 1,y", "the y after PLOT is 200, and must be from 0 to 175"),
        ("spectrum", "LET n=1: PRINT 1/(n-1)", "it divides by (n-1), which is 0"),
        ("spectrum", "READ a", "READ has had all the items of DATA"),
        ("zx81", "IF 1 THEN LET B(1)=2", "B() has not been made by DIM"),
    ] {
        let output = Folder::with_listing(format!("10 {statements}")).zxrun(&["a.bas", "--json", "--machine", machine]);
        assert_eq!(output.json()["source"]["cause"], cause);
    }

    // The line that fails is no longer the one in the file.
    let changed = Folder::with_listing("#machine spectrum\n10 POKE 23759,244-3: PRINT x").zxrun(&["a.bas", "--json"]);
    assert!(changed.json()["source"].is_null() && changed.status == 1, "{changed:?}");
}

#[test]
fn the_debugger_goes_by_labels_and_rows() {
    let script = [
        ("break @spawn if i=2", "at 16:1"),
        ("display i*10", "1: i*10 = undefined"),
        ("continue", "1: i*10 = 20"),
        ("until a.bas:10", "RETURN  (a.bas:10)"),
        ("list @loop,a.bas:6", "STOP"),
        ("poke 40000,7", ""),
        ("step", "NEXT"),
        ("back", "RETURN"),
        ("peek 40000", "40000: 7"),
        ("restart", "=> DIM"),
        ("peek 40000", "40000: 0"),
        ("undisplay 1", "Dropped i*10"),
        ("continue", "Breakpoint 1"),
        ("continue", "a.bas:9: i is 4"),
        ("back", "=> LET r(i)"),
    ];
    check(&Folder::with_listing(GAME), &["a.bas"], &script);
}

#[test]
fn check_warns_and_fails_only_if_strict() {
    for (name, codes) in [
        ("catch.bas", "unread loop-variable"),
        (
            "lint.bas",
            "past-end missing-line unread unset for-without-next next-without-for read-without-data undefined-fn \
                      undefined-array repeated-line out-of-range out-of-range out-of-range unreachable",
        ),
    ] {
        let folder = Folder::with_fault(name);
        let output = folder.zxrun(&["check", name]);
        let found = output
            .stdout
            .lines()
            .filter_map(|line| line.strip_prefix("warning")?.strip_suffix(']')?.rsplit('[').next());
        assert_eq!((found.collect::<Vec<_>>().join(" "), output.status), (codes.into(), 0));
        assert_eq!(folder.zxrun(&["check", "--strict", name]).status, 1);
    }
}

#[test]
fn a_file_is_written_back_as_it_was_saved() {
    let (before, after) = ("# £1\r\n5 print \"£\":goto 5\r\n", "# £1\r\n10 PRINT \"£\": GO TO 10\r\n");
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{FEFF}{text}").into(),
        |text| text.chars().map(|c| c as u8).chain([0x1A]).collect(),
        |text| [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        let folder = Folder::with_listing(encode(before));
        let statuses = ["fmt --check", "fmt -i", "fmt --check", "renumber -i"]
            .map(|command| folder.zxrun(&command.split(' ').chain(["a.bas"]).collect::<Vec<_>>()).status);
        assert_eq!(
            (statuses, folder.read("a.bas"), folder.read("a.bas.~first~")),
            ([1, 0, 0, 0], encode(after), encode(before))
        );
    }
}

#[test]
fn computed_jumps_are_written_only_by_force() {
    let folder = Folder::with_listing("1 GO TO n\n");
    let refused = folder.zxrun(&["renumber", "-i", "a.bas"]);
    assert!(
        refused.status == 2 && refused.stderr.contains("a.bas:1: warning") && refused.stderr.contains("--force"),
        "{refused:?}"
    );
    assert_eq!(folder.text("a.bas"), "1 GO TO n\n");
    folder.zxrun(&["renumber", "-i", "--force", "a.bas"]);
    assert_eq!(folder.text("a.bas"), "10 GO TO n\n");
    folder.converted("a.bas", "a.tap");
    folder.zxrun(&["renumber", "-i", "a.tap"]).assert_refused(&["only a listing"]);
}

#[test]
fn a_renumbered_program_runs_the_same() {
    let cases = zx_cases::read("random-programs").into_iter().chain(zx_cases::read("flow")).step_by(3);
    for case in cases.filter(|case| {
        case.record["end"] == "report" && !case.listing.contains("PEEK") && !case.listing.contains("POKE")
    }) {
        let folder = Folder::with_listing(&case.listing);
        let machine = format!("--machine={}", case.family.name());
        let outcome = |name: &str| {
            let json = folder.zxrun(&[name, &machine, "--json", "--steps=5000", "--seed=1"]).json();
            [json["steps"].clone(), json["report"]["code"].clone(), json["screen"].as_array().unwrap()[..20].into()]
        };
        if folder.zxrun(&["renumber", "a.bas", &machine, "--first=7", "--step=13", "-o", "b.bas"]).status == 0 {
            assert_eq!(outcome("b.bas"), outcome("a.bas"), "{}", case.label);
        }
    }
}

#[test]
fn list_can_name_lines_by_labels() {
    let folder = Folder::with_listing("#machine spectrum\n10 GO SUB 30: GO TO 10\n30 PRINT \"\\ :\\: \": RETURN");
    let listed = folder.zxrun(&["list", "--labels", "a.bas"]).stdout;
    assert!(
        listed.ends_with("@line10:\n10 GO SUB @sub30: GO TO @line10\n@sub30:\n30 PRINT \"▐▌\": RETURN\n"),
        "{listed}"
    );
    folder.write("b.bas", listed);
    assert_eq!(folder.zxrun(&["list", "b.bas"]).stdout, folder.zxrun(&["list", "a.bas"]).stdout);
}

#[test]
fn a_png_becomes_a_screen_or_graphics() {
    let folder = Folder::with_listing("10 PAPER 6: INK 1: CLS: PRINT BRIGHT 1;INK 2;\"Hello\": CIRCLE 99,99,50");
    folder.zxrun(&["a.bas", "--headless", "--screenshot=a.png"]);
    folder.converted("a.png", "b.scr");
    folder.zxrun(&["b.scr", "--headless", "--screenshot=b.png"]);
    assert_eq!(folder.read("b.png"), folder.read("a.png"));

    let mut bytes = Vec::new();
    let pixels: Vec<u8> = (0..128).map(|at| if at % 16 == at / 16 || at % 16 == 15 { 0 } else { 255 }).collect();
    png::Encoder::new(&mut bytes, 16, 8).write_header().unwrap().write_image_data(&pixels).unwrap();
    folder.write("c.png", &bytes);
    folder.converted("c.png", "c.bas");
    assert!(folder.text("c.bas").ends_with("DATA 128,64,32,16,8,4,2,1: REM a\n9020 DATA 1,1,1,1,1,1,1,1: REM b\n"));
    assert!(folder.zxrun(&["c.bas", "--headless"]).shows("0 OK, 9020:2"));
    folder.zxrun(&["convert", "c.png", "c.scr"]).assert_refused(&["c.png", "16 by 8"]);
    folder.write("d.png", &bytes[..50]);
    folder.zxrun(&["convert", "d.png", "d.bas"]).assert_refused(&["d.png", "damaged"]);
}
