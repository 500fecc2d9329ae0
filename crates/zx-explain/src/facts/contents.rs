//! Facts about what a program holds and handles: variables, keys, data and memory.

use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Variable {
    /// `m`, `m()`, `a$` or `a$()`, in the case in which the listing first has it.
    pub name: String,
    /// An array's dimensions as each DIM has them, such as `6,9`.
    pub sizes: Vec<String>,
    /// The lines that give it, or a part of it, a value.
    pub set: Vec<u16>,
    pub used: Vec<u16>,
    /// What gives it values, other than LET and DIM: `FOR`, `INPUT`, `READ` or `LOAD`.
    pub set_by: Vec<&'static str>,
    /// Each expression that LET gives to the whole of it, if there are only a few.
    pub values: Vec<String>,
    /// The value that was saved with the program, cut short if it is long.
    pub saved: Option<String>,
    /// Whether the run met it.
    pub is_seen: bool,
}

/// A DEF FN.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Function {
    /// Such as `FN a$`.
    pub name: String,
    pub line: u16,
    pub text: String,
    pub used: Vec<u16>,
}

/// The constants that LET puts in an array.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Table {
    pub name: String,
    pub entries: Vec<TableEntry>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TableEntry {
    pub line: u16,
    /// Such as `3`, `2,5` or `1–4`.
    pub subscripts: String,
    pub value: String,
    /// The value in rows, if the program prints it slice by slice. They have one character for each code.
    pub rows: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct KeyTest {
    /// One character, or a name such as `ENTER`.
    pub key: String,
    pub line: u16,
    /// What the program does when the key is down, if that follows a THEN.
    pub action: Option<String>,
    /// The statement that has the test.
    pub text: String,
}

/// One variable of an INPUT.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Input {
    pub line: u16,
    pub variable: String,
    pub prompt: Option<String>,
    /// The IFs just after it that test the answer.
    pub checks: Vec<Check>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Check {
    pub line: u16,
    pub condition: String,
    pub action: String,
}

/// DATA statements that stand together.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Data {
    pub first: u16,
    pub last: u16,
    pub numbers: usize,
    pub strings: usize,
    /// The lines whose RESTORE leads to it.
    pub restored_by: Vec<u16>,
    pub readers: Vec<Reader>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Reader {
    pub line: u16,
    pub variables: Vec<String>,
    pub evidence: super::Evidence,
}

/// A user-defined graphic.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Graphic {
    /// From `A` to `U`.
    pub letter: char,
    /// From the top, each with its leftmost pixel in bit 7.
    pub rows: [u8; 8],
    /// The lines that have it in a string.
    pub used: Vec<u16>,
    pub evidence: super::Evidence,
}

/// The uses of one address or port by one keyword.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Access {
    /// `POKE`, `PEEK`, `USR`, `IN` or `OUT`.
    pub keyword: &'static str,
    /// The address in digits, or the expression if it varies.
    pub operand: String,
    pub address: Option<u16>,
    /// That of the system variable, the ROM's routine or a project's label.
    pub name: Option<String>,
    /// What is there.
    pub meaning: Option<String>,
    /// What POKE or OUT writes, if that is always a constant.
    pub values: Vec<u8>,
    pub lines: Vec<u16>,
}

/// Something in the file that is not the program's BASIC.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Part {
    /// `code`, `screen`, `font`, `graphics`, `array`, `program`, `block`, `signal`, `snapshot` or `cartridge`.
    pub kind: &'static str,
    pub name: String,
    pub address: Option<u16>,
    pub bytes: usize,
    /// What more can be said of it.
    pub notes: Vec<String>,
}
