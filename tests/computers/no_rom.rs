//! What programs get from a ROM that is not there, and what is said when they cannot.

use std::cell::Cell;
use std::time::Duration;

use serde_json::{Value, json};
use zx_machine::Key;
use zx_session::{Action, Config, Session};

use crate::support::{Folder, Output};

/// Lines 1 and 2 put the bytes at 40000.
pub fn poking(code: &[u8], rest: &str) -> String {
    let data: Vec<String> = code.iter().map(u8::to_string).collect();
    let last = 39_999 + code.len();
    format!("1 CLEAR 39999: FOR a=40000 TO {last}: READ b: POKE a,b: NEXT a\n2 DATA {}\n{rest}", data.join(","))
}

fn run(listing: &str, options: &[&str]) -> Output {
    Folder::with_listing(listing).zxrun(&[&["a.bas", "--json", "--frames=200"], options].concat())
}

fn call(code: &[u8]) -> Output {
    run(&poking(code, "10 RANDOMIZE USR 40000"), &["--machine=spectrum"])
}

#[test]
fn a_timex_tape_is_known_by_what_it_does() {
    let outcome = Folder::with_fault("timex-no-keyword.tap").zxrun(&["timex-no-keyword.tap", "--json"]).json();
    assert_eq!((&outcome["hardware"], &outcome["screen"][0]), (&"ts2068".into(), &"ok".into()));
}

#[test]
fn an_error_with_err_sp_at_nothing_resets() {
    assert_eq!(run("10 POKE 23613,0: PRINT \"a\": STOP", &[]).json()["end"], "reset");
}

#[test]
fn a_line_of_length_65535_hides_the_rest_from_go_to() {
    let output = Folder::with_fault("length-65535-go-to.tap").zxrun(&["length-65535-go-to.tap", "--headless"]);
    assert!(output.shows("0 OK, 10:2") && output.stdout.lines().filter(|&line| line == "a").count() == 1, "{output:?}");
}

#[test]
fn machine_code_waits_for_the_beam_on_the_floating_bus() {
    assert_eq!(call(&[0xDB, 0xFF, 0x3C, 0x28, 0xFB, 0xC9]).json()["end"], "report");
}

#[test]
fn the_printer_answers_at_its_port_and_takes_dots() {
    assert_eq!(run("10 PRINT IN 251", &["--machine=ts2068"]).json()["screen"][0], "62");
    // The motor is started, and then each of 8 times 256 dots is waited for and inked.
    let code = [
        0xAF, 0xD3, 0xFB, 1, 8, 0, 0xDB, 0xFB, 0x1F, 0x30, 0xFB, 0x3E, 0x80, 0xD3, 0xFB, 0x10, 0xF5, 0x0D, 0x20, 0xF2,
        0xC9,
    ];
    assert_eq!(call(&code).json()["printer"], json!(["█".repeat(32)]));
}

#[test]
fn a_key_reaches_last_k_only_through_the_interrupt_routine() {
    for (interrupts, last_key) in [(0xF3, 0), (0xFB, b'q')] {
        let folder =
            Folder::with_listing(poking(&[interrupts, 0xDB, 0xFE, 0x18, 0xFC], "10 POKE 23560,0: LET a=USR 40000"));
        folder.zxrun(&["a.bas", "--machine=spectrum", "--frames=60", "--press=40-50:q", "--dump-memory=m"]);
        assert_eq!(folder.read("m")[23560], last_key);
    }
}

#[test]
fn what_a_program_lacks_is_named() {
    let needs = |output: &Output| {
        let need = output.json()["needs"].clone();
        assert!(output.stderr.contains(need["message"].as_str().unwrap()), "{output:?}");
        (need["what"].clone(), need["address"].clone())
    };
    assert_eq!(needs(&call(&[0xCD, 0xD2, 0x04])), ("rom-routine".into(), 0x04D2.into()));
    assert_eq!(needs(&call(&[0xCD, 0x13, 0x3D])), ("add-on".into(), 0x3D13.into()));
    // It compares a byte of the ROM's code with what it should be, and stops dead.
    let checked = call(&[0x3A, 0x01, 0x00, 0xFE, 0xAF, 0xC8, 0xF3, 0x76]);
    assert_eq!((needs(&checked), &checked.json()["stuck"]), (("rom-bytes".into(), 1.into()), &true.into()));
    assert_eq!(call(&[0x3A, 0x01, 0x00, 0xC9]).json()["needs"], Value::Null);
}

