//! The statements and expressions of a stored program.

use std::ops::Range;

use zx_syntax::{Node, Operator, TapeContent, Word};

/// An index into the program's terms.
pub type TermId = usize;
/// An index into the program's names.
pub type NameId = usize;

/// One node of an expression. It comes after its operands, so that no walk of a tree needs the host's stack.
#[derive(Clone, Debug)]
pub struct Term {
    pub form: Form,
    pub operands: Vec<TermId>,
    /// The terms from this index up to its own are all of its tree.
    pub first: TermId,
    /// Its place in the program. Whatever is in the text of a VAL has the place of that text.
    pub bytes: Range<usize>,
    /// Whether the statement gives it a value.
    pub is_set: bool,
    pub is_in_val: bool,
    pub statement: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Number(f64),
    /// An operand that was left out, with the value that it then has.
    Omitted(f64),
    Text(Vec<u8>),
    /// Its operands are its subscripts, and the ends of any slice.
    Variable(NameId),
    /// A name in the brackets of the DEF FN that it is in.
    Parameter,
    /// FN, with its arguments.
    Call(NameId),
    /// A slice of its first operand.
    Slice,
    /// The TO of a slice, with both its ends.
    Range,
    /// VAL of a literal has the expression in that as a second operand.
    Function(Word),
    /// USR of a letter.
    Graphic,
    Bracket,
    Negate,
    Binary(Operator),
}

#[derive(Clone, Debug)]
pub struct Name {
    /// `a`, `a()`, `a$` or `FN a`, in the case of the variables area. A string and an array of them share a name.
    pub stored: String,
    /// The same as the program first has it.
    pub written: String,
}

impl Name {
    pub fn is_string(&self) -> bool {
        self.stored.ends_with('$')
    }

    pub fn is_array(&self) -> bool {
        self.stored.ends_with("()")
    }

    pub fn is_number(&self) -> bool {
        !self.is_string() && !self.is_array()
    }
}

/// Something that a statement does with its operands, such as one item of a PRINT.
#[derive(Clone, Debug)]
pub struct Clause {
    pub node: Node,
    pub operands: Vec<TermId>,
}

/// An IF ends at its THEN, on every machine.
#[derive(Clone, Debug)]
pub struct Statement {
    pub line: u16,
    pub line_index: usize,
    /// As the machine counts it, so always 1 on a ZX81.
    pub number: u8,
    pub word: Option<Word>,
    pub bytes: Range<usize>,
    pub terms: Range<TermId>,
    pub clauses: Vec<Clause>,
    /// Whether an IF comes before it in its line.
    pub is_conditional: bool,
}

impl Statement {
    pub fn is(&self, word: Word) -> bool {
        self.word == Some(word)
    }

    /// The operands of its last clause, which for most commands are all that it has.
    pub fn operands(&self) -> &[TermId] {
        self.clauses.last().map_or(&[], |clause| &clause.operands)
    }

    pub fn last_node(&self) -> Option<&Node> {
        self.clauses.last().map(|clause| &clause.node)
    }

    /// The operand of a statement that goes to a line.
    pub fn destination(&self) -> Option<TermId> {
        let is_jump =
            matches!(self.last_node()?, Node::Command(Word::GoTo | Word::GoSub | Word::Run) | Node::OnErr(Word::GoTo));
        self.operands().last().copied().filter(|_| is_jump)
    }

    pub fn loads_program(&self) -> bool {
        self.last_node() == Some(&Node::Tape(Word::Load, TapeContent::Program))
    }

    /// The target and the value of a LET.
    pub fn assignment(&self) -> Option<(TermId, TermId)> {
        match (self.last_node()?, self.operands()) {
            (Node::Assign(_), &[target, value]) => Some((target, value)),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Line {
    pub number: u16,
    pub statements: Range<usize>,
}
