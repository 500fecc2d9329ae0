//! The cases in tests/cases, with the time that each took on the original ROM. The example `fit` shares this file.

use zx_machine::{Key, Limit, Machine, Stop};

pub struct Case {
    pub label: String,
    /// With the program entered.
    pub machine: Machine,
    pub seconds: f64,
    /// The steps that the original took.
    pub steps: u64,
    limit: u64,
    answers: Vec<Vec<u8>>,
}

/// The cases of a topic that ran.
pub fn read(topic: &str) -> Vec<Case> {
    zx_cases::read(topic).into_iter().filter_map(Case::entered).collect()
}

impl Case {
    fn entered(case: zx_cases::Case) -> Option<Case> {
        let (seconds, steps) = (case.record["seconds"].as_f64()?, case.record["steps"].as_u64()?);
        let mut machine = Machine::new(case.family);
        let key = |sign| if sign == '\n' { Key::Enter } else { Key::Char(sign) };
        machine.script(&case.keys.replace("\\n", "\n").chars().map(key).collect::<Vec<_>>());
        machine.set_seed(case.seed.unwrap_or(0));
        for line in zx_listing::read(case.listing.as_bytes(), Some(case.family)).unwrap().lines {
            machine.enter_line(line.number, &line.tokens).unwrap();
        }
        let answers = case.answers.iter().map(|text| zx_listing::encode_answer(case.family, text).unwrap()).collect();
        Some(Case { label: case.label, machine, seconds, steps, limit: case.steps, answers })
    }

    /// Runs a copy of [`Case::machine`] to the end of the case, at most `slice` T-states at a time.
    pub fn run(&self, mut machine: Machine, slice: u64) -> Machine {
        let mut answers = self.answers.iter();
        machine.start();
        loop {
            match machine.run_without_saving(Limit {
                steps: self.limit,
                time: machine.time().saturating_add(slice),
                ..Limit::NONE
            }) {
                Stop::Time => {}
                Stop::Input if let Some(answer) = answers.next() => machine.answer(answer),
                _ => return machine,
            }
        }
    }

    /// How much longer than the original a finished run took, as a fraction.
    pub fn error(&self, finished: &Machine) -> f64 {
        finished.time() as f64 / finished.hertz() as f64 / self.seconds - 1.0
    }
}
