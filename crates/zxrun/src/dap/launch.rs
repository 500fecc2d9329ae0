//! From the arguments of `launch` to a program that is ready to debug.

use anyhow::{Context, Result, anyhow, ensure};
use zx_listing::FileId;
use zx_project::Project;
use zx_session::{Config, files, parse_keys};

use super::debuggee::Debuggee;
use super::requests;
use super::sources::Sources;
use super::wire::Client;
use super::written::Written;
use crate::captures::Captures;
use crate::disk::Disk;
use crate::player::Player;
use crate::{frontends, opening, project_folder, roms};

pub fn open(request: &requests::Launch, client: &mut Client) -> Result<Debuggee> {
    let path =
        std::path::absolute(client.conventions.read_path(&request.program)?).context("`program` is not a path")?;
    let path = project_folder::main_file(&path)?;
    // A pipe could block, or be the protocol itself.
    ensure!(path.is_file(), "{} is not a file", files::name(&path));
    let mut config = config(request)?;
    let is_debugged = request.no_debug != Some(true);
    let stops_on_entry = request.stop_on_entry == Some(true) && is_debugged;
    let is_scripted = request.headless == Some(true) || request.keys.is_some() || !config.answers.is_empty();

    let chosen = opening::choose(&path, &config)?;
    let title = frontends::title(&path, chosen.family);
    let window = if is_scripted { None } else { frontends::window(&title, frontends::Owner::Editor) };
    config.is_live = window.is_some();
    let session = Disk::Writable.session(Some(&chosen), &config)?;
    let captures = Captures::new(&Default::default(), Some(&path), &config, session.machine())?;
    let player = Player::new(session, window, captures);
    let item = &chosen.item;
    let warnings: String = item.listings().map(|listing| opening::warnings(listing, false)).collect();
    client.output("stderr", &warnings.lines().map(String::from).collect::<Vec<_>>());
    if !config.is_live && !is_scripted {
        client.output("console", &["There is no window to be had: running headless.".into()]);
    }
    // The rows of a listing in an archive are not rows of the file that the editor can open.
    let is_on_disk = |project: &&Project| project.listing.files()[FileId::MAIN].name == files::name(&path);
    let written = item.project.as_deref().filter(is_on_disk).map(|project| Written::of(&path, project));
    Ok(Debuggee::new(
        player,
        Sources::new(path, written.unwrap_or_default(), client.conventions),
        stops_on_entry,
        is_debugged,
    ))
}

fn config(request: &requests::Launch) -> Result<Config> {
    let machine = |name: &str| name.parse().map_err(|error| anyhow!("`machine` is {name:?}: {error}"));
    Ok(Config {
        machine: request.machine.as_deref().map(machine).transpose()?,
        roms: request.rom.as_deref().map(|path| roms::named(path.as_ref())).transpose().context("`rom`")?,
        keys: parse_keys(request.keys.as_deref().unwrap_or_default()).context("`keys`")?,
        seed: request.seed,
        answers: request.inputs.clone().unwrap_or_default(),
        symbol_files: request
            .symbols
            .iter()
            .flatten()
            .map(std::path::absolute)
            .collect::<Result<_, _>>()
            .context("`symbols`")?,
        pokes: request.pokes.clone().unwrap_or_default(),
        save_folder: ".".into(),
        keeps_history: true,
        entropy: rand::random(),
        ..Config::default()
    })
}
