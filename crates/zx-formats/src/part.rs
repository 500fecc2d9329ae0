//! One part of a program, and how a tape's tracks fall into parts.

use std::sync::Arc;

use zx_board::Board;
use zx_model::Family;

use crate::basic::Basic;
use crate::block::{Block, Header, Kind};
use crate::flaw::Provenance;
use crate::placed::Placed;
use crate::track::Track;
use crate::{image, names};

pub const SCREEN_SIZE: usize = 6912;
pub const SCREEN_ADDRESS: u16 = 16384;

#[derive(Clone)]
pub struct Part {
    pub content: Content,
    /// The part as it is on tape, with the silence and noise after it. The first part also has whatever sounds before
    /// it. A part that has never been on a tape has no tracks.
    pub(crate) tracks: Vec<Track>,
}

#[derive(Clone)]
pub enum Content {
    Basic(Basic),
    Code(Header),
    Screen(Header),
    Array(Header),
    /// What a project has in memory at its start. It takes a loader to put that on tape.
    Placed(Placed),
    /// Data that has no header, or a header that has no data.
    Block,
    /// Sound in which no block was found. A program's own loader may read it.
    Signal,
    /// A computer at some moment, with nothing in its ROM.
    State(Arc<Board>),
    /// A TS2068 that has a cartridge in it, and is about to be switched on.
    Cartridge(Arc<Board>),
}

impl From<Content> for Part {
    fn from(content: Content) -> Part {
        Part { content, tracks: Vec::new() }
    }
}

impl Part {
    pub fn basic(&self) -> Option<&Basic> {
        if let Content::Basic(basic) = &self.content { Some(basic) } else { None }
    }

    /// A Spectrum's file has two: its header and its data.
    pub fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        self.tracks.iter().filter_map(Track::block)
    }

    /// As much as there is of the bytes that a Spectrum's header promises.
    pub fn data(&self) -> Option<&[u8]> {
        let mut blocks = self.blocks();
        let header = blocks.next()?.header()?;
        blocks.next()?.promised(header.length)
    }

    /// How each of its blocks came out of a recording, if it did.
    pub fn provenances(&self) -> impl Iterator<Item = &Provenance> {
        self.tracks.iter().filter_map(|track| track.provenance.as_deref())
    }

    /// Whether it has sound that is more than noise, and in no block.
    pub fn has_unread_signal(&self) -> bool {
        self.tracks.iter().any(Track::is_unread)
    }

    /// The kind and the name by which LOAD would find it.
    pub fn label(&self, family: Family) -> Option<(Kind, String)> {
        let block = self.blocks().next()?;
        if family.is_zx81() {
            return Some((Kind::Program, names::to_text(family, block.name)));
        }
        block.header().map(|header| (header.kind, names::to_text(family, &header.name)))
    }

    /// A phrase that names it, such as `the screen "title"`.
    pub fn describe(&self, family: Family) -> String {
        let name = self.label(family).map(|(_, name)| name).unwrap_or_default();
        match &self.content {
            Content::Basic(basic) => format!("the program \"{}\"", basic.name),
            Content::Code(header) => format!("the code \"{name}\" at {}", header.parameter1),
            Content::Screen(_) => format!("the screen \"{name}\""),
            Content::Array(_) => format!("the array \"{name}\""),
            Content::Block => format!("a block of {} bytes", self.blocks().map(|it| it.data().len()).sum::<usize>()),
            Content::Placed(placed) => placed.describe(),
            Content::Signal => UNREAD_SIGNAL.to_owned(),
            Content::State(_) => "the state of the computer".to_owned(),
            Content::Cartridge(_) => "the cartridge".to_owned(),
        }
    }

    /// Takes a block as this part's data, if the part is a header that still waits for that.
    fn take_data(&mut self, block: Block) -> bool {
        let mut own = self.blocks();
        let (Some(header), None) = (own.next().and_then(Block::header), own.next()) else { return false };
        drop(own);
        let Some(data) = block.promised(header.length) else { return false };
        let is_screen = data.len() == SCREEN_SIZE || (data.len() > SCREEN_SIZE && header.parameter1 == SCREEN_ADDRESS);
        self.content = match header.kind {
            Kind::Program => {
                Content::Basic(Basic::of_file(names::to_text(Family::Spectrum, &header.name), header, data))
            }
            Kind::Numbers | Kind::Characters => Content::Array(header),
            Kind::Code if is_screen => Content::Screen(header),
            Kind::Code => Content::Code(header),
        };
        true
    }
}

pub const UNREAD_SIGNAL: &str = "a signal that zxrun cannot read";

/// Groups a tape's tracks into parts.
pub fn parts_of(tracks: Vec<Track>, is_zx81: bool) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::new();
    // What has sounded since the last block. It may yet prove to lie between a header and its data.
    let mut between = Vec::new();
    for track in tracks {
        let Some(block) = track.block() else {
            between.push(track);
            continue;
        };
        let is_data = !is_zx81 && parts.last_mut().is_some_and(|last| last.take_data(block));
        if !is_data {
            if !parts.is_empty() {
                add_sound(&mut parts, std::mem::take(&mut between));
            }
            parts.push(if is_zx81 { Content::Basic(image::basic(block)) } else { Content::Block }.into());
        }
        between.push(track);
        let last = parts.len() - 1;
        parts[last].tracks.append(&mut between);
    }
    add_sound(&mut parts, between);
    parts
}

/// Silence and noise go with the part before them, and anything more is a part of its own.
fn add_sound(parts: &mut Vec<Part>, tracks: Vec<Track>) {
    for track in tracks {
        match parts.last_mut() {
            Some(last) if !track.is_unread() => last.tracks.push(track),
            _ => parts.push(Part { content: Content::Signal, tracks: vec![track] }),
        }
    }
}
