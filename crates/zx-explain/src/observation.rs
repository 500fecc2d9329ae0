//! What a run shows of a program.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use zx_listing::{encode_answer, read_variables, stored};
use zx_machine::{Key, Limit, Machine, Site, Stop, sv};

/// A short run ends after this many steps, or seconds of the machine's time. Machine code costs far more to run.
const STEPS: u64 = 20_000;
const BASIC_SECONDS: u64 = 300;
const CODE_SECONDS: u64 = 5;
const LOADING_SECONDS: u64 = 20 * 60;
/// These get past most titles, menus and questions. SPACE is left out because it is the ZX81's BREAK.
const KEYS: &str = "1\nys0n2538q6a7opm4";
const ANSWERS: [&str; 12] = ["1", "2", "5", "3", "4", "10", "6", "7", "8", "9", "1", "0"];
const ROUNDS: usize = 4;
/// A program that keeps changing its own length is followed no further.
const MOST_STAGES: usize = 64;
/// Variables are looked at every so many steps, and before any line that has not run before.
const STEPS_BETWEEN_LOOKS: u64 = 512;
pub const GRAPHICS: usize = 21;

/// A step from a statement to the start of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Step {
    from: (u16, u8),
    pub to: u16,
    /// Whether the statement is then the latest GO SUB.
    pub is_call: bool,
}

/// A part of a run during which one program was in memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stage {
    /// The number and the length of each line, by which the program is known again.
    outline: HashSet<(u16, usize)>,
    size: usize,
    pub reached: BTreeSet<u16>,
    steps: BTreeSet<Step>,
    /// Each name, with the sizes that it last had.
    pub variables: BTreeMap<String, Vec<usize>>,
    /// The statements that moved DATADD, each with the offset in the program to which it did.
    pub reads: BTreeSet<((u16, u8), usize)>,
    /// The user-defined graphics, as they last were.
    pub graphics: Vec<u8>,
}

impl Stage {
    pub fn steps_from(&self, line: u16, statement: u8) -> impl Iterator<Item = &Step> {
        let from = (line, statement);
        self.steps.range(Step { from, to: 0, is_call: false }..=Step { from, to: u16::MAX, is_call: true })
    }

    fn has_most_of(&self, lines: &[(u16, usize)]) -> bool {
        2 * lines.iter().filter(|line| self.outline.contains(line)).count() > lines.len()
    }

    fn look_at(&mut self, machine: &Machine) {
        for variable in read_variables(machine.family(), machine.variables()) {
            self.variables.insert(variable.name, variable.sizes);
        }
        self.graphics = graphics_in(machine);
    }
}

/// The facts of one run, for [`crate::explain`].
#[derive(Clone, Debug, Default)]
pub struct Observation {
    stages: Vec<Stage>,
    /// The user-defined graphics with which its ROM starts, if it was made on one.
    pub(crate) rom_graphics: Vec<u8>,
    pub(crate) steps: u64,
    pub(crate) seconds: u64,
    ending: String,
    ends_in_basic: bool,
}

impl Observation {
    /// Plays a copy of a machine that is about to start, such as that of a new session, with the same keys and answers
    /// every time. It takes some milliseconds.
    pub fn of_short_run(machine: &Machine) -> Observation {
        let mut machine = machine.clone();
        let key = |key: char| if key == '\n' { Key::Enter } else { Key::Char(key) };
        machine.script(&Vec::from_iter(KEYS.chars().map(key)).repeat(ROUNDS));
        machine.allow_stand_ins();
        let mut answers = ANSWERS.repeat(ROUNDS).into_iter();
        let new = machine.rom().and_then(|rom| Machine::with_rom(machine.computer(), rom).ok());
        let rom_graphics = new.as_ref().map(graphics_in).unwrap_or_default();
        let mut observation = Observation { rom_graphics, ..Observation::default() };
        let hertz = machine.hertz();
        let mut last = None;
        let mut code_seconds = 0;
        let mut last_loading = 0;
        let mut steps = machine.steps();
        let stop = loop {
            let stop = machine.run_without_saving(Limit { steps, time: machine.time() + hertz, ..Limit::NONE });
            let loading = machine.loading_time();
            let is_over = machine.time() - loading >= BASIC_SECONDS * hertz || loading >= LOADING_SECONDS * hertz;
            match stop {
                Stop::Steps if steps < STEPS && !is_over => {
                    observation.note_step(&machine, &mut last);
                    steps = machine.steps() + 1;
                }
                Stop::Time if !is_over && code_seconds + 1 < CODE_SECONDS => {
                    let is_loading = loading > std::mem::replace(&mut last_loading, loading);
                    code_seconds += u64::from(machine.processor().is_some() && !is_loading);
                }
                Stop::Input if let Some(answer) = answers.next() => {
                    machine.answer(&encode_answer(machine.family(), answer).unwrap_or_default());
                }
                _ => break stop,
            }
        };
        observation.finish(&machine, stop);
        observation
    }

