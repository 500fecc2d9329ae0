//! Fast paths through the decimal digits of ordinary numbers. Under 2³² a whole number loses nothing as a float, so
//! integers give its value, and the places of their highest bits give the time.

use zx_model::Family;

use crate::fixed::require;
use crate::float::Float;
use crate::time::Step;
use crate::{Calculator, Constant, Number};

const PLACES: usize = 12;

/// By family, place after the point and digit: what the digit adds, and the time up to that addition.
static FRACTION_DIGITS: [[[(Number, u64); 10]; PLACES]; 3] =
    [fraction_digits(Family::Zx81), fraction_digits(Family::Spectrum), fraction_digits(Family::Ts2068)];

const fn fraction_digits(family: Family) -> [[(Number, u64); 10]; PLACES] {
    const fn packed(float: Float) -> Number {
        let Ok(number) = float.pack() else { panic!("a fraction cannot overflow") };
        number
    }
    let mut all = [[(Number::ZERO, 0); 10]; PLACES];
    let mut last_place = Number::truth(family, true);
    let mut index = 0;
    while index < 10 * PLACES {
        let mut this = Calculator::new(family);
        this.spend(Step::ReadFractionDigit);
        let digit = this.integer(index as u16 % 10);
        let ten = this.constant(Constant::Ten);
        let digit = this.float_form(digit);
        let ten = this.float_form(ten);
        let dividend = this.float_form(last_place);
        let place = packed(this.quotient(Float::unpack(dividend), Float::unpack(ten)));
        let part = if digit.exponent() == 0 {
            this.spend(Step::MultiplyZero);
            Number::ZERO
        } else {
            packed(this.product(Float::unpack(digit), Float::unpack(place)))
        };
        all[index / 10][index % 10] = (part, this.t_states);
        index += 1;
        if index % 10 == 0 {
            last_place = place;
        }
    }
    all
}

#[inline(always)]
fn top(whole: u32) -> i32 {
    (whole | 1).ilog2() as i32
}

impl Calculator {
    /// As [`Self::read_decimal`], for a whole part under 2³², at most [`PLACES`] places, and no exponent.
    #[inline(always)]
    pub(crate) fn read_plain_decimal(&mut self, mut text: &[u8]) -> Option<Number> {
        self.spend(Step::Read);
        let mut whole = 0u32;
        while let [digit @ b'0'..=b'9', rest @ ..] = text {
            whole = self.append_digit(whole, digit - b'0')?;
            text = rest;
        }
        let mut value = self.whole_number(whole);
        if let [b'.', rest @ ..] = text {
            text = rest;
            if self.family.is_zx81() || text.first().is_some_and(u8::is_ascii_digit) {
                self.spend(Step::ReadPoint);
            }
            let mut places = FRACTION_DIGITS[self.family as usize].iter();
            while let [digit @ b'0'..=b'9', rest @ ..] = text {
                let (part, t_states) = places.next()?[usize::from(digit - b'0')];
                self.spend_t_states(t_states);
                value = self.add(value, part).ok()?;
                text = rest;
            }
        }
        require(!matches!(text, [b'E' | b'e', ..]))?;
        Some(value)
    }

    #[inline(always)]
    fn whole_number(&self, whole: u32) -> Number {
        match u16::try_from(whole) {
            Ok(word) if !self.family.is_zx81() => Number::small(0, word),
            _ => Number::float(whole),
        }
    }

    #[inline(always)]
    fn append_digit(&mut self, whole: u32, digit: u8) -> Option<u32> {
        let shifted = whole.checked_mul(10)?;
        let total = shifted.checked_add(digit.into())?;
        self.spend(Step::ReadDigit);
        let digit = self.integer(digit.into());
        let ten = self.constant(Constant::Ten);
        if !self.family.is_zx81() && total <= u16::MAX.into() {
            self.spend(Step::MultiplySmall);
            self.repeat(Step::MultiplySmallBit, top(whole) as u32);
            self.spend(Step::AddSmall);
        } else {
            // Only the time of these is wanted, so no digit waits for the one before.
            self.multiply(self.whole_number(whole), ten).ok()?;
            self.add(digit, self.whole_number(shifted)).ok()?;
        }
        Some(total)
    }

    /// As [`Self::split_digits_in_steps`], for a whole number from 1 to under 2³¹. Its tenth keeps four bits after the
    /// point, so rounding cannot change the quotient. Anything else takes no time.
    #[inline(always)]
    pub(crate) fn split_plain_digits(&mut self, a: Number) -> Option<u64> {
        require((0x81..0xA0).contains(&a.exponent()) && !a.is_negative())?;
        let whole = a.magnitude() >> (0xA0 - a.exponent());
        let mut rest = whole;
        let mut dividend = a;
        for _ in 0..10 {
            let quotient = rest / 10;
            let digit = rest % 10;
            let ten = self.constant(Constant::Ten);
            self.spend(Step::Modulo);
            if rest == 0 {
                self.spend(Step::DivideZero);
            } else {
                self.quotient(Float::unpack(dividend), Float::unpack(ten));
            }
            let next = Number::float(quotient);
            self.spend(Step::Int);
            self.truncate(next);
            if quotient == 0 {
                self.spend(Step::MultiplyByZero);
                self.spend(Step::SubtractZero);
            } else {
                self.product(Float::unpack(ten), Float::unpack(next));
                self.spend(Step::Subtract);
                self.spend(Step::AddNegativeOperand);
                if digit == 0 {
                    self.spend(Step::AddCancelling);
                } else {
                    self.spend_on_shifts(top(rest), top(rest - digit), top(digit));
                }
            }
            self.round_to_u16(Number::float(digit)).ok()?;
            rest = quotient;
            dividend = next;
        }
        Some(whole.into())
    }
}
