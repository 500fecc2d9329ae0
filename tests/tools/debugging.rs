//! The debugger's console, with piped commands.

use std::fs::{self, File};

use crate::support::{Folder, Output, Process, Run, repository, wait_until};

pub fn start(folder: &Folder, arguments: &[&str], commands: &str) -> Process {
    folder.write("commands", commands);
    let mut command = folder.command(&[arguments, &["--debug", "--headless"]].concat());
    Process::start(command.stdin(File::open(folder.path("commands")).unwrap()))
}

pub fn debug(folder: &Folder, arguments: &[&str], commands: &str) -> Output {
    folder.finish(start(folder, arguments, commands))
}

/// Each command must print its text, before the next command prints anything.
#[track_caller]
pub fn check(folder: &Folder, arguments: &[&str], script: &[(&str, &str)]) {
    let commands: String = script.iter().map(|(command, _)| format!("print \"NEXT COMMAND\"\n{command}\n")).collect();
    let output = debug(folder, arguments, &commands);
    let complaints = Vec::from_iter(output.stderr.lines().filter(|line| !line.starts_with("zxrun: running as")));
    assert_eq!((output.status, complaints), (0, Vec::new()));
    let replies: Vec<&str> = output.stdout.split("NEXT COMMAND").skip(1).collect();
    assert_eq!(replies.len(), script.len());
    for ((command, expected), reply) in script.iter().zip(replies) {
        assert!(reply.contains(expected), "`{command}` should show {expected:?}, and shows:{reply}");
    }
}

fn program(name: &str) -> String {
    repository().join("programs").join(name).display().to_string()
}

#[test]
fn keno_is_debugged_with_every_command() {
    let script = [
        ("step", "\n10:2 BORDER 1: => PAPER 1"),
        ("next 2", "\n20:1 => FOR i=1 TO 81"),
        ("until 300:2", "\n  m = 20\n300:2 "),
        ("break 350 if b=5", "Breakpoint 1 at 350:1"),
        ("break 350:2", "Breakpoint 2 at 350:2"),
        ("continue", "Waiting for an answer"),
        ("input y", ""),
        ("continue", "Waiting for a key"),
        ("screen", "HOW TO PLAY"),
        ("key x", ""),
        ("continue", "\n330:4 "),
        ("input 5", ""),
        ("continue", "Breakpoint 1\n  b = 5\n350:1 "),
        ("let m=100", "\n  m = 100\n"),
        ("continue", "Breakpoint 2\n  m = 95\n"),
        ("step", "\n900:1 "),
        ("stack", "\n#1 350:2 GO SUB 900\n"),
        ("finish", "\n360:1 "),
        ("print m*2", "\n190\n"),
        ("vars", "\ni = 82 (FOR to 81"),
        ("vars c", "\nc(81) = 27\n"),
        ("sysvars ppc", "\n23621 PPC = 360\n"),
        ("peek 23621,2", "\n23621: 104 1\n"),
        ("list 350,360", "\n 350 LET m=m-b: GO SUB 900\n 360 => FOR i=1 TO 10\n"),
        ("info", "\n1 break 350:1 if b=5 (hits: 1)\n2 break 350:2 (hits: 1)\n"),
        ("delete 1 2", "Deleted 2"),
        ("back 2", "\n910:1 "),
        ("watch b", "now 5"),
        ("reverse-continue", "b goes from 0 to 5"),
        ("next", "Watch 3: b goes from 0 to 5"),
        ("who 0,8", "changed by 305:2"),
        ("who l()", "changed by 20:2"),
        ("help", "reverse-continue"),
    ];
    check(&Folder::new(), &[&program("keno.bas"), "--seed=7"], &script);
}

