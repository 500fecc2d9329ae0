//! Expressions: operands, subscripts and operators by priority.

use zx_float::Comparison;

use crate::lexer::{self, Symbol};
use crate::parser::{Parser, Step};
use crate::{Fault, Follows, Hidden, Kind, MAX_NESTING, Name, Node, Operator, Place, Problem, Word, end_of_line};

/// Bytes of the ROM's stack, for [`crate::Item::stack`].
const SCANNER_STACK: usize = 4;
const PENDING_STACK: usize = 2;
const SUBSCRIPT_STACK: usize = 16;

const FUNCTION_PRIORITY: u8 = 16;

/// An operation that waits for its right operand.
struct Pending {
    node: Node,
    priority: u8,
    takes: Kind,
    gives: Kind,
    operand_at: usize,
}

impl Parser<'_> {
    pub fn expression_of(&mut self, wanted: Kind) -> Step {
        self.peek();
        let offset = self.at;
        if self.expression()? == wanted { Ok(()) } else { Err(mismatch(wanted, offset)) }
    }

    pub fn number(&mut self) -> Step {
        self.expression_of(Kind::Number)
    }

    pub fn two_numbers(&mut self) -> Step {
        self.number()?;
        self.expect_char(b',')?;
        self.number()
    }

    pub fn expression(&mut self) -> Step<Kind> {
        if self.nesting > MAX_NESTING {
            return Err(self.fault(Problem::TooDeep));
        }
        self.nesting += 1;
        let kind = self.deeper(SCANNER_STACK, Self::operations);
        self.nesting -= 1;
        kind
    }

    fn operations(&mut self) -> Step<Kind> {
        let mut pending: Vec<Pending> = Vec::new();
        loop {
            let mut kind = self.operand(&mut pending)?;
            self.slices(kind)?;
            let next = operator(self.peek());
            let priority = next.map_or(0, |(_, priority)| priority);
            while let Some(done) = pending.pop_if(|waiting| waiting.priority >= priority) {
                self.stack -= PENDING_STACK;
                if done.node == Node::Function(Word::Usr) && kind == Kind::String && !self.family.is_zx81() {
                    self.emit(Node::UdgAddress);
                } else if kind == done.takes {
                    self.emit(done.node);
                } else {
                    return Err(mismatch(done.takes, done.operand_at));
                }
                kind = done.gives;
            }
            let Some((operator, _)) = next else { return Ok(kind) };
            let (takes, gives) = match (kind, operator) {
                (Kind::Number, _) => (Kind::Number, Kind::Number),
                (Kind::String, Operator::Add) => (Kind::String, Kind::String),
                (Kind::String, Operator::And) => (Kind::Number, Kind::String),
                (Kind::String, Operator::Compare(_)) => (Kind::String, Kind::Number),
                (Kind::String, _) => return Err(self.fault(Problem::StringOperator)),
            };
            self.advance();
            self.postpone(&mut pending, Node::Binary(operator, kind), priority, (takes, gives));
        }
    }

    fn postpone(&mut self, pending: &mut Vec<Pending>, node: Node, priority: u8, (takes, gives): (Kind, Kind)) {
        self.peek();
        self.stack += PENDING_STACK;
        pending.push(Pending { node, priority, takes, gives, operand_at: self.at });
    }

    /// Any prefix operations, which join `pending`, and then a value.
    fn operand(&mut self, pending: &mut Vec<Pending>) -> Step<Kind> {
        const NUMERIC: (Kind, Kind) = (Kind::Number, Kind::Number);
        loop {
            let (node, priority, kinds) = match self.peek() {
                Symbol::Char(b'+') if !self.family.is_zx81() => {
                    self.advance();
                    continue;
                }
                Symbol::Char(b'-') => (Node::Negate, 9, NUMERIC),
                Symbol::Word(Word::Not) => (Node::Function(Word::Not), 4, NUMERIC),
                Symbol::Word(Word::Inkey) => {
                    self.advance();
                    if self.peek() != Symbol::Char(b'#') {
                        self.emit(Node::Function(Word::Inkey));
                        return Ok(Kind::String);
                    }
                    (Node::StreamKey, FUNCTION_PRIORITY, (Kind::Number, Kind::String))
                }
                Symbol::Word(word) if let Some(kinds) = prefix_function(word) => {
                    (Node::Function(word), FUNCTION_PRIORITY, kinds)
                }
                symbol => return self.value(symbol),
            };
            self.advance();
            self.postpone(pending, node, priority, kinds);
        }
    }

    fn value(&mut self, first: Symbol) -> Step<Kind> {
        match first {
            Symbol::Char(b'0'..=b'9' | b'.') | Symbol::Word(Word::Bin) => self.literal(first).map(|()| Kind::Number),
            Symbol::Char(b'"') => {
                let start = self.at + 1;
                let Some(text) = self.scan(lexer::string) else {
                    let unclosed = self.fault(Problem::UnclosedString);
                    self.at += self.rest().iter().take_while(|&&code| code != end_of_line(self.family)).count();
                    return Err(unclosed);
                };
                let doubled = !self.family.is_zx81() && text.contains(&b'"');
                self.emit(Node::Text { start, length: text.len(), doubled });
                Ok(Kind::String)
            }
            Symbol::Char(b'(') => {
                self.advance();
                let kind = self.expression()?;
                self.expect_char(b')')?;
                self.emit(Node::Bracket);
                Ok(kind)
            }
            Symbol::Char(letter) if letter.is_ascii_alphabetic() => {
                let (place, kind) = self.variable()?;
                match place {
                    Place::Number(name) => self.emit(Node::Variable(name)),
                    Place::String(letter) => self.emit(Node::StringVariable(letter)),
                    Place::Element => self.emit(Node::Element),
                    Place::Slice => {}
                }
                Ok(kind)
            }
            Symbol::Word(word @ (Word::Rnd | Word::Pi | Word::Free)) => {
                self.advance();
                self.emit(Node::Function(word));
                Ok(Kind::Number)
            }
            Symbol::Word(word @ (Word::Point | Word::Attr | Word::Screen | Word::Stick)) => {
                self.advance();
                self.expect_char(b'(')?;
                self.deeper(6, Self::two_numbers)?;
                self.expect_char(b')')?;
                self.emit(Node::Function(word));
                Ok(if word == Word::Screen { Kind::String } else { Kind::Number })
            }
            Symbol::Word(Word::Fn) => self.call(),
            _ => Err(self.fault(Problem::ExpectedValue)),
        }
    }

    fn literal(&mut self, first: Symbol) -> Step {
        if !self.checking {
            let (digits, value) = self.scan(lexer::hidden_number).ok_or(self.fault(Problem::ExpectedValue))?;
            self.emit(Node::Number(value, digits));
            return Ok(());
        }
        let start = self.at;
        let too_big = self.fault(Problem::NumberTooBig);
        let value = if first == Symbol::Word(Word::Bin) {
            self.advance();
            let value = self.scan(lexer::binary).flatten().ok_or(too_big)?;
            self.calculator.integer(value)
        } else {
            let Some((text, true)) = self.scan(lexer::decimal) else {
                return Err(self.fault(Problem::Expected("a digit")));
            };
            self.calculator.read_decimal(&text).map_err(|_| too_big)?
        };
        self.peek();
        self.hidden.push((self.at, Hidden::Number(value)));
        self.emit(Node::Number(value, self.at - start));
        Ok(())
    }

    /// The first letter of a name, in the form of [`Name::letter`].
    fn letter(&mut self) -> Step<u8> {
        match (self.peek(), self.rest().first()) {
            (Symbol::Char(ascii), Some(code)) if ascii.is_ascii_alphabetic() => {
                self.advance();
                Ok(code & 0x1F)
            }
            _ => Err(self.fault(Problem::Expected("a name"))),
        }
    }

    /// A name of one letter, with the dollar sign that makes it a string's.
    pub fn short_name(&mut self) -> Step<(u8, Kind)> {
        let letter = self.letter()?;
        if matches!(self.peek(), Symbol::Char(ascii) if ascii.is_ascii_alphanumeric()) {
            return Err(self.fault(Problem::LongName));
        }
        Ok((letter, if self.accept_char(b'$') { Kind::String } else { Kind::Number }))
    }

    /// A variable. Any subscripts are emitted; the variable itself is the caller's to use.
    pub fn variable(&mut self) -> Step<(Place, Kind)> {
        self.peek();
        let long_name = self.fault(Problem::LongName);
        let letter = self.letter()?;
        if self.accept_char(b'(') {
            self.emit(Node::OpenArray(letter));
            self.subscripts(|_, follows| Node::Subscript(follows))?;
            return Ok((Place::Element, Kind::Number));
        }
        if self.accept_char(b'$') {
            if !self.accept_char(b'(') {
                return Ok((Place::String(letter), Kind::String));
            }
            self.emit(Node::OpenString(letter));
            self.deeper(SUBSCRIPT_STACK, |parser| parser.slice(true))?;
            self.slices(Kind::String)?;
            return Ok((Place::Slice, Kind::String));
        }
        let rest = self.scan(lexer::rest_of_name).unwrap_or_default();
        if self.checking && matches!(self.peek(), Symbol::Char(b'$' | b'(')) {
            return Err(long_name);
        }
        Ok((Place::Number(Name { letter, rest }), Kind::Number))
    }

    fn follows(&mut self) -> Follows {
        let follows = match self.peek() {
            Symbol::Char(b',') => Follows::Comma,
            Symbol::Char(b')') => Follows::Close,
            Symbol::Word(Word::To) => Follows::To,
            _ => return Follows::Other,
        };
        self.advance();
        follows
    }

    /// Numbers between commas up to a closing bracket, each followed by the node that `after` makes.
    fn list(&mut self, mut item: impl FnMut(&mut Self) -> Step<Kind>, after: fn(Kind, Follows) -> Node) -> Step {
        loop {
            let kind = item(self)?;
            self.peek();
            let unclosed = self.fault(Problem::Expected("a comma or a closing bracket"));
            let follows = self.follows();
            self.emit(after(kind, follows));
            match follows {
                Follows::Comma => {}
                Follows::Close => return Ok(()),
                Follows::To | Follows::Other => return Err(unclosed),
            }
        }
    }

    /// A list of subscripts, or of DIM's sizes.
    pub fn subscripts(&mut self, after: fn(Kind, Follows) -> Node) -> Step {
        self.deeper(SUBSCRIPT_STACK, |parser| parser.list(|parser| parser.number().map(|()| Kind::Number), after))
    }

    fn slices(&mut self, kind: Kind) -> Step {
        while kind == Kind::String && self.accept_char(b'(') {
            self.emit(Node::OpenSlice);
            self.deeper(SUBSCRIPT_STACK, |parser| parser.slice(false))?;
        }
        Ok(())
    }

    /// The inside of a string's brackets. Only a variable's may hold `subscripts` before the slice.
    fn slice(&mut self, subscripts: bool) -> Step {
        loop {
            if self.accept_char(b')') {
                self.emit(Node::SliceWhole);
                return Ok(());
            }
            if self.accept_word(Word::To) {
                self.emit(Node::SliceFromStart);
                break;
            }
            self.number()?;
            self.peek();
            let unclosed = self.fault(Problem::Expected("TO or a closing bracket"));
            let follows = self.follows();
            self.emit(Node::Index(follows));
            match follows {
                Follows::Comma if subscripts => {}
                Follows::Close => return Ok(()),
                Follows::To => break,
                Follows::Comma | Follows::Other => return Err(unclosed),
            }
        }
        if self.accept_char(b')') {
            self.emit(Node::SliceToEnd);
            return Ok(());
        }
        self.number()?;
        self.expect_char(b')')?;
        self.emit(Node::SliceTo);
        Ok(())
    }

    fn call(&mut self) -> Step<Kind> {
        self.advance();
        let (letter, kind) = self.short_name()?;
        self.expect_char(b'(')?;
        self.emit(Node::OpenFn(letter, kind));
        if !self.accept_char(b')') {
            self.deeper(6, |parser| parser.list(Self::expression, Node::Argument))?;
        }
        self.emit(Node::CallFn);
        Ok(kind)
    }
}

