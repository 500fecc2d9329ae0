//! The samples of an AIFF, FLAC, MP3 or Ogg file, as Symphonia decodes them.

use std::io::{self, Read, Seek, SeekFrom};

use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::{MediaSource, MediaSourceStream};

use super::samples::{Audio, Result};

/// A spoilt packet is a dropout of its own length, if that is believable.
const LONGEST_PACKET: usize = 1 << 16;

struct Source<R> {
    file: R,
    size: u64,
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer)
    }
}

impl<R: Seek> Seek for Source<R> {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.file.seek(place)
    }
}

impl<R: Read + Seek + Send + Sync> MediaSource for Source<R> {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.size)
    }
}

pub fn read(file: impl Read + Seek + Send + Sync, size: u64) -> Result<Audio> {
    let stream = MediaSourceStream::new(Box::new(Source { file, size }), Default::default());
    let mut reader =
        symphonia::default::get_probe().probe(&Default::default(), stream, Default::default(), Default::default())?;
    let track = reader.default_track(TrackType::Audio).ok_or("it holds no sound")?;
    let id = track.id;
    let parameters =
        track.codec_params.as_ref().and_then(|parameters| parameters.audio()).ok_or("it holds no sound")?;
    let mut decoder = (symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default()))
        .map_err(|error| format!("{error}: save it as FLAC or as a .wav"))?;
    let channels = parameters.channels.as_ref().map_or(0, |channels| channels.count());
    let mut audio = Audio::new(parameters.sample_rate.unwrap_or(0), channels)?;
    audio.extent = 0..size as usize;
    let mut samples = Vec::new();
    let mut decode = || -> Result<()> {
        // Where the next packet is due. The reader passes over those that it finds spoilt.
        let mut due = None;
        while let Some(packet) = reader.next_packet()? {
            if packet.track_id != id {
                continue;
            }
            let skipped = due.map_or(0, |due: i64| packet.pts.get().saturating_sub(due));
            match decoder.decode(&packet) {
                Ok(decoded) if decoded.num_planes() == channels => decoded.copy_to_vec_interleaved(&mut samples),
                Ok(_) | Err(Error::DecodeError(_)) => continue,
                Err(error) => return Err(error.into()),
            }
            audio.extend(&vec![0.0; channels * skipped.clamp(0, LONGEST_PACKET as i64) as usize])?;
            audio.extend(&samples)?;
            due = Some(packet.pts.get().saturating_add_unsigned(packet.block_dur().get()));
        }
        Ok(())
    };
    let fault = decode().err().map(|error| format!("the sound breaks off: {error}"));
    audio.fault = fault;
    Ok(audio)
}
