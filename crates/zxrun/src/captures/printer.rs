//! The printer's paper as a file: text, or a PNG strip.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use zx_machine::Machine;
use zx_session::files;

use crate::output::{self, NamedBy};

/// A live run's file is brought up to date once the printer has been still for this long.
const QUIET: Duration = Duration::from_millis(500);
/// How long a live run waits after a failure to write.
const RETRY: Duration = Duration::from_secs(10);

pub struct Printer {
    path: PathBuf,
    /// Whether the user asked for the file, which is then written even if nothing is printed.
    pub is_asked_for: bool,
    /// The paper of earlier runs of a watched file, as the body of this file.
    earlier: Vec<u8>,
    /// The file as it was last written, and how many of the machine's lines it has.
    file: Option<Vec<u8>>,
    lines_written: usize,
    seen: (usize, Instant),
}

impl Printer {
    pub fn new(path: PathBuf, is_asked_for: bool) -> Printer {
        Printer { path, is_asked_for, earlier: Vec::new(), file: None, lines_written: 0, seen: (0, Instant::now()) }
    }

    /// Whether a live machine has printed something new, and stopped.
    pub fn is_due(&mut self, machine: &Machine) -> bool {
        let length = machine.board().paper.lines().len();
        if length != self.seen.0 {
            self.seen = (length, Instant::now());
        }
        length > self.lines_written && self.seen.1.elapsed() >= QUIET
    }

    /// Keeps the paper of a machine that is being replaced.
    pub fn tear_off(&mut self, machine: &Machine) {
        self.earlier = self.body(machine);
        self.lines_written = 0;
    }

    /// Returns a message when a file that zxrun named is first written, or another file is put aside.
    pub fn write(&mut self, machine: &Machine) -> Result<Option<String>> {
        let body = self.body(machine);
        if body.is_empty() && !self.is_asked_for {
            return Ok(None);
        }
        let bytes = if self.is_strip() { strip(&body)? } else { body };
        let named_by = if self.is_asked_for { NamedBy::User } else { NamedBy::Program };
        let written = output::update(&self.path, &bytes, named_by, self.file.as_deref());
        let written = written.inspect_err(|_| self.seen.1 = Instant::now() + RETRY)?;
        self.lines_written = machine.board().paper.lines().len();
        let is_news = self.file.replace(bytes).is_none() && !self.is_asked_for;
        Ok(if is_news { Some(format!("the printer's paper is in {written}")) } else { written.notice() })
    }

    fn is_strip(&self) -> bool {
        files::has_extension(&self.path, &["png"])
    }

    fn body(&self, machine: &Machine) -> Vec<u8> {
        let new = match self.is_strip() {
            true => machine.display().printer_dots().concat(),
            false => crate::console::lines(&machine.display().printer_text()).into_bytes(),
        };
        [&self.earlier[..], &new].concat()
    }
}

/// A PNG cannot be empty, so blank paper is one white row.
fn strip(dots: &[u8]) -> Result<Vec<u8>> {
    let rows: Vec<u8> = if dots.is_empty() { vec![0xFF; 32] } else { dots.iter().map(|bits| !bits).collect() };
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 256, u32::try_from(rows.len() / 32)?);
    encoder.set_color(png::ColorType::Grayscale);
    encoder.set_depth(png::BitDepth::One);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rows)?;
    writer.finish()?;
    Ok(bytes)
}
