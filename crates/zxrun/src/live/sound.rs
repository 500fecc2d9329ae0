//! The speaker and the sound chip on the default sound device. With no device, sounds are dropped without a word.

use std::sync::mpsc::{self, Receiver, SyncSender};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, FromSample, SampleFormat, SizedSample, Stream, StreamConfig, SupportedBufferSize};
use zx_machine::{ChipWrite, Tone};
use zx_media::Beeper;
use zx_model::Model;

/// Frames in the device's buffer. Left to itself, PulseAudio buffers two seconds.
const BUFFER: u32 = 512;
/// Batches on their way to the device. More than this means that it has stalled.
const QUEUE: usize = 256;

pub enum Cue {
    Tone(Tone),
    Edge(bool),
    Write(ChipWrite),
    Registers([u8; 14]),
}

/// The sound of one tick. Times are real seconds into the run.
struct Batch {
    cues: Vec<(Cue, f64)>,
    now: f64,
    is_muted: bool,
}

impl Batch {
    fn play(self, beeper: &mut Beeper) {
        beeper.keep_up(self.now, self.is_muted);
        for (cue, at) in self.cues {
            match cue {
                Cue::Tone(tone) => beeper.play(tone, at),
                Cue::Edge(is_high) => beeper.move_speaker(is_high, at),
                Cue::Write(write) => beeper.write_chip(write.register, write.value, at),
                Cue::Registers(registers) => beeper.match_chip(&registers, at),
            }
        }
    }
}

pub struct Speaker {
    batches: SyncSender<Batch>,
    /// The cues of this tick.
    cues: Vec<(Cue, f64)>,
    /// The device stays open until this is dropped.
    _open: SyncSender<()>,
}

impl Speaker {
    pub fn new(model: Model) -> Speaker {
        let (batches, receiver) = mpsc::sync_channel(QUEUE);
        let (open, closed) = mpsc::sync_channel(0);
        // The ZX81 has no speaker. For the others, a slow sound server must not hold up the picture.
        if !model.is_zx81() {
            std::thread::spawn(move || {
                // With no card, ALSA would print several lines of its own.
                #[cfg(target_os = "linux")]
                let _silenced = alsa::Output::local_error_handler();
                if let Some(_stream) = connect(model, receiver) {
                    let _ = closed.recv();
                }
            });
        }
        Speaker { batches, cues: Vec::new(), _open: open }
    }

    /// Notes what happens `at` real seconds into the run, for the next [`Speaker::flush`].
    pub fn push(&mut self, cue: Cue, at: f64) {
        self.cues.push((cue, at));
    }

    /// Due on every tick: sound lasts only as long as these calls do.
    pub fn flush(&mut self, now: f64, is_muted: bool) {
        let _ = self.batches.try_send(Batch { cues: std::mem::take(&mut self.cues), now, is_muted });
    }
}

fn connect(model: Model, batches: Receiver<Batch>) -> Option<Stream> {
    let device = cpal::default_host().default_output_device()?;
    let supported = device.default_output_config().ok()?;
    let mut config = supported.config();
    if let SupportedBufferSize::Range { min, max } = *supported.buffer_size() {
        config.buffer_size = BufferSize::Fixed(BUFFER.max(min).min(max));
    }
    let beeper = Beeper::new(model, config.sample_rate);
    let stream = match supported.sample_format() {
        SampleFormat::U8 => build::<u8>(&device, config, beeper, batches),
        SampleFormat::I16 => build::<i16>(&device, config, beeper, batches),
        SampleFormat::U16 => build::<u16>(&device, config, beeper, batches),
        SampleFormat::I32 => build::<i32>(&device, config, beeper, batches),
        _ => build::<f32>(&device, config, beeper, batches),
    }?;
    stream.play().ok()?;
    Some(stream)
}

fn build<S>(device: &Device, config: StreamConfig, mut beeper: Beeper, batches: Receiver<Batch>) -> Option<Stream>
where
    S: SizedSample + FromSample<f32>,
{
    let channels = usize::from(config.channels).max(1);
    let fill = move |buffer: &mut [S], _: &_| {
        batches.try_iter().for_each(|batch| batch.play(&mut beeper));
        buffer.chunks_mut(channels).for_each(|frame| frame.fill(S::from_sample(beeper.sample())));
    };
    device.build_output_stream(config, fill, drop, None).ok()
}
