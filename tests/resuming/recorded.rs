//! What the ROMs were seen to do with snapshots, held with no ROM.
//!
//! `ZXRUN_ROMS=FOLDER ZXRUN_RECORD=1 cargo test -p zxrun --test product resuming::recorded` records it all again. It then
//! fails, so that it cannot be left on.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;
use zx_board::Board;
use zx_formats::Format;
use zx_machine::{Limit, Machine, Stop};
use zx_model::Hardware;

use crate::support::formats::{board_in, snapshot_of};

use super::crossing::count_declined;
use super::runs::{COMPUTERS, End, board_of, folder, listing, moments, programs, rom, start, type_next_key};

const MOMENTS: u64 = 40;
/// Where the programs have their machine code.
const ROUTINES: [u16; 2] = [40000, 16514];

fn is_recording() -> bool {
    std::env::var_os("ZXRUN_RECORD").is_some()
}

fn file(hardware: Hardware, name: &str) -> PathBuf {
    let folder = folder().join("recorded").join(hardware.name());
    if is_recording() {
        std::fs::create_dir_all(&folder).unwrap();
    }
    folder.join(name)
}

fn format(hardware: Hardware) -> Format {
    if hardware.is_zx81() { Format::Z81 } else { Format::Z80 }
}

/// Wipes the code that a ROM has copied to RAM. A state that is running some of it is of no use then.
fn without_rom_code(mut board: Board) -> Option<Board> {
    let copies: &[Range<u16>] = match board.computer().hardware {
        Hardware::Spectrum128 => &[0x5B00..0x5B14, 0x5B14..0x5B58],
        Hardware::Ts2068 => &[0x6000..0x6020, 0x6200..0x6840],
        _ => &[],
    };
    let stack = (0..20).map(|depth| board.memory.word_at(board.cpu.sp, 2 * depth));
    let is_within =
        |address: u16| copies.iter().any(|copy| copy.contains(&address) && address != copy.start) && address != 0x5B1D;
    if stack.chain([board.cpu.pc]).any(is_within) {
        return None;
    }
    for copy in copies {
        board.memory.fill(copy.start, copy.len() as u16, 0);
    }
    Some(board)
}

/// The snapshots, each after its length, and deflated together.
fn pack(boards: &[Board]) -> Vec<u8> {
    let files = boards.iter().map(|board| snapshot_of(board, format(board.computer().hardware)));
    let joined: Vec<u8> = files.flat_map(|file| [(file.len() as u32).to_le_bytes().into(), file].concat()).collect();
    compress_to_vec(&joined, 9)
}

fn unpack(packed: &[u8], hardware: Hardware) -> Vec<Board> {
    let (joined, mut boards) = (decompress_to_vec(packed).unwrap(), Vec::new());
    let mut rest = &joined[..];
    while let Some((length, after)) = rest.split_first_chunk() {
        let (snapshot, later) = after.split_at(u32::from_le_bytes(*length) as usize);
        boards.push(board_in(snapshot, format(hardware)));
        rest = later;
    }
    boards
}

#[test]
fn states_that_were_taken_on_the_rom_resume_with_none() {
    for hardware in COMPUTERS {
        let (mut tried, mut declined) = (0, 0);
        for name in programs(hardware) {
            let right = End::of(&mut start(&listing(name), hardware, None));
            let path = file(hardware, &format!("{name}.states"));
            if is_recording() {
                let original = start(&listing(name), hardware, Some(&rom(hardware).expect("ZXRUN_ROMS has each ROM")));
                assert!(End::of(&mut original.clone()) == right, "{name} ends otherwise on the {hardware}'s ROM");
                let boards: Vec<Board> = moments(original, MOMENTS).into_iter().filter_map(without_rom_code).collect();
                std::fs::write(&path, pack(&boards)).unwrap();
            }
            let boards = unpack(&std::fs::read(path).unwrap(), hardware);
            tried += boards.len();
            declined += count_declined(name, boards, None, &right);
        }
        assert!(20 * declined < tried, "{declined} of {tried} states on the {hardware} were declined");
    }
    assert!(!is_recording(), "the states have been recorded");
}

