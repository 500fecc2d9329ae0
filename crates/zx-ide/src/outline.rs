//! What a program says, each thing with its place in the text.

use std::fmt;
use std::ops::Range;

use zx_listing::Span;
use zx_syntax::Word;

/// Each sort has names of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Sort {
    Number,
    Array,
    /// A string or an array of them, which cannot share a name.
    Text,
    Function,
    Label,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol {
    pub sort: Sort,
    /// With any `$`, in the case that the machine stores.
    pub name: String,
}

impl Symbol {
    /// From the name of a [`zx_listing::Variable`].
    pub fn stored(name: &str) -> Symbol {
        let sort = match (name.contains('$'), name.ends_with("()")) {
            (true, _) => Sort::Text,
            (_, true) => Sort::Array,
            _ => Sort::Number,
        };
        Symbol { sort, name: name.trim_end_matches("()").into() }
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name[..self.name.floor_char_boundary(40)];
        match self.sort {
            Sort::Number | Sort::Text => out.write_str(name),
            Sort::Array => write!(out, "{name}()"),
            Sort::Function => write!(out, "FN {name}"),
            Sort::Label => write!(out, "@{name}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Read,
    /// Read by VAL, from a literal.
    Quoted,
    /// Given a value, or made by DIM, DEF FN or LOAD.
    Set,
    /// An element or a slice is given one.
    SetPart,
    For,
    Next,
    /// One of a DEF FN's own, there or in its expression.
    Parameter,
}

#[derive(Clone, Debug)]
pub struct Mention {
    pub symbol: Symbol,
    pub role: Role,
    /// The name, with any `$` and with no `@`.
    pub span: Span,
    pub statement: usize,
}

impl Mention {
    pub fn makes(&self) -> bool {
        matches!(self.role, Role::Set | Role::For)
    }
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub line: u16,
    pub number: u8,
    /// Its line's index in the listing.
    pub source: usize,
    pub tokens: Range<usize>,
    pub span: Span,
    /// A statement that does not begin with a command has none.
    pub word: Option<Word>,
    pub is_faulty: bool,
}

/// An expression.
#[derive(Clone, Debug, Default)]
pub struct Operand {
    /// Its value, if it has no variable in it and is simple.
    pub constant: Option<f64>,
    /// In its line. There are none if it was left out.
    pub tokens: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Operator {
    Word(Word),
    Divide,
    Dim(Symbol),
    Subscripts(Symbol),
    Slice(Symbol),
}

/// Something that is done with numbers.
#[derive(Clone, Debug)]
pub struct Operation {
    pub operator: Operator,
    pub operands: Vec<Operand>,
    pub statement: usize,
}

/// A number that is written out, or is all of VAL's text, or the lowest that a FOR counts through.
#[derive(Clone, Debug)]
pub struct Literal {
    pub value: f64,
    /// How many whole numbers from there it stands for.
    pub count: f64,
    pub tokens: Range<usize>,
    pub statement: usize,
}

/// A use of memory by its address: PEEK, POKE, USR, or CODE on tape.
#[derive(Clone, Debug)]
pub struct Access {
    pub address: Operand,
    /// How many bytes it takes in, where a tape command says.
    pub length: Option<f64>,
    pub statement: usize,
}

/// How a line is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Plainly, or as `VAL "100"`.
    Digits,
    Label,
    /// By any other expression, even one that is constant.
    Computed,
    /// Not at all, as in a bare RUN.
    Omitted,
}

/// A line that a statement names.
#[derive(Clone, Debug)]
pub struct Jump {
    /// The command, or LINE after SAVE, or TO for the end of a DELETE.
    pub word: Word,
    pub target: Option<u16>,
    pub form: Form,
    /// The digits alone, or else the whole operand.
    pub span: Span,
    pub statement: usize,
}

impl Jump {
    pub fn is_followed(&self) -> bool {
        matches!(self.word, Word::GoTo | Word::GoSub | Word::Run | Word::OnErr | Word::Line)
    }
}

/// All in the order of the stored program.
#[derive(Default)]
pub struct Outline {
    /// The number of each line, and its index in the listing.
    pub lines: Vec<(u16, usize)>,
    /// But for empty ones.
    pub statements: Vec<Statement>,
    pub mentions: Vec<Mention>,
    pub operations: Vec<Operation>,
    pub jumps: Vec<Jump>,
    pub literals: Vec<Literal>,
    pub accesses: Vec<Access>,
    /// The statements in which VAL works out a text that is not one literal.
    pub evaluations: Vec<usize>,
    /// Whether VAL or INPUT works out text that is not in the program, which may name any variable.
    pub evaluates_text: bool,
    pub calls_code: bool,
    /// The lines that are given only as bytes.
    pub unread_lines: Vec<u16>,
    /// Whether it has statements that are not here: those of a MERGE, or of such a line.
    pub is_partial: bool,
}

impl Outline {
    pub fn has(&self, word: Word) -> bool {
        self.statements.iter().any(|statement| statement.word == Some(word))
    }

    /// The statement to which a jump leads, or else the count of them.
    pub fn first_from(&self, line: u16) -> usize {
        self.statements.partition_point(|statement| statement.line < line)
    }

    /// The line to which it leads.
    pub fn line_from(&self, number: u16) -> Option<(u16, usize)> {
        self.lines.get(self.lines.partition_point(|line| line.0 < number)).copied()
    }
}
