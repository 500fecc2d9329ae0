//! Files that a release stored must open whole for ever. Each `tests/format-N` holds those of one: never rewrite them.

use std::fs;

use crate::support::{Folder, repository};

/// Each program's name, the extension that SAVE gave it, and what it prints of its saved variables.
const PROGRAMS: [(&str, &str, &str); 3] = [
    ("spectrum", "tap", "0.33333333 -65536 5 4 4.5E+10 =1+1 007 a,\"b 0 OK, 100:1"),
    ("ts2068", "tap", "7 0 OK, 100:3"),
    ("ZX81", "p", "0.33333333 -65536 1 166 0/100"),
];

fn stored(format: u8) -> Folder {
    let folder = Folder::new();
    for entry in fs::read_dir(repository().join(format!("tests/format-{format}"))).unwrap().map(Result::unwrap) {
        if entry.path().is_file() {
            fs::copy(entry.path(), folder.path(entry.file_name().to_str().unwrap())).unwrap();
        }
    }
    folder
}

#[test]
fn every_form_of_a_program_holds_its_lines_variables_and_start() {
    let folder = stored(1);
    for (name, saved, printed) in PROGRAMS {
        for file in ["bas", "tzx", saved].map(|extension| format!("{name}.{extension}")) {
            let listed = folder.zxrun(&["list", &file]);
            // That release wrote these blocks as escapes.
            let blocks = |text: String| text.replace(r"\::", "█").replace(r"\:'", "▛");
            let stored = blocks(folder.text(&format!("{name}.bas")));
            assert_eq!((listed.status, blocks(listed.stdout)), (0, stored), "{file}");
            let run = folder.zxrun(&[&file, "--headless"]);
            let words = run.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
            assert!(words.ends_with(printed) && run.stderr.is_empty(), "{file}: {run:?}");
        }
    }
}

#[test]
fn a_csv_gives_back_the_array_that_it_came_from() {
    /// After the header block and the length of the data block.
    const DATA: usize = 23;
    for (format, name, array) in
        [(1, "numbers", "n(2,2,3)"), (1, "strings", "t$(4,6)"), (2, "numbers", "n(2,2,2)"), (2, "strings", "t$(3,5)")]
    {
        let folder = stored(format);
        let output = folder.zxrun(&["convert", &format!("{name}.csv"), "back.tap", "--array", array]);
        assert_eq!(output.status, 0, "{output:?}");
        assert_eq!(folder.read("back.tap")[DATA..], folder.read(&format!("{name}.tap"))[DATA..], "{name}");
    }
}

