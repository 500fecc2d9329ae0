//! An animation of the screen, in emulated time.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use zx_machine::Machine;
use zx_media::Picture;
use zx_model::Spec;
use zx_session::{Written, files, flash};

use crate::{console, output};

/// A GIF is kept shorter than the longest delay that one of its frames can have.
const MOST_MINUTES: u64 = 10;
const MOST_MIB: usize = 64;
/// Delays are in hundredths of a second. Browsers stretch any shorter one to a tenth.
const LEAST_DELAY: u64 = 2;
/// The last picture stays for this many phases of FLASH before the animation starts again.
const LAST_PHASES: u64 = 6;

#[derive(Default)]
pub struct Gif {
    path: PathBuf,
    /// The machine's time and picture when it was last observed.
    seen: Option<(u64, Picture)>,
    /// T-states recorded. Unlike the machine's time it never goes back.
    elapsed: u64,
    /// The picture whose delay is not yet known, and the hundredth of a second in which it starts.
    pending: Option<(Picture, u64)>,
    /// The colour numbers that `frames` leave on show.
    canvas: Vec<u8>,
    /// The frames are compressed as they are added.
    frames: Vec<Frame<'static>>,
    bytes: usize,
    is_cut: bool,
}

impl Gif {
    pub fn new(path: &Path) -> Gif {
        Gif { path: path.to_owned(), ..Gif::default() }
    }

    pub fn observe(&mut self, machine: &Machine) {
        if self.is_cut {
            return;
        }
        let spec = machine.board().spec();
        let now = machine.time();
        let passed = self.seen.as_ref().map_or(0, |(then, _)| now.saturating_sub(*then));
        let room = (MOST_MINUTES * 60 * spec.hertz).saturating_sub(self.elapsed);
        self.pass(passed.min(room), spec);
        self.is_cut = passed > room || self.bytes > MOST_MIB << 20;
        if !self.is_cut {
            self.seen = Some((now, Picture::of(machine)));
            self.show(spec);
        }
    }

    pub fn finish(mut self, machine: &Machine) -> Result<Written> {
        let spec = machine.board().spec();
        self.observe(machine);
        self.pass(LAST_PHASES * flash::phase_length(spec), spec);
        if let Some((picture, start)) = self.pending.take() {
            self.add_frame(&picture, self.hundredths(spec).saturating_sub(start).max(LEAST_DELAY));
        }
        let path = files::name(&self.path);
        let bytes = self.encode().with_context(|| format!("cannot write {path}"))?;
        let written = output::write(&self.path, &bytes)?;
        if self.is_cut {
            console::note(&format!("{path} ends early: a GIF holds at most {MOST_MINUTES} minutes or {MOST_MIB} MiB"));
        }
        Ok(written)
    }

    fn hundredths(&self, spec: &Spec) -> u64 {
        self.elapsed * 100 / spec.hertz
    }

    /// Lets time pass over the picture last seen, which goes on flashing.
    fn pass(&mut self, t_states: u64, spec: &Spec) {
        let end = self.elapsed + t_states;
        let phase = flash::phase_length(spec);
        for swap in self.elapsed / phase + 1..=end / phase {
            self.elapsed = swap * phase;
            self.show(spec);
        }
        self.elapsed = end;
    }

    fn show(&mut self, spec: &Spec) {
        let Some((_, seen)) = &self.seen else { return };
        let picture = flash::after(seen.clone(), spec, self.elapsed);
        let now = self.hundredths(spec);
        let start = match self.pending.take() {
            Some((pending, start)) if pending == picture || now < start + LEAST_DELAY => start,
            Some((pending, start)) => {
                self.add_frame(&pending, now - start);
                now
            }
            None => now,
        };
        self.pending = Some((picture, start));
    }

    /// Keeps only the rectangle that has changed.
    fn add_frame(&mut self, picture: &Picture, delay: u64) {
        let numbers = picture.numbers();
        let delay = u16::try_from(delay).unwrap_or(u16::MAX);
        let Some((columns, rows)) = changed(&self.canvas, &numbers) else {
            if let Some(last) = self.frames.last_mut() {
                last.delay = last.delay.saturating_add(delay);
            }
            return;
        };
        let lines: Vec<&[u8]> = rows.clone().map(|y| &numbers[y * Picture::SIZE.0..][columns.clone()]).collect();
        let mut frame = Frame {
            delay,
            dispose: DisposalMethod::Keep,
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            buffer: lines.concat().into(),
            ..Frame::default()
        };
        frame.make_lzw_pre_encoded();
        frame.buffer.to_mut().shrink_to_fit();
        self.bytes += frame.buffer.len();
        self.frames.push(frame);
        self.canvas = numbers;
    }

    fn encode(&self) -> Result<Vec<u8>> {
        let mut encoder =
            Encoder::new(Vec::new(), Picture::SIZE.0 as u16, Picture::SIZE.1 as u16, &Picture::palette())?;
        encoder.set_repeat(Repeat::Infinite)?;
        for frame in &self.frames {
            encoder.write_lzw_pre_encoded_frame(frame)?;
        }
        Ok(encoder.into_inner()?)
    }
}

/// The columns and rows that hold every difference. From an empty `old`, everything differs.
fn changed(old: &[u8], new: &[u8]) -> Option<(Range<usize>, Range<usize>)> {
    let (width, height) = Picture::SIZE;
    if old.is_empty() {
        return Some((0..width, 0..height));
    }
    let mut left = width;
    let mut right = 0;
    let mut top = height;
    let mut bottom = 0;
    for (y, (old, new)) in old.chunks(width).zip(new.chunks(width)).enumerate().filter(|(_, (old, new))| old != new) {
        left = (0..left).find(|&x| old[x] != new[x]).unwrap_or(left);
        right = (right..width).rfind(|&x| old[x] != new[x]).map_or(right, |x| x + 1);
        top = top.min(y);
        bottom = y + 1;
    }
    (top < bottom).then_some((left..right, top..bottom))
}
