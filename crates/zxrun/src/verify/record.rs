//! Adding a listing and its outcome on the ROM to a file of cases.

use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use base64::Engine;
use flate2::Compression;
use flate2::read::ZlibEncoder;
use serde_json::json;
use zx_debug::Motion;
use zx_machine::Machine;
use zx_model::Hardware;
use zx_session::files::{self, Chosen};
use zx_session::{Config, Ending};

use super::compare;
use super::side::advance;
use crate::console;
use crate::disk::{self, Disk};
use crate::options::VerifyOptions;
use crate::output::{self, NamedBy};

fn packed(bytes: &[u8]) -> Result<String> {
    let mut packed = Vec::new();
    ZlibEncoder::new(bytes, Compression::best()).read_to_end(&mut packed)?;
    Ok(base64::engine::general_purpose::STANDARD.encode(packed))
}

/// The display file. A ZX81's is padded to 24 full rows of character codes.
fn display(machine: &Machine) -> Vec<u8> {
    let file = compare::display(machine);
    if !machine.family().is_zx81() {
        return file.to_vec();
    }
    let rows = file.split(|&code| code == zx_syntax::end_of_line(machine.family())).skip(1);
    let padded = rows.flat_map(|row| row.iter().copied().chain([0; 32]).take(32));
    padded.chain(std::iter::repeat(0)).take(24 * 32).collect()
}

fn header(name: &str, options: &VerifyOptions, machine: &str) -> Result<String> {
    let mut words = vec![format!("--steps={}", options.steps), format!("--seed={}", options.seed)];
    words.extend(options.input.iter().map(|answer| format!("--input={answer}")));
    words.extend(options.keys.iter().map(|keys| format!("--keys={keys}")));
    let words = shlex::try_join(words.iter().map(String::as_str))?;
    ensure!(!words.contains(['\n', '\r']), "--record: a case's options must fit on one line");
    Ok(format!("=== {name} | {machine} | {words}"))
}

/// A file's text, with a newline after its last line. A file that does not exist is empty.
fn text(path: &Path) -> Result<String> {
    match std::fs::read_to_string(path) {
        Ok(text) if !text.is_empty() && !text.ends_with('\n') => Ok(text + "\n"),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(String::new()),
        read => read.with_context(|| files::name(path)),
    }
}

pub fn add(path: &Path, options: &VerifyOptions, chosen: &Chosen, config: &Config) -> Result<()> {
    ensure!(files::has_extension(path, &["cases"]), "--record {}: name a .cases file", files::name(path));
    let is_plain = chosen.item.listing().is_some() && options.frames.is_none();
    ensure!(is_plain, "--record: a case is a listing, and is limited by --steps alone");
    let listing = String::from_utf8(disk::read(&options.file)?).context("--record: the listing must be in UTF-8")?;
    let name = files::stem(&options.file).replace('|', "-");
    let mut session = Disk::ReadOnly.session(Some(chosen), config)?;
    let hardware = session.machine().computer().hardware;
    let family = if hardware == Hardware::Spectrum128 { hardware.name() } else { chosen.family.name() };
    let header = header(&name, options, family)?;
    let is_there = text(path)?.lines().any(|line| line.starts_with(&format!("=== {name} | {family} ")));
    ensure!(!is_there, "{} has a case called {name} already", files::name(path));

    advance(&mut session, Motion::Statements(0));
    let program = packed(session.machine().program())?;
    let ending =
        advance(&mut session, Motion::Continue).filter(|&it| it != Ending::Interrupted).context("interrupted")?;
    let machine = session.machine();
    let record = json!({
        "name": name,
        "machine": family,
        "end": ending.name(),
        "report": ending.report().map(|at| json!({"code": at.code, "line": at.line, "statement": at.statement})),
        "steps": machine.steps(),
        "seconds": (machine.time() as f64 / machine.hertz() as f64 * 1e4).round() / 1e4,
        "border": machine.board().video.border(),
        "printer": machine.display().printer_text(),
        "screen": machine.screen_text().join("\n").trim_end(),
        "display": packed(&display(machine))?,
        "variables": packed(machine.variables())?,
        "program": program,
    });
    let case =
        format!("{header}\n{}\n", listing.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").trim_end_matches('\n'));
    for (path, addition) in [(path.to_owned(), case), (path.with_extension("jsonl"), format!("{record}\n"))] {
        let old = text(&path)?;
        output::update(&path, (old.clone() + &addition).as_bytes(), NamedBy::User, Some(old.as_bytes()))
            .map(output::tell)?;
    }
    console::note(&format!("added {name} to {}", files::name(path)));
    Ok(())
}
