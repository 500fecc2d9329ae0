//! `zxrun lsp`.

use serde_json::json;

use crate::support::Folder;
use crate::support::node;
use crate::tools::dap::{exchange, frame};

#[test]
fn an_independent_client_drives_every_request() {
    node::test(&Folder::new(), node::EDITORS, "lsp.test.js");
}

#[test]
fn a_malformed_message_gets_an_error_and_the_server_goes_on() {
    let request = |method: &str, params| {
        frame(&json!({"jsonrpc": "2.0", "id": 7, "method": method, "params": params}).to_string())
    };
    let open = json!({"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "file:///a", "languageId": "", "version": 1, "text": "10 CLS"}}});
    for (input, code) in [
        (frame("{"), -32700),
        (frame(&"[".repeat(100_000)), -32700),
        (frame("[1]"), -32600),
        ("nonsense\r\n\r\n".into(), -32700),
        ("Content-Length: 99999999999999\r\n\r\n{}".into(), -32700),
        (request("sing", json!({})), -32601),
        (request("textDocument/hover", json!({"textDocument": {"uri": "file:///b"}})), -32602),
        (request("textDocument/hover", json!({"textDocument": {"uri": "file:///a"}, "position": -1})), -32602),
    ] {
        let (messages, output) =
            exchange("lsp", &[frame(&open.to_string()), input, request("shutdown", json!(null))].concat());
        assert_eq!(
            (messages.len(), &messages[1]["error"]["code"], output.status),
            (3, &code.into(), 0),
            "{messages:?}"
        );
    }
}
