//! A whole program: a computer, and parts in order.

use std::ops::Range;
use std::sync::Arc;

use zx_board::signal::Recording;
use zx_board::{Board, InputRecording};
use zx_listing::Listing;
use zx_model::{Computer, Family};

use crate::basic::Basic;
use crate::block::{Block, DATA_FLAG, Header, Kind, UNUSED_PARAMETER, framed, padded, parity};
use crate::image;
use crate::part::{Content, Part, SCREEN_SIZE, parts_of};
use crate::placed::Placed;
use crate::problem::Problem;
use crate::track::{Track, room_for};

/// What every reader gives, and every writer takes. A tape with several games on it is one of these too.
#[derive(Clone)]
pub struct Program {
    /// The BASIC that it is in, or seems to be in.
    pub family: Family,
    /// The computer that it declares.
    pub computer: Option<Computer>,
    /// What was wrong with the tape that it was read from.
    pub problems: Vec<Problem>,
    /// What was played from its state on, if it came from an .rzx.
    pub input: Option<Arc<InputRecording>>,
    pub(crate) parts: Vec<Part>,
    pub(crate) original: Option<Original>,
}

/// A sound .tzx that a program came from. While the parts are as they were read, it is written again as it was.
#[derive(Clone)]
pub(crate) struct Original {
    pub file: Arc<[u8]>,
    /// Where its first block starts. The notes before that go with any excerpt.
    pub first_block: usize,
    /// The stretch that holds the parts, if they are only some of the file's.
    pub excerpt: Option<Range<usize>>,
}

fn length(bytes: &[u8]) -> u16 {
    u16::try_from(bytes.len()).unwrap_or(u16::MAX)
}

impl Program {
    fn of_parts(family: Family, computer: Option<Computer>, parts: Vec<Part>) -> Program {
        Program { family, computer, problems: Vec::new(), input: None, parts, original: None }
    }

    pub fn of_basic(family: Family, computer: Option<Computer>, basic: Basic) -> Program {
        Program::of_parts(family, computer, vec![Content::Basic(basic).into()])
    }

    pub fn of_listing(listing: Listing) -> Program {
        let basic = Basic::of_listing(&listing);
        Program::of_basic(listing.family, listing.computer(), Basic { listing: Some(listing.into()), ..basic })
    }

    /// A project's BASIC, and what is to be in memory with it.
    pub fn with_placed(mut self, placed: Vec<Placed>) -> Program {
        self.parts.extend(placed.into_iter().map(|placed| Part::from(Content::Placed(placed))));
        self
    }

    pub fn without_computer(&self) -> Program {
        Program { computer: None, ..self.clone() }
    }

    pub fn of_cartridge(board: Board) -> Program {
        Program::of_board(board, Content::Cartridge)
    }

    pub fn of_state(board: Board) -> Program {
        Program::of_board(board, Content::State)
    }

    fn of_board(board: Board, content: fn(Arc<Board>) -> Content) -> Program {
        let computer = board.computer().declarable();
        Program::of_parts(computer.family(), Some(computer), vec![content(board.into()).into()])
    }

    pub(crate) fn of_tracks(is_zx81: bool, tracks: Vec<Track>) -> Program {
        let parts = parts_of(tracks, is_zx81);
        let mut basics = parts.iter().filter_map(Part::basic);
        let family = if is_zx81 {
            Family::Zx81
        } else if basics.any(|basic| zx_listing::uses_timex_keywords(&basic.lines)) {
            Family::Ts2068
        } else {
            Family::Spectrum
        };
        Program::of_parts(family, None, parts)
    }

    /// What a machine's SAVE has recorded.
    pub fn of_recordings(family: Family, recordings: Vec<Arc<Recording>>) -> Program {
        let tracks = recordings.into_iter().map(|recording| Track {
            offset: 0,
            is_plain: recording.bytes.is_some(),
            recording,
            provenance: None,
        });
        Program::of_tracks(family.is_zx81(), tracks.collect())
    }

    /// A Spectrum's tape of a header and its data.
    pub fn of_file(header: Header, data: &[u8]) -> Program {
        let blocks = [header.to_bytes(), framed(DATA_FLAG, data)];
        Program::of_tracks(false, blocks.iter().map(|bytes| Track::saved(Block::unnamed(0, bytes), false)).collect())
    }

