//! Reads the small programs in tests/cases, with the outcomes that the original ROMs gave, and generates more.
//!
//! A `.cases` file holds listings, each under a line `=== name | machines | options`. The `.jsonl` beside it has one
//! outcome for each listing on each of its machines, in order. This is for tests, so a faulty file is a panic.

mod generator;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use zx_model::Family;

pub use generator::{generate, generate_unruly};

const DEFAULT_STEPS: u64 = 100_000;

/// One listing on one machine.
pub struct Case {
    /// `topic/name/machine`.
    pub label: String,
    /// The computer, as `--machine` takes it.
    pub machine: String,
    pub family: Family,
    pub listing: String,
    pub steps: u64,
    pub seed: Option<u16>,
    pub answers: Vec<String>,
    pub keys: String,
    /// What the original did.
    pub record: Value,
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases")
}

/// The names of the files, without `.cases`, in order.
pub fn topics() -> Vec<String> {
    let names = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut topics: Vec<_> = names.filter_map(|name| name.strip_suffix(".cases").map(String::from)).collect();
    topics.sort();
    topics
}

pub fn all() -> Vec<Case> {
    topics().iter().flat_map(|topic| read(topic)).collect()
}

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
            let label = format!("{topic}/{name}/{machine}");
            let record = records.next().unwrap_or_default();
            assert!(record["name"] == name && record["machine"] == machine, "{label} has no recorded outcome");
            let mut case = Case {
                label,
                machine: machine.to_owned(),
                family: machine.trim_end_matches("128").parse().unwrap(),
                listing: format!("{}\n", listing.trim_end_matches('\n')),
                steps: DEFAULT_STEPS,
                seed: None,
                answers: Vec::new(),
                keys: String::new(),
                record,
            };
            case.take_options(options);
            cases.push(case);
        }
    }
    assert!(records.next().is_none(), "{topic} has more outcomes than cases");
    cases
}

impl Case {
    fn take_options(&mut self, options: &str) {
        let mut words = shlex::split(options).expect("quotes are balanced").into_iter();
        while let Some(word) = words.next() {
            let option = if word.contains('=') { word } else { format!("{word}={}", words.next().unwrap()) };
            match option.split_once('=').unwrap() {
                ("--steps", steps) => self.steps = steps.parse().unwrap(),
                ("--seed", seed) => self.seed = Some(seed.parse().unwrap()),
                ("--input", text) => self.answers.push(text.to_owned()),
                ("--keys", keys) => self.keys = keys.to_owned(),
                _ => panic!("{}: unknown option {option}", self.label),
            }
        }
    }

    /// The options of the command that runs it, but for `--steps`.
    pub fn options(&self) -> Vec<String> {
        let answers = self.answers.iter().map(|answer| format!("--input={answer}"));
        let others = [format!("--machine={}", self.machine), format!("--keys={}", self.keys)];
        answers.chain(others).chain(self.seed.map(|seed| format!("--seed={seed}"))).collect()
    }
}
