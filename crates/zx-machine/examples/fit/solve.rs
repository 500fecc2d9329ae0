//! Non-negative least squares, pulled towards the present values.

/// One case, in units of its own tolerance.
pub struct Equation {
    /// What one more of each value adds.
    pub slopes: Vec<f64>,
    /// What the present values give, less what is wanted.
    pub excess: f64,
}

/// Under this, rounding to a whole number matters, so the others are fitted again after it.
const SMALL: f64 = 200.0;
const SWEEPS: usize = 20_000;
const REWEIGHINGS: usize = 5;

pub fn solve(equations: &[Equation], present: &[u32]) -> Vec<u32> {
    let present: Vec<f64> = present.iter().map(|&value| value.into()).collect();
    let mut changes = vec![0.0_f64; present.len()];
    let mut is_fixed = vec![false; present.len()];
    for round in 0..=REWEIGHINGS {
        if round == REWEIGHINGS {
            for (row, change) in changes.iter_mut().enumerate() {
                *change = change.round();
                is_fixed[row] = present[row] + *change < SMALL;
            }
        }
        let (matrix, wanted) = normal_equations(equations, &present, &changes, round > 0);
        for _ in 0..SWEEPS {
            for row in (0..present.len()).filter(|&row| !is_fixed[row]) {
                let step = (wanted[row] - dot(&matrix[row], &changes)) / matrix[row][row];
                changes[row] = (changes[row] + step).max(-present[row]);
            }
        }
    }
    present.iter().zip(changes).map(|(value, change)| (value + change).round() as u32).collect()
}

/// Once there is a first fit, a case far from it counts for less: it shows a fault of form, which no number mends.
fn normal_equations(
    equations: &[Equation],
    present: &[f64],
    changes: &[f64],
    is_robust: bool,
) -> (Vec<Vec<f64>>, Vec<f64>) {
    let mut matrix = vec![vec![0.0; present.len()]; present.len()];
    let mut wanted = vec![0.0; present.len()];
    for Equation { slopes, excess } in equations {
        let weight = if is_robust { 1.0 / (excess + dot(slopes, changes)).abs().max(1.0) } else { 1.0 };
        for (row, slope) in slopes.iter().enumerate().filter(|&(_, &slope)| slope != 0.0) {
            wanted[row] -= weight * slope * excess;
            for (cell, other) in matrix[row].iter_mut().zip(slopes) {
                *cell += weight * slope * other;
            }
        }
    }
    for (row, value) in present.iter().enumerate() {
        matrix[row][row] += (200.0 + value / 2.0).powi(-2);
    }
    (matrix, wanted)
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}