    fn of_named(kind: Kind, name: &[u8], parameter1: u16, parameter2: u16, data: &[u8]) -> Program {
        Program::of_file(Header { kind, name: padded(name), length: length(data), parameter1, parameter2 }, data)
    }

    /// A Spectrum's tape of lines and variables. The name is cut or padded to ten bytes.
    pub fn of_lines(name: &[u8], lines: &[u8], variables: &[u8], auto_start: Option<u16>) -> Program {
        let data = [lines, variables].concat();
        Program::of_named(Kind::Program, name, auto_start.unwrap_or(UNUSED_PARAMETER), length(lines), &data)
    }

    /// A Spectrum's tape of bytes for an address.
    pub fn of_code(name: &[u8], address: u16, code: &[u8]) -> Program {
        Program::of_named(Kind::Code, name, address, UNUSED_PARAMETER, code)
    }

    /// A ZX81's tape of one image. The name is in ZX81 codes.
    pub fn of_image(name: &[u8], image: &[u8]) -> Program {
        let name = image::recorded_name(name.iter().copied());
        Program::of_tracks(true, vec![Track::saved(Block { offset: 0, name: &name, bytes: image }, true)])
    }

    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// Each part that is BASIC, after its index.
    pub fn basics(&self) -> impl Iterator<Item = (usize, &Basic)> {
        self.parts.iter().enumerate().filter_map(|(index, part)| Some((index, part.basic()?)))
    }

    /// The first part that is BASIC.
    pub fn basic(&self) -> Option<&Basic> {
        self.parts.iter().find_map(Part::basic)
    }

    /// A change to a part that is on tape shows only in its listing, until [`Program::replace`] records it anew.
    pub fn basic_mut(&mut self) -> Option<&mut Basic> {
        let mut contents = self.parts.iter_mut().map(|part| &mut part.content);
        contents.find_map(|content| if let Content::Basic(basic) = content { Some(basic) } else { None })
    }

    pub fn placed(&self) -> impl Iterator<Item = &Placed> + Clone {
        self.parts
            .iter()
            .filter_map(|part| if let Content::Placed(placed) = &part.content { Some(placed) } else { None })
    }

    /// The text that it was read from, if it was.
    pub fn listing(&self) -> Option<&Listing> {
        self.basic()?.listing.as_deref()
    }

    /// The computer that a snapshot holds.
    pub fn state(&self) -> Option<&Board> {
        self.parts.iter().find_map(|part| if let Content::State(board) = &part.content { Some(&**board) } else { None })
    }

    /// The computer that a snapshot holds, or that a cartridge is in.
    pub fn board(&self) -> Option<&Board> {
        match &self.parts.last()?.content {
            Content::State(board) | Content::Cartridge(board) => Some(board),
            _ => None,
        }
    }

    /// The first screen on a tape that holds no BASIC.
    pub fn picture(&self) -> Option<&[u8; SCREEN_SIZE]> {
        if self.basic().is_some() {
            return None;
        }
        let screens = self.parts.iter().filter(|part| matches!(part.content, Content::Screen(_)));
        let headerless = self.blocks().map(Block::data).filter(|data| data.len() == SCREEN_SIZE);
        screens.filter_map(Part::data).chain(headerless).find_map(<[u8]>::first_chunk)
    }

    /// Whether all its parts are on tape.
    pub fn is_tape(&self) -> bool {
        self.parts.iter().all(|part| !part.tracks.is_empty())
    }

    pub(crate) fn tracks(&self) -> impl Iterator<Item = &Track> {
        self.parts.iter().flat_map(|part| &part.tracks)
    }