#[test]
fn spinner_is_debugged_with_every_command_as_a_listing_and_as_a_tape() {
    let script = [
        ("s 2", "\n20:1 => LET A$(A)="),
        ("n", "\n30:1 "),
        ("u 62", "A = 5 (FOR to 4"),
        ("c", "Waiting for a key"),
        ("screen", "SPINNER"),
        ("key 1", ""),
        ("b 1000 if t=2", "Breakpoint 1 at 1000:1"),
        ("watch a$(2)", "now \"%X\""),
        ("c", "Breakpoint 1"),
        ("c", "Watch 2: a$(2) goes from \"%X\""),
        ("bt", "\n#1 75:1 IF INKEY$"),
        ("p b$", "\n%X\n"),
        ("rc", "\n1001:1 "),
        ("rc", "Breakpoint 1"),
        ("i", "1 break 1000:1 if t=2 (hits: 2)"),
        ("d", "Deleted 1\nDeleted 2"),
        ("fin", "\n80:1 "),
        ("back", "\n1009:1 => RETURN"),
        ("who a$(13)", "changed by 1002:1"),
        ("vars a$", "\nA$(16) = "),
        ("sysvars ppc", "16391 PPC = 1002"),
        ("x 16391 2", "16391: 234 3"),
        ("l", "\n1002 => LET A$(13)=A$(4)\n"),
        ("let a$(4)=\"Q\"", "A$(4) = \"Q\""),
        ("c", "A$(13) = \"Q\""),
        ("who 12,11", "changed by 540:1"),
        ("input 1", ""),
    ];
    let (folder, spinner) = (Folder::new(), program("spinner.bas"));
    folder.converted(&spinner, "spinner.p");
    for file in [spinner.as_str(), "spinner.p"] {
        check(&folder, &[file], &script);
    }
}

#[test]
fn the_guides_are_true_transcripts() {
    for (page, name) in [("debugging.md", "bars.bas"), ("debugging-code.md", "sum.bas")] {
        let guide = fs::read_to_string(repository().join("docs/writing").join(page)).unwrap();
        let blocks = |kind| guide.split("```").filter_map(|block| block.strip_prefix(kind)).collect::<String>();
        let transcript = blocks("console\n");
        let commands: String = transcript.split_inclusive('\n').filter_map(|line| line.strip_prefix("(zx) ")).collect();
        let replies: String = transcript.split_inclusive('\n').filter(|line| !line.starts_with("(zx) ")).collect();
        let folder = Folder::with_listing(blocks("basic\n"));
        assert_eq!(debug(&folder, &["a.bas"], &commands).stdout.replace("a.bas", name), replies);
    }
}

#[test]
fn looking_and_mistakes_change_nothing() {
    let folder = Folder::new();
    let mistakes = [
        ("stpe", "did you mean `step`?"),
        ("s -1", "usage: step [N]"),
        ("continue 5", "usage: continue"),
        ("finish", "not in a GO SUB"),
        ("print 1+", "expected a value"),
        ("print zz", "Variable not found"),
        ("let l(99)=1", "Subscript wrong"),
        ("break 7", "the next is 10"),
        ("break 10:9", "its last is 10:4"),
        ("break 10 if \"a\"", "must be a number"),
        ("delete 1", "no breakpoint or watch 1"),
        ("peek 65535,2", "from 1 to 1"),
        ("who 24,0", "from 0 to 23"),
        ("list 9,1", "no lines"),
        ("key é", "no key for"),
        ("\x1b[2J", "not a command"),
    ];
    let commands = format!("s 50\np RND\n{}\ns 100\nback 30\n", mistakes.map(|(command, _)| command).join("\n"));
    let output = debug(&folder, &[&program("keno.bas"), "--dump-memory=memory"], &commands);
    assert_eq!(output.stderr.lines().count(), mistakes.len(), "{}", output.stderr);
    for ((_, hint), line) in mistakes.iter().zip(output.stderr.lines()) {
        assert!(line.contains(hint) && !line.contains('\x1b'), "{line}");
    }
    assert!(folder.read("memory") == Run::file("programs/keno.bas").steps(120).outcome().memory);
}

