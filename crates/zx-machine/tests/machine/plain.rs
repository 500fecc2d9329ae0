//! Superinstructions, fast paths and links change nothing: every program runs just as it does in plain mode.

use std::collections::HashSet;
use std::ops::Range;

use zx_machine::{Key, Limit, Machine, Stop};
use zx_model::{Family, Hardware};

/// A run that never ends is given up after so many frames.
const MOST_FRAMES: u64 = 500_000;
/// Machine code that was written for another computer often runs wild, and is slow to run for long.
const MOST_FRAMES_ELSEWHERE: u64 = 500;

const ERR_SP: usize = 0x5C3D;
const STKEND: usize = 0x5C65;
const RAMTOP: usize = 0x5CB2;
const ERR_SP_ZX81: usize = 0x4002;
const STKEND_ZX81: usize = 0x401C;

#[derive(Clone, Copy)]
struct Program<'a> {
    listing: &'a str,
    keys: &'a str,
    answers: &'a [String],
    seed: u16,
    steps: u64,
    frames: u64,
}

struct Run {
    machine: Machine,
    answers: std::vec::IntoIter<Vec<u8>>,
}

impl Run {
    /// Gives `None` if this computer's BASIC cannot hold the program.
    fn start(hardware: Hardware, program: Program, is_plain: bool) -> Option<Run> {
        let family = hardware.family();
        let mut machine = if is_plain { Machine::new_plain(hardware) } else { Machine::new(hardware) };
        let key = |sign| if sign == '\n' { Key::Enter } else { Key::Char(sign) };
        machine.script(&program.keys.replace("\\n", "\n").chars().map(key).collect::<Vec<_>>());
        machine.set_seed(program.seed);
        for line in zx_listing::read(program.listing.as_bytes(), Some(family)).ok()?.lines {
            machine.enter_line(line.number, &line.tokens).ok()?;
        }
        machine.start();
        let answers = program.answers.iter().map(|text| zx_listing::encode_answer(family, text).ok());
        Some(Run { machine, answers: answers.collect::<Option<Vec<_>>>()?.into_iter() })
    }

    fn go_to_step(&mut self, steps: u64, frames: u64) -> Stop {
        loop {
            match self.machine.run(Limit { steps, time: frames * self.machine.frame(), ..Limit::NONE }) {
                Stop::Saved => drop(self.machine.take_saved()),
                Stop::Input if let Some(answer) = self.answers.next() => self.machine.answer(&answer),
                stop => return stop,
            }
        }
    }
}

/// The free bytes above the calculator stack. Plain operations leave their working there, and fast paths do not.
fn free_memory(machine: &Machine) -> Range<usize> {
    let (stkend, ceiling) = match machine.family() {
        Family::Zx81 => (STKEND_ZX81, ERR_SP_ZX81),
        Family::Spectrum => (STKEND, ERR_SP),
        Family::Ts2068 => (STKEND, RAMTOP),
    };
    let word = |at: usize| usize::from(u16::from_le_bytes([machine.memory()[at], machine.memory()[at + 1]]));
    let [start, end] = [stkend, ceiling].map(word);
    start..end.max(start)
}

fn difference(normal: &Machine, plain: &Machine) -> Option<String> {
    let counts = [normal, plain].map(|machine| (machine.steps(), machine.time()));
    if counts[0] != counts[1] {
        return Some(format!("steps and T-states are {:?}, but {:?} in plain mode", counts[0], counts[1]));
    }
    let free = free_memory(normal);
    let [normal, plain] = [normal.memory(), plain.memory()];
    let ranges = [0..free.start, free.end..normal.len()];
    let mut unequal = ranges.into_iter().find(|range| normal[range.clone()] != plain[range.clone()])?;
    let at = unequal.find(|&at| normal[at] != plain[at])?;
    Some(format!("byte {at} is {}, but {} in plain mode", normal[at], plain[at]))
}

#[derive(Default)]
struct Comparison {
    differences: Vec<String>,
}

