//! Whole numbers: conversion to and from them, INT, the remainder and RND.

use crate::time::Step;
use crate::{Calculator, Constant, Fault, Number};

/// What FP-TO-BC leaves. The sign is valid even when the magnitude is out of range.
#[derive(Clone, Copy)]
pub(crate) struct Rounded {
    pub(crate) magnitude: Option<u16>,
    pub(crate) negative: bool,
}

impl Calculator {
    /// STACK-BC.
    #[inline(always)]
    pub const fn integer(&mut self, value: u16) -> Number {
        self.spend(Step::Integer);
        if !self.family.is_zx81() {
            return Number::small(0, value);
        }
        if value != 0 {
            self.spend(Step::IntegerNotZero);
            self.repeat(Step::IntegerBit, value.leading_zeros() % 8);
        }
        Number::float(value as u32)
    }

    /// Drops the fraction.
    #[inline(always)]
    pub fn truncate(&mut self, a: Number) -> Number {
        let has_small = !self.family.is_zx81();
        match a.exponent() {
            0 if has_small => {
                self.spend(Step::TruncateSmall);
                a
            }
            ..=0x80 => {
                self.spend(Step::TruncateToZero);
                Number::ZERO
            }
            exponent @ ..=0x90 if has_small => {
                self.spend_on_truncating_to_small(exponent);
                let sign = (a.mantissa() as i32 >> 31) as u8;
                Number::small_from_magnitude(sign, (a.magnitude() >> (0xA0 - exponent)) as u16)
            }
            // The ROM goes out of its way to make a small integer of -65536, which it then cannot read.
            0x91 if has_small && a.mantissa() >> 15 == 0x1_0000 => {
                self.spend(Step::TruncateToZero);
                Number::small(0xFF, 0)
            }
            exponent @ ..0xA0 => {
                let bits = u32::from(0xA0 - exponent);
                self.spend(Step::Truncate);
                self.repeat(Step::TruncateByte, bits / 8);
                self.repeat(Step::TruncateMask, u32::from(bits % 8 != 0));
                self.repeat(Step::TruncateMaskBit, bits % 8);
                Number::new(exponent, a.mantissa() >> bits << bits)
            }
            _ => {
                self.spend(Step::TruncateLarge);
                a
            }
        }
    }

    #[inline(always)]
    fn spend_on_truncating_to_small(&mut self, exponent: u8) {
        self.spend(Step::TruncateToSmall);
        self.repeat(Step::TruncateShiftBit, u32::from(0x90 - exponent) % 8);
    }

    #[inline(always)]
    pub fn int(&mut self, a: Number) -> Result<Number, Fault> {
        if a.is_negative() {
            return self.apart(move |this| Ok(this.int_of_negative(a)?.0));
        }
        self.spend(Step::Int);
        Ok(self.truncate(a))
    }

    /// INT, for a caller that is itself out of line.
    #[inline(always)]
    pub(crate) fn int_in_line(&mut self, a: Number) -> Result<Number, Fault> {
        if a.is_negative() { Ok(self.int_of_negative(a)?.0) } else { self.int(a) }
    }

    /// Also gives the truncated number, which the ROM leaves in mem-0.
    #[inline(always)]
    fn int_of_negative(&mut self, a: Number) -> Result<(Number, Number), Fault> {
        self.spend(Step::IntNegative);
        let truncated = self.truncate(a);
        let fraction = self.subtract(a, truncated)?;
        if self.is_zero(fraction) {
            return Ok((truncated, truncated));
        }
        let one = self.constant(Constant::One);
        Ok((self.subtract(truncated, one)?, truncated))
    }

    /// The quick case of [`Self::round_to_u16`]: a small integer that is not negative. It spends nothing on any other.
    #[inline(always)]
    pub fn natural(&mut self, a: Number) -> Option<usize> {
        if self.family.is_zx81() || !Number::both_natural(a, a) {
            return None;
        }
        self.spend(Step::Round);
        Some(a.word().into())
    }

