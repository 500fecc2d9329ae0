//! From any file to a piece of work.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use wasm_bindgen::prelude::*;
use zx_formats::{Basic, Format, Program, names};
use zx_listing::{FileId, ReadOptions, is_assembler};
use zx_project::MAIN_FILE;
use zx_session::files::{self, Chosen, Contents};
use zx_session::{Config, observe};
use zx_syntax::Word;

use crate::host::{complaint, deadline};
use crate::work::Work;

/// An archive of no more programs than this may be one game, whose tapes load each other.
const MOST_SIDES: usize = 4;
/// A tape of no more programs than this may be one game, in stages.
const MOST_STAGES: usize = 3;
/// The longest that a run is watched to tell its code from its data. Few programs take one second.
const WATCHING_SECONDS: u64 = 4;
const MENDING_ADVICE: &str =
    "LOAD refuses a damaged block: once you have mended it, delete checksum-error and its number from its #tape row";
const EXACT_DIALECT: &str = "#dialect zxrun\n";

type Files = BTreeMap<String, Vec<u8>>;

#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct Opened {
    /// There is none if the person must choose first.
    pub work: Option<Work>,
    /// The programs of an archive.
    pub choices: Vec<String>,
    pub notes: Vec<String>,
}

/// `choice` is an index into the choices that an earlier call gave.
#[wasm_bindgen(js_name = openFile)]
pub fn open_file(name: &str, bytes: Vec<u8>, choice: Option<usize>) -> Result<Opened, JsError> {
    let mut opened = open(name, bytes, choice).map_err(complaint)?;
    opened.notes = opened.notes.iter().map(|note| crate::advice::reworded(note)).collect();
    for (path, bytes) in
        opened.work.iter_mut().flat_map(|work| &mut work.files).filter(|(path, bytes)| is_text(path, bytes))
    {
        *bytes = as_text(path, bytes)?.into_bytes();
    }
    Ok(opened)
}

/// Whether the editor shows a file as text. A .txt may be a program's data, so it must come back with the same bytes.
#[wasm_bindgen(js_name = isText)]
pub fn is_text(path: &str, bytes: &[u8]) -> bool {
    if files::has_extension(Path::new(path), &["txt"]) {
        return str::from_utf8(bytes).is_ok_and(|text| !text.contains(['\r', '\u{1A}', '\u{FEFF}', '\0']));
    }
    is_assembler(path) || files::has_extension(Path::new(path), &["bas", "b81", "b82", "csv", "tsv"])
}

/// A text as the editor has it, in whatever way it was saved.
#[wasm_bindgen(js_name = asText)]
pub fn as_text(name: &str, bytes: &[u8]) -> Result<String, JsError> {
    let text = zx_listing::source_text(bytes).with_context(|| name.to_owned()).map_err(complaint)?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn open(name: &str, bytes: Vec<u8>, choice: Option<usize>) -> Result<Opened> {
    let of_files =
        |name: &str, files| Opened { work: Some(Work { name: name.to_owned(), files }), ..Opened::default() };
    let format = zx_formats::identify(name, &bytes);
    let is_named_as_text = Format::of_name(name).is_none_or(|named| named == Format::Listing);
    // A listing with faults is opened too, to be mended.
    if format == Format::Listing && is_named_as_text && bytes.len() <= zx_listing::MAX_SIZE {
        return Ok(of_files(name, [(MAIN_FILE.to_owned(), bytes)].into()));
    }
    let members = if format == Format::Zip { members(&bytes).with_context(|| name.to_owned())? } else { Files::new() };
    if let Some(files) = only_project(&members) {
        return Ok(of_files(&files::stem(name), files));
    }
    let contents = Contents::new(Path::new(name), bytes, &Config::default())?;
    if format.is_tape()
        && let Some(opened) = open_one_of_many(&contents, choice)?
    {
        return Ok(opened);
    }
    let items = Vec::from_iter(contents.items()?.map(|(index, item)| (index, item.file_name)));
    let choice = choice.filter(|_| !format.is_tape());
    let picked = choice.or((items.len() == 1).then_some(0)).and_then(|choice| items.get(choice));
    let Some((index, file_name)) = picked else {
        return Ok(Opened { choices: items.into_iter().map(|(_, name)| name).collect(), ..Opened::default() });
    };
    let mut notes = contents.problems();
    let mut files = files_of(Chosen::member(contents, *index)?, &mut notes)?;
    let sides = members.into_iter().filter(|(path, _)| Format::of_name(path).is_some_and(Format::is_tape));
    for (path, bytes) in sides.filter(|(path, _)| items.len() <= MOST_SIDES && !path.ends_with(file_name)) {
        files.entry(path).or_insert(bytes);
    }
    Ok(Opened { notes, ..of_files(&files::stem(file_name), files) })
}

/// A side of a cassette is offered program by program, and last as a whole. There is none if it is to be opened whole.
fn open_one_of_many(contents: &Contents, choice: Option<usize>) -> Result<Option<Opened>> {
    let item = contents.item(0)?;
    let programs = Vec::from_iter(item.program.basics().map(|(part, basic)| (part, basic.name.trim())));
    let Some(choice) = choice else {
        let names = programs.iter().map(|&(_, name)| name).chain(["The whole tape"]).map(str::to_owned);
        return Ok((programs.len() > MOST_STAGES).then(|| Opened { choices: names.collect(), ..Opened::default() }));
    };
    let Some(&(part, name)) = programs.get(choice) else { return Ok(None) };
    // A loader is no use without the programs that it goes on to load.
    let loads = |&(_, basic): &(usize, &Basic)| zx_listing::uses_any(item.program.family, &basic.lines, &[Word::Load]);
    let last = item.program.basics().skip(choice).take(MOST_STAGES).find(|stage| !loads(stage));
    let parts = part..item.program.parts_with(last.map_or(part, |(last, _)| last)).end;
    let tape = zx_formats::write(&item.program.excerpt(parts), Format::Tzx)?;
    open(&format!("{}.tzx", names::file_stem(name)), tape.bytes, None).map(Some)
}

fn members(archive: &[u8]) -> Result<Files> {
    let member = |member: zx_formats::Member| Some((member.name.replace('\\', "/"), member.content.ok()?));
    Ok(zx_formats::unzip(archive)?.into_iter().filter_map(member).collect())
}

/// The files of an archive's one project, by their paths in its folder.
fn only_project(members: &Files) -> Option<Files> {
    let folder_of = |path: &'_ String| {
        path.strip_suffix(MAIN_FILE).filter(|it| it.is_empty() || it.ends_with('/')).map(str::to_owned)
    };
    let folders = Vec::from_iter(members.keys().filter_map(folder_of));
    let outermost = folders.iter().find(|own| folders.iter().all(|other| other.starts_with(*own)))?;
    let within = |(path, bytes): (&String, &Vec<u8>)| Some((path.strip_prefix(outermost)?.to_owned(), bytes.clone()));
    Some(members.iter().filter_map(within).collect())
}

