//! The structural facts that the published descriptions of Keno, Spinner and Dice give.
//!
//! The reconstructions have a few lines more than the originals, which `programs/README.md` lists.

use serde_json::{Value, json};

use super::{columns, entry};
use crate::support::{Folder, repository};

fn explain(name: &str) -> Value {
    let path = repository().join(format!("programs/{name}.bas"));
    Folder::new().zxrun(&["explain", path.to_str().unwrap(), "--json"]).json()
}

#[track_caller]
fn assert_idiom(facts: &Value, code: &str, line: u16, words: &str) {
    let idiom = entry(&facts["idioms"], "code", code);
    assert!(idiom["lines"].as_array().unwrap().contains(&json!(line)), "{idiom}");
    assert!(idiom["meaning"].as_str().unwrap().contains(words), "{idiom}");
}

/// The description has line 305 with the title. It is where each new game starts, so here it heads the board.
#[test]
fn kenos_structure() {
    let keno = explain("keno");
    let sections = columns(&keno["sections"], &["first", "last", "kind"]);
    let expected = json!([
        [10, 30, "set-up"],
        [300, 300, "main"],
        [305, 320, "main"],
        [330, 420, "main"],
        [430, 530, "main"],
        [540, 580, "main"],
        [600, 610, "saving"],
        [700, 750, "subroutine"]
    ]);
    assert_eq!(sections.as_array().unwrap()[..8], expected.as_array().unwrap()[..]);
    assert_eq!(entry(&entry(&keno["sections"], "first", 540)["links"], "kind", "jump")["line"], 305);
    assert_eq!(columns(&keno["routines"], &["line", "last", "callers"])[0], json!([700, 750, [300]]));

    let loops = columns(&keno["loops"], &["first", "last", "passes", "exits"]);
    let board = json!([310, 320, 81, []]);
    let markers = json!([360, 420, 10, []]);
    let repeated_marker = json!([390, 400, null, [375]]);
    let draws = json!([440, 530, 20, []]);
    let repeated_draw = json!([470, 480, null, [450]]);
    let animation = json!([490, 495, null, []]);
    for expected in [board, markers, repeated_marker, draws, repeated_draw, animation] {
        assert!(loops.as_array().unwrap().contains(&expected), "{expected}: {loops}");
    }
}

#[test]
fn kenos_variables_data_and_input() {
    let keno = explain("keno");
    let variables = &keno["variables"];
    let names = Vec::from_iter(variables.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()));
    assert_eq!(names.join(" "), "b c() i j l() m m() n o$ p r() Y$ z z$");
    for (name, size) in [("l()", "81"), ("c()", "81"), ("m()", "10"), ("r()", "20")] {
        assert_eq!(entry(variables, "name", name)["sizes"], json!([size]));
    }
    for (name, keyword) in [("i", "FOR"), ("j", "FOR"), ("n", "FOR"), ("b", "INPUT"), ("Y$", "INPUT"), ("z$", "INPUT")]
    {
        assert_eq!(entry(variables, "name", name)["set_by"], json!([keyword]));
    }
    assert_eq!(entry(variables, "name", "p")["values"], json!(["0", "b*10^(z-4)"]));
    assert_eq!(entry(variables, "name", "o$")["values"], json!(["\"__\"", "\"_\""]));

    assert_eq!(columns(&keno["data"], &["first", "numbers"]), json!([[30, 162]]));
    assert_eq!(columns(&keno["data"][0]["readers"], &["line", "variables"]), json!([[20, ["l()", "c()"]]]));

    let checks = |line: u16| columns(&entry(&keno["inputs"], "line", line)["checks"], &["line", "condition"]);
    assert_eq!(checks(330), json!([[340, "b>m OR b<>INT b OR b<1"]]));
    assert_eq!(checks(370), json!([[375, "m(i)<>INT m(i) OR m(i)<0 OR m(i)>80"], [390, "m(j)=m(i)"]]));
}

/// The description says that `LET m=20` destroys the array, and that this is a bug.
#[test]
fn kenos_money_and_markers_live_side_by_side() {
    let keno = explain("keno");
    let number = entry(&keno["variables"], "name", "m");
    let array = entry(&keno["variables"], "name", "m()");
    assert_eq!((&number["set"], &number["used"]), (&json!([300, 350, 560]), &json!([340, 350, 560, 910])));
    assert_eq!((&array["set"], &array["used"]), (&json!([15, 370, 375, 390]), &json!([375, 390, 410, 510])));
    assert!(number["is_seen"] == true && array["is_seen"] == true);
    assert_idiom(&keno, "shared-name", 300, "neither disturbs the other");
    assert_eq!(columns(&keno["anomalies"], &["code", "line"]), json!([["unreachable", 600]]));
}

#[test]
fn kenos_idioms() {
    let keno = explain("keno");
    assert_idiom(&keno, "random-number", 450, "from 0 to 80");
    assert_idiom(&keno, "over", 495, "drawing twice");
    assert_idiom(&keno, "transparent", 495, "Colour 8");
    assert_idiom(&keno, "prompt-in-brackets", 340, "brackets");
    assert_idiom(&keno, "prompt-in-brackets", 370, "brackets");
    assert_idiom(&keno, "pause-for-key", 750, "11 minutes");
    assert_idiom(&keno, "self-save", 600, "no line 0, so that is at line 10");
}

