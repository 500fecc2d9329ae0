//! The BASIC prompt, in the terminal and in the window.

mod bytes;
mod recovery;
mod seat;

use self::recovery::*;
use self::seat::{Frontend, Seat};
use crate::support::Folder;

/// Each scene is played in both faces, on both machines.
macro_rules! everywhere {
    ($($scene:ident),*) => {$(
        mod $scene {
            everywhere!(@ $scene, terminal_spectrum, Terminal, "spectrum");
            everywhere!(@ $scene, terminal_zx81, Terminal, "zx81");
            #[cfg(feature = "window")]
            everywhere!(@ $scene, window_spectrum, Window, "spectrum");
            #[cfg(feature = "window")]
            everywhere!(@ $scene, window_zx81, Window, "zx81");
        }
    )*};
    (@ $scene:ident, $name:ident, $frontend:ident, $machine:literal) => {
        #[test]
        fn $name() {
            super::$scene(super::Frontend::$frontend, $machine);
        }
    };
}

everywhere!(
    a_program_is_written_run_and_saved,
    editing_keys_history_paste_and_new,
    closing_keeps_unsaved_lines,
    watching,
    lines_are_on_disk_at_once_and_come_back,
    new_and_any_load_leave_the_lines_behind,
    a_source_is_never_flattened
);

fn a_program_is_written_run_and_saved(frontend: Frontend, machine: &str) {
    let Some(seat) = Seat::take(frontend, machine, Folder::new(), &[]) else { return };
    seat.enter("10 let a=6");
    seat.wait_for("10>LET A=6");
    seat.enter("20 print a*");
    seat.wait_for(if machine == "zx81" { "PRINT A*LS" } else { "?" });
    seat.press(&["End"]);
    seat.enter("7");
    seat.wait_for("20>PRINT A*7");
    seat.enter("30 if inkey$<>\"1\" then goto 30");
    seat.enter("40 Print a*1000");
    seat.wait_for("40>PRINT A*1000");

    seat.press(&["Prior", "Prior", "Prior"]);
    seat.wait_for("10>LET A=6");
    seat.press(&["F2", "End", "BackSpace"]);
    seat.enter("9");
    seat.wait_for("10>LET A=9");

    seat.enter("run");
    seat.wait_for("63");
    seat.press(&["Escape"]);
    seat.wait_for(if machine == "zx81" { "D/30" } else { "L BREAK INTO PROGRAM, 30:" });
    // Wherever in line 30 it stopped, the program now leaves the loop, with its variable intact.
    seat.enter("30 rem");
    seat.enter("continue");
    seat.wait_for("9000");
    seat.wait_for(if machine == "zx81" { "0/40" } else { "0 OK, 40:1" });

    seat.press(&["F6"]);
    seat.wait_for_lines("untitled.bas", &["10 LET a=9", "20 PRINT a*7", "30 REM", "40 PRINT a*1000"]);
    assert!(seat.folder().text("untitled.bas").contains(&format!("#machine {machine}")));
    seat.close();
    assert!(!seat.folder().path("untitled-recovered.bas").exists());
}

fn editing_keys_history_paste_and_new(frontend: Frontend, machine: &str) {
    let Some(seat) = Seat::take(frontend, machine, Folder::new(), &[]) else { return };
    seat.paste("10 PRINT 111\r\n20 PRINT 222\n");
    seat.wait_for("20>PRINT 222");
    seat.press(&["Up", "Home", "Delete", "3", "Return"]);
    seat.wait_for("30>PRINT 222");
    seat.write("40 print \"");
    seat.press(&["F3", "1", "F3", "F4", "a", "F4"]);
    seat.enter("\"");
    seat.wait_for("40>PRINT");
    seat.press(&["ctrl+s"]);
    let graphics = if machine == "zx81" { r#"40 PRINT "▘%A""# } else { r#"40 PRINT "▝\{20}\{1}a\{20}\{0}""# };
    seat.wait_for_lines("untitled.bas", &["10 PRINT 111", "20 PRINT 222", "30 PRINT 222", graphics]);

    seat.enter("new");
    seat.enter("50 stop");
    seat.wait_for("50>STOP");
    seat.press(&["F6"]);
    seat.wait_for_lines("untitled.bas", &["50 STOP"]);
    assert!(seat.folder().text("untitled.bas.~1~").contains("30 PRINT 222"));
}

fn closing_keeps_unsaved_lines(frontend: Frontend, machine: &str) {
    let Some(seat) = Seat::take(frontend, machine, Folder::with_listing("10 PRINT 6*7\n"), &["a.bas"]) else { return };
    seat.wait_for(if machine == "zx81" { "0/10" } else { "0 OK, 10:1" });
    seat.enter("20 stop");
    seat.wait_for("20>STOP");
    let said = seat.close();
    assert!(said.contains("a-recovered.bas"), "{said}");
    seat.wait_for_lines("a-recovered.bas", &["10 PRINT 6*7", "20 STOP"]);
    assert_eq!(seat.folder().text("a.bas"), "10 PRINT 6*7\n");
}

fn watching(frontend: Frontend, machine: &str) {
    let folder = Folder::with_listing("10 PRINT 1111*2\n20 GOTO 20\n");
    let Some(seat) = Seat::take(frontend, machine, folder, &["a.bas", "--watch"]) else { return };
    seat.wait_for("2222");
    seat.folder().write("a.bas", "10 PRINT 1111*3\n");
    seat.wait_for("3333");
    seat.folder().write("a.bas", "10 PRINT 1\n20 PRINT 1111*\n");
    seat.wait_for_notice("a.bas:2");
    // As many editors save.
    seat.folder().write("new", "10 PRINT 1111*4\n");
    std::fs::rename(seat.folder().path("new"), seat.folder().path("a.bas")).unwrap();
    seat.wait_for("4444");
    assert!(!seat.folder().path("a-recovered.bas").exists());
}
