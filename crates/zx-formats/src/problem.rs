//! What is wrong with a file, and where.

use std::fmt;
use std::ops::Range;

use crate::flaw::{Flaw, Moment};
use crate::limits::MAX_SIZE;

/// Something wrong with a file, or the reason why one cannot be written. Its text gives the block (counted from 1) and
/// the offset, if the fault has them, and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    place: Place,
    /// Where the place is in a recording.
    moment: Option<Moment>,
    is_flaw: bool,
    cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    WholeFile,
    At { offset: usize },
    In { number: usize, offset: usize },
    After { count: usize, offset: usize },
    Unread { count: usize, offset: usize },
}

impl Problem {
    pub(crate) fn new(cause: impl Into<String>) -> Problem {
        Problem { place: Place::WholeFile, moment: None, is_flaw: false, cause: cause.into() }
    }

    pub(crate) fn at(offset: usize, cause: impl Into<String>) -> Problem {
        Problem { place: Place::At { offset }, moment: None, is_flaw: false, cause: cause.into() }
    }

    pub(crate) fn in_block(index: usize, offset: usize, cause: impl Into<String>) -> Problem {
        Problem { place: Place::In { number: index + 1, offset }, moment: None, is_flaw: false, cause: cause.into() }
    }

    /// For a part of the file that gives no block, and so has no number of its own.
    pub(crate) fn after_blocks(count: usize, offset: usize, cause: impl Into<String>) -> Problem {
        Problem { place: Place::After { count, offset }, moment: None, is_flaw: false, cause: cause.into() }
    }

    /// The same for a block that is there, and cannot be read.
    pub(crate) fn unread(count: usize, offset: usize, cause: impl Into<String>) -> Problem {
        Problem { place: Place::Unread { count, offset }, moment: None, is_flaw: false, cause: cause.into() }
    }

    /// Says that it is in a block, and at the block's own offset unless it has a place.
    pub(crate) fn within_block(self, index: usize, offset: usize) -> Problem {
        Problem::in_block(index, if let Place::At { offset } = self.place { offset } else { offset }, self.cause)
    }

    pub(crate) fn of_flaw(index: usize, offset: usize, flaw: &Flaw) -> Problem {
        Problem { moment: Some(flaw.start.clone()), is_flaw: true, ..Problem::in_block(index, offset, &flaw.words) }
    }

    /// Whether it tells of one of its block's [`Flaw`]s.
    pub fn is_flaw(&self) -> bool {
        self.is_flaw
    }

    /// Gives it the time of its offset, unless it has a time.
    pub(crate) fn stamp(&mut self, moment_of: impl Fn(usize) -> Option<Moment>) {
        if let Place::In { offset, .. } | Place::After { offset, .. } | Place::Unread { offset, .. } = self.place {
            self.moment = self.moment.take().or_else(|| moment_of(offset));
        }
    }

    /// Whether it is the damage of one of these blocks, or the loss of one between them or next to them.
    pub fn is_loss_among(&self, blocks: Range<usize>) -> bool {
        match self.place {
            Place::In { number, .. } => blocks.contains(&(number - 1)),
            Place::Unread { count, .. } => {
                (count == 0 || count > blocks.start) && (blocks.start..=blocks.end).contains(&count)
            }
            Place::WholeFile | Place::At { .. } | Place::After { .. } => false,
        }
    }

    pub(crate) fn add_on(offset: usize, name: &str) -> Problem {
        Problem::at(offset, format!("the snapshot is using {name}, which zxrun does not emulate"))
    }

    pub(crate) fn foreign(offset: usize, computer: &str) -> Problem {
        Problem::at(offset, format!("the snapshot is of {computer}, which zxrun does not emulate"))
    }

    pub(crate) fn unwritable(extension: &str) -> Problem {
        Problem::new(format!("this program cannot be written as a .{extension}"))
    }

    pub(crate) fn too_large(subject: &str) -> Problem {
        Problem::new(format!("{subject} larger than the limit of {} MiB", MAX_SIZE >> 20))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.place {
            Place::WholeFile => {}
            Place::At { offset } => write!(f, "offset {offset}: ")?,
            Place::In { number, offset } => write!(f, "block {number}, offset {offset}: ")?,
            Place::After { count, offset } | Place::Unread { count, offset } => match count {
                0 => write!(f, "before block 1, offset {offset}: ")?,
                _ => write!(f, "after block {count}, offset {offset}: ")?,
            },
        }
        f.write_str(&self.cause)?;
        self.moment.as_ref().map_or(Ok(()), |moment| write!(f, ", at {moment}"))
    }
}

impl std::error::Error for Problem {}
