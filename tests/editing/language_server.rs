//! `zxrun lsp`, as editors really speak to it.

use serde_json::{Value, json};

use crate::tools::dap::{exchange, frame};

/// What the server says to the opening of a document, and then to each request about it.
fn ask(uri: &str, text: &str, requests: &[(&str, Value)]) -> Vec<Value> {
    let document = json!({"uri": uri, "languageId": "", "version": 1, "text": text});
    let mut input = frame(&json!({"method": "textDocument/didOpen", "params": {"textDocument": document}}).to_string());
    for (method, params) in requests {
        let mut params = params.clone();
        params["textDocument"] = json!({"uri": uri});
        input += &frame(&json!({"id": 1, "method": method, "params": params}).to_string());
    }
    exchange("lsp", &input).0
}

fn renumbering() -> (&'static str, Value) {
    let start = json!({"line": 0, "character": 0});
    let params = json!({"range": {"start": start, "end": start}, "context": {"diagnostics": [], "only": ["source"]}});
    ("textDocument/codeAction", params)
}

#[test]
fn a_document_goes_by_its_uri_however_that_is_spelt() {
    let position = json!({"line": 0, "character": 6});
    let requests = [
        ("textDocument/references", json!({"position": position, "context": {"includeDeclaration": true}})),
        ("textDocument/rename", json!({"position": position, "newName": "b"})),
        renumbering(),
    ];
    for uri in
        ["file:///Game%20(1983)[a].bas", "file:///a b/é|^{100%}.bas", "file:///c%3a/a.bas", "untitled:Untitled-1"]
    {
        let said = ask(uri, "1 LET a=1: PRINT a", &requests);
        assert_eq!([&said[0]["params"]["uri"], &said[1]["result"][1]["uri"]], [uri; 2], "{said:?}");
        assert_eq!(said[2]["result"]["changes"][uri][1]["newText"], "b");
        assert_eq!(said[3]["result"][0]["edit"]["changes"][uri][0]["newText"], "10");
    }
}

#[test]
fn renumbering_that_might_change_the_run_has_no_edit() {
    let said = ask("file:///a.bas", "1 INPUT n\n2 GO TO n", &[renumbering()]);
    let action = &said[1]["result"][0];
    assert!(
        action["edit"].is_null() && action["disabled"]["reason"].as_str().unwrap().contains("computed"),
        "{action}"
    );
}

#[test]
fn a_scan_has_a_quick_fix_for_each_line_and_one_action_for_all() {
    let actions = |line: u32, context: Value| {
        let at = json!({"line": line, "character": 0});
        ("textDocument/codeAction", json!({"range": {"start": at, "end": at}, "context": context}))
    };
    let at_cursor = json!({"diagnostics": [], "triggerKind": 2});
    let on_saving = json!({"diagnostics": [], "triggerKind": 2, "only": ["source.fixAll"]});
    let requests = [actions(1, at_cursor.clone()), actions(0, at_cursor), actions(0, on_saving)];
    let said = ask("file:///a.bas", "10 CLS\n2O PRlNT \"£\"\n30 G0 TO 20\n", &requests);
    let texts = |action: &Value| {
        let edits = action["edit"]["changes"]["file:///a.bas"].as_array().unwrap();
        Vec::from_iter(edits.iter().map(|edit| edit["newText"].clone()))
    };
    assert_eq!(said[1]["result"][0]["title"], "Mend to 20 PRINT \"£\"");
    assert_eq!(texts(&said[1]["result"][0]), ["20 PRINT \"£\""]);
    assert_eq!(said[2]["result"], json!([]));
    assert_eq!(texts(&said[3]["result"][0]), ["20 PRINT \"£\"", "30 GO TO 20"]);
}

#[test]
fn every_token_of_a_long_row_is_placed_in_utf16() {
    const ITEMS: usize = 50_000;
    let text = format!("#machine spectrum\n10 PRINT \"£𝄞\"{}", ";1".repeat(ITEMS));
    let said = ask("file:///a.bas", &text, &[("textDocument/semanticTokens/full", json!({}))]);
    let data: Vec<u64> = serde_json::from_value(said[1]["result"]["data"].clone()).unwrap();
    let last_start: u64 = data.chunks(5).skip(1).map(|token| token[1]).sum();
    let row = text.lines().last().unwrap();
    assert_eq!((data.len() / 5, last_start as usize + 1), (ITEMS + 4, row.encode_utf16().count()));
}

#[test]
fn a_debuggers_hover_is_about_the_one_name_under_it() {
    let row = "10 DEF FN f(x)=x: PRINT a$;a*c;b(2);my Score;PI";
    let hovers = [
        ("a$", json!("a$")),
        ("$", json!("a$")),
        ("a*", json!("a")),
        ("c;", json!("c")),
        ("b(", json!("b()")),
        ("Score", json!("myscore")),
        ("x:", Value::Null),
        ("f(", Value::Null),
        ("PI", Value::Null),
    ];
    let request =
        |near: &str| ("zxrun/variableAt", json!({"position": {"line": 0, "character": row.find(near).unwrap()}}));
    let said = ask("file:///a.bas", row, &hovers.clone().map(|(near, _)| request(near)));
    for ((near, expression), answer) in hovers.iter().zip(&said[1..]) {
        assert_eq!(&answer["result"]["expression"], expression, "{near}");
    }
}

#[test]
fn the_extension_asks_the_server_what_to_show_in_a_hover() {
    crate::support::node::test(&crate::support::Folder::new(), crate::support::node::EDITORS, "extension.test.js");
}
