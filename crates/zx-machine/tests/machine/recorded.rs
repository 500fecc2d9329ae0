//! The cases in tests/cases, with the time that each took on the original ROM. The example `fit` shares this file.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use zx_machine::{Key, Limit, Machine, Stop};
use zx_model::Model;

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

pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases")
}

/// The cases of a topic that ran.
pub fn read(topic: &str) -> Vec<Case> {
    let text = |extension| fs::read_to_string(folder().join(topic).with_extension(extension)).unwrap();
    let records = text("jsonl");
    let mut records = records.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let mut cases = Vec::new();
    for section in format!("\n{}", text("cases")).split("\n=== ").skip(1) {
        let (header, listing) = section.split_once('\n').unwrap_or((section, ""));
        let mut fields = header.splitn(3, '|').map(str::trim);
        let [name, machines, options] = std::array::from_fn(|_| fields.next().unwrap_or_default());
        for machine in machines.split_whitespace() {
            let (label, record) = (format!("{topic}/{name}/{machine}"), records.next().unwrap_or_default());
            assert!(record["name"] == name && record["machine"] == machine, "{label} has no recorded outcome");
            let (Some(seconds), Some(steps)) = (record["seconds"].as_f64(), record["steps"].as_u64()) else { continue };
            let machine = entered(machine, listing);
            let mut case = Case { label, machine, seconds, steps, limit: 100_000, answers: Vec::new() };
            case.take_options(options);
            cases.push(case);
        }
    }
    cases
}

fn entered(machine: &str, listing: &str) -> Machine {
    let model = match machine {
        "zx81" => Model::Zx81,
        "spectrum" => Model::Spectrum,
        _ => Model::Ts2068,
    };
    let mut machine = Machine::new(model);
    machine.script(&[]);
    for line in zx_listing::read(listing.as_bytes(), Some(model)).unwrap().lines {
        machine.enter_line(line.number, &line.tokens).unwrap();
    }
    machine
}

impl Case {
    fn take_options(&mut self, options: &str) {
        let mut words = shlex::split(options).expect("quotes are balanced").into_iter();
        while let Some(word) = words.next() {
            let option = if word.contains('=') { word } else { format!("{word}={}", words.next().unwrap()) };
            match option.split_once('=').unwrap() {
                ("--steps", steps) => self.limit = steps.parse().unwrap(),
                ("--seed", seed) => self.machine.set_seed(seed.parse().unwrap()),
                ("--input", text) => self.answers.push(zx_listing::encode_answer(self.machine.model(), text).unwrap()),
                ("--keys", keys) => {
                    let key = |sign| if sign == '\n' { Key::Enter } else { Key::Char(sign) };
                    keys.replace("\\n", "\n").chars().for_each(|sign| self.machine.tap(key(sign)));
                }
                _ => panic!("{}: unknown option {option}", self.label),
            }
        }
    }

    /// Runs a copy of [`Case::machine`] to the end of the case, at most `slice` T-states at a time.
    pub fn run(&self, mut machine: Machine, slice: u64) -> Machine {
        let mut answers = self.answers.iter();
        machine.start();
        loop {
            match machine.run(Limit { steps: self.limit, time: machine.time().saturating_add(slice) }) {
                Stop::Time => {}
                Stop::Input if let Some(answer) = answers.next() => machine.answer(answer),
                _ => return machine,
            }
        }
    }

    /// How much longer than the original a finished run took, as a fraction.
    pub fn error(&self, finished: &Machine) -> f64 {
        finished.time() as f64 / finished.model().hertz() as f64 / self.seconds - 1.0
    }
}
