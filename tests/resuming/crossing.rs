//! A snapshot that is taken at any moment resumes to the end of the unbroken run.

use zx_board::Board;
use zx_formats::Format;
use zx_machine::{Limit, Rom, Stop};
use zx_model::Hardware;

use super::runs::{COMPUTERS, End, board_of, listing, moments, programs, resume, rom, start};
use crate::support::Folder;
use crate::support::formats::{board_in, snapshot_of};

/// Asserts that no board goes on to a wrong end, and returns how many were declined.
#[track_caller]
pub fn count_declined(name: &str, boards: impl IntoIterator<Item = Board>, rom: Option<&Rom>, right: &End) -> usize {
    let mut declined = 0;
    for (moment, board) in boards.into_iter().enumerate() {
        let (hardware, pc) = (board.computer().hardware, board.cpu.pc);
        let end = End::of(&mut resume(board, rom));
        declined += usize::from(end.is_declined());
        assert!(
            end == *right || end.is_declined(),
            "{name} on the {hardware}, moment {moment} at {pc:04X}: {}",
            end.differences(right)
        );
    }
    declined
}

/// The written programs, and some generated ones.
fn listings(hardware: Hardware, generated: u64) -> Vec<(String, String)> {
    let written = programs(hardware).into_iter().map(|name| (name.to_owned(), listing(name)));
    written.chain((0..generated).map(|seed| (format!("seed {seed}"), zx_cases::generate(seed, hardware)))).collect()
}

#[test]
fn a_snapshot_that_is_taken_with_no_rom_resumes_with_none() {
    for hardware in COMPUTERS {
        for (name, listing) in listings(hardware, 12) {
            let machine = start(&listing, hardware, None);
            let right = End::of(&mut machine.clone());
            assert_eq!(count_declined(&name, moments(machine, 25), None, &right), 0, "{name} on the {hardware}");
        }
    }
}

/// It needs ZXRUN_ROMS. `recorded` holds a part of it without them.
#[test]
fn a_snapshot_crosses_to_and_from_the_rom() {
    for (hardware, rom) in COMPUTERS.into_iter().filter_map(|hardware| Some((hardware, rom(hardware)?))) {
        let (mut tried, mut declined) = (0, 0);
        for (name, listing) in listings(hardware, 12) {
            let [native, original] = [None, Some(&rom)].map(|rom| start(&listing, hardware, rom));
            let right = End::of(&mut original.clone());
            // A 128 that prints waits for a serial printer, and so has no end.
            if right.stop != Stop::Time {
                let boards = moments(original, 100);
                tried += boards.len();
                declined += count_declined(&name, boards, None, &right);
                assert_eq!(count_declined(&name, moments(native, 10), Some(&rom), &right), 0);
            }
        }
        assert!(20 * declined < tried, "{declined} of {tried} moments on the {hardware} were declined");
    }
}

#[test]
fn what_was_waiting_to_scroll_is_printed_once() {
    let listing = "10 FOR i=1 TO 12: PRINT i'RND;TAB 9;\"and a text that takes two rows\": NEXT i";
    let mut machine = start(listing, Hardware::Spectrum48, None);
    let right = End::of(&mut machine.clone());
    let mut live = zx_machine::Machine::resume(machine.board_to_resume().0, None).unwrap();
    super::runs::set_font(&mut live);
    live.run(Limit { time: 10 * machine.hertz(), ..Limit::NONE });
    assert!(live.is_idle() && machine.run(Limit::NONE) == right.stop && live.steps() < machine.steps());
    assert_eq!(count_declined("scroll?", [board_of(&live)], None, &right), 0);
}

#[test]
fn a_state_that_cannot_be_taken_up_needs_a_rom() {
    let folder = Folder::with_listing("10 PRINT 1: PRINT 2");
    folder.zxrun(&["a.bas", "--machine=spectrum", "--steps=1", "--snapshot=a.szx"]);
    let mut board = board_in(&folder.read("a.szx"), Format::Szx);
    // MERGE, which is moving lines about.
    board.cpu.pc = 0x0940;
    folder.write("b.szx", snapshot_of(&board, Format::Szx));
    let output = folder.zxrun(&["b.szx", "--json"]);
    assert_eq!((output.status, &output.json()["end"]), (1, &"unsupported".into()));
    assert!(output.stderr.contains("needs a ROM") && output.stderr.contains("$0940"), "{output:?}");
}
