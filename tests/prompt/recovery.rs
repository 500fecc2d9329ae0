//! Typed lines outlive the process, the program and the file that they were typed into.

use super::seat::{Frontend, Seat};
use crate::support::Folder;

fn report(machine: &str, line: u16) -> String {
    if machine == "zx81" { format!("0/{line}") } else { format!("0 OK, {line}:") }
}

pub fn lines_are_on_disk_at_once_and_come_back(frontend: Frontend, machine: &str) {
    let Some(seat) = Seat::take(frontend, machine, Folder::new(), &[]) else { return };
    seat.enter("10 print 6*7");
    seat.enter("20 print 1+");
    seat.wait_until("both are kept", || seat.text_of("untitled-recovered.bas").contains("20 print 1+"));

    // What SIGKILL would leave.
    let folder = Folder::new();
    folder.write("untitled-recovered.bas", seat.text_of("untitled-recovered.bas"));
    let seat = Seat::take(frontend, machine, folder, &[]).unwrap();
    seat.wait_for_notice("untitled-recovered.bas has");
    seat.enter("recover");
    seat.enter("1");
    seat.wait_for_lines("untitled-recovered.bas", &["10 PRINT 6*7", "20 PRINT 1+1"]);
    seat.press(&["F6"]);
    seat.wait_for_lines("untitled.bas", &["10 PRINT 6*7", "20 PRINT 1+1"]);
    seat.wait_until("the recovery file goes", || !seat.folder().path("untitled-recovered.bas").exists());
    assert!(!seat.folder().path("untitled-recovered.bas.~1~").exists());
}

pub fn new_and_any_load_leave_the_lines_behind(frontend: Frontend, machine: &str) {
    let folder = Folder::new();
    folder.write("OTHER.bas", format!("#machine {machine}\n#autostart 70\n70 PRINT 77*2"));
    let Some(seat) = Seat::take(frontend, machine, folder, &[]) else { return };
    seat.enter("10 rem first");
    seat.enter("new");
    seat.wait_for_notice("untitled-recovered.bas has");
    seat.enter("20 load \"OTHER\"");
    seat.enter("run");
    seat.wait_for(&report(machine, 70));
    seat.enter("80 stop");
    seat.wait_for_lines("untitled-recovered.bas", &["70 PRINT 77*2", "80 STOP"]);
    seat.wait_for_lines("untitled-recovered.bas.~1~", &["10 REM first"]);
    assert!(seat.text_of("untitled-recovered.bas.~2~").contains("20 LOAD"));
}

pub fn a_source_is_never_flattened(frontend: Frontend, machine: &str) {
    let source = "#autostart @start\n#speed 2\n#controls left=o\n# A comment\n@start:\n  PRINT 6*7\n";
    let Some(seat) = Seat::take(frontend, machine, Folder::with_listing(source), &["a.bas"]) else { return };
    seat.wait_for(&report(machine, 10));
    for (line, lines) in [("20 rem", ["10 PRINT 6*7", "20 REM"]), ("20 stop", ["10 PRINT 6*7", "20 STOP"])] {
        seat.enter(line);
        seat.press(&["F6"]);
        seat.wait_for_lines("a-edited.bas", &lines);
    }
    let copy = seat.text_of("a-edited.bas");
    assert!(copy.contains("#autostart 10\n") && copy.contains("#speed 2\n#controls left=o\n"), "{copy}");
    assert_eq!(seat.text_of("a.bas"), source);
}

#[test]
fn the_debugger_says_that_a_watched_file_has_changed() {
    let folder = Folder::with_listing("10 PRINT 1111*2\n20 GO TO 20\n");
    let Some(seat) = Seat::take(Frontend::Terminal, "spectrum", folder, &["a.bas", "--watch"]) else { return };
    seat.wait_for("2222");
    seat.press(&["F5"]);
    seat.wait_for("(ZX)");
    seat.folder().write("a.bas", "10 PRINT 1111*3\n");
    seat.wait_for_notice("a.bas has changed");
    seat.enter("leave");
    seat.wait_for("3333");
}
