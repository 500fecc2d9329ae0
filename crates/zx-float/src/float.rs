//! Addition, multiplication and division of unpacked floats, with the ROMs' rounding.

use std::hint::{cold_path, select_unpredictable};

use zx_model::Family;

use crate::time::Step;
use crate::{Calculator, Fault, Number};

const TOP_BIT: u64 = 1 << 31;

/// The steps of an addition, summed in advance because counting them would take longer than the addition.
struct AddTimes {
    /// By the difference of the exponents.
    by_distance: [u32; 64],
    /// By the leading zeros of the total in 64 bits: 31 after a carry, and over 32 if it needs normalising.
    by_zeros: [u32; 64],
}

static ADD_TIMES: [AddTimes; 3] = {
    let mut all = [const { AddTimes { by_distance: [0; 64], by_zeros: [0; 64] } }; 3];
    let mut index = 0;
    while index < 3 * 64 {
        let family = Family::ALL[index / 64];
        let bits = index as u64 % 64;
        let align = if bits == 0 { 0 } else { Step::AddAlign.cost(family) + Step::AddAlignBit.cost(family) * bits };
        let normalise =
            if bits < 32 { Step::AddCarry.cost(family) } else { Step::NormaliseBit.cost(family) * (bits - 32) };
        all[family as usize].by_distance[bits as usize] = (Step::Add.cost(family) + align) as u32;
        all[family as usize].by_zeros[bits as usize] = normalise as u32;
        index += 1;
    }
    all
};

/// Plain x86-64 has no instruction for this, and a table is quicker than what the compiler makes do with.
#[inline(always)]
const fn set_bits(value: u32) -> u32 {
    static COUNTS: [u8; 1 << 11] = {
        let mut counts = [0; 1 << 11];
        let mut index = 0;
        while index < counts.len() {
            counts[index] = index.count_ones() as u8;
            index += 1;
        }
        counts
    };
    if cfg!(any(not(target_arch = "x86_64"), target_feature = "popcnt")) {
        return value.count_ones();
    }
    let value = value as usize;
    (COUNTS[value & 0x7FF] + COUNTS[value >> 11 & 0x7FF] + COUNTS[value >> 22]) as u32
}

/// A float in the middle of a calculation.
#[derive(Clone, Copy)]
pub(crate) struct Float {
    /// Unbounded. Over 255 is an overflow, 0 becomes the smallest number, and under 0 is zero.
    exponent: i32,
    /// 32 bits, with the top one set.
    magnitude: u64,
    /// All ones if negative.
    sign: i64,
}

impl Float {
    const ZERO: Float = Float { exponent: -1, magnitude: TOP_BIT, sign: 0 };

    #[inline(always)]
    pub(crate) const fn unpack(a: Number) -> Float {
        Float {
            exponent: a.exponent() as i32,
            magnitude: a.magnitude() as u64,
            sign: (a.mantissa() as i32 >> 31) as i64,
        }
    }

    /// For any `magnitude` but 0.
    #[inline(always)]
    pub(crate) const fn whole(magnitude: u32, is_negative: bool) -> Float {
        let zeros = magnitude.leading_zeros();
        Float { exponent: 0xA0 - zeros as i32, magnitude: (magnitude << zeros) as u64, sign: -(is_negative as i64) }
    }

    /// Whether it was unpacked from a zero.
    #[inline(always)]
    pub(crate) const fn has_no_exponent(self) -> bool {
        self.exponent == 0
    }

    /// The reverse of [`Self::unpack`].
    #[inline(always)]
    pub(crate) const fn repack(self) -> Number {
        Number::new(self.exponent as u8, self.magnitude as u32 & !(1 << 31) | (self.sign as u32) << 31)
    }

    #[inline(always)]
    pub(crate) const fn pack(self) -> Result<Number, Fault> {
        if self.in_range() {
            return Ok(self.repack());
        }
        cold_path();
        match self.exponent {
            ..0 => Ok(Number::ZERO),
            0 => Ok(Number::new(1, (self.sign as u32) << 31)),
            _ => Err(Fault::TooBig),
        }
    }

    /// The sign of the number that [`Self::pack`] would give, as (is zero, is negative).
    #[inline(always)]
    pub(crate) fn classify(self) -> Result<(bool, bool), Fault> {
        if self.exponent > 255 {
            cold_path();
            return Err(Fault::TooBig);
        }
        Ok((self.exponent < 0, self.sign != 0))
    }

    #[inline(always)]
    pub(crate) const fn in_range(self) -> bool {
        matches!(self.exponent, 1..=255)
    }

    #[inline(always)]
    pub(crate) fn negated(self) -> Float {
        Float { sign: !self.sign, ..self }
    }

    #[inline(always)]
    fn signed(self) -> i64 {
        (self.magnitude as i64 ^ self.sign) - self.sign
    }

    #[inline(always)]
    fn negatives(self) -> u32 {
        self.sign as u32 & 1
    }

    /// Normalises and rounds a product or quotient that has one of its top two bits set.
    #[inline(always)]
    const fn rounded(exponent: i32, wide: u64, sign: i64) -> Float {
        let top = (wide >> 63) as u32;
        let exponent = exponent - 1 + top as i32;
        let magnitude = ((wide >> (30 + top)) + 1) >> 1;
        if magnitude >> 32 != 0 {
            cold_path();
            // The ROM gives up on an underflow before it rounds.
            return Float { exponent: exponent + (exponent >= 0) as i32, magnitude: TOP_BIT, sign };
        }
        Float { exponent, magnitude, sign }
    }
}

