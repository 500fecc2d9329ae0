//! The known faults of the ROMs, and the differences between them. Every expected value comes from the ROM.

mod common;

use zx_float::Calculator;
use zx_model::Family::{self, Spectrum, Ts2068, Zx81};

#[track_caller]
fn check(families: &[Family], operation: &str, expected: &str) {
    for &family in families {
        assert_eq!(common::perform(&mut Calculator::new(family), operation), expected, "{family}: {operation}");
    }
}

#[test]
fn minus_65536_can_be_made_as_a_small_integer_but_reads_as_zero() {
    check(&[Spectrum, Ts2068], "add 00ff008000 00ff008000", "00ff000000");
    check(&[Spectrum, Ts2068], "negate 00ff000000", "0000000000");
    check(&[Spectrum, Ts2068], "add 00ff000000 8100000000", "8100000000");
    check(&[Ts2068], "print 00ff000000", "-1E-38");
}

#[test]
fn int_of_minus_65536_is_minus_one_except_on_the_zx81() {
    check(&[Spectrum, Ts2068], "int 9180000000", "8180000000");
    check(&[Zx81], "int 9180000000", "9180000000");
}

#[test]
fn division_loses_its_last_bit_except_on_the_ts2068() {
    check(&[Zx81, Spectrum], "divide 8100000000 8420000000", "7d4ccccccc");
    check(&[Ts2068], "divide 8100000000 8420000000", "7d4ccccccd");
    check(&[Zx81, Spectrum], "read .5", "7f7fffffff");
    check(&[Ts2068], "read .5", "8000000000");
}

#[test]
fn alignment_rounds_upwards_whatever_the_sign() {
    check(&Family::ALL, "add 8100000000 6100000000", "8100000001");
    check(&Family::ALL, "subtract 8100000000 6100000000", "8100000000");
}

#[test]
fn equality_depends_on_the_order() {
    check(&Family::ALL, "eq 8100000000 807fffffff", "false");
    check(&Family::ALL, "eq 807fffffff 8100000000", "true");
}

#[test]
fn comparison_can_overflow() {
    check(&Family::ALL, "gt ff7fffffff ffffffffff", "too_big");
}

#[test]
fn half_the_smallest_number_is_itself_and_a_quarter_is_zero() {
    check(&Family::ALL, "multiply 0100000000 8000000000", "0100000000");
    check(&Family::ALL, "multiply 0100000000 7f00000000", "0000000000");
}

#[test]
fn a_very_negative_exponent_is_too_big_except_on_the_zx81() {
    check(&[Spectrum, Ts2068], "read 1E-64", "too_big");
    check(&[Zx81], "read 1E-64", "0000000000");
}

#[test]
fn a_negative_quotient_spoils_the_remainder() {
    check(&[Spectrum, Ts2068], "modulo 83e0000000 8240000000", "84d0000000,00fffdff00");
    check(&[Zx81], "modulo 83e0000000 8240000000", "84d0000000,82c0000000");
}

#[test]
fn a_negative_number_cannot_be_squared() {
    check(&Family::ALL, "power 8280000000 8200000000", "invalid");
}

#[test]
fn the_zx81_rounds_the_magnitude_and_the_others_round_upwards() {
    check(&[Zx81], "round 7f80000000", "-0");
    check(&[Zx81], "round 81c0000000", "-2");
    check(&[Spectrum, Ts2068], "round 7f80000000", "0");
    check(&[Spectrum, Ts2068], "round 81c0000000", "-1");
}

#[test]
fn only_the_spectrum_leaves_a_zero_behind_after_printing_a_fraction() {
    check(&[Spectrum], "print 8000000000", "0.5,0000000000");
    check(&[Zx81, Ts2068], "print 8000000000", "0.5");
    check(&Family::ALL, "print 8140000000", "1.5");
}

#[test]
fn the_zx81_prints_longer_numbers_without_an_exponent() {
    check(&[Zx81], "print a21502f900", "10000000000");
    check(&[Spectrum, Ts2068], "print a21502f900", "1E+10");
}
