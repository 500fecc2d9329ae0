//! The beeper on the default sound device. With no device, tones are dropped without a word.

use std::sync::mpsc::{self, Receiver, SyncSender};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, FromSample, SampleFormat, SizedSample, Stream, StreamConfig, SupportedBufferSize};
use zx_machine::Tone;
use zx_media::Beeper;
use zx_model::Model;

/// Frames in the device's buffer. Left to itself, PulseAudio buffers two seconds.
const BUFFER: u32 = 1024;
/// Tones on their way to the device. More than this means that it has stalled.
const QUEUE: usize = 256;

type Cue = (Tone, f64);

pub struct Speaker {
    cues: SyncSender<Cue>,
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
        Speaker { cues, _open: open }
    }

    /// Sounds a tone that starts `at` real seconds into the run.
    pub fn play(&self, tone: Tone, at: f64) {
        let _ = self.cues.try_send((tone, at));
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
        cues.try_iter().for_each(|(tone, at)| beeper.play(tone, at));
        buffer.chunks_mut(channels).for_each(|frame| frame.fill(S::from_sample(beeper.sample())));
    };
    device.build_output_stream(config, fill, drop, None).ok()
}
