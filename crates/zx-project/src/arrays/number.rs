//! Five-byte numbers as decimals. The ROM's own conversions lose bits, so these round correctly instead.

use zx_float::Number;
use zx_model::Family;

/// The shortest decimal that [`stored`] turns back into the same value.
pub fn shortest(bytes: [u8; 5]) -> f64 {
    let value = |bytes: [u8; 5]| Number::from_bytes(bytes).to_f64(Family::Spectrum);
    let exact = value(bytes);
    (0..17)
        .filter_map(|decimals| format!("{exact:.decimals$e}").parse().ok())
        .find(|&decimal| stored(decimal).map(value) == Some(exact))
        .unwrap_or(exact)
}

/// The Spectrum's nearest number, or `None` if the value is too large. One that is too small becomes zero.
pub fn stored(value: f64) -> Option<[u8; 5]> {
    let [low, high, sign, _] = (value as i32).to_le_bytes();
    if is_small_integer(value) { Some([0, sign, low, high, 0]) } else { floating(value) }
}

pub fn is_small_integer(value: f64) -> bool {
    value.fract() == 0.0 && value.abs() <= 65535.0
}

/// As [`stored`], but never in the form of a small integer, which the ZX81 lacks.
pub fn floating(value: f64) -> Option<[u8; 5]> {
    // Rounds 52 bits of fraction to 31. A carry runs on into the exponent, as it should.
    let bits = (value.abs().to_bits() + (1 << 20)) >> 21;
    let exponent = (bits >> 31) as i32 - 1023 + 129;
    if exponent < 1 {
        return Some([0; 5]);
    }
    let [a, b, c, d] = (bits as u32 & 0x7FFF_FFFF | u32::from(value < 0.0) << 31).to_be_bytes();
    Some([u8::try_from(exponent).ok()?, a, b, c, d])
}
