//! An expression in whole numbers, of the registers and memory.

use zx_board::probe::Location;
use zx_machine::Machine;

use super::registers::Register;
use crate::mistake::Mistake;

pub const NO_CODE: &str = "no machine code is running: `stepi` goes into it";
pub const NO_ADDRESS: &str = "an address is from 0 to 65535, written as 32768, $8000 or 0x8000";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    BitOr,
    BitXor,
    BitAnd,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Remainder,
    /// The address on the right, in the bank on the left.
    InBank,
}

/// What the hardware is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gauge {
    Bank,
    TState,
    ScanLine,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    Number(Whole),
    Register(Register),
    Gauge(Gauge),
    /// So many bytes at an address, with the low byte first.
    Memory(u8, Box<Term>),
    Operation(Operator, Box<[Term; 2]>),
}

/// A number, which as an address may be in a bank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Whole {
    pub number: i64,
    pub bank: Option<u8>,
}

impl From<i64> for Whole {
    fn from(number: i64) -> Whole {
        Whole { number, bank: None }
    }
}

impl Whole {
    pub fn location(self) -> Result<Location, Mistake> {
        Ok(Location::new(u16::try_from(self.number).map_err(|_| NO_ADDRESS)?, self.bank))
    }
}

/// What `let` can change, other than BASIC's variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Register(Register),
    /// So many bytes.
    Memory(u8, Location),
}

impl Term {
    pub fn number(number: i64) -> Term {
        Term::Number(number.into())
    }

    pub fn operation(operator: Operator, left: Term, right: Term) -> Term {
        Term::Operation(operator, Box::new([left, right]))
    }

    pub fn evaluate(&self, machine: &Machine) -> Result<Whole, Mistake> {
        let board = machine.board();
        let number = match self {
            Term::Number(whole) => return Ok(*whole),
            Term::Register(register) => register.read(machine.processor().ok_or(NO_CODE)?).into(),
            Term::Gauge(Gauge::Bank) => board.bank().unwrap_or(0).into(),
            Term::Gauge(Gauge::TState) => board.beam_place().t_state as i64,
            Term::Gauge(Gauge::ScanLine) => board.beam_place().line,
            Term::Memory(size, address) => {
                let first = address.evaluate(machine)?.location()?;
                (0..*size).map(|at| i64::from(board.read_at(first.plus(at.into()))) << (8 * at)).sum()
            }
            Term::Operation(operator, terms) => {
                return operator.apply(terms[0].evaluate(machine)?, terms[1].evaluate(machine)?, machine);
            }
        };
        Ok(number.into())
    }

    /// Adds the bytes that it reads. Returns false if its value turns on anything else, or if those may be others.
    pub fn find_bytes(&self, machine: &Machine, bytes: &mut Vec<Location>) -> bool {
        match self {
            Term::Number(_) => true,
            Term::Register(_) | Term::Gauge(_) => false,
            Term::Memory(size, address) => {
                let mut inner = Vec::new();
                let is_fixed = address.find_bytes(machine, &mut inner) && inner.is_empty();
                let Ok(first) = address.evaluate(machine).and_then(Whole::location) else { return false };
                bytes.extend((0..*size).map(|at| first.plus(at.into())));
                is_fixed
            }
            Term::Operation(_, terms) => terms.iter().all(|term| term.find_bytes(machine, bytes)),
        }
    }
}

impl Operator {
    fn apply(self, left: Whole, right: Whole, machine: &Machine) -> Result<Whole, Mistake> {
        let [a, b] = [left.number, right.number];
        let shift = u32::try_from(b).ok().filter(|&bits| bits < 32);
        let number = match self {
            // These two are as in BASIC.
            Operator::Or => Some(if b != 0 { 1 } else { a }),
            Operator::And => Some(if b != 0 { a } else { 0 }),
            Operator::Equal => Some((a == b).into()),
            Operator::Unequal => Some((a != b).into()),
            Operator::Less => Some((a < b).into()),
            Operator::AtMost => Some((a <= b).into()),
            Operator::Greater => Some((a > b).into()),
            Operator::AtLeast => Some((a >= b).into()),
            Operator::BitOr => Some(a | b),
            Operator::BitXor => Some(a ^ b),
            Operator::BitAnd => Some(a & b),
            Operator::ShiftLeft => shift.and_then(|bits| a.checked_mul(1 << bits)),
            Operator::ShiftRight => shift.map(|bits| a >> bits),
            Operator::Add => a.checked_add(b),
            Operator::Subtract => a.checked_sub(b),
            Operator::Multiply => a.checked_mul(b),
            Operator::Remainder => Some(a.checked_rem_euclid(b).ok_or("that divides by zero")?),
            Operator::InBank if machine.board().bank().is_none() => return Err("only the 128 has banks".into()),
            Operator::InBank if !(0..8).contains(&a) => return Err("a bank is from 0 to 7".into()),
            // An offset in a bank is as good as its address at the top of memory.
            Operator::InBank if (0..0x4000).contains(&b) || (0xC000..=0xFFFF).contains(&b) => {
                return Ok(Whole { number: b | 0xC000, bank: Some(a as u8) });
            }
            Operator::InBank => return Err("an address in a bank is from $C000 to $FFFF".into()),
        };
        let bank = match self {
            Operator::Add => left.bank.or(right.bank),
            Operator::Subtract => left.bank.filter(|_| right.bank.is_none()),
            _ => None,
        };
        Ok(Whole { number: number.ok_or("a number is too big")?, bank })
    }
}
