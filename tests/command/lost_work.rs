//! No file that zxrun writes costs the user another, or part of itself.

use std::fs;

use crate::support::Folder;

const PROGRAM: &str = "10 BEEP .01,0: LPRINT \"hi\"\n";

#[test]
fn every_output_keeps_the_file_that_it_replaces_and_says_where() {
    let run = |option: &'static str, name: &'static str| (vec!["a.bas", "--headless", option, name], name);
    for (arguments, name) in [
        run("--dump-memory", "x.bin"),
        run("--screenshot", "x.png"),
        run("--gif", "x.gif"),
        run("--wav", "x.wav"),
        run("--printer", "x.txt"),
        (vec!["convert", "a.bas", "x.tap"], "x.tap"),
        (vec!["renumber", "a.bas", "-o", "x.bas"], "x.bas"),
    ] {
        let (folder, kept) = (Folder::with_listing(PROGRAM), format!("{name}.~first~"));
        folder.write(name, "mine");
        let output = folder.zxrun(&arguments);
        assert!(output.status == 0 && output.stderr.contains(&kept), "{arguments:?}: {output:?}");
        assert!(folder.text(&kept) == "mine" && folder.read(name) != b"mine", "{arguments:?}");
    }
}

#[test]
fn a_dump_over_the_program_keeps_it() {
    let folder = Folder::with_listing(PROGRAM);
    assert!(folder.zxrun(&["a.bas", "--dump-memory=a.bas"]).stderr.contains("a.bas.~first~"));
    assert_eq!(folder.text("a.bas.~first~"), PROGRAM);
}

#[test]
fn a_capture_never_takes_the_place_of_the_program() {
    let folder = Folder::with_listing(PROGRAM);
    for option in ["--printer", "--gif", "--wav"] {
        folder.zxrun(&["a.bas", "--headless", option, "./a.bas"]).assert_refused(&["a.bas", "the program"]);
    }
    assert_eq!(folder.text("a.bas"), PROGRAM);
}

#[cfg(target_os = "linux")]
#[test]
fn a_dump_can_go_to_a_stream() {
    let folder = Folder::with_listing("10 REM");
    let output = folder.command(&["a.bas", "--dump-memory=/dev/stderr"]).stderr(std::process::Stdio::piped()).output();
    assert_eq!(output.unwrap().stderr.len(), 65536);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_mode() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::with_listing("1 SAVE \"x\"");
    for (name, kept, arguments) in [
        ("x.bas", "x.bas.~first~", &["renumber", "a.bas", "-o", "x.bas"][..]),
        ("x.tap", "x.1.tap", &["a.bas", "--headless"]),
    ] {
        folder.write(name, "private");
        fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o600)).unwrap();
        assert_eq!(folder.zxrun(arguments).status, 0);
        for name in [name, kept] {
            assert_eq!(folder.path(name).metadata().unwrap().permissions().mode() & 0o777, 0o600, "{name}");
        }
    }
}

/// A limit on the size of files kills the process in mid-write, with no chance to clean up.
#[cfg(target_os = "linux")]
#[test]
fn a_write_that_is_cut_off_leaves_no_draft_and_spoils_no_file() {
    let folder = Folder::with_listing(PROGRAM);
    folder.write("a.wav", "mine");
    let mut shell = std::process::Command::new("sh");
    let script = r#"ulimit -c 0; ulimit -f 16; exec "$0" convert a.bas a.wav"#;
    assert!(!folder.isolate(&mut shell).args(["-c", script, crate::support::ZXRUN]).status().unwrap().success());
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
    assert_eq!(folder.text("a.wav"), "mine");
}

#[test]
fn running_out_of_paper_is_told() {
    for (count, is_told) in [(50_000, false), (50_001, true)] {
        let folder = Folder::with_listing(format!("#machine zx81\n10 FOR I=1 TO {count}\n20 LPRINT\n30 NEXT I"));
        let output = folder.zxrun(&["a.bas", "--headless", "--printer=p.txt"]);
        assert_eq!(output.stderr.contains("out of paper"), is_told, "{output:?}");
        assert_eq!(folder.text("p.txt").lines().count(), 50_000);
    }
}
