//! RZX recordings. They are made here by a bare processor, which knows nothing of the board or its timings.

use std::time::Duration;

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use zx_board::Board;
use zx_formats::Format;
use zx_machine::{Key, Limit, Machine, Rom};
use zx_model::Hardware;
use zx_session::{Action, Config, Mode, Reply, Roms, Session};
use zx_z80::{Bus, Cpu};

use crate::support::formats::snapshot_of;
use crate::support::{Folder, media, rounds};

const HEADER: &[u8] = b"RZX!\0\x0D\0\0\0\0";
const CODE: u16 = 0x8000;
/// The handler of an interrupt counts at this address.
const INTERRUPTS: usize = 0x9000;
/// LD HL,$A000. Then for ever: EI; IN A,(254); LD (HL),A; INC L; LD R,A; HALT.
const GAME: &[u8] = &[0x21, 0x00, 0xA0, 0xFB, 0xDB, 0xFE, 0x77, 0x2C, 0xED, 0x4F, 0x76, 0x18, 0xF6];

/// Its opcode fetches, and the values of its INs.
type Frame = (u16, Vec<u8>);

fn block(kind: u8, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&[kind][..], &(body.len() as u32 + 5).to_le_bytes(), &body].concat()
}

fn packed(bytes: &[u8], is_packed: bool) -> (u8, Vec<u8>) {
    if is_packed { (2, miniz_oxide::deflate::compress_to_vec_zlib(bytes, 1)) } else { (0, bytes.to_vec()) }
}

fn snapshot_block(board: &Board, format: Format, is_packed: bool) -> Vec<u8> {
    let file = snapshot_of(board, format);
    let (flags, bytes) = packed(&file, is_packed);
    block(0x30, &[&[flags, 0, 0, 0], format.extension().as_bytes(), &[0], &(file.len() as u32).to_le_bytes(), &bytes])
}

fn input_block(frames: &[Frame], time: u32, is_packed: bool) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (index, (fetches, values)) in frames.iter().enumerate() {
        let is_repeat = index > 0 && frames[index - 1].1 == *values;
        bytes.extend(fetches.to_le_bytes());
        bytes.extend(if is_repeat { 0xFFFF } else { values.len() as u16 }.to_le_bytes());
        bytes.extend(values.iter().filter(|_| !is_repeat));
    }
    let (flags, bytes) = packed(&bytes, is_packed);
    block(0x80, &[&(frames.len() as u32).to_le_bytes(), &[0], &time.to_le_bytes(), &[flags, 0, 0, 0], &bytes])
}

fn file_of(board: &Board, frames: &[Frame]) -> Vec<u8> {
    [HEADER, &snapshot_block(board, Format::Szx, false), &input_block(frames, 0, false)].concat()
}

/// A computer that is about to run some code, with a handler of its own for interrupts.
fn board_with(hardware: Hardware, code: &[u8]) -> Board {
    let mut board = Board::new(hardware.into());
    board.memory.write(CODE, code);
    board.memory.write(0xBEFF, &[0x00, 0xB0]);
    // PUSH HL; LD HL,$9000; PUSH AF; INC (HL); POP AF; POP HL; RET.
    board.memory.write(0xB000, &[0xE5, 0x21, 0x00, 0x90, 0xF5, 0x34, 0xF1, 0xE1, 0xC9]);
    board.cpu.pc = CODE;
    board.cpu.sp = 0xBE00;
    board.cpu.i = 0xBE;
    board.cpu.mode = 2;
    board
}

fn game() -> Board {
    board_with(Hardware::Spectrum48, GAME)
}

fn frames_of(values: &[u8]) -> Vec<Frame> {
    values.iter().map(|&value| (9000, vec![value])).collect()
}

/// The values that the game has read, and its count of interrupts.
fn outcome(memory: &[u8]) -> (Vec<u8>, u8) {
    (memory[0xA000..].iter().copied().take_while(|&value| value != 0).collect(), memory[INTERRUPTS])
}

fn played(folder: &Folder, arguments: &[&str]) -> (Vec<u8>, u8) {
    let output = folder.zxrun(&[arguments, &["--json", "--dump-memory=m"]].concat());
    assert_eq!((output.status, output.json()["end"].as_str()), (0, Some("recording")), "{output:?}");
    assert!(output.stderr.contains("the recording has ended"), "{output:?}");
    outcome(&folder.read("m"))
}

