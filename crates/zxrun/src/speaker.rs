//! The speaker and the sound chip on the default sound device. With no device, sounds are dropped without a word.
//! A device that fails, or that comes later, is opened again.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, Device, ErrorKind, FromSample, Host, SampleFormat, SizedSample, Stream, StreamConfig,
    SupportedBufferSize,
};
use zx_machine::Machine;
use zx_media::Beeper;
use zx_model::Hardware;
use zx_session::Audio;

/// Frames in the device's buffer. Left to itself, PulseAudio buffers two seconds.
const BUFFER: u32 = 512;
/// Batches on their way to the device. More than this means that it has stalled.
const QUEUE: usize = 256;
const RETRY: Duration = Duration::from_millis(500);
/// How many tries a sound server gets to come back. Going round it at once could take the card that it needs.
const SERVER_TRIES: u32 = 10;

/// What each stream in turn is given.
#[derive(Clone)]
struct Feed {
    hardware: Hardware,
    queue: Arc<Mutex<Receiver<Audio>>>,
    ends: Sender<End>,
}

enum End {
    Failed,
    Closed,
}

pub struct Speaker {
    batches: SyncSender<Audio>,
    ends: Sender<End>,
}

impl Speaker {
    pub fn new(machine: &Machine) -> Speaker {
        let (batches, receiver) = mpsc::sync_channel(QUEUE);
        let (ends, ended) = mpsc::channel();
        // The ZX81 has no speaker. For the others, a slow sound server must not hold up the picture.
        let hardware = machine.computer().hardware;
        if !hardware.is_zx81() || machine.board().hears_tape {
            let feed = Feed { hardware, queue: Arc::new(Mutex::new(receiver)), ends: ends.clone() };
            std::thread::spawn(move || {
                // With no card, ALSA would print several lines of its own.
                #[cfg(target_os = "linux")]
                let _silenced = alsa::Output::local_error_handler();
                keep_playing(&feed, &ended);
            });
        }
        Speaker { batches, ends }
    }

    /// Call this at every tick, since sound lasts only as long as these calls do.
    pub fn play(&self, audio: Audio) {
        let _ = self.batches.try_send(audio);
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        let _ = self.ends.send(End::Closed);
    }
}

/// Keeps a stream open, whenever one can be had, until the speaker is dropped.
fn keep_playing(feed: &Feed, ended: &Receiver<End>) {
    let mut last_host = None;
    let mut tries_left = 0;
    loop {
        let host = last_host.filter(|_| tries_left > 0).map_or_else(|| Ok(cpal::default_host()), cpal::host_from_id);
        tries_left = u32::saturating_sub(tries_left, 1);
        if let Ok(host) = host
            && let Some(_stream) = connect(&host, feed)
        {
            last_host = Some(host.id());
            tries_left = SERVER_TRIES;
            if !matches!(ended.recv(), Ok(End::Failed)) {
                return;
            }
        }
        // A stream may have told of its failure more than once.
        loop {
            match ended.recv_timeout(RETRY) {
                Ok(End::Failed) => {}
                Err(RecvTimeoutError::Timeout) => break,
                Ok(End::Closed) | Err(RecvTimeoutError::Disconnected) => return,
            }
        }
        // What was not heard in its time is not played late.
        if let Ok(batches) = feed.queue.lock() {
            while batches.try_recv().is_ok() {}
        }
    }
}

fn connect(host: &Host, feed: &Feed) -> Option<Stream> {
    let device = host.default_output_device()?;
    let supported = device.default_output_config().ok()?;
    let mut config = supported.config();
    if let SupportedBufferSize::Range { min, max } = *supported.buffer_size() {
        config.buffer_size = BufferSize::Fixed(BUFFER.max(min).min(max));
    }
    let stream = match supported.sample_format() {
        SampleFormat::U8 => build::<u8>(&device, config, feed),
        SampleFormat::I16 => build::<i16>(&device, config, feed),
        SampleFormat::U16 => build::<u16>(&device, config, feed),
        SampleFormat::I32 => build::<i32>(&device, config, feed),
        _ => build::<f32>(&device, config, feed),
    }?;
    stream.play().ok()?;
    Some(stream)
}

fn build<S: SizedSample + FromSample<f32>>(device: &Device, config: StreamConfig, feed: &Feed) -> Option<Stream> {
    let Feed { hardware, queue, ends } = feed.clone();
    let mut beeper = Beeper::new(hardware, config.sample_rate);
    let channels = usize::from(config.channels).max(1);
    let fill = move |buffer: &mut [S], _: &_| {
        if let Ok(batches) = queue.try_lock() {
            for batch in batches.try_iter() {
                batch.play(&mut beeper);
            }
        }
        for frame in buffer.chunks_mut(channels) {
            frame.fill(S::from_sample(beeper.sample()));
        }
    };
    let fail = move |error: cpal::Error| {
        // A stream plays on after these.
        if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
            let _ = ends.send(End::Failed);
        }
    };
    device.build_output_stream(config, fill, fail, None).ok()
}