impl Calculator {
    /// Adds two floats, either of which may have been unpacked from zero.
    #[inline(always)]
    pub(crate) fn sum(&mut self, a: Float, b: Float) -> Float {
        let distance = a.exponent.abs_diff(b.exponent);
        let first_is_larger = a.exponent > b.exponent;
        if distance > 32 {
            let (large, little) = if first_is_larger { (a, b) } else { (b, a) };
            self.spend(if little.exponent == 0 { Step::AddZero } else { Step::AddNegligible });
            self.repeat(Step::AddNegativeOperand, a.negatives() + b.negatives());
            self.repeat(Step::AddNegativeSum, large.negatives());
            return large;
        }
        if a.exponent == 0 || b.exponent == 0 {
            return self.rarely(move |this| this.sum_near_zero(a, b));
        }
        if a.sign | b.sign == 0 {
            let large = select_unpredictable(first_is_larger, a.magnitude, b.magnitude);
            let little = select_unpredictable(first_is_larger, b.magnitude, a.magnitude);
            return self.add_magnitudes(a.exponent.max(b.exponent), large, little, distance);
        }
        self.repeat(Step::AddNegativeOperand, a.negatives() + b.negatives());
        let large = select_unpredictable(first_is_larger, a.signed(), b.signed());
        let little = select_unpredictable(first_is_larger, b.signed(), a.signed());
        self.align_and_add(a.exponent.max(b.exponent), large, little, distance)
    }

    /// The ROM takes the mantissa of a number with a zero exponent as it stands, sign bit and all.
    fn sum_near_zero(&mut self, a: Float, b: Float) -> Float {
        let value =
            |x: Float| if x.exponent == 0 { (x.magnitude ^ TOP_BIT & !x.sign as u64) as i64 } else { x.signed() };
        let (large, little) = if a.exponent > b.exponent { (a, b) } else { (b, a) };
        if value(a) == 0 && value(b) == 0 {
            self.spend(Step::AddTwoZeros);
            return Float::ZERO;
        }
        self.repeat(Step::AddNegativeOperand, u32::from(value(large) < 0));
        self.align_and_add(large.exponent, value(large), value(little), large.exponent as u32)
    }

    /// As [`Self::align_and_add`], for positive floats, whose sum needs no normalising.
    #[inline(always)]
    fn add_magnitudes(&mut self, exponent: i32, large: u64, little: u64, distance: u32) -> Float {
        let total = large + (((little << 1 >> distance) + 1) >> 1);
        let carry = (total >> 32) as u32;
        self.spend_t_states(ADD_TIMES[self.family as usize].by_distance[distance as usize % 64].into());
        self.repeat(Step::AddCarry, carry);
        let magnitude = select_unpredictable(carry != 0, (total + 1) >> 1, total);
        Float { exponent: exponent + carry as i32, magnitude, sign: 0 }
    }

    #[inline(always)]
    fn align_and_add(&mut self, exponent: i32, large: i64, little: i64, distance: u32) -> Float {
        // Both shifts to the right act on two's complement, so they round halves upwards, not away from zero.
        let total = large + (((little << 1 >> distance) + 1) >> 1);
        if total == 0 {
            self.spend(Step::AddCancelling);
            self.repeat(Step::AddAlignBit, distance);
            return Float::ZERO;
        }
        let magnitude = total.unsigned_abs() + u64::from(total >> 32 > 0);
        let zeros = magnitude.leading_zeros();
        let sum =
            Float { exponent: exponent + 32 - zeros as i32, magnitude: magnitude << zeros >> 32, sign: total >> 63 };
        let times = &ADD_TIMES[self.family as usize];
        self.spend_t_states(u64::from(times.by_distance[distance as usize % 64] + times.by_zeros[zeros as usize % 64]));
        self.repeat(Step::AddNegativeSum, sum.negatives());
        sum
    }

    /// On the ZX81, two malformed zeros can add up to an exponent that wraps round instead of underflowing.
    pub(crate) fn sum_of_zx81_zeros(&mut self, a: Number, b: Number) -> Number {
        let sum = self.sum_near_zero(Float::unpack(a), Float::unpack(b));
        if a == Number::ZERO && b == Number::ZERO {
            return Number::ZERO;
        }
        Number::new(sum.exponent as u8, sum.magnitude as u32).with_sign_cleared()
    }

    /// Multiplies two floats that are not zero.
    #[inline(always)]
    pub(crate) const fn product(&mut self, a: Float, b: Float) -> Float {
        let wide = a.magnitude * b.magnitude;
        self.spend(Step::Multiply);
        self.repeat(Step::MultiplySetBit, set_bits(a.magnitude as u32));
        self.repeat(Step::NormaliseBit, (!wide >> 63) as u32);
        Float::rounded(a.exponent + b.exponent - 128, wide, a.sign ^ b.sign)
    }

    /// Divides two floats that are not zero.
    #[inline(always)]
    pub(crate) const fn quotient(&mut self, a: Float, b: Float) -> Float {
        let dividend = a.magnitude << 32;
        let divisor = b.magnitude | TOP_BIT;
        let bits = dividend / divisor;
        // Only the TS2068 works out the 34th bit. The others take it as 0, so half their quotients are not rounded.
        let last_bit = matches!(self.family, Family::Ts2068) && dividend % divisor * 2 >= divisor;
        self.spend(Step::Divide);
        self.repeat(Step::DivideClearBit, set_bits(!bits as u32));
        self.repeat(Step::DivideSmaller, (a.magnitude < divisor) as u32);
        Float::rounded(a.exponent - b.exponent + 129, bits << 31 | (last_bit as u64) << 30, a.sign ^ b.sign)
    }
}
