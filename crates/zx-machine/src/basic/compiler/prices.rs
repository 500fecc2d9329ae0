//! The part of a statement's time that its text alone decides.

use zx_float::Comparison;
use zx_syntax::{Follows, Item, Kind, Node, Operator, Parsed, Place, Word};

use crate::basic::code::op::Op;
use crate::basic::cost::{Cost, Costs};
use crate::basic::meter::Meter;
use crate::memory::codes;

/// The fixed costs of what is being compiled. The ZX81 reads no further than a THEN whose condition fails, so each
/// THEN there starts a new part.
pub struct Bill {
    parts: Vec<u32>,
}

impl Bill {
    pub fn new(costs: &Costs, parsed: &Parsed) -> Bill {
        Bill { parts: vec![costs[Cost::Blank] * parsed.blanks as u32] }
    }

    /// Adds a node just compiled, and takes over the work that compiling it has put on the clock.
    pub fn add(&mut self, meter: &mut Meter, node: &Node) {
        let spent = std::mem::take(&mut meter.work).try_into().unwrap_or(u32::MAX);
        if let Some(part) = self.parts.last_mut() {
            *part = part.saturating_add(price_node(&meter.costs, node)).saturating_add(spent);
        }
        if *node == Node::Then && meter.family.is_zx81() {
            self.parts.push(0);
        }
    }

    /// Gives each guard the part that follows it, and returns the part that is always paid.
    pub fn settle(self, ops: &mut [Op]) -> u32 {
        let guards = ops.iter_mut().filter(|op| matches!(op, Op::Guard(_)));
        for (guard, &part) in guards.zip(&self.parts[1..]) {
            *guard = Op::Guard(part);
        }
        self.parts[0]
    }
}

impl Costs {
    /// What a statement costs beyond its nodes. `text` starts at its command.
    pub fn of_statement(&self, parsed: &Parsed, text: &[u8]) -> u32 {
        let is_passed =
            matches!(parsed.items.first().map(|item| &item.node), Some(Node::Begin(Word::Data | Word::DefFn)));
        self[Cost::Statement] + if is_passed { self.of_passing(&text[..parsed.length.min(text.len())]) } else { 0 }
    }

    /// VAL and INPUT scan an expression once for its syntax, with no searches or arithmetic, before they work it out.
    pub fn of_checking(&self, parsed: &Parsed) -> u32 {
        let nodes = parsed.items.iter().map(|item| price_check(self, &item.node));
        nodes.fold(self[Cost::Blank] * parsed.blanks as u32, u32::saturating_add)
    }

    /// The Spectrum finds a leading point early in the table that it searches to the end for a digit.
    pub fn saved_by_points(&self, parsed: &Parsed, text: &[u8]) -> u32 {
        const HIDDEN_BYTES: usize = 6;
        let has_point = |item: &&Item| match item.node {
            Node::Number(_, digits) => text.get(item.reach.wrapping_sub(HIDDEN_BYTES + digits)) == Some(&b'.'),
            _ => false,
        };
        self[Cost::SavedByPoint] * parsed.items.iter().filter(has_point).count() as u32
    }

    /// The cost of looking through a statement for its end. The ROM steps over a hidden number in one go.
    pub fn of_passing(&self, statement: &[u8]) -> u32 {
        let mut codes = statement.iter();
        let mut price = self[Cost::StatementPassed];
        while let Some(&code) = codes.next() {
            if code == codes::NUMBER {
                codes.nth(4);
            }
            price += self[if code == codes::NUMBER { Cost::LiteralPassed } else { Cost::BytePassed }];
        }
        price
    }
}

fn price_node(costs: &Costs, node: &Node) -> u32 {
    let sized = |cost: Cost, each: Cost, count: usize| costs[cost] + costs[each] * count as u32;
    let named = |cost: Cost, rest: &[u8]| {
        sized(cost, Cost::NameByte, rest.len()) + if rest.is_empty() { 0 } else { costs[Cost::LongName] }
    };
    let cost = match *node {
        Node::Number(_, digits) => return sized(Cost::Literal, Cost::Digit, digits),
        Node::Text { length, .. } => return sized(Cost::Text, Cost::TextByte, length),
        Node::Variable(ref name) => return named(Cost::Variable, &name.rest),
        Node::Target(Place::Number(ref name)) => return named(Cost::Target, &name.rest),
        Node::Target(Place::String(_)) => Cost::TargetString,
        Node::Target(Place::Element) => Cost::TargetElement,
        Node::Target(Place::Slice) => Cost::TargetSlice,
        Node::Default(_) => Cost::Default,
        Node::StringVariable(_) => Cost::StringVariable,
        Node::OpenString(_) => Cost::SlicedVariable,
        Node::OpenArray(_) => Cost::Array,
        Node::Subscript(_) => Cost::Subscript,
        Node::Dimension => Cost::Dimension,
        Node::OpenSlice | Node::SliceWhole => Cost::Slice,
        Node::SliceFromStart => Cost::SliceFromStart,
        Node::SliceToEnd => Cost::SliceToEnd,
        Node::Index(Follows::Comma) => Cost::IndexBeforeComma,
        Node::Index(Follows::To) => Cost::IndexBeforeTo,
        Node::Index(_) => Cost::Index,
        Node::SliceTo => Cost::SliceTo,
        Node::Bracket => Cost::Bracket,
        Node::Negate => Cost::Negate,
        Node::Binary(Operator::Compare(how), Kind::String) => {
            return costs[comparison_cost(how)] + costs[Cost::CompareStrings];
        }
        Node::Binary(operator, kind) => operator_cost(operator, kind),
        Node::Function(word) => function_cost(word),
        Node::UdgAddress => Cost::UdgAddress,
        Node::StreamKey => Cost::Inkey,
        Node::Arc => Cost::Arc,
        Node::CallFn => Cost::Fn,
        Node::Argument(..) => Cost::Argument,
        // No cost has been fitted for the 128's own commands.
        Node::Begin(word) if !word.shares_udg_code() => command_cost(word),
        Node::Read(..) => Cost::Read,
        Node::Input(..) | Node::InputLine(_) => Cost::Input,
        Node::Print(Kind::Number) => Cost::PrintNumber,
        Node::Print(Kind::String) => Cost::PrintString,
        Node::Stream => Cost::Stream,
        Node::At => Cost::At,
        Node::Tab => Cost::Tab,
        Node::Comma => Cost::Comma,
        Node::Semicolon => Cost::Semicolon,
        Node::NewLine => Cost::NewLine,
        Node::Colour(Word::Ink | Word::Paper) => Cost::InkOrPaper,
        Node::Colour(_) => Cost::OtherColour,
        _ => return 0,
    };
    costs[cost]
}

