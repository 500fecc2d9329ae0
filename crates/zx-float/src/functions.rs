//! Powers, logarithms and trigonometry. Every step rounds, so the order of the steps is the ROM's.
//! Ordinary arguments take the same steps in `fixed_functions.rs`.

use crate::time::Step;
use crate::{Calculator, Constant, Fault, Number, series};

pub(crate) const ONE_OVER_LN_2: Number = Number::new(0x81, 0x38AA_3B29);
pub(crate) const LN_2: Number = Number::new(0x80, 0x3172_17F8);
pub(crate) const ONE_OVER_TWO_PI: Number = Number::new(0x7E, 0x22F9_836E);
pub(crate) const FOUR_FIFTHS: Number = Number::new(0x80, 0x4CCC_CCCD);
pub(crate) const FIVE_HALVES: Number = Number::new(0x82, 0x2000_0000);

impl Calculator {
    /// `EXP (b * LN a)`, so a negative `a` is invalid whatever `b` is.
    #[inline(always)]
    pub fn power(&mut self, a: Number, b: Number) -> Result<Number, Fault> {
        if !self.is_zero(a) {
            self.spend(Step::Power);
            let logarithm = self.ln(a)?;
            let scaled = self.multiply(b, logarithm)?;
            self.exp(scaled)
        } else if self.is_zero(b) {
            self.spend(Step::PowerZeroToZero);
            Ok(Number::truth(self.family, true))
        } else {
            self.spend(Step::PowerOfZero);
            if b.is_negative() { Err(Fault::TooBig) } else { Ok(Number::ZERO) }
        }
    }

    #[inline]
    pub fn sqr(&mut self, a: Number) -> Result<Number, Fault> {
        if self.is_zero(a) {
            self.spend(Step::SqrZero);
            return Ok(a);
        }
        self.spend(Step::Sqr);
        let half = self.constant(Constant::Half);
        self.power(a, half)
    }

    #[inline(always)]
    pub fn exp(&mut self, a: Number) -> Result<Number, Fault> {
        self.fast_path_or(
            #[inline(always)]
            move |this| this.fixed_exp(a),
            move |this| this.exp_in_steps(a),
        )
    }

    pub(crate) fn exp_in_steps(&mut self, a: Number) -> Result<Number, Fault> {
        self.spend(Step::Exp);
        let a = self.restack(a);
        let power_of_two = self.multiply(a, ONE_OVER_LN_2)?;
        let whole = self.int(power_of_two)?;
        let fraction = self.subtract(power_of_two, whole)?;
        let argument = self.twice_less_one(fraction)?;
        let mantissa = self.series(argument, &series::EXP)?;
        let exponent = match self.round_to_u8(whole)? {
            (shift, false) => shift.and_then(|shift| mantissa.exponent().checked_add(shift)).ok_or(Fault::TooBig)?,
            (Some(shift), true) if shift < mantissa.exponent() => mantissa.exponent() - shift,
            (_, true) => {
                self.spend(Step::ExpUnderflow);
                return Ok(Number::ZERO);
            }
        };
        Ok(mantissa.with_exponent(exponent))
    }

    #[inline(always)]
    pub fn ln(&mut self, a: Number) -> Result<Number, Fault> {
        self.fast_path_or(
            #[inline(always)]
            move |this| this.fixed_ln(a),
            move |this| this.ln_in_steps(a),
        )
    }

    pub(crate) fn ln_in_steps(&mut self, a: Number) -> Result<Number, Fault> {
        let a = self.restack(a);
        if !self.is_positive(a) {
            return Err(Fault::InvalidArgument);
        }
        self.spend(Step::Ln);
        let biased = self.integer(a.exponent().into());
        let mut exponent = self.subtract(biased, Number::float(128))?;
        let mut mantissa = a.with_exponent(0x80);
        let excess = self.subtract(mantissa, FOUR_FIFTHS)?;
        if !self.is_positive(excess) {
            self.spend(Step::LnDoubling);
            exponent = self.less(exponent, Constant::One)?;
            mantissa = a.with_exponent(0x81);
        }
        let of_exponent = self.multiply(exponent, LN_2)?;
        let offset = self.less(mantissa, Constant::Half)?;
        let offset = self.less(offset, Constant::Half)?;
        let stretched = self.multiply(offset, FIVE_HALVES)?;
        let argument = self.less(stretched, Constant::Half)?;
        let ratio = self.series(argument, &series::LN)?;
        let of_mantissa = self.multiply(offset, ratio)?;
        self.add(of_exponent, of_mantissa)
    }