    /// The stage of the program that is now in memory, and whether that is new.
    fn stage(&mut self, machine: &Machine) -> Option<(&mut Stage, bool)> {
        let program = Some(machine).filter(|machine| machine.has_basic())?.program();
        let is_new = self.stages.last().is_none_or(|stage| stage.size != program.len());
        if is_new && self.stages.len() == MOST_STAGES {
            return None;
        } else if is_new {
            self.stages.push(Stage { outline: outline(program).collect(), size: program.len(), ..Stage::default() });
        }
        Some((self.stages.last_mut()?, is_new))
    }

    /// The machine is before a statement. `last` is the one before that, with the DATADD that it found.
    fn note_step(&mut self, machine: &Machine, last: &mut Option<(Site, u16)>) {
        let site = machine.site();
        let data = if machine.family().is_zx81() { 0 } else { machine.board().memory.word(sv::DATADD) };
        let before = last.replace((site, data));
        let Some((stage, is_new)) = self.stage(machine) else { return };
        if let Some((previous, old_data)) = before.filter(|_| !is_new) {
            let from = (previous.line, previous.statement);
            if site.statement <= 1 {
                stage.steps.insert(Step { from, to: site.line, is_call: machine.calls().next() == Some(previous) });
            }
            if data != old_data {
                stage.reads.insert((from, data.wrapping_sub(machine.program_addresses().0).into()));
            }
        }
        if stage.reached.insert(site.line) || machine.steps().is_multiple_of(STEPS_BETWEEN_LOOKS) {
            stage.look_at(machine);
        }
    }

    fn finish(&mut self, machine: &Machine, stop: Stop) {
        if let Some((stage, _)) = self.stage(machine) {
            stage.look_at(machine);
        }
        self.steps = machine.steps();
        self.seconds = (machine.time() - machine.loading_time()) / machine.hertz();
        self.ending = ending(machine, stop);
        self.ends_in_basic = machine.has_basic() && machine.processor().is_none();
    }

    /// How the run ended, as it is told of one of the programs that took part.
    pub(crate) fn ending_of(&self, program: &[u8]) -> String {
        let lines = Vec::from_iter(outline(program));
        match self.stages.last() {
            Some(stage) if self.ends_in_basic && !lines.is_empty() && !stage.has_most_of(&lines) => {
                format!("{}, with another program in memory", self.ending)
            }
            _ => self.ending.clone(),
        }
    }

    /// All the stages in which most of a program's lines were in memory, as one.
    pub(crate) fn stage_of(&self, program: &[u8]) -> Option<Stage> {
        let lines = Vec::from_iter(outline(program));
        self.stages.iter().filter(|stage| stage.has_most_of(&lines)).cloned().reduce(|mut all, mut stage| {
            all.reached.append(&mut stage.reached);
            all.steps.append(&mut stage.steps);
            all.variables.append(&mut stage.variables);
            Stage { graphics: stage.graphics, ..all }
        })
    }
}

/// The bytes of the user-defined graphics, of which a ZX81 has none.
pub fn graphics_in(machine: &Machine) -> Vec<u8> {
    let start = usize::from(machine.board().memory.word(sv::UDG));
    let count = if machine.family().is_zx81() { 0 } else { 8 * GRAPHICS };
    machine.memory()[start..].iter().copied().take(count).collect()
}

fn outline(program: &[u8]) -> impl Iterator<Item = (u16, usize)> {
    stored::lines(program).filter_map(|line| Some((line.number?, line.bytes.len())))
}

fn ending(machine: &Machine, stop: Stop) -> String {
    let line = Some(machine).filter(|it| it.has_basic()).map(|it| it.site().line).filter(|&it| it <= stored::LAST_LINE);
    let place = line.map(|line| format!(" at line {line}")).unwrap_or_default();
    match stop {
        Stop::Report(report) if report.line <= stored::LAST_LINE => {
            format!("ended at line {} with report {}, {}", report.line, report.code, report.message())
        }
        Stop::Report(report) => format!("ended with report {}, {}", report.code, report.message()),
        Stop::Input => format!("was left waiting for an answer{place}"),
        Stop::Pause => format!("was left waiting for a key{place}"),
        Stop::Tape => format!("was left waiting for a tape{place}"),
        Stop::Reset => "reset the computer".to_owned(),
        Stop::Needs(need) => format!("could not go on, because it {need}"),
        _ if machine.processor().is_some() => "was still running, in machine code".to_owned(),
        _ => format!("was still running{place}"),
    }
}