#[test]
fn a_copy_of_a_routine_is_served_as_the_routine() {
    // 32 bytes from STACK-BC go to 50000, and are called there. FP-TO-BC gives the number back.
    let code = [0x21, 0x2B, 0x2D, 0x11, 0x50, 0xC3, 1, 32, 0, 0xED, 0xB0, 1, 77, 0, 0xCD, 0x50, 0xC3, 0xC3, 0xA2, 0x2D];
    assert_eq!(run(&poking(&code, "10 PRINT USR 40000"), &["--machine=spectrum"]).json()["screen"][0], "77");
}

#[test]
#[cfg(target_os = "linux")]
fn a_zx81_program_makes_its_own_picture_while_basic_runs() {
    let folder = Folder::new();
    let Some(code) = folder.assemble("driver") else { return };
    let pokes = (30_000..).zip(code).map(|(at, byte)| format!("{} POKE {at},{byte}\n", at - 29_999));
    folder.write("a.bas", format!("#machine zx81\n{}500 RAND USR 30000\n510 GOTO 510", pokes.collect::<String>()));
    folder.zxrun(&["a.bas", "--frames=300", "--screenshot=shot.png"]);
    let drawn: Vec<_> = crate::computers::roms::picture(&folder).into_iter().filter(|line| line.contains(&8)).collect();
    assert!((99..=101).contains(&drawn.len()), "{}", drawn.len());
    assert_eq!(drawn[50].split(|&colour| colour != 8).filter(|run| run.len() == 4).count(), 32);
}

#[test]
fn a_cartridge_of_machine_code_starts_by_itself() {
    // An AROS of language 2 at 8000, which starts at 8008: it prints A on the upper screen, and waits.
    let mut chunk = vec![2, 2, 8, 0x80, 0xEF, 1, 21, 0, 0x3E, 2, 0xCD, 0x30, 0x12, 0x3E, b'A', 0xD7, 0x76, 0x18, 0xFD];
    chunk.resize(8192, 0xFF);
    let folder = Folder::new();
    folder.write("a.dck", [&[0, 0, 0, 0, 0, 2, 0, 0, 0][..], &chunk].concat());
    let outcome = folder.zxrun(&["a.dck", "--json", "--frames=50"]).json();
    assert_eq!((&outcome["end"], &outcome["screen"][0]), (&"frames".into(), &"A".into()));
}

#[test]
fn basic_is_handed_no_stand_in_byte_unasked() {
    for (machine, listing, address) in [
        ("spectrum", "10 PRINT PEEK 1", 1),
        ("spectrum128", "10 PRINT PEEK 14500", 14500),
        ("ts2068", "10 DEF FN p()=PEEK 9000: LET a=VAL \"2\"+FN p()", 9000),
        ("zx81", "10 PRINT PEEK 8197", 5),
        ("spectrum", "10 POKE 23607,32: PRINT \"A\"", 8712),
        ("spectrum", "10 SAVE \"rom\" CODE 0,16384", 1),
        ("spectrum128", "10 SAVE !\"rom\" CODE 0,9", 1),
    ] {
        let folder = Folder::with_listing(listing);
        let stopped = folder.zxrun(&["a.bas", "--json", "--machine", machine]);
        let (outcome, needs) = (stopped.json(), stopped.json()["needs"].clone());
        assert_eq!((stopped.status, &outcome["end"]), (1, &"unsupported".into()), "{listing}");
        assert_eq!((&needs["what"], &needs["address"]), (&"rom-bytes".into(), &address.into()), "{listing}");
        assert!(stopped.stderr.contains("--stand-in-bytes") && !folder.path("rom.tap").exists(), "{stopped:?}");

        let outcome = folder.zxrun(&["a.bas", "--json", "--machine", machine, "--stand-in-bytes"]).json();
        assert_eq!((&outcome["report"]["code"], &outcome["stand_in_bytes"]["address"]), (&"0".into(), &address.into()));
    }
}

