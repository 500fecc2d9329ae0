//! Steps and their reverses, held against each other and against what the generator knows of its programs.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use zx_debug::{Level, Motion};
use zx_machine::Rom;
use zx_session::{Config, Mode, Reply, Roms, Session};

use super::{COMPUTERS, generator};
use crate::support::rounds;

struct Subject {
    session: Session,
    text: String,
    name: String,
}

#[derive(Clone, Debug, PartialEq)]
struct State {
    steps: u64,
    time: u64,
    cpu: Option<zx_z80::Cpu>,
    stack: Vec<Level>,
    memory: u64,
}

impl State {
    fn is_interrupted(&self) -> bool {
        self.stack.iter().any(|level| matches!(level, Level::Interrupted(_)))
    }
}

fn roms() -> Option<Roms> {
    let folder = std::env::var("ZXRUN_ROMS").ok()?;
    let files =
        std::fs::read_dir(&folder).unwrap().map(|entry| std::fs::read(entry.unwrap().path()).unwrap_or_default());
    Some(Roms::among(folder, files.filter_map(|bytes| Rom::new(&bytes).ok()).collect()))
}

fn subjects() -> impl Iterator<Item = (Subject, StdRng)> {
    subjects_of(generator::program)
}

fn subjects_of(program: fn(&str, u64) -> String) -> impl Iterator<Item = (Subject, StdRng)> {
    let firmwares = [None].into_iter().chain(roms().map(Some));
    let cases = firmwares.flat_map(|roms| COMPUTERS.map(|computer| (roms.clone(), computer)));
    cases.flat_map(|case| (0..rounds(4)).map(move |seed| (case.clone(), seed))).map(move |((roms, computer), seed)| {
        let name = format!("{computer}, seed {seed}, {}", if roms.is_some() { "on a ROM" } else { "with no ROM" });
        let text = program(computer, seed);
        let config = Config { keeps_history: true, roms, ..Config::default() };
        let mut session = Session::of_bytes("a.bas", text.clone().into_bytes(), &config).unwrap();
        session.resume(Motion::Statements(0));
        let mut subject = Subject { session, text, name };
        subject.settle();
        (subject, StdRng::seed_from_u64(seed))
    })
}

impl Subject {
    fn settle(&mut self) {
        let deadline = self.session.machine().time() + 60 * self.session.machine().hertz();
        while self.session.mode() == Mode::Running {
            self.session.tick(&Duration::default);
            assert!(self.session.machine().time() < deadline, "{}: the motion does not end", self.name);
        }
    }

    fn command(&mut self, line: &str) -> State {
        if self.session.command(line, &|| false).unwrap() == Reply::Going {
            self.settle();
        }
        self.state()
    }

    fn state(&self) -> State {
        let machine = self.session.machine();
        let mut hasher = DefaultHasher::new();
        machine.memory().hash(&mut hasher);
        let stack = zx_debug::stack(machine);
        State {
            steps: machine.steps(),
            time: machine.time(),
            cpu: machine.processor().copied(),
            stack,
            memory: hasher.finish(),
        }
    }

    fn is_at_the_end(&self) -> bool {
        self.session.machine().site().line == 40
    }

    /// The number of the row that the processor is at, and its text.
    fn row(&self) -> Option<(usize, &str)> {
        let machine = self.session.machine();
        let row =
            self.session.symbols().row_around(machine.board(), machine.board().locate(machine.processor()?.pc))?;
        Some((row.number, self.text.lines().nth(row.number - 1)?))
    }

    /// Takes up to so many steps, and undoes each. Returns where it has been.
    fn there_and_back(&mut self, [forwards, backwards]: [&str; 2], most: usize) -> Vec<State> {
        let mut states = vec![self.state()];
        while states.len() <= most && !self.is_at_the_end() {
            states.push(self.command(forwards));
            // From BASIC, `undoi` goes back to the last instruction, however long ago that was.
            if forwards == "stepi" && states[states.len() - 1].cpu.is_none() {
                break;
            }
        }
        for (count, state) in states.iter().enumerate().rev().skip(1) {
            assert_eq!(&self.command(backwards), state, "{}: `{backwards}` to step {count}", self.name);
        }
        states
    }
}

