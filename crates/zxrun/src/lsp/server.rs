//! Takes each message in turn.

use std::io::{self, BufRead, Write};
use std::sync::mpsc::{self, SyncSender};
use std::time::{Duration, Instant};

use anyhow::Result;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::TextDocumentContentChangeEvent;
use serde::Deserialize;
use serde_json::{Value, from_value, json};

use super::built::is_assembler_at;
use super::requests;
use super::workspace::Workspace;
use crate::framing;

/// In bytes. JSON may take six for each of the largest listing's.
const MAX_MESSAGE: u64 = 32 << 20;
/// How many messages are read ahead.
const QUEUE: usize = 16;
/// This is about the time between the keys of a quick typist.
const SLOW_BUILD: Duration = Duration::from_millis(50);

#[derive(Default)]
struct Server {
    workspace: Workspace,
    /// Whether the last build took so long that changes may have queued up behind it.
    is_behind: bool,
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

pub fn run() -> Result<u8> {
    let mut server = Server::default();
    let (sender, messages) = mpsc::sync_channel(QUEUE);
    std::thread::spawn(move || read_messages(&sender));
    loop {
        let waiting = messages.try_recv().ok();
        let is_change = matches!(&waiting, Some(Ok(message)) if message["method"] == "textDocument/didChange");
        if !(server.is_behind && is_change) {
            server.publish()?;
        }
        let Some(message) = waiting.or_else(|| messages.recv().ok()) else { break };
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

/// The messages are framed here, since lsp-server's own reader ends at the first that is malformed.
fn read_messages(sender: &SyncSender<Result<Value, String>>) {
    let mut input = io::stdin().lock();
    let mut is_lost = false;
    loop {
        let frame = if is_lost { find_frame(&mut input) } else { framing::read(&mut input, MAX_MESSAGE) };
        is_lost = frame.is_err();
        let message = match frame {
            Ok(None) => return,
            Ok(Some(bytes)) => {
                serde_json::from_slice(&bytes).map_err(|error| format!("a message is not JSON: {error}"))
            }
            Err(error) => Err(format!("{error:#}")),
        };
        if sender.send(message).is_err() {
            return;
        }
    }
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
    fn publish(&mut self) -> io::Result<()> {
        let start = Instant::now();
        let news = self.workspace.refresh();
        if !news.is_empty() {
            self.is_behind = start.elapsed() > SLOW_BUILD;
        }
        news.into_iter()
            .try_for_each(|params| send(json!(Notification::new("textDocument/publishDiagnostics".into(), params))))
    }

    fn respond(&mut self, Request { id, method, params }: Request) -> Response {
        let uri = params["textDocument"]["uri"].as_str().filter(|uri| self.workspace.is_open(uri));
        let is_about_file = method.starts_with("textDocument/") || method.starts_with("zxrun/");
        let answer = match (&*method, uri) {
            _ if self.is_shut_down => Err((ErrorCode::InvalidRequest, "the server is shut down".into())),
            ("initialize", _) => {
                self.workspace.ignores_lone_assembler = params["initializationOptions"]["checkLoneAssembler"] == false;
                let about = json!({"name": "zxrun", "version": env!("CARGO_PKG_VERSION")});
                Ok(json!({"capabilities": requests::capabilities(), "serverInfo": about}))
            }
            ("shutdown", _) => {
                self.is_shut_down = true;
                Ok(Value::Null)
            }
            _ if !is_about_file => Err(requests::unknown(&method)),
            (_, Some(uri)) => requests::answer(self.workspace.view(uri), !is_assembler_at(uri), &method, &params),
            (_, None) => Err((ErrorCode::InvalidParams, "that document is not open".into())),
        };
        match answer {
            Ok(result) => Response::new_ok(id, result),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        }
    }

    /// A notification cannot be answered, so what is wrong with one goes to the editor's log.
    fn handle_notification(&mut self, Notification { method, params }: Notification) -> Option<Value> {
        if method == "workspace/didChangeWatchedFiles" {
            for uri in params["changes"].as_array()?.iter().filter_map(|change| change["uri"].as_str()) {
                self.workspace.note_change_on_disk(uri);
            }
        }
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
        if is_closing {
            self.workspace.close(&uri);
        } else {
            self.workspace.set_text(&uri, version, &content_changes.pop().map(|change| change.text).or(text)?);
        }
        None
    }
}