#[test]
fn spinners_structure() {
    let spinner = explain("spinner");
    for (first, last, kind) in [(5, 60, "set-up"), (70, 580, "main"), (1270, 1290, "saving")] {
        let section = entry(&spinner["sections"], "first", first);
        assert_eq!((&section["last"], &section["kind"]), (&json!(last), &json!(kind)));
    }
    assert_eq!(
        entry(&spinner["sections"], "first", 1270)["does"],
        json!(["saves", "restarts", "clears the variables"])
    );
    assert_eq!(entry(&spinner["loops"], "first", 70)["text"], "FOR T=1 TO 60000");
    assert_eq!(entry(&spinner["loops"], "first", 500)["last"], 550);
    let variables = json!([["A", []], ["A$()", ["16,1"]], ["B$", []], ["T", []]]);
    assert_eq!(columns(&spinner["variables"], &["name", "sizes"]), variables);
    let tiles = json!([["1–4", "\"%X\""], ["5–8", "\"%:\""], ["9–12", "\"%O\""], ["13–16", "\"█\""]]);
    assert_eq!(columns(&spinner["tables"][0]["entries"], &["subscripts", "value"]), tiles);
    assert_idiom(&spinner, "rotation", 1000, "spare variable");
    assert_idiom(&spinner, "repeated-inkey", 260, "afresh");
    assert_idiom(&spinner, "pause-for-key", 560, "Waits for a key");
    assert_idiom(&spinner, "self-save", 1280, "line 1290");
}

#[test]
fn spinners_keys_and_moves() {
    let moves = [
        ("1", 1000, [2, 13, 4, 5]),
        ("2", 1120, [3, 14, 1, 6]),
        ("3", 1130, [4, 15, 2, 7]),
        ("4", 1140, [1, 16, 3, 8]),
        ("Q", 1150, [6, 1, 8, 9]),
        ("W", 1160, [7, 2, 5, 10]),
        ("E", 1170, [8, 3, 6, 11]),
        ("R", 1180, [5, 4, 7, 12]),
        ("A", 1190, [10, 5, 12, 13]),
        ("S", 1200, [11, 6, 9, 14]),
        ("D", 1210, [12, 7, 10, 15]),
        ("F", 1220, [9, 8, 11, 16]),
        ("Z", 1230, [14, 9, 16, 1]),
        ("X", 1240, [15, 10, 13, 2]),
        ("C", 1250, [16, 11, 10, 3]),
        ("V", 1260, [13, 12, 15, 4]),
    ];
    let spinner = explain("spinner");
    assert_eq!(spinner["keys"], json!(moves.map(|(key, ..)| key)));
    assert_eq!(columns(&spinner["routines"], &["line", "last"]), json!(moves.map(|(_, line, _)| [line, line + 9])));
    for (key, line, [a, b, c, d]) in moves {
        let test = entry(&spinner["key_tests"], "key", key);
        let routine = entry(&spinner["routines"], "line", line);
        assert_eq!(test["action"], format!("GOSUB {line}"));
        assert_eq!(routine["callers"], json!([test["line"]]));
        assert_eq!(routine["does"], json!([format!("rotates A$({a}) ← A$({b}) ← A$({c}) ← A$({d}) ← A$({a})")]));
    }
}

/// The description has the prompt at line 70 with the introduction. The loop goes back to it, so here it heads that.
#[test]
fn dices_structure() {
    let dice = explain("dice");
    let sections = json!([
        [1, 60, "set-up"],
        [62, 68, "main"],
        [70, 700, "main"],
        [750, 750, "unreached"],
        [800, 810, "subroutine"],
        [1000, 1020, "main"],
        [2000, 2020, "main"],
        [2030, 2050, "saving"]
    ]);
    assert_eq!(columns(&dice["sections"], &["first", "last", "kind"]), sections);
    assert_eq!(entry(&entry(&dice["sections"], "first", 1000)["links"], "kind", "jump")["line"], 70);
    let loops = json!([[400, 600, "FOR X=1 TO A"], [510, 530, "FOR Y=1 TO 9 STEP 3"]]);
    assert_eq!(columns(&dice["loops"], &["first", "last", "text"]), loops);
    let checks = json!([[300, "A=0", "GOTO 2000"], [310, "A>5", "GOTO 1000"]]);
    assert_eq!(columns(&dice["inputs"][0]["checks"], &["line", "condition", "action"]), checks);
    assert_eq!(columns(&dice["anomalies"], &["code", "line"]), json!([["unreachable", 750], ["unreachable", 2030]]));
    assert!(dice["anomalies"][1]["message"].as_str().unwrap().ends_with("CONT does, after the STOP at line 2020"));
}

#[test]
fn dices_faces_and_idioms() {
    let dice = explain("dice");
    assert_eq!(entry(&dice["variables"], "name", "D$()")["sizes"], json!(["6,9"]));
    let faces = json!([
        ["1", ["███", "█O█", "███"]],
        ["2", ["O██", "███", "██O"]],
        ["3", ["O██", "█O█", "██O"]],
        ["4", ["O█O", "███", "O█O"]],
        ["5", ["O█O", "█O█", "O█O"]],
        ["6", ["O█O", "O█O", "O█O"]]
    ]);
    assert_eq!(columns(&dice["tables"][0]["entries"], &["subscripts", "rows"]), faces);
    assert_idiom(&dice, "random-number", 500, "from 1 to 6");
    assert_idiom(&dice, "rows-in-string", 520, "3 characters to a row");
    assert_idiom(&dice, "inverse-text", 2010, "inverse video");
}
