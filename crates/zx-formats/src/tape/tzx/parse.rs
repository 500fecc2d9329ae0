//! Splitting a .tzx file into its blocks, here called entries to tell them from the blocks of a tape.

use nom::bytes::complete::take;
use nom::combinator::success;
use nom::multi::length_data;
use nom::number::complete::{le_i16, le_u8, le_u16, le_u24, le_u32};
use nom::sequence::preceded;
use nom::{IResult, Parser, ToUsize};

pub const SIGNATURE: &[u8] = b"ZXTape!\x1A";
/// The signature and the version.
pub const PREAMBLE_SIZE: usize = 10;

pub const STANDARD: u8 = 0x10;
pub const TURBO: u8 = 0x11;
pub const TONE: u8 = 0x12;
pub const PULSES: u8 = 0x13;
pub const PURE_DATA: u8 = 0x14;
pub const DIRECT: u8 = 0x15;
pub const CSW: u8 = 0x18;
pub const GENERALIZED: u8 = 0x19;
pub const PAUSE: u8 = 0x20;
pub const LEVEL: u8 = 0x2B;
pub const TEXT: u8 = 0x30;
pub const HARDWARE: u8 = 0x33;

pub struct Entry<'a> {
    pub offset: usize,
    pub size: usize,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    /// `bytes` is shorter than `length` where the file ends too soon.
    Data {
        /// All that comes before the length.
        fields: &'a [u8],
        bytes: &'a [u8],
        length: usize,
    },
    Generalized(&'a [u8]),
    Jump(i16),
    LoopStart(u16),
    LoopEnd,
    Call(&'a [[u8; 2]]),
    Return,
    /// A tone, pulses, a recording, a pause or a level: the kind, and all its fields.
    Sound(u8, &'a [u8]),
    Text(&'a [u8]),
    Hardware(&'a [[u8; 3]]),
    /// Any other note, or a group.
    NoData,
    Unreadable(u8),
    CutShort(u8),
}

pub type Parsed<'a, T> = IResult<&'a [u8], T, ()>;

pub fn entries(file: &[u8], start: usize) -> impl Iterator<Item = Entry<'_>> {
    let padding = file.iter().rev().take_while(|byte| matches!(byte, 0 | 0x1A | 0xFF | b'\r' | b'\n')).count();
    let mut rest = &file[start..];
    std::iter::from_fn(move || {
        let (&id, body) = rest.split_first().filter(|_| rest.len() > padding)?;
        let (after, content) = content(id, body).unwrap_or((&[], Content::CutShort(id)));
        let entry = Entry { offset: file.len() - rest.len(), size: rest.len() - after.len(), content };
        rest = after;
        Some(entry)
    })
}

fn content<'a>(id: u8, input: &'a [u8]) -> Parsed<'a, Content<'a>> {
    let no_data = |(rest, _)| (rest, Content::NoData);
    let unreadable = |(rest, _)| (rest, Content::Unreadable(id));
    let sound = |(rest, _): (&'a [u8], _)| (rest, Content::Sound(id, &input[..input.len() - rest.len()]));
    let data = |size| move |(rest, (bytes, length))| (rest, Content::Data { fields: &input[..size], bytes, length });
    let words = |count: u16| 2 * usize::from(count);
    match id {
        STANDARD => salvaged(2, le_u16, input).map(data(2)),
        TURBO => salvaged(15, le_u24, input).map(data(15)),
        PURE_DATA => salvaged(7, le_u24, input).map(data(7)),
        GENERALIZED => salvaged(0, le_u32, input).map(|(rest, (body, _))| (rest, Content::Generalized(body))),
        0x23 => le_i16.map(Content::Jump).parse(input),
        0x24 => le_u16.map(Content::LoopStart).parse(input),
        0x25 => Ok((input, Content::LoopEnd)),
        0x26 => sized(0, le_u16.map(words), input).map(|(rest, list)| (rest, Content::Call(list.as_chunks().0))),
        0x27 => Ok((input, Content::Return)),
        TONE => fixed(4, input).map(sound),
        PULSES => sized(0, le_u8.map(|count| words(count.into())), input).map(sound),
        DIRECT => sized(5, le_u24, input).map(sound),
        CSW | LEVEL => sized(0, le_u32, input).map(sound),
        PAUSE => fixed(2, input).map(sound),
        // Group start and end.
        0x21 => sized(0, le_u8, input).map(no_data),
        0x22 => fixed(0, input).map(no_data),
        // A menu plays its first choice, and the deck needs no telling to stop on a 48K.
        0x28 => sized(0, le_u16, input).map(no_data),
        0x2A => sized(0, le_u32, input).map(no_data),
        TEXT => sized(0, le_u8, input).map(|(rest, text)| (rest, Content::Text(text))),
        HARDWARE => sized(0, le_u8.map(|count| 3 * usize::from(count)), input)
            .map(|(rest, claims)| (rest, Content::Hardware(claims.as_chunks().0))),
        // Message, archive, emulation and custom notes, and the signature of a file joined on.
        0x31 => sized(1, le_u8, input).map(no_data),
        0x32 => sized(0, le_u16, input).map(no_data),
        0x34 => fixed(8, input).map(no_data),
        0x35 => sized(16, le_u32, input).map(no_data),
        0x5A => fixed(9, input).map(no_data),
        0x40 => sized(1, le_u24, input).map(unreadable),
        // Every later kind of block starts with its length.
        _ => sized(0, le_u32, input).map(unreadable),
    }
}

fn fixed(size: usize, input: &[u8]) -> Parsed<'_, &[u8]> {
    sized(0, success(size), input)
}

/// Passes over `skip` bytes of fields, then takes as many bytes as `length` says.
fn sized<'a>(
    skip: usize,
    length: impl Parser<&'a [u8], Output: ToUsize, Error = ()>,
    input: &'a [u8],
) -> Parsed<'a, &'a [u8]> {
    preceded(take(skip), length_data(length)).parse(input)
}

/// Like [`sized`], but takes what there is, and gives the length too.
fn salvaged<'a>(
    skip: usize,
    length: impl Parser<&'a [u8], Output: ToUsize, Error = ()>,
    input: &'a [u8],
) -> Parsed<'a, (&'a [u8], usize)> {
    let (input, length) = preceded(take(skip), length.map(|length| length.to_usize())).parse(input)?;
    take(length.min(input.len())).map(|bytes| (bytes, length)).parse(input)
}

pub fn describe(id: u8) -> String {
    let name = match id {
        STANDARD => "standard speed data",
        TURBO => "turbo speed data",
        TONE | PULSES => "pulses",
        PURE_DATA => "pure data",
        DIRECT => "direct recording",
        0x16 | 0x17 => "Commodore 64 data",
        CSW => "CSW recording",
        GENERALIZED => "generalized data",
        0x20..=0x28 | 0x2A | 0x2B => "tape control",
        0x30..=0x35 | 0x5A => "note",
        0x40 => "snapshot",
        0x4B => "Kansas City data",
        _ => "unknown kind",
    };
    format!("a TZX block of type 0x{id:02X} ({name})")
}
