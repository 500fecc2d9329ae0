//! Requests in, and responses and events out.

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use filedescriptor::{FileDescriptor, StdioDescriptor};
use serde::Serialize;
use serde_json::Value;

use super::conventions::Conventions;
use super::messages::{Body, Event, Message};
use crate::framing;

/// The largest message, in bytes. A breakpoint with a condition on each of 9999 lines takes less.
const MAX_MESSAGE: u64 = 4 << 20;
/// How many messages are read ahead.
const QUEUE: usize = 64;

pub struct Request {
    seq: u64,
    pub command: String,
    pub arguments: Value,
}

pub enum Incoming {
    Request(Request),
    /// A whole message that is no request. The next can still be read.
    Malformed(anyhow::Error),
    /// There is no telling where the next message begins.
    Broken(anyhow::Error),
    Closed,
}

impl Incoming {
    fn interrupts(&self) -> bool {
        match self {
            Incoming::Request(request) => matches!(request.command.as_str(), "pause" | "terminate" | "disconnect"),
            Incoming::Malformed(_) => false,
            Incoming::Broken(_) | Incoming::Closed => true,
        }
    }
}

/// The editor, at the other end of standard input and output.
pub struct Client {
    pub conventions: Conventions,
    /// What standard output was at the start.
    out: FileDescriptor,
    incoming: Receiver<Incoming>,
    interruptions: Arc<AtomicUsize>,
    seq: u64,
    /// Events are held back, because a response must come before the events that its request causes.
    pub events: Vec<Event>,
}

impl Client {
    /// Reads on a thread, so that the program runs and the window stays live between requests.
    pub fn connect() -> Result<Client> {
        // Whatever a library prints from now on goes to standard error, and cannot break the protocol.
        let out = FileDescriptor::redirect_stdio(&io::stderr(), StdioDescriptor::Stdout)
            .context("cannot take over standard output")?;
        let (sender, incoming) = mpsc::sync_channel(QUEUE);
        let interruptions = Arc::new(AtomicUsize::new(0));
        let waiting = Arc::clone(&interruptions);
        std::thread::spawn(move || {
            loop {
                let message = read(&mut io::stdin().lock());
                let is_last = matches!(message, Incoming::Broken(_) | Incoming::Closed);
                waiting.fetch_add(message.interrupts().into(), Ordering::Relaxed);
                if sender.send(message).is_err() || is_last {
                    break;
                }
            }
        });
        let conventions = Conventions::of(&Default::default());
        Ok(Client { conventions, out, incoming, interruptions, seq: 0, events: Vec::new() })
    }

    pub fn receive(&self, timeout: Duration) -> Option<Incoming> {
        match self.incoming.recv_timeout(timeout) {
            Ok(message) => {
                self.interruptions.fetch_sub(message.interrupts().into(), Ordering::Relaxed);
                Some(message)
            }
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Incoming::Closed),
        }
    }

    /// Whether a message is waiting that should cancel a long search.
    pub fn is_interrupting(&self) -> bool {
        self.interruptions.load(Ordering::Relaxed) > 0
    }

    /// With no request, it answers a message that could not be read as one.
    pub fn respond(&mut self, request: Option<&Request>, outcome: Result<Body>) -> io::Result<()> {
        let (request_seq, command) = request.map_or((0, ""), |request| (request.seq, &request.command));
        let (message, body) = match outcome {
            Ok(body) => (None, body),
            Err(error) => {
                let text = zx_session::printable(&format!("{error:#}"));
                (Some(text.clone()), Body::error(text))
            }
        };
        self.send(Message::Response { request_seq, command, success: message.is_none(), message, body })
    }

    pub fn output(&mut self, category: &'static str, lines: &[String]) {
        if !lines.is_empty() {
            self.events.push(Event::Output { category, output: crate::console::lines(lines) });
        }
    }

    pub fn send_events(&mut self) -> io::Result<()> {
        for event in std::mem::take(&mut self.events) {
            self.send(Message::Event(event))?;
        }
        Ok(())
    }

    fn send(&mut self, message: Message) -> io::Result<()> {
        #[derive(Serialize)]
        struct Numbered<'a> {
            seq: u64,
            #[serde(flatten)]
            message: Message<'a>,
        }
        self.seq += 1;
        let text = serde_json::to_string(&Numbered { seq: self.seq, message })?;
        self.out.write_all(framing::framed(&text).as_bytes())
    }
}

fn read(input: &mut impl BufRead) -> Incoming {
    match framing::read(input, MAX_MESSAGE) {
        Ok(Some(bytes)) => parse(&bytes).map_or_else(Incoming::Malformed, Incoming::Request),
        Ok(None) => Incoming::Closed,
        Err(error) => Incoming::Broken(error),
    }
}

fn parse(bytes: &[u8]) -> Result<Request> {
    let mut message: Value = serde_json::from_slice(bytes).context("a message is not JSON")?;
    ensure!(message["type"] == "request", "a message must be an object whose `type` is \"request\"");
    Ok(Request {
        seq: message["seq"].as_u64().context("a request has no `seq` number")?,
        command: message["command"].as_str().unwrap_or_default().to_owned(),
        arguments: message["arguments"].take(),
    })
}