#[test]
fn machine_code_may_read_noise_and_that_is_recorded() {
    let outcome = call(&[0x3A, 0x01, 0x00, 0xC9]).json();
    assert_eq!(
        (&outcome["end"], &outcome["stand_in_bytes"]),
        (&"report".into(), &json!({"address": 1, "caller": 40000}))
    );
    assert_eq!(call(&[0xC9]).json()["stand_in_bytes"], Value::Null);
}

#[test]
fn a_live_run_asks_before_it_goes_on_with_stand_ins() {
    let config = Config { is_live: true, ..Config::default() };
    let mut session =
        Session::of_bytes("a.bas", b"10 LET a=PEEK 1: PRINT \"on\";PEEK 2>=0;INKEY$".into(), &config).unwrap();
    let now = Cell::new(Duration::ZERO);
    let play = |session: &mut Session| {
        for _ in 0..50 {
            now.set(now.get() + Duration::from_millis(20));
            session.tick(&|| now.get());
        }
        Vec::from_iter(session.take_messages().iter().map(ToString::to_string))
    };
    let told = play(&mut session);
    assert!(matches!(&told[..], [note] if note.contains("byte at $0001") && note.contains("press a key")), "{told:?}");
    assert_eq!((session.state().as_ref(), session.machine().steps()), (told.first(), 1));
    session.act(Action::Press(Key::Char('x')));
    assert_eq!(play(&mut session), [""; 0]);
    assert_eq!(session.machine().screen_text()[0], "on1");
}

#[test]
fn the_gallery_goes_on_with_stand_ins_and_says_so() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("in")).unwrap();
    folder.write("in/a.bas", "#machine spectrum\n10 PRINT PEEK 1");
    folder.zxrun(&["gallery", "in", "-o", "out"]);
    let entry = serde_json::from_slice::<Value>(&folder.read("out/gallery.json")).unwrap()["programs"][0].clone();
    assert!(entry["verdict"] == "finished" && entry["warnings"][0].as_str().unwrap().contains("stand-ins"), "{entry}");
}

#[test]
fn a_snapshot_says_when_a_rom_could_not_return_from_its_machine_code() {
    for (statement, is_lost) in [("LET a(USR 40000)=1", true), ("LET b=1+USR 40000", false)] {
        let folder = Folder::with_listing(format!("10 DIM a(9): POKE 40000,24: POKE 40001,254: {statement}"));
        let output = folder.zxrun(&["a.bas", "--headless", "--frames=20", "--snapshot=a.szx"]);
        assert_eq!(output.stderr.contains("a ROM gives report C"), is_lost, "{output:?}");
    }
}

#[test]
fn code_that_reads_the_rom_and_then_traps_its_own_report_c_may_need_a_rom() {
    // LD HL,40014; PUSH HL; LD (23613),SP; LD A,(address); RST 8, report C; NOP; EI; and a jump to itself.
    for (address, is_told) in [("72,26", true), ("0,92", false)] {
        let code = format!("33,78,156,229,237,115,61,92,58,{address},207,11,0,251,24,254");
        let listing =
            format!("10 FOR i=0 TO 16: READ v: POKE 40000+i,v: NEXT i: DATA {code}\n20 PRINT 1: PRINT USR 40000");
        let output = run(&listing, &["--machine=spectrum"]);
        assert_eq!(output.stderr.contains("may need a ROM"), is_told, "{output:?}");
    }
}

#[test]
fn the_table_of_operators_is_the_originals() {
    // The first and last operators with their numbers, and the priorities of ^ and +.
    for (machine, table) in [("spectrum", 10133), ("spectrum128", 10133), ("ts2068", 11091)] {
        let peeks = [0, 1, 24, 25, 30, 39].map(|offset| format!("PEEK {}", table + offset)).join(";\" \";");
        let outcome = run(&format!("10 PRINT {peeks}"), &["--machine", machine]).json();
        assert_eq!(outcome["screen"][0], "43 207 198 200 10 6", "{machine}");
    }
}

