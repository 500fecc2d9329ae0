//! The loop that answers an editor.

use std::io::{self, ErrorKind};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::conventions::Conventions;
use super::debuggee::Debuggee;
use super::launch;
use super::messages::{Body, CAPABILITIES, THREAD};
use super::requests::{Command, typed};
use super::wire::{Client, Incoming, Request};

/// How often a stopped program's window is attended to.
const FRAME: Duration = Duration::from_millis(20);

pub fn run() -> Result<u8> {
    match serve(&mut Client::connect()?) {
        Ok(Some(broken)) => Err(broken),
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error).context("cannot write to standard output"),
        _ => Ok(0),
    }
}

/// Serves until the editor goes. Returns the fault in its framing, if that was the end of it.
fn serve(client: &mut Client) -> io::Result<Option<anyhow::Error>> {
    let mut debuggee = None;
    loop {
        let is_running = debuggee.as_ref().is_some_and(Debuggee::is_running);
        match client.receive(if is_running { Duration::ZERO } else { FRAME }) {
            Some(Incoming::Request(request)) => {
                let outcome = handle(&request, &mut debuggee, client);
                client.respond(Some(&request), outcome)?;
                if request.command == "disconnect" {
                    return Ok(None);
                }
            }
            Some(Incoming::Malformed(error)) => client.respond(None, Err(error))?,
            Some(Incoming::Broken(error)) => {
                client.respond(None, Err(anyhow!("{error:#}")))?;
                return Ok(Some(error));
            }
            Some(Incoming::Closed) => return Ok(None),
            None => {}
        }
        if let Some(debuggee) = &mut debuggee {
            debuggee.tick(client);
        }
        client.send_events()?;
    }
}

fn handle(request: &Request, debuggee: &mut Option<Debuggee>, client: &mut Client) -> Result<Body> {
    match request.command.as_str() {
        "initialize" => {
            client.conventions = Conventions::of(&typed(&request.arguments)?);
            Ok(Body::Capabilities(CAPABILITIES))
        }
        "launch" => {
            let arguments = typed(&request.arguments)?;
            ensure!(debuggee.is_none(), "a program has already been launched");
            *debuggee = Some(launch::open(&arguments, client)?);
            Ok(Body::Empty {})
        }
        "threads" => Ok(Body::Threads { threads: [THREAD] }),
        "setExceptionBreakpoints" | "disconnect" => Ok(Body::Empty {}),
        name => {
            let command = Command::parse(name, &request.arguments)?;
            let Some(debuggee) = debuggee else { bail!("`{name}` cannot be done before `launch`") };
            debuggee.handle(command, client)
        }
    }
}