struct Recorder {
    memory: Vec<u8>,
    frame: Frame,
    random: StdRng,
}

impl Bus for Recorder {
    fn read(&mut self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        if address >= 0x4000 {
            self.memory[usize::from(address)] = value;
        }
    }

    fn input(&mut self, _: u16) -> u8 {
        let value = self.random.random();
        self.frame.1.push(value);
        value
    }

    fn output(&mut self, _: u16, _: u8) {}

    fn fetch(&mut self, address: u16, _: u16) -> u8 {
        self.frame.0 += 1;
        self.read(address)
    }

    fn fetch_in_halt(&mut self, _: u16, _: u16) {
        self.frame.0 += 1;
    }
}

/// Records random bytes being run, in frames that are far too short and far too long as well.
fn random_recording(seed: u64) -> (Vec<u8>, Rom, Vec<u8>, Cpu) {
    const HALT: u8 = 0x76;
    let mut random = StdRng::seed_from_u64(seed);
    let mut memory = vec![0; 0x10000];
    random.fill(&mut memory[..]);
    // Or most of the time would be spent in one, with interrupts off.
    memory.iter_mut().filter(|byte| **byte == HALT).for_each(|byte| *byte = 0xDB);
    let rom = Rom::new(&memory[..0x4000]).unwrap();
    let mut board = Board::new(Hardware::Spectrum48.into());
    board.memory.write(0x4000, &memory[0x4000..]);
    let mut cpu = board.cpu;
    let mut recorder = Recorder { memory, frame: Frame::default(), random };
    let mut frames = Vec::new();
    for _ in 0..120 {
        let length = [3, 40, 7000, 30_000][recorder.random.random_range(0..4)];
        while recorder.frame.0 < length {
            cpu.step(&mut recorder);
        }
        frames.push(std::mem::take(&mut recorder.frame));
        cpu.set_shielded(false);
        cpu.interrupt(&mut recorder);
    }
    (file_of(&board, &frames), rom, recorder.memory, cpu)
}

fn machine_of(file: &[u8], rom: Option<&Rom>) -> Option<Machine> {
    let program = zx_formats::read_as(file, Format::Rzx).ok()?;
    let mut machine = Machine::play(program.state()?.clone(), program.input?, rom).ok()?;
    machine.script(&[]);
    Some(machine)
}

#[test]
fn any_code_plays_as_it_was_recorded_however_the_run_is_cut() {
    for seed in 0..rounds(6) {
        let (file, rom, memory, cpu) = random_recording(seed);
        let mut whole = machine_of(&file, Some(&rom)).unwrap();
        let mut cut = whole.clone();
        whole.run(Limit::NONE);
        assert!(whole.memory()[..] == memory && whole.board().cpu == cpu, "seed {seed}");
        let mut random = StdRng::seed_from_u64(seed);
        while cut.is_playing_recording() {
            let time = cut.time() + random.random_range(1..90_000);
            cut.run(Limit { time, instructions: cut.instructions() + random.random_range(1..9000), ..Limit::NONE });
        }
        assert_eq!((cut.board().cpu, cut.time(), cut.instructions()), (cpu, whole.time(), whole.instructions()));
    }
}

#[test]
fn every_kind_of_snapshot_and_block_plays_on_every_computer() {
    use Format::{Sna, Szx, Z80};
    let folder = Folder::new();
    let signing = [block(0x20, &[&[0; 8]]), block(0x21, &[&[7; 40]])];
    for hardware in [Hardware::Spectrum48, Hardware::Spectrum128, Hardware::Ts2068] {
        for (format, is_packed) in [(Szx, false), (Z80, true), (Sna, true)] {
            if format.check(hardware).is_ok() {
                let snapshot = snapshot_block(&board_with(hardware, GAME), format, is_packed);
                let inputs = [&[1, 2, 2, 2][..], &[3]].map(|values| input_block(&frames_of(values), 0, is_packed));
                folder.write("a.rzx", [HEADER, &signing[0], &snapshot, &inputs.concat(), &signing[1]].concat());
                assert_eq!(played(&folder, &["a.rzx", "--keys=q", "--press=1:q"]), (vec![1, 2, 2, 2, 3], 4));
            }
        }
    }
}

