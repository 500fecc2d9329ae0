//! The command line and the scripted host.

use std::fs::{self, File};
use std::process::Stdio;

use serde_json::json;

use crate::support::{Folder, Process, Report, Run, repository, wait_until};

#[test]
fn the_final_screen_is_printed() {
    let output = Folder::with_listing("10 PRINT \"hello\"").zxrun(&["a.bas", "--headless"]);
    assert_eq!(output.stdout, format!("hello{}0 OK, 10:1\n", "\n".repeat(23)));
    assert_eq!((output.status, output.stderr.as_str()), (0, ""));
}

#[test]
fn json_has_every_field() {
    let folder = Folder::with_listing("10 BORDER 2: LPRINT \"paper\": PAUSE 50: STOP");
    let json = folder.zxrun(&["a.bas", "--json"]).json();
    assert_eq!([&json["machine"], &json["end"]], ["spectrum", "report"]);
    assert_eq!(json["report"], json!({"code": "9", "line": 10, "statement": 4}));
    assert_eq!([&json["steps"], &json["border"]], [4, 2]);
    assert_eq!(json["printer"], json!(["paper"]));
    assert_eq!(json["screen"][23], "9 STOP statement, 10:4");
    assert!(json["seconds"].as_f64().unwrap() > 0.98);
}

#[test]
fn each_end_has_its_name_and_status() {
    let cases = [
        ("10 STOP", "--headless", "report", 0),
        ("10 PRINT x", "--headless", "report", 1),
        ("10 INPUT a", "--headless", "input", 0),
        ("10 PAUSE 0", "--headless", "pause", 0),
        ("10 GO TO 10", "--steps=5", "steps", 0),
        ("10 GO TO 10", "--frames=5", "frames", 0),
        ("10 LOAD \"\"", "--headless", "tape", 1),
        ("10 NEW", "--headless", "reset", 0),
        ("10 PRINT USR 1234", "--headless", "unsupported", 1),
    ];
    for (listing, option, end, status) in cases {
        let output = Folder::with_listing(listing).zxrun(&["a.bas", "--json", option]);
        assert_eq!((output.json()["end"].as_str(), output.status), (Some(end), status), "{listing}");
    }
}

#[test]
fn limits_are_exact_over_long_runs() {
    let json = Folder::with_listing("10 GO TO 10").zxrun(&["a.bas", "--json", "--frames=5000"]).json();
    assert!((99.84..99.86).contains(&json["seconds"].as_f64().unwrap()), "{json}");
    let outcome = Run::file("programs/keno.bas").steps(100).outcome();
    assert_eq!((outcome.end.as_str(), outcome.steps, outcome.report), ("steps", 100, None::<Report>));
    assert_eq!(outcome.memory.len(), 65536);
}

#[test]
fn the_machine_option_overrides_the_listing() {
    let folder = Folder::with_listing("#machine ts2068\n10 PRINT 1");
    assert_eq!(folder.zxrun(&["a.bas", "--json"]).json()["machine"], "ts2068");
    assert_eq!(folder.zxrun(&["a.bas", "--json", "--machine", "zx81"]).json()["machine"], "zx81");
}

#[test]
fn answers_come_from_standard_input_only_without_the_option() {
    let folder = Folder::with_listing("10 INPUT a;b$: PRINT a;b$");
    folder.write("answers", "6*7\r\nno newline");
    let first_row = |arguments: &[&str]| {
        let process = Process::start(folder.command(arguments).stdin(File::open(folder.path("answers")).unwrap()));
        folder.finish(process).json()["screen"][0].clone()
    };
    assert_eq!(first_row(&["a.bas", "--json"]), "42no newline");
    assert_eq!(first_row(&["a.bas", "--json", "--input", "-1", "--input", "x"]), "-1x");
    assert_eq!(first_row(&["a.bas", "--json", "--input", "1"]), "");
}

