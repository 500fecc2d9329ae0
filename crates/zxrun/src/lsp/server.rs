//! Takes each message in turn, and keeps the open listings.

use std::collections::HashMap;
use std::io::{self, BufRead, Write};

use anyhow::Result;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::TextDocumentContentChangeEvent;
use serde::Deserialize;
use serde_json::{Value, from_value, json};

use super::diagnostics;
use super::open_file::OpenFile;
use super::requests;
use crate::framing;

/// In bytes. JSON may take six for each of the largest listing's.
const MAX_MESSAGE: u64 = 32 << 20;

#[derive(Default)]
struct Server {
    files: HashMap<String, OpenFile>,
    is_shut_down: bool,
}

/// What the notifications about a document hold. Those of lsp-types refuse a URI that is not strictly escaped.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DocumentParams {
    text_document: TextDocument,
    #[serde(default)]
    content_changes: Vec<TextDocumentContentChangeEvent>,
}

#[derive(Deserialize)]
struct TextDocument {
    uri: String,
    version: Option<i32>,
    text: Option<String>,
}

/// The messages are framed here, since lsp-server's own reader ends at the first that is malformed.
pub fn run() -> Result<u8> {
    let mut server = Server::default();
    let mut input = io::stdin().lock();
    let mut is_lost = false;
    loop {
        let frame = if is_lost { find_frame(&mut input) } else { framing::read(&mut input, MAX_MESSAGE) };
        is_lost = frame.is_err();
        let message = match frame {
            Ok(None) => break,
            Ok(Some(bytes)) => {
                serde_json::from_slice::<Value>(&bytes).map_err(|error| format!("a message is not JSON: {error}"))
            }
            Err(error) => Err(format!("{error:#}")),
        };
        let reply = match message.map(|value| (from_value::<Message>(value.clone()), value)) {
            Ok((Ok(Message::Notification(notification)), _)) if notification.method == "exit" => break,
            Ok((Ok(Message::Notification(notification)), _)) => server.handle_notification(notification),
            Ok((Ok(Message::Request(request)), _)) => Some(json!(server.respond(request))),
            Ok((Ok(Message::Response(_)), _)) => None,
            Ok((Err(_), value)) => {
                Some(error(&value["id"], ErrorCode::InvalidRequest, "a message needs a `method`".into()))
            }
            Err(cause) => Some(error(&Value::Null, ErrorCode::ParseError, cause)),
        };
        if let Some(reply) = reply {
            send(reply)?;
        }
    }
    Ok(u8::from(!server.is_shut_down))
}

/// After broken framing, the next message is taken to begin at the next `Content-Length`.
fn find_frame(input: &mut impl BufRead) -> Result<Option<Vec<u8>>> {
    const HEADER: &[u8] = b"Content-Length";
    let mut matched = 0;
    while matched < HEADER.len() {
        let Some(&byte) = input.fill_buf().unwrap_or_default().first() else { return Ok(None) };
        input.consume(1);
        matched = if byte == HEADER[matched] { matched + 1 } else { usize::from(byte == HEADER[0]) };
    }
    framing::read(&mut io::Read::chain(HEADER, input), MAX_MESSAGE)
}

fn error(id: &Value, code: ErrorCode, message: String) -> Value {
    json!({"id": id, "error": {"code": code as i32, "message": message}})
}

fn send(mut message: Value) -> io::Result<()> {
    message["jsonrpc"] = "2.0".into();
    let mut out = io::stdout().lock();
    out.write_all(framing::framed(&message.to_string()).as_bytes()).and_then(|()| out.flush())
}

impl Server {
    fn respond(&mut self, Request { id, method, params }: Request) -> Response {
        let file = params["textDocument"]["uri"].as_str().and_then(|uri| self.files.get(uri));
        let is_about_file = method.starts_with("textDocument/") || method.starts_with("zxrun/");
        let answer = match (&*method, file) {
            _ if self.is_shut_down => Err((ErrorCode::InvalidRequest, "the server is shut down".into())),
            ("initialize", _) => {
                let about = json!({"name": "zxrun", "version": env!("CARGO_PKG_VERSION")});
                Ok(json!({"capabilities": requests::capabilities(), "serverInfo": about}))
            }
            ("shutdown", _) => {
                self.is_shut_down = true;
                Ok(Value::Null)
            }
            _ if !is_about_file => Err(requests::unknown(&method)),
            (_, Some(file)) => requests::answer(file, &method, &params),
            (_, None) => Err((ErrorCode::InvalidParams, "that document is not open".into())),
        };
        match answer {
            Ok(result) => Response::new_ok(id, result),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        }
    }

    /// A notification cannot be answered, so what is wrong with one goes to the editor's log.
    fn handle_notification(&mut self, Notification { method, params }: Notification) -> Option<Value> {
        let is_closing = match method.strip_prefix("textDocument/")? {
            "didOpen" | "didChange" => false,
            "didClose" => true,
            _ => return None,
        };
        let DocumentParams { text_document: TextDocument { uri, version, text }, mut content_changes } =
            match from_value(params) {
                Ok(params) => params,
                Err(cause) => {
                    let message = json!({"type": 1, "message": format!("{method}: {cause}")});
                    return Some(json!(Notification::new("window/logMessage".into(), message)));
                }
            };
        let published = if is_closing {
            self.files.remove(&uri);
            json!({"uri": uri, "diagnostics": []})
        } else {
            let text = content_changes.pop().map(|change| change.text).or(text)?;
            let memo = self.files.remove(&uri).map(|old| old.memo).unwrap_or_default();
            let file = self.files.entry(uri.clone()).or_insert(OpenFile::new(&uri, &text, memo));
            json!({"uri": uri, "diagnostics": diagnostics::all(file), "version": version})
        };
        Some(json!(Notification::new("textDocument/publishDiagnostics".into(), published)))
    }
}
