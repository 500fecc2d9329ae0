//! The samples of a .wav, in any of its usual encodings.
//!
//! Symphonia decodes them. Its own reader of chunks is not used, since it refuses files that recorders write: those with a
//! length of 0, with a LIST of odd length, or in RIFX or RF64.

use std::io::{Read, Seek, SeekFrom};

use nom::Parser;
use nom::number::{self, Endianness};
use symphonia_codec_adpcm::AdpcmDecoder;
use symphonia_codec_pcm::PcmDecoder;
use symphonia_core::audio::Channels;
use symphonia_core::codecs::audio::well_known::*;
use symphonia_core::codecs::audio::{AudioCodecId, AudioCodecParameters, AudioDecoder};
use symphonia_core::packet::PacketRef;

use super::samples::{Audio, Result};
use crate::tape::sound::wav_note;

/// The tags of a `fmt` chunk.
const INTEGER: u16 = 1;
const MS_ADPCM: u16 = 2;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const IMA_ADPCM: u16 = 0x11;
/// The real tag is then further on.
const EXTENSIBLE: u16 = 0xFFFE;
const SUBFORMAT_AT: usize = 24;

const FIRST_CHUNK: usize = 12;
/// A recorder that writes to a pipe cannot know the length, and gives 0, or 2 GB or more.
const KNOWN_LENGTHS: std::ops::Range<usize> = 1..0x7FF0_0000;
/// In bytes.
const PACKET: usize = 1 << 16;
/// No more than this is read of a chunk that holds no samples.
const LONGEST_NOTE: usize = 1 << 16;

pub fn is_wav(file: &[u8]) -> bool {
    matches!(file.get(..4), Some(b"RIFF" | b"RIFX" | b"RF64")) && file.get(8..FIRST_CHUNK) == Some(b"WAVE")
}

struct Format {
    rate: u32,
    channels: u16,
    codec: AudioCodecId,
    /// The fewest bytes that can be decoded, and how many samples they give to each channel.
    block_size: usize,
    block_frames: usize,
}

/// `file` has been read as far as the end of `start`, which is its first twelve bytes.
pub fn read(start: &[u8], mut file: impl Read + Seek, size: usize) -> Result<Audio> {
    let order = if start.starts_with(b"RIFX") { Endianness::Big } else { Endianness::Little };
    let mut format = None;
    let mut audio = None;
    let mut computer = None;
    let mut at = FIRST_CHUNK;
    let mut header = [0; 8];
    while at < size && file.seek(SeekFrom::Start(at as u64)).and_then(|_| file.read_exact(&mut header)).is_ok() {
        at += header.len();
        let mut length = number::complete::u32::<_, ()>(order).parse(&header[4..])?.1 as usize;
        match &header[..4] {
            b"fmt " if audio.is_none() => {
                format = Some(Format::parse(&next(&mut file, length.min(LONGEST_NOTE))?, order)?)
            }
            b"LIST" => computer = computer.or(wav_note::read(&next(&mut file, length.min(LONGEST_NOTE))?)),
            b"data" if audio.is_none() => {
                let there = size.saturating_sub(at);
                length = if KNOWN_LENGTHS.contains(&length) { length } else { there };
                let format = format.as_ref().ok_or("its header is damaged, and gives no format")?;
                let mut heard = Audio::new(format.rate, format.channels.into())?;
                heard.extent = at..at + length.min(there);
                let failure = format.decode(file.by_ref().take(length as u64), &mut heard).err();
                let shortage =
                    (length > there).then(|| format!("the sound is cut short after {there} of its {length} bytes"));
                heard.fault = failure.map(|error| error.to_string()).or(shortage);
                audio = Some(heard);
            }
            // Silence after a length that is wrong would be millions of empty chunks.
            [0, 0, 0, 0] if length == 0 => break,
            _ => {}
        }
        at = at.saturating_add(length).saturating_add(length % 2);
    }
    let mut audio = audio.ok_or("its header is damaged, and leads to no samples")?;
    audio.computer = computer;
    Ok(audio)
}

