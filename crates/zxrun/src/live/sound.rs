//! The beeper on the default sound device. With no device, sounds are dropped without a word.

use std::sync::mpsc::{self, Receiver, SyncSender};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, FromSample, SampleFormat, SizedSample, Stream, StreamConfig, SupportedBufferSize};
use zx_machine::Tone;
use zx_media::Beeper;
use zx_model::Model;

/// Frames in the device's buffer. Left to itself, PulseAudio buffers two seconds.
const BUFFER: u32 = 1024;
/// Cues on their way to the device. More than this means that it has stalled.
const QUEUE: usize = 256;

/// Times are real seconds into the run.
enum Cue {
    Tone(Tone, f64),
    Edges(Vec<(bool, f64)>),
}

pub struct Speaker {
    cues: SyncSender<Cue>,
    /// The edges of this frame.
    edges: Vec<(bool, f64)>,
    /// The device stays open until this is dropped.
    _open: SyncSender<()>,
}

impl Speaker {
    pub fn new(model: Model) -> Speaker {
        let (cues, receiver) = mpsc::sync_channel(QUEUE);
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
        Speaker { cues, edges: Vec::new(), _open: open }
    }

    /// Sounds a tone that starts `at` real seconds into the run.
    pub fn play(&self, tone: Tone, at: f64) {
        let _ = self.cues.try_send(Cue::Tone(tone, at));
    }

    /// Notes a move of the speaker, for the next [`Speaker::flush`].
    pub fn push_edge(&mut self, is_high: bool, at: f64) {
        self.edges.push((is_high, at));
    }

    pub fn flush(&mut self) {
        if !self.edges.is_empty() {
            let _ = self.cues.try_send(Cue::Edges(std::mem::take(&mut self.edges)));
        }
    }
}

fn connect(model: Model, cues: Receiver<Cue>) -> Option<Stream> {
    let device = cpal::default_host().default_output_device()?;
    let supported = device.default_output_config().ok()?;
    let mut config = supported.config();
    if let SupportedBufferSize::Range { min, max } = *supported.buffer_size() {
        config.buffer_size = BufferSize::Fixed(BUFFER.max(min).min(max));
    }
    let beeper = Beeper::new(model, config.sample_rate);
    let stream = match supported.sample_format() {
        SampleFormat::U8 => build::<u8>(&device, config, beeper, cues),
        SampleFormat::I16 => build::<i16>(&device, config, beeper, cues),
        SampleFormat::U16 => build::<u16>(&device, config, beeper, cues),
        SampleFormat::I32 => build::<i32>(&device, config, beeper, cues),
        _ => build::<f32>(&device, config, beeper, cues),
    }?;
    stream.play().ok()?;
    Some(stream)
}

fn build<S>(device: &Device, config: StreamConfig, mut beeper: Beeper, cues: Receiver<Cue>) -> Option<Stream>
where
    S: SizedSample + FromSample<f32>,
{
    let channels = usize::from(config.channels).max(1);
    let fill = move |buffer: &mut [S], _: &_| {
        for cue in cues.try_iter() {
            match cue {
                Cue::Tone(tone, at) => beeper.play(tone, at),
                Cue::Edges(edges) => edges.into_iter().for_each(|(is_high, at)| beeper.move_speaker(is_high, at)),
            }
        }
        buffer.chunks_mut(channels).for_each(|frame| frame.fill(S::from_sample(beeper.sample())));
    };
    device.build_output_stream(config, fill, drop, None).ok()
}
