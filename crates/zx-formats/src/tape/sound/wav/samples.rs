//! The samples of a .wav, in any of its usual encodings.
//!
//! Symphonia decodes them. Its own reader of chunks is not used, since it refuses files that recorders write: those with a
//! length of 0, with a LIST of odd length, or in RIFX or RF64.

use std::error::Error;

use nom::Parser;
use nom::bytes::complete::take;
use nom::number::{self, Endianness};
use symphonia_codec_adpcm::AdpcmDecoder;
use symphonia_codec_pcm::PcmDecoder;
use symphonia_core::audio::Channels;
use symphonia_core::codecs::audio::well_known::*;
use symphonia_core::codecs::audio::{AudioCodecId, AudioCodecParameters, AudioDecoder};
use symphonia_core::packet::PacketRef;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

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
const PACKET: usize = 4096;

pub fn is_wav(file: &[u8]) -> bool {
    matches!(file.get(..4), Some(b"RIFF" | b"RIFX" | b"RF64")) && file.get(8..FIRST_CHUNK) == Some(b"WAVE")
}

pub struct Samples<'a> {
    pub format: Format,
    /// Where they start in the file.
    pub offset: usize,
    pub bytes: &'a [u8],
    /// How many more bytes the header promised.
    pub missing: usize,
}

pub struct Format {
    pub rate: u32,
    pub channels: u16,
    codec: AudioCodecId,
    /// The fewest bytes that can be decoded, and how many samples they give to each channel.
    block_size: usize,
    block_frames: usize,
}

impl<'a> Samples<'a> {
    pub fn find(file: &'a [u8]) -> Result<Samples<'a>> {
        let order = if file.starts_with(b"RIFX") { Endianness::Big } else { Endianness::Little };
        let mut rest = file.get(FIRST_CHUNK..).unwrap_or_default();
        let mut format = None;
        loop {
            let header: nom::IResult<_, _, ()> = (take(4usize), number::complete::u32(order)).parse(rest);
            let (body, (name, length)) = header.map_err(|_| "its header is damaged, and leads to no samples")?;
            let length = length as usize;
            match name {
                b"fmt " => format = Some(Format::parse(body.get(..length).unwrap_or_default(), order)?),
                b"data" => {
                    let length = if KNOWN_LENGTHS.contains(&length) { length } else { body.len() };
                    return Ok(Samples {
                        format: format.ok_or("its header is damaged, and gives no format")?,
                        offset: file.len() - body.len(),
                        bytes: body.get(..length).unwrap_or(body),
                        missing: length.saturating_sub(body.len()),
                    });
                }
                _ => {}
            }
            rest = body.get(length.saturating_add(length % 2)..).unwrap_or_default();
        }
    }

    /// Calls `hear` with each sample in turn, the channels of one moment together.
    pub fn decode(&self, mut hear: impl FnMut(f32)) -> Result<()> {
        let Format { block_size, block_frames, .. } = self.format;
        let blocks = PACKET.div_ceil(block_size);
        let mut decoder = self.format.decoder(blocks)?;
        let mut decoded = Vec::<f32>::new();
        for bytes in self.bytes.chunks(blocks * block_size) {
            let frames = (bytes.len() / block_size * block_frames) as u64;
            let packet = PacketRef::new(0, 0.into(), frames.into(), bytes);
            decoder.decode_ref(&packet)?.copy_to_vec_interleaved(&mut decoded);
            for &sample in decoded.iter() {
                hear(sample);
            }
        }
        Ok(())
    }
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
