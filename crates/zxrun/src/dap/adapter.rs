//! The loop that answers an editor.

use std::io::{self, ErrorKind};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::conventions::Conventions;
use super::debuggee::Debuggee;
use super::launch;
use super::messages::{Body, CAPABILITIES, THREAD};
use super::requests::Command;
use super::wire::{Client, Incoming, Request};

/// How often a stopped program's window is attended to.
const FRAME: Duration = Duration::from_millis(20);

struct Adapter {
    client: Client,
    debuggee: Option<Debuggee>,
}

pub fn run() -> Result<u8> {
    let mut adapter = Adapter { client: Client::connect()?, debuggee: None };
    match adapter.serve() {
        Ok(Some(broken)) => Err(broken),
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error).context("cannot write to standard output"),
        _ => Ok(0),
    }
}

impl Adapter {
    /// Serves until the editor goes. Returns the fault in its framing, if that was the end of it.
    fn serve(&mut self) -> io::Result<Option<anyhow::Error>> {
        loop {
            let is_running = self.debuggee.as_ref().is_some_and(Debuggee::is_running);
            match self.client.receive(if is_running { Duration::ZERO } else { FRAME }) {
                Some(Incoming::Request(request)) if request.command == "disconnect" => {
                    return self.client.respond(Some(&request), Ok(Body::Empty {})).map(|()| None);
                }
                Some(Incoming::Request(request)) => {
                    let outcome = self.handle(&request);
                    self.client.respond(Some(&request), outcome)?;
                }
                Some(Incoming::Malformed(error)) => self.client.respond(None, Err(error))?,
                Some(Incoming::Broken(error)) => {
                    return self.client.respond(None, Err(anyhow::anyhow!("{error:#}"))).map(|()| Some(error));
                }
                Some(Incoming::Closed) => return Ok(None),
                None => {}
            }
            if let Some(debuggee) = &mut self.debuggee {
                debuggee.tick(&mut self.client);
            }
            self.client.send_events()?;
        }
    }

    fn handle(&mut self, request: &Request) -> Result<Body> {
        match (Command::parse(&request.command, &request.arguments)?, &mut self.debuggee) {
            (Command::Initialize(request), _) => {
                self.client.conventions = Conventions::of(&request);
                Ok(Body::Capabilities(CAPABILITIES))
            }
            (Command::Launch(request), debuggee) => {
                ensure!(debuggee.is_none(), "a program has already been launched");
                *debuggee = Some(launch::open(&request, &mut self.client)?);
                Ok(Body::Empty {})
            }
            (Command::Threads, _) => Ok(Body::Threads { threads: [THREAD] }),
            (Command::SetExceptionBreakpoints | Command::Disconnect, _) => Ok(Body::Empty {}),
            (Command::ToProgram(command), Some(debuggee)) => debuggee.handle(command, &mut self.client),
            (Command::ToProgram(_), None) => bail!("`{}` cannot be done before `launch`", request.command),
        }
    }
}
