//! Floats held in fixed point, where the ROM's rounding is an addition and a mask, and nothing is ever normalised.
//!
//! An operation gives the bits and the time of its counterpart on [`Number`]s, or `None` in a rare case that it leaves
//! to them. All is inlined, so that the family, the point and whatever is known of an operand fold into the code.

use std::hint::{cold_path, select_unpredictable};

use zx_model::Family;

use crate::time::Step;
use crate::{Calculator, Number};

/// The costs of an addition, by differences of exponents taken as bytes.
#[derive(Clone, Copy)]
pub(crate) struct SumTimes {
    /// By the first operand's less the second's.
    pub(crate) aligning: [u64; 256],
    /// By the larger operand's less the sum's, which is -1 after a carry.
    pub(crate) normalising: [u64; 256],
}

pub(crate) static SUM_TIMES: [SumTimes; 3] = {
    let mut all = [const { SumTimes { aligning: [0; 256], normalising: [0; 256] } }; 3];
    let mut index = 0;
    while index < 3 * 256 {
        let family = Family::ALL[index / 256];
        let byte = index % 256;
        let bits = (byte as i8).unsigned_abs() as u64;
        all[family as usize].aligning[byte] = match bits {
            0 => Step::Add.cost(family),
            1..=32 => Step::Add.cost(family) + Step::AddAlign.cost(family) + Step::AddAlignBit.cost(family) * bits,
            _ => Step::AddNegligible.cost(family),
        };
        all[family as usize].normalising[byte] =
            if byte == 255 { Step::AddCarry.cost(family) } else { Step::NormaliseBit.cost(family) * bits };
        index += 1;
    }
    all
};

/// A float other than zero, as `value` over two to the `point`. It has at most 32 significant bits, all below bit 62.
#[derive(Clone, Copy)]
pub(crate) struct Fixed {
    pub(crate) value: i64,
    /// All ones if negative.
    pub(crate) sign: i64,
    /// The place of the magnitude's highest bit, which stands for the exponent.
    pub(crate) top: i32,
    pub(crate) point: i32,
}

/// `Some` if `usual`, which it nearly always is.
#[inline(always)]
pub(crate) fn require(usual: bool) -> Option<()> {
    if !usual {
        cold_path();
        return None;
    }
    Some(())
}

/// Rounds to a multiple of twice `half`, with halves going upwards.
#[inline(always)]
pub(crate) fn round_by(half: i64, value: i64) -> i64 {
    (value + half) & (-2 * half)
}

impl Fixed {
    /// `None` for zero.
    #[inline(always)]
    pub(crate) fn new(value: i64, point: i32) -> Option<Fixed> {
        require(value != 0)?;
        Some(Fixed { value, sign: value >> 63, top: value.unsigned_abs().ilog2() as i32, point })
    }

    /// `None` unless `a` is a float that fits, with a bit to spare below it for rounding.
    #[inline(always)]
    pub(crate) fn from_number(a: Number, point: i32) -> Option<Fixed> {
        let top = i32::from(a.exponent()) - 0x81 + point;
        require((32..=60).contains(&top))?;
        let sign = i64::from(a.mantissa() as i32 >> 31);
        Some(Fixed { value: ((i64::from(a.magnitude()) << (top - 31)) ^ sign) - sign, sign, top, point })
    }

    #[inline(always)]
    pub(crate) fn to_number(self) -> Number {
        let magnitude = (self.magnitude() << (63 - self.top) >> 32) as u32;
        Number::new((self.top + 0x81 - self.point) as u8, magnitude ^ (!self.sign as u32) << 31)
    }

    /// The caller sees to it that no bit falls off either end.
    #[inline(always)]
    pub(crate) fn with_point(self, point: i32) -> Fixed {
        let shift = point - self.point;
        let value = if shift < 0 { self.value >> -shift } else { self.value << shift };
        Fixed { value, top: self.top + shift, point, ..self }
    }

    #[inline(always)]
    pub(crate) fn magnitude(self) -> u64 {
        ((self.value ^ self.sign) - self.sign) as u64
    }

    #[inline(always)]
    pub(crate) fn is_negative(self) -> bool {
        self.sign != 0
    }

    #[inline(always)]
    pub(crate) fn negatives(self) -> u32 {
        self.sign as u32 & 1
    }

    #[inline(always)]
    pub(crate) fn negated(self) -> Fixed {
        Fixed { value: -self.value, sign: !self.sign, ..self }
    }

    #[inline(always)]
    pub(crate) fn abs(self) -> Fixed {
        Fixed { value: self.magnitude() as i64, sign: 0, ..self }
    }
}

