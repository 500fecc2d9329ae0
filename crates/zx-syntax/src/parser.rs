//! The scanner's state, and the ways in.

use zx_float::{Calculator, Number};
use zx_model::Family;

use crate::lexer::{self, Scan, Symbol};
use crate::{Ending, Fault, Item, Kind, Node, Parsed, Problem, Word, end_of_line, number_marker};

pub const MAX_NESTING: usize = 500;
const MAX_STATEMENTS: usize = 127;

/// Six bytes that the editor adds to a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hidden {
    Number(Number),
    /// Room for an argument, after a parameter of DEF FN.
    Argument,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checked {
    /// What to insert before which offsets, in order. Statements after a fault get theirs too, so that they can run.
    pub hidden: Vec<(usize, Hidden)>,
    pub fault: Option<Fault>,
    /// How far the scan got, which is where the machine's editor marks a faulty expression.
    pub reached: usize,
    /// Where it marks a faulty line, which may be some way past the start of the fault.
    pub marker: usize,
    /// What the ROM spends on reading the numbers.
    pub t_states: u64,
    /// Whether the scan met INKEY$, for which the ZX81 reads its keyboard even now.
    pub has_inkey: bool,
    pub needs_128: bool,
}

impl Checked {
    /// `text` as it is stored.
    pub fn expand(&self, family: Family, text: &[u8]) -> Vec<u8> {
        let mut stored = Vec::with_capacity(text.len() + 6 * self.hidden.len());
        let mut copied = 0;
        for &(offset, hidden) in &self.hidden {
            let offset = offset.clamp(copied, text.len());
            stored.extend(&text[copied..offset]);
            stored.push(number_marker(family));
            stored.extend(match hidden {
                Hidden::Number(value) => value.to_bytes(),
                Hidden::Argument => [0; 5],
            });
            copied = offset;
        }
        stored.extend(&text[copied..]);
        stored
    }
}

/// Checks a line as typed, without its number, and finds the values to hide in it.
pub fn check_line(family: Family, text: &[u8]) -> Checked {
    let mut parser = Parser::new(family, text, true);
    let mut first_fault = None;
    let mut marker = 0;
    for count in 1.. {
        let start = parser.at;
        let ending = parser.statement();
        if first_fault.is_none() {
            marker = marker_at(family, text, parser.at, ending);
        }
        let (fault, more) = match ending {
            Ending::Statement if count == MAX_STATEMENTS => (Some(parser.fault(Problem::TooManyStatements)), true),
            Ending::Statement => (None, true),
            Ending::Line => (None, false),
            Ending::Junk => (Some(parser.fault(Problem::ExpectedEnd)), parser.recover(start)),
            Ending::Fault(fault) => (Some(fault), parser.recover(start)),
        };
        first_fault = first_fault.or(fault);
        if !more {
            break;
        }
        parser.advance();
    }
    Checked { marker, ..parser.verdict(first_fault) }
}

/// The ROMs step past a statement's first code before they ask whether it is a command.
fn marker_at(family: Family, text: &[u8], at: usize, ending: Ending) -> usize {
    let significant = |at: usize| at + lexer::next_significant(family, &text[at..]);
    let is_no_command = matches!(ending, Ending::Fault(Fault { problem: Problem::ExpectedCommand, .. }));
    significant((significant(at.min(text.len())) + usize::from(is_no_command)).min(text.len()))
}

/// The statements of a line as typed, each after the offset at which it starts. Offsets count from the start of the line.
/// Unlike a run, this goes through DATA and DEF FN.
pub fn outline_line(family: Family, text: &[u8]) -> Vec<(usize, Parsed)> {
    let mut parser = Parser::new(family, text, true);
    let mut statements = Vec::new();
    loop {
        parser.peek();
        let start = parser.at;
        let ending = parser.statement();
        let more = match ending {
            Ending::Statement => true,
            Ending::Line => false,
            Ending::Junk | Ending::Fault(_) => parser.recover(start),
        };
        let length = if more { parser.at } else { text.len() };
        statements
            .push((start, Parsed { items: std::mem::take(&mut parser.items), ending, length, blanks: 0, kind: None }));
        if !more {
            return statements;
        }
        parser.advance();
    }
}

/// Checks that all of `text` is one expression of the given kind, or of either, as VAL and INPUT do.
pub fn check_expression(family: Family, text: &[u8], kind: Option<Kind>) -> Checked {
    let mut parser = Parser::new(family, text, true);
    let scanned = match kind {
        Some(kind) => parser.expression_of(kind),
        None => parser.expression().map(drop),
    };
    let fault = scanned.err().or_else(|| (parser.peek() != Symbol::End).then(|| parser.fault(Problem::ExpectedEnd)));
    parser.verdict(fault)
}

/// Parses the stored statement at the start of `text`, which may run on past it.
pub fn parse_statement(family: Family, text: &[u8]) -> Parsed {
    let mut parser = Parser::new(family, text, false);
    let ending = parser.statement();
    parser.finish(ending, None)
}

