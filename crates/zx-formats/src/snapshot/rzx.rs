//! The .rzx format: a header, and then blocks. Some hold snapshots, and others the input of the frames that follow.

use std::borrow::Cow;
use std::io::Read;

use flate2::bufread::ZlibDecoder;
use zx_board::{Board, InputRecording, RecordedFrame, RecordedState};

use super::bytes::{Reader, word};
use crate::limits::{MAX_RZX_BLOCKS, MAX_RZX_FRAMES, MAX_RZX_SNAPSHOTS, MAX_RZX_UNPACKED, MAX_SNAPSHOT_SIZE};
use crate::problem::Problem;

pub const SIGNATURE: &[u8] = b"RZX!";
/// A block's kind and its length, which counts these bytes too.
const BLOCK_HEAD: usize = 5;

// The kinds of block. Any other, such as a signature, is passed over.
const CREATOR: u8 = 0x10;
const SNAPSHOT: u8 = 0x30;
const INPUT: u8 = 0x80;

// A block's flags.
const IS_EXTERNAL: u8 = 1;
const IS_ENCRYPTED: u8 = 1;
const IS_PACKED: u8 = 2;

/// In the place of a count of INs, it repeats the values of the frame before.
const REPEAT: u16 = 0xFFFF;
/// The first version of Fuse whose Z80 has the parity bug.
const FUSE_1_2: u16 = 0x0102;

/// How the snapshots are come by.
pub struct Snapshots<'a> {
    /// Reads one that has this name, or only this extension, and these bytes.
    pub read: fn(&str, &[u8]) -> Result<Board, Problem>,
    /// The bytes of a file beside the recording, or why there are none.
    pub beside: &'a dyn Fn(&str) -> Result<Vec<u8>, String>,
    /// The recording's own name, without its extension.
    pub stem: &'a str,
}

struct Builder<'a> {
    snapshots: Snapshots<'a>,
    recording: InputRecording,
    first: Option<Board>,
    /// The latest snapshot, until a frame goes on from it. One at the very end is only a place to record more from.
    pending: Option<Board>,
    snapshot_count: usize,
    /// How many more bytes may be unpacked.
    room: usize,
}

fn long(bytes: &[u8], at: usize) -> usize {
    usize::from(word(bytes, at)) | usize::from(word(bytes, at + 2)) << 16
}

fn text(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default());
    text.trim().replace(char::is_control, "\u{fffd}")
}

/// Gives the state from which the recording begins, and the rest.
pub fn read(file: &[u8], snapshots: Snapshots) -> Result<(Board, InputRecording), Problem> {
    if !file.starts_with(SIGNATURE) {
        return Err(Problem::at(0, "an .rzx begins with RZX!, and this does not"));
    }
    let mut reader = Reader::new(file);
    let &[.., major, minor, _, _, _, _] = reader.take::<10>("the header")?;
    if major != 0 {
        return Err(Problem::at(4, format!("it is of version {major}.{minor}, and zxrun knows those up to 0.13")));
    }
    let recording = InputRecording::default();
    let mut builder =
        Builder { snapshots, recording, first: None, pending: None, snapshot_count: 0, room: MAX_RZX_UNPACKED };
    let mut index = 0;
    while !reader.rest.is_empty() {
        let offset = reader.offset;
        if index == MAX_RZX_BLOCKS {
            return Err(Problem::at(offset, format!("it passes the limit of {MAX_RZX_BLOCKS} blocks")));
        }
        builder.add_block(&mut reader).map_err(|problem| problem.within_block(index, offset))?;
        index += 1;
    }
    let first = builder.first.ok_or_else(|| Problem::at(file.len(), "the file ends with no frame recorded"))?;
    Ok((first, builder.recording))
}

