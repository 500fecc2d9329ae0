//! The recovery file, which has every typed line from the moment that it is entered until the user saves it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zx_listing::Stored;
use zx_machine::Machine;
use zx_model::Computer;

use crate::files::paths;
use crate::run::Message;
use crate::storage::Storage;
use crate::text::printable;

const UNFINISHED: &str = "# Not yet entered: ";

/// Unsaved lines that are no longer in the machine.
pub struct Recovery {
    pub path: PathBuf,
    pub text: String,
}

impl Recovery {
    pub fn unfinished(&self) -> &str {
        self.text.lines().find_map(|line| line.strip_prefix(UNFINISHED)).unwrap_or_default()
    }
}

pub struct Autosave {
    storage: Arc<dyn Storage>,
    computer: Computer,
    path: PathBuf,
    /// The numbers of the lines typed since the last save, and the whole program after the latest.
    typed: BTreeSet<u16>,
    program: Vec<u8>,
    /// A numbered line that the editor has not taken.
    unfinished: String,
    is_due: bool,
    /// What this has put on the disk, and may replace.
    written: Option<Recovery>,
    has_failed: bool,
    /// What RECOVER would bring back.
    pub offer: Option<Recovery>,
}

impl Autosave {
    /// Offers back what an earlier run has left in the folder under this name.
    pub fn new(machine: &Machine, folder: &Path, name: &str, storage: Arc<dyn Storage>) -> Autosave {
        let path = folder.join(format!("{name}-recovered.bas"));
        let text = storage.read(&path).ok().and_then(|bytes| String::from_utf8(bytes).ok());
        Autosave {
            storage,
            computer: machine.computer().declarable(),
            offer: text.map(|text| Recovery { path: path.clone(), text }),
            path,
            typed: BTreeSet::new(),
            program: Vec::new(),
            unfinished: String::new(),
            is_due: false,
            written: None,
            has_failed: false,
        }
    }

    /// The offered lines are back in the machine, so their file is the one to keep up to date. Any lines that
    /// they displace are offered in their turn.
    pub fn accept_offer(&mut self, machine: &Machine, messages: &mut Vec<Message>) {
        let accepted = self.offer.take();
        self.set_aside(messages);
        self.written = accepted;
        let lines = zx_listing::list(self.computer.family(), machine.program());
        self.note_lines(lines.iter().map(|line| line.number), machine);
    }

    /// These lines have been entered or deleted.
    pub fn note_lines(&mut self, numbers: impl IntoIterator<Item = u16>, machine: &Machine) {
        self.typed.extend(numbers);
        self.computer = machine.computer().declarable();
        self.program = machine.program().to_vec();
        self.is_due = true;
    }

    /// What stands in the edit line. A command, or a bare number, is not worth a file.
    pub fn note_unfinished(&mut self, text: &str) {
        let after_number = text.trim().trim_start_matches(|digit: char| digit.is_ascii_digit());
        let is_line = (1..text.trim().len()).contains(&after_number.len());
        let text = if is_line { printable(text) } else { String::new() };
        self.is_due |= text != self.unfinished;
        self.unfinished = text;
    }

    pub fn note_saved(&mut self) {
        self.typed.clear();
        self.is_due = true;
    }

    pub fn note_saved_on_tape(&mut self, program: &[u8]) {
        if self.has_typed_lines(program) {
            self.note_saved();
        }
    }

    /// Whether a typed line is gone from the machine, as after NEW, LOAD, MERGE or DELETE.
    pub fn is_displaced_in(&self, machine: &Machine) -> bool {
        !self.typed.is_empty() && !self.has_typed_lines(machine.program())
    }

    /// Lines are compared as text, since a run changes the hidden numbers of a DEF FN.
    fn has_typed_lines(&self, program: &[u8]) -> bool {
        let typed_in = |program: &[u8]| -> Vec<(u16, String)> {
            let lines = zx_listing::list(self.computer.family(), program).into_iter();
            lines.filter(|line| self.typed.contains(&line.number)).map(|line| (line.number, line.text)).collect()
        };
        typed_in(&self.program) == typed_in(program)
    }

    fn text(&self) -> String {
        let family = self.computer.family();
        let mut text = String::new();
        if !self.typed.is_empty() && !self.program.is_empty() {
            let stored = Stored { family, program: &self.program, variables: &[], auto_start: None };
            text = zx_listing::write_for(Some(self.computer), &stored);
        }
        if !self.unfinished.is_empty() {
            text += &format!("{UNFINISHED}{}\n", self.unfinished);
        }
        text
    }

    /// Brings the file up to date. Returns a message if anything was out of the ordinary.
    pub fn flush(&mut self) -> Option<String> {
        if !std::mem::take(&mut self.is_due) {
            return None;
        }
        let text = self.text();
        if text.is_empty() {
            if let Some(old) = self.written.take() {
                self.storage.withdraw(&old.path, old.text.as_bytes());
            }
            return None;
        }
        let superseded = self.written.as_ref().map(|old| old.text.as_bytes());
        let write = |path: &Path| self.storage.write(path, text.as_bytes(), superseded);
        let spare = self.storage.spare_folder().map(|folder| folder.join(self.path.file_name().unwrap_or_default()));
        let attempt =
            write(&self.path).or_else(|error| spare.as_deref().and_then(|spare| write(spare).ok()).ok_or(error));
        let had_failed = std::mem::replace(&mut self.has_failed, attempt.is_err());
        let written = match attempt {
            Ok(written) => written,
            Err(error) => return (!had_failed).then(|| format!("typed lines are not being kept: {error:#}")),
        };
        if let (Some(offer), Some(kept)) = (&mut self.offer, &written.kept)
            && offer.path == written.path
        {
            offer.path = kept.clone();
        }
        let is_news = written.kept.is_some() || (Some(&written.path) == spare.as_ref() && self.written.is_none());
        let message = is_news.then(|| format!("unsaved lines are kept in {written}"));
        self.written = Some(Recovery { path: written.path, text });
        message
    }

    /// Leaves the file as it is for good, and offers it back. It says where any unsaved lines are.
    pub fn set_aside(&mut self, messages: &mut Vec<Message>) {
        self.is_due |= self.has_failed;
        let note = self.flush();
        let text = self.text();
        self.typed.clear();
        self.unfinished.clear();
        if std::mem::take(&mut self.has_failed) && !text.is_empty() {
            let note = "the unsaved lines cannot be kept in a file, and are printed above";
            messages.extend([Message::Listing(text), Message::Note(note.to_owned())]);
        } else if let Some(left) = self.written.take() {
            let path = paths::name(&self.offer.insert(left).path);
            messages.push(Message::Note(note.unwrap_or(format!("unsaved lines are kept in {path}"))));
        }
    }
}
