//! `--wav`: the sound of a run, in emulated time.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use hound::{SampleFormat, WavSpec, WavWriter};
use zx_machine::Sounds;
use zx_media::Beeper;
use zx_model::Hardware;
use zx_session::{Written, files};

use crate::{console, output};

const RATE: u32 = 44_100;
const MAX_MINUTES: u64 = 10;

pub struct Wav {
    path: PathBuf,
    hertz: u64,
    beeper: Beeper,
    samples: Vec<i16>,
    /// The machine's time at the last call.
    last: u64,
    /// T-states recorded. Unlike the machine's time, this never goes back.
    length: u64,
}

impl Wav {
    pub fn new(path: &Path, hardware: Hardware) -> Wav {
        let beeper = Beeper::recording(hardware, RATE);
        Wav { path: path.to_owned(), hertz: hardware.spec().hertz, beeper, samples: Vec::new(), last: 0, length: 0 }
    }

    fn limit(&self) -> u64 {
        MAX_MINUTES * 60 * self.hertz
    }

    /// Records up to the machine's time `now`. What a debugger runs again is recorded again.
    pub fn add(&mut self, sounds: Sounds, now: u64) {
        if self.length > self.limit() {
            return;
        }
        let start = std::mem::replace(&mut self.last, now).min(now);
        let before = self.length;
        let hertz = self.hertz as f64;
        let limit = self.limit();
        let seconds = |time: u64| before.saturating_add(time.saturating_sub(start)).min(limit) as f64 / hertz;
        for (time, sound) in sounds {
            self.beeper.queue(sound, seconds(time));
        }
        self.length = before.saturating_add(now - start);
        let count = self.length.min(limit) * u64::from(RATE) / self.hertz;
        self.samples.resize_with(count as usize, || (self.beeper.sample() * f32::from(i16::MAX)).round() as i16);
    }

    pub fn finish(self) -> Result<Written> {
        let path = files::name(&self.path);
        let bytes = self.encode().with_context(|| format!("cannot write {path}"))?;
        let written = output::write(&self.path, &bytes)?;
        if self.length > self.limit() {
            console::note(&format!("{path} holds only the first {MAX_MINUTES} minutes, which is the limit"));
        }
        Ok(written)
    }

    fn encode(&self) -> Result<Vec<u8>> {
        let format = WavSpec { channels: 1, sample_rate: RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
        let mut bytes = Cursor::new(Vec::new());
        let mut file = WavWriter::new(&mut bytes, format)?;
        let mut writer = file.get_i16_writer(self.samples.len() as u32);
        for &sample in &self.samples {
            writer.write_sample(sample);
        }
        writer.flush()?;
        file.finalize()?;
        Ok(bytes.into_inner())
    }
}
