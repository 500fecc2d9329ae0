//! `zxrun web`.

use std::fs;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use zx_session::files;

use super::bundle;
use super::server::{self, File};
use crate::options::WebOptions;
use crate::{console, interrupt, output};

/// Each with its type. The first is the page.
const FILES: [(&str, &str); 4] = [
    ("index.html", "text/html; charset=utf-8"),
    ("engine.js", "text/javascript; charset=utf-8"),
    ("player-engine.js", "text/javascript; charset=utf-8"),
    ("offline.js", "text/javascript; charset=utf-8"),
];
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
        output::tell(output::write(&folder.join(name), bundle::file(name)?.as_bytes())?);
    }
    console::print(&format!("{}\n", files::name(&folder.join(FILES[0].0))))?;
    Ok(0)
}

fn serve(options: &WebOptions) -> Result<u8> {
    let port = options.port.unwrap_or(USUAL_PORT);
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| anyhow!("cannot serve on port {port}: {error}. --port chooses another"))?;
    let mut files = Vec::new();
    for (name, kind) in FILES {
        files.push(File { name, kind, bytes: bundle::file(name)?.into() });
    }
    let address = format!("http://{}/", listener.local_addr()?);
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
    match server::serve(listener, files).context("cannot serve the playground")? {}
}
