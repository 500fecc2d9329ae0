//! From the arguments of `launch` to a machine.

use anyhow::{Context, Result, anyhow, ensure};
use clap::Parser;

use super::arguments::Arguments;
use super::sources::Sources;
use super::wire::Client;
use crate::choice::Chosen;
use crate::file::{self, Content};
use crate::options::{Options, RunOptions};
use crate::rig::Rig;

/// Faulty lines shown in the debug console. `zxrun check` shows them all.
const MAX_WARNINGS: usize = 10;

pub struct Launch {
    pub rig: Rig,
    pub sources: Sources,
    pub stops_on_entry: bool,
    pub is_debugged: bool,
}

pub fn open(arguments: Arguments, client: &mut Client) -> Result<Launch> {
    let path = std::path::absolute(client.conventions.read_path(arguments.needed_text("program")?)?)
        .context("`program` is not a path")?;
    // A pipe could block, or be the protocol itself.
    ensure!(path.is_file(), "{} is not a file", file::name(&path));
    let options = RunOptions { file: Some(path.clone()), ..options(arguments)? };
    let is_debugged = arguments.flag("noDebug")? != Some(true);
    let stops_on_entry = arguments.flag("stopOnEntry")? == Some(true) && is_debugged;

    let item = Chosen::open(&path, &options.source)?.item;
    let rig = Rig::new(&options)?;
    let listing = if let Content::Listing(listing) = &item.content { Some(listing) } else { None };
    for diagnostic in listing.iter().flat_map(|listing| &listing.diagnostics).take(MAX_WARNINGS) {
        let warning = diagnostic.render(&item.name, true, false);
        client.output("stderr", &warning.lines().map(String::from).collect::<Vec<_>>());
    }
    if !rig.is_live() && !options.script.any_given() {
        client.output("console", &["There is no window to be had: running headless.".into()]);
    }
    // The rows of a listing in an archive are not rows of the file that the editor can open.
    let listing = listing.filter(|_| item.name == file::name(&path));
    Ok(Launch { rig, sources: Sources::new(path, listing, client.conventions), stops_on_entry, is_debugged })
}

/// The command line's defaults, with the arguments laid over them.
fn options(arguments: Arguments) -> Result<RunOptions> {
    let mut options = Options::try_parse_from(["zxrun", "FILE"])?.run;
    let machine = arguments.text("machine")?;
    options.source.reading.machine =
        machine.map(|name| name.parse().map_err(|error| anyhow!("`machine` is {name:?}: {error}"))).transpose()?;
    options.seed = arguments.number("seed")?.map(u16::try_from).transpose().ok().context("`seed` is over 65535")?;
    options.script.headless = arguments.flag("headless")? == Some(true);
    options.script.keys =
        arguments.text("keys")?.map(str::parse).transpose().map_err(|why| anyhow!("`keys`: {why}"))?;
    for answer in arguments.list("inputs")? {
        options.script.input.push(answer.as_str().context("`inputs` must be an array of strings")?.to_owned());
    }
    Ok(options)
}
