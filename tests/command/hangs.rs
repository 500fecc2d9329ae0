//! Whatever a program does, a limit ends it, Ctrl-C is heard, and its history stays in proportion.

use crate::support::Folder;
use crate::tools::debugging::debug;

#[test]
fn the_debugger_steps_back_across_a_let() {
    let folder = Folder::with_listing(include_str!("../faults/back-hang.bas"));
    let output = debug(&folder, &["a.bas"], &format!("{}print q\n", include_str!("../faults/back-hang.txt")));
    assert!(output.stdout.ends_with("40:1 => PRINT 2\n1\n"), "{output:?}");
}

#[test]
fn frames_end_a_loop_of_any_statement() {
    let zx81 = ["CONT", "RUN", "GOTO 0", "CLEAR", "FAST", "SLOW", "SAVE \"A\"", "RAND", "REM"];
    let spectrum = ["CONTINUE", "RUN", "GO TO 0", "CLEAR", "RESTORE", "REM"];
    for (machine, statements) in [("zx81", &zx81[..]), ("spectrum", &spectrum), ("ts2068", &spectrum)] {
        for statement in statements {
            let folder = Folder::with_listing(format!("#machine {machine}\n10 {statement}\n20 GOTO 10"));
            let run = |limit| folder.zxrun(&["a.bas", "--json", limit]).json();
            let [first, second] = ["--steps=0", "--steps=1"].map(|limit| run(limit)["seconds"].as_f64().unwrap());
            assert!(second > first, "{machine}: {statement} takes no time");
            assert_eq!(run("--frames=5")["end"], "frames", "{machine}: {statement}");
        }
    }
}

/// Each of these takes little emulated time for what it asks of the host, or never leaves one statement.
#[cfg(unix)]
#[test]
fn ctrl_c_is_answered_with_the_outcome() {
    use crate::support::{Process, wait_until};

    let long_print = format!("10 DIM a$(20000): SAVE \"x\"\n20 PRINT {}", "a$;".repeat(6000));
    // LD B,0; DJNZ $; RET
    let channel =
        format!("{long_print}\n1 REM \\{{6}}\\{{0}}\\{{16}}\\{{254}}\\{{201}}\n15 POKE 23739,208: POKE 23740,92");
    let growing = "#machine zx81\n5 FAST\n6 DIM A$(12000)\n7 LET I=0\n10 SAVE STR$ I\n15 LET I=I+1\n20 GOTO 10";
    for listing in [include_str!("../faults/save-loop.bas"), growing, &long_print, &channel] {
        for debugging in [&[][..], &["--profile"]] {
            let folder = Folder::with_listing(listing);
            let arguments = [&["a.bas", "--json", "--screenshot=s.png"], debugging].concat();
            let zxrun = Process::start(&mut folder.command(&arguments));
            wait_until("the program runs", || folder.text("stderr").contains("saved"));
            zxrun.signal("INT");
            let output = folder.finish(zxrun);
            assert_eq!((output.status, &output.json()["end"]), (130, &"interrupted".into()), "{listing:.60}");
            assert!(folder.path("s.png").exists());
        }
    }
}

#[test]
fn a_run_ends_when_the_reader_of_its_trace_has_gone() {
    let folder = Folder::with_listing("10 GO TO 10");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = folder.command(&["a.bas", "--headless", "--trace"]);
    assert_eq!(folder.finish(crate::support::Process::start(command.stderr(writer))).status, 0);
}

#[cfg(target_os = "linux")]
#[test]
fn history_shares_the_tape_and_the_keys() {
    let folder = Folder::with_listing("10 GO TO 10");
    folder.write("a.tap", [folder.converted("a.bas", "b.tap"), [1, 0, 0].repeat(65_000)].concat());
    folder.write("commands", "step 10000000\nback\ninfo\n");
    let script = r#"ulimit -v 200000; MALLOC_ARENA_MAX=1 exec "$0" a.tap --debug --keys "$1" <commands"#;
    let mut shell = std::process::Command::new("sh");
    folder.isolate(&mut shell).args(["-c", script, crate::support::ZXRUN, &"k".repeat(100_000)]);
    let output = shell.output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("At step 9999999"), "{output:?}");
}
