//! Reading a .tzx file: playing its blocks in order, through loops, jumps and calls.

use super::parse::{self, Content, Entry, PREAMBLE_SIZE};
use super::{generalized, hardware, timings};
use crate::limits::{MAX_BLOCKS, MAX_SIZE};
use crate::tape::builder::TapeBuilder;
use crate::tape::sound::splice::{Holds, Piece, Splicer};

/// Counts notes, tones and pauses too, and a repeated block each time that it plays.
const MAX_ENTRIES: usize = 16 * MAX_BLOCKS;

pub fn read(file: &[u8], builder: &mut TapeBuilder) {
    if file.len() < PREAMBLE_SIZE {
        return builder.break_off(file.len(), "the file ends within the TZX signature");
    }
    builder.tzx = Some(file.into());
    let entries: Vec<Entry> = parse::entries(file, PREAMBLE_SIZE).take(MAX_ENTRIES + 1).collect();
    let mut splicer = Splicer::default();
    play(&entries, &mut splicer, builder);
    splicer.flush(builder);
    builder.computer = hardware::read(&entries, builder.is_zx81);
}

fn play(entries: &[Entry], splicer: &mut Splicer, builder: &mut TapeBuilder) {
    let mut player = Player { has_played: vec![false; entries.len()], repeat: None, call: None };
    let (mut at, mut count, mut size) = (0, 0, 0);
    while let Some(entry) = entries.get(at).filter(|_| !builder.is_full) {
        count += 1;
        size += entry.size;
        if count > MAX_ENTRIES || size > MAX_SIZE {
            let cause = format!("the tape plays past the limit of {} MiB or {MAX_ENTRIES} TZX blocks", MAX_SIZE >> 20);
            splicer.flush(builder);
            return builder.break_off(entry.offset, cause);
        }
        if let Err(cause) = take_signal(entry, splicer, builder) {
            splicer.flush(builder);
            builder.break_off(entry.offset, cause);
        }
        at = player.next(at, &entry.content).unwrap_or_else(|| {
            splicer.flush(builder);
            builder.complain_at(entry.offset, "a TZX jump or call leads nowhere");
            at + 1
        });
    }
}

/// Fails with what is wrong with the entry.
fn take_signal(entry: &Entry, splicer: &mut Splicer, builder: &mut TapeBuilder) -> Result<(), String> {
    let offset = entry.offset;
    match entry.content {
        Content::Data { fields, bytes, length } => {
            let (signal, is_plain) = timings::of_data(fields, bytes);
            let holds = Holds::Data { bytes: bytes.to_vec(), length, is_zx81: false, is_plain };
            splicer.push(Piece { offset, signal, holds }, builder);
            Ok(())
        }
        Content::Sound(id, fields) => timings::add_sound(id, fields, offset, splicer, builder),
        Content::Generalized(body) => generalized::read(body, offset, splicer, builder),
        Content::Unreadable(id) => Err(format!("{} cannot be read", parse::describe(id))),
        Content::CutShort(id) => Err(format!("the file ends within {}", parse::describe(id))),
        _ => Ok(()),
    }
}

/// The format allows neither loops nor calls to nest.
struct Player<'a> {
    has_played: Vec<bool>,
    /// The loop's first entry, and the passes left.
    repeat: Option<(usize, u16)>,
    /// The calling entry, and the targets left.
    call: Option<(usize, &'a [[u8; 2]])>,
}

impl<'a> Player<'a> {
    /// The entry to play after this one, or `None` if it names one that does not exist.
    fn next(&mut self, at: usize, content: &Content<'a>) -> Option<usize> {
        self.has_played[at] = true;
        match (content, self.repeat, self.call) {
            (&Content::LoopStart(passes), ..) => self.repeat = Some((at + 1, passes)),
            (Content::LoopEnd, Some((start, passes @ 2..)), _) => {
                self.repeat = Some((start, passes - 1));
                return Some(start);
            }
            (Content::LoopEnd, ..) => self.repeat = None,
            (&Content::Jump(distance), ..) => {
                let target = self.target(at, distance)?;
                // A jump back to what has played makes an endless tape, of which once is enough.
                let is_endless = target < at && self.has_played[target] && self.call.is_none();
                return Some(if is_endless { self.has_played.len() } else { target });
            }
            (&Content::Call(targets), ..) => return self.call_next(at, targets),
            (Content::Return, _, Some((caller, targets))) => return self.call_next(caller, targets),
            _ => {}
        }
        Some(at + 1)
    }

    fn call_next(&mut self, caller: usize, targets: &'a [[u8; 2]]) -> Option<usize> {
        self.call = None;
        let Some((&first, rest)) = targets.split_first() else { return Some(caller + 1) };
        let target = self.target(caller, i16::from_le_bytes(first))?;
        self.call = Some((caller, rest));
        Some(target)
    }

    fn target(&self, from: usize, distance: i16) -> Option<usize> {
        from.checked_add_signed(distance.into()).filter(|&target| target != from && target <= self.has_played.len())
    }
}