#[test]
fn a_stand_in_byte_that_is_poked_to_nowhere_stops_nothing() {
    for (machine, statement, end) in [
        ("zx81", "POKE 34304,PEEK 33792", "report"),
        ("zx81", "POKE 30000,PEEK 33792", "unsupported"),
        ("spectrum", "POKE 2+3,PEEK 1", "report"),
        ("spectrum", "POKE PEEK 1,5", "unsupported"),
        ("spectrum", "POKE 5,1/PEEK 1", "unsupported"),
    ] {
        assert_eq!(run(&format!("10 {statement}"), &["--machine", machine]).json()["end"], end, "{statement}");
    }
}

#[test]
fn the_debugger_is_handed_no_stand_in_byte_either() {
    let said = Folder::with_listing("10 CLS").shell("echo 'print PEEK 1' | \"$0\" a.bas --debug --headless 2>&1; true");
    assert!(said.contains("reads the ROM's own bytes"), "{said}");
}

#[test]
fn the_routines_that_a_rom_copies_to_ram_are_its_bytes_too() {
    for (machine, address) in [("spectrum128", 23296), ("ts2068", 25088)] {
        let output = run(&format!("10 PRINT PEEK {address}"), &["--machine", machine]).json();
        assert!(output["end"] == "unsupported" && output["needs"]["address"] == address, "{output}");
    }
    assert_eq!(run("10 PRINT PEEK 23296;PEEK 25088", &["--machine=spectrum"]).json()["screen"][0], "00");
    assert_eq!(run("10 POKE 23380,7: PRINT PEEK 23380", &["--machine=spectrum128"]).json()["screen"][0], "7");
}

#[test]
fn what_crashes_the_original_stops_the_run() {
    for (machine, statements, deed) in [
        ("spectrum128", "OUT 32765,48", "locks a ROM"),
        ("spectrum128", "POKE 23388,17", "pages out the machine stack"),
        ("spectrum128", "POKE 23296,7", "swaps the 128's ROMs"),
        ("spectrum128", "CLOSE #5", "not open"),
        ("spectrum", "POKE 23659,0: CLS", "no rows"),
        ("spectrum", &format!("PRINT CHR$ 8;\"A\"{}", ";1".repeat(40)), "prints over"),
        ("ts2068", "POKE 23659,0: INPUT a", "no rows"),
        ("ts2068", "OUT 244,2", "pages out the TS2068's ROM"),
        ("ts2068", "DEF FN f(x)=1+FN f(x): PRINT FN f(1)", "deeper than the machine stack"),
        ("ts2068", "ON ERR GO TO 20: PRINT VAL \"1+\"", "text of VAL"),
        ("spectrum", "POKE 23752,200: INPUT #3;a", "through the routine"),
        ("spectrum", "POKE 23752,200: PRINT INKEY$#3", "through the routine"),
    ] {
        let output = run(&format!("10 {statements}\n20 PRINT \"on\""), &["--machine", machine]);
        assert!(output.json()["end"] == "unsupported" && output.stderr.contains(deed), "{statements}: {output:?}");
    }
}

#[test]
fn a_disk_system_is_named() {
    for (machine, statements, system) in [
        ("ts2068", "RANDOMIZE USR 100: LOAD \"x\"CODE", "Larken"),
        ("spectrum", "PRINT USR 100: SAVE \"x\"", "Larken"),
        ("ts2068", "PRINT #4: LOAD \"x\"", "Larken"),
        ("ts2068", "LET /d=0", "Oliger"),
        ("spectrum", "SAVE /\"x\"", "Oliger"),
        ("ts2068", "CAT \"x.bas\",", "Aerco"),
        ("ts2068", "LOAD *\"x\"", "Zebra"),
        ("spectrum", "LOAD *\"m\";1;\"x\"", "Interface 1"),
        ("spectrum", "LOAD d1\"x\"", "+D"),
    ] {
        let needs = run(&format!("10 {statements}"), &["--machine", machine]).json()["needs"].clone();
        assert!(
            needs["what"] == "add-on" && needs["message"].as_str().unwrap().contains(system),
            "{statements}: {needs}"
        );
    }
    let checked = Folder::with_listing("10 LET /d=0: SAVE /\"x\"").zxrun(&["check", "a.bas"]);
    assert!(checked.status == 1 && (checked.stdout + &checked.stderr).contains("Oliger"));
    assert_eq!(run("10 PRINT #4: PRINT 1", &["--machine=ts2068"]).json()["needs"], Value::Null);
}
