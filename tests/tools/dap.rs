//! `zxrun dap`, driven by Microsoft's test client (tests/editors/) and by bytes that no client would send.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};

use serde_json::{Value, json};

use crate::support::node;
use crate::support::{Folder, Output, PATIENCE, Process};

#[test]
fn an_independent_client_drives_every_request() {
    node::test(&Folder::new(), node::EDITORS, "dap.test.js");
}

pub fn frame(text: &str) -> String {
    format!("Content-Length: {}\r\n\r\n{text}", text.len())
}

/// The messages that `input` brings, which must be all that is on standard output.
pub fn exchange(command: &str, input: &str) -> (Vec<Value>, Output) {
    let folder = Folder::with_listing("10 GO TO 10\n");
    fs::write(folder.path("stdin"), input).unwrap();
    let stdin = File::open(folder.path("stdin")).unwrap();
    let output = folder.finish(Process::start(folder.command(&[command]).stdin(stdin)));
    (messages(output.stdout.as_bytes()).collect::<Result<_, _>>().unwrap(), output)
}

/// Anything that is not a message comes as an error.
fn messages(mut stream: impl BufRead) -> impl Iterator<Item = Result<Value, String>> {
    std::iter::from_fn(move || {
        let mut header = String::new();
        (0..2).for_each(|_| drop(stream.read_line(&mut header)));
        let length = header.strip_prefix("Content-Length: ").and_then(|rest| rest.strip_suffix("\r\n\r\n"));
        let Some(Ok(length)) = length.map(str::parse) else { return (!header.is_empty()).then_some(Err(header)) };
        let mut text = vec![0; length];
        stream.read_exact(&mut text).unwrap();
        Some(serde_json::from_slice(&text).map_err(|error| error.to_string()))
    })
}

/// An editor that fails, as nvim-dap does, at any byte that is not the protocol's.
pub struct Editor {
    adapter: Process,
    messages: Receiver<Result<Value, String>>,
    pub seen: Vec<Value>,
}

impl Editor {
    pub fn start(command: &mut Command) -> Editor {
        let mut adapter = Process::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()));
        let (stream, (sender, receiver)) = (BufReader::new(adapter.0.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || messages(stream).try_for_each(|message| sender.send(message)));
        Editor { adapter, messages: receiver, seen: Vec::new() }
    }

    #[track_caller]
    fn next(&mut self, field: &str, name: &str) -> Value {
        while self.seen.last().is_none_or(|message| message[field] != name) {
            self.seen.push(self.messages.recv_timeout(PATIENCE).expect(name).expect("only the protocol"));
        }
        self.seen.last().unwrap().clone()
    }

    /// The body of the response, which must be a success.
    #[track_caller]
    pub fn request(&mut self, command: &str, arguments: Value) -> Value {
        let request =
            json!({"type": "request", "seq": self.seen.len() + 1, "command": command, "arguments": arguments});
        self.adapter.0.stdin.as_mut().unwrap().write_all(frame(&request.to_string()).as_bytes()).unwrap();
        self.seen.push(Value::Null);
        let response = self.next("command", command);
        assert_eq!(response["success"], true, "{response}");
        response["body"].clone()
    }

    /// Returns at once if the event has come already.
    #[track_caller]
    pub fn wait_for(&mut self, event: &str) {
        if !self.has_seen(event) {
            self.next("event", event);
        }
    }

    /// The next one, after the last response.
    #[track_caller]
    pub fn wait_for_stop(&mut self) -> Value {
        self.next("event", "stopped")["body"].clone()
    }

    fn has_seen(&self, event: &str) -> bool {
        self.seen.iter().any(|message| message["event"] == event)
    }

    pub fn disconnect(mut self) {
        self.request("disconnect", json!({}));
        assert_eq!(self.messages.iter().find_map(Result::err), None);
    }
}

