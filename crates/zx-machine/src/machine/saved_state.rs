//! A live machine as a saved state holds it. The names of the fields are those of `docs/reference/states.md`.

use serde::{Deserialize, Serialize};
use zx_board::probe::CallStack;
use zx_board::{BoardState, LATEST_TIME};

use super::firmware::{Firmware, Running};
use super::whole::Machine;
use crate::basic::machine_code::Called;
use crate::basic::resuming::lettering::{adopted_glyphs, put_glyphs};
use crate::basic::saved_state::BasicState;
use crate::keyboard::source::Keyboard;
use crate::memory::Text;
use crate::rom::held_keys::HeldKeys;
use crate::rom::monitor::{Monitor, Position};
use crate::shared::state::Glyph;
use crate::shared::tape_job::{Start, TapeJob};

#[derive(Clone, Serialize, Deserialize)]
pub struct MachineState {
    pub board: BoardState,
    steps: u64,
    instructions: u64,
    started: Option<u64>,
    fixed_seed: u16,
    outlasts_program: bool,
    keyboard: Keyboard,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    glyphs: Vec<(u8, Glyph)>,
    loading: LoadingState,
    firmware: FirmwareState,
}

#[derive(Clone, Serialize, Deserialize)]
struct LoadingState {
    header: u16,
    data: (u16, u16),
    is_sounded: bool,
    bytes_saved: u32,
    /// Once the first LOAD is over, RUN is typed, or GO TO the line.
    then_runs: bool,
    then_line: Option<u16>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum FirmwareState {
    Native(BasicState),
    Rom(RomState),
}

#[derive(Clone, Serialize, Deserialize)]
struct RomState {
    checksum: String,
    position: Position,
    idle: u64,
    commanded: u64,
    last_instruction: u16,
    keys: HeldKeys,
    scan_reads: u32,
    is_in_code: bool,
    has_called_code: bool,
    is_waiting: bool,
}

impl MachineState {
    /// Whether a machine could be so. One that is not must not be restored.
    pub fn is_possible(&self) -> bool {
        let idle = if let FirmwareState::Rom(rom) = &self.firmware { rom.idle.max(rom.commanded) } else { 0 };
        let counts = [self.steps, self.instructions, idle, self.started.unwrap_or(0), self.keyboard.latest_count()];
        self.board.is_possible() && counts.iter().all(|&count| count < LATEST_TIME)
    }

    /// Its [`Machine::steps`] and its [`Machine::time`].
    pub fn moment(&self) -> (u64, u64) {
        (self.steps, self.started.map_or(0, |started| self.board.clock.saturating_sub(started)))
    }

    /// The checksum of the ROM that it was on.
    pub fn rom(&self) -> Option<&str> {
        if let FirmwareState::Rom(rom) = &self.firmware { Some(&rom.checksum) } else { None }
    }

    /// When the machine code was called, if a statement waits for it. [`Machine::restore`] must then be given a machine
    /// that has just made that call.
    pub fn called(&self) -> Option<Called> {
        if let FirmwareState::Native(basic) = &self.firmware { basic.called() } else { None }
    }
}

impl Machine {
    /// There is none for a script, after a report, or with no ROM in the middle of a statement.
    pub fn state(&self) -> Option<MachineState> {
        let (shared, job) = (&self.shared, &self.shared.tape);
        let is_saving = !job.saved.is_empty() || job.lone_header.is_some() || job.is_on_ram_disk;
        if !shared.keyboard.is_live() || is_saving {
            return None;
        }
        let mut clock = self.board.clock;
        let firmware = match &self.firmware {
            Firmware::Native(basic) => {
                clock = basic.meter.now();
                FirmwareState::Native(basic.saved_state()?)
            }
            Firmware::Rom(monitor) if monitor.ending.is_some() => return None,
            Firmware::Rom(monitor) => FirmwareState::Rom(RomState::of(monitor)),
        };
        let mut board = self.board.state();
        board.clock = clock;
        Some(MachineState {
            board,
            steps: shared.steps,
            instructions: shared.instructions,
            started: shared.started,
            fixed_seed: shared.fixed_seed,
            outlasts_program: shared.outlasts_program,
            keyboard: shared.keyboard.clone(),
            glyphs: adopted_glyphs(&self.board, shared),
            loading: LoadingState {
                header: job.header,
                data: (job.data.start, job.data.length),
                is_sounded: job.is_sounded,
                bytes_saved: job.recorded.min(u32::MAX as usize) as u32,
                then_runs: job.after_loading.is_some(),
                then_line: if let Some(Start::GoTo(line)) = job.after_loading { Some(line) } else { None },
            },
            firmware,
        })
    }

    /// Becomes as a state says, which must be a possible one of this computer, and of this ROM or of none.
    pub fn restore(&mut self, state: &MachineState) {
        self.board.restore(&state.board);
        put_glyphs(&mut self.board, &mut self.shared, &state.glyphs);
        let (shared, loading) = (&mut self.shared, &state.loading);
        shared.steps = state.steps;
        shared.instructions = state.instructions;
        shared.started = state.started;
        shared.fixed_seed = state.fixed_seed;
        shared.outlasts_program = state.outlasts_program;
        shared.keyboard = state.keyboard.clone();
        shared.tape = TapeJob {
            header: loading.header,
            data: Text { start: loading.data.0, length: loading.data.1 },
            is_sounded: loading.is_sounded,
            recorded: loading.bytes_saved as usize,
            after_loading: loading.then_runs.then(|| loading.then_line.map_or(Start::Run, Start::GoTo)),
            ..TapeJob::default()
        };
        match (self.running(), &state.firmware) {
            (Running::Native(mut interpreter), FirmwareState::Native(basic)) => interpreter.restore(basic),
            (Running::Rom(rom), FirmwareState::Rom(state)) => state.restore(rom.monitor),
            (Running::Native(_) | Running::Rom(_), _) => {}
        }
        self.board.probe.calls = CallStack::default();
        self.guess_calls();
    }
}

impl RomState {
    fn of(monitor: &Monitor) -> RomState {
        let Monitor { position, idle, commanded, scan_reads, is_in_code, has_called_code, is_waiting, .. } = *monitor;
        RomState {
            checksum: monitor.rom.checksum().to_owned(),
            last_instruction: monitor.caller,
            keys: monitor.held_keys.clone(),
            position,
            idle,
            commanded,
            scan_reads,
            is_in_code,
            has_called_code,
            is_waiting,
        }
    }

    fn restore(&self, monitor: &mut Monitor) {
        *monitor = Monitor::new(monitor.rom.clone());
        monitor.position = self.position;
        monitor.idle = self.idle;
        monitor.commanded = self.commanded;
        monitor.caller = self.last_instruction;
        monitor.held_keys = self.keys.clone();
        monitor.scan_reads = self.scan_reads;
        monitor.is_in_code = self.is_in_code;
        monitor.has_called_code = self.has_called_code;
        monitor.is_waiting = self.is_waiting;
    }
}