#[test]
fn back_undoes_each_step_from_basic_into_assembler_and_out() {
    for (mut subject, _) in subjects() {
        let states = subject.there_and_back(["step", "back"], 150);
        assert!(states.iter().any(|state| state.cpu.is_some()), "{}", subject.name);
        assert!(!states.iter().any(State::is_interrupted));
        let count = states.len() - 1;
        assert_eq!(subject.command(&format!("step {count}")), states[count], "{}", subject.name);
        assert_eq!(subject.command(&format!("back {}", count - 3)), states[3], "{}", subject.name);
    }
}

#[test]
fn undoi_undoes_each_instruction() {
    for (mut subject, mut random) in subjects() {
        subject.command("until @start");
        for _ in 0..3 {
            subject.there_and_back(["stepi", "undoi"], 40);
            if subject.command(&format!("stepi {}", random.random_range(1..200))).cpu.is_none() {
                break;
            }
        }
    }
}

#[test]
fn undoi_goes_back_through_an_interrupt() {
    // A ZX81's interrupts draw its picture, and no program takes them.
    for (mut subject, _) in subjects_of(generator::interrupted).filter(|(it, _)| !it.name.starts_with("zx81")) {
        subject.command("until @waits");
        let states = subject.there_and_back(["stepi", "undoi"], 20);
        let mut phases: Vec<bool> = states.iter().map(State::is_interrupted).collect();
        phases.dedup();
        assert_eq!(phases, [false, true, false], "{}", subject.name);
    }
}

#[test]
fn next_comes_back_from_every_kind_of_call_and_reverse_next_goes_back_over_it() {
    let mut calls = 0;
    for (mut subject, _) in subjects() {
        for _ in 0..150 {
            if let Some((number, _)) = subject.row().filter(|(_, text)| text.ends_with(";call")) {
                let before = subject.state();
                let after = subject.command("next");
                let back =
                    subject.text.lines().skip(number).position(|row| row.ends_with(";back")).map(|at| number + at + 1);
                assert_eq!(
                    (subject.row().map(|row| row.0), &after.stack[1..]),
                    (back, &before.stack[1..]),
                    "{}",
                    subject.name
                );
                assert_eq!(subject.command("reverse-next"), before, "{}: row {number}", subject.name);
                calls += 1;
            }
            if !subject.is_at_the_end() {
                subject.command("step");
            }
        }
    }
    assert!(calls > 100, "{calls}");
}

#[test]
fn finish_and_its_reverse_lead_to_either_side_of_the_call_that_the_stack_shows() {
    for (mut subject, mut random) in subjects() {
        for _ in 0..25 {
            let inside = subject.command(&format!("step {}", random.random_range(1..8)));
            if subject.is_at_the_end() || subject.session.stop().is_some() {
                break;
            }
            if inside.stack.len() < 2 {
                continue;
            }
            let call = subject.command("reverse-finish");
            assert_eq!(call.stack, inside.stack[1..], "{}", subject.name);
            while subject.command("step") != inside {
                assert!(subject.state().time < inside.time, "{}", subject.name);
            }
            let after = subject.command("finish");
            // One trick drops its caller's return address too.
            let dropped = inside.stack.len() - 1 - after.stack.len();
            assert!(
                dropped <= 1 && after.stack[1..] == inside.stack[2 + dropped..],
                "{}: {inside:?} {after:?}",
                subject.name
            );
        }
    }
}

#[test]
fn stepping_changes_nothing_of_the_run() {
    for ((mut stepped, _), (mut straight, _)) in subjects().zip(subjects()) {
        for command in ["step 20", "next 3", "stepi 30", "back 5", "nexti 4"] {
            stepped.command(command);
        }
        assert_eq!(stepped.command("continue"), straight.command("continue"), "{}", stepped.name);
    }
}
