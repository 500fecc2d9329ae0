//! The part of a statement's time that its text alone decides.

use zx_syntax::{Kind, Node, Operator, Parsed, Place, Word};

use crate::cost::{Cost, Costs};

pub fn price(costs: &Costs, parsed: &Parsed) -> u32 {
    let nodes = parsed.items.iter().map(|item| price_node(costs, &item.node));
    nodes.fold(costs[Cost::Blank] * parsed.blanks as u32, u32::saturating_add)
}

fn price_node(costs: &Costs, node: &Node) -> u32 {
    let sized = |cost: Cost, each: Cost, count: usize| costs[cost] + costs[each] * count as u32;
    let cost = match *node {
        Node::Number(_, digits) => return sized(Cost::Literal, Cost::Digit, digits),
        Node::Text { length, .. } => return sized(Cost::Text, Cost::TextByte, length),
        Node::Variable(ref name) => return sized(Cost::Variable, Cost::NameByte, name.rest.len()),
        Node::Target(Place::Number(ref name)) => return sized(Cost::Target, Cost::NameByte, name.rest.len()),
        Node::Target(Place::String(_)) => Cost::Target,
        Node::Default(_) => Cost::Default,
        Node::StringVariable(_) | Node::OpenString(_) => Cost::StringVariable,
        Node::OpenArray(_) => Cost::Array,
        Node::Subscript(_) | Node::Dimension => Cost::Subscript,
        Node::OpenSlice | Node::SliceFromStart | Node::SliceToEnd | Node::SliceWhole => Cost::Slice,
        Node::Index(_) | Node::SliceTo => Cost::Index,
        Node::Bracket => Cost::Bracket,
        Node::Negate => Cost::Negate,
        Node::Binary(operator, kind) => operator_cost(operator, kind),
        Node::Function(word) => function_cost(word),
        Node::UdgAddress | Node::StreamKey => Cost::StringFunction,
        Node::CallFn => Cost::Fn,
        Node::Argument(..) => Cost::Argument,
        Node::Begin(word) => command_cost(word),
        Node::Read(..) => Cost::Read,
        Node::Input(..) | Node::InputLine(_) => Cost::Input,
        Node::Print(_) | Node::Stream => Cost::Item,
        Node::At => Cost::At,
        Node::Tab => Cost::Tab,
        Node::Comma | Node::Semicolon => Cost::Separator,
        Node::Colour(_) => Cost::Colour,
        _ => return 0,
    };
    costs[cost]
}

fn operator_cost(operator: Operator, kind: Kind) -> Cost {
    match (operator, kind) {
        (Operator::Add, Kind::String) => Cost::Concatenate,
        (Operator::Compare(_), Kind::String) => Cost::CompareStrings,
        (Operator::Add, _) => Cost::Add,
        (Operator::Subtract, _) => Cost::Subtract,
        (Operator::Multiply, _) => Cost::Multiply,
        (Operator::Divide, _) => Cost::Divide,
        (Operator::Power, _) => Cost::Power,
        (Operator::Compare(_), _) => Cost::Compare,
        (Operator::And | Operator::Or, _) => Cost::Logic,
    }
}

fn function_cost(word: Word) -> Cost {
    match word {
        Word::Not => Cost::Not,
        Word::Rnd => Cost::Rnd,
        Word::Pi | Word::Free => Cost::Pi,
        Word::Inkey => Cost::Inkey,
        Word::Peek | Word::In | Word::Usr => Cost::Peek,
        Word::Point | Word::Attr | Word::Screen | Word::Stick => Cost::Coordinates,
        Word::Val | Word::ValString => Cost::Val,
        Word::Str => Cost::Str,
        Word::Chr => Cost::Chr,
        Word::Code | Word::Len => Cost::StringFunction,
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
        Word::Poke | Word::Out => Cost::Poke,
        Word::Dim => Cost::Dim,
        Word::Print | Word::Lprint => Cost::Print,
        Word::Plot | Word::Unplot | Word::Draw | Word::Circle => Cost::Plot,
        _ => Cost::Command,
    }
}