/// Boards at moments that depend on no timing: before some statements, and in their waits and machine code.
fn placed_boards(mut machine: Machine) -> Vec<Board> {
    machine.breakpoints_mut().set_addresses(Some(Arc::new(ROUTINES.into_iter().collect())), 0);
    let (mut boards, mut was_idle) = (Vec::new(), false);
    for steps in 1.. {
        let mut stop = Stop::Time;
        while stop != Stop::Steps {
            stop = machine.run(Limit { steps, time: machine.time() + machine.frame() / 4, ..Limit::NONE });
            let is_new_wait = machine.is_idle() && !was_idle && machine.processor().is_none();
            if is_new_wait
                || matches!(stop, Stop::Input | Stop::Instruction)
                || (stop == Stop::Steps && steps % 16 == 1)
            {
                boards.push(board_of(&machine));
            }
            was_idle = machine.is_idle();
            match stop {
                Stop::Input => type_next_key(&mut machine),
                Stop::Instruction => {
                    let next = machine.instructions() + 1;
                    machine.breakpoints_mut().set_addresses(Some(Arc::new(ROUTINES.into_iter().collect())), next);
                }
                Stop::Report(_) => return boards,
                _ => {}
            }
        }
    }
    unreachable!("there is no end to the steps")
}

/// What the ROM goes on from: the processor, the machine stack, its own variables, and any code at PC.
fn essentials(board: &Board) -> String {
    let hex = |at: u16, length: u16| {
        board.memory.bytes(at, length).iter().map(|byte| format!("{byte:02X}")).collect::<String>()
    };
    // ERR SP, and then PPC, NXTLIN, CH ADD, DEST and FLAGX; on a Spectrum also NSPPC and SUBPPC.
    let (top, variables): (_, &[_]) = match board.computer().hardware {
        Hardware::Zx81 => (16386, &[(16391, 2), (16425, 2), (16406, 2), (16402, 2), (16429, 1)]),
        Hardware::Spectrum128 => (
            23613,
            &[(23620, 4), (23637, 2), (23645, 2), (23629, 2), (23665, 1), (0x5B5C, 11), (0x5B81, 2), (0x5B8B, 2)],
        ),
        _ => (23613, &[(23620, 4), (23637, 2), (23645, 2), (23629, 2), (23665, 1)]),
    };
    let cpu = board.cpu;
    let stack = hex(cpu.sp, board.memory.word(top).saturating_add(2).saturating_sub(cpu.sp));
    let is_in_frames = stack.len() > 4;
    // Between statements, the target of the last assignment is of no account.
    let variables = variables.iter().filter(|&&(at, _)| is_in_frames || ![16402, 23629].contains(&at));
    let variables: Vec<String> = variables.map(|&(at, length)| hex(at, length)).collect();
    let code = if cpu.pc < zx_board::RAM { String::new() } else { hex(cpu.pc, 25) };
    format!("{:04X} {} {stack} {} {code}", cpu.pc, board.latches().paging, variables.join(" ")).trim_end().to_owned()
}

#[test]
fn states_that_are_taken_with_none_are_those_that_the_rom_resumed() {
    for hardware in COMPUTERS {
        let mut lines = Vec::new();
        for name in programs(hardware)
            .into_iter()
            .filter(|name| ["mixed", "waiting", "code", "asking", "calling"].contains(name))
        {
            let machine = start(&listing(name), hardware, None);
            let boards: Vec<Board> = placed_boards(machine.clone()).into_iter().take(24).collect();
            lines.extend(boards.iter().map(|board| format!("{name} {}\n", essentials(board))));
            if is_recording() {
                let rom = rom(hardware).expect("ZXRUN_ROMS has each ROM");
                assert_eq!(count_declined(name, boards, Some(&rom), &End::of(&mut machine.clone())), 0);
            }
        }
        let path = file(hardware, "placed.txt");
        if is_recording() {
            std::fs::write(&path, lines.concat()).unwrap();
        }
        let recorded = std::fs::read_to_string(path).unwrap();
        assert_eq!(lines.len(), recorded.lines().count(), "{hardware}");
        for (line, recorded) in lines.iter().zip(recorded.lines()) {
            assert_eq!(line.trim_end(), recorded, "{hardware}");
        }
    }
    assert!(!is_recording(), "the states have been recorded");
}
