//! What holds for every operand, including that the shortcuts agree with the long way round.

use zx_float::{Calculator, Comparison, Constant, Fault, Number};
use zx_model::Family;

/// Every exponent with mantissas at the edges, which also makes well-formed and malformed small integers.
fn edge_numbers() -> impl Iterator<Item = Number> + Clone {
    let mantissas: [u32; 9] =
        [0, 1, 0x0001_0000, 0x00FF_FF00, 0x490F_DAA2, 0x7FFF_FFFF, 0x8000_0000, 0xFF00_0000, 0xFFFF_FFFF];
    (0..=255).flat_map(move |exponent| {
        mantissas.map(u32::to_be_bytes).map(|[a, b, c, d]| Number::from_bytes([exponent, a, b, c, d]))
    })
}

#[test]
fn bytes_round_trip() {
    for bytes in [[0; 5], [255; 5], [1, 2, 3, 4, 5], [0, 0x80, 0, 0, 0x7F]] {
        assert_eq!(Number::from_bytes(bytes).to_bytes(), bytes);
    }
}

#[test]
fn random_agrees_with_the_roms_steps_for_every_seed() -> Result<(), Fault> {
    let multiplier = Number::from_bytes([0x87, 0x16, 0, 0, 0]);
    let modulus = Number::from_bytes([0x91, 0, 0, 0x80, 0]);
    for family in Family::ALL {
        let mut calculator = Calculator::new(family);
        let one = calculator.constant(Constant::One);
        for seed in 0..=u16::MAX {
            let start = calculator.integer(seed);
            let raised = calculator.add(start, one)?;
            let product = calculator.multiply(raised, multiplier)?;
            let (remainder, _) = calculator.modulo(product, modulus)?;
            let next = calculator.subtract(remainder, one)?;
            let (next_seed, _) = calculator.round_to_u16(next)?.unwrap();
            let mut value = next.to_bytes();
            value[0] = value[0].saturating_sub(16);
            assert_eq!(calculator.random(seed), (next_seed, Number::from_bytes(value)), "{family}: seed {seed}");
        }
    }
    Ok(())
}

#[test]
fn comparison_agrees_with_subtraction() {
    for family in Family::ALL {
        let mut calculator = Calculator::new(family);
        let is_zero = |a: Number| if family.is_zx81() { a.to_bytes()[0] == 0 } else { a.is_zero() };
        for a in edge_numbers() {
            for b in edge_numbers().filter(|b| b.to_bytes()[0] % 64 <= 1 || b.to_bytes()[0] == 255) {
                let difference = calculator.subtract(a, b);
                let greater = difference.map(|difference| !is_zero(difference) && !difference.is_negative());
                assert_eq!(calculator.compare(Comparison::Equal, a, b), difference.map(is_zero), "{a:x?} {b:x?}");
                assert_eq!(calculator.compare(Comparison::Greater, a, b), greater, "{a:x?} {b:x?}");
            }
        }
    }
}

#[test]
fn any_five_bytes_print_in_fourteen_characters() {
    for family in Family::ALL {
        for a in edge_numbers() {
            let printed = Calculator::new(family).print(a).unwrap();
            assert!((1..=14).contains(&printed.text().len()), "{family}: {a:x?}");
            assert!(printed.text().iter().all(|byte| b"0123456789.E+-".contains(byte)), "{family}: {a:x?}");
        }
    }
}

#[test]
fn functions_take_time_or_fault_for_any_five_bytes() {
    type Function = fn(&mut Calculator, Number) -> Result<Number, Fault>;
    let functions: [Function; 6] =
        [Calculator::int, Calculator::sqr, Calculator::exp, Calculator::tan, Calculator::acs, Calculator::atn];
    for family in Family::ALL {
        for (a, function) in edge_numbers().flat_map(|a| functions.map(|function| (a, function))) {
            let mut calculator = Calculator::new(family);
            assert!(function(&mut calculator, a).is_err() || calculator.t_states > 0, "{family}: {a:x?}");
        }
    }
}

#[test]
fn the_zx81_finishes_reading_a_huge_exponent() {
    let mut calculator = Calculator::new(Family::Zx81);
    assert_eq!(calculator.read_decimal(b"1E-99999999999999999999"), Ok(Number::ZERO));
    assert_eq!(calculator.read_decimal(b"0E99999999999999999999"), Ok(Number::ZERO));
    assert_eq!(calculator.read_decimal(b"1E99999999999999999999"), Err(Fault::TooBig));
}
