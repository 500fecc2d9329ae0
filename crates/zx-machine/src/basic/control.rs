//! The state of a run that the ROM keeps in its processor and on its machine stack.

use zx_syntax::{Kind, Word};

use super::play::tune::Tune;
use super::spool::Spool;
use crate::basic::code::cache::{Pc, StatementId};
use crate::need::Lack;
use crate::report::Error;
use crate::stop::Stop;

#[derive(Clone, Default)]
pub struct Control {
    pub registers: Registers,
    pub phase: Phase,
    pub wait: Option<Wait>,
    pub calls: Vec<Call>,
    pub spool: Spool,
    /// The next line that LIST will show.
    pub listing: u16,
    /// The program may have moved under the running statement, so CH ADD tells where that ends.
    pub pinned: bool,
    /// How many bytes of the statement come after CH ADD.
    pub unread: u16,
    pub outlet: Outlet,
    /// A ZX81's processor is making the picture, by a routine of the program's own.
    pub is_drawing: bool,
    /// What PLAY has yet to do.
    pub tune: Option<Box<Tune>>,
    pub has_printed_128_keyword: bool,
}

/// How the next error leaves BASIC.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Outlet {
    /// Through the address that ERR SP points to.
    #[default]
    ErrSp,
    /// The program has run off its end, and returns through the top of the machine stack.
    Return,
    /// Straight to the report.
    Report,
}

impl Control {
    pub fn is_in_code(&self) -> bool {
        self.phase == Phase::Code
    }

    /// Makes every run from now on return `stop`.
    pub fn end(&mut self, stop: Stop) {
        self.wait = Some(Wait::Ended(stop));
    }

    /// Stops the run, which has done something that makes the original crash.
    pub fn crash(&mut self, cause: &'static str) {
        self.wait = Some(Wait::Refused(Lack::Crash(cause), 0));
    }

    /// From the start of the workspace to the text of the innermost VAL or INPUT.
    pub fn workspace_text(&self) -> u16 {
        self.calls.last().map_or(0, |call| call.text)
    }
}

/// What the inner loop keeps between calls.
#[derive(Clone, Copy, Default)]
pub struct Registers {
    pub pc: Pc,
    pub statement: StatementId,
}

#[derive(Clone, Copy)]
pub struct Call {
    pub return_to: Pc,
    /// All the machine stack that this call and those before it hold.
    pub stack: u32,
    /// From the start of the workspace to the text of the innermost VAL or INPUT.
    pub text: u16,
    pub then: Then,
}

#[derive(Clone, Copy)]
pub enum Then {
    Nothing,
    RestoreDefadd(u16),
    MoveDatadd(u16),
    Fail(Error),
}

/// How a statement ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Leave {
    End,
    /// At a THEN whose condition holds.
    Then,
    /// With the rest of its line passed over.
    Line,
    Jump(u16, u8),
    /// To a statement that was running before a snapshot, and so may follow THEN.
    Into(u16, u8),
    /// No statement was running: a command has been entered, or an error trapped.
    Resume,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Phase {
    /// The system variables say where to go next.
    #[default]
    Between,
    /// The statement in the registers is next.
    Before,
    Within,
    /// The processor is running.
    Code,
    /// This error is to be reported.
    Failed(Error),
}

#[derive(Clone)]
pub enum Wait {
    /// Until a time, or a key.
    Pause(u64),
    /// Until a time, with interrupts off: BEEP.
    Busy(u64),
    Scroll(HeldOutput),
    /// A long PAUSE has found the script empty.
    ScriptedKey,
    StartTape,
    /// LOAD, VERIFY, MERGE or else machine code has come to the end of the tape.
    Tape(Option<Word>),
    /// LOAD has found its file, and a channel's own routine is to show the name first.
    Announced(Word),
    Answer(Question),
    /// BASIC has asked for a byte of the ROM, and may have a stand-in only with consent. This tape command then goes on.
    StandIn(Option<Word>),
    /// The statement cannot go on for this lack, at this address.
    Refused(Lack, u16),
    Ended(Stop),
}

/// What INPUT wants: an expression of some kind, or else a LINE.
pub type Question = Option<Kind>;

/// What waits for an answer to "scroll?".
#[derive(Clone)]
pub struct HeldOutput {
    /// Each with the TS2068's choice between keyword and character.
    pub codes: Vec<(u8, bool)>,
    pub colours: (u16, u8),
}
