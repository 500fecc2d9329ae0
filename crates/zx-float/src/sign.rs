//! Negation, ABS and SGN.

use crate::time::Step;
use crate::{Calculator, Number};

impl Calculator {
    #[inline(always)]
    pub fn negate(&mut self, a: Number) -> Number {
        if self.is_zero(a) {
            self.spend(Step::NegateZero);
            a
        } else if a.exponent() == 0 {
            self.spend(Step::NegateSmall);
            Number::small_from_magnitude(!a.sign_byte(), a.small_magnitude())
        } else {
            self.spend(Step::Negate);
            a.with_sign_flipped()
        }
    }

    #[inline(always)]
    pub fn abs(&mut self, a: Number) -> Number {
        if !self.family.is_zx81() && a.exponent() == 0 {
            self.spend(Step::AbsSmall);
            Number::small(0, a.small_magnitude())
        } else {
            self.spend(Step::Abs);
            a.with_sign_cleared()
        }
    }

    #[inline(always)]
    pub fn sgn(&mut self, a: Number) -> Number {
        let sign = a.mantissa() & 1 << 31;
        if self.is_zero(a) {
            self.spend(Step::SgnZero);
            // The ZX81 rotates the sign into the second byte even of a zero.
            return Number::new(0, sign | u32::from(a.sign_byte() >> 1) << 24 | a.mantissa() & 0xFF_FFFF);
        }
        self.spend(Step::Sgn);
        match (self.family.is_zx81(), a.is_negative()) {
            (true, _) => Number::new(0x81, sign),
            (false, true) => Number::small(0xFF, 0xFFFF),
            (false, false) => Number::small(0, 1),
        }
    }
}
