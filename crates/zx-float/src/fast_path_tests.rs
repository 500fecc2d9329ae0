//! Each fast path against the long way round, in bits and in T-states. `ZXRUN_ROUNDS` sets the number of cases.

use std::fmt::Debug;

use zx_model::Family;

use crate::fixed::Fixed;
use crate::fixed_series::{self, Plan};
use crate::{Calculator, Comparison, Fault, Number, series};

/// SplitMix64.
struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    fn below(&mut self, limit: u32) -> u32 {
        (self.next() % u64::from(limit)) as u32
    }

    /// Favours what rounds to a tie, cancels, or lies at the edge of a function's range.
    fn number(&mut self) -> Number {
        // π, ln 2, 0.8, 1.2, √2 and 1, at any exponent.
        const LANDMARKS: [u32; 6] = [0x490F_DAA2, 0x3172_17F8, 0x4CCC_CCCD, 0x1999_999A, 0x3504_F334, 0];
        let bits = self.next() as u32;
        let mantissa = match self.below(8) {
            0 => {
                return Number::small_from_magnitude(
                    [0, 0xFF][bits as usize % 2],
                    (bits >> 16 >> self.below(16)) as u16,
                );
            }
            1 | 2 => bits & u32::MAX << self.below(32),
            3 | 4 => {
                let nudge = (bits as i32 >> (8 + self.below(24))) as u32;
                LANDMARKS[self.below(6) as usize].wrapping_add(nudge) & !(1 << 31) | bits << 31
            }
            _ => bits,
        };
        let exponent = match self.below(8) {
            0 => self.below(256),
            1 | 2 => 0x68 + self.below(0x3C),
            _ => 0x7D + self.below(12),
        };
        Number::new(exponent as u8, mantissa)
    }
}

fn for_each_case(mut check: impl FnMut(Family, &mut Random)) {
    let rounds = std::env::var("ZXRUN_ROUNDS").ok().and_then(|rounds| rounds.parse().ok()).unwrap_or(20_000);
    let mut random = Random(1982);
    for family in Family::ALL {
        for _ in 0..rounds {
            check(family, &mut random);
        }
    }
}

#[track_caller]
fn assert_alike<A: Copy + Debug, T: PartialEq + Debug>(
    family: Family,
    operand: A,
    fast_path: impl Fn(&mut Calculator, A) -> T,
    long_way: impl Fn(&mut Calculator, A) -> T,
) {
    let mut short = Calculator::new(family);
    let mut long = Calculator::new(family);
    assert_eq!(fast_path(&mut short, operand), long_way(&mut long, operand), "{family}: {operand:x?}");
    assert_eq!(short.t_states, long.t_states, "{family}: time of {operand:x?}");
}

#[test]
fn functions_agree_with_their_steps() {
    for_each_case(|family, random| {
        let a = random.number();
        assert_alike(family, a, Calculator::exp, Calculator::exp_in_steps);
        assert_alike(family, a, Calculator::ln, Calculator::ln_in_steps);
        assert_alike(family, a, Calculator::sin, Calculator::sin_in_steps);
        assert_alike(family, a, Calculator::cos, Calculator::cos_in_steps);
        if a.exponent() <= 0x80 && Calculator::new(family).fixed_atn_series(a).is_some() {
            assert_alike(family, a, Calculator::fixed_atn_series, |this, a| this.odd_series(a, &series::ATN).ok());
        }
    });
}

/// In a debug build this also checks the bound on each round that the fixed-point series relies on.
#[test]
fn series_take_the_fast_path_across_their_range() {
    fn check(plan: &Plan, constants: &[Number]) {
        for family in Family::ALL {
            for a in (-1000..=1000).filter_map(|step| Fixed::new(((step << 31) / 1000) << 29, 60)) {
                let fast_path =
                    |this: &mut Calculator, _| Ok::<_, Fault>(this.fixed_series(a, plan).unwrap().to_number());
                assert_alike(family, a.to_number(), fast_path, |this, a| this.series(a, constants));
            }
        }
    }
    check(&fixed_series::EXP, &series::EXP);
    check(&fixed_series::LN, &series::LN);
    check(&fixed_series::SIN, &series::SIN);
    check(&fixed_series::ATN, &series::ATN);
}

#[test]
fn comparing_naturals_agrees_with_the_whole_operation() {
    use Comparison::*;
    let numbers = [[0, 0, 0], [0, 0, 9], [1, 0, 0], [1, 0, 9], [255, 0, 0], [0, 1, 0], [255, 255, 255]]
        .map(|[low, high, unused]| Number::from_bytes([0, 0, low, high, unused]));
    for family in [Family::Spectrum, Family::Ts2068] {
        for how in [Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual] {
            for operands in numbers.into_iter().flat_map(|a| numbers.map(|b| (how, a, b))) {
                assert_alike(
                    family,
                    operands,
                    |this, (how, a, b)| this.compare_naturals(how, a, b),
                    |this, (how, a, b)| this.compare(how, a, b).ok(),
                );
            }
        }
    }
}

#[test]
fn reading_agrees_with_its_steps() {
    const CHARACTERS: &[u8] = b"000123456789123456789..E-";
    for_each_case(|family, random| {
        let length = random.below(20);
        let text: String =
            (0..length).map(|_| char::from(CHARACTERS[random.below(CHARACTERS.len() as u32) as usize])).collect();
        assert_alike(family, text.as_bytes(), Calculator::read_decimal, Calculator::read_in_steps);
    });
}

#[test]
fn splitting_digits_agrees_with_its_steps() {
    for_each_case(|_, random| {
        let whole = Number::float(random.next() as u32 >> (1 + random.below(31)) | 1 << random.below(8));
        assert_alike(Family::Zx81, whole, Calculator::split_plain_digits, |this, a| this.split_digits_in_steps(a).ok());
    });
}

#[test]
fn printing_agrees_with_the_general_way() {
    for_each_case(|family, random| {
        assert_alike(family, random.number(), Calculator::print, Calculator::print_any);
        let power_of_ten = Number::float(10u32.pow(random.below(9)));
        let just_under = Number::new(power_of_ten.exponent(), power_of_ten.mantissa().saturating_sub(random.below(40)));
        assert_alike(family, just_under, Calculator::print, Calculator::print_any);
    });
}
