//! Machine code through the debug adapter.

use serde_json::{Value, json};

use super::console::game;
use crate::support::Folder;
use crate::tools::dap::Editor;

fn launched(folder: &Folder) -> Editor {
    let mut editor = Editor::start(&mut folder.command(&["dap"]));
    editor.request("initialize", json!({}));
    editor.request("launch", json!({"program": "game", "headless": true, "stopOnEntry": true}));
    editor.wait_for("initialized");
    editor.request("configurationDone", json!({}));
    editor.wait_for("stopped");
    editor
}

/// Makes a move, and returns the reason for the stop, and the file and the row of each frame.
fn go(editor: &mut Editor, command: &str, arguments: Value) -> String {
    editor.request(command, arguments);
    let reason = editor.wait_for_stop()["reason"].as_str().unwrap().to_owned();
    let frames = editor.request("stackTrace", json!({}))["stackFrames"].clone();
    let place = |frame: &Value| format!(" {}:{}", frame["source"]["name"].as_str().unwrap_or("none"), frame["line"]);
    reason + &String::from_iter(frames.as_array().unwrap().iter().map(place))
}

fn evaluate(editor: &mut Editor, expression: &str, frame: u32) -> Value {
    editor.request("evaluate", json!({"expression": expression, "frameId": frame, "context": "repl"}))
}

#[test]
fn an_editor_steps_from_basic_into_assembler_and_back() {
    for computer in ["zx81", "spectrum128"] {
        let folder = game(computer);
        let mut editor = launched(&folder);
        let asked =
            json!({"source": {"path": folder.path("game/a.asm")}, "breakpoints": [{"line": 9, "condition": "B=1"}]});
        assert_eq!(editor.request("setBreakpoints", asked)["breakpoints"][0]["line"], 9);
        assert_eq!(go(&mut editor, "continue", json!({})), "breakpoint a.asm:9 a.asm:3 main.bas:6 main.bas:4");
        assert!(evaluate(&mut editor, "lives", 1)["result"].as_str().unwrap().starts_with("2 ($02) at $"));
        evaluate(&mut editor, "let a=9", 1);
        assert_eq!([1, 3].map(|frame| evaluate(&mut editor, "a", frame)["result"].clone()), ["9", "7"]);
        assert_eq!(go(&mut editor, "stepOut", json!({})), "step a.asm:4 main.bas:6 main.bas:4");
        assert_eq!(go(&mut editor, "stepOut", json!({})), "step main.bas:7 main.bas:4");
        assert_eq!(go(&mut editor, "stepBack", json!({})), "step a.asm:8 main.bas:6 main.bas:4");
        let back_out = json!({"expression": "zx reverse-finish", "context": "repl"});
        assert_eq!(go(&mut editor, "evaluate", back_out), "step main.bas:6 main.bas:4");
        assert_eq!(go(&mut editor, "stepIn", json!({})), "step a.asm:1 main.bas:6 main.bas:4");
        editor.disconnect();
    }
}

#[test]
fn it_has_disassembly_memory_and_breakpoints_on_instructions_and_data() {
    let folder = game("spectrum");
    let mut editor = launched(&folder);
    editor.request("setFunctionBreakpoints", json!({"breakpoints": [{"name": "start"}]}));
    assert!(go(&mut editor, "continue", json!({})).starts_with("function breakpoint a.asm:1"));
    let pc = editor.request("stackTrace", json!({}))["stackFrames"][0]["instructionPointerReference"].clone();
    let asked = json!({"memoryReference": pc, "instructionOffset": -2, "instructionCount": 6});
    let instructions = editor.request("disassemble", asked)["instructions"].clone();
    assert_eq!((&instructions[2]["address"], &instructions[2]["symbol"]), (&pc, &json!("start")));
    assert_eq!((&instructions[3]["instruction"], &instructions[3]["line"]), (&json!("LD B,$02"), &json!(2)));
    let at_the_ends = json!({"memoryReference": "0xFFFF", "instructionOffset": 0, "instructionCount": 3});
    assert_eq!(editor.request("disassemble", at_the_ends)["instructions"][2]["presentationHint"], "invalid");

    editor.request(
        "setInstructionBreakpoints",
        json!({"breakpoints": [{"instructionReference": instructions[4]["address"]}]}),
    );
    assert!(go(&mut editor, "continue", json!({})).starts_with("instruction breakpoint a.asm:3"));
    editor.request("setInstructionBreakpoints", json!({"breakpoints": []}));
    assert!(go(&mut editor, "next", json!({"granularity": "instruction"})).starts_with("step a.asm:4"));

    let lives = evaluate(&mut editor, "lives", 1)["memoryReference"].clone();
    editor.request("writeMemory", json!({"memoryReference": lives, "data": "CQ=="}));
    assert_eq!(editor.request("readMemory", json!({"memoryReference": lives, "count": 3}))["data"], "CTQS");
    let top = editor.request("readMemory", json!({"memoryReference": "0xFFFF", "count": 10}));
    assert_eq!(top["unreadableBytes"], 9);

    let scopes = editor.request("scopes", json!({"frameId": 1}))["scopes"].clone();
    assert_eq!((&scopes[0]["name"], &scopes[1]["name"]), (&json!("Registers"), &json!("Labels")));
    let set = json!({"variablesReference": scopes[0]["variablesReference"], "name": "DE", "value": "$1234 (4660)"});
    assert_eq!(editor.request("setVariable", set)["value"], "4660 ($1234)");
    let about = json!({"variablesReference": scopes[1]["variablesReference"], "name": "lives"});
    let id = editor.request("dataBreakpointInfo", about)["dataId"].clone();
    editor.request("setDataBreakpoints", json!({"breakpoints": [{"dataId": id, "accessType": "write"}]}));
    assert!(go(&mut editor, "continue", json!({})).starts_with("data breakpoint a.asm:10"));
    assert!(go(&mut editor, "reverseContinue", json!({})).starts_with("data breakpoint a.asm:9"));

    let id = editor.request("dataBreakpointInfo", json!({"variablesReference": 1, "name": "n"}))["dataId"].clone();
    editor.request("setDataBreakpoints", json!({"breakpoints": [{"dataId": id}]}));
    assert_eq!(go(&mut editor, "continue", json!({})), "data breakpoint main.bas:7 main.bas:4");
    editor.disconnect();
}
