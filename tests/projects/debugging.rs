//! Reports, the debugger, the trace and the profile name a project's files and rows.

use serde_json::json;

use super::{firmwares, project, zxrun};
use crate::support::Folder;
use crate::tools::dap::Editor;
use crate::tools::debugging::{check, debug};

/// It fails in its included file, which has the name of another.
fn failing(machine: &str) -> Folder {
    let main = format!(
        "#machine {machine}\n#const TWO = 1+1\n#code \"a.asm\"\n10 LET n=USR @seven\n20 GOSUB @sub\n30 STOP\n\
         #include \"lib/a.bas\"\n#include \"other/a.bas\"\n"
    );
    project(&[
        ("main.bas", main.as_bytes()),
        ("a.asm", b"seven: ld bc,(held)\n ret\nheld: dw 7\n"),
        ("lib/a.bas", b"# The subroutine\n@sub:\n100 PRINT n\n110 PRINT lost\n"),
        ("other/a.bas", b"200 STOP\n"),
    ])
}

/// A tape whose two programs both have a line 10.
pub fn two_programs() -> Folder {
    let main =
        "#machine spectrum\n#autostart 10\n#tape this\n#tape program \"b/second.bas\"\n10 LET a=1\n20 LOAD \"\"\n";
    let second = "#autostart 10\n10 LET b=2: GO SUB 30\n20 STOP\n30 PRINT b/0: RETURN\n";
    project(&[("main.bas", main.as_bytes()), ("b/second.bas", second.as_bytes())])
}

fn arguments(firmware: &str) -> Vec<&str> {
    ["game", firmware].into_iter().filter(|it| !it.is_empty()).collect()
}

#[test]
fn a_report_and_its_callers_name_their_files() {
    for machine in ["zx81", "spectrum"] {
        for firmware in firmwares() {
            let output = zxrun(&failing(machine), &format!("game --json --trace --profile {firmware}"));
            let source = &output.json()["source"];
            assert_eq!((&source["file"], &source["row"]), (&json!("game/lib/a.bas"), &json!(4)), "{output:?}");
            assert_eq!((&source["calls"][0]["file"], &source["calls"][0]["row"]), (&json!("game/main.bas"), &json!(5)));
            for part in ["called from game/main.bas:5", "  (game/lib/a.bas:3)\n110:1", "200 (game/other/a.bas:1)"] {
                assert!(output.stderr.contains(part), "{part}: {output:?}");
            }
        }
    }
}

#[test]
fn the_debugger_takes_files_and_names() {
    for machine in ["zx81", "spectrum"] {
        for firmware in firmwares() {
            let script = [
                ("break lib/a.bas:4", "Breakpoint 1 at 110:1  (game/lib/a.bas:4)"),
                ("break game/other/a.bas:1", "Breakpoint 2 at 200:1"),
                ("break @sub if n=@TWO+@TWO+3", "Breakpoint 3 at 100:1"),
                ("break @seven+4", "Breakpoint 4 at $"),
                ("poke @held+1,0", ""),
                ("peek @held,2", ": 7 0"),
                ("print @held-@seven+3*@TWO", "11"),
                ("disassemble @seven 1", "ED4B"),
                ("continue", "C9  "),
                ("continue", "Breakpoint 3"),
                ("stack", "  (game/main.bas:5)"),
                ("list lib/a.bas:3", "30 STOP  (game/main.bas:6)"),
                ("continue", "  (game/lib/a.bas:4)"),
            ];
            check(&failing(machine), &arguments(&firmware), &script);
        }
    }
    let output = debug(&failing("spectrum"), &["game"], "break a.bas:1\nbreak a.asm:9\nbreak b.bas:1\npeek @none\n");
    for part in ["could be lib/a.bas or other/a.bas", "no instruction in that row", "no such file", "is called @none"] {
        assert!(output.stderr.contains(part), "{part}: {output:?}");
    }
}

#[test]
fn each_listing_of_a_tape_is_known_once_it_has_loaded() {
    for firmware in firmwares() {
        let folder = two_programs();
        let output = zxrun(&folder, &format!("game --json --trace --profile {firmware}"));
        let source = &output.json()["source"];
        assert_eq!((&source["file"], &source["calls"][0]["row"]), (&json!("game/b/second.bas"), &json!(2)));
        let (trace, profile) = output.stderr.split_once("\nline ").unwrap();
        assert!(trace.contains("10:1 LET a=1  (game/main.bas:5)\n"), "{trace}");
        assert!(trace.contains("10:1 LET b=2  (game/b/second.bas:2)\n"), "{trace}");
        let rows = Vec::from_iter(profile.lines().map(|row| Vec::from_iter(row.split_whitespace())));
        let has =
            |site: &str, count: &str, row: &str| rows.iter().any(|it| it[..2] == [site, count] && it.contains(&row));
        assert!(has("10", "1", "(game/main.bas:5)") && has("10:2", "1", "(game/b/second.bas:2)"), "{profile}");
        assert!(has("30:2", "0", "RETURN"), "{profile}");

        let script = [("break second.bas:2", "at 10:1"), ("continue", "=> LET b=2"), ("rc", "start of the run")];
        check(&folder, &arguments(&firmware), &script);
    }
}

/// The file and the row of each frame, when a launched folder has come to a breakpoint.
fn frames_at(folder: &Folder, file: &str, row: u32) -> Vec<(String, u64)> {
    let mut editor = Editor::start(&mut folder.command(&["dap"]));
    editor.request("initialize", json!({}));
    editor.request("launch", json!({"program": "game", "headless": true}));
    editor.wait_for("initialized");
    let asked = json!({"source": {"path": folder.path(file)}, "breakpoints": [{"line": row}]});
    assert_eq!(editor.request("setBreakpoints", asked)["breakpoints"][0]["verified"], true);
    editor.request("configurationDone", json!({}));
    editor.wait_for("stopped");
    let trace = editor.request("stackTrace", json!({}));
    editor.disconnect();
    let frames = trace["stackFrames"].as_array().unwrap().iter().map(|frame| {
        let path = frame["source"]["path"].as_str().unwrap().replace('\\', "/");
        (path.rsplit_once("/game/").unwrap().1.to_owned(), frame["line"].as_u64().unwrap())
    });
    frames.collect()
}

#[test]
fn an_editor_debugs_a_folder() {
    for machine in ["zx81", "spectrum"] {
        let frames = frames_at(&failing(machine), "game/lib/a.bas", 1);
        assert_eq!(frames, [("lib/a.bas".into(), 3), ("main.bas".into(), 5)]);
    }
    assert_eq!(frames_at(&two_programs(), "game/b/second.bas", 1), [("b/second.bas".into(), 2)]);
}