#[test]
fn any_key_can_be_scripted() {
    let folder = Folder::with_listing("10 PAUSE 0: PRINT CODE INKEY$;\" \";: GO TO 10");
    let json = folder.zxrun(&["a.bas", "--json", r#"--keys=aA"£\n\{left}"#]).json();
    assert_eq!(json["screen"][0], "97 65 34 96 13 8");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_and_no_terminal_the_run_is_scripted() {
    let output = Folder::with_listing("10 PRINT 6*7").zxrun(&["a.bas"]);
    assert_eq!((output.status, output.stdout.lines().next()), (0, Some("42")));
    assert!(output.stderr.lines().count() == 1 && output.stderr.contains("--headless"), "{output:?}");
}

#[test]
fn a_refused_line_warns_and_fails_only_when_reached() {
    let folder = Folder::with_listing("10 INPUT a: IF a THEN STOP\n20 PRINT 1+");
    let output = folder.zxrun(&["a.bas", "--input=1"]);
    assert!(output.status == 0 && output.stderr.contains("warning") && output.stderr.contains("a.bas:2"), "{output:?}");
    assert_eq!(folder.zxrun(&["a.bas", "--input=0", "--json"]).json()["report"]["code"], "C");
}

#[test]
fn check_reads_every_file_and_exits_with_the_worst() {
    let folder = Folder::with_listing("10 PRINT 1");
    folder.write("bad.bas", "10 PRINT 1\n20 PRINT 1+");
    let good = folder.zxrun(&["check", "a.bas"]);
    assert_eq!((good.status, good.stdout.as_str()), (0, ""));
    assert_eq!(folder.zxrun(&["check", "bad.bas", "a.bas"]).status, 1);
    let all = folder.zxrun(&["check", "missing.bas", "bad.bas"]);
    assert!(all.status == 2 && all.stderr.contains("missing.bas"), "{all:?}");
    assert!(all.stdout.contains("bad.bas:2") && all.stdout.contains('^'), "{all:?}");
}

#[test]
fn a_closed_standard_output_is_no_error() {
    let folder = Folder::with_listing("10 PRINT 1");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = folder.finish(Process::start(folder.command(&["a.bas", "--headless"]).stdout(writer)));
    assert_eq!((output.status, output.stderr.as_str()), (0, ""));
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_screen_while_computing_or_reading() {
    for rest in ["GO TO 20", "INPUT a"] {
        // The message from SAVE shows that the run is under way.
        let folder = Folder::with_listing(format!("10 PRINT \"so far\": SAVE \"x\"\n20 {rest}"));
        let mut process = Process::start(folder.command(&["a.bas", "--json"]).stdin(Stdio::piped()));
        // Waiting would close the pipe, and the end of input would race the signal.
        let _open = process.0.stdin.take();
        wait_until("the program runs", || folder.text("stderr").contains("saved"));
        process.signal("INT");
        let output = folder.finish(process);
        assert_eq!([&output.json()["end"], &output.json()["screen"][0]], ["interrupted", "so far"]);
        assert_eq!(output.status, 130);
    }
}

#[test]
fn each_listed_demo_runs_as_its_file_does() {
    let folder = Folder::new();
    let list = folder.zxrun(&["demo"]);
    assert!(list.status == 0 && list.stdout.contains("keno"), "{list:?}");
    for name in list.stdout.lines().map(|line| line.split(' ').next().unwrap()) {
        // A file of the same name must not take the demo's place.
        folder.write(&format!("{name}.bas"), "10 STOP");
        let project = repository().join("programs").join(name);
        let file = if project.is_dir() { project } else { project.with_extension("bas") };
        let options = ["--json", "--seed=1", "--steps=500"];
        let demo = folder.zxrun(&[&["demo", &name.to_uppercase()], &options[..]].concat());
        assert_eq!((demo.status, demo.stderr.as_str()), (0, ""));
        assert_eq!(demo.json(), folder.zxrun(&[&[file.to_str().unwrap()], &options[..]].concat()).json());
    }
}

#[test]
fn a_demo_must_exist_and_cannot_be_watched() {
    let folder = Folder::new();
    let unknown = folder.zxrun(&["demo", "chess"]);
    assert!(unknown.status == 2 && unknown.stderr.contains("chess") && unknown.stderr.contains("keno"), "{unknown:?}");
    folder.zxrun(&["demo", "keno", "--watch"]).assert_refused(&["--watch"]);
}

#[test]
fn zxrun_describes_itself() {
    let folder = Folder::new();
    let cases: [(&[&str], &[&str]); 8] = [
        (&["--version"], &[concat!("zxrun ", env!("CARGO_PKG_VERSION"))]),
        (&["--help"], &["Examples:", "zxrun demo keno", "--save-dir"]),
        (&["man"], &[".TH zxrun 1", r"\-\-save\-dir", r"\-\-first", "zxrun demo keno", "NO_COLOR"]),
        (&["completions", "bash"], &["complete -F", "save-dir", "keno"]),
        (&["completions", "zsh"], &["#compdef zxrun", "save-dir", "keno"]),
        (&["completions", "fish"], &["complete -c zxrun", "save-dir"]),
        (&["completions", "elvish"], &["arg-completer", "save-dir"]),
        (&["completions", "powershell"], &["Register-ArgumentCompleter", "save-dir"]),
    ];
    for (arguments, words) in cases {
        let output = folder.zxrun(arguments);
        assert!(output.status == 0 && words.iter().all(|word| output.stdout.contains(word)), "{output:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_color_takes_the_colour_out_of_help_errors_and_diagnostics() {
    if !crate::support::installed(&["script"]) {
        return;
    }
    let folder = Folder::with_listing("10 PRINT 1+");
    for arguments in ["--help", "--nonsense", "check a.bas", "a.bas --headless"] {
        for (no_color, is_coloured) in [("", true), ("1", false)] {
            // `script` gives zxrun a terminal.
            let mut command = std::process::Command::new("script");
            folder.isolate(&mut command).args(["-qc", &format!("\"$ZXRUN\" {arguments}"), "/dev/null"]);
            command.envs([("ZXRUN", crate::support::ZXRUN), ("TERM", "xterm"), ("NO_COLOR", no_color)]);
            let shown = command.env_remove("CLICOLOR").output().unwrap().stdout;
            assert!(!shown.is_empty() && shown.contains(&0x1b) == is_coloured, "NO_COLOR={no_color} {arguments}");
        }
    }
}

/// They are copies because a checkout on Windows may turn symbolic links into text.
#[test]
fn every_package_has_the_licence() {
    let licence = fs::read(repository().join("LICENSE")).unwrap();
    let crates = fs::read_dir(repository().join("crates")).unwrap().map(|entry| entry.unwrap().path());
    for package in crates.chain(["programs", "roms-free"].map(|name| repository().join(name))) {
        assert!(fs::read(package.join("LICENSE")).is_ok_and(|copy| copy == licence), "copy LICENSE to {package:?}");
    }
}
