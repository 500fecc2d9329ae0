//! Results of the series functions. Every step of a series rounds, so it cannot be hurried, but programs often ask
//! again for the same angle or the same square.

use zx_float::Number;
use zx_syntax::Word;

const BITS: u32 = 10;

#[derive(Clone, Copy)]
struct Entry {
    question: (Word, Number, Number),
    answer: Number,
    t_states: u32,
}

/// Each question has one place, which holds the latest two that came to it.
#[derive(Clone, Default)]
pub struct Memo(Vec<[Option<Entry>; 2]>);

impl Memo {
    #[inline]
    fn place((word, a, b): (Word, Number, Number)) -> usize {
        let bits = |number: Number| u64::from(number.to_parts().0) << 32 | u64::from(number.to_parts().1);
        let mixed = (bits(a) ^ bits(b) << 19 ^ (word as u64) << 56).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        ((mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> (64 - BITS)) as usize
    }

    /// The answer, and what it costs the original.
    #[inline]
    pub fn recall(&self, question: (Word, Number, Number)) -> Option<(Number, u32)> {
        let entry = self.0.get(Memo::place(question))?.iter().flatten().find(|entry| entry.question == question)?;
        Some((entry.answer, entry.t_states))
    }

    pub fn keep(&mut self, question: (Word, Number, Number), answer: Number, t_states: u32) {
        self.0.resize(1 << BITS, [None; 2]);
        let place = &mut self.0[Memo::place(question)];
        *place = [Some(Entry { question, answer, t_states }), place[0]];
    }
}