impl Comparison {
    /// Compares the two modes at ever longer intervals. Tells whether the computer could take the program.
    fn add(&mut self, label: &str, hardware: Hardware, program: Program) -> bool {
        let [Some(mut normal), Some(mut plain)] = [false, true].map(|is_plain| Run::start(hardware, program, is_plain))
        else {
            return false;
        };
        let mut step = 0;
        loop {
            step = program.steps.min(2 * step + 3);
            let stops = [normal.go_to_step(step, program.frames), plain.go_to_step(step, program.frames)];
            let difference = if stops[0] == stops[1] {
                difference(&normal.machine, &plain.machine)
            } else {
                Some(format!("plain mode stops with {:?}", stops[1]))
            };
            if let Some(difference) = difference {
                let computer = hardware.name();
                self.differences.push(format!("{label} on {computer}, at {:?} by step {step}: {difference}", stops[0]));
                return true;
            }
            if stops[0] != Stop::Steps || step == program.steps {
                return true;
            }
        }
    }

    fn assert_equal(self) {
        assert!(self.differences.is_empty(), "{}", self.differences.join("\n"));
    }
}

#[test]
fn recorded_cases_run_as_in_plain_mode() {
    let cases = zx_cases::all();
    let mut comparison = Comparison::default();
    let mut done = HashSet::new();
    for case in &cases {
        for hardware in Hardware::ALL.into_iter().filter(|hardware| hardware.is_zx81() == case.family.is_zx81()) {
            let is_own = case.machine.parse().ok() == Some(hardware);
            let program = Program {
                listing: &case.listing,
                keys: &case.keys,
                answers: &case.answers,
                seed: case.seed.unwrap_or(0),
                steps: case.steps,
                frames: if is_own { MOST_FRAMES } else { MOST_FRAMES_ELSEWHERE },
            };
            if done.insert((&case.listing, hardware.name())) || is_own {
                let has_run = comparison.add(&case.label, hardware, program);
                assert!(has_run || !is_own, "{} cannot be entered", case.label);
            }
        }
    }
    comparison.assert_equal();
}

#[test]
fn bundled_programs_and_benchmarks_run_as_in_plain_mode() {
    let answers: Vec<_> = ["2", "1", "3", "4", "5"].repeat(20).into_iter().map(String::from).collect();
    let keys = "1\n2y\n3 n4".repeat(20);
    let mut comparison = Comparison::default();
    for folder in ["programs", "tests/benchmarks"] {
        for entry in std::fs::read_dir(format!("{}/../../{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap() {
            let path = entry.unwrap().path();
            if path.extension().is_some_and(|extension| extension == "bas") {
                let label = path.display().to_string();
                let listing = std::fs::read_to_string(path).unwrap();
                let program = Program {
                    listing: &listing,
                    keys: &keys,
                    answers: &answers,
                    seed: 1,
                    steps: 50_000,
                    frames: MOST_FRAMES,
                };
                let has_run = Hardware::ALL.map(|hardware| comparison.add(&label, hardware, program));
                assert!(has_run.contains(&true), "{label} cannot be entered");
            }
        }
    }
    comparison.assert_equal();
}

#[test]
fn generated_programs_run_as_in_plain_mode() {
    let rounds = std::env::var("ZXRUN_ROUNDS").map_or(100, |rounds| rounds.parse().unwrap());
    let answers = ["1", "2", "3"].map(String::from);
    let mut comparison = Comparison::default();
    for seed in 0..rounds {
        let generate = if seed % 2 == 0 { zx_cases::generate } else { zx_cases::generate_unruly };
        for hardware in Hardware::ALL {
            let listing = generate(seed, hardware);
            let program = Program {
                listing: &listing,
                keys: "a1\n",
                answers: &answers,
                seed: 0,
                steps: 2000,
                frames: MOST_FRAMES,
            };
            assert!(comparison.add(&format!("seed {seed}"), hardware, program), "seed {seed} cannot be entered");
        }
    }
    comparison.assert_equal();
}
