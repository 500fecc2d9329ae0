//! What a run leaves in files besides SAVE: screenshots, snapshots, GIFs, sound and the printer's paper.

mod gif;
mod printer;
pub mod screenshot;
mod snapshot;
mod wav;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zx_formats::Format;
use zx_machine::{Machine, Sounds};
use zx_session::{Action, Config, Host, Written, files};

use self::gif::Gif;
use self::printer::Printer;
use self::wav::Wav;
use crate::options::CaptureOptions;
use crate::{console, output};

pub struct Captures {
    screenshot: Option<PathBuf>,
    snapshot: Option<(PathBuf, Format)>,
    gif: Option<Gif>,
    wav: Option<Wav>,
    printer: Option<Printer>,
    is_live: bool,
    is_out_of_paper: bool,
    /// The GIF that the record key started.
    recording: Option<Gif>,
    /// The folder and stem of the files that zxrun names.
    folder: PathBuf,
    name: String,
}

/// Refuses, before a run, the files that could not be written after it.
pub fn check(wanted: &CaptureOptions, program: Option<&Path>) -> Result<()> {
    let paths = [&wanted.screenshot, &wanted.snapshot, &wanted.gif, &wanted.wav, &wanted.printer, &wanted.record];
    for path in paths.into_iter().flatten() {
        let has_folder = path.parent().is_some_and(|folder| folder.as_os_str().is_empty() || folder.is_dir());
        ensure!(has_folder, "cannot write {}: there is no such folder", files::name(path));
        let is_plain = path.metadata().map_or(true, |metadata| metadata.is_file());
        ensure!(is_plain, "cannot write {}: it is not an ordinary file", files::name(path));
        let program = program.and_then(|file| file.canonicalize().ok());
        let is_program = program.is_some() && program == path.canonicalize().ok();
        ensure!(!is_program, "cannot write {}: it is the program to be run", files::name(path));
    }
    if let Some(path) = &wanted.screenshot {
        ensure!(files::has_extension(path, &["png", "scr"]), "--screenshot {}: name a .png or .scr", files::name(path));
    }
    Ok(())
}

impl Captures {
    pub fn new(wanted: &CaptureOptions, program: Option<&Path>, config: &Config, machine: &Machine) -> Result<Self> {
        let hardware = machine.computer().hardware;
        let folder = config.save_folder.clone();
        let name = files::stem_for_output(program);
        let is_live = config.is_live;
        let format = wanted.snapshot.as_deref().map(|path| snapshot::format(path, hardware)).transpose()?;
        let named = || is_live.then(|| Printer::new(folder.join(format!("{name}-printer.txt")), false));
        Ok(Captures {
            screenshot: wanted.screenshot.clone(),
            snapshot: wanted.snapshot.clone().zip(format),
            gif: wanted.gif.as_deref().map(Gif::new),
            wav: wanted.wav.as_deref().map(|path| Wav::new(path, hardware)),
            printer: wanted.printer.clone().map(|path| Printer::new(path, true)).or_else(named),
            is_live,
            is_out_of_paper: false,
            recording: None,
            folder,
            name,
        })
    }

    /// Names later files after another program.
    pub fn rename(&mut self, program: Option<&Path>) {
        self.name = files::stem_for_output(program);
        if !self.printer.as_ref().is_some_and(|printer| printer.is_asked_for) {
            self.printer = Some(Printer::new(self.folder.join(format!("{}-printer.txt", self.name)), false));
        }
    }

    pub fn observe(&mut self, machine: &Machine, sounds: Sounds) {
        for gif in self.gif.iter_mut().chain(&mut self.recording) {
            gif.observe(machine);
        }
        if let Some(wav) = &mut self.wav {
            wav.add(sounds, machine.time());
        }
    }

    /// Brings a live run's printer file up to date. Returns any message.
    pub fn feed_paper(&mut self, machine: &Machine) -> Option<String> {
        if let Some(notice) = self.paper_notice(machine) {
            return Some(notice);
        }
        let printer = self.printer.as_mut()?;
        if !self.is_live || !printer.is_due(machine) {
            return None;
        }
        printer.write(machine).unwrap_or_else(|error| Some(format!("{error:#}")))
    }

    fn paper_notice(&mut self, machine: &Machine) -> Option<String> {
        let was_out = std::mem::replace(&mut self.is_out_of_paper, machine.board().paper.has_run_out());
        (self.is_out_of_paper && !was_out).then(|| {
            format!("the printer is out of paper: what came after line {} is lost", machine.board().paper.lines().len())
        })
    }

    /// Call before the machine is replaced by a new one.
    pub fn tear_off_paper(&mut self, machine: &Machine) {
        if let Some(printer) = &mut self.printer {
            printer.tear_off(machine);
        }
    }

    /// Takes a screenshot under a free name, and returns a message for the user.
    pub fn shoot(&self, machine: &Machine) -> String {
        told(self.free_path("png").and_then(|path| screenshot::write(&path, machine)))
    }

    /// Starts or ends a GIF, and returns a message for the user.
    pub fn toggle_recording(&mut self, machine: &Machine) -> String {
        if let Some(gif) = self.recording.take() {
            return told(gif.finish(machine));
        }
        match self.free_path("gif") {
            Ok(path) => {
                self.recording.insert(Gif::new(&path)).observe(machine);
                format!("recording a GIF: {} ends it", Host::Window.key_for(Action::Record))
            }
            Err(error) => format!("{error:#}"),
        }
    }

    fn free_path(&self, extension: &str) -> Result<PathBuf> {
        std::fs::create_dir_all(&self.folder).with_context(|| format!("cannot make {}", files::name(&self.folder)))?;
        let mut paths = (1..10_000).map(|number| self.folder.join(format!("{}-{number}.{extension}", self.name)));
        paths.find(|path| !Path::exists(path)).context("there are 9999 such captures already")
    }

    /// Writes every file, even if one fails.
    pub fn finish(&mut self, machine: &Machine) -> Result<()> {
        if self.recording.is_some() {
            console::note(&self.toggle_recording(machine));
        }
        if let Some(notice) = &self.paper_notice(machine) {
            console::note(notice);
        }
        let tell = |written: Result<Written>| written.map(output::tell);
        let printed = |mut printer: Printer| {
            if let Some(message) = printer.write(machine)? {
                console::note(&message);
            }
            Ok(())
        };
        let results = [
            self.screenshot.take().map(|path| screenshot::write(&path, machine)).map(tell),
            self.snapshot.take().map(|(path, format)| snapshot::write(&path, format, machine)).map(tell),
            self.gif.take().map(|gif| gif.finish(machine)).map(tell),
            self.wav.take().map(Wav::finish).map(tell),
            self.printer.take().map(printed),
        ];
        let mut errors: Vec<anyhow::Error> = results.into_iter().flatten().filter_map(Result::err).collect();
        let last = errors.pop();
        for error in &errors {
            console::complain(error);
        }
        last.map_or(Ok(()), Err)
    }
}

fn told(written: Result<Written>) -> String {
    written.map_or_else(|error| format!("{error:#}"), |written| format!("saved {written}"))
}
