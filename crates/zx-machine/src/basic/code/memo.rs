//! The functions that the ROM works out by series. They are dear, and programs often ask again for the same angle or
//! the same square, so the latest results are kept.

use zx_float::{Calculator, Number};
use zx_model::Family;
use zx_syntax::Word;

use crate::report::{Error, Flow};

const BITS: u32 = 11;

/// The function with its first operand, and its second operand. None is all zeros.
type Question = [u64; 2];

#[derive(Clone, Copy)]
struct Entry {
    question: Question,
    answer: Number,
    t_states: u32,
}

/// Each question has one place, which holds the latest that came to it.
#[derive(Clone, Default)]
pub struct Memo(Vec<Entry>);

pub fn is_series(word: Word) -> bool {
    use Word::*;
    matches!(word, Sin | Cos | Tan | Asn | Acs | Atn | Ln | Exp | Sqr)
}

impl Memo {
    /// The value of a series function or a power, and what it costs the original.
    #[inline(never)]
    pub fn answer(&mut self, family: Family, word: Word, operand: Number, exponent: Number) -> Flow<(Number, u32)> {
        let bits = |number: Number| u64::from(number.to_parts().0) << 32 | u64::from(number.to_parts().1);
        let question = [bits(operand) | (word as u64 + 1) << 40, bits(exponent)];
        let mixed = (question[0] ^ question[1] << 23).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        if self.0.is_empty() {
            self.0 = vec![Entry { question: [0; 2], answer: Number::ZERO, t_states: 0 }; 1 << BITS];
        }
        let entry = &mut self.0[((mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> (64 - BITS)) as usize];
        if entry.question == question {
            return Ok((entry.answer, entry.t_states));
        }
        let mut calculator = Calculator::new(family);
        let answer = match word {
            Word::Sin => calculator.sin(operand),
            Word::Cos => calculator.cos(operand),
            Word::Tan => calculator.tan(operand),
            Word::Asn => calculator.asn(operand),
            Word::Acs => calculator.acs(operand),
            Word::Atn => calculator.atn(operand),
            Word::Ln => calculator.ln(operand),
            Word::Exp => calculator.exp(operand),
            Word::Sqr => calculator.sqr(operand),
            Word::Power => calculator.power(operand, exponent),
            _ => return Err(Error::NONSENSE),
        }?;
        let t_states = calculator.t_states as u32;
        *entry = Entry { question, answer, t_states };
        Ok((answer, t_states))
    }
}
