//! `zxrun lsp` on the files of a project.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use url::Url;

use super::project;
use crate::support::Folder;
use crate::tools::dap::{exchange, frame};

const MAIN: &str = "#machine spectrum\n#const LIVES = 1+2\n#code \"code/a.asm\"\n#array \"n.csv\" as n()\n\
                    10 PRINT USR @start;@LIVES;n(1): GO SUB @sub: STOP\n#include \"lib/b.bas\"\n\
                    #asm\nown: jr nz,start\n#endasm\n";
const CODE: &str = "start: ld a,LIVES ; LIVES\n.loop: sub b\n ld bc,sub\n ret\n";
const PART: &str = "@sub:\n100 PRINT @LIVES;@start.loop: RETURN\n";

/// The messages of an editor, to be sent all at once.
struct Script {
    folder: Folder,
    input: String,
}

impl Script {
    fn new() -> Script {
        let files =
            [("main.bas", MAIN), ("code/a.asm", CODE), ("lib/b.bas", PART), ("n.csv", "1"), ("lone.asm", " ld q")];
        Script { folder: project(&files.map(|(name, text)| (name, text.as_bytes()))), input: String::new() }
    }

    fn uri(&self, name: &str) -> String {
        Url::from_file_path(self.folder.path(&format!("game/{name}"))).unwrap().into()
    }

    fn send(&mut self, message: Value) -> &mut Script {
        self.input += &frame(&message.to_string());
        self
    }

    fn tell(&mut self, method: &str, name: &str, text: &str) -> &mut Script {
        let params = json!({"textDocument": {"uri": self.uri(name), "version": 1, "text": text}});
        self.send(json!({"method": format!("textDocument/{method}"), "params": params}));
        // A request parts one round of diagnostics from the next.
        self.send(json!({"id": 0, "method": "none"}))
    }

