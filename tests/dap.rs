//! `zxrun dap`, driven by Microsoft's test client (tests/dap/) and by bytes that no client would send.

use std::fs::{self, File};
use std::io::Write;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Folder, Output, Process, ZXRUN, repository};

#[test]
fn an_independent_client_drives_every_request() {
    let tests = repository().join("tests/dap");
    let has_node = Command::new("node").arg("--version").output().is_ok();
    if !has_node || !tests.join("node_modules/@vscode/debugadapter-testsupport").is_dir() {
        let lack = "it needs Node.js, and `npm ci` in tests/dap";
        assert!(std::env::var_os("CI").is_none(), "{lack}");
        // Not eprintln!, which the test harness would hide.
        let _ = writeln!(std::io::stderr(), "skipped {}: {lack}", std::thread::current().name().unwrap());
        return;
    }
    let (folder, mut node) = (Folder::new(), Command::new("node"));
    folder.isolate(&mut node).arg(tests.join("session.test.js")).env("ZXRUN", ZXRUN);
    node.stdout(File::create(folder.path("stdout")).unwrap()).stderr(File::create(folder.path("stderr")).unwrap());
    let output = folder.finish(Process::start(&mut node));
    assert!(output.status == 0 && output.stdout.contains("fail 0"), "{}{}", output.stdout, output.stderr);
}

fn frame(text: &str) -> String {
    format!("Content-Length: {}\r\n\r\n{text}", text.len())
}

/// The messages that `input` brings, which must be all that is on standard output.
fn exchange(input: &str) -> (Vec<Value>, Output) {
    let folder = Folder::with_listing("10 GO TO 10\n");
    fs::write(folder.path("stdin"), input).unwrap();
    let stdin = File::open(folder.path("stdin")).unwrap();
    let output = folder.finish(Process::start(folder.command(&["dap"]).stdin(stdin)));
    let (mut messages, mut rest) = (Vec::new(), output.stdout.as_str());
    while !rest.is_empty() {
        let (length, after) = rest.strip_prefix("Content-Length: ").unwrap().split_once("\r\n\r\n").unwrap();
        let (text, after) = after.split_at(length.parse().unwrap());
        messages.push(serde_json::from_str(text).unwrap());
        rest = after;
    }
    (messages, output)
}

#[test]
fn a_malformed_message_gets_an_error_and_the_next_is_served() {
    let deep = "[".repeat(100_000);
    let bad = ["", "{", "[]", "7", r#"{"type":"request"}"#, r#"{"type":"request","seq":1,"command":5}"#, &deep];
    let good = json!({"type": "request", "seq": 9, "command": "initialize", "arguments": 3}).to_string();
    let (messages, output) = exchange(&(bad.map(frame).concat() + &frame(&good)));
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
        let (messages, output) = exchange(input);
        assert_eq!((messages.len(), output.status), (1, 2), "{output:?}");
        assert!(messages[0]["message"].as_str().unwrap().contains(cause), "{output:?}");
    }
}

#[test]
fn an_endless_program_ends_when_the_editor_goes() {
    let launch = json!({"type": "request", "seq": 1, "command": "launch", "arguments": {"program": "a.bas"}});
    let done = json!({"type": "request", "seq": 2, "command": "configurationDone"});
    let (messages, output) = exchange(&(frame(&launch.to_string()) + &frame(&done.to_string())));
    assert_eq!((messages.iter().filter(|message| message["success"] == true).count(), output.status), (2, 0));
}