/// As many of so many bytes as there are.
fn next(file: &mut impl Read, count: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(count);
    file.take(count as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Format {
    fn parse(chunk: &[u8], order: Endianness) -> Result<Format> {
        const DAMAGED: &str = "its header is damaged, in the format of its samples";
        let word = || number::complete::u16::<_, ()>(order);
        let long = || number::complete::u32::<_, ()>(order);
        let mut fields = (word(), word(), long(), long(), word(), word());
        let (_, (mut tag, channels, rate, _, block, bits)) = fields.parse(chunk).map_err(|_| DAMAGED)?;
        if tag == EXTENSIBLE {
            tag = word().parse(chunk.get(SUBFORMAT_AT..).unwrap_or_default()).map_err(|_| DAMAGED)?.1;
        }
        if channels == 0 {
            return Err(DAMAGED.into());
        }
        let width = bits.div_ceil(8);
        let codec = codec(tag, width, order).ok_or_else(|| {
            format!("its samples are {bits} bits in encoding {tag:#06X}, which zxrun cannot decode: save it as PCM")
        })?;
        // Each channel's share of an ADPCM block has a header with its first samples, and then two samples in a byte.
        let share = usize::from(block / channels);
        let (block_size, block_frames) = match tag {
            MS_ADPCM if share >= 7 => (usize::from(block), 2 + 2 * (share - 7)),
            IMA_ADPCM if share >= 4 => (usize::from(block), 1 + 8 * (share / 4 - 1)),
            MS_ADPCM | IMA_ADPCM => return Err(DAMAGED.into()),
            _ => (usize::from(channels) * usize::from(width), 1),
        };
        Ok(Format { rate, channels, codec, block_size, block_frames })
    }

    fn decode(&self, mut data: impl Read, audio: &mut Audio) -> Result<()> {
        let blocks = PACKET.div_ceil(self.block_size);
        let mut decoder = self.decoder(blocks)?;
        let mut samples = Vec::new();
        loop {
            let bytes = next(&mut data, blocks * self.block_size)?;
            let frames = (bytes.len() / self.block_size * self.block_frames) as u64;
            if frames == 0 {
                return Ok(());
            }
            let packet = PacketRef::new(0, 0.into(), frames.into(), &bytes);
            decoder.decode_ref(&packet)?.copy_to_vec_interleaved(&mut samples);
            audio.extend(&samples)?;
        }
    }

    /// For packets of so many blocks.
    fn decoder(&self, blocks: usize) -> Result<Box<dyn AudioDecoder>> {
        let mut parameters = AudioCodecParameters::new();
        parameters
            .for_codec(self.codec)
            .with_sample_rate(self.rate)
            .with_channels(Channels::Discrete(self.channels))
            .with_frames_per_block(self.block_frames as u64)
            .with_max_frames_per_packet((blocks * self.block_frames) as u64);
        Ok(match self.codec {
            CODEC_ID_ADPCM_MS | CODEC_ID_ADPCM_IMA_WAV => {
                Box::new(AdpcmDecoder::try_new(&parameters, &Default::default())?)
            }
            _ => Box::new(PcmDecoder::try_new(&parameters, &Default::default())?),
        })
    }
}

/// `width` is that of a sample, in bytes.
fn codec(tag: u16, width: u16, order: Endianness) -> Option<AudioCodecId> {
    let [little, big] = match (tag, width) {
        (INTEGER, 1) => [CODEC_ID_PCM_U8; 2],
        (INTEGER, 2) => [CODEC_ID_PCM_S16LE, CODEC_ID_PCM_S16BE],
        (INTEGER, 3) => [CODEC_ID_PCM_S24LE, CODEC_ID_PCM_S24BE],
        (INTEGER, 4) => [CODEC_ID_PCM_S32LE, CODEC_ID_PCM_S32BE],
        (FLOAT, 4) => [CODEC_ID_PCM_F32LE, CODEC_ID_PCM_F32BE],
        (FLOAT, 8) => [CODEC_ID_PCM_F64LE, CODEC_ID_PCM_F64BE],
        (A_LAW, 1) => [CODEC_ID_PCM_ALAW; 2],
        (MU_LAW, 1) => [CODEC_ID_PCM_MULAW; 2],
        (MS_ADPCM, 1) => [CODEC_ID_ADPCM_MS; 2],
        (IMA_ADPCM, 1) => [CODEC_ID_ADPCM_IMA_WAV; 2],
        _ => return None,
    };
    Some(if order == Endianness::Big { big } else { little })
}
