//! From a piece of work to the files that can be taken away.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use wasm_bindgen::prelude::*;
use zx_formats::{Format, Output, Program};
use zx_machine::Machine;
use zx_project::MAIN_FILE;
use zx_session::files::Chosen;
use zx_session::{Config, convert};

use crate::computer::Computer;
use crate::host::complaint;
use crate::options;
use crate::work::Work;

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Form {
    /// A listing, or a .zip of a project.
    Source,
    Tape,
    Sound,
    /// What a page starts from most quickly.
    Playable,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Converted {
    pub name: String,
    pub bytes: Vec<u8>,
    /// What it leaves out, each as a sentence.
    pub notes: Vec<String>,
}

impl Converted {
    fn new(stem: &str, format: Format, output: Output) -> Converted {
        let name = format!("{stem}.{}", format.extension());
        let notes = output.losses.iter().map(|loss| format!("{name} leaves out {loss}")).collect();
        Converted { name, bytes: output.bytes, notes }
    }

    fn whole(name: String, bytes: Vec<u8>) -> Converted {
        Converted { name, bytes, notes: Vec::new() }
    }
}

#[wasm_bindgen(js_name = convertWork)]
pub fn convert_work(work: &Work, form: &str, machine: Option<String>) -> Result<Converted, JsError> {
    let convert = || {
        ensure!(work.has_parts() || !work.listing().trim_ascii().is_empty(), "the listing is empty: type a line first");
        let work = declaring(work, machine.as_deref());
        let config = options::for_machine(machine.as_deref())?;
        match serde_json::from_value(form.into())? {
            Form::Source => source(&work),
            Form::Tape => tape(&work, &config, None),
            Form::Sound => tape(&work, &config, Some(Format::Wav)),
            Form::Playable => playable(&work, &config),
        }
    };
    convert().map_err(complaint)
}

/// The machine that was chosen beside the listing goes into it.
fn declaring(work: &Work, machine: Option<&str>) -> Work {
    let mut work = work.clone();
    if let Some(machine) = machine {
        let text = String::from_utf8_lossy(work.listing()).into_owned();
        let rows = text.split_inclusive('\n').filter(|row| !row.trim_start().to_lowercase().starts_with("#machine "));
        work.put(MAIN_FILE.to_owned(), format!("#machine {machine}\n{}", String::from_iter(rows)).into_bytes());
    }
    work
}

fn source(work: &Work) -> Result<Converted> {
    if work.has_parts() {
        return Ok(Converted::whole(format!("{}.zip", work.stem()), work.to_zip()?));
    }
    Ok(Converted::whole(work.path().display().to_string(), work.listing().to_vec()))
}

fn choose(work: &Work, config: &Config) -> Result<Chosen> {
    let mut chosen = work.choose(config)?;
    chosen.keep_options();
    Ok(chosen)
}

/// The tapes that lie beside the listing for its LOAD, and are no part of its project.
fn loose_tapes<'a>(work: &'a Work, chosen: &Chosen) -> Vec<(&'a String, &'a Vec<u8>)> {
    let named = chosen.item.project.as_ref().map(|project| project.named_files()).unwrap_or_default();
    let is_loose = |path: &String| Format::of_name(path).is_some_and(Format::is_tape) && !named.contains_key(path);
    work.files.iter().filter(|(path, _)| is_loose(path)).collect()
}

/// With no format, it is the plainest that loses no more than a .tzx does.
fn tape(work: &Work, config: &Config, format: Option<Format>) -> Result<Converted> {
    let chosen = choose(work, config)?;
    let mut program = chosen.program();
    if program.board().is_some() && program.basic().is_none() {
        bail!("{}: it is a snapshot with no BASIC, which a tape cannot hold: download a snapshot", work.name);
    }
    let mut losses = Vec::new();
    for (path, bytes) in loose_tapes(work, &chosen) {
        if !program.is_tape() {
            let output = convert(&chosen, &program, Format::Tzx)?;
            program = zx_formats::read_as(&output.bytes, Format::Tzx)?;
            losses = output.losses;
        }
        match zx_formats::read(path, bytes, &Default::default()) {
            Ok(other) if other.is_tape() && other.family.is_zx81() == program.family.is_zx81() => program.append(other),
            _ => losses.push(format!("{path}, which is no tape for this computer")),
        }
    }
    let write = |format| convert(&chosen, &program, format).map(|output| (format, output));
    let fullest = write(format.unwrap_or(Format::Tzx)).with_context(|| work.name.clone())?;
    let plainest = write(if program.family.is_zx81() { Format::P } else { Format::Tap }).ok();
    let plainest = plainest.filter(|(_, output)| format.is_none() && output.losses.len() <= fullest.1.losses.len());
    let (format, mut output) = plainest.unwrap_or(fullest);
    output.losses.extend(losses);
    Ok(Converted::new(&work.stem(), format, output))
}

/// An unpacked game is far quicker to load than to assemble.
fn playable(work: &Work, config: &Config) -> Result<Converted> {
    let chosen = choose(work, config)?;
    let program = &chosen.item.program;
    match program.state() {
        Some(board) => snapshot(&work.stem(), board.computer().hardware, program),
        None if program.is_tape() => tape(work, config, Some(Format::Tzx)),
        None => source(work),
    }
}

fn snapshot(stem: &str, hardware: zx_model::Hardware, state: &Program) -> Result<Converted> {
    let format = Format::best_snapshot(hardware);
    Ok(Converted::new(stem, format, zx_formats::write(state, format)?))
}

#[wasm_bindgen]
impl Computer {
    /// The machine as it stands.
    pub fn snapshot(&self, name: String) -> Result<Converted, JsError> {
        let machine: &Machine = self.session.machine();
        let (board, unplaced) = machine.board_to_resume();
        let stem = Work::new(name).stem();
        let mut converted =
            snapshot(&stem, machine.computer().hardware, &Program::of_state(board)).map_err(complaint)?;
        converted.notes.extend(unplaced.map(|loss| format!("{} leaves out {loss}", converted.name)));
        Ok(converted)
    }
}