#[test]
fn a_malformed_message_gets_an_error_and_the_next_is_served() {
    let deep = "[".repeat(100_000);
    let bad = ["", "{", "[]", "7", r#"{"type":"request"}"#, r#"{"type":"request","seq":1,"command":5}"#, &deep];
    let good = json!({"type": "request", "seq": 9, "command": "initialize", "arguments": 3}).to_string();
    let (messages, output) = exchange("dap", &(bad.map(frame).concat() + &frame(&good)));
    let successes: Vec<bool> = messages.iter().map(|message| message["success"] == true).collect();
    assert_eq!((successes, output.status), ([vec![false; bad.len()], vec![true]].concat(), 0), "{output:?}");
}

#[test]
fn broken_framing_gets_an_error_and_ends_the_session() {
    for (input, cause) in [
        ("hello\n", "Content-Length"),
        ("Accept: all\r\n\r\n{}", "no Content-Length"),
        ("Content-Length: -1\r\n\r\n", "not a number"),
        ("Content-Length: 99999999999\r\n\r\n", "over the limit"),
        ("Content-Length: 9\r\n\r\n{}", "shorter"),
        (&"x".repeat(5000), "longer than 4096"),
    ] {
        let (messages, output) = exchange("dap", input);
        assert_eq!((messages.len(), output.status), (1, 2), "{output:?}");
        assert!(messages[0]["message"].as_str().unwrap().contains(cause), "{output:?}");
    }
}

#[test]
fn an_endless_program_ends_when_the_editor_goes() {
    let launch = json!({"type": "request", "seq": 1, "command": "launch", "arguments": {"program": "a.bas"}});
    let done = json!({"type": "request", "seq": 2, "command": "configurationDone"});
    let (messages, output) = exchange("dap", &(frame(&launch.to_string()) + &frame(&done.to_string())));
    assert_eq!((messages.iter().filter(|message| message["success"] == true).count(), output.status), (2, 0));
}

#[cfg(unix)]
#[test]
fn an_editor_that_uses_uris_gives_and_gets_them() {
    let folder = Folder::new();
    folder.write("é #1.bas", "10 CLS\n20 STOP\n");
    let uri = format!("file://{}%C3%A9%20%231.bas", folder.path("").display());
    let mut editor = Editor::start(&mut folder.command(&["dap"]));
    editor.request("initialize", json!({"pathFormat": "uri"}));
    editor.request("launch", json!({"program": uri}));
    editor.wait_for("initialized");
    let set = editor.request("setBreakpoints", json!({"source": {"path": uri}, "breakpoints": [{"line": 2}]}));
    assert_eq!(set["breakpoints"][0]["verified"], true, "{set}");
    editor.request("configurationDone", json!({}));
    editor.wait_for("stopped");
    let frame = &editor.request("stackTrace", json!({}))["stackFrames"][0];
    assert_eq!((&frame["source"]["path"], &frame["line"]), (&json!(uri), &json!(2)));
    editor.disconnect();
}

#[test]
fn only_an_editor_that_takes_invalidated_events_gets_them() {
    for (abilities, is_sent) in [(json!({}), false), (json!({"supportsInvalidatedEvent": true}), true)] {
        let folder = Folder::with_listing("10 STOP\n");
        let mut editor = Editor::start(&mut folder.command(&["dap"]));
        editor.request("initialize", abilities);
        editor.request("launch", json!({"program": "a.bas", "stopOnEntry": true}));
        editor.request("configurationDone", json!({}));
        editor.wait_for("stopped");
        editor.request("evaluate", json!({"expression": "let a=1", "context": "repl"}));
        editor.request("threads", json!({}));
        assert_eq!(editor.has_seen("invalidated"), is_sent);
    }
}

#[test]
fn registers_are_shown_in_machine_code() {
    // LD BC,1234, and then a jump to itself.
    let folder = Folder::with_listing(
        "10 FOR a=40000 TO 40004: READ b: POKE a,b: NEXT a: RANDOMIZE USR 40000\n20 DATA 1,210,4,24,254",
    );
    folder.zxrun(&["a.bas", "--frames=50", "--snapshot=a.szx"]);
    let mut editor = Editor::start(&mut folder.command(&["dap"]));
    editor.request("launch", json!({"program": "a.szx", "stopOnEntry": true, "headless": true}));
    editor.request("configurationDone", json!({}));
    editor.wait_for("stopped");
    let scope = &editor.request("scopes", json!({"frameId": 0}))["scopes"][3];
    let registers = editor.request("variables", json!({"variablesReference": scope["variablesReference"]}));
    let value = |name| {
        registers["variables"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()["value"].clone()
    };
    assert_eq!([&scope["name"], &value("PC"), &value("BC")], ["Registers", "$9C43 (40003)", "$04D2 (1234)"]);
    editor.disconnect();
}

#[test]
fn code_that_has_overwritten_basic_is_one_frame_with_no_variables() {
    // DI; LD HL,5C00; LD DE,5C01; LD BC,200; LD (HL),62; LDIR; JR to itself.
    let code = "243,33,0,92,17,1,92,1,0,2,54,98,237,176,24,254";
    let listing = format!("10 FOR a=32768 TO 32783: READ b: POKE a,b: NEXT a: PRINT USR 32768\n20 DATA {code}\n");
    let folder = Folder::with_listing(listing);
    folder.zxrun(&["a.bas", "--headless", "--frames", "50", "--snapshot", "a.szx"]);
    let mut editor = Editor::start(&mut folder.command(&["dap"]));
    editor.request("initialize", json!({}));
    editor.request("launch", json!({"program": "a.szx", "headless": true, "stopOnEntry": true}));
    editor.request("configurationDone", json!({}));
    editor.wait_for("stopped");
    let frames = &editor.request("stackTrace", json!({"threadId": 1}))["stackFrames"];
    assert_eq!((frames.as_array().unwrap().len(), &frames[0]["name"]), (1, &json!("$800E, in machine code")));
    assert_eq!(editor.request("variables", json!({"variablesReference": 1}))["variables"], json!([]));
    editor.disconnect();
}
