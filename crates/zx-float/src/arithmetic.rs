//! The four operations and comparison: small integers first, then zeros, then floats.

use zx_model::Family;

use crate::float::Float;
use crate::time::Step;
use crate::{Calculator, Fault, Number};

/// One of the six comparisons.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// By family, comparison and the sign of the difference (positive, negative, and zero twice): the T-states that follow
/// the subtraction, doubled, plus 1 if the comparison holds.
pub(crate) const VERDICTS: [[[u32; 4]; 6]; 3] = {
    const STEPS: [Step; 6] =
        [Step::Equal, Step::NotEqual, Step::Less, Step::LessOrEqual, Step::Greater, Step::GreaterOrEqual];
    let mut all = [[[0; 4]; 6]; 3];
    let mut index = 0;
    while index < 3 * 6 * 4 {
        let family = Family::ALL[index / 24];
        let how = index / 4 % 6;
        let sign = index % 4;
        let is_zero = sign >= 2;
        let is_first_kind = how % 2 == 0;
        let (holds, tests_sign) = if how < 2 {
            (is_zero == is_first_kind, is_zero && family.is_zx81())
        } else {
            ((sign == 0) == is_first_kind, !is_zero)
        };
        let t_states = STEPS[how].cost(family) + if tests_sign { Step::CompareSign.cost(family) } else { 0 };
        all[family as usize][how][sign] = 2 * t_states as u32 + holds as u32;
        index += 1;
    }
    all
};

/// Adds small integers as 24 bits. This lets -65536 through, and keeps the unused last byte of `a`.
#[inline(always)]
fn small_sum(a: Number, b: Number) -> Option<Number> {
    let (word, carry) = a.word().overflowing_add(b.word());
    let sign = a.sign_byte().wrapping_add(b.sign_byte()).wrapping_add(carry.into());
    matches!(sign, 0 | 0xFF).then(|| Number::new(0, Number::small(sign, word).mantissa() | a.mantissa() & 0xFF))
}

impl Calculator {
    #[inline(always)]
    pub fn add(&mut self, a: Number, b: Number) -> Result<Number, Fault> {
        if Number::both_small(a, b) {
            if let Some(sum) = self.add_naturals(a, b) {
                return Ok(sum);
            }
            if self.family.is_zx81() {
                return Ok(self.rarely(move |this| this.sum_of_zx81_zeros(a, b)));
            }
            if let Some(sum) = small_sum(a, b) {
                self.spend(Step::AddSmall);
                return Ok(sum);
            }
            self.spend(Step::AddSmallOverflow);
        }
        let a = self.unpack(a);
        let b = self.unpack(b);
        self.sum(a, b).pack()
    }

    #[inline(always)]
    pub fn subtract(&mut self, a: Number, b: Number) -> Result<Number, Fault> {
        if self.family.is_zx81() {
            if b.exponent() == 0 {
                self.spend(Step::SubtractZero);
                return Ok(a);
            }
        } else if let Some(difference) = self.subtract_naturals(a, b) {
            return Ok(difference);
        }
        let b = self.subtrahend(b);
        self.add(a, b)
    }

    #[inline(always)]
    pub fn multiply(&mut self, a: Number, b: Number) -> Result<Number, Fault> {
        if !self.family.is_zx81() && Number::both_small(a, b) {
            let multiplier = u32::from(a.small_magnitude());
            let product = multiplier * u32::from(b.small_magnitude());
            if let Ok(magnitude) = u16::try_from(product) {
                self.spend(Step::MultiplySmall);
                // The ROM's time goes by the bits that are set, but the length is near enough and cheaper.
                self.repeat(Step::MultiplySmallBit, (multiplier | 1).ilog2());
                let sign = if magnitude == 0 { 0 } else { a.sign_byte() ^ b.sign_byte() };
                return Ok(Number::small_from_magnitude(sign, magnitude));
            }
            self.spend(Step::MultiplySmallOverflow);
        }
        let first = self.unpack(a);
        let second = self.unpack(b);
        if first.has_no_exponent() {
            self.spend(Step::MultiplyZero);
            return Ok(self.zero_like(a));
        }
        if second.has_no_exponent() {
            self.spend(Step::MultiplyByZero);
            return Ok(Number::ZERO);
        }
        self.product(first, second).pack()
    }