    /// FP-TO-BC: the nearest whole number as its magnitude and whether it is negative, or `None` past 65535.
    #[inline(always)]
    pub fn round_to_u16(&mut self, a: Number) -> Result<Option<(u16, bool)>, Fault> {
        let rounded = self.round(a)?;
        Ok(rounded.magnitude.map(|magnitude| (magnitude, rounded.negative)))
    }

    #[inline(always)]
    fn round(&mut self, a: Number) -> Result<Rounded, Fault> {
        if self.family.is_zx81() {
            return Ok(self.round_on_zx81(a));
        }
        self.spend(Step::Round);
        let exponent = a.exponent();
        if exponent == 0 {
            return Ok(Rounded { magnitude: Some(a.small_magnitude()), negative: a.is_negative() });
        }
        if (0x81..=0x90).contains(&exponent) && !a.is_negative() {
            // Adding the half can lose a bit only just above a power of two, where truncation drops it anyway.
            let halves = a.magnitude() >> (0x9F - exponent);
            self.spend(Step::RoundPositive);
            self.repeat(Step::AddAlignBit, u32::from(exponent - 0x80));
            self.spend_on_truncating_to_small(exponent);
            return Ok(Rounded { magnitude: u16::try_from((halves + 1) >> 1).ok(), negative: false });
        }
        self.apart(move |this| {
            this.spend(Step::RoundFloat);
            let half = this.constant(Constant::Half);
            let raised = this.add(a, half)?;
            let whole = this.int(raised)?;
            let magnitude = (whole.exponent() == 0).then(|| whole.small_magnitude());
            Ok(Rounded { magnitude, negative: whole.is_negative() })
        })
    }

    /// The ZX81 rounds the magnitude, so that -0.25 comes out as a negative 0.
    #[inline(always)]
    fn round_on_zx81(&mut self, a: Number) -> Rounded {
        self.spend(Step::Round);
        let exponent = u32::from(a.exponent());
        if exponent == 0 {
            return Rounded { magnitude: Some(0), negative: false };
        }
        let negative = a.is_negative();
        let Some(shift) = 0x90u32.checked_sub(exponent) else {
            self.spend(Step::RoundTooBig);
            return Rounded { magnitude: None, negative };
        };
        self.spend(Step::RoundFloat);
        self.repeat(Step::RoundShiftBit, if shift < 8 { shift } else { shift - 8 });
        let halves = a.magnitude() >> 15 >> shift.min(31);
        self.repeat(Step::RoundUp, halves & 1);
        Rounded { magnitude: u16::try_from((halves + 1) >> 1).ok(), negative }
    }

    /// FP-TO-A.
    pub(crate) fn round_to_u8(&mut self, a: Number) -> Result<(Option<u8>, bool), Fault> {
        let rounded = self.round(a)?;
        Ok((rounded.magnitude.and_then(|magnitude| magnitude.try_into().ok()), rounded.negative))
    }

    /// n-mod-m: the remainder and the quotient. The remainder is wrong if the quotient is negative, because INT
    /// then overwrites the divisor in mem-0.
    #[inline]
    pub fn modulo(&mut self, a: Number, b: Number) -> Result<(Number, Number), Fault> {
        self.apart(move |this| {
            this.spend(Step::Modulo);
            let ratio = this.divide(a, b)?;
            let (quotient, b) = if ratio.is_negative() { this.int_of_negative(ratio)? } else { (this.int(ratio)?, b) };
            let multiple = this.multiply(b, quotient)?;
            Ok((this.subtract(a, multiple)?, quotient))
        })
    }

    /// RND: the next SEED and the value. None of the ROM's steps loses a bit that matters, so integers do.
    #[inline]
    pub fn random(&mut self, seed: u16) -> (u16, Number) {
        let product = (u32::from(seed) + 1) * 75;
        let next = product % 65537 - 1;
        self.spend(if product < 65537 { Step::RandomLowSeed } else { Step::Random });
        self.repeat(Step::RandomSeedBit, seed.count_ones());
        let value = Number::float(next);
        (next as u16, value.with_exponent(value.exponent().saturating_sub(16)))
    }
}
