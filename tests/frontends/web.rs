//! The pages in Chromium, by the scripts in web/tests, and the commands that make them.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};
use zx_model::Hardware;
use zx_session::{Config, Session, parse_keys};

use crate::support::node;
use crate::support::{Folder, Process, repository};

#[test]
fn exported_pages_play() {
    node::test(&Folder::new(), node::WEB, "tests/player.test.js");
}

fn in_a_page(topic: &str) {
    node::test(&Folder::new(), node::WEB, &format!("tests/playing/{topic}.test.js"));
}

#[test]
fn a_page_remembers() {
    in_a_page("remembering");
}

#[test]
fn a_page_is_played_by_touch_and_by_gamepad() {
    in_a_page("touch");
}

#[test]
fn a_page_serves_screen_readers_and_any_keyboard() {
    in_a_page("access");
}

fn in_the_playground(topic: &str) {
    node::test(&Folder::new(), node::WEB, &format!("tests/playground/{topic}.test.js"));
}

#[test]
fn listings_are_written_in_the_playground() {
    in_the_playground("writing");
}

#[test]
fn the_playground_holds_whole_programs() {
    in_the_playground("projects");
}

#[test]
fn the_playground_keeps_work() {
    in_the_playground("keeping");
}

#[test]
fn the_playground_debugs() {
    in_the_playground("debugging");
}

#[test]
fn pictures_are_drawn_in_the_playground() {
    in_the_playground("pictures");
}

#[test]
fn the_course_notices_its_solutions() {
    in_the_playground("course");
}

#[test]
fn axe_finds_nothing_serious_in_the_playground() {
    in_the_playground("access");
}

#[test]
fn the_playground_works_in_firefox_and_webkit() {
    node::test(&Folder::new(), node::OTHER_BROWSERS, "tests/browsers.test.js");
}

#[test]
fn the_pages_keep_each_programs_files_and_find_what_was_stored() {
    node::test(&Folder::new(), node::WEB, "tests/stored.test.js");
}

/// `conformance.rs` holds the native runs against the original.
#[test]
fn every_case_leaves_the_same_bytes_in_wasm() {
    let folder = Folder::new();
    folder.write("cases.json", Value::from_iter(zx_cases::all().iter().map(with_native_outcome)).to_string());
    node::test(&folder, node::WEB, "tests/conformance.test.js");
}

fn with_native_outcome(case: &zx_cases::Case) -> Value {
    let mut config = Config::default();
    (config.machine, config.steps, config.seed) = (case.machine.parse().ok(), Some(case.steps), case.seed);
    (config.keys, config.answers) = (parse_keys(&case.keys).unwrap(), case.answers.clone());
    let outcome = match Session::of_bytes("a.bas", case.listing.clone().into(), &config) {
        Ok(mut session) => {
            let ending = session.run().name();
            format!("{ending} {}", STANDARD.encode(hmac_sha256::Hash::hash(session.machine().memory())))
        }
        Err(refusal) => format!("{refusal:#}"),
    };
    let script = json!({"steps": case.steps, "seed": case.seed, "keys": case.keys, "answers": case.answers});
    json!({"label": case.label, "listing": case.listing, "machine": case.machine, "script": script, "outcome": outcome})
}

#[test]
fn a_state_saved_in_wasm_goes_on_to_the_same_bytes() {
    let folder = Folder::new();
    let program = |name: String, bytes: &[u8], hardware: Hardware| {
        let bytes = STANDARD.encode(bytes);
        json!({"name": name, "bytes": bytes, "machine": hardware.name()})
    };
    let mut programs = Vec::new();
    for hardware in Hardware::ALL {
        for seed in 0..8 {
            let listing = zx_cases::generate(seed, hardware);
            programs.push(program(format!("{}-{seed}.bas", hardware.name()), listing.as_bytes(), hardware));
        }
    }
    // This one loads from a tape, and then runs machine code.
    let tape = folder.converted(repository().join("programs/rocks").to_str().unwrap(), "rocks.tap");
    programs.push(program("rocks.tap".to_owned(), &tape, Hardware::Spectrum48));
    folder.write("programs.json", Value::from(programs).to_string());
    node::test(&folder, node::WEB, "tests/resuming.test.js");
}

#[test]
fn a_page_is_refused_for_a_damaged_file_or_a_rom() {
    let folder = Folder::with_listing("10 PRINT 1\n");
    folder.write("cut.z80", [0; 9]);
    folder.zxrun(&["convert", "cut.z80", "a.html"]).assert_refused(&["cut.z80", "offset"]);
    folder.zxrun(&["convert", "a.bas", "a.html", "--rom", "48.rom"]).assert_refused(&["carries no ROM"]);
    assert!(!folder.path("a.html").exists());
}

#[test]
fn a_recording_goes_into_its_page_as_a_tape() {
    let folder = Folder::with_listing("10 PRINT 1\n");
    let (recording, alone) = (folder.converted("a.bas", "a.wav"), folder.converted("a.bas", "a.html"));
    assert!(recording.len() > 100_000 && alone.len() < 1_500_000);
    assert!(folder.converted("a.wav", "b.html").len() < alone.len() + 1000);
}

#[test]
fn the_server_is_on_the_loopback_and_has_only_its_own_files() {
    let folder = Folder::with_listing("10 REM private\n");
    let mut server = Process::start(folder.command(&["web", "--port=0", "--no-open"]).stdout(Stdio::piped()));
    let address = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let port = address.strip_prefix("http://127.0.0.1:").unwrap().trim_end_matches('/');
    let ask = |request: &str| {
        let (mut stream, mut answer) = (TcpStream::connect(format!("127.0.0.1:{port}")).unwrap(), String::new());
        write!(stream, "{request} HTTP/1.0\r\n\r\n").unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    };
    assert!(ask("GET /?a=1").contains("<title>zxrun</title>"));
    for (request, status) in [("GET /a.bas", "404"), ("GET /../a.bas", "404"), ("POST /", "405")] {
        assert_eq!(ask(request).split(' ').nth(1), Some(status), "{request}");
    }
    folder.zxrun(&["web", "--no-open", "--port", port]).assert_refused(&[port, "--port chooses another"]);
}