#[test]
fn a_later_snapshot_has_an_interrupt_only_if_it_was_taken_as_a_frame_ended() {
    let mut later = game();
    later.enable_interrupts(true);
    later.memory.set(INTERRUPTS as u16, 100);
    let folder = Folder::new();
    for (time, interrupts) in [(0, 101), (69_890, 102)] {
        let rest = [snapshot_block(&later, Format::Z80, true), input_block(&frames_of(&[8, 9]), time, true)];
        folder.write("a.rzx", [file_of(&game(), &frames_of(&[1, 2, 3])), rest.concat()].concat());
        assert_eq!(played(&folder, &["a.rzx"]), (vec![8, 9], interrupts));
    }
    let info = folder.zxrun(&["info", "a.rzx"]);
    assert!(info.shows("5 frames, which last for 0:00:00") && info.shows("Another snapshot follows frame 3"));
    assert!(folder.zxrun(&["convert", "a.rzx", "a.szx"]).stderr.contains("the 5 frames that were recorded"));
}

#[test]
fn an_interrupt_waits_after_ei_only_if_a_short_frame_follows() {
    // EI; LD A,I; JR to itself.
    let board = board_with(Hardware::Spectrum48, &[0xFB, 0xED, 0x57, 0x18, 0xFE]);
    let fuse = block(0x10, &[b"Fuse", &[0; 16], &[6, 1, 0, 0]]);
    let ending = |creator: &[u8], fetches: &[u16]| {
        let frames = Vec::from_iter(fetches.iter().map(|&fetches| (fetches, Vec::new())));
        let mut machine = machine_of(&[&file_of(&board, &frames), creator].concat(), None).unwrap();
        machine.run(Limit::NONE);
        let has_parity = machine.board().cpu[zx_z80::Register::F] & zx_z80::flag::PARITY != 0;
        (machine.board().memory.word(0xBDFE) - CODE, has_parity, machine.time() / machine.frame())
    };
    assert_eq!(ending(&[], &[1, 900]), (1, false, 1));
    assert_eq!(ending(&[], &[1, 2, 900]), (3, true, 1));
    // Fuse has the real processor's bug.
    assert_eq!(ending(&fuse, &[1, 2, 900]), (3, false, 1));
}

#[test]
fn a_snapshot_is_found_beside_the_recording_in_a_folder_or_an_archive() {
    let input = input_block(&frames_of(&[5, 6]), 0, true);
    let external = block(0x30, &[&[1, 0, 0, 0], b"z80\0", &[0; 8], b"C:\\games\\start.z80\0"]);
    let named = [HEADER, &external, &input].concat();
    let snapshot = snapshot_of(&game(), Format::Z80);
    let folder = Folder::new();
    folder.write("a.rzx", &named);
    folder.write("start.rzx", [HEADER, &input].concat());
    folder.zxrun(&["a.rzx", "--headless"]).assert_refused(&["block 1, offset 10", "\"start.z80\" must be beside it"]);
    folder.zxrun(&["start.rzx", "--headless"]).assert_refused(&["no snapshot comes before its input"]);
    folder.write("a.zip", media::zip(&[("in/a.rzx", &named), ("in/START.Z80", &snapshot)]));
    assert_eq!(played(&folder, &["a.zip"]), (vec![5, 6], 1));
    folder.write("start.z80", snapshot);
    for name in ["a.rzx", "start.rzx"] {
        assert_eq!(played(&folder, &[name]), (vec![5, 6], 1));
    }
    folder.zxrun(&["convert", "a.rzx", "a.html"]).assert_refused(&["put both in a .zip"]);
}

#[test]
fn a_parting_is_placed_by_its_frame_and_address() {
    let folder = Folder::new();
    for (values, words) in [
        (vec![], "in frame 3, at $8004 (32772): this is the frame's IN number 1, and the recording has 0"),
        (vec![1, 2], "in frame 3, at $800A (32778): the frame ends after 1 of the recording's 2 INs"),
    ] {
        folder.write("a.rzx", file_of(&game(), &[(9000, vec![1]), (9000, vec![2]), (9000, values)]));
        let output = folder.zxrun(&["a.rzx", "--json"]);
        assert_eq!((output.status, output.json()["end"].as_str()), (1, Some("parted")));
        assert!(output.stderr.contains(words), "{output:?}");
    }
}

/// The game, after it has called a RET at 80 or has read that address.
fn using_rom(opcode: u8) -> Vec<u8> {
    file_of(&board_with(Hardware::Spectrum48, &[&[opcode, 0x50, 0], GAME].concat()), &frames_of(&[1, 2]))
}

