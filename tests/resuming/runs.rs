//! Running a listing whole, and going on from a board, in this process.

use std::path::PathBuf;

use zx_board::{Board, CHUNK, Page};
use zx_machine::{Limit, Machine, Rom, Stop};
use zx_model::{Family, Hardware};

/// In seconds of the machine's time. Only a run that has gone astray takes so long.
const LONGEST_RUN: u64 = 300;

pub const COMPUTERS: [Hardware; 4] = [Hardware::Zx81, Hardware::Spectrum48, Hardware::Spectrum128, Hardware::Ts2068];

pub fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../tests/resuming")
}

/// The names of the listings in `programs` that are for a computer.
pub fn programs(hardware: Hardware) -> Vec<&'static str> {
    let common = ["count", "mixed", "strings", "functions", "printing", "drawing", "waiting", "interrupts", "commands"];
    match hardware {
        Hardware::Spectrum48 => [&common[..], &["code"]].concat(),
        Hardware::Spectrum128 => [&common[..], &["code", "playing"]].concat(),
        Hardware::Ts2068 => [&common[..], &["trapping"]].concat(),
        _ => vec!["count", "lines", "asking", "calling", "showing"],
    }
}

pub fn listing(name: &str) -> String {
    std::fs::read_to_string(folder().join(format!("programs/{name}.bas"))).unwrap()
}

/// The computer's ROM in the folder that ZXRUN_ROMS names, if that is set.
pub fn rom_bytes(hardware: Hardware) -> Option<Vec<u8>> {
    let files = std::fs::read_dir(std::env::var_os("ZXRUN_ROMS")?).unwrap();
    let mut contents = files.filter_map(|file| std::fs::read(file.unwrap().path()).ok());
    contents.find(|bytes| Rom::new(bytes).is_ok_and(|rom| rom.check_fit(hardware).is_ok() && rom.is_monitored()))
}

pub fn rom(hardware: Hardware) -> Option<Rom> {
    rom_bytes(hardware).map(|bytes| Rom::new(&bytes).unwrap())
}

/// Arbitrary glyphs, so that no screen holds anything of a ROM.
fn font(family: Family) -> Vec<u8> {
    let length = if family.is_zx81() { 512u32 } else { 768 };
    (0..length).map(|at| if at < 8 { 0 } else { ((at * at + 7).wrapping_mul(2_654_435_761) >> 13) as u8 }).collect()
}

pub fn set_font(machine: &mut Machine) {
    machine.set_font(&font(machine.family())).unwrap();
}

fn fit_out(mut machine: Machine) -> Machine {
    set_font(&mut machine);
    machine.script(&[]);
    machine
}

pub fn start(listing: &str, hardware: Hardware, rom: Option<&Rom>) -> Machine {
    let machine = rom.map_or_else(|| Ok(Machine::new(hardware)), |rom| Machine::with_rom(hardware.into(), rom));
    let mut machine = fit_out(machine.unwrap());
    for line in zx_listing::read(listing.as_bytes(), Some(hardware.family())).unwrap().lines {
        machine.enter_line(line.number, &line.tokens).unwrap();
    }
    machine.start();
    machine
}

/// The board as a file would give it back, with nothing in its ROM.
pub fn board_of(machine: &Machine) -> Board {
    let (mut board, _) = machine.board_to_resume();
    for page in 0..4 {
        board.fill_page(Page::Rom(page), &[0; CHUNK]);
    }
    board.clock %= board.spec().frame();
    board
}

pub fn resume(board: Board, rom: Option<&Rom>) -> Machine {
    fit_out(Machine::resume(board, rom).unwrap())
}

/// Gives INPUT the next key of the answer 7, whatever has been typed so far.
pub fn type_next_key(machine: &mut Machine) {
    let seven = zx_listing::encode_answer(machine.family(), "7").unwrap();
    let pointer = if machine.family().is_zx81() { 16404 } else { 23649 };
    let line = u16::from_le_bytes([pointer, pointer + 1].map(|at| machine.board().read(at)));
    let end = zx_syntax::end_of_line(machine.family());
    let is_typed =
        (line..).map(|at| machine.board().read(at)).take_while(|&code| code != end).any(|code| code == seven[0]);
    if is_typed { machine.answer(&[]) } else { machine.type_codes(&seven) }
}

pub fn run_until(machine: &mut Machine, time: u64) -> Stop {
    loop {
        match machine.run(Limit { time, ..Limit::NONE }) {
            Stop::Input if machine.time() < time => type_next_key(machine),
            Stop::Saved => {}
            stop => return stop,
        }
    }
}

/// All of a run's end that does not depend on its timing.
#[derive(PartialEq)]
pub struct End {
    pub stop: Stop,
    screen: Vec<([u8; 8], u8)>,
    variables: Vec<u8>,
    seed: [u8; 2],
    border: u8,
}

impl End {
    pub fn of(machine: &mut Machine) -> End {
        let stop = run_until(machine, LONGEST_RUN * machine.hertz());
        let cells = (0..24).flat_map(|row| (0..32).map(move |column| (row, column)));
        let screen = cells
            .map(|(row, column)| machine.display().cell(row, column))
            .map(|cell| (cell.rows, cell.attribute))
            .collect();
        let seed = if machine.family().is_zx81() { 16434 } else { 23670 };
        let seed = [seed, seed + 1].map(|at| machine.board().read(at));
        End { stop, screen, variables: machine.variables().to_vec(), seed, border: machine.board().video.border() }
    }

    pub fn is_declined(&self) -> bool {
        matches!(self.stop, Stop::Needs(_))
    }

    /// The parts in which it is not another.
    pub fn differences(&self, right: &End) -> String {
        let parts = [
            (self.screen != right.screen, "screen"),
            (self.variables != right.variables, "variables"),
            (self.seed != right.seed, "SEED"),
            (self.border != right.border, "border"),
        ];
        let names: Vec<&str> = parts.into_iter().filter(|part| part.0).map(|part| part.1).collect();
        format!("{:?} {}", Some(self.stop).filter(|&stop| stop != right.stop), names.join(", "))
    }
}

/// The boards of a run at about so many moments, which fall unevenly within its instructions.
pub fn moments(mut machine: Machine, count: u64) -> Vec<Board> {
    let mut whole = machine.clone();
    End::of(&mut whole);
    let (stride, mut boards) = (whole.time() / count + 1, Vec::new());
    for moment in 0..count {
        let stop = run_until(&mut machine, moment * stride + (moment + 1) * 7919 % stride + 1);
        if !matches!(stop, Stop::Time | Stop::Input) {
            break;
        }
        boards.push(board_of(&machine));
    }
    boards
}
