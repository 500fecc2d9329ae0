//! Reading the recordings, reporting on each program, and writing them.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use zx_formats::{Cassette, Format, Program};
use zx_session::{Config, files};

use super::drawing;
use super::side::{self, Title};
use crate::console::counted;
use crate::options::RecoverOptions;
use crate::output::{self, NamedBy};
use crate::status::FAULTY;
use crate::tools::writing::{format_of, write_output};
use crate::{console, disk, interrupt, opening};

const PAGE: &str = "faults.html";

pub fn run(options: &RecoverOptions) -> Result<u8> {
    let name = Vec::from_iter(options.files.iter().map(|path| files::name(path))).join(" and ");
    let mut tapes = read(options)?;
    if tapes.iter().all(|tape| tape.blocks().next().is_none()) {
        let cause = tapes.iter().flat_map(|tape| &tape.problems).next().map(ToString::to_string);
        bail!("{name}: no program can be read: {}", cause.as_deref().unwrap_or("it has no block that zxrun can read"));
    }
    let titles = side::titles(&tapes);
    let families = Vec::from_iter(tapes.iter().map(|tape| tape.family.to_string())).join(" and ");
    let mut lines = vec![format!("{name}: a {families} tape, with {}", counted(titles.len(), "program"))];
    lines.extend((1..).zip(&titles).flat_map(|(number, title)| describe(number, title)));
    for tape in &tapes {
        let blocks = 0..tape.blocks().count();
        let unplaced = tape.problems.iter().filter(|problem| !problem.is_loss_among(blocks.clone()));
        lines.extend(unplaced.map(|problem| format!("  {problem}")));
    }
    console::print(&console::lines(&lines))?;
    let is_faulty = tapes.iter().any(|tape| !tape.problems.is_empty());
    match (options.output.as_deref(), &mut tapes[..]) {
        (None, _) => {}
        (Some(folder), _) if Format::of_name(folder).is_none() => write_titles(folder, &name, &titles, options.accept)?,
        (Some(path), [tape]) => {
            if options.accept {
                tape.accept_guesses();
            }
            let output = zx_formats::write(tape, format_of(path)?).with_context(|| files::name(path))?;
            write_output(path, &output)?;
        }
        (Some(path), _) => {
            bail!("{}: one tape cannot hold programs for two machines: name a folder", files::name(path))
        }
    }
    Ok(if is_faulty { FAULTY } else { 0 })
}

fn read(options: &RecoverOptions) -> Result<Vec<Program>> {
    if let [only] = &options.files[..]
        && !disk::is_recording(only)
    {
        let item = opening::choose(only, &Config::default())?.item;
        return Ok(vec![item.tape().cloned().with_context(|| format!("{}: this is no recording or tape", item.name))?]);
    }
    let mut cassette = Cassette::default();
    for path in &options.files {
        let name = files::name(path);
        let file = File::open(path).with_context(|| name.clone())?;
        ensure!(disk::is_recording(path), "{name}: only recordings can be joined: WAV, AIFF, FLAC, MP3 or Ogg");
        cassette.add(&name, file).with_context(|| name.clone())?;
    }
    Ok(cassette.recover_each())
}

fn describe(number: usize, title: &Title) -> Vec<String> {
    let start = title.provenances().next().map(|first| format!(", at {}", first.start)).unwrap_or_default();
    let blocks = title.program.blocks().count();
    let state = match title.count_of_faults() {
        0 if title.program.parts().iter().any(|part| part.has_unread_signal()) => {
            "sound, with signal that is in no block".to_owned()
        }
        0 => "sound".to_owned(),
        count => counted(count, "fault"),
    };
    let size: usize = title.program.blocks().map(|block| block.bytes.len()).sum();
    let blocks = if blocks == 1 { String::new() } else { format!(" in {blocks} blocks") };
    let mut lines = vec![format!("{number:3} \"{}\"{start}: {size} bytes{blocks}, {state}", title.name)];
    let mut details = Vec::new();
    if title.provenances().any(|provenance| provenance.has_joined_channels) {
        details.push("It is put together from more than one channel".to_owned());
    }
    for provenance in title.provenances() {
        let joined = |copy| format!("The block at {} is joined with its copy at {copy}", provenance.start);
        details.extend(provenance.copies.iter().map(joined));
    }
    for flaw in title.flaws() {
        details.push(drawing::caption(flaw));
        details.extend(drawing::rows(flaw).into_iter().map(|row| format!("  {row}")));
    }
    lines.extend(details.iter().chain(&title.problems).map(|detail| format!("      {detail}")));
    lines
}

/// Each gets a tape file of the plainest kind that holds it, and a listing.
fn write_titles(folder: &Path, name: &str, titles: &[Title], accepts_guesses: bool) -> Result<()> {
    let mut outputs = Vec::new();
    for Title { stem, program, .. } in titles {
        if program.basic().is_some() {
            outputs.push((format!("{stem}.bas"), program.to_text().into_bytes()));
        }
        let mut program = program.clone();
        if accepts_guesses {
            program.accept_guesses();
        }
        let plainest = if program.family.is_zx81() { Format::P } else { Format::Tap };
        let is_plain = plainest == Format::P || program.computer.is_none();
        let (format, output) = match zx_formats::write(&program, plainest) {
            Ok(output) if is_plain && output.losses.is_empty() => (plainest, output),
            _ => (Format::Tzx, zx_formats::write(&program, Format::Tzx)?),
        };
        outputs.push((format!("{stem}.{}", format.extension()), output.bytes));
    }
    if titles.iter().any(|title| title.count_of_faults() > 0) {
        outputs.push((PAGE.to_owned(), drawing::page(name, titles).into_bytes()));
    }
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", files::name(folder)))?;
    interrupt::listen(|| ())?;
    for (file_name, bytes) in &outputs {
        output::tell(output::update(&folder.join(file_name), bytes, NamedBy::Program, None)?);
    }
    console::note(&format!("wrote {} into {}", counted(outputs.len(), "file"), files::name(folder)));
    Ok(())
}
