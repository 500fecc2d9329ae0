//! No file, option or program makes zxrun crash or hang.

use std::fs::File;

use crate::support::{Folder, Process};

#[test]
fn an_unreadable_file_gets_one_line() {
    let folder = Folder::new();
    folder.write("a.bas", "");
    folder.write("b.bas", b"\x7fELF\x02\x01\x01\0\0\0\0\xff\xfe");
    folder.write("c.bas", "10 REM\n".repeat(700_000));
    let mut cases = vec![("a.bas", "empty"), ("b.bas", "binary"), ("c.bas", "4 MiB"), ("missing.bas", "os error")];
    if cfg!(unix) {
        cases.extend([("/dev/zero", "4 MiB"), (".", "no main.bas")]);
    }
    for (name, cause) in cases {
        folder.zxrun(&[name]).assert_refused(&[name, cause]);
        folder.zxrun(&["check", name]).assert_refused(&[name, cause]);
    }
}

#[test]
fn a_program_larger_than_memory_is_refused_at_its_line() {
    let listing: String = (1..100).map(|number| format!("{number} REM {}\n", "x".repeat(1000))).collect();
    Folder::with_listing(listing).zxrun(&["a.bas", "--headless"]).assert_refused(&["a.bas:4"]);
}

#[test]
fn a_bad_option_is_named() {
    let folder = Folder::with_listing("10 INPUT a$");
    for option in ["--machine=c64", "--speed=0", "--seed=65536", "--steps=-1", r"--keys=\q", "--keys=€", "--input=€"]
    {
        let output = folder.zxrun(&["a.bas", option]);
        assert!(output.status == 2 && output.stderr.contains(option.split('=').next().unwrap()), "{output:?}");
    }
    folder.write("short.font", [0; 767]);
    folder.zxrun(&["a.bas", "--font=short.font"]).assert_refused(&["short.font", "768"]);
}

#[cfg(unix)]
#[test]
fn an_endless_answer_is_refused() {
    let folder = Folder::with_listing("10 INPUT a$");
    let process = Process::start(folder.command(&["a.bas", "--headless"]).stdin(File::open("/dev/zero").unwrap()));
    folder.finish(process).assert_refused(&["line 1 of standard input", "65536"]);
}

#[test]
fn endless_recursion_runs_out_of_the_machines_memory() {
    // 176 is the token VAL, and 197 on the ZX81.
    let cases = [
        ("10 GO SUB 10", "spectrum ts2068"),
        ("10 DEF FN f(x)=1+FN f(x): PRINT FN f(1)", "spectrum"),
        ("10 LET a$=CHR$ 176+\"a$\": PRINT VAL a$", "spectrum"),
        ("10 GOSUB 10", "zx81"),
        ("10 LET A$=CHR$ 197+\"A$\"\n20 PRINT VAL A$", "zx81"),
    ];
    for (listing, machines) in cases {
        let folder = Folder::with_listing(listing);
        for machine in machines.split(' ') {
            let output = folder.zxrun(&["a.bas", "--json", "--machine", machine]);
            assert_eq!((&output.json()["report"]["code"], output.status), (&"4".into(), 1), "{machine}: {listing}");
        }
    }
}

#[test]
fn ten_thousand_nested_brackets_are_an_error() {
    let written = format!("10 PRINT {}1{}", "(".repeat(10_000), ")".repeat(10_000));
    let built = "10 DIM a$(10000): FOR i=1 TO 10000: LET a$(i)=\"(\": NEXT i: PRINT VAL a$".to_owned();
    for listing in [written, built] {
        let output = Folder::with_listing(listing).zxrun(&["a.bas", "--headless"]);
        assert!(matches!(output.status, 1 | 2), "exit {}: {:.300}", output.status, output.stderr);
    }
}

#[test]
fn no_poke_crashes_the_host() {
    // Machine, first address and count: the system variables and what follows them.
    for (machine, start, count) in [("zx81", 16384, 200), ("spectrum", 23552, 300), ("ts2068", 23552, 300)] {
        let poke = format!("POKE {start}+INT (RND*{count}),INT (RND*256)");
        let folder = Folder::with_listing(format!(
            "10 {poke}\n20 LET A$=STR$ RND\n30 PRINT AT 3,3;A$;VAL A$\n40 PLOT 9,9\n50 GOSUB 70\n60 GOTO 10\n70 RETURN"
        ));
        for seed in 1..=40 {
            let seed = format!("--seed={seed}");
            let output = folder.zxrun(&["a.bas", "--machine", machine, "--steps=3000", "--frames=5000", &seed]);
            assert!(output.status <= 1, "{machine} {seed}: {}", output.stderr);
        }
    }
}