    /// A tape's blocks in the order that they play, damaged ones included.
    pub fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        self.tracks().filter_map(Track::block)
    }

    /// All of a tape's signal, for a deck to play.
    pub fn recordings(&self) -> impl Iterator<Item = Arc<Recording>> {
        self.tracks().map(|track| track.recording.clone())
    }

    /// How many of the [`Program::recordings`] come before a part.
    pub fn recordings_before(&self, part: usize) -> usize {
        self.parts.iter().take(part).map(|part| part.tracks.len()).sum()
    }

    /// A tape's bytes, and one more for each pulse that is kept by itself.
    pub fn size(&self) -> usize {
        let bytes: usize = self.blocks().map(|block| block.bytes.len()).sum();
        bytes + self.tracks().map(|track| room_for(&track.recording.signal)).sum::<usize>()
    }

    /// Whether it has a signal that only a program's own loader can read.
    pub fn needs_own_loader(&self) -> bool {
        self.tracks().any(|track| !track.is_plain && !track.is_noise())
    }

    /// Whether `LOAD ""`, with the tape wound to a part, passes something damaged before it finds a program.
    pub fn has_damage_before_program(&self, first: usize) -> bool {
        let is_program = |block: Block| {
            let has_header = block.checksum_is_right() && block.header().is_some_and(|it| it.kind == Kind::Program);
            self.family.is_zx81() || has_header
        };
        let blocks_before = |part: usize| self.parts.iter().take(part).flat_map(Part::blocks).count();
        let passed = self.parts.iter().skip(first).take_while(|part| !part.blocks().any(is_program)).count();
        let has_data = self.parts.get(first + passed).is_some_and(|part| part.basic().is_some());
        let blocks = blocks_before(first)..blocks_before(first + passed) + usize::from(!has_data);
        self.problems.iter().any(|problem| problem.is_loss_among(blocks.clone()))
    }

    /// A part, and those that follow it up to the next BASIC.
    pub fn parts_with(&self, first: usize) -> Range<usize> {
        first..self.basics().map(|(index, _)| index).find(|&index| index > first).unwrap_or(self.parts.len())
    }

    /// Some of its parts, for the same computer.
    pub fn excerpt(&self, parts: Range<usize>) -> Program {
        if parts.len() == self.parts.len() {
            return self.clone();
        }
        let offset_of = |part: usize| Some(self.parts.iter().skip(part).flat_map(Part::blocks).next()?.offset);
        let original = self.original.as_ref().and_then(|original| {
            let end = original.excerpt.as_ref().map_or(original.file.len(), |stretch| stretch.end);
            let stretch = offset_of(parts.start)?..offset_of(parts.end).unwrap_or(end);
            Some(Original { excerpt: Some(stretch), ..original.clone() })
        });
        let parts = self.parts.get(parts).unwrap_or_default().to_vec();
        Program { original, ..Program::of_parts(self.family, self.computer, parts) }
    }

    /// Puts the parts of another program in the place of some of its own.
    pub fn replace(&mut self, parts: Range<usize>, other: Program) {
        self.parts.splice(parts, other.parts);
        self.original = None;
    }

    pub fn append(&mut self, other: Program) {
        self.replace(self.parts.len()..self.parts.len(), other);
    }

    /// Gives a name to show for each BASIC that has none. Nothing on tape changes.
    pub fn name_the_nameless(&mut self, name: &str) {
        for part in &mut self.parts {
            if let Content::Basic(basic) = &mut part.content
                && basic.name.is_empty()
            {
                basic.name = name.to_owned();
            }
        }
    }

    /// Takes the marks off the blocks that were recovered with guesses in them, so that they load.
    pub fn accept_guesses(&mut self) {
        let is_zx81 = self.family.is_zx81();
        let has_guesses = |track: &&mut Track| track.provenance.as_ref().is_some_and(|own| !own.flaws.is_empty());
        for track in self.parts.iter_mut().flat_map(|part| &mut part.tracks).filter(has_guesses) {
            let Some(block) = track.block() else { continue };
            let mut bytes = block.bytes.to_vec();
            if is_zx81 {
                image::mark_as_guessed(&mut bytes, false);
            } else if let Some((checksum, rest)) = bytes.split_last_mut() {
                *checksum = parity(rest);
            }
            *track = Track::saved(Block { bytes: &bytes, ..block }, is_zx81);
        }
    }

    /// Gives a part on tape another name. A ZX81's empty name matches any.
    pub fn rename(&mut self, part: usize, name: &[u8]) {
        let Some(part) = self.parts.get_mut(part) else { return };
        let Some(track) = part.tracks.iter_mut().find(|track| track.block().is_some()) else { return };
        let Some(old) = track.block() else { return };
        if self.family.is_zx81() {
            let name = image::recorded_name(name.iter().copied());
            *track = Track::saved(Block { name: &name, ..old }, true);
        } else if let Some(bytes) = old.renamed(name) {
            *track = Track::saved(Block { bytes: &bytes, ..old }, false);
        }
        self.original = None;
    }
}