const CALL: u8 = 0xCD;
const LD_A: u8 = 0x3A;
const ROM_OF_RETURNS: [u8; 0x4000] = [0xC9; 0x4000];

#[test]
fn a_recording_that_uses_the_rom_needs_one() {
    let folder = Folder::new();
    folder.write("a.rom", ROM_OF_RETURNS);
    for (opcode, words) in [(CALL, "enters the ROM's own code at $0050"), (LD_A, "reads the ROM's own byte at $0050")] {
        folder.write("a.rzx", using_rom(opcode));
        let output = folder.zxrun(&["a.rzx", "--headless"]);
        assert!(output.status == 1 && output.stderr.contains(words) && output.stderr.contains("--rom"), "{output:?}");
        assert_eq!(played(&folder, &["a.rzx", "--rom=a.rom"]), (vec![1, 2], 1));
    }
    assert_eq!(played(&folder, &["a.rzx", "--stand-in-bytes"]), (vec![1, 2], 1));
}

/// Runs a live session for some frames, and returns what it has said.
fn run_live(session: &mut Session, frames: std::ops::Range<u64>) -> String {
    for frame in frames {
        session.tick(&|| Duration::from_millis(20 * frame));
    }
    Vec::from_iter(session.take_messages().iter().map(ToString::to_string)).join("\n")
}

#[test]
fn a_live_run_moves_to_the_users_rom() {
    let spare_roms = Some(Roms::one("mine".into(), Rom::new(&ROM_OF_RETURNS).unwrap()));
    let config = Config { is_live: true, spare_roms, ..Config::default() };
    let mut session = Session::of_bytes("a.rzx", using_rom(CALL), &config).unwrap();
    let said = run_live(&mut session, 0..20);
    assert!(said.contains("starting again on your ROM") && said.contains("the game is yours"), "{said}");
    assert_eq!(outcome(session.machine().memory()).0[..2], [1, 2]);
}

#[test]
fn a_live_run_with_no_rom_says_once_that_it_goes_on_with_stand_in_bytes() {
    let config = Config { is_live: true, ..Config::default() };
    let run = |opcode| run_live(&mut Session::of_bytes("a.rzx", using_rom(opcode), &config).unwrap(), 0..20);
    let said = run(LD_A);
    assert!(said.matches("may not be exact").count() == 1 && said.contains("the game is yours"), "{said}");
    let said = run(CALL);
    assert!(said.contains("needs a ROM") && !said.contains("the game is yours"), "{said}");
}

#[test]
fn a_state_from_a_recording_is_the_players_and_a_replay_has_the_recording() {
    let file = file_of(&game(), &frames_of(&[1; 40]));
    let config = Config { is_live: true, memory: zx_session::Memory::GoesOn, ..Config::default() };
    let mut session = Session::of_bytes("a.rzx", file.clone(), &config).unwrap();
    run_live(&mut session, 0..10);
    session.remember();
    assert!(session.states().is_empty());
    session.save_state().unwrap();
    let memory = *session.machine().memory();
    session.act(Action::Press(Key::Break));
    run_live(&mut session, 10..30);

    let folder = Folder::new();
    folder.write("a.rzx", file);
    folder.write("a.zxr", session.replay().unwrap());
    assert_eq!(folder.zxrun(&["a.zxr", "--headless", "--dump-memory=m"]).status, 0);
    assert_eq!(outcome(&folder.read("m")), outcome(session.machine().memory()));

    session.restore_state(&session.states()[0].name).unwrap();
    assert!(!session.machine().is_playing_recording() && *session.machine().memory() == memory);
}

#[test]
fn the_player_takes_over_at_the_end_or_with_break() {
    const NO_KEYS: u8 = 0xBF;
    let config = Config { is_live: true, ..Config::default() };
    for (key, is_cut_short) in [(Key::Char('q'), false), (Key::Break, true)] {
        let mut session = Session::of_bytes("a.rzx", file_of(&game(), &frames_of(&[1; 40])), &config).unwrap();
        assert!(run_live(&mut session, 0..10).contains("playing a recording"));
        session.act(Action::Press(key));
        assert!(run_live(&mut session, 10..70).contains("the game is yours"));
        let (values, _) = outcome(session.machine().memory());
        assert_eq!(values.iter().filter(|&&value| value == 1).count() < 40, is_cut_short);
        assert_eq!((values.last(), session.mode()), (Some(&NO_KEYS), Mode::Running));
    }
}

