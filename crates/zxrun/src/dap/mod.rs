//! `zxrun dap`: the Debug Adapter Protocol on standard input and output.

mod arguments;
mod breakpoints;
mod conventions;
mod launch;
mod messages;
mod session;
mod sources;
mod values;
mod wire;

use std::io::{self, ErrorKind};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use self::arguments::Arguments;
use self::conventions::Conventions;
use self::messages::{Body, CAPABILITIES, THREAD};
use self::session::Session;
use self::wire::{Client, Incoming, Request};

/// How often a stopped program's window is attended to.
const FRAME: Duration = Duration::from_millis(20);

struct Adapter {
    client: Client,
    session: Option<Session>,
}

pub fn run() -> Result<u8> {
    let mut adapter = Adapter { client: Client::connect()?, session: None };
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
            let is_running = self.session.as_ref().is_some_and(Session::is_running);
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
            if let Some(session) = &mut self.session {
                session.tick(&mut self.client);
            }
            self.client.send_events()?;
        }
    }

    fn handle(&mut self, request: &Request) -> Result<Body> {
        let arguments = Arguments(&request.arguments);
        match (request.command.as_str(), &mut self.session) {
            ("initialize", _) => {
                self.client.conventions = Conventions::of(arguments)?;
                Ok(Body::Capabilities(CAPABILITIES))
            }
            ("launch", session) => {
                ensure!(session.is_none(), "a program has already been launched");
                *session = Some(Session::new(launch::open(arguments, &mut self.client)?));
                Ok(Body::Empty {})
            }
            ("threads", _) => Ok(Body::Threads { threads: [THREAD] }),
            ("setExceptionBreakpoints", _) => Ok(Body::Empty {}),
            (command, Some(session)) => session.handle(command, arguments, &mut self.client),
            (command, None) => bail!("`{command}` cannot be done before `launch`"),
        }
    }
}