fn files_of(mut chosen: Chosen, notes: &mut Vec<String>) -> Result<Files> {
    chosen.keep_options();
    let item = &chosen.item;
    if let Some(project) = &item.project {
        let parts = project.named_files().into_iter().filter_map(|(path, bytes)| Some((path, bytes?.to_vec())));
        let listing = project.listing.files()[FileId::MAIN].text.clone().into_bytes();
        return Ok(parts.chain([(MAIN_FILE.to_owned(), listing)]).collect());
    }
    let program = if item.tape().is_some() { chosen.whole() } else { item.program.clone() };
    let is_empty = program.board().is_none() && program.blocks().next().is_none() && !program.needs_own_loader();
    ensure!(!is_empty, files::lack_of_program(item));
    let observation = observe(&chosen, &Config::default(), &deadline(WATCHING_SECONDS));
    let mut unpacked = zx_project::unpack(&program, &observation).with_context(|| item.name.clone())?;
    notes.extend(item.problems().iter().map(|problem| format!("{}: {problem}", item.name)));
    notes.extend(unpacked.losses.iter().map(|loss| format!("the project leaves out {loss}")));
    if !item.problems().is_empty() && String::from_utf8_lossy(&unpacked.files[MAIN_FILE]).contains("checksum-error") {
        notes.push(MENDING_ADVICE.to_owned());
    }
    let all = Arc::new(unpacked.files.clone());
    for (_, bytes) in unpacked.files.iter_mut().filter(|(path, _)| path.ends_with(".bas")) {
        let options = ReadOptions { folder: Some(all.clone()), ..ReadOptions::default() };
        *bytes = as_a_person_writes(&String::from_utf8_lossy(bytes), &options).into_bytes();
    }
    Ok(unpacked.files)
}

/// zxrun's own dialect takes keywords only in capitals. It is left out wherever the lines are the same without it.
fn as_a_person_writes(text: &str, options: &ReadOptions) -> String {
    let plain = text.replacen(EXACT_DIALECT, "", 1);
    let lines = |text: &str| zx_listing::read_text(text, options, None).map(|listing| listing.program()).ok();
    if lines(&plain) == lines(text) { plain } else { text.to_owned() }
}

/// A program's lines, without its variables. There are none if it has no lines.
pub fn lines_as_text(mut program: Program) -> Option<String> {
    program.basic_mut().filter(|basic| !basic.lines.is_empty())?.variables.clear();
    Some(as_a_person_writes(&program.to_text(), &ReadOptions::default()))
}
