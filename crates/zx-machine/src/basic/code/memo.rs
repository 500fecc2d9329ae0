//! The functions that the ROM works out by series. They are slow, and programs often ask again for the same angle or
//! the same square, so the latest results are kept.

use zx_float::{Calculator, Number};
use zx_model::Family;
use zx_syntax::Word;

use crate::report::{Error, Flow};

const BITS: u32 = 11;

/// The function with its first operand, and its second operand. No key is all zeros.
type Key = [u64; 2];

#[derive(Clone, Copy)]
struct Entry {
    key: Key,
    answer: Number,
    t_states: u32,
}

/// A direct-mapped cache: each key has one place, which holds the latest result that was put there.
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
        let key = [bits(operand) | (word as u64 + 1) << 40, bits(exponent)];
        let mixed = (key[0] ^ key[1] << 23).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        if self.0.is_empty() {
            self.0 = vec![Entry { key: [0; 2], answer: Number::ZERO, t_states: 0 }; 1 << BITS];
        }
        let entry = &mut self.0[((mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> (64 - BITS)) as usize];
        if entry.key == key {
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
        *entry = Entry { key, answer, t_states };
        Ok((answer, t_states))
    }
}