fn price_check(costs: &Costs, node: &Node) -> u32 {
    let cost = match *node {
        Node::Variable(ref name) => {
            return costs[Cost::CheckedVariable] + costs[Cost::CheckedNameByte] * name.rest.len() as u32;
        }
        Node::Text { length, .. } => return costs[Cost::CheckedText] + costs[Cost::TextByte] * length as u32,
        Node::Number(..) => Cost::CheckedLiteral,
        Node::StringVariable(_) => Cost::CheckedString,
        Node::OpenArray(_) | Node::OpenString(_) => Cost::CheckedArray,
        Node::Subscript(_) | Node::Index(_) | Node::SliceTo | Node::Argument(..) => Cost::CheckedSubscript,
        Node::Bracket | Node::OpenSlice => Cost::CheckedBracket,
        Node::Negate => Cost::CheckedNegation,
        Node::Binary(Operator::Compare(_) | Operator::And | Operator::Or, _) => Cost::CheckedCondition,
        Node::Binary(..) => Cost::CheckedOperator,
        Node::Function(Word::Pi | Word::Rnd | Word::Inkey) | Node::CallFn => Cost::CheckedKeyword,
        Node::Function(_) | Node::UdgAddress => Cost::CheckedFunction,
        _ => return 0,
    };
    costs[cost]
}

fn operator_cost(operator: Operator, kind: Kind) -> Cost {
    match (operator, kind) {
        (Operator::Add, Kind::String) => Cost::Concatenate,
        (Operator::And, Kind::String) => Cost::StringAnd,
        (Operator::Add, _) => Cost::Add,
        (Operator::Subtract, _) => Cost::Subtract,
        (Operator::Multiply, _) => Cost::Multiply,
        (Operator::Divide, _) => Cost::Divide,
        (Operator::Power, _) => Cost::Power,
        (Operator::Compare(how), _) => comparison_cost(how),
        (Operator::And, _) => Cost::And,
        (Operator::Or, _) => Cost::Or,
    }
}

fn comparison_cost(how: Comparison) -> Cost {
    match how {
        Comparison::Equal => Cost::Equal,
        Comparison::Greater => Cost::Greater,
        Comparison::Less => Cost::Less,
        Comparison::LessOrEqual => Cost::LessOrEqual,
        Comparison::GreaterOrEqual => Cost::GreaterOrEqual,
        Comparison::NotEqual => Cost::NotEqual,
    }
}

fn function_cost(word: Word) -> Cost {
    match word {
        Word::Not => Cost::Not,
        Word::Rnd => Cost::Rnd,
        Word::Pi | Word::Free => Cost::Pi,
        Word::Inkey => Cost::Inkey,
        Word::Peek | Word::Usr => Cost::Peek,
        Word::In => Cost::In,
        Word::Int => Cost::Int,
        Word::Abs => Cost::Abs,
        Word::Sgn => Cost::Sgn,
        Word::Point | Word::Stick => Cost::Point,
        Word::Attr => Cost::Attr,
        Word::Screen => Cost::Screen,
        Word::Val | Word::ValString => Cost::Val,
        Word::Str => Cost::Str,
        Word::Chr => Cost::Chr,
        Word::Code => Cost::Code,
        Word::Len => Cost::Len,
        _ => Cost::Function,
    }
}

fn command_cost(word: Word) -> Cost {
    match word {
        Word::Let => Cost::Let,
        Word::If => Cost::If,
        Word::For => Cost::For,
        Word::Next => Cost::Next,
        Word::GoTo => Cost::GoTo,
        Word::GoSub => Cost::GoSub,
        Word::Return => Cost::Return,
        Word::Rem => Cost::Rem,
        Word::Poke => Cost::Poke,
        Word::Out => Cost::Out,
        Word::Randomize => Cost::Randomize,
        Word::Pause => Cost::Pause,
        Word::Cls => Cost::Cls,
        Word::Scroll => Cost::Scroll,
        Word::Border => Cost::Border,
        Word::Beep => Cost::Beep,
        Word::Restore => Cost::Restore,
        Word::Data | Word::DefFn => Cost::Data,
        Word::Read => Cost::ReadStatement,
        Word::Input => Cost::InputStatement,
        Word::Ink | Word::Paper | Word::Flash | Word::Bright | Word::Inverse | Word::Over => Cost::PermanentColour,
        Word::Dim => Cost::Dim,
        Word::Print | Word::Lprint => Cost::Print,
        Word::Plot | Word::Unplot => Cost::Plot,
        Word::Draw => Cost::Draw,
        Word::Circle => Cost::Circle,
        _ => Cost::Command,
    }
}