    #[inline(always)]
    pub fn divide(&mut self, a: Number, b: Number) -> Result<Number, Fault> {
        let first = self.unpack(a);
        let second = self.unpack(b);
        if second.has_no_exponent() {
            std::hint::cold_path();
            return Err(Fault::TooBig);
        }
        if first.has_no_exponent() {
            self.spend(Step::DivideZero);
            return Ok(self.zero_like(a));
        }
        self.quotient(first, second).pack()
    }

    /// Compares by subtracting, so it can overflow, and can find two different numbers equal.
    #[inline(always)]
    pub fn compare(&mut self, how: Comparison, a: Number, b: Number) -> Result<bool, Fault> {
        let (a, b) = if matches!(how, Comparison::Less | Comparison::GreaterOrEqual) { (b, a) } else { (a, b) };
        let verdict = VERDICTS[self.family as usize][how as usize][self.sign_of_difference(a, b)? % 4];
        self.spend_t_states((verdict >> 1).into());
        Ok(verdict & 1 != 0)
    }

    /// The sign of `a - b`, as an index of [`VERDICTS`], without building it where that can be avoided.
    #[inline(always)]
    fn sign_of_difference(&mut self, a: Number, b: Number) -> Result<usize, Fault> {
        let sign = |(zero, negative): (bool, bool)| 2 * usize::from(zero) + usize::from(negative);
        if !self.family.is_zx81() && Number::both_natural(a, b) {
            self.spend_on_natural_difference(b);
            return Ok(sign((a.word() == b.word(), a.word() < b.word())));
        }
        if self.family.is_zx81() && b.exponent() == 0 {
            self.spend(Step::SubtractZero);
            return Ok(sign((a.exponent() == 0, a.is_negative())));
        }
        let b = self.subtrahend(b);
        if !self.family.is_zx81() && Number::both_small(a, b) {
            if let Some(difference) = small_sum(a, b) {
                self.spend(Step::AddSmall);
                return Ok(sign((difference.is_zero(), difference.is_negative())));
            }
            self.spend(Step::AddSmallOverflow);
        }
        let a = self.unpack(a);
        let b = self.unpack(b);
        self.sum(a, b).classify().map(sign)
    }

    #[inline(always)]
    pub(crate) const fn spend_on_natural_difference(&mut self, b: Number) {
        self.spend(Step::AddSmall);
        self.spend(Step::Subtract);
        self.repeat(Step::SubtractSmall, !b.is_zero() as u32);
    }

    /// Negates `b` on the way to an addition.
    #[inline(always)]
    pub(crate) fn subtrahend(&mut self, b: Number) -> Number {
        self.spend(Step::Subtract);
        if self.family.is_zx81() || b.exponent() != 0 {
            self.spend(Step::SubtractFloat);
            b.with_sign_flipped()
        } else if b.is_zero() {
            b
        } else {
            self.spend(Step::SubtractSmall);
            Number::small_from_magnitude(!b.sign_byte(), b.small_magnitude())
        }
    }

    /// Turns a small integer into a float. The ZX81 has no such operation, and spends no time.
    #[inline(always)]
    pub fn restack(&mut self, a: Number) -> Number {
        self.spend(Step::Restack);
        self.float_form(a)
    }

    /// The float form of a zero: the ZX81 keeps whatever mantissa it has.
    #[inline(always)]
    fn zero_like(&self, a: Number) -> Number {
        if self.family.is_zx81() { a } else { Number::ZERO }
    }

    #[inline(always)]
    pub(crate) const fn float_form(&mut self, a: Number) -> Number {
        if self.family.is_zx81() || a.exponent() != 0 { a } else { self.unpack(a).repack() }
    }

    /// As [`Self::float_form`], ready for an operation.
    #[inline(always)]
    const fn unpack(&mut self, a: Number) -> Float {
        if self.family.is_zx81() || a.exponent() != 0 {
            return Float::unpack(a);
        }
        let magnitude = a.small_magnitude() as u32;
        if magnitude == 0 {
            self.spend(Step::RestackZero);
            return Float::unpack(Number::ZERO);
        }
        self.spend(Step::RestackSmall);
        self.repeat(Step::RestackBit, magnitude.leading_zeros() % 8);
        // Here the ROM takes the sign from the lowest bit of the sign byte.
        Float::whole(magnitude, a.sign_byte() & 1 != 0)
    }
}
