//! `zxrun web`.

use std::collections::HashMap;
use std::fs;
use std::net::Ipv4Addr;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use tiny_http::{Header, Method, Response, Server};
use zx_session::files;

use super::bundle;
use crate::options::WebOptions;
use crate::output::{self, NamedBy};
use crate::{console, interrupt};

/// Each with its type.
const FILES: [(&str, &str); 3] =
    [("index.html", "text/html"), ("engine.js", "text/javascript"), ("playground.js", "text/javascript")];
/// A browser keeps a page's work by its port, so this is the same each time.
const USUAL_PORT: u16 = 8181;

pub fn run(options: &WebOptions) -> Result<u8> {
    match &options.output {
        Some(folder) => write(folder),
        None => serve(options),
    }
}

fn write(folder: &Path) -> Result<u8> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", files::name(folder)))?;
    interrupt::listen(|| ())?;
    for (name, _) in FILES {
        output::tell(output::write(&folder.join(name), bundle::file(name)?.as_bytes(), NamedBy::User)?);
    }
    console::print(&format!("{}\n", files::name(&folder.join(FILES[0].0))))?;
    Ok(0)
}

fn serve(options: &WebOptions) -> Result<u8> {
    let port = options.port.unwrap_or(USUAL_PORT);
    let server = Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| anyhow!("cannot serve on port {port}: {error}. --port chooses another"))?;
    let mut pages = HashMap::new();
    for (name, kind) in FILES {
        pages.insert(name, (bundle::file(name)?, format!("Content-Type: {kind}; charset=utf-8").parse::<Header>()));
    }
    let address = format!("http://{}/", server.server_addr());
    console::print(&format!("{address}\n"))?;
    console::note("serving the playground: Ctrl-C ends it");
    if !options.no_open {
        // On a thread of its own, since some browsers return only when they are closed.
        std::thread::spawn(move || {
            if let Err(error) = webbrowser::open(&address) {
                console::note(&format!("cannot start a browser, so open that address yourself: {error}"));
            }
        });
    }
    for request in server.incoming_requests() {
        let name = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let response = match pages.get(if name.is_empty() { FILES[0].0 } else { name }) {
            _ if !matches!(request.method(), Method::Get | Method::Head) => {
                Response::from_string("").with_status_code(405)
            }
            Some((text, Ok(kind))) => Response::from_data(text.as_bytes()).with_header(kind.clone()),
            _ => Response::from_string("There is no such page.").with_status_code(404),
        };
        // A browser that has stopped reading must not hold up the next.
        std::thread::spawn(move || request.respond(response));
    }
    Ok(0)
}
