//! What an explanation holds. Every list of lines is sorted, and has each line once.
//!
//! Text that comes from a program has a listing's escapes and no control characters. It may hold anything else, so
//! whoever puts it in a page must escape it.

mod contents;
mod structure;

use serde::Serialize;

pub use contents::*;
pub use structure::*;

/// All that can be shown of one program.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Explanation {
    pub name: String,
    /// `zx81`, `spectrum` or `ts2068`.
    pub machine: &'static str,
    /// How many lines of BASIC it has, and how many bytes they take.
    pub lines: usize,
    pub bytes: usize,
    pub auto_start: Option<u16>,
    /// What the file holds beside the BASIC.
    pub parts: Vec<Part>,
    /// Every line is in exactly one of these.
    pub sections: Vec<Section>,
    pub routines: Vec<Routine>,
    pub loops: Vec<Loop>,
    pub computed_jumps: Vec<ComputedJump>,
    pub variables: Vec<Variable>,
    pub functions: Vec<Function>,
    pub tables: Vec<Table>,
    /// Each key that it tests for, in the order of the first tests.
    pub keys: Vec<String>,
    pub key_tests: Vec<KeyTest>,
    pub inputs: Vec<Input>,
    pub data: Vec<Data>,
    pub graphics: Vec<Graphic>,
    pub accesses: Vec<Access>,
    /// Each statement that saves or loads.
    pub files: Vec<Quotation>,
    pub idioms: Vec<Idiom>,
    pub anomalies: Vec<Anomaly>,
    pub run: Option<Run>,
    /// The later programs on its tape, if it loads them.
    pub chained: Vec<Explanation>,
}

/// What a short run showed, beside the facts that are marked as seen.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Run {
    /// Statements begun, or lines on a ZX81.
    pub steps: u64,
    /// Of the machine's own time, without loading.
    pub seconds: u64,
    /// Words that can follow "It", such as `ended at line 580 with report 9, STOP statement`.
    pub ending: String,
    pub reached: Vec<u16>,
    /// The names of the variables that it made or found.
    pub variables: Vec<String>,
}

/// Some BASIC, and its line.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Quotation {
    pub line: u16,
    pub text: String,
}

/// A habit of these machines' programmers.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Idiom {
    /// Its kind, such as `val-number`.
    pub code: &'static str,
    /// The first use of it, as the program has it.
    pub example: String,
    /// One sentence or two.
    pub meaning: String,
    pub lines: Vec<u16>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Anomaly {
    /// Its kind, as `zxrun check` names it, or `syntax` for a line that the editor would refuse.
    pub code: &'static str,
    pub line: Option<u16>,
    pub message: String,
}
