//! Fuse loads the .tzx files that zxrun writes, and runs them on.

use std::fs;
use std::process::{Command, Stdio};

use wait_timeout::ChildExt;

use super::pieces::{PAUSE, as_sequences};
use super::signals::own_loader;
use super::{done, zxrun};
use crate::support::{Folder, OPENSE, PATIENCE, Process, installed};

const OPENSE_STUB: &str = "/usr/share/spectrum-roms/opense-stub.rom";
/// A program writes to this port once it has done well, and Fuse then exits with the status.
const PORT: u16 = 0x1237;
const STATUS: i32 = 42;

/// Fuse's name for a computer, zxrun's options for it, its ROM, and Fuse's options for that ROM's parts of 16K.
type Computer = (&'static str, &'static str, Vec<u8>, &'static [&'static str]);

/// There is no free ROM for the TS2068, so that needs the one in `ZXRUN_ROMS`.
fn computers() -> Vec<Computer> {
    if !installed(&["fuse-sdl", OPENSE, OPENSE_STUB]) {
        return Vec::new();
    }
    let [basic, stub] = [OPENSE, OPENSE_STUB].map(|path| fs::read(path).unwrap());
    let mut computers: Vec<Computer> = vec![
        ("48", "--machine=spectrum", basic.clone(), &["--rom-48"]),
        ("16", "--machine=spectrum --ram=16", basic.clone(), &["--rom-16"]),
        ("128", "--machine=spectrum128", [stub, basic].concat(), &["--rom-128-0", "--rom-128-1"]),
    ];
    let timex = std::env::var("ZXRUN_ROMS").ok().and_then(|folder| fs::read(format!("{folder}/ts2068.rom")).ok());
    computers.extend(timex.map(|rom| ("ts2068", "--machine=ts2068", rom, &["--rom-ts2068-0", "--rom-ts2068-1"][..])));
    computers
}

/// Fuse starts from a snapshot that is at LOAD, since it can type that only on Sinclair's own ROM.
#[track_caller]
fn assert_runs(folder: &Folder, (name, options, rom, parts): &Computer, tape: &str) {
    folder.write("whole.rom", rom);
    folder.write("load.bas", "10 LOAD \"\"");
    zxrun(folder, &format!("load.bas {options} --rom=whole.rom --frames=20 --snapshot=load.szx"));
    let mut fuse = Command::new("fuse-sdl");
    folder.isolate(&mut fuse).env("SDL_VIDEODRIVER", "dummy").env("HOME", folder.path(""));
    for (option, bytes) in parts.iter().zip(rom.chunks(16384)) {
        folder.write(&option[2..], bytes);
        fuse.args([option, &option[2..]]);
    }
    fuse.args([
        "--no-sound",
        "--no-auto-load",
        "--speed=5000",
        "--machine",
        name,
        "--snapshot=load.szx",
        "--tape",
        tape,
    ]);
    fuse.args(["--debugger-command", &format!("break port write {PORT}\ncommands 1\nexit {STATUS}\nend")]);
    let mut process = Process::start(fuse.stdin(Stdio::null()).stdout(Stdio::null()));
    let status = process.0.wait_timeout(PATIENCE).unwrap().and_then(|status| status.code());
    assert_eq!(status, Some(STATUS), "{tape} on the {name}");
}

#[test]
fn a_listing_and_a_snapshot_run_on_as_tapes() {
    let folder = Folder::with_listing(format!(
        "#autostart 10\n10 CLEAR 29999: POKE 30000,1: POKE 30001,42: POKE 30002,0: POKE 30003,201: LET v=3\n\
         20 GO SUB 100: IF r+v=45 THEN OUT {PORT},1\n30 STOP\n100 PRINT \"a\": LET r=USR 30000: RETURN"
    ));
    for computer in computers() {
        done(&folder, &format!("convert a.bas listing.tzx {}", computer.1));
        done(&folder, &format!("a.bas {} --steps=8 --snapshot=a.szx", computer.1));
        done(&folder, "convert a.szx snapshot.tzx");
        assert_runs(&folder, &computer, "listing.tzx");
        assert_runs(&folder, &computer, "snapshot.tzx");
    }
}

#[test]
fn a_projects_loader_puts_each_part_in_place() {
    let folder = Folder::with_listing(format!(
        "#screen \"a.scr\"\n#font \"a.ch8\"\n#asm\nanswer: ld bc,42\n ret\n#endasm\n\
         10 LET c=PEEK 23631+256*PEEK 23632: LET f=PEEK 23606+256*PEEK 23607\n\
         20 IF USR @answer=42 AND PEEK 16416=85 AND PEEK (f+256)=7 AND PEEK c=PEEK (c+5) THEN OUT {PORT},1"
    ));
    folder.write("a.scr", [85; 6912]);
    folder.write("a.ch8", [7; 768]);
    for computer in computers() {
        done(&folder, &format!("convert a.bas project.tzx {}", computer.1));
        assert_runs(&folder, &computer, "project.tzx");
    }
}

#[test]
fn a_recording_for_a_loader_of_its_own_runs_on_as_a_tape() {
    let folder = Folder::new();
    let Some(computer) = computers().into_iter().next() else { return };
    let last = format!("IF PEEK 40000=165 AND PEEK 40003=42 THEN OUT {PORT},1");
    let Some((listing, mut turbo)) = own_loader(&folder, "CLS", &last) else { return };
    folder.write("a.bas", listing);
    let program = folder.converted("a.bas", "a.tzx");
    // With no pause and some pulses of other lengths after it, it no longer has the form of a turbo block.
    let plain = turbo.clone();
    turbo[14] = 0;
    turbo.extend(as_sequences(&[2500, 300, 3000, 700].repeat(20)));
    for (blocks, kind) in [(plain, "0x11"), (turbo, "0x15")] {
        folder.write("b.tzx", [&program[..], &blocks, &PAUSE].concat());
        folder.converted("b.tzx", "b.wav");
        folder.converted("b.wav", "c.tzx");
        if installed(&["tzxlist"]) {
            assert!(folder.shell("tzxlist c.tzx").contains(&format!("Block type {kind}")));
        }
        assert_runs(&folder, &computer, "c.tzx");
    }
}