/// Half the last place of the larger of two operands, whose `top` must be 32 or more.
#[inline(always)]
fn half_place(a: Fixed, b: Fixed) -> i64 {
    1 << (a.top.max(b.top) - 32)
}

impl Calculator {
    /// `a + b`. The ROM rounds the smaller operand to the last place of the larger, which comes to the same as
    /// rounding the total there. After a carry it rounds again, one place higher.
    #[inline(always)]
    pub(crate) fn fixed_sum(&mut self, a: Fixed, b: Fixed) -> Option<Fixed> {
        let half = half_place(a, b);
        let total = round_by(half, a.value + b.value);
        let limit = (half as u64) << 33;
        let carried = (total as u64).wrapping_add(limit) >= 2 * limit;
        let sum = self.sum_of(a, b, total)?;
        Some(Fixed { value: select_unpredictable(carried, round_by(2 * half, total), total), ..sum })
    }

    /// `a + b` for opposite signs, which cannot carry.
    #[inline(always)]
    pub(crate) fn opposed_sum(&mut self, a: Fixed, b: Fixed) -> Option<Fixed> {
        self.sum_of(a, b, round_by(half_place(a, b), a.value + b.value))
    }

    /// `a + b` where it is known that no bit is lost.
    #[inline(always)]
    pub(crate) fn exact_sum(&mut self, a: Fixed, b: Fixed) -> Option<Fixed> {
        self.sum_of(a, b, a.value + b.value)
    }

    /// `a + a`
    #[inline(always)]
    pub(crate) fn twice(&mut self, a: Fixed) -> Fixed {
        self.spend(Step::Add);
        self.spend(Step::AddCarry);
        self.repeat(Step::AddNegativeOperand, 2 * a.negatives());
        self.repeat(Step::AddNegativeSum, a.negatives());
        Fixed { value: 2 * a.value, top: a.top + 1, ..a }
    }

    #[inline(always)]
    fn sum_of(&mut self, a: Fixed, b: Fixed, total: i64) -> Option<Fixed> {
        debug_assert_eq!(a.point, b.point);
        let sum = Fixed::new(total, a.point)?;
        self.spend_on_shifts(a.top, b.top, sum.top);
        self.spend_on_signs(a, b, sum);
        Some(sum)
    }

    /// The time of adding positive floats, from the places of the highest bits.
    #[inline(always)]
    pub(crate) fn spend_on_shifts(&mut self, a: i32, b: i32, sum: i32) {
        let times = &SUM_TIMES[self.family as usize];
        self.spend_t_states(times.aligning[usize::from((a - b) as u8)]);
        self.spend_t_states(times.normalising[usize::from((a.max(b) - sum) as u8)]);
    }

    #[inline(always)]
    fn spend_on_signs(&mut self, a: Fixed, b: Fixed, sum: Fixed) {
        self.spend_t_states(Step::AddNegativeOperand.cost(self.family) & a.sign as u64);
        self.spend_t_states(Step::AddNegativeOperand.cost(self.family) & b.sign as u64);
        self.spend_t_states(Step::AddNegativeSum.cost(self.family) & sum.sign as u64);
    }

    /// The time of taking zero from a float. `negatives` is 1 if that is negative.
    #[inline(always)]
    pub(crate) const fn spend_on_subtracting_zero(&mut self, negatives: u32) {
        if self.family.is_zx81() {
            return self.spend(Step::SubtractZero);
        }
        self.spend(Step::Subtract);
        self.spend(Step::RestackZero);
        self.spend(Step::AddZero);
        self.repeat(Step::AddNegativeOperand, negatives);
        self.repeat(Step::AddNegativeSum, negatives);
    }

    /// `a * b`, with the point of `a`.
    #[inline(always)]
    pub(crate) fn fixed_product(&mut self, a: Fixed, b: Fixed) -> Option<Fixed> {
        self.repeat(Step::MultiplySetBit, a.magnitude().count_ones());
        let least_top = a.top + b.top - b.point;
        require(least_top >= 32)?;
        // Bits that are dropped lie below the half that is added, so they cannot change the rounding.
        let size = ((u128::from(a.magnitude() << (62 - b.point)) * u128::from(b.magnitude() << 2)) >> 64) as i64;
        let least_half = 1 << (least_top - 32);
        let is_short = size < least_half << 33;
        let rounded = round_by(select_unpredictable(is_short, least_half, 2 * least_half), size);
        // Rounding up to a power of two would move the highest bit.
        require(rounded ^ size < size)?;
        self.spend(Step::Multiply);
        self.repeat(Step::NormaliseBit, is_short.into());
        let sign = a.sign ^ b.sign;
        Some(Fixed { value: (rounded ^ sign) - sign, sign, top: least_top + i32::from(!is_short), ..a })
    }
}
