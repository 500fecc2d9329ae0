//! `zxrun check --fix`.

use serde_json::json;

use crate::support::Folder;

#[test]
fn each_change_is_shown_and_the_status_is_that_of_the_mended_listing() {
    let folder = Folder::with_listing("1O PRlNT \"Hello\"\n20 GO TO 10\n");
    let checked = folder.zxrun(&["check", "a.bas"]);
    assert!(checked.status == 1 && checked.stderr.contains("--fix"), "{checked:?}");

    let mended = folder.zxrun(&["check", "a.bas", "--fix"]);
    assert_eq!((mended.status, &*mended.stdout), (0, "a.bas:1: mended\n- 1O PRlNT \"Hello\"\n+ 10 PRINT \"Hello\"\n"));
    assert_eq!(folder.text("a.bas"), "10 PRINT \"Hello\"\n20 GO TO 10\n");
    assert_eq!(folder.text("a.bas.~first~"), "1O PRlNT \"Hello\"\n20 GO TO 10\n");

    let again = folder.zxrun(&["check", "a.bas", "--fix"]);
    assert_eq!((again.status, &*again.stdout), (0, ""));
    assert!(!folder.path("a.bas.~last~").exists());
}

#[test]
fn a_line_with_two_readings_is_shown_and_left() {
    let text = "10 DATA \"Square,436\n";
    let folder = Folder::with_listing(text);
    let output = folder.zxrun(&["check", "a.bas", "--fix"]);
    assert!(output.shows("? 10 DATA \"Square,436\"") && output.shows("? 10 DATA \"Square\",436"), "{output:?}");
    assert_eq!((output.status, &*folder.text("a.bas")), (1, text));
}

#[test]
fn a_file_keeps_its_encoding_and_its_line_ends() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("{text}\r\n\x1A").into(),
        |text| text.chars().map(|c| c as u8).collect(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        let folder = Folder::with_listing(encode("1Ø PRlNT \"£5\"\n20 CLS 30 GO TO 1O"));
        let output = folder.zxrun(&["check", "a.bas", "--fix"]);
        assert_eq!(folder.read("a.bas"), encode("10 PRINT \"£5\"\n20 CLS\n30 GO TO 10"), "{output:?}");
    }
}

#[test]
fn a_project_is_mended_in_the_file_that_has_the_fault_by_the_names_of_all() {
    let folder = Folder::new();
    let main = "10 LET SCORE=0\n20 GO SUB 100: PRINT SCORE: STOP\n#include \"lib.bas\"\n";
    folder.write("main.bas", main);
    folder.write("lib.bas", "1OO LET SCORE=SC0RE+1\r\n110 RETURN\r\n");
    let output = folder.zxrun(&["check", ".", "--fix"]);
    assert!(output.status == 0 && output.stdout.contains("lib.bas:1: mended"), "{output:?}");
    assert_eq!(folder.text("lib.bas"), "100 LET SCORE=SCORE+1\r\n110 RETURN\r\n");
    assert_eq!(folder.text("main.bas"), main);
}

#[test]
fn a_tape_is_refused_and_left_as_it_is() {
    let folder = Folder::with_listing("10 PRINT l\n");
    let tape = folder.converted("a.bas", "a.tap");
    folder.zxrun(&["check", "a.tap", "--fix"]).assert_refused(&["a.tap", "only a listing"]);
    assert_eq!(folder.read("a.tap"), tape);
}

#[test]
fn json_tells_of_each_file() {
    let folder = Folder::with_listing("1O CLS\n20 DATA \"Square,436\n");
    folder.write("b.bas", "10 CLS\n");
    let output = folder.zxrun(&["check", "--fix", "--json", "a.bas", "missing.bas", "b.bas"]);
    let files = &output.json()["files"];
    assert_eq!(json!([output.status, files[0]["status"], files[1]["status"], files[2]["status"]]), json!([2, 1, 2, 0]));
    assert_eq!(files[0]["mends"], json!([{"file": "a.bas", "row": 1, "text": "1O CLS", "mended": "10 CLS"}]));
    assert_eq!(files[0]["doubts"][0]["readings"].as_array().unwrap().len(), 2);
    assert_eq!(
        [&files[0]["diagnostics"][0]["severity"], &files[0]["diagnostics"][0]["row"]],
        [&json!("error"), &json!(2)]
    );
    assert!(files[1]["error"].as_str().unwrap().contains("missing.bas"));
}