#[test]
fn enter_repeats_a_move_and_nothing_else() {
    let folder = Folder::with_listing("10 LET a=1: LET a=2: LET a=3: STOP");
    let output = debug(&folder, &["a.bas"], "s\n\nlet a=a*10\n\np a\nquit\np 99\n");
    assert!(output.stdout.ends_with("=> LET a=3: STOP\n  a = 20\n20\n"), "{output:?}");
}

#[test]
fn a_replay_saves_no_file_and_a_new_future_gets_the_answers_again() {
    let folder = Folder::with_listing("10 LET k=1: INPUT a: SAVE \"x\": INPUT b: LET c=k*(a+b)");
    let output = debug(&folder, &["a.bas", "--input=2", "--input=3"], "c\nrc\nc\np c\n");
    assert!(output.shows("5") && output.stderr.matches("saved").count() == 1, "{output:?}");
    let output = debug(&folder, &["a.bas", "--input=2", "--input=3"], "c\nwho k\ns\nlet k=10\nc\np c\n");
    assert!(output.shows("50"), "{output:?}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_breaks_in_and_sigterm_ends() {
    for (signal, status, is_asked) in [("INT", 0, true), ("TERM", 130, false)] {
        let folder = Folder::with_listing("10 LET a=42: SAVE \"x\"\n20 GO TO 20");
        let zxrun = start(&folder, &["a.bas"], "continue\nprint a\n");
        wait_until("the program runs", || folder.text("stderr").contains("saved"));
        zxrun.signal(signal);
        let output = folder.finish(zxrun);
        assert_eq!((output.status, output.shows("42")), (status, is_asked), "{output:?}");
    }
}

#[test]
fn trace_and_profile_leave_the_outcome_alone() {
    let folder = Folder::with_listing("10 INPUT n: FOR i=1 TO n\n20 PAUSE 50: NEXT i: STOP\n30 PRINT 1");
    let plain = folder.zxrun(&["a.bas", "--json", "--input=2"]);
    let output = folder.zxrun(&["a.bas", "--json", "--input=2", "--trace", "--profile"]);
    assert_eq!(output.json(), plain.json());
    let (trace, profile) = output.stderr.split_once("line ").unwrap();
    let pass = "20:1 PAUSE 50  (a.bas:2)\n20:2 NEXT i  (a.bas:2)\n";
    assert_eq!(
        trace,
        format!("10:1 INPUT n  (a.bas:1)\n10:2 FOR i=1 TO n  (a.bas:1)\n{pass}{pass}20:3 STOP  (a.bas:2)\n")
    );
    let rows = Vec::from_iter(profile.lines().map(|row| Vec::from_iter(row.split_whitespace())));
    let counts = Vec::from_iter(rows[1..8].iter().map(|row| row[..2].join(" ")));
    assert_eq!(counts, ["10 1", "10:1 1", "10:2 1", "20 2", "20:1 2", "20:2 2", "20:3 1"]);
    let row = &rows[4];
    assert_eq!((row[0], row[1], row[2].parse::<f64>().unwrap().round()), ("20", "2", 2.0));
    assert!(profile.ends_with("Never reached: 30\n"), "{profile}");
}

#[test]
fn code_that_has_overwritten_basic_has_no_lines_or_variables() {
    // DI; LD HL,5C00; LD DE,5C01; LD BC,200; LD (HL),62; LDIR; JR to itself.
    let code = "243,33,0,92,17,1,92,1,0,2,54,98,237,176,24,254";
    let listing = format!("10 FOR a=32768 TO 32783: READ b: POKE a,b: NEXT a: PRINT USR 32768\n20 DATA {code}\n");
    let output = debug(&Folder::with_listing(listing), &["a.bas"], "break *$800E\ncontinue\nstack\nvars\n");
    assert!(output.stdout.ends_with("#0 $800E, in machine code\nNo variables\n"), "{output:?}");
}
