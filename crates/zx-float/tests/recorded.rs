//! Results and times that the original ROMs gave for a seeded sample of ordinary, extreme and malformed operands.
//! A line of `recorded/MODEL.txt` reads `operation = result T-states`.

mod common;

use zx_float::Calculator;
use zx_model::Family;

fn check(family: Family, recorded: &str) {
    let mut errors = Vec::new();
    for line in recorded.lines() {
        let (operation, outcome) = line.split_once(" = ").unwrap();
        let (result, t_states) = outcome.split_once(' ').unwrap();
        let mut calculator = Calculator::new(family);
        assert_eq!(common::perform(&mut calculator, operation), result, "{family}: {operation}");
        let t_states: f64 = t_states.parse().unwrap();
        if !matches!(result, "too_big" | "invalid") {
            errors.push((calculator.t_states as f64 - t_states) / t_states.max(1.0));
        }
    }
    assert!(errors.len() > 400);
    let count = errors.len() as f64;
    let mean = errors.iter().map(|error| error.abs()).sum::<f64>() / count;
    let bias = errors.iter().sum::<f64>() / count;
    assert!(mean < 0.02 && bias.abs() < 0.01, "{family}: times are off by {mean} with a bias of {bias}");
}

#[test]
fn zx81() {
    check(Family::Zx81, include_str!("recorded/zx81.txt"));
}

#[test]
fn spectrum() {
    check(Family::Spectrum, include_str!("recorded/spectrum.txt"));
}

#[test]
fn ts2068() {
    check(Family::Ts2068, include_str!("recorded/ts2068.txt"));
}