impl Builder<'_> {
    fn add_block(&mut self, reader: &mut Reader) -> Result<(), Problem> {
        let head = reader.take::<BLOCK_HEAD>("its header")?;
        let length = long(head, 1).checked_sub(BLOCK_HEAD);
        let length = length.ok_or_else(|| Problem::new("its length is less than that of its header"))?;
        let mut block = reader.part(length, "it")?;
        match head[0] {
            CREATOR => {
                let creator = block.take::<24>("the emulator's name")?;
                self.recording.creator = text(&creator[..20]);
                self.recording.has_parity_bug = self.recording.creator == "Fuse" && word(creator, 20) >= FUSE_1_2;
                Ok(())
            }
            SNAPSHOT => self.add_snapshot(block),
            INPUT => self.add_input(block),
            _ => Ok(()),
        }
    }

    fn spend(&mut self, size: usize) -> Result<(), Problem> {
        let too_much = || Problem::new(format!("it unpacks to more than the limit of {} MiB", MAX_RZX_UNPACKED >> 20));
        self.room = self.room.checked_sub(size).ok_or_else(too_much)?;
        Ok(())
    }

    /// The rest of a block. If that is packed, it is cut off a byte after `most`.
    fn contents<'a>(&mut self, block: Reader<'a>, flags: u8, most: usize) -> Result<Cow<'a, [u8]>, Problem> {
        if flags & IS_PACKED == 0 {
            return Ok(block.rest.into());
        }
        let mut bytes = Vec::new();
        if ZlibDecoder::new(block.rest).take(most as u64 + 1).read_to_end(&mut bytes).is_err() {
            let cause = format!("its packed data is damaged, and unpacks to only {} bytes", bytes.len());
            return Err(Problem::at(block.offset, cause));
        }
        self.spend(bytes.len())?;
        Ok(bytes.into())
    }

    fn add_snapshot(&mut self, mut block: Reader) -> Result<(), Problem> {
        self.snapshot_count += 1;
        if self.snapshot_count > MAX_RZX_SNAPSHOTS {
            return Err(Problem::new(format!("it passes the limit of {MAX_RZX_SNAPSHOTS} snapshots")));
        }
        let head = block.take::<12>("the snapshot's header")?;
        let board = if head[0] & IS_EXTERNAL == 0 {
            let bytes = self.contents(block, head[0], MAX_SNAPSHOT_SIZE)?;
            (self.snapshots.read)(&format!("snapshot.{}", text(&head[4..8])), &bytes)?
        } else {
            block.take::<4>("the snapshot's checksum")?;
            // The path is one on the recorder's own computer.
            let path = text(block.rest);
            let name = path.rsplit(['/', '\\', ':']).next().unwrap_or_default();
            let name = &name[..name.floor_char_boundary(255)];
            let bytes = (self.snapshots.beside)(name).map_err(|cause| {
                Problem::new(format!("its snapshot \"{name}\" must be beside it, and cannot be read: {cause}"))
            })?;
            self.spend(bytes.len())?;
            (self.snapshots.read)(name, &bytes)?
        };
        let hardware = board.computer().hardware;
        match self.first.as_ref().map(|first| first.computer().hardware) {
            Some(first) if first != hardware => {
                Err(Problem::new(format!("it changes from the {first} to the {hardware}, which zxrun cannot follow")))
            }
            _ => {
                self.pending = Some(board);
                Ok(())
            }
        }
    }

    /// For a recording that has no word of a snapshot.
    fn namesake(&self) -> Result<Board, Problem> {
        for extension in ["szx", "z80", "sna"] {
            let name = format!("{}.{extension}", self.snapshots.stem);
            if let Ok(bytes) = (self.snapshots.beside)(&name) {
                return (self.snapshots.read)(&name, &bytes);
            }
        }
        Err(Problem::new("no snapshot comes before its input, and no .szx, .z80 or .sna of the same name is beside it"))
    }

    fn add_input(&mut self, mut block: Reader) -> Result<(), Problem> {
        let head = block.take::<13>("the input's header")?;
        let count = long(head, 0);
        let flags = head[9];
        if flags & IS_ENCRYPTED != 0 {
            return Err(Problem::new("its input is encrypted, and only the holder of the key can play it"));
        }
        if count > MAX_RZX_FRAMES - self.recording.frames.len() {
            return Err(Problem::new(format!("it passes the limit of {} million frames", MAX_RZX_FRAMES / 1_000_000)));
        }
        if count == 0 {
            return Ok(());
        }
        self.begin_frames(long(head, 5) as u64)?;
        let bytes = self.contents(block, flags, self.room)?;
        let mut rest = &bytes[..];
        for index in 1..=count {
            self.add_frame(&mut rest)
                .ok_or_else(|| Problem::new(format!("its input ends in frame {index} of {count}")))?;
        }
        Ok(())
    }

    /// `time` is the T-states at which they begin.
    fn begin_frames(&mut self, time: u64) -> Result<(), Problem> {
        let pending = self.pending.take();
        if self.first.is_none() {
            let mut board = pending.map_or_else(|| self.namesake(), Ok)?;
            board.clock = time % board.spec().frame();
            self.first = Some(board);
        } else if let Some(board) = pending {
            let is_before_interrupt = time >= board.spec().frame();
            let frame = self.recording.frames.len();
            self.recording.states.push(RecordedState { frame, board, is_before_interrupt });
        }
        Ok(())
    }

    fn add_frame(&mut self, bytes: &mut &[u8]) -> Option<()> {
        let InputRecording { frames, values, .. } = &mut self.recording;
        let head = bytes.split_off(..4)?;
        let mut frame = RecordedFrame { fetches: word(head, 0), inputs: 0, first_value: values.len() as u32 };
        match word(head, 2) {
            REPEAT => frame = RecordedFrame { fetches: frame.fetches, ..frames.last().copied().unwrap_or(frame) },
            inputs => {
                frame.inputs = inputs;
                values.extend(bytes.split_off(..inputs.into())?);
            }
        }
        frames.push(frame);
        Some(())
    }
}
