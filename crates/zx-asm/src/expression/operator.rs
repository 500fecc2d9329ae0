//! The operators' precedence and arithmetic, which are pasmo's.
//!
//! pasmo's values have 16 bits and no sign. These have 32 and a sign, so that one that does not fit can be told from
//! one that is negative, but their low 16 bits are always pasmo's. After a DEVICE, which pasmo would refuse, the
//! precedence and the arithmetic are sjasmplus's, which are much like C's.

use crate::syntax::keyword::Operator::{self, *};

/// From the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Choice,
    Half,
    Either,
    Both,
    Or,
    Xor,
    And,
    Sign,
    Comparison,
    Shift,
    Sum,
    Product,
    Operand,
}

/// The level of an operator that stands between two operands, and that of its right operand.
pub fn levels(operator: Operator, is_sjasmplus: bool) -> Option<(Level, Level)> {
    Some(match operator {
        ShiftLeft | ShiftRight if is_sjasmplus => (Level::Shift, Level::Sum),
        Xor if is_sjasmplus => (Level::Xor, Level::And),
        Multiply | Divide | Modulo | ShiftLeft | ShiftRight => (Level::Product, Level::Operand),
        Plus | Minus => (Level::Sum, Level::Product),
        Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual => (Level::Comparison, Level::Shift),
        And => (Level::And, Level::Sign),
        Or | Xor => (Level::Or, Level::Xor),
        Both => (Level::Both, Level::Or),
        Either => (Level::Either, Level::Both),
        Complement | Not | High | Low | Absolute | Nul | Defined => return None,
    })
}

pub fn is_true(value: i32) -> bool {
    value as u16 != 0
}

pub fn truth(is_so: bool) -> i32 {
    -i32::from(is_so)
}

/// There is no result for a division by zero.
pub fn apply(operator: Operator, left: i32, right: i32, is_sjasmplus: bool) -> Option<i32> {
    let mask = if is_sjasmplus { -1 } else { 0xFFFF };
    let [low_left, low_right] = [left & mask, right & mask];
    Some(match operator {
        Divide | Modulo if low_right == 0 => return None,
        Multiply => left.wrapping_mul(right),
        Divide => low_left.wrapping_div(low_right),
        Modulo => low_left.wrapping_rem(low_right),
        ShiftLeft => left.wrapping_shl(right as u32),
        ShiftRight => low_left.wrapping_shr(right as u32),
        Plus => left.wrapping_add(right),
        Minus => left.wrapping_sub(right),
        Equal => truth(low_left == low_right),
        NotEqual => truth(low_left != low_right),
        Less => truth(low_left < low_right),
        LessOrEqual => truth(low_left <= low_right),
        Greater => truth(low_left > low_right),
        GreaterOrEqual => truth(low_left >= low_right),
        And => left & right,
        Or => left | right,
        Xor => left ^ right,
        Both | Either => truth(is_true(right)),
        Complement | Not | High | Low | Absolute | Nul | Defined => return None,
    })
}
