//! The exchange rate between real seconds and T-states.
//!
//! The host grants real time as it passes, and the machine spends it: waiting at the original's rate, and computing
//! at that rate times the speed. Nothing here reads a clock.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// The most real time, in seconds, that is made up for after the host was held up.
const MAX_BACKLOG: f64 = 0.1;

/// How many times faster than the original the machine computes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed(f64);

impl Speed {
    pub const ORIGINAL: Speed = Speed(1.0);
    pub const MAX: Speed = Speed(f64::INFINITY);

    pub(crate) fn factor(self) -> u32 {
        self.0 as u32
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Speed::MAX { out.write_str("max") } else { self.0.fmt(out) }
    }
}

impl FromStr for Speed {
    type Err = String;

    fn from_str(text: &str) -> Result<Speed, String> {
        match text.trim().parse() {
            Ok(factor) if (0.01..=1e6).contains(&factor) => Ok(Speed(factor)),
            _ if text.trim().eq_ignore_ascii_case("max") => Ok(Speed::MAX),
            _ => Err(format!("{text:?} is not a speed: give a number from 0.01 to 1000000, or max")),
        }
    }
}

pub struct Pace {
    hertz: f64,
    /// Real seconds that the machine has spent.
    clock: f64,
    /// Real seconds that it has yet to spend: below zero after a statement that overran its budget.
    credit: f64,
}

impl Pace {
    pub fn new(hertz: u64) -> Pace {
        Pace { hertz: hertz as f64, clock: 0.0, credit: 0.0 }
    }

    pub fn set_hertz(&mut self, hertz: u64) {
        self.hertz = hertz as f64;
    }

    pub fn grant(&mut self, elapsed: Duration) {
        self.credit = (self.credit + elapsed.as_secs_f64()).min(MAX_BACKLOG);
    }

    /// T-states to run next, if any: at most a second's worth, so that the host keeps control at any speed.
    pub fn budget(&self, speed: Speed, is_idle: bool) -> Option<u64> {
        let rate = if is_idle { 1.0 } else { speed.0 };
        (self.credit > 0.0).then(|| ((self.credit * rate).min(1.0) * self.hertz).ceil() as u64)
    }

    pub fn spend(&mut self, computing: u64, idle: u64, speed: Speed) {
        let seconds = (computing as f64 / speed.0 + idle as f64) / self.hertz;
        self.clock += seconds;
        self.credit -= seconds;
    }

    /// Drops the time that the host was too slow to use, which would otherwise shorten the next PAUSE.
    pub fn drop_backlog(&mut self) {
        self.clock += self.credit.max(0.0);
        self.credit = self.credit.min(0.0);
    }

    /// The real seconds granted so far.
    pub fn granted(&self) -> f64 {
        self.clock + self.credit
    }

    /// The real seconds spent up to `idle` T-states of waiting ago.
    pub fn clock_before(&self, idle: u64) -> f64 {
        self.clock - idle as f64 / self.hertz
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TICK: Duration = Duration::from_millis(20);

    /// Ticks that a machine of 1 MHz takes to compute for some T-states and then wait for some.
    fn ticks(mut computing: u64, mut waiting: u64, speed: Speed) -> u32 {
        let mut pace = Pace::new(1_000_000);
        let mut ticks = 0;
        while computing + waiting > 0 {
            ticks += 1;
            pace.grant(TICK);
            while let Some(budget) = pace.budget(speed, computing == 0).filter(|_| computing + waiting > 0) {
                let (computed, waited) =
                    if computing > 0 { (budget.min(computing), 0) } else { (0, budget.min(waiting)) };
                computing -= computed;
                waiting -= waited;
                pace.spend(computed, waited, speed);
            }
        }
        ticks
    }

    #[test]
    fn speed_shortens_computing_but_not_waiting() {
        assert_eq!(ticks(10_000_000, 990_000, Speed::ORIGINAL), 550);
        assert_eq!(ticks(10_000_000, 990_000, Speed(10.0)), 100);
        assert_eq!(ticks(10_000_000, 990_000, Speed::MAX), 50);
    }

    #[test]
    fn an_overrun_is_paid_back() {
        let mut pace = Pace::new(1000);
        pace.spend(30, 0, Speed::ORIGINAL);
        pace.grant(TICK);
        assert_eq!(pace.budget(Speed::ORIGINAL, false), None);
        pace.grant(TICK);
        assert!(pace.budget(Speed::ORIGINAL, false).is_some());
    }

    #[test]
    fn a_suspended_host_does_not_race_to_catch_up() {
        let mut pace = Pace::new(1000);
        pace.grant(Duration::from_secs(3600));
        assert_eq!(pace.budget(Speed::ORIGINAL, false), Some(100));
    }

    #[test]
    fn speeds_are_positive_numbers_or_max() {
        assert_eq!("2.5".parse(), Ok(Speed(2.5)));
        assert_eq!("MAX".parse(), Ok(Speed::MAX));
        for bad in ["0", "-1", "nan", "inf", "fast", ""] {
            assert!(bad.parse::<Speed>().is_err(), "{bad}");
        }
    }
}
