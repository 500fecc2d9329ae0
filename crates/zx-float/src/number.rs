//! The five bytes, and the ways in which the ROMs read them.

use zx_model::Family;

const SIGN: u64 = 1 << 15;
/// The word of a small integer.
const WORD: u64 = 0xFFFF << 16;

/// Any five bytes. Equality is that of the bytes, not of the values that they stand for.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct Number(
    // In memory's order, with the first byte lowest, so that a small integer or a string needs no bytes swapped.
    u64,
);

impl Number {
    /// Five zeros, on every machine.
    pub const ZERO: Number = Number(0);

    /// From the bytes as they stand in memory.
    #[inline(always)]
    pub const fn from_bytes(bytes: [u8; 5]) -> Number {
        let [exponent, mantissa @ ..] = bytes;
        Number(exponent as u64 | (u32::from_le_bytes(mantissa) as u64) << 8)
    }

    /// Its value for showing to a host, which is exact. The ZX81 has no form for small integers, and takes one for zero.
    pub fn to_f64(self, family: Family) -> f64 {
        const BIAS: i32 = 160;
        match self.to_bytes() {
            [0, ..] if family.is_zx81() => 0.0,
            [0, sign, low, high, _] => {
                f64::from(u16::from_le_bytes([low, high])) - if sign < 0x80 { 0.0 } else { 65536.0 }
            }
            [exponent, a, b, c, d] => {
                let size = f64::from(u32::from_be_bytes([a | 0x80, b, c, d])) * 2f64.powi(i32::from(exponent) - BIAS);
                if a < 0x80 { size } else { -size }
            }
        }
    }

    /// The bytes as they stand in memory.
    #[inline(always)]
    pub const fn to_bytes(self) -> [u8; 5] {
        let mut bytes = [self.exponent(); 5];
        let [_, mantissa @ ..] = &mut bytes;
        *mantissa = ((self.0 >> 8) as u32).to_le_bytes();
        bytes
    }

    /// Takes the first byte, and the other four with the first of them highest.
    #[inline(always)]
    pub const fn from_parts(first: u8, rest: u32) -> Number {
        Number::new(first, rest)
    }

    /// Gives the first byte, and the other four with the first of them highest.
    #[inline(always)]
    pub const fn to_parts(self) -> (u8, u32) {
        (self.exponent(), self.mantissa())
    }

    /// Zero as IF, NOT, AND and OR see it on the Spectrum: the last byte is ignored. The ZX81 looks at the exponent
    /// alone, which is the same test for every number that it can compute.
    #[inline(always)]
    pub const fn is_zero(self) -> bool {
        self.0 as u32 == 0
    }

    /// Whether the sign bit is set.
    #[inline(always)]
    pub fn is_negative(self) -> bool {
        self.0 & SIGN != 0
    }

    /// The 0 or 1 of a comparison.
    #[inline(always)]
    pub const fn truth(family: Family, value: bool) -> Number {
        let one = if family.is_zx81() { Number::new(0x81, 0) } else { Number::small(0, 1) };
        Number(one.0 * value as u64)
    }

    #[inline(always)]
    pub(crate) const fn new(exponent: u8, mantissa: u32) -> Number {
        Number(exponent as u64 | (mantissa.swap_bytes() as u64) << 8)
    }

    #[inline(always)]
    pub(crate) const fn exponent(self) -> u8 {
        self.0 as u8
    }

    /// The last four bytes as stored, with the sign in the top bit.
    #[inline(always)]
    pub(crate) const fn mantissa(self) -> u32 {
        ((self.0 >> 8) as u32).swap_bytes()
    }

    /// The mantissa of a float with its top bit restored.
    #[inline(always)]
    pub(crate) const fn magnitude(self) -> u32 {
        self.mantissa() | 1 << 31
    }

    #[inline(always)]
    pub(crate) const fn with_exponent(self, exponent: u8) -> Number {
        Number(self.0 & !0xFF | exponent as u64)
    }

    #[inline(always)]
    pub(crate) const fn with_sign_flipped(self) -> Number {
        Number(self.0 ^ SIGN)
    }

    #[inline(always)]
    pub(crate) const fn with_sign_cleared(self) -> Number {
        Number(self.0 & !SIGN)
    }

    /// A whole number as a float.
    #[inline(always)]
    pub(crate) const fn float(value: u32) -> Number {
        if value == 0 {
            return Number::ZERO;
        }
        let zeros = value.leading_zeros();
        Number::new(0xA0 - zeros as u8, value << zeros).with_sign_cleared()
    }

    #[inline(always)]
    pub(crate) const fn both_small(a: Number, b: Number) -> bool {
        (a.0 | b.0) as u8 == 0
    }

    /// Whether both are small integers with a sign byte of zero.
    #[inline(always)]
    pub(crate) const fn both_natural(a: Number, b: Number) -> bool {
        (a.0 | b.0) as u16 == 0
    }

    /// The word of one such, times 65536.
    #[inline(always)]
    pub(crate) const fn raised_word(self) -> u32 {
        self.0 as u32
    }

    /// The sum of two such, if it is one too. The unused last byte of `self` stays.
    #[inline(always)]
    pub(crate) const fn natural_sum(self, other: Number) -> Option<Number> {
        let other = other.raised_word();
        if self.raised_word().checked_add(other).is_some() { Some(Number(self.0 + other as u64)) } else { None }
    }

    /// The difference of two such. The unused last byte of `self` stays.
    #[inline(always)]
    pub(crate) const fn natural_difference(self, other: Number) -> Number {
        let (word, borrow) = self.raised_word().overflowing_sub(other.raised_word());
        Number(self.0 & !WORD | (word | if borrow { 0xFF00 } else { 0 }) as u64)
    }

    /// A small integer from its sign byte and its two's complement word.
    #[inline(always)]
    pub(crate) const fn small(sign: u8, word: u16) -> Number {
        Number((sign as u64) << 8 | (word as u64) << 16)
    }

    /// INT-STORE: a small integer from its sign byte and its magnitude.
    #[inline(always)]
    pub(crate) const fn small_from_magnitude(sign: u8, magnitude: u16) -> Number {
        Number::small(sign, apply_sign(sign, magnitude))
    }

    #[inline(always)]
    pub(crate) const fn sign_byte(self) -> u8 {
        (self.0 >> 8) as u8
    }

    #[inline(always)]
    pub(crate) const fn word(self) -> u16 {
        (self.0 >> 16) as u16
    }

    /// INT-FETCH. It makes 0 of -65536, which addition and INT can produce.
    #[inline(always)]
    pub(crate) const fn small_magnitude(self) -> u16 {
        apply_sign(self.sign_byte(), self.word())
    }
}

impl From<[u8; 5]> for Number {
    #[inline(always)]
    fn from(bytes: [u8; 5]) -> Number {
        Number::from_bytes(bytes)
    }
}

impl From<Number> for [u8; 5] {
    #[inline(always)]
    fn from(number: Number) -> [u8; 5] {
        number.to_bytes()
    }
}

/// Negates a word if `sign` is 255 and keeps it if `sign` is 0. Other signs scramble it as they do in the ROM.
#[inline(always)]
const fn apply_sign(sign: u8, word: u16) -> u16 {
    if sign == 0 {
        return word;
    }
    if sign == 0xFF {
        return word.wrapping_neg();
    }
    let [low, high] = word.to_le_bytes();
    let (low, borrow) = (low ^ sign).overflowing_sub(sign);
    u16::from_le_bytes([low, high.wrapping_add(sign).wrapping_add(borrow as u8) ^ sign])
}