#[test]
fn the_debugger_writes_blocks_in_variables_as_it_did() {
    let folder = Folder::with_listing(r#"10 DIM b$(1,2): LET b$(1)="\{133}\{138}": STOP"#);
    crate::tools::debugging::check(
        &folder,
        &["a.bas"],
        &[("step 2", r#"b$() = "\ :▌""#), ("vars b$", r#"b$(1) = "\ :▌""#)],
    );
}

/// The computer that a run ends on, and the words on its screen.
fn outcome(folder: &Folder, arguments: &[&str]) -> (String, String) {
    let json = folder.zxrun(&[arguments, &["--json"]].concat()).json();
    let rows = json["screen"].as_array().unwrap().iter().map(|row| row.as_str().unwrap());
    let words: Vec<&str> = rows.flat_map(str::split_whitespace).collect();
    (json["hardware"].as_str().unwrap().to_owned(), words.join(" "))
}

/// The tapes and listings were saved within a loop, and the snapshots within a GO SUB in that loop.
#[test]
fn every_file_of_every_computer_runs_on_to_the_same_end() {
    let folder = stored(2);
    let spectrum = |name: &str| format!("0.33333333 4920 5 -65536 a,b {name} 9 STOP statement, 110:");
    let zx81 = || "0.33333333 4920 A,B 9/120".to_owned();
    for (name, extensions, hardware, printed) in [
        ("spectrum16", "szx z80", "spectrum48", spectrum("16K")),
        ("spectrum", "bas tap tzx szx z80 sna", "spectrum48", spectrum("48K")),
        ("spectrum128", "bas tap tzx szx z80 sna", "spectrum128", spectrum("128K")),
        ("ts2068", "bas tap tzx szx z80", "ts2068", spectrum("Timex")),
        ("zx81", "bas p tzx z81", "zx81", zx81()),
        ("zx81-1k", "z81", "zx81", zx81()),
        ("ts1000", "z81", "ts1000", zx81()),
    ] {
        for file in extensions.split(' ').map(|extension| format!("{name}.{extension}")) {
            let (computer, words) = outcome(&folder, &[&file]);
            assert!(computer == hardware && words.contains(&printed), "{file}: {computer}: {words}");
        }
    }
    // The ZX81's RAMTOP and the Spectrum's P RAMT tell how much memory there is.
    for (file, variable, top) in [
        ("zx81-1k.z81", 16388, 0x4400u16),
        ("zx81.z81", 16388, 0x8000),
        ("spectrum16.szx", 23732, 0x7FFF),
        ("spectrum16.z80", 23732, 0x7FFF),
    ] {
        folder.zxrun(&[file, "--headless", "--dump-memory=memory"]);
        assert_eq!(folder.read("memory")[variable..][..2], top.to_le_bytes(), "{file}");
    }
}

#[test]
fn a_tape_lists_as_it_did() {
    let folder = stored(2);
    for (name, saved) in [("spectrum", "tap"), ("spectrum128", "tap"), ("ts2068", "tap"), ("zx81", "p")] {
        for file in ["bas", "tzx", saved].map(|extension| format!("{name}.{extension}")) {
            assert_eq!(folder.zxrun(&["list", &file]).stdout, folder.text(&format!("{name}.bas")), "{file}");
        }
    }
}

/// Each was saved by F10 while its program waited for a key.
#[test]
fn a_saved_state_goes_on() {
    let folder = stored(2);
    for (file, hardware) in [
        ("spectrum-game-state.szx", "spectrum48"),
        ("spectrum128-game-state.szx", "spectrum128"),
        ("ts2068-game-state.szx", "ts2068"),
        ("zx81-game-state.z81", "zx81"),
        ("ts1000-game-state.z81", "ts1000"),
    ] {
        let (computer, words) = outcome(&folder, &[file, "--keys=a", "--steps=1000"]);
        assert!(computer == hardware && words.starts_with("READY 42 0"), "{file}: {computer}: {words}");
    }
}

#[test]
fn a_recovery_file_runs() {
    let folder = stored(2);
    for name in ["spectrum", "spectrum128", "ts2068", "zx81"] {
        let (_, words) = outcome(&folder, &[&format!("{name}-recovered.bas")]);
        assert!(words.starts_with("42 0"), "{name}: {words}");
    }
}

/// The 128's file names a 48K, as that release wrote it.
#[cfg(target_os = "linux")]
#[test]
fn a_recovery_file_gives_its_lines_back_to_the_prompt() {
    use std::io::Write;

    for name in ["spectrum", "spectrum128", "ts2068", "zx81"] {
        let folder = Folder::new();
        folder.write("untitled-recovered.bas", stored(2).read(&format!("{name}-recovered.bas")));
        let process = folder.in_a_terminal(&format!("--terminal --mute --machine {name}"));
        let shown = || String::from_utf8_lossy(&folder.read("stdout")).into_owned();
        crate::support::wait_until("the lines are offered", || shown().contains("unsaved"));
        // The unfinished line, `30 print (`, comes back too. F6 then saves.
        process.0.stdin.as_ref().unwrap().write_all(b"recover\r1)\r\x1b[17~").unwrap();
        crate::support::wait_until("the program is saved", || folder.path("untitled.bas").exists());
        let saved = folder.text("untitled.bas").to_uppercase();
        assert!(saved.contains("10 LET A=6\n20 PRINT A*7\n30 PRINT (1)\n"), "{name}: {saved}");
    }
}
