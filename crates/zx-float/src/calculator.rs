//! The calculator itself: its family, its clock and its constants.

use std::fmt;

use zx_model::Family;

use crate::Number;
use crate::time::Step;

/// Why an operation stopped the program.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Fault {
    /// Report 6.
    TooBig,
    /// Report A.
    InvalidArgument,
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Fault::TooBig => "number too big",
            Fault::InvalidArgument => "invalid argument",
        })
    }
}

impl std::error::Error for Fault {}

/// The numbers that have a calculator literal of their own.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Constant {
    Zero,
    One,
    Half,
    HalfPi,
    Ten,
}

/// Does one family's arithmetic and counts its time. It is cheap to make one for each operation.
#[derive(Clone, Copy, Debug)]
pub struct Calculator {
    pub(crate) family: Family,
    /// The T-states that the ROM would have spent so far.
    pub t_states: u64,
}

impl Calculator {
    #[inline(always)]
    pub const fn new(family: Family) -> Calculator {
        Calculator { family, t_states: 0 }
    }

    /// Gives a constant in the form in which the family stacks it.
    #[inline(always)]
    pub const fn constant(&mut self, constant: Constant) -> Number {
        let (step, value) = match constant {
            Constant::Zero => (Step::Zero, Number::ZERO),
            Constant::One => (Step::One, Number::truth(self.family, true)),
            Constant::Half => (Step::Half, Number::new(0x80, 0)),
            Constant::HalfPi => (Step::HalfPi, Number::new(0x81, 0x490F_DAA2)),
            Constant::Ten => (Step::Ten, if self.family.is_zx81() { Number::float(10) } else { Number::small(0, 10) }),
        };
        self.spend(step);
        value
    }

    /// The value of the keyword PI.
    #[inline(always)]
    pub fn pi(&mut self) -> Number {
        self.spend(Step::Pi);
        self.constant(Constant::HalfPi).with_exponent(0x82)
    }

    #[inline(always)]
    pub(crate) fn is_zero(&self, a: Number) -> bool {
        if self.family.is_zx81() { a.exponent() == 0 } else { a.is_zero() }
    }

    #[inline(always)]
    pub(crate) fn is_positive(&self, a: Number) -> bool {
        !self.is_zero(a) && !a.is_negative()
    }

    #[inline(always)]
    pub(crate) const fn spend(&mut self, step: Step) {
        self.repeat(step, 1);
    }

    #[inline(always)]
    pub(crate) const fn repeat(&mut self, step: Step, times: u32) {
        self.spend_t_states(step.cost(self.family) * times as u64);
    }

    #[inline(always)]
    pub(crate) const fn spend_t_states(&mut self, t_states: u64) {
        self.t_states = self.t_states.wrapping_add(t_states);
    }

    /// Does long work out of line on a calculator of its own, so that this one can stay in registers.
    #[inline(always)]
    pub(crate) fn apart<T>(&mut self, work: impl FnOnce(&mut Calculator) -> T) -> T {
        #[inline(never)]
        fn call<T>(family: Family, work: impl FnOnce(&mut Calculator) -> T) -> (T, u64) {
            let mut calculator = Calculator::new(family);
            (work(&mut calculator), calculator.t_states)
        }
        let (value, t_states) = call(self.family, work);
        self.spend_t_states(t_states);
        value
    }

    /// Compiles `work`, which must be inlined always, once for each family, so that its costs are constants.
    #[inline(always)]
    pub(crate) fn for_family<T>(&mut self, work: impl Fn(&mut Calculator) -> T) -> T {
        #[inline(never)]
        fn call<const FAMILY: usize, T>(work: impl Fn(&mut Calculator) -> T) -> (T, u64) {
            let mut calculator = Calculator::new(Family::ALL[FAMILY]);
            (work(&mut calculator), calculator.t_states)
        }
        let (value, t_states) = match self.family {
            Family::Zx81 => call::<{ Family::Zx81 as usize }, T>(work),
            Family::Spectrum => call::<{ Family::Spectrum as usize }, T>(work),
            Family::Ts2068 => call::<{ Family::Ts2068 as usize }, T>(work),
        };
        self.spend_t_states(t_states);
        value
    }

    /// Takes a fast path, compiled as by [`Self::for_family`]. If that gives up, its time is forgotten.
    #[inline(always)]
    pub(crate) fn fast_path_or(
        &mut self,
        fast_path: impl Fn(&mut Calculator) -> Option<Number>,
        long_way: impl Fn(&mut Calculator) -> Result<Number, Fault> + Copy,
    ) -> Result<Number, Fault> {
        // A time of 0 stands for no result, so that everything comes back in two registers.
        let mut trial = Calculator::new(self.family);
        let value = trial.for_family(
            #[inline(always)]
            move |this| {
                fast_path(this).unwrap_or_else(|| {
                    this.t_states = 0;
                    Number::ZERO
                })
            },
        );
        self.spend_t_states(trial.t_states);
        if trial.t_states == 0 { self.rarely(long_way) } else { Ok(value) }
    }

    /// As [`Self::apart`], for rare cases.
    #[inline(always)]
    pub(crate) fn rarely<T>(&mut self, work: impl FnOnce(&mut Calculator) -> T) -> T {
        std::hint::cold_path();
        self.apart(work)
    }
}
