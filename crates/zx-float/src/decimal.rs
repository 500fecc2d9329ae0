//! Reading decimal numbers, and scaling by powers of ten.

use crate::time::Step;
use crate::{Calculator, Constant, Fault, Number};

/// Splits off the digits at the start of `text`.
fn split_digits(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count())
}

impl Calculator {
    /// DEC-TO-FP on ASCII without spaces: digits, then optionally `.` and digits, then optionally `E` or `e`, a sign
    /// and digits. Any run of digits may be empty. Reading stops at the first byte that does not fit.
    pub fn read_decimal(&mut self, text: &[u8]) -> Result<Number, Fault> {
        self.fast_path_or(
            #[inline(always)]
            move |this| this.read_plain_decimal(text),
            move |this| this.read_in_steps(text),
        )
    }

    pub(crate) fn read_in_steps(&mut self, text: &[u8]) -> Result<Number, Fault> {
        self.spend(Step::Read);
        let (digits, mut rest) = split_digits(text);
        let mut value = self.read_whole(digits)?;
        if let [b'.', tail @ ..] = rest {
            let digits;
            (digits, rest) = split_digits(tail);
            value = self.read_fraction(value, digits)?;
        }
        let [b'E' | b'e', rest @ ..] = rest else { return Ok(value) };
        self.spend(Step::ReadExponent);
        let (negative, rest) = match rest {
            [sign @ (b'+' | b'-'), tail @ ..] => (*sign == b'-', tail),
            _ => (false, rest),
        };
        let exponent = self.read_whole(split_digits(rest).0)?;
        if self.family.is_zx81() {
            let exponent = if negative { self.negate(exponent) } else { exponent };
            return self.scale_on_zx81(value, exponent);
        }
        let size = self.round_to_u8(exponent)?.0.and_then(|size| i8::try_from(size).ok()).ok_or(Fault::TooBig)?;
        self.scale_by_ten(value, if negative { -size } else { size })
    }

    fn read_whole(&mut self, digits: &[u8]) -> Result<Number, Fault> {
        digits.iter().try_fold(Number::ZERO, |value, digit| {
            self.spend(Step::ReadDigit);
            let digit = self.integer((digit - b'0').into());
            let ten = self.constant(Constant::Ten);
            let shifted = self.multiply(value, ten)?;
            self.add(digit, shifted)
        })
    }

    /// Each place value is the last divided by ten, so even .5 depends on how division rounds.
    fn read_fraction(&mut self, mut value: Number, digits: &[u8]) -> Result<Number, Fault> {
        if self.family.is_zx81() || !digits.is_empty() {
            self.spend(Step::ReadPoint);
        }
        let mut place = Number::truth(self.family, true);
        for digit in digits {
            self.spend(Step::ReadFractionDigit);
            let digit = self.integer((digit - b'0').into());
            let ten = self.constant(Constant::Ten);
            place = self.divide(place, ten)?;
            let part = self.multiply(digit, place)?;
            value = self.add(value, part)?;
        }
        Ok(value)
    }

    /// e-to-fp: `a` times ten to the `exponent`. The Spectrum and the TS2068 square their way up the powers of ten,
    /// so they overflow from 64 and from -64 on, whatever `a` is.
    #[inline(always)]
    pub fn scale_by_ten(&mut self, mut a: Number, exponent: i8) -> Result<Number, Fault> {
        let mut bits = exponent.unsigned_abs();
        if self.family.is_zx81() {
            let size = Number::float(bits.into());
            return self.scale_on_zx81(a, if exponent < 0 { size.with_sign_flipped() } else { size });
        }
        self.spend(Step::Scale);
        let mut power = self.constant(Constant::Ten);
        loop {
            if bits & 1 != 0 {
                self.spend(Step::ScaleOnce);
                a = if exponent < 0 { self.divide(a, power) } else { self.multiply(a, power) }?;
            }
            bits >>= 1;
            if bits == 0 {
                return Ok(a);
            }
            self.spend(Step::ScaleSquaring);
            power = self.multiply(power, power)?;
        }
    }

    /// The ZX81 counts a whole `exponent` down, by sevens and then by ones.
    #[inline(always)]
    pub(crate) fn scale_on_zx81(&mut self, mut a: Number, exponent: Number) -> Result<Number, Fault> {
        self.spend(Step::Scale);
        let mut left = self.abs(exponent);
        loop {
            let started = self.t_states;
            left = self.less(left, Constant::One)?;
            if left.is_negative() {
                return Ok(a);
            }
            let after_seven = self.subtract(left, Number::float(6))?;
            let factor = if after_seven.is_negative() {
                self.spend(Step::ScaleOnce);
                self.constant(Constant::Ten)
            } else {
                self.spend(Step::ScaleSevenfold);
                left = after_seven;
                Number::float(10_000_000)
            };
            a = if exponent.is_negative() { self.divide(a, factor) } else { self.multiply(a, factor) }?;
            // Only zero survives a large exponent, and the ROM would go on scaling it for days, or for ever.
            if a.exponent() == 0 && left.exponent() > 0x8A {
                let rounds = (left.magnitude() >> 0xA0u8.saturating_sub(left.exponent())) / 7;
                let round = self.t_states.wrapping_sub(started);
                self.spend_t_states(round * u64::from(rounds));
                return Ok(a);
            }
        }
    }
}
