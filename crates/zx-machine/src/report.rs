//! The reports that end a run.

use zx_float::Fault;
use zx_model::Family;
use zx_syntax::Problem;

/// A report's number: one more than ERR NR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Error(pub u8);

pub(crate) type Flow<T = ()> = Result<T, Error>;

impl Error {
    pub const OK: Error = Error(0);
    pub const NEXT_WITHOUT_FOR: Error = Error(1);
    pub const VARIABLE_NOT_FOUND: Error = Error(2);
    pub const SUBSCRIPT: Error = Error(3);
    pub const OUT_OF_MEMORY: Error = Error(4);
    pub const OUT_OF_SCREEN: Error = Error(5);
    pub const NUMBER_TOO_BIG: Error = Error(6);
    pub const RETURN_WITHOUT_GOSUB: Error = Error(7);
    pub const END_OF_FILE: Error = Error(8);
    pub const STOP: Error = Error(9);
    pub const INVALID_ARGUMENT: Error = Error(10);
    pub const OUT_OF_RANGE: Error = Error(11);
    pub const NONSENSE: Error = Error(12);
    pub const BREAK_REPEATS: Error = Error(13);
    pub const OUT_OF_DATA: Error = Error(14);
    pub const FILE_NAME: Error = Error(15);
    pub const STOP_IN_INPUT: Error = Error(17);
    pub const FOR_WITHOUT_NEXT: Error = Error(18);
    pub const INVALID_DEVICE: Error = Error(19);
    pub const INVALID_COLOUR: Error = Error(20);
    pub const BREAK: Error = Error(21);
    pub const RAMTOP: Error = Error(22);
    pub const STATEMENT_LOST: Error = Error(23);
    pub const INVALID_STREAM: Error = Error(24);
    pub const FN_WITHOUT_DEF: Error = Error(25);
    pub const PARAMETER: Error = Error(26);
    pub const TAPE: Error = Error(27);
    // The 128's own, which it shows as small letters.
    const FIRST_OF_128: Error = Error(29);
    pub const FILE_TYPE: Error = Error(30);
    pub const CODE: Error = Error(31);
    pub const BRACKETS: Error = Error(32);
    pub const FILE_EXISTS: Error = Error(33);
    pub const NAME: Error = Error(34);
    pub const NO_FILE: Error = Error(36);
    pub const DEVICE: Error = Error(37);
    pub const BAUD_RATE: Error = Error(38);
    pub const NOTE_NAME: Error = Error(39);
    pub const BIG_IN_TUNE: Error = Error(40);
    pub const NOTE_RANGE: Error = Error(41);
    pub const RANGE_IN_TUNE: Error = Error(42);
    pub const TIES: Error = Error(43);
    pub const VOICES: Error = Error(44);

    /// From a value of ERR NR.
    pub fn stored(err_nr: u8) -> Error {
        Error(err_nr.wrapping_add(1))
    }

    /// Its letter and its words, if it is one of those.
    pub fn of_128(self) -> Option<(char, &'static str)> {
        let index = self.0.checked_sub(Error::FIRST_OF_128.0)?;
        MESSAGES_128.get(usize::from(index)).map(|&message| (char::from(b'a' + index), message))
    }

    pub fn code(self) -> char {
        char::from_digit(self.0.into(), 36).map_or('?', |code| code.to_ascii_uppercase())
    }

    pub fn message(self, family: Family) -> &'static str {
        match (family, self) {
            (Family::Ts2068, Error::INVALID_COLOUR) => "Invalid color",
            (Family::Ts2068, Error(28)) => "Missing LROS",
            _ => MESSAGES.get(usize::from(self.0)).unwrap_or(&""),
        }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Error {
        match fault {
            Fault::TooBig => Error::NUMBER_TOO_BIG,
            Fault::InvalidArgument => Error::INVALID_ARGUMENT,
        }
    }
}

impl From<zx_syntax::Fault> for Error {
    fn from(fault: zx_syntax::Fault) -> Error {
        match fault.problem {
            Problem::NumberTooBig => Error::NUMBER_TOO_BIG,
            Problem::TooDeep => Error::OUT_OF_MEMORY,
            _ => Error::NONSENSE,
        }
    }
}

const MESSAGES: [&str; 28] = [
    "OK",
    "NEXT without FOR",
    "Variable not found",
    "Subscript wrong",
    "Out of memory",
    "Out of screen",
    "Number too big",
    "RETURN without GOSUB",
    "End of file",
    "STOP statement",
    "Invalid argument",
    "Integer out of range",
    "Nonsense in BASIC",
    "BREAK - CONT repeats",
    "Out of DATA",
    "Invalid file name",
    "No room for line",
    "STOP in INPUT",
    "FOR without NEXT",
    "Invalid I/O device",
    "Invalid colour",
    "BREAK into program",
    "RAMTOP no good",
    "Statement lost",
    "Invalid stream",
    "FN without DEF",
    "Parameter error",
    "Tape loading error",
];

const MESSAGES_128: [&str; 16] = [
    "MERGE error",
    "Wrong file type",
    "CODE error",
    "Too many brackets",
    "File already exists",
    "Invalid name",
    "File does not exist",
    "File does not exist",
    "Invalid device",
    "Invalid baud rate",
    "Invalid note name",
    "Number too big",
    "Note out of range",
    "Out of range",
    "Too many tied notes",
    "Too many strings",
];

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    /// As displayed: a digit or a capital, or for the 128's own a small letter.
    pub code: char,
    /// PPC, which is 65534 in a direct command.
    pub line: u16,
    /// SUBPPC; 1 on the ZX81.
    pub statement: u8,
    message: &'static str,
}

impl Report {
    /// Only the 128's own BASIC shows its own reports as small letters.
    pub(crate) fn new(error: Error, is_128_basic: bool, line: u16, statement: u8) -> Report {
        let usual = (error.code(), error.message(Family::Spectrum));
        let (code, message) = error.of_128().filter(|_| is_128_basic).unwrap_or(usual);
        Report { code, line, statement, message }
    }

    /// The Spectrum's words for this code. The ZX81 shows none, but gives its codes the same meanings.
    pub fn message(&self) -> &'static str {
        self.message
    }
}
