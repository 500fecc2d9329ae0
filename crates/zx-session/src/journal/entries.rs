//! The lines after the header. Each is a count of steps, a time, and what happened then.

use anyhow::{Context, Result, bail, ensure};
use flate2::Crc;
use serde::{Deserialize, Serialize};
use zx_board::probe::Location;
use zx_debug::{Change, Check, Input, Leg, Moment, Register, State};
use zx_machine::{Key, MachineState};

use super::packing::{pack, unpack};
use super::tapes::{Block, Tapes};

/// Far more than any computer has.
const MOST_MEMORY: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Entry {
    Press(Key),
    Release(Key),
    ReleaseAll,
    Tap(Key),
    Answer(Vec<u8>),
    Codes(Vec<u8>),
    Speed(u32),
    Tape(Vec<Block>),
    Wind(usize),
    Let(Vec<u8>),
    Poke(u16, Option<u8>, u8),
    Register(String, u16),
    Check(u32, u32),
    /// With its memory and its tape.
    Machine(Box<MachineState>, String, Vec<Block>),
    /// The entries so far are a state, and their lines have this CRC-32.
    End(u32),
}

/// What a journal tells of: perhaps a state, and then a log.
#[derive(Default)]
pub struct Entries {
    pub state: Option<State>,
    pub log: Vec<(Moment, Change)>,
}

fn line((steps, time): Moment, entry: &Entry) -> String {
    serde_json::to_string(&(steps, time, entry)).unwrap_or_default() + "\n"
}

pub fn write_log(log: &[(Moment, Change)], tapes: &mut Tapes) -> String {
    let entry = |change: Change, tapes: &mut Tapes| match change {
        Change::Input(Input::Press(key)) => Entry::Press(key),
        Change::Input(Input::Release(key)) => Entry::Release(key),
        Change::Input(Input::Tap(key)) => Entry::Tap(key),
        Change::Input(Input::Answer(codes)) => Entry::Answer(codes),
        Change::Input(Input::Codes(codes)) => Entry::Codes(codes),
        Change::Input(Input::Speed(factor)) => Entry::Speed(factor),
        Change::Input(Input::Tape(recordings)) => Entry::Tape(tapes.blocks(&recordings)),
        Change::Input(Input::Wind(block)) => Entry::Wind(block),
        Change::ReleaseAll => Entry::ReleaseAll,
        Change::Assign(tokens) => Entry::Let(tokens),
        Change::Poke(at, value) => Entry::Poke(at.address, at.bank, value),
        Change::Register(register, value) => Entry::Register(register.name(), value),
        Change::Check(check) => Entry::Check(check.screen, check.memory),
    };
    log.iter().map(|(moment, change)| line(*moment, &entry(change.clone(), tapes))).collect()
}

pub fn write_state(state: &State, tapes: &mut Tapes) -> String {
    let mut text = String::new();
    for Leg { machine, changes } in &state.legs {
        let entry =
            Entry::Machine(machine.clone().into(), pack(&machine.board.memory), tapes.blocks(&machine.board.tape));
        text += &line(machine.moment(), &entry);
        text += &write_log(changes, tapes);
    }
    let mut sum = Crc::new();
    text.lines().for_each(|line| sum.update(line.as_bytes()));
    text + &line(state.end, &Entry::End(sum.sum()))
}

struct Reader<'a> {
    tapes: &'a Tapes,
    unpacked: usize,
    sum: Crc,
    legs: Vec<Leg>,
    entries: Entries,
}

/// Reads a whole journal. An error names the row.
pub fn read(text: &str, tapes: &Tapes) -> Result<Entries> {
    let mut reader = Reader { tapes, unpacked: 0, sum: Crc::new(), legs: Vec::new(), entries: Entries::default() };
    for (line, row) in text.lines().zip(1..).skip(1).filter(|(line, _)| !line.trim().is_empty()) {
        reader.take(line.trim()).with_context(|| format!("row {row} is damaged"))?;
    }
    ensure!(reader.legs.is_empty(), "it is cut short");
    Ok(reader.entries)
}

impl Reader<'_> {
    fn take(&mut self, line: &str) -> Result<()> {
        let (steps, time, entry): (u64, u64, Entry) = serde_json::from_str(line)?;
        let sum_before = self.sum.sum();
        self.sum.update(line.as_bytes());
        let change = match entry {
            Entry::Press(key) => Change::Input(Input::Press(key)),
            Entry::Release(key) => Change::Input(Input::Release(key)),
            Entry::Tap(key) => Change::Input(Input::Tap(key)),
            Entry::Answer(codes) => Change::Input(Input::Answer(codes)),
            Entry::Codes(codes) => Change::Input(Input::Codes(codes)),
            Entry::Speed(factor) => Change::Input(Input::Speed(factor)),
            Entry::Tape(blocks) => Change::Input(Input::Tape(self.tapes.recordings(&blocks, &mut self.unpacked)?)),
            Entry::Wind(block) => Change::Input(Input::Wind(block)),
            Entry::ReleaseAll => Change::ReleaseAll,
            Entry::Let(tokens) => Change::Assign(tokens),
            Entry::Poke(address, bank, value) => Change::Poke(Location::new(address, bank.map(|it| it & 7)), value),
            Entry::Register(name, value) => {
                let register = Register::named(&name).context("there is no such register")?;
                Change::Register(register, value.min(register.most()))
            }
            Entry::Check(screen, memory) => Change::Check(Check { screen, memory }),
            Entry::Machine(machine, memory, tape) => return self.begin_leg(*machine, &memory, &tape),
            Entry::End(sum) => {
                ensure!(sum == sum_before && !self.legs.is_empty(), "the rows before it do not have its sum");
                self.entries.state = Some(State { legs: std::mem::take(&mut self.legs), end: (steps, time) });
                return Ok(());
            }
        };
        self.legs.last_mut().map_or(&mut self.entries.log, |leg| &mut leg.changes).push(((steps, time), change));
        Ok(())
    }

    fn begin_leg(&mut self, mut machine: MachineState, memory: &str, tape: &[Block]) -> Result<()> {
        const MOST_LEGS: usize = 1000;
        machine.board.memory = unpack(memory, MOST_MEMORY)?;
        machine.board.tape = self.tapes.recordings(tape, &mut self.unpacked)?;
        let is_akin = |first: &Leg| {
            first.machine.board.computer() == machine.board.computer() && first.machine.rom() == machine.rom()
        };
        if !machine.is_possible() || !self.legs.first().is_none_or(is_akin) || self.legs.len() >= MOST_LEGS {
            bail!("no computer could be as it says");
        }
        self.legs.push(Leg { machine, changes: Vec::new() });
        Ok(())
    }
}
