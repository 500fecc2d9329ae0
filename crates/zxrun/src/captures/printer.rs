//! The printer's paper as a file: text, or a PNG strip.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use zx_machine::Machine;

use crate::{file, save};

/// A live run's file is brought up to date once the printer has been still for this long.
const QUIET: Duration = Duration::from_millis(500);

pub struct Printer {
    path: PathBuf,
    /// Whether the user asked for the file, which is then written even if nothing is printed.
    is_asked_for: bool,
    /// The paper of earlier runs of a watched file, as the body of this file.
    earlier: Vec<u8>,
    /// The count of lines in the file, once there is one.
    written: Option<usize>,
    seen: (usize, Instant),
}

impl Printer {
    pub fn new(path: PathBuf, is_asked_for: bool) -> Printer {
        Printer { path, is_asked_for, earlier: Vec::new(), written: None, seen: (0, Instant::now()) }
    }

    /// Whether a live machine has printed something new, and stopped.
    pub fn is_due(&mut self, machine: &Machine) -> bool {
        let length = machine.printer_length();
        if length != self.seen.0 {
            self.seen = (length, Instant::now());
        }
        length > self.written.unwrap_or(0) && self.seen.1.elapsed() >= QUIET
    }

    /// Keeps the paper of a machine that is being replaced.
    pub fn tear_off(&mut self, machine: &Machine) {
        self.earlier = self.body(machine);
        self.written = self.written.map(|_| 0);
    }

    /// Returns a message when a file that zxrun named is first written.
    pub fn write(&mut self, machine: &Machine) -> Result<Option<String>> {
        let body = self.body(machine);
        if body.is_empty() && !self.is_asked_for {
            return Ok(None);
        }
        let is_first = self.written.replace(machine.printer_length()).is_none();
        let attempt = || -> Result<()> {
            let bytes = if self.is_strip() { strip(&body)? } else { body };
            if !is_first {
                return Ok(std::fs::write(&self.path, bytes)?);
            }
            if !self.is_asked_for {
                std::fs::create_dir_all(self.path.parent().unwrap_or(Path::new(".")))?;
            }
            save::replace(&self.path, &bytes).map(drop)
        };
        let result = attempt().with_context(|| format!("cannot write {}", file::name(&self.path)));
        if result.is_err() && is_first {
            // A file that is in the way has not been kept, so the next try must not write over it.
            self.written = None;
            self.seen.1 = Instant::now() + 20 * QUIET;
        }
        let message = format!("the printer's paper is in {}", file::name(&self.path));
        result.map(|()| (is_first && !self.is_asked_for).then_some(message))
    }

    fn is_strip(&self) -> bool {
        file::has_extension(&self.path, &["png"])
    }

    fn body(&self, machine: &Machine) -> Vec<u8> {
        let new = match self.is_strip() {
            true => machine.printer_dots().concat(),
            false => crate::console::lines(&machine.printer_text()).into_bytes(),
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
