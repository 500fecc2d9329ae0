//! What is known of the numbers that an expression can give, and the arithmetic on that.

use zx_syntax::{Operator, Word};

/// A longer list is kept only as its first number and its step.
pub const MOST_LISTED: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    /// Sorted, and never empty.
    Listed(Vec<f64>),
    /// A multiple of RND with a constant: from the first number up to, but not including, the second.
    Random(f64, f64),
    /// The base with any multiple of the step. Whatever is unknown is taken to be a whole number from 0 up.
    Steps { base: f64, step: f64, is_rising: bool },
    /// Something counted from the address that is in this system variable.
    Pointer(u16),
    /// Something counted from USR of a letter.
    Graphics,
}

impl Values {
    pub const UNKNOWN: Values = Values::Steps { base: 0.0, step: 1.0, is_rising: true };

    pub fn one(value: f64) -> Values {
        Values::listed(vec![value])
    }

    pub fn listed(mut values: Vec<f64>) -> Values {
        values.retain(|value| value.is_finite());
        values.sort_by(f64::total_cmp);
        values.dedup();
        match values.len() {
            0 => Values::UNKNOWN,
            1..=MOST_LISTED => Values::Listed(values),
            _ => Values::Listed(values).as_steps(),
        }
    }

    /// So many numbers, from the first.
    pub fn counted(first: f64, step: f64, count: f64) -> Values {
        match count <= MOST_LISTED as f64 {
            true => Values::listed((0..count as usize).map(|index| first + step * index as f64).collect()),
            false => Values::Steps { base: first.min(first + step * (count - 1.0)), step: step.abs(), is_rising: true },
        }
    }

    pub fn constant(&self) -> Option<f64> {
        if let Values::Listed(values) = self { Some(values[0]).filter(|_| values.len() == 1) } else { None }
    }

    /// The constant as the machine takes it for an address or a line.
    pub fn address(&self) -> Option<u16> {
        self.constant().and_then(rounded)
    }

    /// Its base, its step and whether it only rises from there.
    fn steps(&self) -> (f64, f64, bool) {
        match *self {
            Values::Listed(ref values) => {
                (values[0], values.iter().fold(0.0, |step, value| divisor(step, value - values[0])), true)
            }
            Values::Random(low, _) => (low, 1.0, true),
            Values::Steps { base, step, is_rising } => (base, step, is_rising),
            Values::Pointer(_) | Values::Graphics => (0.0, 1.0, true),
        }
    }

    fn as_steps(&self) -> Values {
        let (base, step, is_rising) = self.steps();
        Values::Steps { base, step, is_rising }
    }

    pub fn union(&self, other: &Values) -> Values {
        match (self, other) {
            (Values::Listed(these), Values::Listed(those)) => Values::listed([&these[..], those].concat()),
            _ if self == other => self.clone(),
            _ => Values::UNKNOWN,
        }
    }

    pub fn negated(&self) -> Values {
        Values::binary(Operator::Multiply, self, &Values::one(-1.0))
    }

    pub fn function(&self, word: Word) -> Values {
        let each = |function: fn(f64) -> f64| match self {
            Values::Listed(values) => Some(Values::listed(values.iter().map(|&value| function(value)).collect())),
            _ => None,
        };
        match (word, self) {
            (Word::Int, &Values::Random(low, high)) => Values::counted(low.floor(), 1.0, high.ceil() - low.floor()),
            (Word::Int, _) => each(f64::floor).unwrap_or_else(|| self.clone()),
            (Word::Not, _) => each(|value| f64::from(value == 0.0)).unwrap_or(Values::counted(0.0, 1.0, 2.0)),
            (Word::Sgn, _) => each(sign).unwrap_or(Values::counted(-1.0, 1.0, 3.0)),
            (Word::Abs, _) => each(f64::abs).unwrap_or(Values::UNKNOWN),
            (Word::Sqr, _) => each(f64::sqrt).unwrap_or(Values::UNKNOWN),
            (Word::Exp, _) => each(f64::exp).unwrap_or(Values::UNKNOWN),
            (Word::Cos, _) => each(f64::cos).unwrap_or(Values::UNKNOWN),
            (Word::Sin, _) => each(f64::sin).unwrap_or(Values::UNKNOWN),
            _ => Values::UNKNOWN,
        }
    }

    pub fn binary(operator: Operator, left: &Values, right: &Values) -> Values {
        use Operator::*;
        let each = |function: fn(f64, f64) -> f64| match (left, right) {
            (Values::Listed(these), Values::Listed(those)) if these.len() * those.len() <= 2 * MOST_LISTED => {
                Some(Values::listed(these.iter().flat_map(|&a| those.iter().map(move |&b| function(a, b))).collect()))
            }
            _ => None,
        };
        let or_else = |value: f64| match left {
            Values::Listed(_) => left.union(&Values::one(value)),
            _ => left.as_steps(),
        };
        match operator {
            Add => each(|a, b| a + b).unwrap_or_else(|| Values::sum(left, right)),
            Subtract => each(|a, b| a - b).unwrap_or_else(|| Values::sum(left, &right.negated())),
            Multiply => each(|a, b| a * b).unwrap_or_else(|| match (left.constant(), right.constant()) {
                (Some(factor), _) => right.scaled(factor),
                (_, Some(factor)) => left.scaled(factor),
                _ => Values::UNKNOWN,
            }),
            Divide => each(|a, b| a / b).unwrap_or(Values::UNKNOWN),
            Power => each(f64::powf).unwrap_or(Values::UNKNOWN),
            And => or_else(0.0),
            Or => or_else(1.0),
            Compare(_) => Values::counted(0.0, 1.0, 2.0),
        }
    }

    fn sum(left: &Values, right: &Values) -> Values {
        match (left, right) {
            (place @ (Values::Pointer(_) | Values::Graphics), _)
            | (_, place @ (Values::Pointer(_) | Values::Graphics)) => place.clone(),
            (&Values::Random(low, high), other) | (other, &Values::Random(low, high))
                if let Some(shift) = other.constant() =>
            {
                Values::Random(low + shift, high + shift)
            }
            _ => {
                let (base, step, is_rising) = left.steps();
                let (shift, other_step, also_rises) = right.steps();
                Values::Steps {
                    base: base + shift,
                    step: divisor(step, other_step),
                    is_rising: is_rising && also_rises,
                }
            }
        }
    }

    fn scaled(&self, factor: f64) -> Values {
        if let Values::Random(low, high) = *self
            && factor > 0.0
        {
            return Values::Random(low * factor, high * factor);
        }
        let (base, step, is_rising) = self.steps();
        Values::Steps { base: base * factor, step: (step * factor).abs(), is_rising: is_rising && factor > 0.0 }
    }
}

pub fn rounded(value: f64) -> Option<u16> {
    (-0.5..65535.5).contains(&value).then_some((value + 0.5) as u16)
}

fn sign(value: f64) -> f64 {
    f64::from(value > 0.0) - f64::from(value < 0.0)
}

/// The greatest common divisor, or 1 unless both are whole.
fn divisor(a: f64, b: f64) -> f64 {
    if a.fract() != 0.0 || b.fract() != 0.0 {
        return 1.0;
    }
    let mut larger = a.abs() as u64;
    let mut smaller = b.abs() as u64;
    while smaller > 0 {
        larger %= smaller;
        std::mem::swap(&mut larger, &mut smaller);
    }
    larger as f64
}