#[test]
fn the_debugger_goes_back_through_a_recording_and_plays_it_again() {
    let values = Vec::from_iter(1..=200);
    let config = Config { keeps_history: true, ..Config::default() };
    let mut session = Session::of_bytes("a.rzx", file_of(&game(), &frames_of(&values)), &config).unwrap();
    session.run();
    let mut command = |line: &str| {
        if session.command(line, &|| false).unwrap() == Reply::Going {
            while session.mode() == Mode::Running {
                session.tick(&Duration::default);
            }
        }
        let machine = session.machine();
        (machine.board().cpu, machine.time(), outcome(machine.memory()))
    };
    let end = command("break *$8004");
    command("reverse-continue");
    let before_input = command("reverse-continue");
    assert_eq!((before_input.0.pc, before_input.2.0.len()), (0x8004, 198));
    assert_eq!(command("stepi").0[zx_z80::Register::A], 199);
    assert_eq!(command("undoi"), before_input);
    command("delete");
    assert_eq!(command("continue"), end);
}

#[test]
fn a_damaged_recording_is_refused_with_the_cause_and_the_place() {
    let start = [HEADER, &snapshot_block(&game(), Format::Z80, true)].concat();
    let with = |rest: &[u8]| [&start, rest].concat();
    let changed = |is_packed: bool, at: usize, byte: u8| {
        let mut input = input_block(&frames_of(&[1, 2, 3]), 0, is_packed);
        input[at] = byte;
        with(&input)
    };
    let second = format!("block 2, offset {}", start.len());
    let other = snapshot_block(&board_with(Hardware::Spectrum128, GAME), Format::Z80, true);
    let folder = Folder::new();
    for (bytes, words) in [
        (b"RZX!\0".to_vec(), ["offset 0", "the header is cut short"]),
        (vec![0; 100], ["offset 0", "begins with RZX!"]),
        (start.clone(), ["offset", "no frame recorded"]),
        (start[..50].to_vec(), ["block 1, offset 15", "cut short after 35 of"]),
        (with(&[0x80, 0, 0, 0, 0]), [&second, "its length is less"]),
        (changed(false, 5, 4), [&second, "ends in frame 4 of 4"]),
        (changed(false, 8, 1), [&second, "limit of 10 million frames"]),
        (changed(false, 14, 1), [&second, "encrypted"]),
        (changed(true, 18, 0), ["block 2", "packed data is damaged"]),
        ([changed(false, 0, 0x80), other].concat(), ["block 3", "changes from"]),
        (with(&block(0x99, &[]).repeat(10_000)), ["offset", "limit of 10000 blocks"]),
    ] {
        folder.write("a.rzx", bytes);
        folder.zxrun(&["a.rzx", "--headless"]).assert_refused(&words);
    }
}

#[test]
fn no_mutation_of_a_recording_panics_or_hangs() {
    let mut random = StdRng::seed_from_u64(1);
    let rom = Rom::new(&Vec::from_iter((0..0x4000).map(|_| random.random()))).unwrap();
    let files = [Hardware::Spectrum48, Hardware::Spectrum128, Hardware::Ts2068].map(|hardware| {
        let snapshot = snapshot_block(&board_with(hardware, GAME), Format::Z80, false);
        [HEADER, &[snapshot, input_block(&frames_of(&[1, 1, 2, 3]), 0, false)].concat().repeat(2)].concat()
    });
    let total = rounds(600);
    let mut played = 0;
    for round in 0..total as usize {
        let mut file = files[round % 3].clone();
        for _ in 0..random.random_range(1..4) {
            // The headers and the frames are at the ends, and in the middle.
            let at =
                [0, file.len() / 2 - 40, file.len() - 110][random.random_range(0..3)] + random.random_range(0..110);
            file[at] = [0, 0xFF, random.random()][random.random_range(0..3)];
        }
        if let Some(mut machine) = machine_of(&file, (round % 6 == 0).then_some(&rom)) {
            machine.allow_stand_ins();
            machine.run_without_saving(Limit::NONE);
            assert!(!machine.is_playing_recording());
            played += 1;
        }
    }
    assert!(played > total / 4, "{played}");
}
