//! What a program says, each thing with its place in the text.

use std::fmt;
use std::ops::Range;

use zx_listing::Span;
use zx_syntax::Word;

/// The same name can stand for a different thing in each of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Namespace {
    Number,
    Array,
    /// A string or an array of them, which cannot share a name.
    Text,
    Function,
    /// Whatever follows an `@`: a label, a constant or a name from one of the parts.
    Label,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol {
    pub namespace: Namespace,
    /// With any `$`, in the case that the machine stores.
    pub name: String,
}

impl Symbol {
    /// Takes the name of a [`zx_listing::Variable`].
    pub fn stored(name: &str) -> Symbol {
        let namespace = match (name.contains('$'), name.ends_with("()")) {
            (true, _) => Namespace::Text,
            (_, true) => Namespace::Array,
            _ => Namespace::Number,
        };
        Symbol { namespace, name: name.trim_end_matches("()").into() }
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name[..self.name.floor_char_boundary(40)];
        match self.namespace {
            Namespace::Number | Namespace::Text => out.write_str(name),
            Namespace::Array => write!(out, "{name}()"),
            Namespace::Function => write!(out, "FN {name}"),
            Namespace::Label => write!(out, "@{name}"),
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
    /// A parameter of a DEF FN, in its brackets or in its expression.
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
    pub line_index: usize,
    pub tokens: Range<usize>,
    pub span: Span,
    /// A statement that does not begin with a command has none.
    pub word: Option<Word>,
    pub is_faulty: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Operand {
    /// Its value, if it has no variable in it and is simple.
    pub constant: Option<f64>,
    /// These count from the start of its line. An operand that was left out has none.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A literal, or one in `VAL "100"`.
    Digits,
    /// One name after an `@`.
    Label,
    /// Any other expression, even one that is constant.
    Computed,
    Omitted,
}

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

/// Each list is in the order of the stored program.
#[derive(Default)]
pub struct Outline {
    /// The number of each line, and its index in the listing.
    pub lines: Vec<(u16, usize)>,
    /// Empty statements are left out.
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
    /// Whether it has statements that are not here: those of a MERGE, of such a line, or of a part that is missing.
    pub is_partial: bool,
}

impl Outline {
    pub fn has(&self, word: Word) -> bool {
        self.statements.iter().any(|statement| statement.word == Some(word))
    }

    /// Whether it POKEs any of these addresses, given as a constant.
    pub fn pokes(&self, addresses: &[f64]) -> bool {
        let pokes = self.operations.iter().filter(|it| it.operator == Operator::Word(Word::Poke));
        pokes.filter_map(|poke| poke.operands.first()?.constant).any(|address| addresses.contains(&address))
    }

    /// The statement to which a jump leads, or else the count of them.
    pub fn first_from(&self, line: u16) -> usize {
        self.statements.partition_point(|statement| statement.line < line)
    }

    /// The number and the index of the line to which a jump leads.
    pub fn line_from(&self, number: u16) -> Option<(u16, usize)> {
        self.lines.get(self.lines.partition_point(|line| line.0 < number)).copied()
    }
}