    /// Asks about the first place at which a file has some text.
    fn ask(&mut self, method: &str, name: &str, near: &str, new_name: &str) -> &mut Script {
        let text = self.folder.text(&format!("game/{name}"));
        let before = &text[..text.find(near).unwrap()];
        let position =
            json!({"line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().len()});
        let params = json!({
            "textDocument": {"uri": self.uri(name)}, "position": position, "newName": new_name,
            "context": {"includeDeclaration": true},
        });
        let method = if method.starts_with("zxrun/") { method.to_owned() } else { format!("textDocument/{method}") };
        self.send(json!({"id": 1, "method": method, "params": params}))
    }

    fn open_all(&mut self) -> &mut Script {
        self.tell("didOpen", "lib/b.bas", PART).tell("didOpen", "code/a.asm", CODE).tell("didOpen", "main.bas", MAIN)
    }

    /// The server's messages, with each URI cut to its path in the project.
    fn said(&self) -> Vec<Value> {
        let messages = Value::from(exchange("lsp", &self.input).0);
        serde_json::from_str(&messages.to_string().replace(self.uri("x").trim_end_matches('x'), "")).unwrap()
    }

    fn answers(&self) -> Vec<Value> {
        let answers = self.said().into_iter().filter(|message| message["id"] == 1);
        answers.map(|message| message.get("result").unwrap_or(&message["error"]["message"]).clone()).collect()
    }

    /// After each notification, the rows that have diagnostics, as `file:row`.
    fn marked(&self) -> Vec<String> {
        let mut files = BTreeMap::new();
        let mut rounds = Vec::new();
        for message in self.said() {
            if let Some(diagnostics) = message["params"]["diagnostics"].as_array() {
                let uri = &message["params"]["uri"];
                files.insert(uri.to_string(), Vec::from_iter(diagnostics.iter().map(|it| place(uri, it))));
            } else if message["id"] == 0 {
                rounds.push(Vec::from_iter(files.values().flatten().cloned()).join(" "));
            }
        }
        rounds
    }
}

fn place(uri: &Value, found: &Value) -> String {
    format!("{}:{}", uri.as_str().unwrap(), found["range"]["start"]["line"].as_u64().unwrap() + 1)
}

fn places(locations: &Value) -> String {
    let all = locations.as_array().cloned().unwrap_or_else(|| vec![locations.clone()]);
    Vec::from_iter(all.iter().map(|location| place(&location["uri"], location))).join(" ")
}

#[test]
fn diagnostics_go_to_their_files_and_are_cleared() {
    let mut script = Script::new();
    script.tell("didOpen", "code/a.asm", CODE);
    script.tell("didChange", "code/a.asm", &CODE.replace(".loop", ".other"));
    script.tell("didChange", "code/a.asm", &CODE.replace("sub b", "sub q"));
    script.tell("didOpen", "lib/b.bas", &format!("{PART}@sub:\n"));
    script.tell("didClose", "lib/b.bas", "");
    script.tell("didClose", "code/a.asm", "");
    script.tell("didOpen", "lone.asm", " ld q");
    assert_eq!(script.marked(), ["", "lib/b.bas:2", "code/a.asm:2", "lib/b.bas:3", "code/a.asm:2", "", "lone.asm:1"]);
}

#[test]
fn a_file_joins_and_leaves_a_project_as_that_names_it() {
    let mut script = Script::new();
    script.tell("didOpen", "main.bas", "10 STOP").tell("didOpen", "lib/b.bas", "20 PRINT @A");
    script.tell("didChange", "main.bas", "#const A = 1\n#include \"lib/b.bas\"");
    script.tell("didChange", "main.bas", "10 STOP");
    assert_eq!(script.marked(), ["", "lib/b.bas:1", "", "lib/b.bas:1"]);
}

#[test]
fn an_editor_may_keep_lone_assembler_for_another_server() {
    let mut script = Script::new();
    script.send(
        json!({"id": 2, "method": "initialize", "params": {"initializationOptions": {"checkLoneAssembler": false}}}),
    );
    script.tell("didOpen", "lone.asm", " ld q").tell("didOpen", "code/a.asm", &CODE.replace("ret", "ret q"));
    assert_eq!(script.marked(), ["", "code/a.asm:4"]);
}

#[test]
fn definitions_and_references_cross_files() {
    let mut script = Script::new();
    script.open_all();
    let definitions = [
        ("lib/b.bas", "@LIVES", "main.bas:2"),
        ("lib/b.bas", "loop", "code/a.asm:2"),
        ("main.bas", "@sub", "lib/b.bas:1"),
        ("main.bas", "n(1)", "main.bas:4"),
        ("main.bas", "b.bas", "lib/b.bas:1"),
        ("main.bas", "n.csv", "n.csv:1"),
        ("main.bas", "start\n", "code/a.asm:1"),
        ("code/a.asm", "sub\n", "lib/b.bas:1"),
    ];
    for (name, near, _) in definitions {
        script.ask("definition", name, near, "");
    }
    script.ask("references", "code/a.asm", "LIVES", "");
    let found = Vec::from_iter(script.answers().iter().map(places));
    assert_eq!(found[..8], definitions.map(|(.., wanted)| wanted));
    assert_eq!(found[8], "main.bas:2 main.bas:5 lib/b.bas:2 code/a.asm:1");
}

#[test]
fn hover_gives_values_bytes_and_times() {
    let mut script = Script::new();
    script.open_all().tell("didOpen", "lone.asm", " org 32768\n ld b,1");
    let hovers = [
        ("lib/b.bas", "LIVES", "LIVES = 3\n"),
        ("main.bas", "start", "From row 1 of code/a.asm"),
        ("code/a.asm", "ld a", "  3E 03  7 T-states"),
        ("code/a.asm", "LIVES", "LIVES = 3\n"),
        ("main.bas", "jr nz", "12 T-states, or 7"),
    ];
    for (name, near, _) in hovers {
        script.ask("hover", name, near, "");
    }
    script.folder.write("game/lone.asm", " org 32768\n ld b,1");
    let answers = script.ask("hover", "lone.asm", "ld", "").answers();
    for (answer, wanted) in answers.iter().zip(hovers.map(|it| it.2).into_iter().chain(["$8000 (32768)  06 01"])) {
        assert!(answer["contents"]["value"].as_str().is_some_and(|text| text.contains(wanted)), "{wanted}: {answer}");
    }
}

#[test]
fn completion_offers_names_and_directives() {
    let mut script = Script::new();
    script.open_all().ask("completion", "lib/b.bas", "LIVES", "").ask("completion", "main.bas", "const", "");
    let answers = script.answers();
    let has = |answer: &Value, label: &str| answer.as_array().unwrap().iter().any(|item| item["label"] == label);
    assert!(["@sub", "@LIVES", "@start", "@start.loop", "@own"].iter().all(|label| has(&answers[0], label)));
    assert!(has(&answers[1], "include") && !has(&answers[1], "PRINT"));
}

#[test]
fn a_rename_reaches_every_file_or_is_refused() {
    let mut script = Script::new();
    script.open_all();
    let renames =
        [("@sub", "menu"), ("LIVES", "MEN"), ("@start", "go"), ("n(1)", "m"), ("LIVES", "own"), ("LIVES", "hl")];
    for (near, new) in renames {
        script.ask("rename", "main.bas", near, new);
    }
    let answers = script.answers();
    let edited = |answer: &Value| {
        let files = answer["changes"].as_object().unwrap_or_else(|| panic!("{answer}")).iter();
        let edits =
            files.flat_map(|(uri, edits)| edits.as_array().unwrap().iter().map(move |it| place(&json!(uri), it)));
        Vec::from_iter(edits).join(" ")
    };
    let wanted = [
        "code/a.asm:3 lib/b.bas:1 main.bas:5",
        "code/a.asm:1 lib/b.bas:2 main.bas:2 main.bas:5",
        "code/a.asm:1 lib/b.bas:2 main.bas:5 main.bas:8",
        "main.bas:4 main.bas:5",
    ];
    assert_eq!(Vec::from_iter(answers[..4].iter().map(edited)), wanted);
    assert!(answers[4].as_str().unwrap().contains("already in use"), "{}", answers[4]);
    assert!(answers[5].as_str().unwrap().contains("would then have an error"), "{}", answers[5]);
}

#[test]
fn each_file_has_its_own_colours_and_symbols() {
    let mut script = Script::new();
    script.open_all().ask("semanticTokens/full", "code/a.asm", "", "").ask("documentSymbol", "code/a.asm", "", "");
    let answers = script.ask("semanticTokens/full", "main.bas", "", "").answers();
    let kinds = |answer: &Value| Value::from_iter(answer["data"].as_array().unwrap().chunks(5).map(|it| it[3].clone()));
    assert_eq!(kinds(&answers[0]), json!([4, 0, 4, 3, 4, 0, 0, 4, 0]));
    assert_eq!(Vec::from_iter(answers[1].as_array().unwrap().iter().map(|it| &it["name"])), ["start", "start.loop"]);
    assert_eq!(kinds(&answers[2]).as_array().unwrap()[..7], [3, 0, 4, 1, 1, 0, 2]);
}

#[test]
fn a_debuggers_hover_in_assembler_gets_the_operand() {
    let mut script = Script::new();
    script.open_all();
    for (name, near) in
        [("code/a.asm", "a,"), ("code/a.asm", "IVES ;"), ("code/a.asm", "LIVES\n"), ("main.bas", "start\n")]
    {
        script.ask("zxrun/variableAt", name, near, "");
    }
    let expressions = Vec::from_iter(script.answers().iter().map(|answer| answer["expression"].clone()));
    assert_eq!(expressions, [json!("a"), json!("LIVES"), Value::Null, json!("start")]);
}
