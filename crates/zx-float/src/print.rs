//! PRINT-FP. The families find their eight digits in different ways, but lay them out alike.

use zx_model::Family;

use crate::time::Step;
use crate::{Calculator, Constant, Fault, Number};

const LOG_2: Number = Number::new(0x7F, 0x1A20_9A85);
const EIGHT_DIGITS: u32 = 100_000_000;
const POWERS_OF_TEN: [u64; 9] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

/// A number as PRINT and STR$ write it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Printed {
    /// The longest text has 14 characters: `-1.2345678E-10`, or a sign and 13 places on the ZX81.
    buffer: [u8; 16],
    length: u8,
    left_on_stack: Option<Number>,
}

impl Printed {
    /// The characters, in ASCII.
    #[inline]
    pub fn text(&self) -> &[u8] {
        &self.buffer[..self.length.into()]
    }

    /// The stray value that the Spectrum leaves on its calculator stack after a number between -1 and 1 other than
    /// zero. It takes the place of a pending operand, so that `"x"+STR$ .5` loses its `x`.
    #[inline]
    pub fn left_on_stack(&self) -> Option<Number> {
        self.left_on_stack
    }

    fn push(&mut self, character: u8) {
        if let Some(slot) = self.buffer.get_mut(usize::from(self.length)) {
            *slot = character;
            self.length += 1;
        }
    }

    /// Writes `0.digits` times ten to the `point`, with an exponent if `point` is under -4 or over `widest`.
    #[inline(always)]
    fn lay_out(&mut self, decimal: Decimal, widest: i32) {
        if (EIGHT_DIGITS / 10..EIGHT_DIGITS).contains(&decimal.digits) && (1..=8).contains(&decimal.point) {
            return self.lay_out_plainly(decimal);
        }
        self.lay_out_by_character(decimal, widest);
    }

    /// For eight digits with the point after one of them, when the buffer holds a minus sign at most.
    #[inline(always)]
    fn lay_out_plainly(&mut self, decimal: Decimal) {
        let (text, length) = decimal.plain_text();
        self.buffer = if self.length == 0 { text } else { text << 8 | u128::from(b'-') }.to_le_bytes();
        self.length += length as u8;
    }

    fn lay_out_by_character(&mut self, decimal: Decimal, widest: i32) {
        let mut buffer = [0; 10];
        let digits = decimal.significant_digits(&mut buffer);
        if (-4..=widest).contains(&decimal.point) {
            if decimal.point == 0 {
                self.push(b'0');
            }
            return self.push_digits(digits, decimal.point);
        }
        self.push_digits(digits, 1);
        let exponent = decimal.point - 1;
        let size = exponent.unsigned_abs() as u8;
        self.push(b'E');
        self.push(if exponent < 0 { b'-' } else { b'+' });
        if size >= 10 {
            self.push(b'0' + size / 10);
        }
        self.push(b'0' + size % 10);
    }

    fn push_digits(&mut self, digits: &[u8], point: i32) {
        for place in point.min(0)..point.max(digits.len() as i32) {
            if place == point {
                self.push(b'.');
            }
            self.push(usize::try_from(place).ok().and_then(|place| digits.get(place)).map_or(b'0', |&digit| digit));
        }
    }
}

/// The value `0.digits` times ten to the `point`.
#[derive(Clone, Copy)]
struct Decimal {
    digits: u32,
    point: i32,
}

impl Decimal {
    /// Takes eight digits, and adds one to the last if `round_up`.
    fn rounded(digits: u32, round_up: bool, point: i32) -> Decimal {
        match digits + u32::from(round_up) {
            // The ROM takes running out of zeros for a carry from the first digit: hence -1E-38 for -65536.
            0 | EIGHT_DIGITS => Decimal { digits: 1, point: point + 1 },
            digits => Decimal { digits, point },
        }
    }

    /// The characters, with the first lowest, and their number, for eight digits with the point after one of them.
    #[inline(always)]
    fn plain_text(self) -> (u128, u32) {
        let digits = spread_digits(self.digits);
        let significant = 8 - digits.leading_zeros() / 8;
        let point = self.point as u32;
        let characters = digits | u64::from_le_bytes([b'0'; 8]);
        let first = |count: u32| characters & u64::MAX >> (64 - 8 * count);
        let mut text = u128::from(first(point));
        let mut length = point;
        if significant > point {
            text |= u128::from(first(significant) >> (8 * point) << 8 | u64::from(b'.')) << (8 * point);
            length = significant + 1;
        }
        (text, length)
    }