/// Parses the stored expression at the start of `text`, which may run on past it.
pub fn parse_expression(family: Family, text: &[u8]) -> Parsed {
    let mut parser = Parser::new(family, text, false);
    let kind = parser.expression();
    let ending = kind.map_or_else(Ending::Fault, |_| parser.ending());
    parser.finish(ending, kind.ok())
}

pub(crate) type Step<T = ()> = Result<T, Fault>;

pub(crate) struct Parser<'a> {
    pub family: Family,
    text: &'a [u8],
    pub at: usize,
    /// Whether this is the editor's scan, and not a run.
    pub checking: bool,
    pub hidden: Vec<(usize, Hidden)>,
    items: Vec<Item>,
    pub calculator: Calculator,
    blanks: usize,
    pub nesting: usize,
    /// See [`Item::stack`].
    pub stack: usize,
}

impl<'a> Parser<'a> {
    fn new(family: Family, text: &'a [u8], checking: bool) -> Parser<'a> {
        Parser {
            family,
            text,
            at: 0,
            checking,
            hidden: Vec::new(),
            items: Vec::new(),
            calculator: Calculator::new(family),
            blanks: 0,
            nesting: 0,
            stack: 0,
        }
    }

    fn finish(self, ending: Ending, kind: Option<Kind>) -> Parsed {
        Parsed { items: self.items, ending, length: self.at, blanks: self.blanks, kind }
    }

    fn verdict(self, fault: Option<Fault>) -> Checked {
        let has_inkey = self.items.iter().any(|item| item.node == Node::Function(Word::Inkey));
        Checked {
            hidden: self.hidden,
            fault,
            reached: self.at,
            marker: self.at,
            t_states: self.calculator.t_states,
            has_inkey,
            needs_128: self.items.iter().any(|item| item.node.needs_128()),
        }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.text.get(self.at..).unwrap_or_default()
    }

    /// Applies one of the lexer's parsers here.
    pub fn scan<T>(&mut self, lexeme: fn(Family, &'a [u8]) -> Scan<'a, T>) -> Option<T> {
        let (rest, found) = lexeme(self.family, self.rest()).ok()?;
        self.at = self.text.len() - rest.len();
        Some(found)
    }

    /// Passes over blanks, and tells what comes next.
    pub fn peek(&mut self) -> Symbol {
        self.blanks += self.scan(lexer::blanks).unwrap_or(0);
        self.rest().first().map_or(Symbol::End, |&code| lexer::classify(self.family, code))
    }

    pub fn advance(&mut self) {
        self.at = self.text.len().min(self.at + 1);
    }

    fn accept(&mut self, symbol: Symbol) -> bool {
        let found = self.peek() == symbol;
        if found {
            self.advance();
        }
        found
    }

    pub fn accept_char(&mut self, ascii: u8) -> bool {
        self.accept(Symbol::Char(ascii))
    }

    pub fn accept_word(&mut self, word: Word) -> bool {
        self.accept(Symbol::Word(word))
    }

    pub fn expect_char(&mut self, ascii: u8) -> Step {
        let what = match ascii {
            b'(' => "an opening bracket",
            b')' => "a closing bracket",
            b',' => "a comma",
            _ => "an equals sign",
        };
        if self.accept_char(ascii) { Ok(()) } else { Err(self.fault(Problem::Expected(what))) }
    }

    pub fn expect_word(&mut self, word: Word) -> Step {
        if self.accept_word(word) { Ok(()) } else { Err(self.fault(Problem::Expected(word.text(self.family)))) }
    }

    pub fn fault(&self, problem: Problem) -> Fault {
        Fault { offset: self.at, problem }
    }

    pub fn emit(&mut self, node: Node) {
        let reach = self.at + lexer::next_significant(self.family, self.rest());
        self.items.push(Item { node, stack: self.stack, reach });
    }

    /// Runs `scan` with `bytes` more of the ROM's stack in use.
    pub fn deeper<T>(&mut self, bytes: usize, scan: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.stack;
        self.stack += bytes;
        let found = scan(self);
        self.stack = before;
        found
    }

    pub fn ending(&mut self) -> Ending {
        match self.peek() {
            Symbol::End => Ending::Line,
            // A running ZX81 goes to the next line whatever is left of this one.
            _ if self.family.is_zx81() && !self.checking => Ending::Line,
            Symbol::Char(b':') if !self.family.is_zx81() => Ending::Statement,
            _ => Ending::Junk,
        }
    }

    pub fn at_end(&mut self) -> bool {
        self.peek() == Symbol::End || self.ending() == Ending::Statement
    }

    pub fn pass_statement(&mut self) {
        self.at += lexer::statement_end(self.rest());
    }

    /// Moves to the end of the faulty statement that began at `start`, and tells whether another follows.
    fn recover(&mut self, start: usize) -> bool {
        if self.family.is_zx81() {
            return false;
        }
        let reached = self.at;
        self.at = start;
        self.pass_statement();
        self.at = self.at.max(reached);
        self.rest().first().is_some_and(|&code| code != end_of_line(self.family))
    }
}
