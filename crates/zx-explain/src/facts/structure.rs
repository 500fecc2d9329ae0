//! Facts about the order in which a program's lines run.

use serde::Serialize;

/// A stretch of lines that belong together.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Section {
    pub first: u16,
    pub last: u16,
    pub kind: SectionKind,
    /// The REM at its head.
    pub title: Option<String>,
    /// The first words that it prints.
    pub says: Option<String>,
    /// Phrases such as `prints` and `asks for b`.
    pub does: Vec<String>,
    /// Where it leads: to other sections, or back to its own start.
    pub links: Vec<Link>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum SectionKind {
    /// The first lines, as long as they only prepare variables, colours and memory.
    SetUp,
    Main,
    Subroutine,
    Data,
    Remarks,
    /// Lines with a SAVE, to which nothing leads. Their author started them by hand.
    Saving,
    /// Nothing in the BASIC leads to it.
    Unreached,
}

impl SectionKind {
    pub fn name(self) -> &'static str {
        match self {
            SectionKind::SetUp => "set-up",
            SectionKind::Main => "main",
            SectionKind::Subroutine => "subroutine",
            SectionKind::Data => "data",
            SectionKind::Remarks => "remarks",
            SectionKind::Saving => "saving",
            SectionKind::Unreached => "not reached",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Link {
    pub kind: LinkKind,
    /// The line that it leads to.
    pub line: u16,
    pub evidence: Evidence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum LinkKind {
    /// The last line runs on into the next section.
    Next,
    Jump,
    Call,
}

/// How a fact is known, from the surest way down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Evidence {
    /// The program's text leaves no doubt.
    Written,
    /// The run showed it.
    Seen,
    /// A computed jump's expression allows it.
    Possible,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Routine {
    /// The line at which GO SUB arrives, even if it names a missing one before that.
    pub line: u16,
    pub last: u16,
    /// All of them, however they are known.
    pub callers: Vec<u16>,
    /// Those of the callers that are computed, and that the run showed.
    pub seen_callers: Vec<u16>,
    /// Those that are computed, and may call it.
    pub possible_callers: Vec<u16>,
    /// The subroutines that it calls.
    pub calls: Vec<u16>,
    /// Whether it can come to a RETURN.
    pub returns: bool,
    pub title: Option<String>,
    pub says: Option<String>,
    pub does: Vec<String>,
}

/// A FOR, with its NEXT.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Loop {
    pub first: u16,
    pub last: u16,
    /// The FOR statement.
    pub text: String,
    /// How many loops it is within.
    pub depth: usize,
    /// How often it goes round, if its bounds are constant.
    pub passes: Option<u64>,
    /// Whether its NEXT comes straight after its FOR, as in a delay.
    pub is_empty: bool,
    /// The lines outside it to which it jumps.
    pub exits: Vec<u16>,
}

/// A GO TO, GO SUB, RUN or ON ERR whose line depends on variables.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ComputedJump {
    pub line: u16,
    pub text: String,
    /// Where the run went.
    pub seen: Vec<u16>,
    /// Where else it may go.
    pub possible: Vec<u16>,
}