    fn significant_digits(self, buffer: &mut [u8; 10]) -> &[u8] {
        let mut rest = self.digits;
        let digits = &mut buffer[..digit_count(rest) as usize];
        for digit in digits.iter_mut().rev() {
            *digit = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        let zeros = digits.iter().rev().take_while(|&&digit| digit == b'0').count();
        &digits[..digits.len() - zeros]
    }
}

/// Eight digits, one to a byte with the first lowest. Each product divides every lane at once, by 100 and then by 10.
#[inline(always)]
fn spread_digits(value: u32) -> u64 {
    let fours = u64::from(value / 10_000) | u64::from(value % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x7F_0000_007F;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = (twos * 103) >> 10 & 0x000F_000F_000F_000F;
    tens | (twos - 10 * tens) << 8
}

#[inline(always)]
fn digit_count(value: u32) -> u32 {
    value.checked_ilog10().map_or(0, |log| log + 1)
}

impl Calculator {
    /// PRINT-FP. The time leaves out the `RST 10` calls that write the characters.
    #[inline]
    pub fn print(&mut self, a: Number) -> Result<Printed, Fault> {
        let Some((text, length)) = self.plain_text(a) else { return self.print_any(a) };
        Ok(Printed { buffer: text.to_le_bytes(), length, left_on_stack: None })
    }

    /// The text of a Spectrum's or TS2068's number from 1 to under 2²⁶, whose whole part and fraction are plain bit
    /// fields. Anything else takes no time.
    #[inline(always)]
    fn plain_text(&mut self, a: Number) -> Option<(u128, u8)> {
        let is_natural = Number::both_natural(a, a) && !a.is_zero();
        let is_plain_float = (0x81..=0x9A).contains(&a.exponent()) && !a.is_negative();
        if self.family.is_zx81() || !(is_natural || is_plain_float) {
            return None;
        }
        let decimal = self.for_family(
            #[inline(always)]
            move |this| this.plain_digits(a),
        );
        let (text, length) = decimal.plain_text();
        self.repeat(Step::PrintCharacter, length);
        Some((text, length as u8))
    }

    /// Rounding never reaches 10⁸ here, but it can reach a lower power of ten.
    #[inline(always)]
    fn plain_digits(&mut self, a: Number) -> Decimal {
        self.spend(Step::PrintPositive);
        self.spend(Step::Int);
        let whole = self.truncate(a);
        let (value, bits) = if a.exponent() == 0 {
            self.spend_on_natural_difference(a);
            (u64::from(a.word()) << 32, if a.word() > 0xFF { 16 } else { 8 })
        } else {
            let bits = u32::from(a.exponent() - 0x80);
            let value = u64::from(a.magnitude()) << bits;
            let subtrahend = self.subtrahend(whole);
            self.float_form(subtrahend);
            self.spend(Step::AddNegativeOperand);
            match (value as u32).checked_ilog2() {
                None => self.spend(Step::AddCancelling),
                Some(top) => {
                    self.spend(Step::Add);
                    self.repeat(Step::NormaliseBit, bits + 31 - top);
                    self.repeat(Step::AddAlignBit, 31 - top);
                }
            }
            (value, if bits > 16 { bits } else { bits.next_multiple_of(8) })
        };
        self.repeat(Step::PrintWholeBit, bits);
        let count = digit_count((value >> 32) as u32);
        self.repeat(Step::PrintFractionDigit, 8 - count);
        let scaled = value * POWERS_OF_TEN[8 - count as usize];
        match ((scaled + (1 << 31)) >> 32) as u32 {
            EIGHT_DIGITS => Decimal { digits: EIGHT_DIGITS / 10, point: count as i32 + 1 },
            digits => Decimal { digits, point: count as i32 },
        }
    }

    pub(crate) fn print_any(&mut self, a: Number) -> Result<Printed, Fault> {
        self.for_family(
            #[inline(always)]
            move |this| this.print_in_line(a),
        )
    }

    #[inline(always)]
    fn print_in_line(&mut self, mut a: Number) -> Result<Printed, Fault> {
        let mut printed = Printed { buffer: [0; 16], length: 0, left_on_stack: None };
        if a.is_negative() {
            self.spend(Step::PrintNegative);
            printed.push(b'-');
            a = self.abs(a);
        } else if self.is_zero(a) {
            self.spend(Step::PrintZero);
            printed.push(b'0');
            return Ok(printed);
        } else {
            self.spend(Step::PrintPositive);
        }
        if !self.family.is_zx81() {
            let decimal = self.spectrum_digits(a, &mut printed.left_on_stack)?;
            printed.lay_out(decimal, 8);
        } else if let Some(decimal) = self.zx81_digits(a)? {
            printed.lay_out(decimal, 13);
        } else {
            printed.push(b'0');
        }
        self.repeat(Step::PrintCharacter, printed.length.into());
        Ok(printed)
    }

    /// Scales to a whole number of eight to ten digits. Gives `None` for a malformed negative zero, for which the ROM
    /// prints whatever lies below its buffer.
    #[inline(always)]
    fn zx81_digits(&mut self, a: Number) -> Result<Option<Decimal>, Fault> {
        let biased = self.integer(a.exponent().into());
        let binary_places = self.subtract(biased, Number::new(0x88, 0x0080_0000))?;
        let places = self.multiply(binary_places, LOG_2)?;
        let places = self.int_in_line(places)?;
        let excess = self.subtract(places, Number::float(8))?;
        let shift = self.negate(excess);
        let scaled = self.scale_on_zx81(a, shift)?;
        let half = self.constant(Constant::Half);
        let raised = self.add(scaled, half)?;
        let rounded = self.int(raised)?;
        let whole = match self.split_plain_digits(rounded) {
            Some(whole) => whole,
            None => self.rarely(move |this| this.split_digits_in_steps(rounded))?,
        };
        let (size, negative) = self.round_to_u8(places)?;
        let places = i32::from(size.unwrap_or(0)) * if negative { -1 } else { 1 };
        let Some(spare) = whole.checked_ilog10().and_then(|log| log.checked_sub(7)) else { return Ok(None) };
        let nine_digits = whole * 10 / 10u64.pow(spare);
        Ok(Some(Decimal::rounded((nine_digits / 10) as u32, nine_digits % 10 >= 5, places + spare as i32)))
    }

    /// Takes ten digits from a whole number on the ZX81, and gives their value.
    pub(crate) fn split_digits_in_steps(&mut self, mut rest: Number) -> Result<u64, Fault> {
        let mut whole = 0u64;
        for place in 0..10 {
            let ten = self.constant(Constant::Ten);
            let digit;
            (digit, rest) = self.modulo(rest, ten)?;
            whole += u64::from(self.round_to_u8(digit)?.0.unwrap_or(0)) * 10u64.pow(place);
        }
        Ok(whole)
    }

    /// Converts the whole part exactly, after scaling it under 2²⁷, and then multiplies out the fraction.
    #[inline(always)]
    fn spectrum_digits(&mut self, mut a: Number, stray: &mut Option<Number>) -> Result<Decimal, Fault> {
        let mut point = 0;
        let (whole, mut fraction) = loop {
            let whole = self.int(a)?;
            let fraction = self.subtract(a, whole)?;
            if whole.exponent() < 0x9C {
                break (whole, fraction);
            }
            self.spend(Step::PrintLarge);
            let excess = self.decimal_places((whole.exponent() - 0x80) as i8)? - 7;
            point += i32::from(excess);
            a = self.scale_by_ten(whole, -excess)?;
        };
        let (mut digits, bits) = match u32::from(whole.exponent()) {
            0 => (u32::from(whole.small_magnitude()), if whole.small_magnitude() > 0xFF { 16 } else { 8 }),
            exponent => (whole.magnitude() >> (0xA0 - exponent).min(31), exponent.saturating_sub(0x80)),
        };
        if digits == 0 {
            self.spend(Step::PrintSmall);
            *stray = (self.family == Family::Spectrum).then_some(whole);
            let shift = self.decimal_places(fraction.exponent().wrapping_sub(0x7E) as i8)?;
            point -= i32::from(shift);
            let scaled = self.scale_by_ten(fraction, shift)?;
            let first = self.int(scaled)?;
            fraction = self.subtract(scaled, first)?;
            digits = self.round_to_u8(first)?.0.unwrap_or(0).into();
        } else {
            self.repeat(Step::PrintWholeBit, bits);
        }
        let count = digit_count(digits);
        point += count as i32;
        if count > 8 {
            return Ok(Decimal::rounded(digits / 10, digits % 10 >= 5, point));
        }
        let bits = match 0x80u8.wrapping_sub(fraction.exponent()) {
            shift @ ..=32 => {
                self.repeat(Step::AddAlignBit, shift.into());
                ((u64::from(fraction.magnitude()) << 1 >> shift) + 1) >> 1
            }
            _ => 0,
        };
        self.repeat(Step::PrintFractionDigit, 8 - count);
        // The ROM multiplies by ten for each digit and loses nothing, so one product does.
        let scaled = (u64::from(digits) << 32 | bits) * POWERS_OF_TEN[8 - count as usize];
        Ok(Decimal::rounded((scaled >> 32) as u32, scaled >> 31 & 1 != 0, point))
    }

    /// LOG(2^A): the size of `INT (binary_places * log 2)`, which is at most 39.
    #[inline(always)]
    fn decimal_places(&mut self, binary_places: i8) -> Result<i8, Fault> {
        let binary_places = Number::small((binary_places >> 7) as u8, binary_places as u16);
        let places = self.multiply(binary_places, LOG_2)?;
        let places = self.int_in_line(places)?;
        Ok(self.round_to_u8(places)?.0.unwrap_or(0) as i8)
    }
}

#[cfg(test)]
#[test]
fn plain_layout_agrees_with_layout_by_character() {
    let spread = (EIGHT_DIGITS / 10..EIGHT_DIGITS).step_by(8999);
    for digits in spread.flat_map(|digits| POWERS_OF_TEN[..8].iter().map(move |&unit| digits - digits % unit as u32)) {
        for (point, sign) in (1..=8).flat_map(|point| [(point, &b""[..]), (point, b"-")]) {
            let mut plain = Printed { buffer: [0; 16], length: 0, left_on_stack: None };
            for &sign in sign {
                plain.push(sign);
            }
            let mut by_character = plain;
            plain.lay_out_plainly(Decimal { digits, point });
            by_character.lay_out_by_character(Decimal { digits, point }, 8);
            assert_eq!(plain, by_character);
        }
    }
}