    /// get-argt: the angle with the same sine, from -1 to 1 in quarter turns, and whether the cosine is negative.
    #[inline]
    pub fn reduce_angle(&mut self, a: Number) -> Result<(Number, bool), Fault> {
        self.apart(move |this| {
            this.spend(Step::ReduceAngle);
            let a = this.restack(a);
            let turns = this.multiply(a, ONE_OVER_TWO_PI)?;
            let half = this.constant(Constant::Half);
            let raised = this.add(turns, half)?;
            let whole = this.int(raised)?;
            let fraction = this.subtract(turns, whole)?;
            let halves = this.add(fraction, fraction)?;
            let quarters = this.add(halves, halves)?;
            let size = this.abs(quarters);
            let excess = this.less(size, Constant::One)?;
            if !this.is_positive(excess) {
                return Ok((quarters, false));
            }
            this.spend(Step::ReflectAngle);
            let reflected = this.less(excess, Constant::One)?;
            Ok((if quarters.is_negative() { reflected } else { this.negate(reflected) }, true))
        })
    }

    #[inline(always)]
    pub fn sin(&mut self, a: Number) -> Result<Number, Fault> {
        self.sin_or_cos(a, false)
    }

    pub(crate) fn sin_in_steps(&mut self, a: Number) -> Result<Number, Fault> {
        self.spend(Step::Sin);
        let (angle, _) = self.reduce_angle(a)?;
        self.odd_series(angle, &series::SIN)
    }

    #[inline]
    pub fn cos(&mut self, a: Number) -> Result<Number, Fault> {
        self.sin_or_cos(a, true)
    }

    pub(crate) fn cos_in_steps(&mut self, a: Number) -> Result<Number, Fault> {
        self.spend(Step::Cos);
        let (angle, negative) = self.reduce_angle(a)?;
        let size = self.abs(angle);
        let complement = self.less(size, Constant::One)?;
        let complement = if negative { complement } else { self.negate(complement) };
        self.odd_series(complement, &series::SIN)
    }

    #[inline(always)]
    fn sin_or_cos(&mut self, a: Number, is_cosine: bool) -> Result<Number, Fault> {
        self.fast_path_or(
            #[inline(always)]
            move |this| this.fixed_sin_or_cos(a, is_cosine),
            move |this| if is_cosine { this.cos_in_steps(a) } else { this.sin_in_steps(a) },
        )
    }

    #[inline]
    pub fn tan(&mut self, a: Number) -> Result<Number, Fault> {
        self.apart(move |this| {
            this.spend(Step::Tan);
            let sine = this.sin(a)?;
            let cosine = this.cos(a)?;
            this.divide(sine, cosine)
        })
    }

    #[inline]
    pub fn atn(&mut self, a: Number) -> Result<Number, Fault> {
        self.apart(move |this| {
            this.spend(Step::Atn);
            let mut tangent = this.restack(a);
            let mut base = Number::ZERO;
            if tangent.exponent() > 0x80 {
                this.spend(Step::AtnInverting);
                let one = this.constant(Constant::One);
                let minus_one = this.negate(one);
                tangent = this.divide(minus_one, tangent)?;
                base = this.constant(Constant::HalfPi);
                if !tangent.is_negative() {
                    base = this.negate(base);
                }
            }
            let angle = this.fast_path_or(
                #[inline(always)]
                move |this| this.fixed_atn_series(tangent),
                move |this| this.odd_series(tangent, &series::ATN),
            )?;
            this.add(base, angle)
        })
    }

    #[inline]
    pub fn asn(&mut self, a: Number) -> Result<Number, Fault> {
        self.apart(move |this| {
            this.spend(Step::Asn);
            let square = this.multiply(a, a)?;
            let shortfall = this.less(square, Constant::One)?;
            let cosine_squared = this.negate(shortfall);
            let cosine = this.sqr(cosine_squared)?;
            let one = this.constant(Constant::One);
            let divisor = this.add(cosine, one)?;
            let tangent = this.divide(a, divisor)?;
            let half_angle = this.atn(tangent)?;
            this.add(half_angle, half_angle)
        })
    }

    #[inline]
    pub fn acs(&mut self, a: Number) -> Result<Number, Fault> {
        self.apart(move |this| {
            this.spend(Step::Acs);
            let angle = this.asn(a)?;
            let complement = this.less(angle, Constant::HalfPi)?;
            Ok(this.negate(complement))
        })
    }

    /// `a` times a series in `2a² - 1`.
    pub(crate) fn odd_series(&mut self, a: Number, constants: &[Number]) -> Result<Number, Fault> {
        let square = self.multiply(a, a)?;
        let argument = self.twice_less_one(square)?;
        let ratio = self.series(argument, constants)?;
        self.multiply(a, ratio)
    }

    fn twice_less_one(&mut self, a: Number) -> Result<Number, Fault> {
        let doubled = self.add(a, a)?;
        self.less(doubled, Constant::One)
    }

    #[inline(always)]
    pub(crate) fn less(&mut self, a: Number, constant: Constant) -> Result<Number, Fault> {
        let constant = self.constant(constant);
        self.subtract(a, constant)
    }
}