fn mismatch(wanted: Kind, offset: usize) -> Fault {
    Fault { offset, problem: if wanted == Kind::Number { Problem::ExpectedNumber } else { Problem::ExpectedString } }
}

/// What a function of one operand takes and gives.
fn prefix_function(word: Word) -> Option<(Kind, Kind)> {
    use Word::*;
    match word {
        ValString => Some((Kind::String, Kind::String)),
        Code | Val | Len => Some((Kind::String, Kind::Number)),
        Str | Chr => Some((Kind::Number, Kind::String)),
        Sin | Cos | Tan | Asn | Acs | Atn | Ln | Exp | Int | Sqr | Sgn | Abs | Peek | In | Usr => {
            Some((Kind::Number, Kind::Number))
        }
        _ => None,
    }
}

fn operator(symbol: Symbol) -> Option<(Operator, u8)> {
    let compare = |how: Comparison| (Operator::Compare(how), 5);
    Some(match symbol {
        Symbol::Char(b'^') | Symbol::Word(Word::Power) => (Operator::Power, 10),
        Symbol::Char(b'*') => (Operator::Multiply, 8),
        Symbol::Char(b'/') => (Operator::Divide, 8),
        Symbol::Char(b'+') => (Operator::Add, 6),
        Symbol::Char(b'-') => (Operator::Subtract, 6),
        Symbol::Char(b'=') => compare(Comparison::Equal),
        Symbol::Char(b'<') => compare(Comparison::Less),
        Symbol::Char(b'>') => compare(Comparison::Greater),
        Symbol::Word(Word::LessOrEqual) => compare(Comparison::LessOrEqual),
        Symbol::Word(Word::GreaterOrEqual) => compare(Comparison::GreaterOrEqual),
        Symbol::Word(Word::NotEqual) => compare(Comparison::NotEqual),
        Symbol::Word(Word::And) => (Operator::And, 3),
        Symbol::Word(Word::Or) => (Operator::Or, 2),
        _ => return None,
    })
}
